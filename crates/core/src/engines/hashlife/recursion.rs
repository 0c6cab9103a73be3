//! A node's result: its central half, some generations on.

use super::{HashLife, Leaves};
use crate::kernel::unroll;
use crate::memory::Full;
use crate::tree::{EMPTY, Entry, Forest, Found, Id};

/// Why a jump stopped short. All that it had finished is in the cache, so going down again costs little.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Paused,
    Full(Full),
}

impl From<Full> for Stop {
    fn from(full: Full) -> Self {
        Self::Full(full)
    }
}

/// Units of a budget for one node that is not cached.
const NODE_COST: u64 = 12;

impl<L: Leaves> HashLife<L> {
    /// `2^jump` generations on, or as many as a node of this level can see, which is a quarter of its side.
    #[inline(always)]
    pub(super) fn result(&mut self, node: Found, level: u32) -> Result<Id, Stop> {
        // The tag tells a result for this step from one for another, so a change of speed clears nothing.
        let tag = 1 + self.jump.min(level - 2);
        if node.tag == tag {
            self.hits += 1;
            return Ok(node.result);
        }
        if node.id == EMPTY { Ok(EMPTY) } else { self.work_out(node.id, level, tag) }
    }

    #[inline(never)]
    fn work_out(&mut self, id: Id, level: u32, tag: u32) -> Result<Id, Stop> {
        let entry = self.forest.entry(id);
        if entry.tag() == tag {
            self.hits += 1;
            return Ok(entry.result());
        }
        let children = entry.children();
        let result = if level == L::LEVEL + 1 {
            self.step_leaves(children, 1 << (tag - 1))?
        } else {
            self.step_node(children, level)?
        };
        self.forest.entry_mut(id).set_result(result, tag);
        self.misses += 1;
        self.work += NODE_COST;
        Ok(result)
    }

    #[inline(never)]
    fn step_leaves(&mut self, children: [Id; 4], generations: u32) -> Result<Id, Full> {
        let leaf = self.leaves.step(words(&self.forest, children), generations, &mut self.work);
        self.forest.find_leaf(leaf)
    }

    #[inline(always)]
    fn step_node(&mut self, children: [Id; 4], level: u32) -> Result<Id, Stop> {
        if self.work >= self.pause_at {
            return Err(Stop::Paused);
        }
        let mut parts = [EMPTY; 13];
        let outcome = self.step_parts(children, level, &mut parts);
        if outcome.is_err() {
            self.unfinished.extend_from_slice(&parts);
        }
        outcome
    }

    /// Nine overlapping parts give nine results. Those make four parts, whose results are the answer's quarters.
    #[inline(always)]
    fn step_parts(&mut self, children: [Id; 4], level: u32, parts: &mut [Id; 13]) -> Result<Id, Stop> {
        let [nw, ne, sw, se] = words(&self.forest, children);
        let corner = |quarter: usize, words: &[u32; 8]| Found::at(children[quarter], &Entry(*words));
        let corners = [corner(0, nw), corner(1, ne), corner(2, sw), corner(3, se)];
        let straddling = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let ([nw, ne, sw, se], [north, west, middle, east, south]) = (corners, self.forest.join_all(&straddling)?);
        let first = [nw, north, ne, west, middle, east, sw, south, se];
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] { parts[I] = first[I].id });

        let mut nine = [EMPTY; 9];
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] { nine[I] = self.result(first[I], level - 1)? });
        let [a, b, c, d, e, f, g, h, i] = nine;
        let blocks = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let mut quarters = [EMPTY; 4];
        if self.jump >= level - 2 {
            let second = self.forest.join_all(&blocks)?;
            unroll!(I in [0, 1, 2, 3] { parts[9 + I] = second[I].id });
            unroll!(I in [0, 1, 2, 3] { quarters[I] = self.result(second[I], level - 1)? });
        } else {
            // The first nine have gone all the way already.
            unroll!(I in [0, 1, 2, 3] { quarters[I] = self.centre(blocks[I], level - 2)? });
        }
        Ok(self.forest.join(quarters)?)
    }

    /// The square in the middle of four squares of `level`.
    #[inline(never)]
    fn centre(&mut self, block: [Id; 4], level: u32) -> Result<Id, Full> {
        if level == L::LEVEL {
            return self.forest.find_leaf(L::centre(words(&self.forest, block)));
        }
        let [nw, ne, sw, se] = words(&self.forest, block);
        self.forest.join([nw[3], ne[2], sw[1], se[0]])
    }
}

/// What four entries hold: a leaf's cells, or a node's children first.
#[inline(always)]
fn words(forest: &Forest, [nw, ne, sw, se]: [Id; 4]) -> [&[u32; 8]; 4] {
    [&forest.entry(nw).0, &forest.entry(ne).0, &forest.entry(sw).0, &forest.entry(se).0]
}
