//! Who is asleep: QuickLife's regions and lists, or `simd`'s tiles.

use quadlife_core::engines::Inside;
use quadlife_core::engines::quicklife::{Activity, Phase, Quad3Report, Region};
use quadlife_core::{Rect, Universe};

use crate::{Inspection, MOST_SHAPES};

/// One of `simd`'s tiles, or a Quad4, which is QuickLife's.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub square: Rect,
    /// `simd` has only active and stable ones.
    pub list: Activity,
    /// NW, NE, SW, SE. Only a Quad4 has them.
    pub quads: Option<[Quad3Report; 4]>,
}

/// `None` if there are too many to show.
pub fn tiles(universe: &Universe, area: Rect) -> Option<Vec<Tile>> {
    let mut tiles = Vec::new();
    let mut add = |tile: Tile| tiles.extend((tiles.len() < MOST_SHAPES).then_some(tile));
    let plain = |square, is_awake| Tile {
        square,
        list: if is_awake { Activity::Active } else { Activity::Stable },
        quads: None,
    };
    match universe.inside() {
        Inside::QuickLife(engine) => engine
            .report(area, &mut |quad4| add(Tile { square: quad4.square, list: quad4.list, quads: Some(quad4.quads) })),
        Inside::Simd(engine) => engine.tiles().report(area, &mut |square, is_awake| add(plain(square, is_awake))),
        Inside::Planes(engine) => engine.report(area, &mut |square, is_awake| add(plain(square, is_awake))),
        _ => {}
    }
    (tiles.len() < MOST_SHAPES).then_some(tiles)
}

fn name(activity: Activity) -> &'static str {
    ["active", "stable", "dead"][activity as usize]
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Inspection {
    let Some(&Tile { square, list, quads }) = tiles(universe, Rect::square(x, y, 1)).unwrap_or_default().first() else {
        return Inspection::new(format!("Cell ({x}, {y})")).saying(match super::tracks::is_plotted(universe, (x, y)) {
            true => "This glider has escaped, so it is plotted, and needs no tile.",
            false => "Nothing is stored here, so it costs nothing.",
        });
    };
    let Some(quad) = quads.into_iter().flatten().find(|quad| quad.square.contains(x, y)) else {
        let why = match list {
            Activity::Active => "cells that it reads are newly set, or differ from two generations ago.",
            _ => "all that it reads is as it was two generations ago.",
        };
        let found = Inspection::new(format!("Tile at ({}, {})", square.west, square.north));
        return found.saying(&fate(list == Activity::Active, why));
    };
    let phase = Phase::of(universe.generation());
    let mut found = Inspection::new(format!(
        "Quad3 at ({}, {}), {}",
        quad.square.west,
        quad.square.north,
        phase.pick("even", "odd")
    ));
    let bit = |place: usize| char::from(b'0' + (quad.state.0 >> place & 1));
    found.row("State byte", [7, 6, 5, 4].map(bit).into_iter().chain([' ']).chain([3, 2, 1, 0].map(bit)).collect());
    let labels = phase
        .pick(["NW corner", "North edge", "West edge", "Whole"], ["SE corner", "South edge", "East edge", "Whole"]);
    for region in Region::ALL.into_iter().rev() {
        let (low, high) = (region as usize, region as usize + 4);
        found.row(
            &format!("{} (bits {high}, {low})", labels[low]),
            format!("{} {} {}", bit(high), bit(low), name(quad.state.activity(region))),
        );
    }
    found.row("Its Quad4's list", name(list).into());

    let neighbours = phase.pick(["east", "south", "south-east"], ["west", "north", "north-west"]);
    let why = match quad.active_sources.iter().position(|&is_active| is_active) {
        _ if list != Activity::Active => format!("its Quad4 is on the {} list, which is never walked.", name(list)),
        None => "none of the four regions that it reads is active.".into(),
        Some(_) if universe.stats().quads_stepped == 0 => {
            "the engine has no past to compare with yet. Step a few times to see it settle.".into()
        }
        Some(0) => "it is active itself.".into(),
        Some(source) => {
            let part = if source == 3 { "corner" } else { "edge" };
            format!("its {} neighbour's facing {part} is active.", neighbours[source - 1])
        }
    };
    found.saying(&fate(quad.will_step, &why))
}

fn fate(will_step: bool, why: &str) -> String {
    format!("Will be {}: {why}", if will_step { "stepped" } else { "skipped" })
}
