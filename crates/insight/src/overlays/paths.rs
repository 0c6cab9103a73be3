//! Where each ship's path ends: at the first generation in which it would share a neighbour with something else.
//!
//! Other ships are taken to fly on, and all other cells to stay as they are now.

use quadlife_core::{Raster, Rect};

use super::tracks::Ship;
use crate::shape::Cell;

/// The ships share so many generations of looking ahead between them, which takes some milliseconds.
const MOST_GENERATIONS: u64 = 1 << 19;

/// With more ships than this, only the other cells are in their way.
const MOST_SHIPS_TO_PAIR: usize = 128;

fn neighbourhoods_around((x, y): Cell) -> Rect {
    Rect::square(x, y, 1).grown(2)
}

/// Sets each ship's `stops_after`. `others` has the cells that are no ship's, and is looked at only inside `area`.
pub(super) fn stop(ships: &mut [Ship], others: &Raster, area: Rect) {
    let horizon = MOST_GENERATIONS / ships.len().max(1) as u64;
    for ship in ships.iter_mut().filter(|ship| !ship.is_plotted) {
        let is_taken = |near: Rect| others.has_any(near.intersection(area));
        let meets = |&time: &u64| {
            is_taken(ship.after(time).grown(2)) && ship.cells_after(time).map(neighbourhoods_around).any(is_taken)
        };
        ship.stops_after = (0..horizon).take_while(|&time| ship.after(time).grown(8).overlaps(area)).find(meets);
    }

    let count = if ships.len() <= MOST_SHIPS_TO_PAIR { ships.len() } else { 0 };
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut meetings: Vec<_> = pairs.filter_map(|(a, b)| Some((meeting(&ships[a], &ships[b])?, a, b))).collect();
    // The soonest first, since a ship that has stopped meets nothing more.
    while let Some(soonest) = (0..meetings.len()).min_by_key(|&place| meetings[place].0) {
        let (time, a, b) = meetings.swap_remove(soonest);
        if [a, b].iter().all(|&place| ships[place].stops_after.is_none_or(|stop| stop >= time)) {
            (ships[a].stops_after, ships[b].stops_after) = (Some(time), Some(time));
        }
    }
}

/// The first generation from now at which the two are near enough to change each other.
fn meeting(a: &Ship, b: &Ship) -> Option<u64> {
    // In this time both have flown whole periods, so they close on each other by equal steps.
    let lap = a.period() * b.period();
    let offset = |time: u64| (b.after(time).west - a.after(time).west, b.after(time).north - a.after(time).north);
    let (first, next) = (offset(0), offset(lap));
    let step = (next.0 - first.0, next.1 - first.1);
    let stride = step.0.abs().max(step.1.abs());
    let nearest = (-(first.0 * step.0 + first.1 * step.1)).checked_div(step.0 * step.0 + step.1 * step.1)?;
    let span = |ship: &Ship| ship.bounds.width().max(ship.bounds.height());
    let reach = span(a) + span(b) + 8;
    if (first.0 + nearest * step.0).abs().max((first.1 + nearest * step.1).abs()) > reach + stride {
        return None;
    }
    let time = |laps: i64| laps.max(0) as u64 * lap;
    let touch = |&time: &u64| {
        let is_near = |near: Rect| b.cells_after(time).any(|(x, y)| near.contains(x, y));
        a.after(time).grown(2).overlaps(b.after(time)) && a.cells_after(time).map(neighbourhoods_around).any(is_near)
    };
    (time(nearest - reach / stride - 2)..time(nearest + reach / stride + 2)).find(touch)
}
