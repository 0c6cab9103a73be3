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
pub mod engines;
mod error;
mod generation;
mod geometry;
pub mod grid;
mod kernel;
pub mod limits;
mod memory;
mod patch;
mod raster;
pub mod rule;
mod soup;
mod state_raster;
pub mod tree;
mod universe;

pub use budget::{Budget, Progress};
pub use cells::{Cells, StateRuns};
pub use engines::{EngineKind, Overlay, Stats};
pub use error::{Code, Error, Result, excerpt};
pub use generation::parse_generation;
pub use geometry::{Rect, Symmetry};
pub use grid::Grid;
#[cfg(feature = "compiled")]
pub use kernel::compiled::Runner;
pub use memory::Full;
pub use patch::Patch;
pub use raster::Raster;
pub use rule::Rule;
pub use soup::{Random, soup};
pub use state_raster::StateRaster;
pub use tree::Tree;
pub use universe::{Options, Snapshot, Universe};

/// Whether this build has the rules with a [`Family`](rule::Family). Code that only they need lies behind it, or
/// behind [`Rule::family`], and so is left out of a plain embed's build.
pub const HAS_STATES: bool = cfg!(feature = "states");

/// A hash map with a fixed seed, so that runs repeat.
pub type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
pub type Set<T> = std::collections::HashSet<T, foldhash::fast::FixedState>;
