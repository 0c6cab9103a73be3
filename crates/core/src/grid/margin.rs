//! The cells just outside a bounded grid: copying them from across each edge, and clearing them again.

use super::{Grid, Shape};
use crate::Rect;
use crate::engines::Engine;
use crate::memory::{self, Full};
use crate::pixels::patch::Patch;

/// A margin this deep is good for as many generations at range 1. Deeper ones cost more to step than they save in copying.
const DEEPEST: i64 = 24;

/// Units of a budget for flipping one patch.
const FLIP_COST: u64 = 16;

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

    /// Shows `each` the live cells inside `outer` and outside `inner`.
    pub(super) fn each_between(&self, engine: &dyn Engine, outer: Rect, inner: Rect, each: &mut dyn FnMut(&Patch)) {
        for strip in self.strips(outer, inner) {
            engine.patches(strip, &mut |patch| patch.show_within(strip, each));
        }
    }

    fn cells_between(&self, engine: &dyn Engine, outer: Rect, inner: Rect) -> Result<Vec<Patch>, Full> {
        let (mut found, mut outcome) = (Vec::new(), Ok(()));
        self.each_between(engine, outer, inner, &mut |patch| {
            outcome = outcome.and_then(|()| memory::push(&mut found, *patch))
        });
        outcome.map(|()| found)
    }

    /// The most generations that one margin can serve, where a cell sees as far as `range`.
    pub(super) fn longest_margin(&self, range: i64) -> i64 {
        // Only a torus looks the same from both sides of an edge, whatever the rule.
        let most = |length| if length == 0 { DEEPEST } else { DEEPEST.min(length) };
        if self.is_torus() { (most(self.width()).min(most(self.height())) / range).max(1) } else { 1 }
    }

    /// Adds all that is seen within `depth` outside the edges, and says what that cost.
    pub(super) fn lay_margin(&self, engine: &mut dyn Engine, depth: i64) -> Result<u64, Full> {
        if self.shape == Shape::Plane {
            return Ok(0);
        }
        let rim = self.cells_between(engine, self.area(), self.area().grown(-depth))?;
        rim.iter().try_fold(0, |cost, patch| Ok(cost + self.flip_images(engine, patch, depth)?))
    }

    /// Flips the cells of `patch` wherever they are seen within `depth` outside the edges, and says what that cost.
    pub(super) fn flip_images(&self, engine: &mut dyn Engine, patch: &Patch, depth: i64) -> Result<u64, Full> {
        let (reach, mut cost) = (self.area().grown(depth), 0);
        let mut flip = |image: Patch| {
            cost += FLIP_COST;
            engine.toggle(&image)
        };
        for laps in self.laps().cells() {
            let [corner, far_corner] = [0, Patch::SIDE - 1].map(|by| self.image((patch.x + by, patch.y + by), laps));
            let square = Rect::square(corner.0.min(far_corner.0), corner.1.min(far_corner.1), Patch::SIDE);
            if laps == (0, 0) || !square.overlaps(reach) {
                continue;
            }
            if self.is_torus() {
                flip(Patch { x: corner.0, y: corner.1, ..*patch }.within(reach))?;
            } else {
                for (x, y) in patch.live_cells().map(|cell| self.image(cell, laps)) {
                    if reach.contains(x, y) {
                        flip(Patch { bits: patch.bits, ..Patch::cell(x, y) })?;
                    }
                }
            }
        }
        Ok(cost)
    }

    /// Clears the cells within `depth` outside the edges, and says what that cost.
    pub(super) fn crop(&self, engine: &mut dyn Engine, depth: i64) -> Result<u64, Full> {
        let outside = self.cells_between(engine, self.area().grown(depth), self.area())?;
        outside.iter().try_for_each(|patch| engine.toggle(patch))?;
        Ok(FLIP_COST * (1 + outside.len() as u64))
    }
}
