//! Asking a board for the substeps of its coming step.

use super::{Universe, time_to_limit};
use crate::explain::{Explanation, Recorder, Wanted};
use crate::memory::{self, Full};
use crate::{Code, EngineKind, Error, Result, limits};

impl Universe {
    /// The substeps that its engine would take to go on by `generations`. The universe does not move.
    ///
    /// `gosper` takes any power of two, and the other teaching engines take 1.
    pub fn explain(&self, generations: u64, wanted: Wanted) -> Result<Explanation> {
        let (engine, refuse) = (self.options.engine, |why: String| Err(Error::new(Code::Argument, why)));
        if let Some(why) = engine.why_no_substeps() {
            return refuse(why);
        }
        if engine == EngineKind::Gosper && !generations.is_power_of_two() {
            return refuse(format!("a step of the gosper engine is a power of two, and {generations} is not"));
        }
        if engine != EngineKind::Gosper && generations != 1 {
            return refuse(format!("a step of the {} engine is one generation", engine.name()));
        }
        let goal = self.goal_after(generations)?;
        if let Some(paste) = self.next_paste().filter(|&paste| paste < goal) {
            return refuse(format!("the script pastes cells at generation {paste}, in the middle of that step"));
        }
        if time_to_limit(self.bounds(), self.rule()) <= generations {
            return Err(limits::past_coordinates());
        }
        // The step is made on a copy. Cloning aborts when there is no memory, so first see that there is.
        let bytes = self.stats().bytes as usize;
        if bytes > self.options.engines_share() / 2 || !self.surface.has_margin() {
            return Err(Full::Limit.into());
        }
        memory::reserve_lasting(&mut Vec::<u8>::new(), bytes)?;
        self.surface.engine().explain(generations, Recorder::new(wanted, self.rule().clone(), self.generation()))
    }
}
