//! The engines. Each keeps its own layout, behind one small trait.

mod auto;
pub mod classic;
pub mod guest;
pub mod hashlife;
mod lookup;
mod marked;
mod mesh;
mod naive;
pub mod nibble;
pub mod planes;
pub mod quicklife;
pub mod simd;
mod sleepless;
mod squares;
mod table;
mod tiled;

pub use self::table::{Counts, EngineKind, Overlay, Spec};
use crate::memory::Full;
use crate::patch::Patch;
use crate::{Budget, Cells, Raster, Rect, Result};

/// Life on the unbounded plane. Grids, limits and files sit above this.
pub(crate) trait Engine {
    fn generation(&self) -> u64;

    /// Works towards `goal` until the budget is spent. Even when it fails, it stands at a whole generation.
    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full>;

    /// Shows `each` the cells in `area`, as [`Patches`](crate::patch::Patches) does. A patch must be the same whatever area
    /// it is asked for by, since a bounded grid looks for cycles by comparing them.
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch));

    /// Flips the `bits` of the cells that are set in `patch`. Clearing cells never fails on tiles.
    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full>;

    /// This and `population` go by the cells that the rule counts as alive.
    fn paint(&self, raster: &mut Raster);
    fn population(&mut self) -> u128;
    fn bounds(&self) -> Option<Rect>;
    fn to_cells(&self) -> Result<Cells>;
    fn stats(&self) -> Stats;
    fn inside(&self) -> Inside<'_>;
}

/// An engine's own counters, since it started. A quad is 8×8 cells; counters that an engine lacks stay 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The engine at work now, which is never `Auto`.
    pub working: EngineKind,
    pub bytes: u64,
    pub quads_stepped: u64,
    /// Quads that slept through a generation.
    pub quads_skipped: u64,
    /// Quads that the next generation will visit.
    pub quads_awake: u64,
    pub quads_asleep: u64,
    /// For the engines that think in single cells: those that it thought about, and those that it stores and did not.
    pub cells_visited: u64,
    pub cells_skipped: u64,
    pub cache_hits: u64,
    pub cache_misses: u64,
    pub nodes: u64,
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
    Naive,
    Sparse(&'a classic::sparse::Sparse),
    Abrash(&'a classic::abrash::Abrash),
    Stafford(&'a classic::stafford::Stafford),
    Guest(&'a guest::Guest),
    Nibble(&'a nibble::Nibble),
    QuickLife(&'a quicklife::QuickLife),
    Simd(&'a simd::Simd),
    HashLife(&'a hashlife::HashLife),
    Planes(&'a planes::Planes),
    StateHashLife(&'a hashlife::HashLife<hashlife::StateLeaves>),
}

impl Inside<'_> {
    /// A copy of an engine that remembers more than its cells: who is asleep, or what is cached.
    pub(crate) fn copy_with_memory(self) -> Option<Box<dyn Engine>> {
        match self {
            Self::QuickLife(engine) => Some(Box::new(engine.clone())),
            Self::Simd(engine) => Some(Box::new(engine.clone())),
            Self::HashLife(engine) => Some(Box::new(engine.clone())),
            Self::Planes(engine) => Some(Box::new(engine.clone())),
            Self::StateHashLife(engine) => Some(Box::new(engine.clone())),
            Self::Naive | Self::Nibble(_) | Self::Guest(_) => None,
            // All that these remember is one generation's changes.
            Self::Sparse(_) | Self::Abrash(_) | Self::Stafford(_) => None,
        }
    }
}
