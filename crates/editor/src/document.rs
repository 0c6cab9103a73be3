use std::sync::Arc;

use quadlife_core::{Budget, EngineKind, Progress, Result, Rule, Universe};
use quadlife_formats::{Caption, Pattern};

use crate::log::{Dot, Log};

/// A whole board. Clones are cheap.
///
/// It does not hold the present cells, since they follow from it: its log, replayed as far as `generation`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub(crate) log: Log,
    pub(crate) generation: u64,
    /// The name, the comments, and the script in them. Shared, since every undo step has one.
    pub(crate) caption: Arc<Caption>,
    /// The boxes and arrows that are drawn over the cells, as a link's `marks` has them. Empty if there are none.
    pub(crate) marks: Arc<str>,
    /// The engine that was asked for. It can run the present generation's rule.
    pub(crate) engine: EngineKind,
}

impl Document {
    /// At the generation that the pattern has.
    pub fn new(pattern: Pattern, engine: EngineKind) -> Self {
        let Pattern { snapshot, about, .. } = pattern;
        let caption = Arc::new(Caption::new(about, &snapshot));
        Self { generation: snapshot.generation, log: Log::new(snapshot), caption, marks: "".into(), engine }
    }

    #[must_use]
    pub fn on(self, engine: EngineKind) -> Self {
        Self { engine, ..self }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn engine(&self) -> EngineKind {
        self.engine
    }

    /// The present generation's.
    pub fn rule(&self) -> Result<&Rule> {
        Ok(&self.log.snapshot_before(self.generation)?.rule)
    }

    pub fn caption(&self) -> &Caption {
        &self.caption
    }

    pub fn marks(&self) -> &str {
        &self.marks
    }

    /// The first generation at which the two may have other cells. `u64::MAX` if there is none.
    pub(crate) fn first_difference(&self, other: &Self) -> u64 {
        if self.caption.pastes() == other.caption.pastes() { self.log.first_difference(&other.log) } else { 0 }
    }

    /// Runs `universe` towards `goal`, and makes the script's pastes and the log's dots on the way. It must hold one of
    /// this document's generations, with no snapshot between that and `goal`.
    pub(crate) fn replay(&self, universe: &mut Universe, goal: u64, budget: &mut Budget) -> Result<Progress> {
        universe.schedule(self.caption.pastes());
        for dot in self.log.dots_from(universe.generation() + 1).take_while(|dot| dot.generation <= goal) {
            // The budget is looked at only between generations, since one with half of its dots is not a real one.
            if universe.generation() < dot.generation
                && universe.advance_to(dot.generation, budget)? == Progress::Paused
            {
                return Ok(Progress::Paused);
            }
            if let Err(error) = universe.set_state(dot.x, dot.y, dot.state) {
                universe.restore(&self.log.cells_before(dot.generation)?)?;
                return Err(error);
            }
            budget.spend(Dot::WORK);
        }
        universe.advance_to(goal, budget)
    }
}
