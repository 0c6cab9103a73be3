//! Running any grid on an engine that knows only the plane.
//!
//! Around a bounded grid the engine also holds a margin, copied from across each edge. That goes wrong from the outside
//! in, by the rule's range in each generation, and is replaced before the fault reaches the grid. Nothing that is read here shows it,
//! so the engine may pause wherever it likes.

use super::Grid;
use super::cycle::CycleFinder;
use crate::engines::Engine;
use crate::memory::Full;
use crate::pixels::patch::{Patch, each_with};
use crate::{Budget, Cells, Raster, Rect, Rule};

pub(crate) struct Surface {
    grid: Grid,
    rule: Rule,
    engine: Box<dyn Engine>,
    /// How deep the margin was laid. It cannot have spread to more than twice that.
    depth: i64,
    /// The engine's generation when none of the margin is right any more. Unless memory is short, a new one is laid at
    /// once, so that an overlay sees all that the next generation will.
    margin_ends: u64,
    cycle: CycleFinder,
    /// Generations that the engine was spared, in whole cycles.
    skipped: u64,
}

impl Surface {
    pub fn new(rule: &Rule, engine: Box<dyn Engine>) -> Self {
        let (grid, rule) = (*rule.grid(), rule.clone());
        let mut surface =
            Self { grid, rule, engine, depth: 0, margin_ends: 0, cycle: CycleFinder::default(), skipped: 0 };
        if surface.needs_margin() {
            // With no memory for it, the first step tries again and reports that.
            let _ = surface.renew_margin(1);
        }
        surface
    }

    /// The same, on a copy of its engine.
    pub fn with_engine(&self, engine: Box<dyn Engine>) -> Self {
        Self { engine, rule: self.rule.clone(), cycle: CycleFinder::default(), ..*self }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn engine(&self) -> &dyn Engine {
        self.engine.as_ref()
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation() + self.skipped
    }

    fn needs_margin(&self) -> bool {
        self.grid.is_bounded() && !self.engine.knows_edges()
    }

    /// Whether the engine holds all that its next generation reads. Only a lack of memory leaves it without.
    pub fn has_margin(&self) -> bool {
        !self.needs_margin() || self.engine.generation() < self.margin_ends
    }

    pub fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.engine.patches(area, &mut |patch| patch.show_within(self.grid.area(), each));
    }

    /// Shows `each` the cells that count as alive.
    pub fn live_patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        each_with(&|area, each| self.patches(area, each), area, self.rule.live_bits(), each);
    }

    pub fn population(&mut self) -> u128 {
        let (area, mut outside) = (self.grid.area(), 0);
        let count = &mut |patch: &Patch| outside += u128::from(patch.population());
        let margin = |outer, each: &mut dyn FnMut(&Patch)| self.grid.each_between(self.engine(), outer, area, each);
        each_with(&margin, area.grown(2 * self.depth), self.rule.live_bits(), count);
        self.engine.population() - outside
    }

    pub fn paint(&self, raster: &mut Raster) {
        if self.grid.is_bounded() {
            self.live_patches(raster.area(), &mut |patch| raster.add(patch));
        } else {
            self.engine.paint(raster);
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        let mut all = self.engine.bounds();
        if all.is_some_and(|all| !self.grid.area().covers(all)) {
            all = None;
            self.patches(Rect::EVERYWHERE, &mut |patch| {
                all = patch.bounds().map(|part| all.unwrap_or(part).union(part))
            });
        }
        all
    }

    pub fn to_cells(&self) -> crate::Result<Cells> {
        if self.grid.is_bounded() {
            Cells::gathered(&|area, each| self.patches(area, each), self.rule.planes())
        } else {
            self.engine.to_cells()
        }
    }

    /// Flips some `bits` of a cell's state.
    pub fn toggle(&mut self, x: i64, y: i64, bits: u8) -> Result<(), Full> {
        let cell = Patch { bits, ..Patch::cell(x, y) };
        self.engine.toggle(&cell)?;
        self.cycle = CycleFinder::default();
        let depth_left = self.margin_ends.saturating_sub(self.engine.generation()) as i64 * self.rule.range();
        if depth_left > 0 && self.grid.flip_images(self.engine.as_mut(), &cell, depth_left).is_err() {
            self.drop_margin();
        }
        Ok(())
    }

    pub fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if !self.needs_margin() {
            return self.engine.advance(goal, budget);
        }
        // The margin that is left at the goal serves the next call, which is likely to go as far as this one.
        // An engine that fills empty space keeps within the grid, and so wipes out its margin in one generation.
        // A margin's triangles may point the other way from those that they copy, and so go wrong at once.
        let longest = if self.rule.fills_empty_space() || self.rule.is_triangular() {
            1
        } else {
            self.grid.longest_margin(self.rule.range())
        };
        let generations = (goal - self.generation()).min(longest as u64);
        while self.generation() < goal && !budget.is_spent() {
            self.use_margin(goal, generations, budget).inspect_err(|_| self.drop_margin())?;
        }
        Ok(())
    }

    /// Steps as far as the margin allows, and then lays the next, to last for so many `generations`.
    fn use_margin(&mut self, goal: u64, generations: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.engine.generation() >= self.margin_ends {
            budget.spend(self.renew_margin(1)?);
        }
        if let Some(period) = self.cycle.period() {
            self.skipped += (goal - self.generation()) / period * period;
        }
        let before = budget.spent();
        self.engine.advance(self.margin_ends.min(goal - self.skipped), budget)?;
        if self.engine.generation() == self.margin_ends {
            // A lack of memory stops the next generation, not this one, which is whole.
            budget.spend(self.renew_margin(generations).unwrap_or(0));
            budget.spend(self.cycle.look(self.engine.as_ref(), self.grid.area()));
        }
        self.cycle.record_work(budget.spent() - before);
        Ok(())
    }

    /// Says what it cost.
    fn renew_margin(&mut self, generations: u64) -> Result<u64, Full> {
        let cropping = self.grid.crop(self.engine.as_mut(), 2 * self.depth)?;
        self.depth = generations as i64 * self.rule.range();
        let laying = self.grid.lay_margin(self.engine.as_mut(), self.depth)?;
        self.margin_ends = self.engine.generation() + generations;
        Ok(cropping + laying)
    }

    /// For when memory is short. What cannot be cleared now goes when the margin is renewed.
    fn drop_margin(&mut self) {
        self.margin_ends = 0;
        let _ = self.grid.crop(self.engine.as_mut(), 2 * self.depth);
    }
}
