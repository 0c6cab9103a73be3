use quadlife_core::tree::Blend;
use quadlife_core::{Budget, Code, Error, Progress, Rect, Result, Snapshot, Symmetry, Tree};

use crate::history::{History, Moment};
use crate::{Board, Chart};

/// The page's tools for one board: selection, the pattern in hand, undo and checkpoints.
pub struct Editor {
    pub selection: Option<Rect>,
    /// A pattern waiting to be placed, with its corner at the origin.
    held: Option<Tree>,
    history: History,
    /// The moment before a change that may yet come to nothing.
    pending: Option<Moment>,
    chart: Chart,
    /// For the undo history, and as much again for the timeline.
    memory: usize,
    work_since_checkpoint: u64,
    /// Which of the loads so far the board descends from, and how many there have been.
    load: u32,
    loads: u32,
}

impl Editor {
    pub fn new(board: &mut Board, memory: usize) -> Self {
        board.keeps_past = true;
        let (history, chart) = Default::default();
        Self {
            selection: None,
            held: None,
            history,
            pending: None,
            chart,
            memory,
            work_since_checkpoint: 0,
            load: 0,
            loads: 0,
        }
    }

    fn moment(&self, board: &mut Board) -> Result<Moment> {
        board.record()?;
        let timeline = board.timeline.without_checkpoints();
        let is_at_start = timeline.start().generation == board.universe().generation();
        let now = if is_at_start { timeline.start().clone() } else { board.universe().snapshot()? };
        Ok(Moment { now, about: board.about.clone(), timeline, selection: self.selection, load: self.load })
    }

    /// Call before a stroke, a run or a load. It becomes an undo step if the board has changed by the next.
    pub fn begin(&mut self, board: &mut Board) -> Result<()> {
        self.pending = Some(self.commit(board)?);
        Ok(())
    }

    /// Ends the pending step, and returns the present.
    fn commit(&mut self, board: &mut Board) -> Result<Moment> {
        let present = self.moment(board)?;
        let changed =
            |before: &Moment| before.now != present.now || before.timeline.start() != present.timeline.start();
        if let Some(before) = self.pending.take().filter(changed) {
            self.history.push(before, self.memory);
        }
        board.timeline.shrink(self.memory, present.now.generation);
        Ok(present)
    }

    /// Cheap enough for every frame, at the price of a guess about the pending step.
    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty() || self.pending.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self, board: &mut Board) -> Result<bool> {
        self.travel(board, |history| (&mut history.past, &mut history.future))
    }

    pub fn redo(&mut self, board: &mut Board) -> Result<bool> {
        self.travel(board, |history| (&mut history.future, &mut history.past))
    }

    fn travel(&mut self, board: &mut Board, ends: fn(&mut History) -> (&mut Moments, &mut Moments)) -> Result<bool> {
        let present = self.commit(board)?;
        let (from, to) = ends(&mut self.history);
        let Some(moment) = from.back().cloned() else { return Ok(false) };
        board.restore_any_engine(&moment.now)?;
        from.pop_back();
        if moment.timeline.start() != present.timeline.start() {
            self.chart = Chart::default();
        }
        to.push_back(present);
        self.load = moment.load;
        (board.about, board.timeline, self.selection) = (moment.about, moment.timeline, moment.selection);
        Ok(true)
    }

    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Call after the board's cells were replaced or drawn on: what was charted of its future is void.
    pub fn note_edit(&mut self, board: &Board) {
        self.chart.keep(board.earliest()..board.universe().generation());
    }

    /// Call after a load.
    pub fn note_load(&mut self) {
        (self.chart, self.selection) = Default::default();
        self.loads += 1;
        self.load = self.loads;
    }

    /// Changes when a load, or undoing one, brings another pattern.
    pub fn load(&self) -> u32 {
        self.load
    }

    /// Where a run to `goal` should stop next, so that the chart shows the way there and not just the ends.
    fn waypoint(&self, board: &Board, goal: u64) -> u64 {
        // On longer runs, so many stops would cost HashLife its speed.
        const LONGEST_CHARTED: u64 = 1 << 20;
        let (now, span) = (board.universe().generation(), goal.saturating_sub(board.earliest()));
        let is_charted = self.chart.samples().last().is_some_and(|last| last.0 >= goal);
        let spacing = (span / 200).next_power_of_two();
        if goal <= now || is_charted || span > LONGEST_CHARTED { goal } else { goal.min((now / spacing + 1) * spacing) }
    }

    /// As [`Board::seek`], but it may also pause on the way to chart the population.
    pub fn seek(&mut self, board: &mut Board, goal: u64, budget: &mut Budget) -> Result<Progress> {
        let (waypoint, spent) = (self.waypoint(board, goal), budget.spent());
        let progress = board.seek(waypoint, budget)?;
        self.work_since_checkpoint += budget.spent() - spent;
        if progress == Progress::Arrived && waypoint != goal {
            self.note_progress(board)?;
            return Ok(Progress::Paused);
        }
        Ok(progress)
    }

    /// Call for each frame, to chart the population and to leave a checkpoint now and then.
    pub fn note_progress(&mut self, board: &mut Board) -> Result<()> {
        self.chart.add(board.universe().generation(), board.universe_mut().population());
        // Often enough for a step back to feel instant, and seldom enough to cost a few parts in a hundred.
        let stats = board.universe().stats();
        let size = (stats.quads_awake + stats.quads_asleep).max(board.timeline.start().cells.nodes() as u64);
        if self.work_since_checkpoint > (1 << 20).max(100 * size) {
            self.work_since_checkpoint = 0;
            board.timeline.checkpoint(board.universe().snapshot()?);
            board.timeline.shrink(self.memory, board.universe().generation());
        }
        Ok(())
    }

    /// Changes the cells, as one undo step. On failure nothing has changed.
    fn change(&mut self, board: &mut Board, change: impl FnOnce(&Tree) -> Result<Tree>) -> Result<()> {
        let before = self.commit(board)?;
        board.replace(Snapshot { cells: change(&before.now.cells)?, ..before.now.clone() })?;
        self.pending = Some(before);
        self.note_edit(board);
        Ok(())
    }

    /// The selection, or else the whole pattern.
    fn target(&self, board: &Board) -> Rect {
        self.selection.or(board.universe().bounds()).unwrap_or(Rect::square(0, 0, 0))
    }

    /// The selected cells, with the selection's corner at the origin.
    pub fn copy(&self, board: &Board) -> Result<Snapshot> {
        let (area, now) = (self.target(board), board.universe().snapshot()?);
        Ok(Snapshot {
            cells: now.cells.cropped(area)?.moved(-area.west, -area.north)?,
            rule: now.rule.unbounded(),
            generation: 0,
        })
    }

    /// Replaces the selected cells with what `make` makes of them.
    fn rework(&mut self, board: &mut Board, make: impl FnOnce(&Tree) -> Result<Tree>) -> Result<()> {
        let area = self.target(board);
        self.change(board, |cells| {
            let selected = cells.cropped(area)?;
            cells.blended(&selected, Blend::Without)?.blended(&make(&selected)?, Blend::Union)
        })
    }

    pub fn clear(&mut self, board: &mut Board) -> Result<()> {
        self.rework(board, |_| Ok(Tree::default()))
    }

    pub fn fill(&mut self, board: &mut Board, density: f64, seed: u64) -> Result<()> {
        let area = self.target(board).intersection(board.universe().rule().grid().area());
        if area.area() > 1 << 28 {
            return Err(Error::new(
                Code::Limit,
                "that selection is too large to fill: the most is 16,384 cells square",
            ));
        }
        let memory_limit = board.universe().options().memory_limit;
        self.rework(board, |_| quadlife_core::soup(area, density, seed, memory_limit))
    }

    pub fn nudge(&mut self, board: &mut Board, dx: i64, dy: i64) -> Result<()> {
        self.rework(board, |selected| selected.moved(dx, dy))?;
        self.selection = self.selection.map(|area| area.moved(dx, dy));
        Ok(())
    }

    /// Turns the pattern in hand, or else the selection about its middle.
    pub fn turn(&mut self, board: &mut Board, symmetry: Symmetry) -> Result<()> {
        if let Some(held) = &mut self.held {
            *held = held.turned(symmetry)?.placed_at(0, 0)?;
            return Ok(());
        }
        let area = self.target(board);
        // Rounding towards zero, so that a turn and its opposite cancel.
        let slack = if symmetry.swap_axes { (area.width() - area.height()) / 2 } else { 0 };
        let (width, height) =
            if symmetry.swap_axes { (area.height(), area.width()) } else { (area.width(), area.height()) };
        let turned = Rect::new(area.west + slack, area.north - slack, width, height);
        let (a, b) = (symmetry.apply(area.west, area.north, -1), symmetry.apply(area.east - 1, area.south - 1, -1));
        self.rework(board, |selected| {
            selected.turned(symmetry)?.moved(turned.west - a.0.min(b.0), turned.north - a.1.min(b.1))
        })?;
        self.selection = self.selection.map(|_| turned);
        Ok(())
    }

    pub fn held(&self) -> Option<&Tree> {
        self.held.as_ref()
    }

    pub fn hold(&mut self, cells: Option<&Tree>) -> Result<()> {
        self.held = cells.filter(|cells| !cells.is_empty()).map(|cells| cells.placed_at(0, 0)).transpose()?;
        Ok(())
    }

    /// Takes a copy of the selection in hand, to show where a move would put it.
    pub fn lift(&mut self, board: &Board) -> Result<()> {
        self.held = Some(self.copy(board)?.cells);
        Ok(())
    }

    /// Adds the pattern in hand with its corner at (`x`, `y`), and selects it.
    pub fn place(&mut self, board: &mut Board, x: i64, y: i64) -> Result<()> {
        if let Some(held) = &self.held {
            let placed = held.moved(x, y)?;
            self.change(board, |cells| cells.blended(&placed, Blend::Union))?;
            (self.held, self.selection) = (None, placed.bounds());
        }
        Ok(())
    }
}

type Moments = std::collections::VecDeque<Moment>;
