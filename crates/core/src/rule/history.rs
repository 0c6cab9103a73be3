//! History and Super: a two-state rule, with more states to record where life has been and to mark cells.
//!
//! The odd states are alive. History has the first seven, and Super has all 26:
//!
//! ```text
//!   alive   1      3       5      7       9      11     13 15 17 19 21 23 25
//!   dead    2      4       4      8       10     12     0
//!           trail  marked  start  marked  trail  trail  no trail
//!
//!   never alive   6: a boundary     14 16 18 20 22 24: labels, until a cell is born on them
//! ```

/// A live cell.
pub const ON: u8 = 1;
/// A dead cell that has lived.
pub const TRAIL: u8 = 2;
/// A live cell with a mark.
pub const MARKED_ON: u8 = 3;
/// A dead cell with a mark.
pub const MARKED_OFF: u8 = 4;
/// Alive since the start. It becomes `MARKED_OFF` when it dies.
pub const START: u8 = 5;
/// It never changes, and kills the live cells that touch it.
pub const BOUNDARY: u8 = 6;

/// A mark that a pattern loses its trail in crossing.
const ERASER_ON: u8 = 7;
const ERASER_OFF: u8 = 8;
/// The first of the live states that leave no trail.
const TRACELESS: u8 = 13;

pub(super) const NAMES: [&str; 26] = [
    "Off",
    "On",
    "Trail",
    "Marked on",
    "Marked off",
    "Start",
    "Boundary",
    "Trail's end, on",
    "Trail's end, off",
    "On 2",
    "Trail 2",
    "On 3",
    "Trail 3",
    "No trail 1",
    "Vanishing label",
    "No trail 2",
    "Fragile label",
    "No trail 3",
    "Label 1",
    "No trail 4",
    "Label 2",
    "No trail 5",
    "Label 3",
    "No trail 6",
    "Hidden label",
    "No trail 7",
];

/// A set of states, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct States(pub u32);

impl States {
    pub const fn of(states: &[u8]) -> Self {
        let (mut bits, mut i) = (0, 0);
        while i < states.len() {
            bits |= 1 << states[i];
            i += 1;
        }
        Self(bits)
    }

    pub fn has(self, state: u8) -> bool {
        self.0 >> state & 1 != 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    /// Its one state, if it has just one.
    fn only(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.ilog2() as u8)
    }
}

const ALIVE: States = States(0xaaaa_aaaa);

/// `would_live` is what the two-state rule says, and `neighbours` are the states around the cell.
pub(super) fn next_state(state: u8, would_live: bool, neighbours: States) -> u8 {
    let is_alive = ALIVE.has(state);
    match (state, would_live) {
        (BOUNDARY, _) => BOUNDARY,
        (ERASER_ON | ERASER_OFF | TRACELESS.., _) if neighbours.has(BOUNDARY) => 0,
        _ if is_alive && (!would_live || neighbours.has(BOUNDARY)) => match state {
            START => MARKED_OFF,
            TRACELESS.. => 0,
            _ => state + 1,
        },
        _ if is_alive => state,
        (MARKED_OFF | ERASER_OFF, true) => state - 1,
        (_, true) => newborn(States(neighbours.0 & ALIVE.0)),
        (_, false) => label_after(state, neighbours),
    }
}

/// A cell takes after its parents where they agree, so that a coloured glider stays coloured.
fn newborn(parents: States) -> u8 {
    let leave_trails = States::of(&[ON, MARKED_ON, START, 9, 11]);
    // A parent on a mark has lost its own colour, and goes along with those of the mark's opposite kind.
    let agreed = [
        parents.only().filter(|&state| state > ERASER_ON),
        parents.without(MARKED_ON).only().filter(|&state| state >= TRACELESS),
        parents.without(ERASER_ON).only().filter(|state| [9, 11].contains(state)),
    ];
    let mixed = if parents.0 == 0 || parents.meets(leave_trails) { ON } else { TRACELESS };
    agreed.into_iter().flatten().next().unwrap_or(mixed)
}

/// What becomes of a cell that stays dead. Only labels change.
fn label_after(state: u8, neighbours: States) -> u8 {
    let is_touched = neighbours.meets(ALIVE) || neighbours.has(14);
    match state {
        14 => 0,
        16 if is_touched => 14,
        // These three chase each other round.
        18 if neighbours.has(22) => 22,
        20 if neighbours.has(18) => 18,
        22 if neighbours.has(20) => 20,
        24 if is_touched || neighbours.has(18) => 18,
        _ => state,
    }
}
