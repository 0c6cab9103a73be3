//! Life's rules, grids and engines, behind one [`Universe`]. No I/O, clock or browser.
//!
//! ```
//! use quadlife_core::{Options, Snapshot, Tree, Universe};
//!
//! let r_pentomino = Tree::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! let mut life = Universe::new(&Snapshot::of(r_pentomino), Options::default())?;
//! life.step(1103)?;
//! assert_eq!(life.population(), 116);
//! # Ok::<(), quadlife_core::Error>(())
//! ```

mod budget;
mod cells;
pub mod crew;
mod difference;
pub mod engines;
mod error;
mod generation;
mod geometry;
pub mod grid;
mod kernel;
pub mod limits;
mod memory;
pub mod paste;
mod patch;
mod raster;
pub mod rule;
mod soup;
mod state_raster;
pub mod tree;
mod universe;

pub use budget::{Budget, Progress};
pub use cells::{Cells, StateRuns};
pub use difference::Difference;
pub use engines::{EngineKind, Overlay, Stats};
pub use error::{Code, Error, Result, excerpt};
pub use generation::parse_generation;
pub use geometry::{Rect, Symmetry};
pub use grid::Grid;
#[cfg(feature = "compiled")]
pub use kernel::compiled::Runner;
pub use memory::Full;
pub use paste::Pastes;
pub use patch::Patch;
pub use raster::Raster;
pub use rule::Rule;
pub use soup::{Random, Soup, SoupSymmetry, amid_blocks, soup};
pub use state_raster::StateRaster;
pub use tree::Tree;
pub use universe::{Options, Snapshot, Universe};

/// Whether this build has HashLife, bounded grids, and any rule but Life. A plain embed starts with one that has not.
pub const IS_GENERAL: bool = cfg!(feature = "general");

/// Whether this build has the rules with a [`Family`](rule::Family). Code that only they need lies behind it, or
/// behind [`Rule::family`], and so is left out of a plain embed's build.
pub const HAS_STATES: bool = cfg!(feature = "states");

/// Whether this build has the engines that are there to be studied, an author's own among them, and can check them.
pub const HAS_TEACHING: bool = cfg!(feature = "teaching");

/// A hash map with a fixed seed, so that runs repeat.
pub type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
pub type Set<T> = std::collections::HashSet<T, foldhash::fast::FixedState>;
