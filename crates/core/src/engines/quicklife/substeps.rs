//! What QuickLife does, in words.
//!
//! A `visit` to a Quad4 is at depth 0, all that is done with its Quad3s at depth 1, and the lookups at depth 2.

use super::quad2::Quad2;
use super::quad3::Quad3;
use super::quad4::liveliest;
use super::{Activity, Phase, Quad3State, QuickLife, Region, SOURCES};
use crate::Rect;
use crate::engines::mesh::{AHEAD, TileId};
use crate::engines::tiled::Tiles;
use crate::explain::{Diagram, Recorder, Tone, counted};

/// With more Quad4s than this, the first substep tags only so many.
const MOST_TAGGED: usize = 4096;

const LISTS: [(Activity, &str, Tone); 3] = [
    (Activity::Active, "active", Tone::Active),
    (Activity::Stable, "stable", Tone::Stable),
    (Activity::Dead, "dead", Tone::Dead),
];

fn tone(activity: Activity) -> Tone {
    LISTS[activity as usize].2
}

fn lists(engine: &QuickLife) -> Diagram {
    Diagram::Lists(LISTS.map(|(list, name, _)| (name, engine.list(list).len())).into())
}

fn square(engine: &QuickLife, id: TileId) -> Rect {
    <dyn Tiles>::square(engine, id)
}

/// NW, NE, SW or SE.
fn quarter_of(square: Rect, quarter: usize) -> Rect {
    let half = square.width() / 2;
    Rect::square(square.west + quarter as i64 % 2 * half, square.north + quarter as i64 / 2 * half, half)
}

/// Where the next generation of a quad lies: the stagger.
fn staggered(square: Rect, phase: Phase) -> Rect {
    square.moved(phase.pick(1, -1), phase.pick(1, -1))
}

/// The cells of one of a square's regions.
fn region_of(square: Rect, region: Region, phase: Phase) -> Rect {
    let vertical = phase.pick(Rect { east: square.west + 2, ..square }, Rect { west: square.east - 2, ..square });
    let horizontal = phase.pick(Rect { south: square.north + 2, ..square }, Rect { north: square.south - 2, ..square });
    match region {
        Region::Corner => vertical.intersection(horizontal),
        Region::HorizontalEdge => horizontal,
        Region::VerticalEdge => vertical,
        Region::Whole => square,
    }
}

fn region_name(region: Region, phase: Phase) -> &'static str {
    match region {
        Region::Corner => phase.pick("north-west corner", "south-east corner"),
        Region::HorizontalEdge => phase.pick("north edge", "south edge"),
        Region::VerticalEdge => phase.pick("west edge", "east edge"),
        Region::Whole => "cells",
    }
}

pub fn tick(recorder: &mut Recorder, engine: &QuickLife) {
    let Some(mut substep) = recorder.begin("tick", 0, Rect::EVERYWHERE) else { return };
    let (awake, asleep) =
        (engine.list(Activity::Active).len(), engine.mesh.len() - engine.list(Activity::Active).len());
    substep.shows(lists(engine)).says(match awake {
        0 => "The active list is empty, so the next generation costs nothing: it is the one from two ago.".into(),
        _ => format!(
            "This {} tick walks down the active list, which has {} of 16×16 cells, and leaves {asleep} asleep.",
            engine.phase().pick("even", "odd"),
            counted(awake as u64, "Quad4")
        ),
    });
    for id in engine.mesh.ids().take(MOST_TAGGED) {
        substep.leaves_tag(square(engine, id), String::new(), tone(engine.lists.of(id)));
    }
}

pub fn visit(recorder: &mut Recorder, engine: &QuickLife, id: TileId) {
    let Some(mut substep) = recorder.begin("visit", 0, square(engine, id)) else { return };
    substep.says("Take the next Quad4 on the active list, and decide for each of its four Quad3s of 8×8 cells.".into());
    substep.reads(square(engine, id)).shows(lists(engine));
}

/// `before` is the Quad3 as it was two generations before the one that is being made.
pub fn check(recorder: &mut Recorder, phase: Phase, quarter: usize, states: [Quad3State; 4], before: Quad3) {
    let (place, seen) = (quarter_of(recorder.place(0), quarter), liveliest(states));
    let kind = if seen == Activity::Active { "check" } else { "skip" };
    let Some(mut substep) = recorder.begin(kind, 1, place) else { return };
    let steps = [(0, 0)].into_iter().chain(AHEAD[phase as usize]);
    for (((dx, dy), region), state) in steps.zip(SOURCES).zip(states) {
        let area = region_of(place.moved(8 * dx, 8 * dy), region, phase);
        substep.reads(area).tags(area, String::new(), tone(state.activity(region)));
    }
    let active = (0..4).filter(|&source| states[source].is_active(SOURCES[source])).count();
    substep.says(match seen {
        Activity::Active => format!(
            "Of the four regions that this Quad3 reads, {active} {} active (new, or changed since two generations ago), so it must be stepped.",
            if active == 1 { "is" } else { "are" }
        ),
        Activity::Stable => "The four regions that this Quad3 reads are as they were two generations ago, so its old \
            answer is still right, and it is skipped."
            .into(),
        Activity::Dead => "The four regions that this Quad3 reads are empty, and were, so it is skipped.".into(),
    });
    if seen != Activity::Active {
        substep.settles(staggered(place, phase), &|x, y| before.row(y as usize) >> x & 1 != 0);
        substep.dull_if(seen == Activity::Dead);
    }
}

/// The four lookups that gave one Quad2. `four` is that Quad2 and those across, down and diagonally from it.
pub fn lookups(recorder: &mut Recorder, phase: Phase, quarter: usize, four: [Quad2; 4], next: Quad2) {
    let written = staggered(quarter_of(recorder.place(1), quarter), phase);
    // In the 8×8 square that the four make, whose windows start two cells in when the phase is odd.
    let is_alive = |x: i64, y: i64| {
        let (x, y) = ((x + phase.pick(0, 2)) as usize, (y + phase.pick(0, 2)) as usize);
        four[phase.quarter(x / 4, y / 4)].row(y % 4) >> (x % 4) & 1 != 0
    };
    for (x, y) in [(0, 0), (2, 0), (0, 2), (2, 2)] {
        let place = Rect::square(written.west + x, written.north + y, 2);
        let Some(mut substep) = recorder.begin("lookup", 2, place) else { continue };
        let way = phase.pick("south-east", "north-west");
        substep.says(format!(
            "One lookup turns these 4×4 cells into their middle 2×2, so the new generation's quads lie one cell {way} of the old."
        ));
        substep.reads(place.grown(1)).settles(place, &|dx, dy| next.row((y + dy) as usize) >> (x + dx) & 1 != 0);
        substep.dull_if(!Rect::square(x, y, 4).cells().any(|(x, y)| is_alive(x, y)));
    }
}

pub fn compare(recorder: &mut Recorder, phase: Phase, seen: Activity, state: Quad3State) {
    if seen != Activity::Active {
        return;
    }
    let place = recorder.place(1);
    let Some(mut substep) = recorder.begin("compare", 1, place) else { return };
    let (written, phase) = (staggered(place, phase), phase.other());
    let verdict = match state.activity(Region::Whole) {
        Activity::Active => "they differ, so the Quad3 is marked active, with each edge that differs",
        Activity::Stable => "they are the same, so the Quad3 is marked stable",
        Activity::Dead => "both are empty, so the Quad3 is marked dead",
    };
    substep.says(format!("Compare the new cells with those of two generations ago: {verdict}."));
    substep.reads(written).dull_if(state.is_dead(Region::Whole));
    for region in Region::ALL.into_iter().rev() {
        substep.tags(region_of(written, region, phase), String::new(), tone(state.activity(region)));
    }
}

/// `direction` is a place in `AHEAD`.
pub fn wake(recorder: &mut Recorder, engine: &QuickLife, id: TileId, direction: usize) {
    let (own, phase, region) = (square(engine, id), engine.phase(), SOURCES[1 + direction]);
    let (dx, dy) = AHEAD[phase as usize][direction];
    let neighbour = own.moved(16 * dx, 16 * dy);
    let Some(mut substep) = recorder.begin("wake", 1, own.union(neighbour)) else { return };
    let name = region_name(region, phase.other());
    substep
        .says(format!("This Quad4's {name} has changed, so the neighbour that reads it must be on the active list."));
    substep.reads(region_of(staggered(own, phase), region, phase.other()));
    substep.leaves_tag(neighbour, String::new(), Tone::Active).shows(lists(engine));
}

pub fn stay(recorder: &mut Recorder, was_told_to: bool) {
    let place = recorder.place(0);
    let Some(mut substep) = recorder.begin("stay", 1, place) else { return };
    let why = if was_told_to { "it has only just been woken" } else { "it did in the tick before" };
    substep.says(format!("This Quad4 saw no change in this tick, but {why}, so it stays on the active list."));
    substep.reads(place);
}

pub fn sleep(recorder: &mut Recorder, engine: &QuickLife, id: TileId) {
    let (place, (_, list, tone)) = (square(engine, id), LISTS[engine.lists.of(id) as usize]);
    let Some(mut substep) = recorder.begin("sleep", 1, place) else { return };
    substep.says(format!(
        "This Quad4 has seen no change for two ticks, so it moves to the {list} list, and costs nothing until a neighbour wakes it."
    ));
    substep.reads(place).leaves_tag(place, String::new(), tone).shows(lists(engine));
}
