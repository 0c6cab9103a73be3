//! A History rule on an engine that knows only two states.
//!
//! That engine steps the live cells, and its overlay shows how. Beside it, [`Planes`] keeps the whole board, with its
//! marks, in step.

use super::planes::{self, Planes};
use super::{CellStore, Engine, Inside, Start, Stats};
use crate::explain::{Explanation, Recorder};
use crate::memory::{self, Full};
use crate::pixels::patch::Patch;
use crate::{Budget, Cells, Code, Error, Raster, Rect, Rule, Snapshot};

pub struct Marked {
    whole: Planes,
    live: Box<dyn Engine>,
    /// `live` has run out of memory and fallen behind, so it must start again from `whole`.
    is_stale: bool,
    start_live: Start,
    rule: Rule,
    /// For each of the two.
    memory_limit: usize,
    /// Boundary cells kill some that the two-state rule would spare. Their state has this bit.
    has_third_bit: bool,
}

pub(super) fn start(start_live: Start, snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Marked> {
    let memory_limit = memory_limit / 2;
    Ok(Marked {
        whole: planes::start(snapshot, memory_limit)?,
        live: start_live(&snapshot.without_history(), memory_limit)?,
        is_stale: false,
        start_live,
        rule: snapshot.rule.clone(),
        memory_limit,
        has_third_bit: snapshot.cells.planes().len() > 2,
    })
}

impl Marked {
    fn restart_live(&mut self) -> crate::Result<()> {
        let now = Snapshot { cells: self.to_cells()?, rule: self.rule.clone(), generation: self.generation() };
        (self.live, self.is_stale) = ((self.start_live)(&now.without_history(), self.memory_limit)?, false);
        Ok(())
    }

    /// Brings `live` to the generation that `whole` has just reached.
    fn catch_up(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let work = &mut Budget::unlimited();
        self.live.advance(self.whole.generation(), work)?;
        budget.spend(work.spent());
        let (mut killed, mut outcome) = (Vec::new(), Ok(()));
        if self.has_third_bit {
            self.live.patches(Rect::EVERYWHERE, &mut |patch| {
                let patch = self.whole.without_first_bit(patch);
                outcome =
                    outcome.and_then(|()| if patch.is_empty() { Ok(()) } else { memory::push(&mut killed, patch) });
                budget.spend(4);
            });
        }
        outcome.and_then(|()| killed.iter().try_for_each(|patch| self.live.toggle(patch)))
    }
}

impl Engine for Marked {
    fn generation(&self) -> u64 {
        self.whole.generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.is_stale {
            self.restart_live().map_err(|_| Full::Limit)?;
        }
        while self.generation() < goal && !budget.is_spent() {
            // A board that repeats for ever takes `whole` no time, and a sleeping engine none either.
            let is_asleep = self.whole.is_asleep() && self.live.stats().quads_awake == 0;
            let next = if is_asleep { goal } else { self.generation() + 1 };
            self.whole.advance(next, budget)?;
            if self.generation() == next {
                self.catch_up(budget).inspect_err(|_| self.is_stale = true)?;
            }
        }
        Ok(())
    }

    fn explain(&self, generations: u64, recorder: Recorder) -> crate::Result<Explanation> {
        if self.is_stale {
            return Err(Full::Limit.into());
        }
        if self.has_third_bit && generations > 1 {
            return Err(Error::new(Code::Rule, "among History's marks, a step can be only one generation"));
        }
        let mut explanation = self.live.explain(generations, recorder)?;
        if self.has_third_bit {
            let mut next = self.whole.clone();
            next.advance(self.generation() + 1, &mut Budget::unlimited())?;
            for settled in explanation.substeps.iter_mut().filter_map(|substep| substep.settled.as_mut()) {
                settled.cells.retain(|&(x, y)| next.without_first_bit(&Patch::cell(x, y)).is_empty());
            }
        }
        Ok(explanation)
    }

    fn stats(&self) -> Stats {
        let stats = self.live.stats();
        Stats { bytes: stats.bytes + self.whole.stats().bytes, ..stats }
    }

    fn inside(&self) -> Inside<'_> {
        self.live.inside()
    }
}

impl CellStore for Marked {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.whole.patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.whole.toggle(patch)?;
        self.has_third_bit |= patch.bits >= 4;
        self.is_stale =
            self.is_stale || (patch.bits & 1 != 0 && self.live.toggle(&Patch { bits: 1, ..*patch }).is_err());
        Ok(())
    }

    fn paint(&self, raster: &mut Raster) {
        self.whole.paint(raster);
    }

    fn population(&mut self) -> u128 {
        self.whole.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.whole.bounds()
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        self.whole.to_cells()
    }
}
