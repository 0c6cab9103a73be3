//! Adam P. Goucher's StreamLife: HashLife for patterns in which streams of gliders pass each other.
//!
//! A stream by itself suits HashLife, since each stretch of it only moves along. But where two streams go opposite ways,
//! every stretch of one passes every stretch of the other. Each such meeting is a new square, so the cache never hits:
//!
//! ```text
//!   > >   > > >   >   >->        n stretches going this way
//!   <-<   <   < < <   < <        and n going that way make n × n squares
//! ```
//!
//! So the board is held as a *pair* of trees, and its cells are the two together. Whatever is seen to drift backward goes
//! in the second tree, and all else in the first. Where the two drift past each other on different tracks, neither can
//! touch the other. Then each takes its ordinary HashLife result, and n × n squares cost what 2n do.
//!
//! Which tree a cell is in never changes what happens to it. One in the wrong tree costs only time.
//!
//! | To learn | Read |
//! |---|---|
//! | How a pair is stepped: the algorithm itself | `pairs` |
//! | How a node is known to drift, and on which tracks | `drift` |
//! | Jumps, and what happens when memory fills | `streams` |
//! | How `auto` tells that streams are passing | `survey` |

mod drift;
mod memo;
mod pairs;
mod streams;
mod survey;

pub(super) use self::streams::Streams;
use super::hashlife::{self, HashLife};
use super::{CellStore, Engine, Inside, Stats};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Budget, Cells, Raster, Rect, Snapshot};

/// The engine.
#[derive(Clone)]
pub struct StreamLife {
    /// It has all the nodes and their ordinary results. Its root is the two trees merged, which is what is read and edited.
    hashlife: HashLife,
    streams: Streams,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Box<dyn Engine>> {
    let mut hashlife = hashlife::start(snapshot, memory_limit)?;
    let streams = Streams::beside(&mut hashlife);
    Ok(Box::new(StreamLife { hashlife, streams }))
}

impl StreamLife {
    /// Adds to `raster` the cells of the second tree: those that drift north, or due west.
    pub fn paint_backward(&self, raster: &mut Raster) {
        if let Some([_, second]) = self.streams.trees(&self.hashlife) {
            self.hashlife.forest.view(second).paint(raster);
        }
    }
}

impl Engine for StreamLife {
    fn generation(&self) -> u64 {
        self.hashlife.generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation() < goal && !budget.is_spent() {
            self.streams.work_on_jump(&mut self.hashlife, goal, budget)?;
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        self.streams.stats(&self.hashlife)
    }

    fn inside(&self) -> Inside<'_> {
        Inside::StreamLife(self)
    }
}

impl CellStore for StreamLife {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.hashlife.patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.hashlife.toggle(patch)
    }

    fn paint(&self, raster: &mut Raster) {
        self.hashlife.paint(raster);
    }

    fn population(&mut self) -> u128 {
        self.hashlife.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.hashlife.bounds()
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        self.hashlife.to_cells()
    }
}
