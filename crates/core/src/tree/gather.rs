//! Making a tree of cells that are held in tiles.
//!
//! It is done a block at a time, in any order, so that it needs no list of the tiles and can stop after any block.

use super::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Root, Tree};
use crate::memory::Full;
use crate::pixels::patch::{Patch, Patches};
use crate::{Cells, Rect, Result};

/// Each block remakes the path above it, so much smaller ones would leave more garbage than nodes.
pub(super) const BLOCK_LEVEL: u32 = 7;
const LEAVES_A_SIDE: usize = 1 << (BLOCK_LEVEL - LEAF_LEVEL);

impl Tree {
    pub(crate) fn gathered(cells: Patches<'_>) -> Result<Self> {
        let (mut forest, mut root) = (Forest::new(usize::MAX), Ok(Root::EMPTY));
        cells(Rect::EVERYWHERE, &mut |patch| root = root.and_then(|root| forest.gather(root, patch, cells)));
        forest.freeze(root?)
    }
}

impl Cells {
    pub(crate) fn gathered(cells: Patches<'_>, planes: usize) -> Result<Self> {
        if planes == 1 {
            return Tree::gathered(cells).map(Self::from);
        }
        let plane = |bit| {
            Tree::gathered(&|area, each| {
                cells(area, &mut |patch| {
                    if patch.bits >> bit & 1 != 0 {
                        each(patch);
                    }
                });
            })
        };
        Self::from_planes((0..planes).map(plane).collect::<Result<_>>()?)
    }
}

impl Forest {
    /// `root`, with each block of `cells` that `near` touches and that it lacks.
    pub(crate) fn gather(&mut self, root: Root, near: &Patch, cells: Patches<'_>) -> std::result::Result<Root, Full> {
        self.gather_blocks(root, near, |forest, square| forest.block(square, cells))
    }

    pub(super) fn gather_blocks(
        &mut self,
        mut root: Root,
        near: &Patch,
        block: impl Fn(&mut Self, Rect) -> std::result::Result<Id, Full>,
    ) -> std::result::Result<Root, Full> {
        for (column, row) in near.blocks(BLOCK_LEVEL, 0).cells() {
            root = self.replace(root, BLOCK_LEVEL, (column, row), &|forest, id| match id {
                EMPTY => block(forest, Rect::square(column << BLOCK_LEVEL, row << BLOCK_LEVEL, 1 << BLOCK_LEVEL)),
                _ => Ok(id),
            })?;
        }
        Ok(root)
    }

    fn block(&mut self, square: Rect, cells: Patches<'_>) -> std::result::Result<Id, Full> {
        let mut rows = [[0u16; LEAVES_A_SIDE]; 1 << BLOCK_LEVEL];
        cells(square, &mut |patch| {
            let (x, y) = (patch.x - square.west, patch.y - square.north);
            for (y, &bits) in (y..).zip(&patch.rows).filter(|&(_, &bits)| bits != 0) {
                let Some(row) = rows.get_mut(y as usize) else { continue };
                // A row of a patch lies across at most three leaves.
                for i in 0..3 {
                    if let Some(word) = row.get_mut(((x >> LEAF_LEVEL) + i) as usize) {
                        *word |= (u64::from(bits) << (x & 15) >> (16 * i)) as u16;
                    }
                }
            }
        });
        self.square_of(&rows, 0)
    }

    /// The square that is as wide as `rows` is long, from the leaf in `column` eastward.
    fn square_of(&mut self, rows: &[[u16; LEAVES_A_SIDE]], column: usize) -> std::result::Result<Id, Full> {
        if rows.len() == 1 << LEAF_LEVEL {
            return self.find_leaf(Leaf::from_rows(|y| rows[y][column]));
        }
        let half = rows.len() / 2;
        self.join_each(&mut |forest, quarter| {
            forest.square_of(&rows[quarter / 2 * half..][..half], column + quarter % 2 * (half >> LEAF_LEVEL))
        })
    }
}
