use quadlife_core::{Budget, Code, EngineKind, Error, Options, Progress, Result, Snapshot, Universe};
use quadlife_formats::About;

use crate::timeline::Timeline;

/// A universe that can be drawn on, reset, and sent to any generation since its starting point.
pub struct Board {
    universe: Universe,
    pub about: About,
    pub(crate) timeline: Timeline,
    /// Cells have been drawn that the timeline has not seen. A stroke is recorded once, when something needs it.
    unrecorded: bool,
    /// Whether generations before an edit can still be visited.
    pub(crate) keeps_past: bool,
}

impl Board {
    pub fn new(start: Snapshot, about: About, options: Options) -> Result<Self> {
        let universe = Universe::new(&start, options)?;
        Ok(Self { universe, about, timeline: Timeline::new(start), unrecorded: false, keeps_past: false })
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// For callers that never go back: the timeline does not see what they do.
    pub fn universe_mut(&mut self) -> &mut Universe {
        &mut self.universe
    }

    /// Replaces the pattern, its past and the engine. On failure nothing has changed.
    pub fn load(&mut self, start: Snapshot, about: About, engine: EngineKind) -> Result<()> {
        *self = Self {
            keeps_past: self.keeps_past,
            ..Self::new(start, about, Options { engine, ..self.universe.options() })?
        };
        Ok(())
    }

    /// The cells and generation as loaded, or as last edited.
    pub fn start(&mut self) -> Result<Snapshot> {
        self.record()?;
        Ok(self.timeline.start().clone())
    }

    /// What a link starts from: the starting point, or the present if the board has gone back before that.
    pub fn origin(&mut self) -> Result<Snapshot> {
        if self.universe.generation() < self.start_generation() { self.universe.snapshot() } else { self.start() }
    }

    /// The generation as loaded, or as last edited.
    pub fn start_generation(&self) -> u64 {
        if self.unrecorded { self.universe.generation() } else { self.timeline.start().generation }
    }

    /// The first generation that the board knows.
    pub fn earliest(&self) -> u64 {
        if self.unrecorded && !self.keeps_past { self.universe.generation() } else { self.timeline.earliest() }
    }

    pub(crate) fn record(&mut self) -> Result<()> {
        if self.unrecorded {
            self.timeline.edit(self.universe.snapshot()?, self.keeps_past);
            self.unrecorded = false;
        }
        Ok(())
    }

    /// Makes `now` the board, as an edit.
    pub fn replace(&mut self, now: Snapshot) -> Result<()> {
        self.universe.restore(&now)?;
        self.timeline.edit(now, self.keeps_past);
        self.unrecorded = false;
        Ok(())
    }

    /// Goes back to a moment that may be from before the engine was chosen. If that engine cannot run it, `auto` does.
    pub(crate) fn restore_any_engine(&mut self, moment: &Snapshot) -> Result<()> {
        self.universe.restore(moment).or_else(|_| {
            self.universe = Universe::new(moment, Options { engine: EngineKind::Auto, ..self.universe.options() })?;
            Ok(())
        })
    }

    /// Sets every cell on a line, without gaps. Cells off a bounded grid are passed over.
    pub fn draw_line(&mut self, from: (i64, i64), to: (i64, i64), alive: bool) -> Result<()> {
        const LONGEST: i64 = 1 << 20;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let steps = dx.abs().max(dy.abs());
        if steps > LONGEST {
            return Err(Error::new(Code::Limit, "that line is too long to draw: zoom in"));
        }
        let nearest = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid((2 * steps).max(1));
        for (x, y) in (0..=steps).map(|step| (from.0 + nearest(dx, step), from.1 + nearest(dy, step))) {
            if self.universe.rule().grid().area().contains(x, y) && self.universe.get(x, y) != alive {
                self.universe.set(x, y, alive)?;
                self.unrecorded = true;
            }
        }
        Ok(())
    }

    /// Works towards `goal`, in either direction, until the budget is spent.
    pub fn seek(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        self.record()?;
        let Some((mark, edited_at)) = self.timeline.before(goal) else {
            let message = format!("generation {goal} is before {}, the first that this board knows", self.earliest());
            return Err(Error::new(Code::Argument, message));
        };
        let now = self.universe.generation();
        if goal < now || edited_at > now || mark.generation > now.saturating_add(1000) {
            self.restore_any_engine(&mark.clone())?;
        }
        self.universe.advance_to(goal, budget)
    }
}
