//! Bill Gosper's HashLife: store each distinct square once, and remember its future.
//!
//! **Sharing.** The board is a quadtree. A *node* of level k is a square of 2^k cells a side, made of four nodes of level
//! k - 1, down to *leaves* that hold cells. Nodes are found through a hash table, so two squares with the same cells are
//! one node with one id, wherever and whenever they occur.
//!
//! **Remembering.** News travels one cell a generation. So a square's cells alone decide its central half, for as many
//! generations as a quarter of its side. That smaller, later square is the node's *result*:
//!
//! ```text
//!   +---------------+
//!   |               |                        a node of 64×64 cells gives
//!   |   +-------+   |        +-------+       its middle 32×32,
//!   |   |       |   |   ->   |result |       16 generations later
//!   |   +-------+   |        +-------+
//!   |               |
//!   +---------------+
//! ```
//!
//! A result is worked out once, from the results of smaller nodes, and is kept in the node. When a pattern repeats itself
//! in space or in time, nearly every result is there already, and each further level doubles the generations at almost
//! no cost. Chaos repeats nothing, and then HashLife is slower than tiles.
//!
//! | To learn | Read |
//! |---|---|
//! | How a result follows from thirteen smaller ones: the algorithm itself | `recursion` |
//! | Where the recursion ends, in four leaves | `base`, and `leaves` for more than two states |
//! | How the whole board makes a *jump* of 2^j generations, and how one pauses | `jump` |
//! | What is thrown away when memory fills | `tidy`, and `audit` for doing so sooner |
//! | The hash table of nodes | [`Forest`] |

mod audit;
mod base;
mod jump;
mod leaves;
mod recursion;
#[cfg(test)]
mod tests;
mod tidy;

use self::audit::Audit;
pub use self::leaves::{BitLeaves, Leaves, StateLeaves};
pub(super) use self::recursion::{Stop, blocks_of};
use self::tidy::Collection;
use super::{CellStore, Engine, EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::memory::Full;
use crate::pixels::patch::{Patch, Patches};
use crate::tree::{Forest, Id, LEAF_LEVEL, Root, View};
use crate::{Budget, Cells, Raster, Rect, Rule, Snapshot};

/// The first jump, unless the pattern is vast. Shorter ones would fill the cache with results that longer ones cannot use.
pub(super) const FIRST_JUMP: u64 = 64;

/// The engine. `L` says what its leaves hold.
#[derive(Clone)]
pub struct HashLife<L = BitLeaves> {
    /// Every node, with its result if that is known.
    pub(super) forest: Forest,
    /// The node that holds the whole board.
    root: Root,
    leaves: L,
    generation: u64,
    /// The jump in hand is `2^jump` generations.
    jump: u32,
    /// The generations since the last load, edit, or jump that did not fit in memory. A jump may be as long as this, so
    /// jumps start short and double, and a long run has real generations to show on the way.
    age: u64,
    /// Jumps are limited to the larger of `age` and this. It is lowered when a longer jump does not fit in memory.
    floor: u64,
    /// The parts of a jump that stopped short, which a collection must spare.
    unfinished: Vec<Id>,
    collection: Option<Collection>,
    audit: Audit,
    /// The work done on the jump in this call, in the units of a budget, and the amount at which it must pause.
    work: u64,
    pause_at: u64,
    /// How often a result was there already, and how often it had to be worked out.
    hits: u64,
    misses: u64,
    collections: u64,
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    if rule.alternates() {
        Some("because its background alternates")
    } else if rule.larger().is_some() {
        Some("because it is Larger than Life")
    } else {
        rule.grid().is_bounded().then_some("because its grid is bounded")
    }
}

pub(super) fn start<L: Leaves>(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<HashLife<L>> {
    let mut engine = HashLife::new(&snapshot.rule, memory_limit);
    (engine.root, engine.generation) = (L::import(&mut engine.forest, &snapshot.cells)?, snapshot.generation);
    // Every jump walks the levels that are too high for it to use in full, and a vast pattern is mostly such levels.
    engine.floor = FIRST_JUMP.max(1 << (engine.root.level / 2).min(12));
    Ok(engine)
}

impl<L: Leaves> HashLife<L> {
    pub(super) fn new(rule: &Rule, memory_limit: usize) -> Self {
        Self {
            forest: Forest::lasting(memory_limit),
            root: Root::EMPTY,
            leaves: L::new(rule),
            generation: 0,
            jump: 0,
            age: 0,
            floor: FIRST_JUMP,
            unfinished: Vec::new(),
            collection: None,
            audit: Audit::default(),
            work: 0,
            pause_at: 0,
            hits: 0,
            misses: 0,
            collections: 0,
        }
    }

    /// The board as a tree, for drawing and counting.
    pub fn view(&self) -> View<'_> {
        self.forest.view(self.root)
    }

    /// Ids mean other nodes whenever this changes.
    pub(super) fn collections(&self) -> u64 {
        self.collections
    }

    /// Drops the cells, and keeps the cache.
    pub(super) fn clear(&mut self, generation: u64) {
        self.unfinished.clear();
        (self.root, self.generation, self.jump, self.age, self.floor) = (Root::EMPTY, generation, 0, 0, FIRST_JUMP);
    }

    /// Copies into the tree the aligned square around `near`, read from `cells`, unless that has been copied already.
    /// `tidy` must have nothing left to do.
    pub(super) fn gather(&mut self, near: &Patch, cells: Patches<'_>) -> Result<(), Full> {
        let root = L::gather(&mut self.forest, self.root, near, cells)?;
        self.root = self.forest.trim(root)?;
        Ok(())
    }
}

impl<L: Leaves> Engine for HashLife<L> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            never_inlined(|| self.work_on_jump(goal, budget))?;
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        Stats {
            working: EngineKind::HashLife,
            bytes: self.forest.bytes() as u64,
            cache_hits: self.hits,
            cache_misses: self.misses,
            nodes: self.forest.len() as u64 - 1,
            collections: self.collections,
            ..Stats::default()
        }
    }

    fn inside(&self) -> Inside<'_> {
        L::inside(self)
    }
}

impl<L: Leaves> CellStore for HashLife<L> {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        L::patches(self.view(), LEAF_LEVEL, area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.root = self.with_room(&|forest, root| L::toggle(forest, root, patch))?;
        // What was learnt about the pattern's pace no longer holds.
        self.age = 0;
        Ok(())
    }

    fn paint(&self, raster: &mut Raster) {
        self.leaves.paint(self.view(), raster);
    }

    fn population(&mut self) -> u128 {
        self.leaves.population(&mut self.forest, self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        L::bounds(self.view())
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        self.leaves.export(self.view())
    }
}
