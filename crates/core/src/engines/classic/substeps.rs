//! What `sparse`, `abrash` and `stafford` do, in words.

use super::abrash::Byte;
use super::sparse::Sparse;
use super::stafford::{Stafford, Triplet};
use crate::Rect;
use crate::explain::{Diagram, Recorder, Tone, counted, fate, state};

type Cell = (i64, i64);

fn square((x, y): Cell) -> Rect {
    Rect::square(x, y, 1)
}

fn listed_if(is_listed: bool) -> Tone {
    if is_listed { Tone::Listed } else { Tone::Plain }
}

fn and_is_listed(will_change: bool) -> &'static str {
    if will_change { ", and goes on the list of changes" } else { "" }
}

fn change_lists([left, coming]: [usize; 2]) -> Diagram {
    Diagram::Lists(vec![("last changes, still to visit", left), ("coming changes", coming)])
}

pub fn sparse_change(recorder: &mut Recorder, cell: Cell, lists: [usize; 2]) {
    let Some(mut substep) = recorder.begin("change", 0, square(cell).grown(1)) else { return };
    let name = substep.name(cell);
    substep.says(format!("Cell {name} has just changed, or is new, so it and its eight neighbours may change next."));
    substep.reads(square(cell)).shows(change_lists(lists));
}

pub fn sparse_again(recorder: &mut Recorder, cell: Cell) {
    let Some(mut substep) = recorder.begin("again", 1, square(cell)) else { return };
    let name = substep.name(cell);
    substep.says(format!("Cell {name} was looked at for an earlier change, so it is passed over.")).dull_if(true);
}

pub fn sparse_look(recorder: &mut Recorder, engine: &Sparse, cell: Cell, lives: bool, [left, coming]: [usize; 2]) {
    let Some(mut substep) = recorder.begin("look", 1, square(cell)) else { return };
    let (name, is_alive, count) = (substep.name(cell), engine.is_alive(cell), engine.count(cell));
    let (found, listing) = (counted(count.into(), "live neighbour"), and_is_listed(lives != is_alive));
    substep.says(format!(
        "Cell {name} is {} and has {found}, so it {}{listing}.",
        state(is_alive),
        fate(is_alive, lives)
    ));
    substep.reads(square(cell).grown(1)).settles(square(cell), &|_, _| lives);
    substep.leaves_tag(square(cell), count.to_string(), listed_if(lives != is_alive));
    substep.shows(change_lists([left, coming + usize::from(lives != is_alive)]));
}

/// The change at this place in the list has just been made.
pub fn sparse_flip(recorder: &mut Recorder, engine: &Sparse, place: usize) {
    let cell = engine.changed()[place];
    let Some(mut substep) = recorder.begin("flip", 0, square(cell)) else { return };
    let (name, lives) = (substep.name(cell), engine.is_alive(cell));
    let way = if lives { "added to" } else { "taken from" };
    substep.says(format!("Every look is done, so cell {name} can now be {way} the set of live cells."));
    substep.settles(square(cell), &|_, _| lives).leaves_tag(square(cell), String::new(), Tone::Plain);
    substep.shows(change_lists([0, engine.changed().len() - place - 1]));
}

pub fn abrash_skip(recorder: &mut Recorder, cell: Cell) {
    let Some(mut substep) = recorder.begin("skip", 0, square(cell)) else { return };
    let name = substep.name(cell);
    substep
        .says(format!("The byte of cell {name} is zero, which means dead with no neighbours, so it is passed over."));
    substep.reads(square(cell)).settles(square(cell), &|_, _| false).dull_if(true);
}

pub fn abrash_look(recorder: &mut Recorder, cell: Cell, byte: Byte, lives: bool, coming: usize) {
    let Some(mut substep) = recorder.begin("look", 0, square(cell)) else { return };
    let (name, is_alive) = (substep.name(cell), byte.is_alive());
    let (found, listing) = (counted(byte.count().into(), "live neighbour"), and_is_listed(lives != is_alive));
    let (state, fate) = (state(is_alive), fate(is_alive, lives));
    substep.says(format!("The byte of cell {name} says {state}, with {found}, so it {fate}{listing}."));
    substep.reads(square(cell)).settles(square(cell), &|_, _| lives);
    substep.leaves_tag(square(cell), byte.count().to_string(), listed_if(lives != is_alive));
    substep.shows(Diagram::Lists(vec![("changes found", coming + usize::from(lives != is_alive))]));
}

pub fn abrash_flip(recorder: &mut Recorder, cell: Cell, byte: Byte) {
    let Some(mut substep) = recorder.begin("flip", 0, square(cell).grown(1)) else { return };
    let (name, lives) = (substep.name(cell), byte.is_alive());
    substep.says(format!("Cell {name} {} now, which makes the eight counts around it wrong.", fate(!lives, lives)));
    substep.settles(square(cell), &|_, _| lives).leaves_tag(square(cell), byte.count().to_string(), Tone::Plain);
}

pub fn abrash_adjust(recorder: &mut Recorder, cell: Cell, byte: Byte, has_gained: bool) {
    let Some(mut substep) = recorder.begin("adjust", 1, square(cell)) else { return };
    let (name, count) = (substep.name(cell), byte.count());
    let (what, before) = if has_gained { ("gained", count - 1) } else { ("lost", count + 1) };
    substep.says(format!("Cell {name} has {what} a neighbour, so its count goes from {before} to {count}."));
    substep.reads(square(cell)).leaves_tag(square(cell), count.to_string(), Tone::Plain);
}

fn stored_counts(triplet: Triplet) -> String {
    format!("{} {} {}", triplet.count(0), triplet.count(1), triplet.count(2))
}

fn next_list(length: usize) -> Diagram {
    Diagram::Lists(vec![("change list for next time", length)])
}

pub fn stafford_look(recorder: &mut Recorder, cells: Rect, triplet: Triplet, [left, changing]: [usize; 2]) {
    let Some(mut substep) = recorder.begin("look", 0, cells) else { return };
    let [west, middle, east] = [0, 1, 2].map(|cell| fate(triplet.is_alive(cell), triplet.is_alive_next(cell)));
    substep.says(match triplet.is_changing() {
        true => {
            format!("One lookup steps this triplet: its west cell {west}, its middle {middle}, and its east {east}.")
        }
        false => "This triplet is on the change list, and one lookup says that none of its cells changes.".into(),
    });
    substep.reads(cells).settles(cells, &|x, _| triplet.is_alive_next(x as usize));
    substep.leaves_tag(cells, stored_counts(triplet), listed_if(triplet.is_changing()));
    let changing = changing + usize::from(triplet.is_changing());
    substep
        .shows(Diagram::Lists(vec![("change list, still to look up", left - 1), ("triplets that change", changing)]));
}

pub fn stafford_flip(recorder: &mut Recorder, cells: Rect, before: Triplet, listed: usize) {
    let Some(mut substep) = recorder.begin("flip", 0, Rect::new(cells.west - 3, cells.north - 1, 9, 3)) else { return };
    substep
        .says("This triplet takes on its next states, and a second table says what that does to those around.".into());
    substep.reads(cells).settles(cells, &|x, _| before.is_alive_next(x as usize));
    substep.leaves_tag(cells, stored_counts(before), Tone::Listed).shows(next_list(listed));
}

pub fn stafford_adjust(recorder: &mut Recorder, engine: &Stafford, cells: Rect, listed: usize) {
    let Some(mut substep) = recorder.begin("adjust", 1, cells) else { return };
    let (triplet, _) = engine.triplet(cells.west, cells.north);
    let [west, middle, east] = [0, 1, 2].map(|cell| triplet.count(cell));
    substep.says(format!(
        "One addition makes this triplet's counts {west}, {middle} and {east}, so it is listed for next time."
    ));
    substep.reads(cells).leaves_tag(cells, stored_counts(triplet), Tone::Listed).shows(next_list(listed));
}
