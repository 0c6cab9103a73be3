//! A board that runs: an engine, with the grid, the limits and the pastes that sit above every engine.

pub(crate) mod difference;
mod explain;
pub mod paste;

use crate::engines::Inside;
use crate::grid::Surface;
use crate::limits::{self, DEFAULT_MEMORY, MAX_GENERATION, WORLD};
use crate::memory::{self, Full};
use crate::tree::StateView;
use crate::{
    Budget, Cells, Code, EngineKind, Error, Pastes, Progress, Raster, Rect, Result, Rule, StateRaster, Stats, Tree,
};

/// A board at one moment, apart from any engine. Clones are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// Every cell's state.
    pub cells: Cells,
    /// With its grid.
    pub rule: Rule,
    /// The one that the cells belong to.
    pub generation: u64,
}

impl Snapshot {
    /// These cells in Conway's Life, at generation 0.
    pub fn of(cells: impl Into<Cells>) -> Self {
        Self { cells: cells.into(), ..Self::default() }
    }

    /// The same cells under another rule, without the states that it lacks. If they lie outside its grid, they move to
    /// the middle.
    pub fn with_rule(&self, rule: Rule) -> Result<Self> {
        let cells = self.cells.converted(&self.rule, &rule)?;
        let fits = cells.bounds().is_none_or(|bounds| rule.grid().area().covers(bounds));
        Ok(Self { cells: if fits { cells } else { cells.centred()? }, rule, generation: self.generation })
    }

    /// The cells that count as alive.
    pub fn live(&self) -> &Tree {
        self.cells.live(&self.rule)
    }

    /// The same board in two states, if its rule is History.
    #[must_use]
    pub fn without_history(&self) -> Self {
        let cells = if self.rule.is_history() { self.live().clone().into() } else { self.cells.clone() };
        Self { cells, rule: self.rule.without_history(), generation: self.generation }
    }
}

/// How a universe is run. Neither changes which cells live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The algorithm.
    pub engine: EngineKind,
    /// In bytes, for the engine. An eighth is kept back for the pattern as loaded. Other snapshots, and rasters, are on top.
    pub memory_limit: usize,
}

impl Options {
    /// Seven eighths of the limit. The rest is for the headroom that an engine must leave, and for the cells as loaded.
    fn engines_share(self) -> usize {
        self.memory_limit / 8 * 7
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: EngineKind::Auto, memory_limit: DEFAULT_MEMORY }
    }
}

/// A board that runs. After any error it still holds a real generation, whole.
pub struct Universe {
    surface: Surface,
    options: Options,
    /// No cell can pass the coordinate limit until after this generation, even at the speed of light.
    safe_until: u64,
    pastes: Option<Pastes>,
}

impl Universe {
    /// It fails if the cells do not suit their rule, or the engine cannot run that rule.
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self> {
        let Snapshot { cells, rule, generation } = snapshot;
        if *generation > MAX_GENERATION {
            return Err(limits::past_generations());
        }
        if cells.bounds().is_some_and(|bounds| !rule.grid().area().covers(bounds)) {
            return Err(outside(rule));
        }
        if cells.has_states() && !cells.at_least(rule.states())?.is_empty() {
            return Err(lacks_state(rule));
        }
        // Every engine starts with a few stores of a fixed size, which it does not check.
        memory::reserve_lasting(&mut Vec::<u8>::new(), if rule.family().is_some() { 1 << 21 } else { 1 << 17 })?;
        let surface = Surface::new(rule, options.engine.start(snapshot, options.engines_share())?);
        Ok(Self { surface, options, safe_until: generation + time_to_limit(cells.bounds(), rule), pastes: None })
    }

    /// Each is made as the board arrives at its generation. So one at the present generation or before never is.
    pub fn schedule(&mut self, pastes: Pastes) {
        self.pastes = Some(pastes);
    }

    /// Another universe with the same pastes to come.
    fn restarted(&self, snapshot: &Snapshot, options: Options) -> Result<Self> {
        Ok(Self { pastes: self.pastes.clone(), ..Self::new(snapshot, options)? })
    }

    /// The one that it stands at.
    pub fn generation(&self) -> u64 {
        self.surface.generation()
    }

    /// With its grid.
    pub fn rule(&self) -> &Rule {
        self.surface.rule()
    }

    /// Its engine and its memory limit.
    pub fn options(&self) -> Options {
        self.options
    }

    /// How many cells are alive.
    pub fn population(&mut self) -> u128 {
        self.surface.population()
    }

    /// The box around all cells that are not in state 0.
    pub fn bounds(&self) -> Option<Rect> {
        self.surface.bounds()
    }

    /// The engine's counters.
    pub fn stats(&self) -> Stats {
        self.surface.engine().stats()
    }

    /// The working engine's own state, for showing how it works.
    pub fn inside(&self) -> Inside<'_> {
        self.surface.engine().inside()
    }

    /// A copy of the board as it is now.
    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot { cells: self.surface.to_cells()?, rule: self.rule().clone(), generation: self.generation() })
    }

    /// A second universe that goes on as this one would. A named engine keeps all that it has learnt, so its overlay
    /// shows the same on both.
    pub fn fork(&self) -> Result<Self> {
        // One that works beside History's marks is not the whole board.
        if self.options.engine != EngineKind::Auto && !self.options.engine.keeps_marks_apart(self.rule()) {
            // Cloning aborts when there is no memory, so first see that there is.
            memory::reserve_lasting(&mut Vec::<u8>::new(), self.stats().bytes as usize)?;
            if let Some(engine) = self.inside().copy_with_memory() {
                return Ok(Self { surface: self.surface.with_engine(engine), pastes: self.pastes.clone(), ..*self });
            }
        }
        self.restarted(&self.snapshot()?, self.options)
    }

    /// Replaces the board, and keeps the options.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        *self = self.restarted(snapshot, self.options)?;
        Ok(())
    }

    /// Goes on with another engine, from the same cells.
    pub fn set_engine(&mut self, engine: EngineKind) -> Result<()> {
        if engine != self.options.engine {
            *self = self.restarted(&self.snapshot()?, Options { engine, ..self.options })?;
        }
        Ok(())
    }

    /// Whether the cell counts as alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.state(x, y) & self.rule().live_bits() != 0
    }

    /// A cell's state. In two states it is 0 or 1.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        let mut state = 0;
        if WORLD.contains(x, y) {
            let cell = Rect::square(x, y, 1);
            self.surface.patches(cell, &mut |patch| patch.show_within(cell, &mut |part| state |= part.bits));
        }
        state
    }

    /// Puts a cell in state 1 or 0, unless it is alive or dead already.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        limits::check_cell(x, y)?;
        if self.get(x, y) == alive { Ok(()) } else { self.set_state(x, y, alive.into()) }
    }

    /// It fails for a state that the rule lacks, or a place outside the grid.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        limits::check_cell(x, y)?;
        if u16::from(state) >= self.rule().states() {
            return Err(lacks_state(self.rule()));
        }
        let flipped = self.state(x, y) ^ state;
        if flipped == 0 {
            return Ok(());
        }
        if !self.rule().grid().area().contains(x, y) {
            return Err(outside(self.rule()));
        }
        self.surface.toggle(x, y, flipped)?;
        let time = time_to_limit(Some(Rect::square(x, y, 1)), self.rule());
        self.safe_until = self.safe_until.min(self.generation() + time);
        Ok(())
    }

    /// A picture of `area`, one state for each square of `2^shrink` cells a side.
    pub fn read_states(&self, area: Rect, shrink: u32) -> Result<StateRaster> {
        let mut raster = StateRaster::covering(area, shrink, self.rule())?;
        match self.inside() {
            _ if area.is_empty() => {}
            _ if self.rule().family().is_none() => {
                self.read(area, shrink)?.live_cells().for_each(|(x, y)| raster.add(x, y, 1));
            }
            Inside::StateHashLife(engine) => StateView(engine.view()).paint(&mut raster),
            _ => raster.add_patches(&|area, each| self.surface.patches(area, each)),
        }
        Ok(raster)
    }

    /// A picture of the live cells in `area`, one bit for each square of `2^shrink` cells a side.
    pub fn read(&self, area: Rect, shrink: u32) -> Result<Raster> {
        let mut raster = Raster::covering(area, shrink)?;
        if !area.is_empty() {
            self.surface.paint(&mut raster);
        }
        Ok(raster)
    }

    /// As `read`, cell for cell, but past a joined edge it shows what is seen there, for a lap.
    pub fn read_across_edges(&self, area: Rect) -> Result<Raster> {
        let (grid, mut raster) = (self.rule().grid(), self.read(area, 0)?);
        for laps in grid.laps().cells().filter(|&laps| laps != (0, 0)) {
            let source = grid.source_of(area, laps);
            if !source.is_empty() {
                self.surface.live_patches(source, &mut |patch| {
                    patch.live_cells().map(|cell| grid.image(cell, laps)).for_each(|(x, y)| raster.add_bits(x, y, 1));
                });
            }
        }
        Ok(raster)
    }

    /// The generation that is `generations` from now.
    pub fn goal_after(&self, generations: u64) -> Result<u64> {
        self.generation()
            .checked_add(generations)
            .filter(|&goal| goal <= MAX_GENERATION)
            .ok_or_else(limits::past_generations)
    }

    /// Runs so many generations, with no pause.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.advance_to(self.goal_after(generations)?, &mut Budget::unlimited()).map(drop)
    }

    /// Works towards `goal` until the budget is spent. Calling again with the same goal loses no work.
    pub fn advance_to(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        if goal > MAX_GENERATION {
            return Err(limits::past_generations());
        }
        if goal < self.generation() {
            return Err(Error::new(Code::Argument, "a universe cannot run backwards"));
        }
        while let Some(next) = self.next_paste().filter(|&next| next <= goal) {
            if self.step_to(next - 1, budget)? == Progress::Paused || budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.step_and_paste(budget)?;
        }
        self.step_to(goal, budget)
    }

    /// The generation of the next paste that is to come.
    pub fn next_paste(&self) -> Option<u64> {
        self.pastes.as_ref()?.next_after(self.generation())
    }

    /// Both or neither, since a generation without its pastes is not a real one.
    fn step_and_paste(&mut self, budget: &mut Budget) -> Result<()> {
        let (before, pastes) = (self.snapshot()?, self.pastes.clone().unwrap_or_default());
        let _arrives = self.step_to(before.generation + 1, &mut Budget::unlimited())?;
        let cells = pastes.make(self).or_else(|error| self.restore(&before).and(Err(error)))?;
        budget.spend(1024 + 32 * before.cells.nodes() as u64 + 4 * cells as u64);
        Ok(())
    }

    fn step_to(&mut self, goal: u64, budget: &mut Budget) -> Result<Progress> {
        while self.generation() < goal {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            if self.generation() >= self.safe_until {
                // A power of two, since those are the jumps that HashLife makes in one piece.
                let time = time_to_limit(self.bounds(), self.rule());
                self.safe_until = self.generation() + time.checked_ilog2().map_or(0, |log| 1 << log);
                budget.spend(256);
            }
            if self.generation() < self.safe_until {
                self.run(goal.min(self.safe_until), budget)?;
            } else {
                self.step_at_the_limit()?;
            }
        }
        Ok(Progress::Arrived)
    }

    fn run(&mut self, goal: u64, budget: &mut Budget) -> Result<()> {
        self.surface.advance(goal, budget).map_err(|full| {
            let (generation, bytes) = (self.generation(), self.options.memory_limit);
            let (limit, unit) = if bytes >> 20 == 0 { (bytes, "bytes") } else { (bytes >> 20, "MiB") };
            let why = match full {
                Full::Limit => format!("the pattern outgrows the memory limit of {limit} {unit}"),
                Full::AddressSpace => Error::from(full).to_string(),
            };
            Error::new(Code::Memory, format!("after generation {generation} {why}"))
        })?;
        match self.inside() {
            Inside::Guest(guest) => guest.fault().cloned().map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// A cell touches the limit, so try one generation and take it back if it passes.
    fn step_at_the_limit(&mut self) -> Result<()> {
        let before = self.snapshot()?;
        self.run(self.generation() + 1, &mut Budget::unlimited())?;
        if self.bounds().is_some_and(|bounds| !WORLD.covers(bounds)) {
            self.restore(&before)?;
            return Err(limits::past_coordinates());
        }
        Ok(())
    }
}

/// The generations that light takes from `bounds` to the coordinate limit.
fn time_to_limit(bounds: Option<Rect>, rule: &Rule) -> u64 {
    bounds.map_or(MAX_GENERATION, |bounds| {
        let along_x = (bounds.west - WORLD.west).min(WORLD.east - bounds.east);
        along_x.min(bounds.north - WORLD.north).min(WORLD.south - bounds.south).max(0) as u64 / rule.range() as u64
    })
}

fn lacks_state(rule: &Rule) -> Error {
    Error::new(Code::Argument, format!("the rule {rule} has only the states from 0 to {}", rule.states() - 1))
}

fn outside(rule: &Rule) -> Error {
    let Rect { west, north, east, south } = rule.grid().area();
    let range = |axis: &str, length: i64, first: i64, end: i64| match length {
        0 => format!("any {axis}"),
        _ => format!("{axis} from {first} to {}", end - 1),
    };
    let (xs, ys) = (range("x", rule.grid().width(), west, east), range("y", rule.grid().height(), north, south));
    Error::new(
        Code::Argument,
        format!("a live cell would lie outside the grid {}, which has {xs} and {ys}", rule.grid()),
    )
}
