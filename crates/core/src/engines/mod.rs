//! The engines. Each keeps its own layout, behind two traits: [`Engine`] to step, and [`CellStore`] to read and edit.

mod auto;
pub mod classic;
pub mod gosper;
pub mod guest;
pub mod hashlife;
mod lookup;
mod marked;
mod mesh;
mod naive;
pub mod nibble;
pub mod planes;
pub mod plotted;
pub mod quicklife;
pub mod simd;
mod sleepless;
mod squares;
pub mod streamlife;
mod table;
mod tiled;

pub use self::table::{Counts, EngineKind, Overlay, Spec};
use crate::explain::{Explanation, Recorder};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Budget, Cells, Code, Error, Raster, Rect, Result};

/// One algorithm for Life on the unbounded plane. Grids, limits and pastes are the [`Universe`](crate::Universe)'s.
pub trait Engine: CellStore {
    /// The generation that its cells belong to.
    fn generation(&self) -> u64;

    /// Works towards `goal` until the budget is spent. Even when it fails, it stands at a whole generation.
    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full>;

    /// Its counters.
    fn stats(&self) -> Stats;

    /// Its own data structures, for an overlay to show.
    fn inside(&self) -> Inside<'_>;

    /// Whether it runs a bounded grid by itself. The others know only the plane, and are given a margin.
    fn knows_edges(&self) -> bool {
        false
    }

    /// Steps a copy of itself, with `recorder` watching. Only the teaching engines can.
    fn explain(&self, _generations: u64, _recorder: Recorder) -> Result<Explanation> {
        Err(Error::new(Code::Argument, "this engine records no substeps"))
    }
}

/// Reading and editing an engine's cells. Engines that are made of tiles all share one implementation.
pub trait CellStore {
    /// Shows `each` the cells in `area`, in patches that do not overlap and may reach past it. A patch must be the same
    /// whatever area it is asked for by, since a bounded grid looks for cycles by comparing them.
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch));

    /// XORs `patch.bits` into the state of each cell that is set in `patch`. On tiles, clearing cells never fails.
    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full>;

    /// Adds to `raster` the cells that the rule counts as alive.
    fn paint(&self, raster: &mut Raster);

    /// How many cells the rule counts as alive.
    fn population(&mut self) -> u128;

    /// The box around all cells that are not in state 0.
    fn bounds(&self) -> Option<Rect>;

    /// A copy of all the cells.
    fn to_cells(&self) -> Result<Cells>;
}

/// Starts an engine with some cells, and a memory limit in bytes.
type Start = fn(&crate::Snapshot, usize) -> Result<Box<dyn Engine>>;

/// An engine's own counters, since it started. A quad is 8×8 cells; counters that an engine lacks stay 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The engine at work now, which is never `Auto`.
    pub working: EngineKind,
    /// The memory that it holds now.
    pub bytes: u64,
    /// Quads that were computed, summed over the generations.
    pub quads_stepped: u64,
    /// Quads that slept through a generation.
    pub quads_skipped: u64,
    /// Quads that the next generation will visit.
    pub quads_awake: u64,
    /// Quads that are stored, and that the next generation will not visit.
    pub quads_asleep: u64,
    /// The length of QuickLife's active list. A Quad4 is 16×16 cells.
    pub active_quad4s: u64,
    /// The length of its stable list.
    pub stable_quad4s: u64,
    /// The length of its dead list.
    pub dead_quad4s: u64,
    /// Cells that were examined, in the engines that work cell by cell.
    pub cells_visited: u64,
    /// Cells that those engines store, and had no need to examine.
    pub cells_skipped: u64,
    /// Results that HashLife found in its cache.
    pub cache_hits: u64,
    /// Results that it had to work out.
    pub cache_misses: u64,
    /// The nodes that it holds now.
    pub nodes: u64,
    /// How often it has collected garbage.
    pub collections: u64,
    /// The threads that shared the last few generations, besides the engine's own.
    pub helpers: u64,
}

impl Stats {
    /// These, with the running totals of an engine that worked earlier added.
    fn after(self, earlier: Self) -> Self {
        Self {
            quads_stepped: self.quads_stepped + earlier.quads_stepped,
            quads_skipped: self.quads_skipped.saturating_add(earlier.quads_skipped),
            cells_visited: self.cells_visited + earlier.cells_visited,
            cells_skipped: self.cells_skipped + earlier.cells_skipped,
            cache_hits: self.cache_hits + earlier.cache_hits,
            cache_misses: self.cache_misses + earlier.cache_misses,
            collections: self.collections + earlier.collections,
            ..self
        }
    }
}

/// The working engine itself.
#[derive(Clone, Copy)]
pub enum Inside<'a> {
    /// It has nothing to show but its cells.
    Naive,
    /// Live cells and their neighbours' counts.
    Sparse(&'a classic::sparse::Sparse),
    /// A byte for each cell.
    Abrash(&'a classic::abrash::Abrash),
    /// Triplets of cells.
    Stafford(&'a classic::stafford::Stafford),
    /// An author's own.
    Guest(&'a guest::Guest),
    /// Four bits for each cell.
    Nibble(&'a nibble::Nibble),
    /// Quads and their regions' states.
    QuickLife(&'a quicklife::QuickLife),
    /// A tree that goes down to single cells.
    Gosper(&'a gosper::Gosper),
    /// Tiles of two states, and the gliders that have left them.
    Simd(&'a plotted::Plotted),
    /// A tree of two states.
    HashLife(&'a hashlife::HashLife),
    /// Two trees of two states.
    StreamLife(&'a streamlife::StreamLife),
    /// Tiles of more states.
    Planes(&'a planes::Planes),
    /// A tree of more states.
    StateHashLife(&'a hashlife::HashLife<hashlife::StateLeaves>),
}

impl Inside<'_> {
    /// A copy of an engine that remembers more than its cells: who is asleep, or what is cached.
    pub(crate) fn copy_with_memory(self) -> Option<Box<dyn Engine>> {
        match self {
            Self::QuickLife(engine) => Some(Box::new(engine.clone())),
            Self::Gosper(engine) => Some(Box::new(engine.clone())),
            Self::Simd(engine) => Some(Box::new(engine.clone())),
            Self::HashLife(engine) => Some(Box::new(engine.clone())),
            Self::StreamLife(engine) => Some(Box::new(engine.clone())),
            Self::Planes(engine) => Some(Box::new(engine.clone())),
            Self::StateHashLife(engine) => Some(Box::new(engine.clone())),
            Self::Naive | Self::Nibble(_) | Self::Guest(_) => None,
            // All that these remember is one generation's changes.
            Self::Sparse(_) | Self::Abrash(_) | Self::Stafford(_) => None,
        }
    }
}
