//! John von Neumann's automaton of 29 states, and Renato Nobili's and Tim Hutton's of 32.
//!
//! Signals run along arrows, a cell a generation. A confluent cell is an AND gate that delays by one more. An arrow that
//! fires into empty space starts a new cell there, and the next few signals spell out what it is to be.
//!
//! ```text
//!   0        empty
//!   1 to 8   being built
//!   9 to 24  arrows       ordinary, ordinary and excited, special, special and excited; each east, north, west, south
//!   25 to 28 confluent    quiet, excited next, excited now, both
//!   29 to 31 confluent    with a signal crossing it east-west, north-south, or both ways. JvN29 lacks these.
//! ```

use super::Neighbourhood;

/// The rules that were made for machines that build copies of themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VonNeumann {
    /// Von Neumann's own, with 29 states.
    Original,
    /// Signals can cross, and a confluent cell with nowhere to send its signal keeps it.
    Nobili,
    /// Signals can cross, and an arrow builds facing its own way, and can draw back as it builds.
    Hutton,
}

/// Quarter turns anticlockwise from east.
type Heading = u8;

const CONFLUENT: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Arrow {
    /// Each kind destroys the other.
    is_special: bool,
    is_excited: bool,
    heading: Heading,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let code = state.checked_sub(9).filter(|&code| code < 16)?;
        Some(Self { is_special: code & 8 != 0, is_excited: code & 4 != 0, heading: code % 4 })
    }

    fn quiet(is_special: bool, heading: Heading) -> u8 {
        Self { is_special, is_excited: false, heading }.state()
    }

    fn state(self) -> u8 {
        9 + 8 * u8::from(self.is_special) + 4 * u8::from(self.is_excited) + self.heading % 4
    }

    fn excited(self, is_excited: bool) -> u8 {
        Self { is_excited, ..self }.state()
    }
}

/// A cell's four neighbours, by the heading that leads to each.
#[derive(Clone, Copy)]
struct Sides([u8; 4]);

impl Sides {
    /// The arrows that point at the cell, from the west, the south, the east and the north.
    fn inputs(self) -> impl Iterator<Item = Arrow> {
        (0..4).filter_map(move |heading| Arrow::of(self.at(heading + 2)).filter(|arrow| arrow.heading == heading))
    }

    /// The arrows beside the cell that point elsewhere, as the side that each is on.
    fn outputs(self) -> impl Iterator<Item = Heading> {
        (0..4).filter(move |&side| Arrow::of(self.at(side)).is_some_and(|arrow| arrow.heading != (side + 2) % 4))
    }

    fn at(self, side: Heading) -> u8 {
        self.0[usize::from(side % 4)]
    }

    /// Without the neighbour that `arrow` points at, which cannot excite it.
    fn behind(mut self, arrow: Arrow) -> Self {
        self.0[usize::from(arrow.heading)] = 0;
        self
    }

    fn is_hit_by(self, is_special: bool) -> bool {
        self.inputs().any(|arrow| arrow.is_excited && arrow.is_special == is_special)
    }

    /// Whether an arrow of this kind in the cell gets a signal: from one of its own kind, or from a confluent cell.
    fn feeds(self, is_special: bool) -> bool {
        let gives = |side: Heading| matches!(self.at(side), 27 | 28 | 31) || self.at(side) == 29 + side % 2;
        self.is_hit_by(is_special) || (0..4).any(gives)
    }

    /// The AND gate: there are ordinary inputs, and all are excited.
    fn are_all_excited(self) -> bool {
        self.is_hit_by(false) && self.inputs().all(|arrow| arrow.is_special || arrow.is_excited)
    }

    /// The next state of a confluent cell at which two lines cross.
    fn crossing(self) -> u8 {
        let along =
            |axis| self.inputs().any(|arrow| !arrow.is_special && arrow.is_excited && arrow.heading % 2 == axis);
        [CONFLUENT, 29, 30, 31][usize::from(along(0)) + 2 * usize::from(along(1))]
    }
}

/// The next state of a confluent cell that is not a crossing. What was to be excited next is excited now.
fn delayed(state: u8, is_excited_next: bool) -> u8 {
    CONFLUENT + 2 * u8::from(matches!(state, 26 | 28)) + u8::from(is_excited_next)
}

impl VonNeumann {
    pub(super) const NAMES: [(&str, Self); 6] = [
        ("JvN29", Self::Original),
        ("Nobili32", Self::Nobili),
        ("Hutton32", Self::Hutton),
        // As old files have them.
        ("JvN-29", Self::Original),
        ("JvN-32", Self::Nobili),
        ("modJvN-32", Self::Hutton),
    ];

    pub(super) fn states(self) -> u16 {
        if self == Self::Original { 29 } else { 32 }
    }

    pub(super) fn state_name(state: u8) -> String {
        const CONFLUENTS: [&str; 7] = [
            "",
            ", excited next",
            ", excited",
            ", excited now and next",
            ", east-west",
            ", north-south",
            ", both ways",
        ];
        match (state, Arrow::of(state)) {
            (0, _) => "Empty".into(),
            (_, Some(Arrow { is_special, is_excited, heading })) => {
                let kind = if is_special { "Special" } else { "Ordinary" };
                let way = ["east", "north", "west", "south"][usize::from(heading)];
                format!("{kind} {way}{}", if is_excited { ", excited" } else { "" })
            }
            (..CONFLUENT, _) => format!("Being built, {state:b}"),
            _ => format!("Confluent{}", CONFLUENTS[usize::from(state - CONFLUENT)]),
        }
    }

    pub(super) fn next_state(self, [_, north, _, west, state, east, _, south, _]: Neighbourhood) -> u8 {
        let sides = Sides([east, north, west, south]);
        match (Arrow::of(state), self) {
            (None, _) if state >= CONFLUENT && sides.is_hit_by(true) => 0,
            (None, Self::Hutton) if state >= CONFLUENT => hutton::confluent(state, sides),
            (None, Self::Hutton) => hutton::built(state, sides),
            (Some(arrow), Self::Hutton) => hutton::arrow(arrow, sides),
            (None, _) if state >= CONFLUENT => self.confluent(state, sides),
            (None, _) => built(state, sides.is_hit_by(false) || sides.is_hit_by(true)),
            (Some(arrow), _) if sides.is_hit_by(!arrow.is_special) => 0,
            (Some(arrow), _) => arrow.excited(sides.behind(arrow).feeds(arrow.is_special)),
        }
    }

    fn confluent(self, state: u8, sides: Sides) -> u8 {
        let runs_along = |axis| {
            sides.inputs().any(|arrow| !arrow.is_special && arrow.heading % 2 == axis)
                && sides.outputs().any(|side| side % 2 == axis)
        };
        let keeps_signal = self == Self::Nobili && state < 29 && sides.outputs().next().is_none();
        match sides.are_all_excited() {
            _ if self == Self::Nobili && runs_along(0) && runs_along(1) => sides.crossing(),
            false if keeps_signal => state,
            is_excited => delayed(state, is_excited),
        }
    }
}

/// A cell that is being built holds the signals that it has had as a binary number. Past 8, that names what it becomes.
fn built(state: u8, signal: bool) -> u8 {
    match 2 * state + u8::from(signal) {
        so_far @ ..=8 => so_far,
        code @ 9..=10 => Arrow::quiet(false, code - 7),
        code @ 11..=14 => Arrow::quiet(true, code - 11),
        15 => CONFLUENT,
        code => Arrow::quiet(false, code - 16),
    }
}

/// Where Hutton's rule differs.
mod hutton {
    use super::{Arrow, CONFLUENT, Sides, delayed};

    pub fn confluent(state: u8, sides: Sides) -> u8 {
        let is_crossing = sides.inputs().count() == 2 && sides.outputs().count() == 2;
        if state >= 29 || (state == CONFLUENT && is_crossing) {
            sides.crossing()
        } else {
            delayed(state, sides.are_all_excited())
        }
    }

    /// The builder's last arrow is ordinary to send a 1 and special to send a 0. It is excited for both, so the new
    /// cell can always tell which way is forward.
    pub fn built(state: u8, sides: Sides) -> u8 {
        let code = 2 * state + u8::from(sides.is_hit_by(false));
        let Some(builder) = sides.inputs().find(|arrow| arrow.is_excited) else {
            // With no builder there is no forward. These are the states that Golly gives then.
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(state)];
        };
        match code {
            0 | 16 => Arrow::quiet(false, builder.heading),
            1..=8 => code,
            9..=10 => Arrow::quiet(false, builder.heading + code - 7),
            11 => builder.excited(false) + 8,
            12..=14 => Arrow::quiet(true, builder.heading + code - 11),
            15 => CONFLUENT,
            _ => Arrow::quiet(false, builder.heading + 1),
        }
    }

    pub fn arrow(arrow: Arrow, sides: Sides) -> u8 {
        let (ahead, is_fed) = (sides.at(arrow.heading), sides.behind(arrow).feeds(arrow.is_special));
        if arrow.is_special {
            let is_building =
                arrow.is_excited && (1..=8).contains(&ahead) && sides.inputs().any(|input| !input.is_special);
            let (ordinary, is_hit) = (Arrow { is_special: false, ..arrow }, sides.is_hit_by(false));
            return match (is_building, ahead) {
                (true, 1..=4) if is_hit => ordinary.state(),
                (true, 1..=4) => arrow.state(),
                (true, _) if is_hit => 0,
                (true, _) => ordinary.excited(false),
                (false, 0) if arrow.is_excited => arrow.excited(sides.behind(arrow).is_hit_by(true)),
                _ if is_hit => 0,
                _ => arrow.excited(is_fed),
            };
        }
        // A signal that follows the last of a code makes the arrow draw back.
        let finishes_arrow = ahead == 8 || ahead == if arrow.is_excited { 4 } else { 5 };
        match ahead {
            _ if sides.is_hit_by(true) => 0,
            7 if arrow.is_excited => is_fed.into(),
            _ if is_fed && (finishes_arrow || (17..=20).contains(&ahead)) => 0,
            0..=3 if arrow.is_excited && !is_fed => Arrow { is_special: true, ..arrow }.state(),
            _ => arrow.excited(is_fed),
        }
    }
}
