#![doc = include_str!("../README.md")]
#![warn(missing_docs)]
// Without the families' parser, no rule is ever of another family than History, and the others' code goes unused.
// Nor is StreamLife's used without its row in the table of engines.
#![cfg_attr(not(all(feature = "families", feature = "streamlife")), allow(dead_code))]

mod budget;
mod cells;
pub mod crew;
pub mod engines;
mod error;
pub mod explain;
mod generation;
mod geometry;
pub mod grid;
mod kernel;
pub mod limits;
mod memory;
mod pixels;
pub mod rule;
mod soup;
pub mod tree;
mod universe;

pub use budget::{Budget, Progress};
pub use cells::{Cells, StateRuns};
pub use engines::{Engine, EngineKind, Overlay, Stats};
pub use error::{Code, Details, Error, Result, excerpt};
pub use generation::parse_generation;
pub use geometry::{Rect, Symmetry};
pub use grid::Grid;
#[cfg(feature = "compiled")]
pub use kernel::compiled::Runner;
pub use memory::Full;
pub use pixels::patch::Patch;
pub use pixels::raster::Raster;
pub use pixels::state_raster::StateRaster;
pub use rule::Rule;
pub use soup::{Random, Soup, SoupSymmetry, amid_blocks, soup};
pub use tree::Tree;
pub use universe::difference::Difference;
pub use universe::paste::Pastes;
pub use universe::{Options, Snapshot, Universe, paste};

/// A hash map with a fixed seed, so that runs repeat.
pub type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
/// A hash set with a fixed seed.
pub type Set<T> = std::collections::HashSet<T, foldhash::fast::FixedState>;
