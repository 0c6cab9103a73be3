//! The three engines that think in single cells, and what they have in common.
//!
//! Each makes a generation in two passes. The first decides which cells will change. It changes none, so it can pause,
//! fail or start again. The second changes them, and does none of those things.

pub mod abrash;
mod pages;
pub mod sparse;
pub mod stafford;
mod substeps;

use super::squares::Squares;
use super::{CellStore, Engine, Inside, Stats};
use crate::explain::{Explanation, Observer, Recorder, Unobserved};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::rule::Totals;
use crate::{Budget, Cells, Progress, Raster, Rect, Rule, Snapshot, Tree};

/// East and south from a cell, to each of its neighbours.
pub const NEIGHBOURS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// What one generation took.
struct Work {
    visited: usize,
    /// Cells that the engine stores, and had no need to think about.
    skipped: usize,
    has_changed: bool,
}

/// An algorithm that thinks in single cells. A generation is two passes: one decides what changes, and one changes it.
trait CellStepper: Clone {
    fn new(rule: Totals, memory_limit: usize) -> Self;
    /// Shows `each` the live cells in `area`, and maybe some around it.
    fn each_live(&self, area: Rect, each: &mut dyn FnMut(i64, i64));
    /// Also starts the first pass again. Clearing a cell does not meet the memory limit.
    fn flip(&mut self, x: i64, y: i64) -> Result<(), Full>;
    /// Goes on with the first pass, and makes all the room that the second will need.
    fn decide(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Result<Progress, Full>;
    fn change(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Work;
    /// Forgets how far the first pass had come.
    fn start_again(&mut self);
    /// Frees what it can, and starts the first pass again.
    fn tidy(&mut self);
    /// All but the running totals.
    fn stats(&self) -> Stats;
    fn inside(&self) -> Inside<'_>;
}

struct Classic<M> {
    method: M,
    generation: u64,
    totals: Stats,
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    rule.totals()
        .is_none()
        .then_some("because it only counts all eight neighbours, and needs empty space to stay empty")
}

fn start<M: CellStepper + 'static>(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Box<dyn Engine>> {
    let rule = snapshot.rule.totals().expect("the table of engines has refused any other rule");
    let mut engine =
        Classic { method: M::new(rule, memory_limit), generation: snapshot.generation, totals: Stats::default() };
    // A macrocell file may have more cells than could ever be gone through, and each takes a byte at least.
    if snapshot.cells.population() > memory_limit as u128 {
        return Err(Full::Limit.into());
    }
    let mut outcome = Ok(());
    snapshot.cells.occupied().view().patches(5, Rect::EVERYWHERE, &mut |patch| {
        outcome = outcome.and_then(|()| engine.toggle(patch));
    });
    outcome?;
    Ok(Box::new(engine))
}

impl<M: CellStepper> Classic<M> {
    fn with_room<T>(&mut self, mut work: impl FnMut(&mut M) -> Result<T, Full>) -> Result<T, Full> {
        work(&mut self.method).or_else(|_| {
            self.method.tidy();
            work(&mut self.method)
        })
    }
}

impl<M: CellStepper> Engine for Classic<M> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            let progress = self.method.decide(budget, &mut Unobserved).or_else(|_| {
                // With no pause, or a pass that can never fit would be started again for ever.
                self.method.tidy();
                self.method.decide(&mut Budget::unlimited(), &mut Unobserved)
            })?;
            if progress == Progress::Arrived {
                let Work { visited, skipped, has_changed } = self.method.change(budget, &mut Unobserved);
                self.totals.cells_visited += visited as u64;
                self.totals.cells_skipped += skipped as u64;
                self.generation = if has_changed { self.generation + 1 } else { goal };
            }
        }
        Ok(())
    }

    fn explain(&self, _: u64, mut recorder: Recorder) -> crate::Result<Explanation> {
        let (mut copy, budget) = (self.method.clone(), &mut Recorder::budget());
        copy.start_again();
        let has_decided = copy.decide(budget, &mut recorder)? == Progress::Arrived;
        if has_decided {
            copy.change(budget, &mut recorder);
        }
        Ok(recorder.finish(has_decided))
    }

    fn stats(&self) -> Stats {
        self.method.stats().after(self.totals)
    }

    fn inside(&self) -> Inside<'_> {
        self.method.inside()
    }
}

impl<M: CellStepper> CellStore for Classic<M> {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        let mut squares = Squares::default();
        self.method.each_live(Squares::covering(area), &mut |x, y| squares.add(x, y));
        squares.patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        patch.live_cells().try_for_each(|(x, y)| self.with_room(|method| method.flip(x, y)))
    }

    fn paint(&self, raster: &mut Raster) {
        self.patches(raster.area(), &mut |patch| raster.add(patch));
    }

    fn population(&mut self) -> u128 {
        let mut count = 0;
        self.method.each_live(Rect::EVERYWHERE, &mut |_, _| count += 1);
        count
    }

    fn bounds(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.method.each_live(Rect::EVERYWHERE, &mut |x, y| {
            let cell = Rect::square(x, y, 1);
            all = Some(all.map_or(cell, |all| all.union(cell)));
        });
        all
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        let mut squares = Squares::default();
        self.method.each_live(Rect::EVERYWHERE, &mut |x, y| squares.add(x, y));
        Tree::gathered(&|area, each| squares.patches(area, each)).map(Cells::from)
    }
}
