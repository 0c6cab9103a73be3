//! The engines. Each keeps its own layout, behind one small trait.

mod auto;
pub mod hashlife;
mod mesh;
mod naive;
pub mod nibble;
pub mod quicklife;
pub mod simd;
mod sweep;
mod tiled;

use crate::memory::Full;
use crate::patch::Patch;
use crate::{Budget, Code, Error, Raster, Rect, Result, Snapshot, Tree, excerpt};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    Naive,
    Nibble,
    QuickLife,
    Simd,
    HashLife,
    #[default]
    Auto,
}

impl EngineKind {
    pub const ALL: [Self; 6] = [Self::Naive, Self::Nibble, Self::QuickLife, Self::Simd, Self::HashLife, Self::Auto];

    pub fn name(self) -> &'static str {
        ["naive", "nibble", "quicklife", "simd", "hashlife", "auto"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(Code::Argument, format!("unknown engine {}: the engines are {names}", excerpt(name)))
        })
    }
}

/// Starts an engine on a snapshot, or says why it cannot run that rule.
pub(crate) fn start(kind: EngineKind, snapshot: &Snapshot, memory_limit: usize) -> Result<Box<dyn Engine>> {
    Ok(match kind {
        EngineKind::Naive => Box::new(naive::start(snapshot, memory_limit)?),
        EngineKind::Nibble => Box::new(nibble::start(snapshot, memory_limit)?),
        EngineKind::QuickLife => Box::new(quicklife::start(snapshot, memory_limit)?),
        EngineKind::Simd => Box::new(simd::start(snapshot, memory_limit)?),
        EngineKind::HashLife => Box::new(hashlife::start(snapshot, memory_limit)?),
        EngineKind::Auto => Box::new(auto::start(snapshot, memory_limit)?),
    })
}

fn cannot_run(kind: EngineKind, snapshot: &Snapshot, why: &str) -> Error {
    let (name, rule) = (kind.name(), &snapshot.rule);
    Error::new(Code::Rule, format!("the {name} engine cannot run {rule}, {why}: use simd, quicklife or auto"))
}

/// Life on the unbounded plane. Grids, limits and files sit above this.
pub(crate) trait Engine {
    fn generation(&self) -> u64;

    /// Works towards `goal` until the budget is spent. Even when it fails, it stands at a whole generation.
    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full>;

    /// Shows `each` all the live cells in `area`, each once, and maybe some around it.
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch));

    /// Flips the cells that are set in `patch`. Clearing cells never fails on tiles.
    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full>;

    fn paint(&self, raster: &mut Raster);
    fn population(&mut self) -> u128;
    fn bounds(&self) -> Option<Rect>;
    fn to_tree(&self) -> Result<Tree>;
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
    pub cache_hits: u64,
    pub cache_misses: u64,
    pub nodes: u64,
    pub collections: u64,
}

/// The working engine itself.
#[derive(Clone, Copy)]
pub enum Inside<'a> {
    Naive,
    Nibble(&'a nibble::Nibble),
    QuickLife(&'a quicklife::QuickLife),
    Simd(&'a simd::Simd),
    HashLife(&'a hashlife::HashLife),
}
