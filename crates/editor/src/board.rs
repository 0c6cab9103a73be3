use std::sync::Arc;

use quadlife_core::{
    Budget, Cells, Code, Difference, EngineKind, Error, Full, HAS_STATES, HAS_TEACHING, IS_GENERAL, Options, Overlay,
    Progress, Result, Rule, Snapshot, Universe,
};
use quadlife_formats::{Caption, changes_by_rule};

use crate::checker::Checker;
use crate::checkpoints::Checkpoints;
use crate::runner::Runner;
use crate::{Document, Pen};

/// Whether the generations before an edit can still be visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Past {
    Kept,
    Forgotten,
}

/// What can be done to a document. One that fails, or that would leave it as it is, changes nothing at all.
#[derive(Clone, Debug)]
pub enum Change {
    /// Replaces the document with one that is at its starting point.
    Open(Document),
    /// Puts the pen's ink on every cell along a path, without gaps, or with `alive` false takes it off. Cells off a bounded grid are passed over.
    Draw {
        path: Vec<(i64, i64)>,
        pen: Pen,
        alive: bool,
    },
    /// Replaces the present cells.
    Cells(Cells),
    /// The two go together, since the new engine may not run the old rule, nor the old engine the new one.
    Configure {
        rule: Option<Rule>,
        engine: Option<EngineKind>,
    },
    Caption(Caption),
}

/// A document, running.
pub struct Board {
    document: Document,
    /// Holds the document's present generation.
    runner: Runner,
    checkpoints: Checkpoints,
    past: Past,
    /// The engine has cells that the document lacks. A stroke flips a few cells at a time, and copying the whole
    /// pattern for each would be slow, so the document catches up only when it is next read.
    is_drawn_on: bool,
    revision: u32,
    known: Known,
    checker: Option<Box<Checker>>,
}

/// What has been read out of the engine since its cells last changed. Each takes a pass over the whole pattern.
#[derive(Default)]
struct Known {
    population: Option<u128>,
    present: Option<Snapshot>,
}

impl Board {
    /// `present` is the cells of a later generation to go on from, if they are known.
    pub fn new(mut document: Document, present: Option<Snapshot>, past: Past, memory_limit: usize) -> Result<Self> {
        let now = present.as_ref().unwrap_or(document.start());
        let runner = Runner::new(now, Options { engine: document.engine, memory_limit })?;
        document.generation = now.generation;
        let checkpoints = Checkpoints::default();
        Ok(Self {
            document,
            runner,
            checkpoints,
            past,
            is_drawn_on: false,
            revision: 0,
            known: Known::default(),
            checker: None,
        })
    }

    /// A second board that goes on as this one would, overlay and all.
    pub fn fork(&self) -> Result<Self> {
        Ok(Self {
            document: self.document.clone(),
            runner: self.runner.fork()?,
            checkpoints: Checkpoints::default(),
            known: Known::default(),
            checker: None,
            ..*self
        })
    }

    pub fn document(&mut self) -> Result<&Document> {
        if self.is_drawn_on {
            self.record(self.universe().snapshot()?);
        }
        Ok(&self.document)
    }

    pub fn universe(&self) -> &Universe {
        &self.runner.universe
    }

    /// The present cells.
    pub fn present(&mut self) -> Result<Snapshot> {
        let (generation, start) = (self.generation(), self.document()?.start());
        if start.generation == generation {
            return Ok(start.clone());
        }
        let present = self.known.present.take().map_or_else(|| self.universe().snapshot(), Ok)?;
        Ok(self.known.present.insert(present).clone())
    }

    pub fn generation(&self) -> u64 {
        self.document.generation
    }

    /// The starting point's generation.
    pub fn start(&self) -> u64 {
        if self.is_drawn_on { self.generation() } else { self.document.start().generation }
    }

    /// The first generation that the board knows.
    pub fn earliest(&self) -> u64 {
        if self.past == Past::Forgotten { self.start() } else { self.document.earliest() }
    }

    pub fn engine(&self) -> EngineKind {
        self.document.engine
    }

    pub fn caption(&self) -> &Caption {
        &self.document.caption
    }

    /// Grows whenever the cells, the rule or the caption change other than by running.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    fn revise(&mut self) {
        (self.revision, self.known) = (self.revision + 1, Known::default());
    }

    /// Tells apart any two states of this board that differ in their cells, rule or caption.
    pub(crate) fn stamp(&self) -> (u32, u64) {
        (self.revision, self.generation())
    }

    pub fn population(&mut self) -> u128 {
        *self.known.population.get_or_insert_with(|| self.runner.universe.population())
    }

    /// Runs on the engine that `overlay` needs, if the document allows that. It is no part of the document.
    pub fn watch(&mut self, overlay: Option<Overlay>) -> Result<()> {
        if overlay == self.runner.overlay() { Ok(()) } else { self.runner.choose(self.document.engine, overlay) }
    }

    /// Why the watched overlay cannot be shown, if it cannot.
    pub fn overlay_fault(&self) -> Option<String> {
        self.runner.overlay_fault()
    }

    /// Returns anything that whoever asked for it should be told.
    pub fn apply(&mut self, change: Change) -> Result<Option<String>> {
        match change {
            Change::Open(document) => self.restore(document.start().clone(), document)?,
            // Most embeds are only watched, so the slim build leaves the rest to a larger one.
            _ if !IS_GENERAL => return Err(Error::lacking()),
            Change::Draw { path, pen, alive } => self.draw(&path, pen, alive)?,
            Change::Cells(cells) => {
                let now = self.present()?;
                if cells != now.cells {
                    self.replace(Snapshot { cells, ..now }, self.engine())?;
                }
            }
            Change::Configure { rule, engine } => return self.configure(rule, engine.unwrap_or(self.engine())),
            Change::Caption(caption) if caption == *self.caption() => {}
            Change::Caption(caption) => {
                // With other pastes, the present would no longer follow from the last edit.
                if HAS_STATES && caption.pastes() != self.caption().pastes() {
                    let now = self.present()?;
                    self.record(now);
                }
                self.document.caption = Arc::new(caption);
                self.revise();
            }
        }
        Ok(None)
    }

    /// Makes `document` the board. `now` is its present cells.
    pub(crate) fn restore(&mut self, now: Snapshot, document: Document) -> Result<()> {
        self.runner.restart(&now, document.engine)?;
        if self.is_drawn_on || document.edits != self.document.edits {
            self.checkpoints = Checkpoints::default();
        }
        (self.document, self.is_drawn_on) = (Document { generation: now.generation, ..document }, false);
        self.revise();
        Ok(())
    }

    fn configure(&mut self, rule: Option<Rule>, engine: EngineKind) -> Result<Option<String>> {
        let Some(rule) = rule.filter(|rule| rule != self.universe().rule()) else {
            self.runner.choose(engine, self.runner.overlay())?;
            self.document.engine = engine;
            return Ok(None);
        };
        let before = self.present()?;
        let after = before.with_rule(rule)?;
        let notices = changes_by_rule(&before, &after);
        let kept = before.cells.converted(&before.rule, &after.rule)?;
        let moved = kept.bounds().zip(after.cells.bounds()).filter(|(from, to)| from != to);
        self.replace(after, engine)?;
        if let Some((from, to)) = moved {
            self.document.caption = Arc::new(self.caption().moved(to.west - from.west, to.north - from.north));
        }
        Ok(notices)
    }

    fn replace(&mut self, now: Snapshot, engine: EngineKind) -> Result<()> {
        self.runner.restart(&now, engine)?;
        self.document.engine = engine;
        self.record(now);
        self.revise();
        Ok(())
    }

    /// Makes `now` the starting point of a new future.
    fn record(&mut self, now: Snapshot) {
        let kept_before = if self.past == Past::Kept { now.generation } else { 0 };
        self.checkpoints.forget_from(kept_before);
        self.document.edits.retain(|edit| edit.generation < kept_before);
        self.document.edits.push(now);
        self.is_drawn_on = false;
    }

    fn draw(&mut self, path: &[(i64, i64)], pen: Pen, alive: bool) -> Result<()> {
        const LONGEST_LINE: i64 = 1 << 20;
        let lines = || path.first().into_iter().chain(path).zip(path);
        if lines().any(|(&from, &to)| steps_between(from, to) > LONGEST_LINE) {
            return Err(Error::new(Code::Limit, "that line is too long to draw: zoom in"));
        }
        let (universe, mut flipped) = (&mut self.runner.universe, Vec::new());
        pen.check(universe.rule())?;
        for (x, y) in lines().flat_map(|(&from, &to)| line(from, to)) {
            let before = universe.state(x, y);
            let after = pen.drawn_over(before, alive, universe.rule());
            if universe.rule().grid().area().contains(x, y) && before != after {
                let room = flipped.try_reserve(1).map_err(|refusal| Full::from(refusal).into());
                if let Err(error) = room.and_then(|()| universe.set_state(x, y, after)) {
                    flipped.into_iter().try_for_each(|(x, y, before)| universe.set_state(x, y, before))?;
                    return Err(error);
                }
                flipped.push((x, y, before));
            }
        }
        if !flipped.is_empty() {
            self.is_drawn_on = true;
            self.revise();
        }
        Ok(())
    }

    /// Whether each generation is compared with a reference from now on. It is no part of the document.
    pub fn check(&mut self, is_checked: bool) {
        self.checker = (HAS_TEACHING && is_checked).then(|| self.checker.take().unwrap_or_default());
    }

    /// How the present generation differs from the reference, if a check has stopped the board here.
    pub fn difference(&self) -> Option<&Difference> {
        self.checker.as_ref().filter(|_| HAS_TEACHING)?.difference(self)
    }

    /// Works towards `goal`, in either direction, until the budget is spent or a check stops it.
    pub fn seek(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        let Some(mut checker) = self.checker.take_if(|_| HAS_TEACHING) else {
            return self.seek_unchecked(goal, budget);
        };
        let progress = checker.seek(self, goal, budget);
        self.checker = Some(checker);
        progress
    }

    pub(crate) fn seek_unchecked(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        /// Restarting the engine is dearer than stepping this many generations.
        const WORTH_SKIPPING: u64 = 1000;
        let (now, edit) = (self.generation(), self.document()?.edit_before(goal)?.clone());
        let checkpoint = self.checkpoints.before(goal).filter(|checkpoint| checkpoint.generation > edit.generation);
        let from = checkpoint.unwrap_or(&edit);
        if goal < now || edit.generation > now || from.generation > now.saturating_add(WORTH_SKIPPING) {
            // The rule may have been another then, and one that the engine chosen since cannot run.
            let engine = if self.engine().check(&from.rule).is_ok() { self.engine() } else { EngineKind::Auto };
            self.runner.restart(from, engine)?;
            self.document.engine = engine;
        }
        self.runner.universe.schedule(self.document.caption.pastes());
        let progress = self.runner.universe.advance_to(goal, budget);
        self.document.generation = self.universe().generation();
        if self.generation() != now {
            self.known = Known::default();
        }
        progress
    }

    /// Remembers the present, so that coming back to it is quick.
    pub(crate) fn add_checkpoint(&mut self) -> Result<()> {
        let now = self.present()?;
        self.checkpoints.add(now);
        Ok(())
    }

    /// Forgets checkpoints, and then the oldest edits, until the rest fit in `bytes`. The starting point, and the
    /// edit that the present follows from, always stay.
    pub(crate) fn shrink_past(&mut self, bytes: usize) {
        const MOST_SNAPSHOTS: usize = 256;
        loop {
            let all = || self.document.edits.iter().chain(self.checkpoints.all());
            if all().count() <= MOST_SNAPSHOTS && all().map(|snapshot| snapshot.cells.bytes()).sum::<usize>() <= bytes {
                return;
            }
            if !self.checkpoints.forget_one(self.earliest(), self.generation()) {
                if self.document.edits.get(1).is_none_or(|next| next.generation > self.generation()) {
                    return;
                }
                self.document.edits.remove(0);
            }
        }
    }
}

fn steps_between(from: (i64, i64), to: (i64, i64)) -> i64 {
    (to.0 - from.0).abs().max((to.1 - from.1).abs())
}

/// The cells nearest to a line, with both ends, each touching the next.
fn line(from: (i64, i64), to: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let steps = steps_between(from, to);
    let nearest = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid((2 * steps).max(1));
    (0..=steps).map(move |step| (from.0 + nearest(to.0 - from.0, step), from.1 + nearest(to.1 - from.1, step)))
}
