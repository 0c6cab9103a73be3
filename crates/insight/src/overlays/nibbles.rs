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

/// The final sum of each cell in the word that holds (`x`, `y`), west first. Those outside the grid have none.
pub fn sums(universe: &Universe, x: i64, y: i64) -> Option<[Option<u8>; 16]> {
    let working = working(universe, x, y)?;
    let on_grid = on_grid(universe, working.x, y);
    Some(std::array::from_fn(|i| (nibble(on_grid, i) != 0).then_some(nibble(working.sums[7], i))))
}

/// A mask of the cells that the grid has, in the word from (`x`, `y`).
fn on_grid(universe: &Universe, x: i64, y: i64) -> u64 {
    (x..x + 16).fold(0, |mask, x| mask << 4 | if universe.rule().grid().area().contains(x, y) { 15 } else { 0 })
}

fn nibble(word: u64, from_west: usize) -> u8 {
    (word << (4 * from_west) >> 60) as u8
}

/// Sixteen groups of four bits, west first.
fn binary(word: u64) -> String {
    let digits = (0..64).flat_map(|i| {
        (i % 4 == 0 && i > 0).then_some(' ').into_iter().chain([char::from(b'0' + (word << i >> 63) as u8)])
    });
    digits.collect()
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Inspection {
    const ADDENDS: [&str; 7] =
        ["+ north >> 3", "+ north << 1", "+ north << 5", "+ word >> 3", "+ word << 5", "+ south >> 3", "+ south << 1"];
    let Some(working) = working(universe, x, y) else { return Inspection::default() };
    let mut found = Inspection::new(format!("The word from ({}, {y})", working.x));
    for (label, row) in [("north", 0), ("south", 2), ("word", 1)] {
        found.row(label, binary(working.rows[row]));
    }
    for (i, label) in ADDENDS.into_iter().enumerate() {
        found.row(label, binary(working.addends[i]));
        found.row("=", binary(working.sums[i]));
    }
    found.row("south << 5", binary(working.addends[7]));
    found.row("& uncrowded", binary(!working.crowded));
    found.row("+ that", binary(working.addends[7] & !working.crowded));
    found.row("=", binary(working.sums[7]));
    let on_grid = on_grid(universe, working.x, y);
    if on_grid != u64::MAX {
        found.row("by the rule", binary(working.next));
        found.row("& on the grid", binary(on_grid));
    }
    found.row("next", binary(working.next & on_grid));

    let column = (x - working.x) as usize;
    if nibble(on_grid, column) == 0 {
        return found.saying(&format!("Cell ({x}, {y}) is outside the grid, so its count is thrown away."));
    }
    let (sum, fate) =
        (nibble(working.sums[7], column), if nibble(working.next, column) == 0 { "dead" } else { "alive" });
    let count = if sum >= 8 { "four or more".into() } else { (sum / 2).to_string() };
    found.saying(&format!("Cell ({x}, {y}) counts {count}, so it will be {fate}."))
}
