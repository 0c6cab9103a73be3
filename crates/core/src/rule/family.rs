//! What each family of rules does to one cell. The engines are tested against these definitions.

use super::{Larger, Neighbourhood, Rule, RuleFile};

#[derive(Debug)]
pub enum Family {
    /// The rule's table, with the [`history`] states to record where life has been and to mark cells.
    History,
    /// The rule's table, where a cell that fails to survive passes through each later state on its way back to 0.
    /// Only state 1 counts as a neighbour, and only state 0 can give birth.
    Generations {
        states: u16,
    },
    Larger(Larger),
    File(RuleFile),
}

/// A History rule's states. The odd ones are alive.
pub mod history {
    pub const ON: u8 = 1;
    pub const TRAIL: u8 = 2;
    pub const MARKED_ON: u8 = 3;
    pub const MARKED_OFF: u8 = 4;
    /// Alive since the start. It becomes `MARKED_OFF` when it dies.
    pub const START: u8 = 5;
    /// It never changes, and kills the live cells that touch it.
    pub const BOUNDARY: u8 = 6;

    pub const NAMES: [&str; 7] = ["Off", "On", "Trail", "Marked on", "Marked off", "Start", "Boundary"];
}

impl Rule {
    /// From 2 to 256.
    pub fn states(&self) -> u16 {
        match self.family() {
            None => 2,
            Some(Family::History) => 7,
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
        if let Some(Family::Larger(larger)) = self.family() { larger.range } else { 1 }
    }

    /// A cell counts towards the population if its state has any of these bits.
    pub fn live_bits(&self) -> u8 {
        if self.is_history() { 1 } else { u8::MAX }
    }

    pub fn is_history(&self) -> bool {
        matches!(self.family(), Some(Family::History))
    }

    /// Whether the rule's table alone says which cells will be alive next, boundary cells aside.
    pub fn is_life_like(&self) -> bool {
        matches!(self.family(), None | Some(Family::History))
    }

    /// Whether cells are born with no live cell in range. Only Larger than Life on a bounded grid allows that.
    pub fn fills_empty_space(&self) -> bool {
        matches!(self.family(), Some(Family::Larger(larger)) if larger.lives(false, 0))
    }

    #[inline(always)]
    pub fn file(&self) -> Option<&RuleFile> {
        if let Some(Family::File(file)) = self.family() { Some(file) } else { None }
    }

    /// The rule file that has to travel with a pattern, since the rule's name is not enough.
    pub fn definition(&self) -> Option<&str> {
        self.file().filter(|file| !file.is_built_in).map(|file| file.text.as_str())
    }

    /// `None` for a rule that has a family already, or B0.
    pub fn with_history(&self) -> Option<Self> {
        let base = if self.name == "B3/S23" { "Life" } else { &self.name };
        (self.family().is_none() && !self.table.get(0))
            .then(|| self.clone().of_family(format!("{base}History"), Family::History))
    }

    #[must_use]
    pub fn without_history(&self) -> Self {
        match self.name.strip_suffix("History").filter(|_| self.is_history()) {
            Some(base) => {
                Self { name: if base == "Life" { "B3/S23" } else { base }.into(), family: None, ..self.clone() }
            }
            None => self.clone(),
        }
    }

    pub fn state_name(&self, state: u8) -> String {
        let name = match (self.family(), state) {
            (Some(Family::File(file)), _) => file.state_name(state),
            (Some(Family::History), _) => history::NAMES.get(usize::from(state)).copied(),
            (_, 0) => Some("Dead"),
            (_, 1) => Some("Alive"),
            _ => return format!("Dying {}", state - 1),
        };
        name.map_or_else(|| format!("State {state}"), String::from)
    }

    /// The centre's next state. Not for Larger than Life, nor for a rule with B0.
    pub fn next_state(&self, around: Neighbourhood) -> u8 {
        let those =
            |holds: fn(u8) -> bool| around.iter().fold(0, |cells, &state| cells << 1 | usize::from(holds(state)));
        let state = around[4];
        match self.family() {
            Some(Family::File(file)) => file.next_state(around),
            Some(Family::History) => {
                let is_killed = state % 2 == 1 && those(|state| state == history::BOUNDARY) & self.neighbours != 0;
                remembered(state, self.table.get(those(|state| state % 2 == 1)) && !is_killed)
            }
            _ => self.decayed(state, self.table.get(those(|state| state == 1))),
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

fn remembered(state: u8, lives: bool) -> u8 {
    use history::*;
    match (state, lives) {
        (BOUNDARY, _) | (0, false) | (START, true) => state,
        (MARKED_ON | MARKED_OFF, true) => MARKED_ON,
        (MARKED_ON | MARKED_OFF | START, false) => MARKED_OFF,
        (_, true) => ON,
        (_, false) => TRAIL,
    }
}
