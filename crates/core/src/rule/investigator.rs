//! Investigator: a two-state rule on states 0 and 1, among 19 more that never move and that act on their neighbours.

use super::history::States;

pub(super) const NAMES: [&str; 21] = [
    "Off",
    "On",
    "Killer, on",
    "Killer, off",
    "Always on",
    "Always off",
    "Blinking killer, on",
    "Blinking killer, off",
    "Egg, on",
    "Egg, off",
    "Blinking, on",
    "Blinking, off",
    "Blinking egg, on",
    "Blinking egg, off",
    "Inverter",
    "Catalyst",
    "Killer catalyst",
    "On for births",
    "On for survivals",
    "Blinking, on for births",
    "Blinking, on for survivals",
];

const KILLERS: States = States::of(&[2, 3, 6, 7, 14, 16]);
const EGGS: States = States::of(&[8, 9, 12, 13, 14]);
/// Beside one of these, a birth needs a neighbour in state 1.
const CATALYSTS: States = States::of(&[15, 16]);

/// The states that count as alive to a cell in state 0, and to one in state 1.
const COUNTED: [States; 2] =
    [States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]), States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20])];

/// `would_live` says what the two-state rule does, given the states that count as alive.
pub(super) fn next_state(state: u8, neighbours: States, would_live: impl Fn(States) -> bool) -> u8 {
    match state {
        0 if neighbours.meets(EGGS) => 1,
        0 if neighbours.meets(CATALYSTS) && !neighbours.has(1) => 0,
        1 if neighbours.meets(KILLERS) => 0,
        0 | 1 => would_live(COUNTED[usize::from(state)]).into(),
        // The blinking states are in pairs.
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
