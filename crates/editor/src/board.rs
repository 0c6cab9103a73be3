use std::sync::Arc;

use quadlife_core::{Budget, Cells, Difference, EngineKind, Options, Progress, Result, Rule, Snapshot, Universe};
use quadlife_formats::{Caption, changes_by_rule};

use crate::checker::Checker;
use crate::checkpoints::Checkpoints;
use crate::log::{Dot, dots_between};
use crate::runner::{Runner, Watch};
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
    /// Replaces the document.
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
    Marks(String),
}

/// A document, running.
pub struct Board {
    document: Document,
    /// Holds the document's present generation.
    runner: Runner,
    checkpoints: Checkpoints,
    past: Past,
    /// The cells just after the edit that the board last ran on from, which is what a link holds.
    edit_passed: Option<Snapshot>,
    /// About how much work it would be to replay the log from its last snapshot.
    replay_work: u64,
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
        let now = present.map_or_else(|| document.log.cells_before(document.generation), Ok)?;
        let runner = Runner::new(&now, Options { engine: document.engine, memory_limit })?;
        document.generation = now.generation;
        let checkpoints = Checkpoints::default();
        Ok(Self {
            document,
            runner,
            checkpoints,
            past,
            edit_passed: None,
            replay_work: 0,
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
            edit_passed: None,
            known: Known::default(),
            checker: None,
            ..*self
        })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn universe(&self) -> &Universe {
        &self.runner.universe
    }

    /// The present cells.
    pub fn present(&mut self) -> Result<Snapshot> {
        let (log, now) = (&self.document.log, self.generation());
        // The log's snapshot costs no copy out of the engine, and undo steps share it.
        let is_in_log = log.snapshot_before(now)?.generation == now;
        let present = match self.known.present.take() {
            Some(present) => present,
            None if is_in_log => log.cells_before(now)?,
            None => self.universe().snapshot()?,
        };
        Ok(self.known.present.insert(present).clone())
    }

    /// The cells just after the edit that the present follows from. A link holds these, and how far to run them.
    pub fn edit_shown(&mut self) -> Result<Snapshot> {
        let edit = self.document.log.edit_before(self.generation());
        if edit == self.generation() {
            return self.present();
        }
        if let Some(cells) = self.edit_passed.as_ref().filter(|cells| cells.generation == edit) {
            return Ok(cells.clone());
        }
        // The board came here by a checkpoint or an undo, and not by way of that edit.
        let mut cells = self.cells_before(edit)?;
        if cells.generation < edit {
            let mut universe =
                Universe::new(&cells, Options { engine: EngineKind::Auto, ..self.universe().options() })?;
            let _arrives = self.document.replay(&mut universe, edit, &mut Budget::unlimited())?;
            cells = universe.snapshot()?;
        }
        Ok(self.edit_passed.insert(cells).clone())
    }

    /// The latest cells, at or before `generation`, that can be had without running.
    fn cells_before(&self, generation: u64) -> Result<Snapshot> {
        let snapshot = self.document.log.snapshot_before(generation)?;
        match self.checkpoints.before(generation).filter(|checkpoint| checkpoint.generation > snapshot.generation) {
            Some(checkpoint) => Ok(checkpoint.clone()),
            None => self.document.log.cells_before(generation),
        }
    }

    pub fn generation(&self) -> u64 {
        self.document.generation
    }

    /// The starting point's generation.
    pub fn start(&self) -> u64 {
        self.document.log.latest()
    }

    /// The first generation that the board knows.
    pub fn earliest(&self) -> u64 {
        self.document.log.earliest()
    }

    pub fn engine(&self) -> EngineKind {
        self.document.engine
    }

    pub fn caption(&self) -> &Caption {
        &self.document.caption
    }

    /// Grows whenever the cells, the rule, the caption or the marks change other than by running.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Tells apart any two states of this board that differ in their cells, rule, caption or marks.
    pub(crate) fn stamp(&self) -> (u32, u64) {
        (self.revision, self.generation())
    }

    pub fn population(&mut self) -> u128 {
        *self.known.population.get_or_insert_with(|| self.runner.universe.population())
    }

    /// Runs on the engine that `watch` needs, if the document allows that.
    pub fn watch(&mut self, watch: Watch) -> Result<()> {
        if watch == self.runner.watch() { Ok(()) } else { self.runner.choose(self.document.engine, watch) }
    }

    /// Why the watched overlay cannot be shown, if it cannot.
    pub fn overlay_fault(&self) -> Option<String> {
        self.runner.overlay_fault()
    }

    /// Returns anything that whoever asked for it should be told.
    pub fn apply(&mut self, change: Change) -> Result<Option<String>> {
        match change {
            Change::Open(document) => self.restore(document.log.cells_before(document.generation)?, document, 0)?,
            Change::Draw { path, pen, alive } => self.draw(&path, pen, alive)?,
            Change::Cells(cells) => {
                let now = self.present()?;
                if cells != now.cells {
                    let dots = dots_between(&now.cells, &cells, now.generation)?;
                    self.replace(Snapshot { cells, ..now }, dots, self.engine())?;
                }
            }
            Change::Configure { rule, engine } => return self.configure(rule, engine.unwrap_or(self.engine())),
            Change::Caption(caption) if caption == *self.caption() => {}
            Change::Caption(caption) => {
                // With other pastes, the present would no longer follow from the last edit.
                if caption.pastes() != self.caption().pastes() {
                    let now = self.present()?;
                    self.record_snapshot(now);
                    self.forget_cells_from(0);
                }
                self.document.caption = Arc::new(caption);
                self.revision += 1;
            }
            Change::Marks(marks) if marks == self.document.marks() => {}
            Change::Marks(marks) => {
                self.document.marks = marks.into();
                self.revision += 1;
            }
        }
        Ok(None)
    }

    /// Makes `document` the board. `now` is its present cells, and its past is this board's until `parting`.
    pub(crate) fn restore(&mut self, now: Snapshot, document: Document, parting: u64) -> Result<()> {
        self.runner.restart(&now, document.engine)?;
        self.forget_cells_from(parting);
        self.document = Document { generation: now.generation, ..document };
        self.known = Known { population: None, present: Some(now) };
        self.revision += 1;
        Ok(())
    }

    fn configure(&mut self, rule: Option<Rule>, engine: EngineKind) -> Result<Option<String>> {
        let Some(rule) = rule.filter(|rule| rule != self.universe().rule()) else {
            self.runner.choose(engine, self.runner.watch())?;
            self.document.engine = engine;
            return Ok(None);
        };
        let before = self.present()?;
        let after = before.with_rule(rule)?;
        let notices = changes_by_rule(&before, &after);
        let kept = before.cells.converted(&before.rule, &after.rule)?;
        let moved = kept.bounds().zip(after.cells.bounds()).filter(|(from, to)| from != to);
        self.replace(after, None, engine)?;
        if let Some((from, to)) = moved {
            self.document.caption = Arc::new(self.caption().moved(to.west - from.west, to.north - from.north));
        }
        Ok(notices)
    }

    /// `dots` turn the present cells into `now`, if a few can.
    fn replace(&mut self, now: Snapshot, dots: Option<Vec<Dot>>, engine: EngineKind) -> Result<()> {
        self.runner.restart(&now, engine)?;
        self.document.engine = engine;
        match dots.filter(|dots| !self.is_snapshot_due(dots)) {
            Some(dots) => self.record_dots(&dots),
            None => self.record_snapshot(now.clone()),
        }
        self.known = Known { population: None, present: Some(now) };
        self.revision += 1;
        Ok(())
    }

    fn draw(&mut self, path: &[(i64, i64)], pen: Pen, alive: bool) -> Result<()> {
        let dots = pen.draw(&mut self.runner.universe, path, alive)?;
        if dots.is_empty() {
            return Ok(());
        }
        // With no memory for a snapshot, the dots will still do.
        match self.is_snapshot_due(&dots).then(|| self.universe().snapshot()) {
            Some(Ok(now)) => self.record_snapshot(now),
            _ => self.record_dots(&dots),
        }
        self.known = Known::default();
        self.revision += 1;
        Ok(())
    }

    /// Whether an edit that makes these dots should go in the log as a snapshot instead. Dots are quick to write, but
    /// opening a board has to replay all that lies between its last snapshot and them.
    fn is_snapshot_due(&self, dots: &[Dot]) -> bool {
        /// About half a second.
        const LEAST_REPLAY: u64 = 1 << 24;
        /// At this ratio, writing snapshots takes a few parts in a hundred of the time that running does.
        const REPLAY_FOR_EACH_NODE: u64 = 2000;
        let Ok(last) = self.document.log.snapshot_before(self.generation()) else { return true };
        let work = self.replay_work + dots.len() as u64 * Dot::WORK;
        (self.past == Past::Forgotten && last.generation < self.generation())
            || work > LEAST_REPLAY.max(REPLAY_FOR_EACH_NODE.saturating_mul(last.cells.nodes() as u64))
    }

    fn record_snapshot(&mut self, now: Snapshot) {
        self.forget_cells_from(now.generation);
        self.document.log.add_snapshot(now);
        while self.past == Past::Forgotten && self.document.log.forget_oldest(u64::MAX) {}
        self.replay_work = 0;
    }

    fn record_dots(&mut self, dots: &[Dot]) {
        self.forget_cells_from(self.generation());
        self.document.log.add_dots(dots);
        self.replay_work += dots.len() as u64 * Dot::WORK;
    }

    /// Drops the copies of cells that an edit at `generation` has made false.
    fn forget_cells_from(&mut self, generation: u64) {
        self.checkpoints.forget_from(generation);
        self.edit_passed.take_if(|cells| cells.generation >= generation);
    }

    /// Whether each generation is compared with a reference from now on. It is no part of the document.
    pub fn check(&mut self, is_checked: bool) {
        self.checker = is_checked.then(|| self.checker.take().unwrap_or_default());
    }

    /// How the present generation differs from the reference, if a check has stopped the board here.
    pub fn difference(&self) -> Option<&Difference> {
        self.checker.as_ref()?.difference(self)
    }

    /// Works towards `goal`, in either direction, until the budget is spent or a check stops it.
    pub fn seek(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        let Some(mut checker) = self.checker.take() else {
            return self.seek_unchecked(goal, budget);
        };
        let progress = checker.seek(self, goal, budget);
        self.checker = Some(checker);
        progress
    }

    pub(crate) fn seek_unchecked(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        /// Restarting the engine is dearer than stepping this many generations.
        const WORTH_SKIPPING: u64 = 1000;
        let now = self.generation();
        let snapshot = self.document.log.snapshot_before(goal)?.generation;
        let checkpoint = self.checkpoints.before(goal).map_or(0, |checkpoint| checkpoint.generation);
        if goal < now || snapshot > now || checkpoint > now.saturating_add(WORTH_SKIPPING) {
            let from = self.cells_before(goal)?;
            // The rule may have been another then, and one that the engine chosen since cannot run.
            let engine = if self.engine().check(&from.rule).is_ok() { self.engine() } else { EngineKind::Auto };
            self.runner.restart(&from, engine)?;
            (self.document.engine, self.document.generation) = (engine, from.generation);
            self.known = Known { population: None, present: Some(from) };
        }
        let edit = self.document.log.edit_before(goal);
        if self.generation() < edit && self.run_to(edit, budget)? == Progress::Paused {
            return Ok(Progress::Paused);
        }
        if self.generation() == edit && edit < goal {
            // With no memory for this copy, `edit_shown` makes it when asked.
            self.edit_passed = self.present().ok();
        }
        self.run_to(goal, budget)
    }

    fn run_to(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        let spent = budget.spent();
        let progress = self.document.replay(&mut self.runner.universe, goal, budget);
        self.replay_work = self.replay_work.saturating_add(budget.spent() - spent);
        if self.generation() != self.universe().generation() {
            (self.document.generation, self.known) = (self.universe().generation(), Known::default());
        }
        progress
    }

    /// Remembers the present, so that coming back to it is quick.
    pub(crate) fn add_checkpoint(&mut self) -> Result<()> {
        let now = self.present()?;
        self.checkpoints.add(now);
        Ok(())
    }

    /// Forgets checkpoints, and then the oldest part of the log, until the rest fit in `bytes`. What the present
    /// follows from always stays.
    pub(crate) fn shrink_past(&mut self, bytes: usize) {
        const MOST_CHECKPOINTS: usize = 256;
        loop {
            let (checkpoints, now) = (self.checkpoints.all(), self.generation());
            let used = self.document.log.bytes() + checkpoints.iter().map(|one| one.cells.bytes()).sum::<usize>();
            let fits = checkpoints.len() <= MOST_CHECKPOINTS && used <= bytes;
            if fits || !(self.checkpoints.forget_one(self.earliest(), now) || self.document.log.forget_oldest(now)) {
                return;
            }
        }
    }
}
