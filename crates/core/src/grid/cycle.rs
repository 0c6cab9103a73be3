//! Noticing that a bounded grid has come back to cells that it had before, as in the end it must.
//!
//! This is Brent's method: keep one earlier generation, compare later ones with it, and replace it after twice as long
//! each time. The cells themselves are compared, never a hash, so a cycle that is found is certain.

use crate::Rect;
use crate::engines::Engine;
use crate::memory;
use crate::pixels::patch::Patch;

/// Units of a budget for copying or comparing one patch.
const PATCH_COST: u64 = 4;

/// The cells are copied only after this much stepping for each quad, so that a run with no cycle hardly notices.
const LEAST_WORK_PER_QUAD: u64 = 16;

/// It must start afresh after an edit.
#[derive(Default)]
pub(super) struct CycleFinder {
    period: Option<u64>,
    earlier: Option<Earlier>,
    work: u64,
    /// The amount of work at which `earlier` is replaced.
    replace_at: u64,
}

struct Earlier {
    generation: u64,
    patches: Vec<Patch>,
}

impl CycleFinder {
    /// From now on the cells repeat after this many generations. It is even, and need not be the least such number.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    pub fn record_work(&mut self, work: u64) {
        self.work += work;
    }

    /// Looks at the cells inside `area`, and says what that cost. It must not be called twice in one generation.
    pub fn look(&mut self, engine: &dyn Engine, area: Rect) -> u64 {
        let (now, mut cost) = (engine.generation(), 0);
        // Only generations of one parity have the same background under B0, and the same stagger.
        if let Some(earlier) = self.earlier.as_mut().filter(|earlier| (now - earlier.generation).is_multiple_of(2))
            && earlier.has_come_back(engine, area, &mut cost)
        {
            *self = Self { period: Some(now - earlier.generation), replace_at: u64::MAX, ..Self::default() };
        }
        if self.work > self.replace_at {
            let stats = engine.stats();
            self.replace_at = LEAST_WORK_PER_QUAD * (stats.quads_awake + stats.quads_asleep);
            if self.work > self.replace_at {
                self.replace_at = 2 * self.work;
                self.earlier = None;
                self.earlier = Earlier::of(engine, area, &mut cost);
            }
        }
        cost
    }
}

impl Earlier {
    /// With no memory for the copy, the search goes without one for a while.
    fn of(engine: &dyn Engine, area: Rect, cost: &mut u64) -> Option<Self> {
        let (count, mut patches) = (count_patches(engine, area), Vec::new());
        memory::reserve_lasting(&mut patches, count).ok()?;
        engine.patches(area, &mut |patch| patch.show_within(area, &mut |part| patches.push(*part)));
        *cost += PATCH_COST * count as u64;
        Some(Self { generation: engine.generation(), patches })
    }

    fn has_come_back(&mut self, engine: &dyn Engine, area: Rect, cost: &mut u64) -> bool {
        let differing = self.patches.iter().position(|earlier| {
            let mut is_same = false;
            engine.patches(Rect::square(earlier.x, earlier.y, 1), &mut |now| is_same |= now.within(area) == *earlier);
            *cost += PATCH_COST;
            !is_same
        });
        // A place that differs now will most likely differ next time too, and then one look settles it.
        differing.inspect(|&place| self.patches.swap(0, place)).is_none()
            && count_patches(engine, area) == self.patches.len()
    }
}

fn count_patches(engine: &dyn Engine, area: Rect) -> usize {
    let mut count = 0;
    engine.patches(area, &mut |patch| patch.show_within(area, &mut |_| count += 1));
    count
}
