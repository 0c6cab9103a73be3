//! Cells as a quadtree in which equal squares are stored once.
//!
//! A [`Tree`] is how a pattern is held outside an engine: a loaded file, a clipboard, an undo step.
//! HashLife works on the same nodes, so a macrocell file is never expanded.

mod arena;
mod build;
mod collect;
mod entry;
mod forest;
mod freeze;
mod gather;
mod measure;
mod paint;
mod reshape;
mod runs;
mod states;

use std::sync::Arc;

pub use build::{CellList, RunBuilder};
pub(crate) use collect::Marking;
pub use entry::{EMPTY, Id, LEAF_LEVEL, Leaf, Root};
pub(crate) use entry::{Entry, Found};
pub use forest::Forest;
pub use measure::View;
pub use reshape::Blend;
pub use runs::{Run, Runs};
pub use states::{STATE_LEAF_LEVEL, StateView, leaf_of_states, states_of};

use self::measure::Store;
use crate::limits::{self, DEFAULT_MEMORY, WORLD};
use crate::{Raster, Rect, Result, Symmetry, memory};

/// An unchanging set of live cells. Clones share their nodes. Trees are equal when they hold the same cells in the
/// same places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    population: u128,
    bounds: Option<Rect>,
    root: Root,
    entries: Arc<Vec<Entry>>,
}

impl Default for Tree {
    fn default() -> Self {
        Self { entries: Arc::new(vec![Entry::default()]), root: Root::EMPTY, population: 0, bounds: None }
    }
}

impl Tree {
    /// The cells may come in any order, and more than once.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut runs = Vec::new();
        cells.into_iter().try_for_each(|(x, y)| memory::push(&mut runs, Run { y, x, length: 1 }))?;
        Self::from_runs(runs, DEFAULT_MEMORY)
    }

    /// The runs may come in any order, and overlap.
    pub fn from_runs(mut runs: Vec<Run>, memory_limit: usize) -> Result<Self> {
        runs.sort_unstable();
        let mut builder = RunBuilder::new(memory_limit);
        let mut reached = (i64::MIN, i64::MIN);
        for Run { x, y, length } in runs {
            let (start, end) = (if reached.0 == y { x.max(reached.1) } else { x }, x.saturating_add(length));
            limits::check_cell(x, y)?;
            if start < end {
                builder.run(start, y, end - start)?;
                reached = (y, end);
            }
        }
        builder.finish()
    }

    /// For walking its nodes.
    pub fn view(&self) -> View<'_> {
        View { store: Store::Tree(&self.entries), root: self.root }
    }

    /// How many cells live.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.population == 0
    }

    /// The box around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }

    /// How many distinct leaves and nodes it holds.
    pub fn nodes(&self) -> usize {
        self.entries.len() - 1
    }

    /// Equal for clones of one tree, which cost its bytes once, and for no other trees that exist together.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.entries).addr()
    }

    /// The runs of live cells, in reading order. A long run costs no more than a short one.
    /// Fails for a tree too vast to list.
    pub fn runs(&self) -> Result<Runs> {
        Runs::new(self.clone())
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> Result<impl Iterator<Item = (i64, i64)> + use<>> {
        Ok(self.runs()?.flat_map(|run| (run.x..run.x + run.length).map(move |x| (x, run.y))))
    }

    /// A picture of `area`, one bit for each square of `2^shrink` cells a side.
    pub fn read(&self, area: Rect, shrink: u32) -> Result<Raster> {
        let mut raster = Raster::covering(area, shrink)?;
        self.view().paint(&mut raster);
        Ok(raster)
    }

    /// The same cells, so far east and south.
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self> {
        match self.bounds {
            Some(bounds) if !WORLD.covers(bounds.moved(dx, dy)) => Err(limits::past_coordinates()),
            _ => self.shifted(dx, dy),
        }
    }

    /// As `moved`, for engines, whose own origin may put a legal cell just outside the world.
    pub(crate) fn shifted(&self, dx: i64, dy: i64) -> Result<Self> {
        if self.is_empty() || (dx, dy) == (0, 0) {
            return Ok(self.clone());
        }
        self.reshaped(|forest, root| forest.translate(root, dx, dy))
    }

    /// Turned or mirrored about the point where cells (-1, -1) and (0, 0) meet.
    pub fn turned(&self, symmetry: Symmetry) -> Result<Self> {
        let turned = self.reshaped(|forest, root| forest.turn(root, symmetry))?;
        turned.moved(0, 0)
    }

    /// Only the cells inside `area`.
    pub fn cropped(&self, area: Rect) -> Result<Self> {
        if self.bounds.is_none_or(|bounds| area.covers(bounds)) {
            return Ok(self.clone());
        }
        self.reshaped(|forest, root| forest.crop(root, area))
    }

    /// Each cell of the two, combined as `blend` says.
    pub fn blended(&self, other: &Self, blend: Blend) -> Result<Self> {
        self.reshaped(|forest, root| {
            let other = forest.import(other.view())?;
            forest.blend(root, other, blend)
        })
    }

    fn reshaped(&self, change: impl FnOnce(&mut Forest, Root) -> Result<Root>) -> Result<Self> {
        let mut forest = Forest::new(DEFAULT_MEMORY.max(self.bytes().saturating_mul(4)));
        let root = forest.import(self.view())?;
        let root = change(&mut forest, root)?;
        forest.freeze(root)
    }
}
