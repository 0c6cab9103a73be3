//! Running a bounded grid on an engine that knows only the plane: copy a margin from across each edge, step, crop.

use super::{Grid, Shape};
use crate::engines::Engine;
use crate::memory::Full;
use crate::patch::Patch;
use crate::{Budget, Rect};

/// A margin this deep is good for as many generations. Deeper ones cost more to step than they save in copying.
const DEEPEST: i64 = 24;

/// Steps until `goal` or until the budget is spent. The margin is gone again whenever this returns.
pub(crate) fn advance(grid: &Grid, engine: &mut dyn Engine, goal: u64, budget: &mut Budget) -> Result<(), Full> {
    // Only a torus looks the same from both sides of an edge, whatever the rule.
    let sides = [grid.width(), grid.height()].map(|length| if length == 0 { DEEPEST } else { length });
    let deepest = if grid.shape == Shape::Torus { DEEPEST.min(sides[0]).min(sides[1]) } else { 1 };
    let mut affordable = 1;
    while engine.generation() < goal && !budget.is_spent() {
        let depth = (goal - engine.generation()).min(affordable).min(deepest as u64);
        // A margin cannot outlive the call, so its generations are never paused.
        let mut work = Budget::unlimited();
        let margin = grid.margin(engine, depth as i64);
        let stepped = margin.iter().try_for_each(|patch| engine.toggle(patch));
        let stepped = stepped.and_then(|()| engine.advance(engine.generation() + depth, &mut work));
        let cropped = grid.crop(engine, 2 * depth as i64)?;
        stepped?;
        work.spend(16 * (1 + margin.len() + cropped) as u64);
        budget.spend(work.spent());
        affordable = (budget.left() / work.spent().div_ceil(depth)).max(1);
    }
    Ok(())
}

impl Grid {
    /// The four strips that lie inside `outer` and outside `inner`, without those of an infinite direction.
    fn strips(&self, outer: Rect, inner: Rect) -> impl Iterator<Item = Rect> + use<> {
        let (north, south) =
            if self.height() == 0 { (outer.north, outer.south) } else { (inner.north, inner.south.max(inner.north)) };
        let (west, east) =
            if self.width() == 0 { (outer.west, outer.east) } else { (inner.west, inner.east.max(inner.west)) };
        let strips = [
            Rect { south: north, ..outer },
            Rect { north: south, ..outer },
            Rect { north, south, east: west, ..outer },
            Rect { north, south, west: east, ..outer },
        ];
        strips.into_iter().filter(|strip| !strip.is_empty())
    }

    fn cells_between(&self, engine: &dyn Engine, outer: Rect, inner: Rect) -> Vec<Patch> {
        let mut found = Vec::new();
        for strip in self.strips(outer, inner) {
            engine.patches(strip, &mut |patch| found.extend(Some(patch.within(strip)).filter(|part| !part.is_empty())));
        }
        found
    }

    /// What is seen within `depth` cells outside the edges.
    fn margin(&self, engine: &dyn Engine, depth: i64) -> Vec<Patch> {
        let area = self.area();
        match self.shape {
            Shape::Unbounded | Shape::Plane => Vec::new(),
            Shape::Torus => self.slid_copies(&self.cells_between(engine, area, area.grown(-depth)), depth),
            _ => self.mirrored_copies(&self.cells_between(engine, area, area.grown(-1))),
        }
    }

    fn slid_copies(&self, rim: &[Patch], depth: i64) -> Vec<Patch> {
        let reach = self.area().grown(depth);
        // A shift can bring a second lap of the other direction into reach.
        let laps = |length: i64, shift: i64| if length == 0 { 0 } else { 1 + i64::from(shift != 0) };
        let (east, south) = (laps(self.width(), self.across.shift), laps(self.height(), self.down.shift));
        let mut copies = Vec::new();
        for (i, j) in Rect::new(-east, -south, 2 * east + 1, 2 * south + 1).cells().filter(|&laps| laps != (0, 0)) {
            let (dx, dy) = (i * self.width() - j * self.across.shift, j * self.height() - i * self.down.shift);
            for patch in
                rim.iter().filter(|patch| reach.overlaps(Rect::square(patch.x + dx, patch.y + dy, Patch::SIDE)))
            {
                let copy = Patch { x: patch.x + dx, y: patch.y + dy, ..*patch }.within(reach);
                copies.extend(Some(copy).filter(|copy| !copy.is_empty()));
            }
        }
        copies
    }

    fn mirrored_copies(&self, rim: &[Patch]) -> Vec<Patch> {
        let outer = self.area().grown(1);
        let (west, north, east, south) = (outer.west, outer.north, outer.east - 1, outer.south - 1);
        let mut copies = Vec::new();
        for (x, y) in rim.iter().flat_map(Patch::live_cells) {
            // Each twist undoes itself, so these include every place where the cell could be seen.
            let (mut over_x, mut over_y) =
                (self.across.wrap(self.across.carry(x, 1)).0, self.down.wrap(self.down.carry(y, 1)).0);
            if self.shape == Shape::Sphere {
                (over_x, over_y) = (y, x);
            }
            let places = [west, over_x, east].into_iter().flat_map(|x| [(x, north), (x, south)]);
            let places = places.chain([(west, over_y), (east, over_y)]);
            copies.extend(places.filter(|&(i, j)| self.seen_at(i, j) == Some((x, y))).map(|(i, j)| Patch::cell(i, j)));
        }
        copies
    }

    /// Clears the cells within `depth` outside the edges, and says how many patches that took.
    fn crop(&self, engine: &mut dyn Engine, depth: i64) -> Result<usize, Full> {
        let outside = self.cells_between(engine, self.area().grown(depth), self.area());
        outside.iter().try_for_each(|patch| engine.toggle(patch))?;
        Ok(outside.len())
    }
}
