//! The `nibble` engine's sums for one word.

use quadlife_core::Universe;
use quadlife_core::engines::Inside;
use quadlife_core::engines::nibble::Working;

use crate::Inspection;

pub fn working(universe: &Universe, x: i64, y: i64) -> Option<Working> {
    match universe.inside() {
        Inside::Nibble(engine) => Some(engine.working(x, y)),
        _ => None,
    }
}

/// Sixteen groups of four bits, west first.
fn binary(word: u64) -> String {
    let digits = (0..64).flat_map(|i| {
        (i % 4 == 0 && i > 0).then_some(' ').into_iter().chain([char::from(b'0' + (word << i >> 63) as u8)])
    });
    digits.collect()
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Inspection {
    const ADDENDS: [&str; 8] = [
        "+ north >> 3",
        "+ north << 1",
        "+ north << 5",
        "+ word >> 3",
        "+ word << 5",
        "+ south >> 3",
        "+ south << 1",
        "+ south << 5",
    ];
    let Some(working) = working(universe, x, y) else { return Inspection::default() };
    let mut found = Inspection::new(format!("The word from ({}, {y})", working.x));
    for (label, row) in [("north", 0), ("south", 2), ("word", 1)] {
        found.row(label, binary(working.rows[row]));
    }
    for (i, label) in ADDENDS.into_iter().enumerate() {
        found.row(label, binary(working.addends[i]));
        found.row("=", binary(working.sums[i]));
    }
    found.row("next", binary(working.next));
    let nibble = |word: u64| word >> (60 - 4 * (x - working.x)) & 15;
    let (sum, fate) = (nibble(working.sums[7]), if nibble(working.next) == 0 { "dead" } else { "alive" });
    let count = if sum >= 8 { "four or more".into() } else { (sum / 2).to_string() };
    found.saying(&format!("Cell ({x}, {y}) counts {count}, so it will be {fate}."))
}
