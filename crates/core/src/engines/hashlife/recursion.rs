//! A node's result, from the results of smaller nodes.
//!
//! A node's four children have sixteen children of their own. Any two by two of those sixteen make a square of half the
//! node's side, and there are nine such squares, which overlap.
//!
//! ```text
//!     the node            its nine squares'       four blocks of those,      the blocks' results
//!                         results                 which overlap too          are the answer's quarters
//!   +---+---+---+---+
//!   |   |   |   |   |      +----+----+----+        nw n      n ne
//!   +---+---+---+---+      | nw | n  | ne |        w  c      c  e             +----+----+
//!   |   |   |   |   |      +----+----+----+                                   | NW | NE |
//!   +---+---+---+---+      | w  | c  | e  |                                   +----+----+
//!   |   |   |   |   |      +----+----+----+        w  c      c  e             | SW | SE |
//!   +---+---+---+---+      | sw | s  | se |        sw s      s se             +----+----+
//!   |   |   |   |   |      +----+----+----+
//!   +---+---+---+---+
//!     now                  half way                                           all the way
//! ```
//!
//! For a jump that is shorter than the node allows, the nine go all the way, and the blocks are only cut down to their
//! centres.

use super::{HashLife, Leaves};
use crate::kernel::unroll;
use crate::memory::Full;
use crate::tree::{EMPTY, Entry, Forest, Found, Id, LEAF_LEVEL};

/// The places of a node's children.
const NW: usize = 0;
const NE: usize = 1;
const SW: usize = 2;
const SE: usize = 3;

/// The units of a budget that one result costs, if it is not in the cache.
const NODE_COST: u64 = 12;

/// Why a jump stopped short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Paused,
    Full(Full),
}

impl Stop {
    pub fn shortage(self) -> Option<Full> {
        if let Self::Full(full) = self { Some(full) } else { None }
    }
}

impl From<Full> for Stop {
    fn from(full: Full) -> Self {
        Self::Full(full)
    }
}

/// The algorithm.
impl<L: Leaves> HashLife<L> {
    /// The node's centre, which is half as wide, after `2^min(jump, level - 2)` generations.
    #[inline(always)]
    pub(in crate::engines) fn result(&mut self, node: Found, level: u32) -> Result<Id, Stop> {
        // A node keeps one result, with a tag for how far on that is. So a change of speed clears nothing.
        let tag = 1 + self.jump_at(level);
        if node.tag == tag {
            self.hits += 1;
            return Ok(node.result);
        }
        if node.id == EMPTY { Ok(EMPTY) } else { self.work_out(node.id, level, tag) }
    }

    /// The result of the node that has these `children`. The nine squares and the four blocks are noted in `parts`.
    #[inline(always)]
    fn result_from_parts(&mut self, children: [Id; 4], level: u32, parts: &mut [Id; 13]) -> Result<Id, Stop> {
        let squares = self.nine_squares(children)?;
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] { parts[I] = squares[I].id });

        let mut results = [EMPTY; 9];
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] { results[I] = self.result(squares[I], level - 1)? });
        let blocks = blocks_of(results);

        let mut quarters = [EMPTY; 4];
        if self.steps_twice(level) {
            let blocks = self.forest.join_all(&blocks)?;
            unroll!(I in [0, 1, 2, 3] { parts[9 + I] = blocks[I].id });
            unroll!(I in [0, 1, 2, 3] { quarters[I] = self.result(blocks[I], level - 1)? });
        } else {
            unroll!(I in [0, 1, 2, 3] { quarters[I] = self.centre(blocks[I], level - 2)? });
        }
        Ok(self.forest.join(quarters)?)
    }

    /// How many generations a node of `level` makes in the jump in hand, as a logarithm.
    #[inline(always)]
    pub(in crate::engines) fn jump_at(&self, level: u32) -> u32 {
        self.jump.min(level - 2)
    }

    /// Whether that is as many as it can make, so that its blocks are stepped as well as its nine squares.
    #[inline(always)]
    pub(in crate::engines) fn steps_twice(&self, level: u32) -> bool {
        self.jump >= level - 2
    }

    /// In reading order. The corners are the children themselves, and the other five lie across the seams between them.
    #[inline(always)]
    pub(in crate::engines) fn nine_squares(&mut self, children: [Id; 4]) -> Result<[Found; 9], Full> {
        let [nw, ne, sw, se] = contents(&self.forest, children);
        let corner = |place: usize, contents: &[u32; 8]| Found::at(children[place], &Entry(*contents));
        let corners = [corner(NW, nw), corner(NE, ne), corner(SW, sw), corner(SE, se)];
        let north = [nw[NE], ne[NW], nw[SE], ne[SW]];
        let west = [nw[SW], nw[SE], sw[NW], sw[NE]];
        let centre = [nw[SE], ne[SW], sw[NE], se[NW]];
        let east = [ne[SW], ne[SE], se[NW], se[NE]];
        let south = [sw[NE], se[NW], sw[SE], se[SW]];
        let [north, west, centre, east, south] = self.forest.join_all(&[north, west, centre, east, south])?;
        Ok([corners[NW], north, corners[NE], west, centre, east, corners[SW], south, corners[SE]])
    }

    /// The square in the middle of four squares of `level`, with no step in time.
    #[inline(never)]
    pub(in crate::engines) fn centre(&mut self, block: [Id; 4], level: u32) -> Result<Id, Full> {
        if level == L::LEVEL {
            return self.forest.find_leaf(L::centre(contents(&self.forest, block)));
        }
        let [nw, ne, sw, se] = contents(&self.forest, block);
        self.forest.join([nw[SE], ne[SW], sw[NE], se[NW]])
    }
}

/// The bookkeeping around it: the cache, the counters and the budget.
impl<L: Leaves> HashLife<L> {
    #[inline(never)]
    fn work_out(&mut self, id: Id, level: u32, tag: u32) -> Result<Id, Stop> {
        // Look in the cache again. This node may be two of its parent's nine squares, and may just have been worked out.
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
        let leaf = self.leaves.step(contents(&self.forest, children), generations, &mut self.work);
        self.forest.find_leaf(leaf)
    }

    /// If the jump stops here, the parts are kept from the garbage collector, since their results are the work so far.
    #[inline(always)]
    fn step_node(&mut self, children: [Id; 4], level: u32) -> Result<Id, Stop> {
        self.check_budget()?;
        let mut parts = [EMPTY; 13];
        let outcome = self.result_from_parts(children, level, &mut parts);
        if outcome.is_err() {
            self.unfinished.extend_from_slice(&parts);
        }
        outcome
    }

    #[inline(always)]
    pub(in crate::engines) fn spend(&mut self, work: u64) {
        self.work += work;
    }

    #[inline(always)]
    pub(in crate::engines) fn check_budget(&self) -> Result<(), Stop> {
        if self.work >= self.pause_at { Err(Stop::Paused) } else { Ok(()) }
    }
}

/// What StreamLife asks about a node of 32×32 cells, whatever the jump in hand.
impl HashLife {
    pub(in crate::engines) fn after_eight_generations(&mut self, id: Id) -> Result<Id, Stop> {
        self.work_out(id, LEAF_LEVEL + 1, 1 + 8u32.ilog2())
    }

    /// The rows of all the cells that live in any of the first eight generations, as far as the node decides them.
    pub(in crate::engines) fn trail(&mut self, id: Id) -> [u32; 32] {
        self.leaves.trail(contents(&self.forest, self.forest.children(id)))
    }
}

/// The four overlapping two by twos of nine squares.
#[inline(always)]
pub fn blocks_of([nw, n, ne, w, c, e, sw, s, se]: [Id; 9]) -> [[Id; 4]; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
}

/// The eight words of each of four entries. A leaf's are its cells, and a node's first four are its children.
#[inline(always)]
fn contents(forest: &Forest, [nw, ne, sw, se]: [Id; 4]) -> [&[u32; 8]; 4] {
    [&forest.entry(nw).0, &forest.entry(ne).0, &forest.entry(sw).0, &forest.entry(se).0]
}
