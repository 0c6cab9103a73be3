//! What each family of rules does to one cell. The engines are tested against these definitions.

use super::history::{self, States};
use super::{Larger, Neighbourhood, Rule, RuleFile, VonNeumann, cell, investigator, parse};

/// What a rule has, beyond a table for two states on the 3×3 neighbourhood.
#[derive(Debug)]
pub enum Family {
    /// The rule's table, with the first seven of the [`history`] states to record where life has been and to mark cells.
    History,
    /// The same with all 26, which also colour cells and label the board.
    Super,
    /// The rule's table, among fixed cells that kill, give birth or count as neighbours.
    Investigator,
    /// The rule's table, where a cell that fails to survive passes through each later state on its way back to 0.
    /// Only state 1 counts as a neighbour, and only state 0 can give birth.
    Generations {
        /// With the dead state and the live one.
        states: u16,
    },
    /// Larger than Life, which counts the neighbours within a range.
    Larger(Larger),
    /// Von Neumann's constructor rule, or one of its heirs.
    VonNeumann(VonNeumann),
    /// A table or a tree from a rule file.
    File(RuleFile),
}

impl Family {
    /// What follows a two-state rule's name, for the families that are named so.
    pub fn suffix(&self) -> Option<&'static str> {
        match self {
            Self::History => Some("History"),
            Self::Super => Some("Super"),
            Self::Investigator => Some("Investigator"),
            _ => None,
        }
    }
}

impl Rule {
    /// From 2 to 256.
    pub fn states(&self) -> u16 {
        match self.family() {
            None => 2,
            Some(Family::History) => 7,
            Some(Family::Super) => 26,
            Some(Family::Investigator) => 21,
            Some(Family::VonNeumann(kind)) => kind.states(),
            Some(Family::Generations { states } | Family::Larger(Larger { states, .. })) => *states,
            Some(Family::File(file)) => file.states,
        }
    }

    /// How many bits a state takes.
    pub fn planes(&self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// How far a cell can see.
    pub fn range(&self) -> i64 {
        self.larger().map_or(1, |larger| larger.shape.range)
    }

    /// A cell counts towards the population if its state has any of these bits.
    pub fn live_bits(&self) -> u8 {
        if self.is_history() { 1 } else { u8::MAX }
    }

    /// Whether it is History or Super, in which the odd states are alive and the rest are only marks on dead cells.
    pub fn is_history(&self) -> bool {
        matches!(self.family(), Some(Family::History | Family::Super))
    }

    /// Whether the rule's table alone says which cells will be alive next, boundary cells aside.
    pub fn is_life_like(&self) -> bool {
        self.family().is_none() || self.is_history()
    }

    /// Whether cells are born with no live cell in range. Only Larger than Life with more than two states allows that, on
    /// a bounded grid. With two, B0 is a change of background, as in any other rule.
    pub fn fills_empty_space(&self) -> bool {
        self.larger().is_some_and(Larger::fills_empty_space)
    }

    /// Whether the cells stand for triangles, which point up and down by turns.
    pub fn is_triangular(&self) -> bool {
        self.larger().is_some_and(|larger| larger.shape.is_triangular())
    }

    /// Whether whatever a pattern does, it would do so far away too.
    pub fn is_same_after_slide(&self, dx: i64, dy: i64) -> bool {
        // Round a torus with an odd side, two triangles that point the same way meet.
        let has_seam = (self.grid.width() | self.grid.height()) % 2 != 0;
        let keeps_triangles = if has_seam { (dx, dy) == (0, 0) } else { (dx ^ dy) & 1 == 0 };
        self.grid.is_same_after_slide(dx, dy) && (keeps_triangles || !self.is_triangular())
    }

    /// Its definition, if it is Larger than Life.
    #[inline(always)]
    pub fn larger(&self) -> Option<&Larger> {
        if let Some(Family::Larger(larger)) = self.family() { Some(larger) } else { None }
    }

    /// Its definition, if it comes from a rule file.
    #[inline(always)]
    pub fn file(&self) -> Option<&RuleFile> {
        if let Some(Family::File(file)) = self.family() { Some(file) } else { None }
    }

    /// The rule file that has to travel with a pattern, since the rule's name is not enough.
    pub fn definition(&self) -> Option<&str> {
        self.file().filter(|file| !file.is_built_in).map(|file| file.text.as_str())
    }

    /// `None` for a rule that has a family already, or whose background alternates.
    pub fn with_history(&self) -> Option<Self> {
        self.with_more_states(Family::History)
    }

    /// The same, for any family that has a suffix.
    pub(super) fn with_more_states(&self, family: Family) -> Option<Self> {
        let base = if self.name == "B3/S23" { "Life".into() } else { parse::respelt(&self.name, self, true) };
        let name = base + family.suffix()?;
        (self.family().is_none() && !self.alternates()).then(|| self.clone().of_family(name, family))
    }

    /// The two-state rule of a History or Super rule. Any other stays as it is.
    #[must_use]
    pub fn without_history(&self) -> Self {
        let suffix = self.family().and_then(Family::suffix).filter(|_| self.is_history());
        match suffix.and_then(|suffix| self.name.strip_suffix(suffix)) {
            Some(base) => {
                let name = if base == "Life" { "B3/S23".into() } else { parse::respelt(base, self, false) };
                Self { name, family: None, ..self.clone() }
            }
            None => self.clone(),
        }
    }

    /// What to call a state in a menu.
    pub fn state_name(&self, state: u8) -> String {
        let name = match (self.family(), state) {
            (Some(Family::File(file)), _) => file.state_name(state),
            (Some(Family::History | Family::Super), _) => history::NAMES.get(usize::from(state)).copied(),
            (Some(Family::Investigator), _) => investigator::NAMES.get(usize::from(state)).copied(),
            (Some(Family::VonNeumann(_)), _) => return VonNeumann::state_name(state),
            (_, 0) => Some("Dead"),
            (_, 1) => Some("Alive"),
            _ => return format!("Dying {}", state - 1),
        };
        name.map_or_else(|| format!("State {state}"), String::from)
    }

    /// The centre's next state. Not for Larger than Life, nor for a rule whose background alternates.
    pub fn next_state(&self, around: Neighbourhood) -> u8 {
        let state = around[4];
        // With B0 the background is alive, and the cells that are stored are the dead ones.
        let is_inverted = self.table.get(0);
        let would_live = |is_alive: &dyn Fn(u8) -> bool| {
            let cells = around.iter().fold(0, |cells, &state| cells << 1 | usize::from(is_alive(state) != is_inverted));
            self.table.get(cells) != is_inverted
        };
        let neighbours = || {
            let states = (0..9).filter(|place| self.neighbours & cell::NW >> place != 0).map(|place| around[place]);
            States(states.fold(0, |all, state| all | 1 << state))
        };
        match self.family() {
            Some(Family::File(file)) => file.next_state(around),
            Some(Family::VonNeumann(kind)) => kind.next_state(around),
            Some(Family::History | Family::Super) => {
                history::next_state(state, would_live(&|state| state % 2 == 1), neighbours())
            }
            Some(Family::Investigator) => {
                investigator::next_state(state, neighbours(), |counted| would_live(&|state| counted.has(state)))
            }
            _ => self.decayed(state, would_live(&|state| state == 1)),
        }
    }

    /// What becomes of a cell in Generations or Larger than Life, given whether its neighbours would have it live.
    pub fn decayed(&self, state: u8, would_live: bool) -> u8 {
        match state {
            0 | 1 if would_live => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }
}
