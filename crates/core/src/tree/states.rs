//! A tree whose leaves hold states, a byte for each cell: the planes of some [`Cells`], zipped together.
//!
//! HashLife and macrocell need this form, since a square's future depends on all its planes at once. The leaves are
//! small, because a rule table steps a cell at a time, and so even a small square is worth remembering.

use super::gather::BLOCK_LEVEL;
use super::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Root, View};
use crate::memory::{self, Full};
use crate::pixels::patch::{Patch, Patches, set_bits};
use crate::pixels::state_raster::Order;
use crate::{Cells, Map, Rect, StateRaster, Tree};

/// A leaf of states is 4×4 cells.
pub const STATE_LEAF_LEVEL: u32 = 2;

/// Rows from north to south, each from west to east.
pub fn leaf_of_states(rows: [[u8; 4]; 4]) -> Leaf {
    let [a, b, c, d] = rows.map(u32::from_le_bytes);
    Leaf([a, b, c, d, 0, 0, 0, 0])
}

/// A leaf of states, as rows from the north.
pub fn states_of(leaf: Leaf) -> [[u8; 4]; 4] {
    std::array::from_fn(|y| leaf.0[y].to_le_bytes())
}

/// A bit for each of a row's four cells: bit `plane` of its state.
fn plane_of_row(leaf: Leaf, y: usize, plane: usize) -> u32 {
    // The product gathers the low bit of each byte into the top four.
    (leaf.0[y] >> plane & 0x0101_0101).wrapping_mul(0x1020_4080) >> 28
}

/// The reverse: a byte for each of four bits.
fn spread(bits: u32) -> u32 {
    ((bits & 15) * 0x0020_4081) & 0x0101_0101
}

impl Forest {
    /// The cells, `dy` rows further south. A square that is in several places is zipped once.
    pub fn zip(&mut self, cells: &Cells, dy: i64) -> crate::Result<Root> {
        // In one store, the planes can be padded to one size.
        let (mut store, mut roots) = (Forest::new(usize::MAX), [Root::EMPTY; 8]);
        for (root, plane) in roots.iter_mut().zip(cells.planes()) {
            *root = store.copy_of(plane.view())?;
            *root = store.translate(*root, 0, dy)?;
        }
        let level = roots.iter().fold(0, |most, root| root.level.max(most));
        for root in &mut roots {
            *root = store.pad_to(*root, level)?;
        }
        Ok(Root { id: self.zip_squares(&store, roots.map(|root| root.id), level, &mut Map::default())?, level })
    }

    fn zip_squares(
        &mut self,
        store: &Self,
        ids: [Id; 8],
        level: u32,
        known: &mut Map<[Id; 8], Id>,
    ) -> Result<Id, Full> {
        if let Some(&id) = known.get(&ids).or((ids == [EMPTY; 8]).then_some(&EMPTY)) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            let mut rows = [[0; 4]; 16];
            for (plane, id) in ids.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
                (0..16).for_each(|y| add_row(&mut rows[y], store.leaf(id).row(y).into(), 1 << plane));
            }
            self.square_of_states(&rows, 0)?
        } else {
            let children = ids.map(|id| store.children(id));
            self.join_each(&mut |forest, i| forest.zip_squares(store, children.map(|four| four[i]), level - 1, known))?
        };
        known.try_reserve(1)?;
        known.insert(ids, id);
        Ok(id)
    }

    /// The square that is as wide as `rows` is long, from the leaf in `column` eastward. A word is four cells.
    fn square_of_states<const N: usize>(&mut self, rows: &[[u32; N]], column: usize) -> Result<Id, Full> {
        if let [a, b, c, d] = rows {
            return self.find_leaf(Leaf([a[column], b[column], c[column], d[column], 0, 0, 0, 0]));
        }
        let half = rows.len() / 2;
        self.join_each(&mut |forest, i| {
            forest.square_of_states(&rows[i / 2 * half..][..half], column + i % 2 * half / 4)
        })
    }

    /// As `gather`, for patches that lie on the grid of their own size.
    pub(crate) fn gather_states(&mut self, root: Root, near: &Patch, cells: Patches<'_>) -> Result<Root, Full> {
        self.gather_blocks(root, near, |forest, square| {
            let mut rows = [[0; 1 << (BLOCK_LEVEL - STATE_LEAF_LEVEL)]; 1 << BLOCK_LEVEL];
            cells(square, &mut |patch| {
                if square.contains(patch.x, patch.y) {
                    let (x, y) = ((patch.x - square.west) as usize, (patch.y - square.north) as usize);
                    for (row, &bits) in rows[y..].iter_mut().zip(&patch.rows).filter(|&(_, &bits)| bits != 0) {
                        add_row(&mut row[x / 4..][..8], bits, patch.bits);
                    }
                }
            });
            forest.square_of_states(&rows, 0)
        })
    }

    /// As `toggle`.
    pub(crate) fn toggle_states(&mut self, mut root: Root, patch: &Patch) -> Result<Root, Full> {
        for (place, rows) in patch.cut(STATE_LEAF_LEVEL, 0) {
            root = self.replace(root, STATE_LEAF_LEVEL, place, &|forest, id| {
                let mut leaf = forest.leaf(id);
                (0..4).for_each(|y| leaf.0[y] ^= spread(rows[y]) * u32::from(patch.bits));
                forest.find_leaf(leaf)
            })?;
        }
        self.trim(root)
    }
}

/// Sets `state_bits` in each of a row's `cells`.
fn add_row(words: &mut [u32], cells: u32, state_bits: u8) {
    words.iter_mut().enumerate().for_each(|(i, word)| *word |= spread(cells >> (4 * i)) * u32::from(state_bits));
}

/// A tree of states, to be read.
#[derive(Clone, Copy)]
pub struct StateView<'a>(pub View<'a>);

impl StateView<'_> {
    /// `finish` makes a tree of each plane.
    pub fn unzip(&self, planes: usize, finish: fn(Forest, Root) -> crate::Result<Tree>) -> crate::Result<Cells> {
        let (Root { id, level }, mut trees) = (self.0.root, Vec::new());
        for plane in 0..planes {
            let mut forest = Forest::new(usize::MAX);
            let id = self.plane_of(id, level, plane, &mut forest, &mut self.0.zeros_by_id()?)?;
            trees.push(finish(forest, Root { id, level })?);
        }
        Cells::from_planes(trees)
    }

    fn plane_of(
        &self,
        id: Id,
        level: u32,
        plane: usize,
        to: &mut Forest,
        known: &mut [Option<Id>],
    ) -> Result<Id, Full> {
        if let Some(id) = known[id as usize].or((id == EMPTY).then_some(EMPTY)) {
            return Ok(id);
        }
        let made = if level == LEAF_LEVEL {
            let mut rows = [0; 16];
            self.leaves(id, level, (0, 0), &mut |leaf, x, y| {
                (0..4).for_each(|row| rows[y + row] |= plane_of_row(leaf, row, plane) << x);
            });
            to.find_leaf(Leaf::from_rows(|y| rows[y] as u16))?
        } else {
            to.join_each(&mut |to, i| self.plane_of(self.0.children(id)[i], level - 1, plane, to, known))?
        };
        known[id as usize] = Some(made);
        Ok(made)
    }

    /// Shows `each` the leaves of a small square that are not empty.
    fn leaves(&self, id: Id, level: u32, (x, y): (usize, usize), each: &mut dyn FnMut(Leaf, usize, usize)) {
        if level == STATE_LEAF_LEVEL {
            return each(self.0.leaf(id), x, y);
        }
        for (i, child) in self.0.children(id).into_iter().enumerate().filter(|&(_, child)| child != EMPTY) {
            self.leaves(child, level - 1, (x + ((i % 2) << (level - 1)), y + ((i / 2) << (level - 1))), each);
        }
    }

    /// As `View::patches`. The planes of one square come one after another.
    pub(crate) fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        let level = (self.0.root.level - 1).min(5);
        self.0.squares(level, area, &mut |id, x, y| {
            let mut planes: [Patch; 8] = std::array::from_fn(|plane| Patch { bits: 1 << plane, ..Patch::empty(x, y) });
            self.leaves(id, level, (0, 0), &mut |leaf, x, y| {
                for plane in set_bits(bits_in(leaf).into()).map(|plane| plane as usize) {
                    (0..4).for_each(|row| planes[plane].rows[y + row] |= plane_of_row(leaf, row, plane) << x);
                }
            });
            planes.iter().filter(|patch| !patch.is_empty()).for_each(&mut *each);
        });
    }

    /// The box around the cells that are not in state 0.
    pub fn bounds(&self) -> Option<Rect> {
        let occupied = |leaf, y| (0..8).fold(0, |all, plane| all | plane_of_row(leaf, y, plane)) as u16;
        self.0.bounds_of_leaves(STATE_LEAF_LEVEL, occupied)
    }

    /// At a cost that follows the picture and the number of distinct squares, and not the pattern's area.
    pub(crate) fn paint(&self, raster: &mut StateRaster) {
        let area = raster.area();
        if raster.shrink() < STATE_LEAF_LEVEL {
            return self.0.squares(STATE_LEAF_LEVEL, area, &mut |id, x, y| {
                for (row, y) in states_of(self.0.leaf(id)).into_iter().zip(y..) {
                    row.into_iter().zip(x..).for_each(|(state, x)| raster.add(x, y, state));
                }
            });
        }
        self.foremost_states(area, raster.shrink(), raster.order, &mut |x, y, state| raster.add(x, y, state));
    }

    /// Shows `each` the corner of every square of `level` that is not empty, and the state that stands for it.
    pub(crate) fn foremost_states(&self, area: Rect, level: u32, order: Order, each: &mut dyn FnMut(i64, i64, u8)) {
        let (level, mut known) = (level.min(self.0.root.level - 1), Map::default());
        self.0.squares(level, area, &mut |id, x, y| each(x, y, self.foremost(id, level, order, &mut known)));
    }

    fn foremost(&self, id: Id, level: u32, order: Order, known: &mut Map<Id, u8>) -> u8 {
        if id == EMPTY || level == STATE_LEAF_LEVEL {
            return states_of(self.0.leaf(id)).as_flattened().iter().fold(0, |best, &state| order.first(best, state));
        }
        if let Some(&state) = known.get(&id) {
            return state;
        }
        let state = self.0.children(id).into_iter().fold(0, |best, child| match best {
            1 => 1,
            _ => order.first(best, self.foremost(child, level - 1, order, known)),
        });
        memory::remember(known, id, state);
        state
    }
}

/// The bits that any of a leaf's states has.
fn bits_in(Leaf([a, b, c, d, ..]): Leaf) -> u8 {
    (a | b | c | d).to_le_bytes().into_iter().fold(0, |all, state| all | state)
}
