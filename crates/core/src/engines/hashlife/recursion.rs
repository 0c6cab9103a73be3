//! A node's result: its central half, some generations on.

use super::{HashLife, base};
use crate::kernel::{AnyKernel, Kernel};
use crate::memory::Full;
use crate::tree::{EMPTY, Id, LEAF_LEVEL, grid_of};

/// Why a jump stopped short. All that it had finished is in the cache, so going down again costs little.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Paused,
    Full,
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// Units of a budget for one node that is not cached.
const NODE_COST: u64 = 7;

impl HashLife {
    /// `2^jump` generations on, or as many as a node of this level can see, which is a quarter of its side.
    #[inline(always)]
    pub(super) fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        // The tag tells a result for this step from one for another, so a change of speed clears nothing.
        let (entry, tag) = (self.forest.entry(id), 1 + self.jump.min(level - 2));
        if entry.tag() == tag || id == EMPTY {
            self.hits += u64::from(id != EMPTY);
            return Ok(entry.result());
        }
        let result =
            if level == LEAF_LEVEL + 1 { self.step_leaves(id, 1 << (tag - 1))? } else { self.step_node(id, level)? };
        self.forest.entry_mut(id).set_result(result, tag);
        self.misses += 1;
        self.work += NODE_COST;
        Ok(result)
    }

    #[inline(never)]
    fn step_leaves(&mut self, id: Id, generations: u32) -> Result<Id, Full> {
        let leaves = self.forest.children(id).map(|child| self.forest.leaf(child));
        let leaf = match &mut self.kernel {
            AnyKernel::Life(life) => base::step(life, &leaves, generations),
            AnyKernel::Circuit(circuit) => {
                self.work += circuit.cost() * u64::from(generations) / 2;
                base::step(circuit, &leaves, generations)
            }
        };
        self.forest.find_leaf(leaf)
    }

    #[inline(never)]
    fn step_node(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        if self.work >= self.pause_at {
            return Err(Stop::Paused);
        }
        let mut parts = [EMPTY; 13];
        let outcome = self.step_parts(id, level, &mut parts);
        if outcome.is_err() {
            self.unfinished.extend_from_slice(&parts);
        }
        outcome
    }

    /// Nine overlapping parts give nine results. Those make four parts, whose results are the answer's quarters.
    #[inline(always)]
    fn step_parts(&mut self, id: Id, level: u32, parts: &mut [Id; 13]) -> Result<Id, Stop> {
        let [nw, ne, sw, se] = self.forest.children(id);
        let grid = grid_of([nw, ne, sw, se].map(|child| self.forest.children(child)));
        let at = |x: usize, y: usize| [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]];
        let [north, west, middle, east, south] =
            self.forest.join_all([at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)])?;
        parts[..9].copy_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);

        let mut nine = [EMPTY; 9];
        for i in 0..9 {
            nine[i] = self.result(parts[i], level - 1)?;
        }
        let blocks = [0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
        let mut quarters = [EMPTY; 4];
        if self.jump >= level - 2 {
            parts[9..].copy_from_slice(&self.forest.join_all(blocks)?);
            for i in 0..4 {
                quarters[i] = self.result(parts[9 + i], level - 1)?;
            }
        } else {
            // The first nine have gone all the way already.
            for i in 0..4 {
                quarters[i] = self.centre(blocks[i], level - 2)?;
            }
        }
        Ok(self.forest.join(quarters)?)
    }

    /// The square in the middle of four squares of `level`.
    #[inline(never)]
    fn centre(&mut self, block: [Id; 4], level: u32) -> Result<Id, Full> {
        if level == LEAF_LEVEL {
            return self.forest.find_leaf(base::centre(&block.map(|id| self.forest.leaf(id))));
        }
        self.forest.join(std::array::from_fn(|quarter| self.forest.children(block[quarter])[3 - quarter]))
    }
}
