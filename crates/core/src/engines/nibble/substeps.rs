//! What `nibble` does, in words.

use super::adder::{CELLS, Row};
use crate::Rect;
use crate::explain::{Diagram, Recorder, Tone, Word};

/// In the order of `adder::addends`: each neighbour's name, and how far east and south it lies.
const NEIGHBOURS: [(&str, i64, i64); 8] = [
    ("north-west", -1, -1),
    ("north", 0, -1),
    ("north-east", 1, -1),
    ("west", -1, 0),
    ("east", 1, 0),
    ("south-west", -1, 1),
    ("south", 0, 1),
    ("south-east", 1, 1),
];

fn row(label: &'static str, bits: u64) -> Word {
    Word { label, bits, shift: 0 }
}

fn nibble(word: u64, x: i64) -> u64 {
    word >> (60 - 4 * x) & 15
}

/// Each cell of the word at `place` that has a neighbour so far, and its count.
fn counts(place: Rect, sum: u64) -> impl Iterator<Item = (Rect, String)> {
    let counts = (0..16).map(move |x| (Rect::square(place.west + x, place.north, 1), nibble(sum, x) / 2));
    counts.filter(|&(_, count)| count > 0).map(|(cell, count)| (cell, count.to_string()))
}

/// `y` is from the top of the block in hand.
pub fn word(recorder: &mut Recorder, y: usize, rows: [Row; 3]) {
    let block = recorder.place(0);
    let place = Rect::new(block.west, block.north + y as i64, 16, 1);
    let Some(mut substep) = recorder.begin("word", 1, place) else { return };
    let text =
        "Take the next word, in which each cell has four bits: the lowest is the cell, and three are for its count.";
    let words = ["row above", "this word", "row below"].into_iter().zip(rows).map(|(label, it)| row(label, it.word));
    let is_empty = rows.iter().all(|row| row.word | (row.west & 1) | row.east >> 60 == 0);
    substep.says(text.into()).reads(place).dull_if(is_empty).shows(Diagram::Words(words.collect()));
}

pub fn add(recorder: &mut Recorder, neighbour: usize, addend: u64, sum: u64) {
    let (place, (name, dx, dy)) = (recorder.place(1), NEIGHBOURS[neighbour]);
    let Some(mut substep) = recorder.begin("add", 2, place) else { return };
    let source = ["the row above", "this row", "the row below"][(dy + 1) as usize];
    let (shift, way) = [(-3, "right by 3 bits"), (1, "left by 1 bit"), (5, "left by 5 bits")][(dx + 1) as usize];
    let but = if neighbour == 7 { ", except where four are counted already and a carry could spill" } else { "" };
    substep.says(format!("Shift {source} {way}, so each cell's {name} neighbour lies under its count, and add{but}."));
    let words = vec![row("sum so far", sum - addend), Word { label: name, bits: addend, shift }, row("new sum", sum)];
    substep.reads(place.moved(dx, dy)).dull_if(addend == 0).shows(Diagram::Words(words));
    for (cell, count) in counts(place, sum) {
        substep.tags(cell, count, Tone::Plain);
    }
}

pub fn mask(recorder: &mut Recorder, sum: u64, next: u64) {
    let place = recorder.place(1);
    let Some(mut substep) = recorder.begin("mask", 2, place) else { return };
    substep.says(
        "Each cell's four bits now hold its state and its count, so a mask applies the rule to all at once.".into(),
    );
    substep.reads(place).settles(place, &|x, _| nibble(next, x) != 0).dull_if(sum == 0);
    substep.shows(Diagram::Words(vec![row("cells", sum & CELLS), row("sum", sum), row("next cells", next)]));
    for (cell, count) in counts(place, sum) {
        substep.tags(cell, count, Tone::Plain);
    }
}
