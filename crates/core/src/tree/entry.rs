//! What a tree is made of.

use crate::Rect;

/// Names a leaf or a node within one store.
pub type Id = u32;

/// The empty square, of any size. Its entry is all zeros: a blank leaf, and a node of empty children.
pub const EMPTY: Id = 0;

/// A square of level `n` is `2^n` cells a side.
pub const LEAF_LEVEL: u32 = 4;

/// A square centred on the point where cells (-1, -1) and (0, 0) meet. Never a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    /// The node.
    pub id: Id,
    /// It is `2^level` cells a side.
    pub level: u32,
}

impl Root {
    /// A tree with no cells.
    pub const EMPTY: Self = Self { id: EMPTY, level: LEAF_LEVEL + 1 };

    /// Both coordinates of the north-west cell.
    pub fn corner(self) -> i64 {
        -(1 << (self.level - 1))
    }

    /// The cells that it covers.
    pub fn square(self) -> Rect {
        Rect::square(self.corner(), self.corner(), 1 << self.level)
    }
}

/// 16×16 cells. Word `k` holds row `k` in its low half and row `k + 8` in its high half, which is the order
/// that the kernel's lanes want. Bit 0 of a row is its west cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaf(pub(crate) [u32; 8]);

impl Leaf {
    /// Asks `row` for each of its sixteen, from the north.
    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self(std::array::from_fn(|k| u32::from(row(k)) | u32::from(row(k + 8)) << 16))
    }

    /// Bit 0 is the west cell.
    #[inline(always)]
    pub fn row(&self, y: usize) -> u16 {
        (self.0[y % 8] >> (y / 8 * 16)) as u16
    }

    /// Row `y` of the 32×32 square that four leaves make.
    #[inline(always)]
    pub(crate) fn long_row(quarters: &[Self; 4], y: usize) -> u32 {
        let (west, east) = (&quarters[y / 16 * 2], &quarters[y / 16 * 2 + 1]);
        u32::from(west.row(y % 16)) | u32::from(east.row(y % 16)) << 16
    }

    pub(crate) fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// A node, with its result and tag as they were when it was found. Finding its entry again would cost more than
/// carrying those along. A tag of zero means only that they are not known here.
#[derive(Clone, Copy)]
pub struct Found {
    pub id: Id,
    pub result: Id,
    pub tag: u32,
}

impl Found {
    #[inline(always)]
    pub fn at(id: Id, entry: &Entry) -> Self {
        Self { id, result: entry.result(), tag: entry.tag() }
    }

    #[inline(always)]
    pub fn unread(id: Id) -> Self {
        Self { id, result: EMPTY, tag: 0 }
    }
}

/// Half a cache line: a leaf's cells, or a node. Whoever holds its id knows which from the level.
///
/// A node's words are its children (NW, NE, SW, SE), HashLife's result, that result's tag, and one more
/// than its population, in 64 bits. Zero means "not known yet" in the last two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Entry(pub [u32; 8]);

impl Entry {
    #[inline]
    pub fn node([nw, ne, sw, se]: [Id; 4]) -> Self {
        Self([nw, ne, sw, se, 0, 0, 0, 0])
    }

    #[inline]
    pub fn children(&self) -> [Id; 4] {
        [self.0[0], self.0[1], self.0[2], self.0[3]]
    }

    /// Zero if these are its children.
    #[inline(always)]
    pub fn difference(&self, [nw, ne, sw, se]: [Id; 4]) -> u32 {
        (self.0[0] ^ nw) | (self.0[1] ^ ne) | (self.0[2] ^ sw) | (self.0[3] ^ se)
    }

    pub fn set_children(&mut self, children: [Id; 4]) {
        self.0[..4].copy_from_slice(&children);
    }

    #[inline]
    pub fn result(&self) -> Id {
        self.0[4]
    }

    #[inline]
    pub fn tag(&self) -> u32 {
        self.0[5]
    }

    #[inline]
    pub fn set_result(&mut self, result: Id, tag: u32) {
        (self.0[4], self.0[5]) = (result, tag);
    }

    pub fn population(&self) -> u64 {
        u64::from(self.0[6]) | u64::from(self.0[7]) << 32
    }

    pub fn set_population(&mut self, population: u64) {
        (self.0[6], self.0[7]) = (population as u32, (population >> 32) as u32);
    }
}
