//! Cells that join a board while it runs, as a viewer script's `PASTE` commands ask. They mean what they mean in
//! LifeViewer.

use std::sync::Arc;

use crate::rule::{Family, history};
use crate::{Budget, Cells, Code, EngineKind, Error, Map, Options, Progress, Rect, Result, Rule, Snapshot};
use crate::{Symmetry, Universe};

type Cell = (i64, i64);

/// The work that one paste's evolution may take: about a tenth of a second. A paste cannot pause half way.
const MOST_EVOLUTION_WORK: u64 = 1 << 21;

/// How a pasted cell combines with the board's cell below it. Written in binary, a gate's number is its truth table:
///
/// ```text
///   above   0 0 1 1
///   below   0 1 0 1
///   Xor     0 1 1 0   = 6
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// Clears the box.
    Zero,
    /// Keeps what is in both.
    And,
    /// Keeps the pasted cells that fall on dead ones.
    OnlyAbove,
    /// Replaces all that is in the box.
    Copy,
    /// Clears the board under the pasted cells.
    OnlyBelow,
    /// Changes nothing.
    Keep,
    /// Flips the board under the pasted cells.
    Xor,
    /// Adds the pasted cells.
    Or,
}

impl Gate {
    /// In order of number.
    pub const ALL: [Self; 8] =
        [Self::Zero, Self::And, Self::OnlyAbove, Self::Copy, Self::OnlyBelow, Self::Keep, Self::Xor, Self::Or];

    /// Whether a paste's blank cells can change the board.
    pub fn uses_blanks(self) -> bool {
        !matches!(self, Self::Keep | Self::Xor | Self::Or)
    }

    /// The gate, on each bit of two numbers that are at most `top`.
    fn of_numbers(self, above: u8, below: u8, top: u8) -> u8 {
        let result = match self {
            Self::Zero => 0,
            Self::And => above & below,
            Self::OnlyAbove => above & (top - below),
            Self::Copy => above,
            Self::OnlyBelow => (top - above) & below,
            Self::Keep => below,
            Self::Xor => above ^ below,
            Self::Or => above | below,
        };
        result.min(top)
    }

    /// The state that a cell is left in. Both states are the rule's own.
    fn of_states(self, above: u8, below: u8, rule: &Rule) -> u8 {
        let top = (rule.states() - 1) as u8;
        match rule.family() {
            // In these two, a blank that is copied leaves any cell as it was. History marks an empty one with its trail.
            Some(Family::History) if self == Self::Copy && above == 0 && below == 0 => history::TRAIL,
            Some(Family::History | Family::Super) if self == Self::Copy && above == 0 => below,
            _ if self == Self::Copy => above,
            // Only life is combined, and a cell that keeps its life or death keeps its mark.
            Some(family @ (Family::History | Family::Super)) => {
                match (below % 2, self.of_numbers(above % 2, below % 2, 1)) {
                    (0, 1) => history::ON,
                    (1, 0) if matches!(family, Family::History) => history::TRAIL,
                    (1, 0) => 0,
                    _ => below,
                }
            }
            Some(Family::Investigator) if self == Self::Or && above != 0 => above,
            Some(Family::Generations { .. } | Family::Larger(_)) if top > 1 => {
                // LifeViewer numbers these states backwards, so that a live cell has the highest.
                let backwards = |state: u8| if state == 0 { 0 } else { top - state + 1 };
                backwards(self.of_numbers(backwards(above), backwards(below), top))
            }
            _ => self.of_numbers(above, below, top),
        }
    }
}

/// Some cells to paste, within a box that may have blank margins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Each that is not in state 0, with its state.
    pub cells: Vec<(Cell, u8)>,
    /// The box.
    pub area: Rect,
}

impl Stamp {
    /// Turned about the cell (0, 0), and then moved so that this cell is `at`.
    #[must_use]
    pub fn placed(&self, turn: Symmetry, at: Cell) -> Self {
        let place = |(x, y): Cell| {
            let (x, y) = turn.apply(x, y, 0);
            let near = |coordinate: i64| coordinate.clamp(Rect::EVERYWHERE.west, Rect::EVERYWHERE.east);
            (near(x.saturating_add(at.0)), near(y.saturating_add(at.1)))
        };
        let Rect { west, north, east, south } = self.area;
        let [first, last] = [(west, north), (east - 1, south - 1)].map(place).map(|(x, y)| Rect::square(x, y, 1));
        Self { cells: self.cells.iter().map(|&(cell, state)| (place(cell), state)).collect(), area: first.union(last) }
    }

    /// Clears the states that `rule` lacks. With two states the odd ones live, since the script may be a History file's.
    fn in_states_of(mut self, rule: &Rule) -> Self {
        for (_, state) in &mut self.cells {
            *state = if rule.states() == 2 { *state % 2 } else { *state };
        }
        self.cells.retain(|&(_, state)| (1..rule.states()).contains(&state.into()));
        self
    }

    /// What it becomes, by itself on the plane.
    fn evolved(self, generations: u64, rule: &Rule, options: Options) -> Result<Self> {
        if generations == 0 {
            return Ok(self);
        }
        let start = Snapshot { cells: Cells::from_states(&self.cells)?, rule: rule.unbounded(), generation: 0 };
        let mut life = Universe::new(&start, Options { engine: EngineKind::Auto, ..options })?;
        let progress = life.advance_to(generations, &mut Budget::new(MOST_EVOLUTION_WORK))?;
        if progress == Progress::Paused {
            let message = format!("running a paste's cells to generation {generations} takes too long");
            return Err(Error::new(Code::Limit, message));
        }
        let cells = life.snapshot()?.cells;
        check_size(cells.population())?;
        Ok(Self { cells: cells.states()?.collect(), area: cells.bounds().unwrap_or(Rect::square(0, 0, 0)) })
    }
}

fn check_size(cells: u128) -> Result<()> {
    let message = "once it has been run, a paste passes the limit of 4,194,304 pasted cells";
    if cells > Pastes::MOST_CELLS { Err(Error::new(Code::Limit, message)) } else { Ok(()) }
}

/// How a paste comes again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The generations from one time to the next. Not 0.
    pub period: u64,
    /// It is not made after this generation.
    pub until: u64,
    /// How far it moves each time.
    pub shift: Cell,
}

/// A stamp, with when, where and how it is pasted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paste {
    /// The first at which it is made.
    pub generation: u64,
    /// `None` if it is made only once.
    pub repeat: Option<Repeat>,
    /// Its cells.
    pub stamp: Arc<Stamp>,
    /// How they are turned.
    pub turn: Symmetry,
    /// Where the stamp's cell (0, 0) goes.
    pub at: Cell,
    /// For how many generations the stamp runs by itself before it is pasted.
    pub evolution: u64,
    /// How they combine with the board.
    pub gate: Gate,
}

impl Paste {
    /// What is left of it to do at `generation` and later.
    pub fn left_at(&self, generation: u64) -> Option<Self> {
        if generation <= self.generation {
            return Some(self.clone());
        }
        let Repeat { period, until, shift } = self.repeat?;
        let times = (generation - self.generation).div_ceil(period);
        let next = self.generation.checked_add(times.checked_mul(period)?).filter(|&next| next <= until)?;
        let moved = |from: i64, by: i64| from.saturating_add(by.saturating_mul(times as i64));
        Some(Self { generation: next, at: (moved(self.at.0, shift.0), moved(self.at.1, shift.1)), ..self.clone() })
    }

    /// Whether any of its cells, the first time, lies outside the rule's grid or has a state that the rule lacks.
    pub fn loses_cells(&self, rule: &Rule) -> bool {
        let kept = self.stamp.placed(self.turn, self.at).in_states_of(rule).cells;
        kept.len() < self.stamp.cells.len() || kept.iter().any(|&((x, y), _)| !rule.grid().area().contains(x, y))
    }

    /// Returns how many cells it looked at.
    fn make(&self, life: &mut Universe) -> Result<usize> {
        let rule = life.rule().clone();
        let stamp = self.stamp.placed(self.turn, self.at).in_states_of(&rule);
        let Stamp { mut cells, area } = stamp.evolved(self.evolution, &rule, life.options())?;
        if self.gate.uses_blanks() {
            check_size(area.area())?;
            let states: Map<Cell, u8> = cells.into_iter().collect();
            cells = area.cells().map(|cell| (cell, states.get(&cell).copied().unwrap_or(0))).collect();
        }
        for &((x, y), above) in cells.iter().filter(|&&((x, y), _)| rule.grid().area().contains(x, y)) {
            life.set_state(x, y, self.gate.of_states(above, life.state(x, y), &rule))?;
        }
        Ok(cells.len())
    }
}

/// All of a script's pastes. Clones are cheap.
///
/// Each has its place in the script beside it, since those of one generation are made in that order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pastes {
    /// In order of generation.
    once: Arc<[(usize, Paste)]>,
    repeated: Arc<[(usize, Paste)]>,
}

/// By generation, and then by place in the script.
fn put_in_order(pastes: &mut [(usize, Paste)]) {
    pastes.sort_unstable_by_key(|(place, paste)| (paste.generation, *place));
}

impl Pastes {
    /// The most cells that a script's pastes may change, with each repeated one counted once.
    pub const MOST_CELLS: u128 = 1 << 22;

    /// Those of one generation are made in the order given.
    pub fn new(in_script_order: impl Iterator<Item = Paste>) -> Self {
        let (mut once, repeated): (Vec<_>, Vec<_>) =
            in_script_order.enumerate().partition(|(_, paste)| paste.repeat.is_none());
        put_in_order(&mut once);
        Self { once: once.into(), repeated: repeated.into() }
    }

    fn once_from(&self, generation: u64) -> &[(usize, Paste)] {
        &self.once[self.once.partition_point(|(_, paste)| paste.generation < generation)..]
    }

    /// The first generation after this one that has a paste.
    pub fn next_after(&self, generation: u64) -> Option<u64> {
        let candidates = self.once_from(generation + 1).iter().take(1).chain(&*self.repeated);
        candidates.filter_map(|(_, paste)| Some(paste.left_at(generation + 1)?.generation)).min()
    }

    /// No paste is made after this generation. It is `u64::MAX` if one repeats for ever.
    pub fn end(&self) -> u64 {
        let last_time = |Paste { generation, repeat, .. }: &Paste| match *repeat {
            Some(Repeat { period, until, .. }) if until < u64::MAX => until - (until - generation) % period,
            Some(_) => u64::MAX,
            None => *generation,
        };
        self.once.last().into_iter().chain(&*self.repeated).map(|(_, paste)| last_time(paste)).max().unwrap_or(0)
    }

    /// The first generation for which one of the two has a paste that the other lacks.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let in_order = |pastes: &Self| {
            let mut all: Vec<_> = pastes.once.iter().chain(&*pastes.repeated).cloned().collect();
            put_in_order(&mut all);
            all.into_iter().map(|(_, paste)| paste).collect::<Vec<_>>()
        };
        let (ours, theirs) = (in_order(self), in_order(other));
        let alike = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
        ours.get(alike).into_iter().chain(theirs.get(alike)).map(|paste| paste.generation).min()
    }

    fn due_at(&self, generation: u64) -> Vec<(usize, Paste)> {
        let once = self.once_from(generation).iter().take_while(|(_, paste)| paste.generation == generation);
        let next_times =
            once.chain(&*self.repeated).filter_map(|(place, paste)| Some((*place, paste.left_at(generation)?)));
        let mut due: Vec<_> = next_times.filter(|(_, paste)| paste.generation == generation).collect();
        put_in_order(&mut due);
        due
    }

    /// Makes those that are due at the board's generation. Returns how many cells that looked at.
    pub fn make(&self, life: &mut Universe) -> Result<usize> {
        self.due_at(life.generation()).iter().map(|(_, paste)| paste.make(life)).sum()
    }

    /// The board's cells, with the pastes that are due at its generation.
    pub fn onto(&self, board: &Snapshot, memory_limit: usize) -> Result<Cells> {
        if self.due_at(board.generation).is_empty() {
            return Ok(board.cells.clone());
        }
        let mut life = Universe::new(board, Options { memory_limit, ..Options::default() })?;
        self.make(&mut life)?;
        Ok(life.snapshot()?.cells)
    }
}
