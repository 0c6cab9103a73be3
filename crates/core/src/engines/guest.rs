//! An engine that someone else wrote: a guest.
//!
//! All that it can do is start from some cells, step, and list its cells. So this keeps a copy of them to read and to
//! edit, and starts the guest afresh after an edit. Nothing that a guest does is trusted, its cells included.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::squares::Squares;
use super::{CellStore, Engine, EngineKind, Inside, Stats};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Budget, Cells, Code, Error, Grid, Raster, Rect, Result, Rule, Snapshot, Tree};

/// A guest's code, running.
pub trait Program: Any {
    /// Makes at least one generation and at most `most`, and says how many. It keeps its own slices short.
    fn run(&self, most: u64) -> Result<u64>;
    /// Whether it has a way to make many generations at once.
    fn can_jump(&self) -> bool {
        false
    }
    /// In any order, and maybe with repeats.
    fn cells(&self) -> Result<Vec<(i64, i64)>>;
}

/// Starts a guest's code from a board. The rule has [`Rule::totals`].
pub type Build = dyn Fn(&Snapshot) -> Result<Rc<dyn Program>>;

/// A kind of grid that a guest may know. It looks after the edges itself, and so is given no margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    /// The infinite plane.
    Unbounded,
    /// Opposite edges are joined, with no shift.
    Torus,
    /// All that lies outside is dead.
    Plane,
}

impl GridKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Unbounded, Self::Torus, Self::Plane];

    /// As a guest's `grids` spells it.
    pub fn name(self) -> &'static str {
        ["unbounded", "torus", "plane"][self as usize]
    }

    /// `None` for a grid that is twisted, shifted, or infinite only one way.
    pub fn of(grid: &Grid) -> Option<Self> {
        let is_finite = grid.width() > 0 && grid.height() > 0;
        match grid.is_bounded() {
            false => Some(Self::Unbounded),
            true if is_finite && grid.is_plane() => Some(Self::Plane),
            true => (is_finite && grid.is_torus() && !grid.is_shifted()).then_some(Self::Torus),
        }
    }
}

/// Starts a [`Guest`] around the author's code. Only [`invite`] makes one, so a program that invites nobody links none of this.
type Host = dyn Fn(&Snapshot, usize) -> Result<Box<dyn Engine>>;

struct Invitation {
    name: &'static str,
    grids: Vec<GridKind>,
    host: Rc<Host>,
}

thread_local! {
    /// A guest may never return, so each has a thread to itself.
    static INVITED: RefCell<Option<Invitation>> = const { RefCell::new(None) };
}

/// Makes [`EngineKind::Guest`] mean this engine, on this thread.
pub fn invite(name: String, grids: Vec<GridKind>, build: Rc<Build>) {
    let host = Rc::new(move |snapshot: &Snapshot, memory| host(build.clone(), snapshot, memory));
    INVITED.set(Some(Invitation { name: name.leak(), grids, host }));
}

pub(super) fn name() -> Option<&'static str> {
    INVITED.with_borrow(|invited| invited.as_ref().map(|invited| invited.name))
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    INVITED.with_borrow(|invited| refusal_on(&invited.as_ref()?.grids, rule))
}

/// Why an author's engine that knows these `grids` cannot be given `rule`, if it cannot.
pub fn refusal_on(grids: &[GridKind], rule: &Rule) -> Option<&'static str> {
    if rule.totals().is_none() || rule.is_history() {
        return Some("because an author's engine is given only two-state B/S rules, with no B0");
    }
    match GridKind::of(rule.grid()) {
        Some(kind) if grids.contains(&kind) => None,
        Some(GridKind::Unbounded) => Some("because it needs a bounded grid, as in B3/S23:T64,64 or B3/S23:P64,64"),
        Some(GridKind::Torus) => Some("because its class does not list \"torus\" in its static grids"),
        Some(GridKind::Plane) => Some("because its class does not list \"plane\" in its static grids"),
        None => Some("because an author's engine is given no grid that is twisted, shifted or infinite only one way"),
    }
}

/// An author's program, made to look like any other engine.
pub struct Guest {
    build: Rc<Build>,
    /// It has none after an edit or a failure, until one is needed.
    program: OnceCell<Rc<dyn Program>>,
    cells: Squares,
    rule: Rule,
    generation: u64,
    /// Why the last `advance` stopped.
    fault: Option<Error>,
    memory_limit: usize,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> Result<Box<dyn Engine>> {
    let host = INVITED.with_borrow(|invited| invited.as_ref().map(|invited| invited.host.clone()));
    host.ok_or_else(|| Error::new(Code::Argument, "this board has no author's engine"))?(snapshot, memory_limit)
}

fn host(build: Rc<Build>, snapshot: &Snapshot, memory_limit: usize) -> Result<Box<dyn Engine>> {
    // Building refuses a pattern that is too vast to go through.
    let program = OnceCell::from(build(snapshot)?);
    let (rule, generation) = (snapshot.rule.clone(), snapshot.generation);
    let cells = within_limit(snapshot.cells.occupied().cells()?, memory_limit)?;
    Ok(Box::new(Guest { build, program, cells, rule, generation, fault: None, memory_limit }))
}

fn within_limit(cells: impl IntoIterator<Item = (i64, i64)>, memory_limit: usize) -> Result<Squares> {
    let mut squares = Squares::default();
    for (x, y) in cells {
        squares.add(x, y);
        if squares.bytes() > memory_limit {
            return Err(Full::Limit.into());
        }
    }
    Ok(squares)
}

impl Guest {
    /// At the present generation.
    pub fn program(&self) -> Result<Rc<dyn Program>> {
        if let Some(program) = self.program.get() {
            return Ok(program.clone());
        }
        let program =
            (self.build)(&Snapshot { cells: self.to_cells()?, rule: self.rule.clone(), generation: self.generation })?;
        Ok(self.program.get_or_init(|| program).clone())
    }

    pub(crate) fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    fn run(&mut self, most: u64) -> Result<()> {
        let program = self.program()?;
        let generations = program.run(most)?;
        let (cells, grid) = (program.cells()?, self.rule.grid());
        if let Some((x, y)) = cells.iter().find(|&&(x, y)| !grid.area().contains(x, y)) {
            let Rect { west, north, .. } = grid.area();
            let why = format!("cells() gave [{x}, {y}], outside the grid, whose first cell is [{west}, {north}]");
            return Err(Error::new(Code::Engine, why));
        }
        self.cells = within_limit(cells, self.memory_limit)?;
        self.generation += generations;
        Ok(())
    }
}

impl Engine for Guest {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full> {
        /// A guest's slice, of some milliseconds.
        const COST: u64 = 1 << 16;
        self.fault = self.run(goal - self.generation).err();
        if self.fault.is_some() {
            self.program.take();
        }
        budget.spend(COST);
        Ok(())
    }

    fn knows_edges(&self) -> bool {
        true
    }

    fn stats(&self) -> Stats {
        Stats { working: EngineKind::Guest, bytes: self.cells.bytes() as u64, ..Stats::default() }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Guest(self)
    }
}

impl CellStore for Guest {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.cells.patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full> {
        self.program.take();
        self.cells.toggle(patch)
    }

    fn paint(&self, raster: &mut Raster) {
        self.patches(raster.area(), &mut |patch| raster.add(patch));
    }

    fn population(&mut self) -> u128 {
        let mut count = 0;
        self.patches(Rect::EVERYWHERE, &mut |patch| count += u128::from(patch.population()));
        count
    }

    fn bounds(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.patches(Rect::EVERYWHERE, &mut |patch| all = patch.bounds().map(|part| all.unwrap_or(part).union(part)));
        all
    }

    fn to_cells(&self) -> Result<Cells> {
        Tree::gathered(&|area, each| self.patches(area, each)).map(Cells::from)
    }
}
