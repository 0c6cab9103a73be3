mod command;
mod held;
mod tools;

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::{Budget, Cells, Progress, Rect, Result, Snapshot};
use quadlife_formats::About;

pub use self::command::{Command, Gesture};
pub use self::held::Held;
use crate::history::{History, Moment};
use crate::selection::{Layers, PasteMode, Selection};
use crate::{Board, Change, Chart};

/// The undo step of the latest gesture.
enum Step {
    /// Nothing has changed yet. If something does, this moment goes into the history.
    Pending(Gesture, Box<Moment>),
    Recorded(Gesture),
    None,
}

/// The page's board.
pub struct Editor {
    board: Board,
    id: String,
    selection: Selection,
    held: Option<Held>,
    paste_mode: PasteMode,
    /// The cells that were last copied, where they were, and the rectangle around them.
    last_copy: Option<(Cells, Rect)>,
    history: History,
    step: Step,
    chart: Chart,
    /// For the undo history, and as much again for the board's past.
    memory: usize,
    work_since_sample: u64,
    work_since_checkpoint: u64,
}

impl Editor {
    /// `gesture` is the one that opened the board, which cannot be undone.
    pub fn new(board: Board, id: String, gesture: Gesture, memory: usize) -> Self {
        let (selection, history, chart) = Default::default();
        let (held, step) = (None, Step::Recorded(gesture));
        let mut editor = Self {
            board,
            id,
            selection,
            held,
            paste_mode: PasteMode::Or,
            last_copy: None,
            history,
            step,
            chart,
            memory,
            work_since_sample: 0,
            work_since_checkpoint: 0,
        };
        editor.sample();
        editor
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn edit_shown(&mut self) -> Result<Snapshot> {
        self.board.edit_shown()
    }

    pub fn present(&mut self) -> Result<Snapshot> {
        self.board.present()
    }

    pub fn population(&mut self) -> u128 {
        self.board.population()
    }

    pub fn watch(&mut self, watch: crate::Watch) -> Result<()> {
        self.board.watch(watch)
    }

    pub fn check(&mut self, is_checked: bool) {
        self.board.check(is_checked);
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection.area()
    }

    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    /// Whether the selection has been moved or placed, and not yet dropped.
    pub fn is_floating(&self) -> bool {
        matches!(self.selection, Selection::Floating(_))
    }

    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    /// Counts the undo steps that have been made and not undone.
    pub fn undo_depth(&self) -> usize {
        self.history.forgotten + self.history.done.len()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Returns anything that whoever asked for it should be told.
    pub fn apply(&mut self, gesture: Gesture, command: Command) -> Result<Option<String>> {
        match command {
            Command::Change(change) => return self.change(gesture, change),
            Command::Open { id, document } => {
                self.change(gesture, Change::Open(document))?;
                (self.id, self.selection, self.held, self.chart) = (id, Selection::None, None, Chart::default());
                self.sample();
            }
            Command::Describe(about) => {
                let start = self.board.edit_shown()?;
                let caption = self.board.caption().reworded(as_saved(&about)?, &start, self.board.generation())?;
                let warning = caption.script().warning();
                self.change(gesture, Change::Caption(caption))?;
                return Ok(warning);
            }
            Command::Select(area) => self.selection = Selection::of(area),
            Command::SelectObject(area) => self.selection = Selection::across_edges(area, &self.board.present()?)?,
            Command::SelectAll => self.selection = Selection::of(self.board.universe().bounds()),
            Command::Clear | Command::Fill { .. } | Command::Nudge { .. } if self.selection().is_none() => {}
            Command::Clear => {
                self.rework(gesture, |layers| Ok(Layers { floating: Cells::default(), mode: PasteMode::Or, ..layers }))?
            }
            Command::Fill { density, seed } => self.fill(gesture, density, seed)?,
            Command::Nudge { dx, dy } => self.rework(gesture, |layers| layers.moved(dx, dy))?,
            Command::Turn(symmetry) => self.turn(gesture, symmetry)?,
            Command::Hold(pattern) => return self.hold(*pattern),
            Command::Lift => self.held = Some(Held::lifted(&self.layers()?)?),
            Command::Release => self.held = None,
            Command::Place { x, y } => self.place(gesture, Some((x, y)))?,
            Command::PlaceAtHome => self.place(gesture, self.held.as_ref().map(|held| held.home))?,
            Command::PasteBy(mode) => self.paste_mode = mode,
            Command::Replace { before, after } => self.replace(gesture, &before, after)?,
            Command::Aim { at, offset, phase } => self.aim(gesture, at, offset, phase)?,
            Command::Undo => self.travel(|history| (&mut history.done, &mut history.undone))?,
            Command::Redo => self.travel(|history| (&mut history.undone, &mut history.done))?,
        }
        Ok(None)
    }

    /// As [`Board::seek`], but it may also pause on the way to chart the population.
    pub fn seek(&mut self, gesture: Gesture, goal: u64, budget: &mut Budget) -> Result<Progress> {
        let (now, spent) = (self.board.generation(), budget.spent());
        if goal == now {
            return Ok(Progress::Arrived);
        }
        if goal < now {
            // So that the timeline still reaches as far as here.
            self.sample();
        }
        let stop = self.chart.next_stop(self.board.earliest(), now, goal);
        let progress = self.undoably(gesture, |board| board.seek(stop, budget))?;
        self.keep_track(budget.spent() - spent, progress, stop == goal)?;
        Ok(if stop == goal { progress } else { Progress::Paused })
    }

    /// Charts the population and leaves a checkpoint, each as often as costs a few parts in a hundred of the run.
    fn keep_track(&mut self, work: u64, progress: Progress, is_at_goal: bool) -> Result<()> {
        /// Some tens of milliseconds: replaying that much, to step back, feels instant.
        const LEAST_BETWEEN: u64 = 1 << 20;
        const QUICK_TO_COUNT: u64 = 1 << 14;
        let stats = self.board.universe().stats();
        let snapshot = self.board.document().log.snapshot_before(self.board.generation())?;
        let size = (stats.quads_awake + stats.quads_asleep).max(snapshot.cells.nodes() as u64);
        self.work_since_sample += work;
        self.work_since_checkpoint += work;
        let is_cheap = size < QUICK_TO_COUNT || self.work_since_sample > size / 2;
        if (progress == Progress::Arrived && (is_at_goal || is_cheap))
            || self.work_since_sample > LEAST_BETWEEN.max(4 * size)
        {
            self.sample();
        }
        if self.work_since_checkpoint > LEAST_BETWEEN.max(200 * size) {
            self.work_since_checkpoint = 0;
            self.board.add_checkpoint()?;
            self.board.shrink_past(self.memory);
        }
        Ok(())
    }

    fn sample(&mut self) {
        self.work_since_sample = 0;
        self.chart.add(self.board.generation(), self.board.population());
    }

    fn moment(&mut self) -> Result<Moment> {
        let document = self.board.document().clone();
        // With no memory to copy the present, it must still be possible to open something else.
        let present = self.board.present().or_else(|_| document.log.cells_before(document.generation))?;
        Ok(Moment { id: self.id.clone(), document, present, selection: self.selection.clone() })
    }

    /// Everything that touches the board goes through here, and so becomes part of an undo step if it changes anything.
    fn undoably<T>(&mut self, gesture: Gesture, act: impl FnOnce(&mut Board) -> Result<T>) -> Result<T> {
        if !matches!(self.step, Step::Pending(latest, _) | Step::Recorded(latest) if gesture <= latest) {
            self.step = Step::Pending(gesture, Box::new(self.moment()?));
            self.board.shrink_past(self.memory);
        }
        let before = self.board.stamp();
        let outcome = act(&mut self.board);
        if self.board.stamp() != before {
            self.selection = Selection::of(self.selection.area());
            self.step = match std::mem::replace(&mut self.step, Step::None) {
                Step::Pending(latest, moment) => {
                    self.history.push(*moment, self.memory);
                    Step::Recorded(latest)
                }
                recorded => recorded,
            };
        }
        outcome
    }

    fn change(&mut self, gesture: Gesture, change: Change) -> Result<Option<String>> {
        let before = self.board.document().clone();
        let notice = self.undoably(gesture, |board| board.apply(change))?;
        self.chart_anew(before.first_difference(self.board.document()));
        Ok(notice)
    }

    /// Drops the part of the chart that no longer holds, now that the cells differ from `generation` on.
    fn chart_anew(&mut self, generation: u64) {
        self.chart.keep(self.board.earliest()..generation);
        self.sample();
    }

    fn travel(&mut self, ends: fn(&mut History) -> (&mut Moments, &mut Moments)) -> Result<()> {
        let now = self.moment()?;
        let (from, to) = ends(&mut self.history);
        // A gesture may have ended where it began.
        while from.back().is_some_and(|moment| moment.id == now.id && moment.document == now.document) {
            from.pop_back();
        }
        let Some(then) = from.back().cloned() else { return Ok(()) };
        let parting = now.document.first_difference(&then.document);
        self.board.restore(then.present, then.document, parting)?;
        from.pop_back();
        to.push_back(now);
        (self.id, self.selection, self.step) = (then.id, then.selection, Step::None);
        self.chart_anew(parting);
        Ok(())
    }
}

type Moments = std::collections::VecDeque<Moment>;

/// The words as a file would give them back: trimmed, split into lines, and without control characters. Keeping them
/// so from the start means that a board is the same after a reload.
fn as_saved(about: &About) -> Result<About> {
    let text = quadlife_formats::write_macrocell(&Snapshot::default(), about)?;
    Ok(quadlife_formats::read_stored(&text, DEFAULT_MEMORY)?.about)
}
