//! Stepping one tile: reading across its edges, and noting which edges changed.

use crate::kernel::{Lanes, Ops, Rows, Trio, Window, unroll};

/// One generation of 32×32 cells, in two cache lines. A row is a lane of 32 bits, with its west cell in bit 0.
///
/// ```text
///              lane 0   lane 1   lane 2   lane 3
///   vector 0   row 0    row 8    row 16   row 24
///   vector 1   row 1    row 9    row 17   row 25
///     ...
///   vector 7   row 7    row 15   row 23   row 31
/// ```
///
/// The rows are dealt out so, because then the rows above and below a vector's are just the vectors before and after it.
/// Only at the ends must lanes be moved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Tile(pub [Rows; 8]);

impl Tile {
    /// The rows from north to south. They are written out, since a loop would have to clear the array first and copy it after.
    #[inline(always)]
    #[rustfmt::skip]
    pub fn rows(&self) -> [u32; 32] {
        let [Rows(a), Rows(b), Rows(c), Rows(d), Rows(e), Rows(f), Rows(g), Rows(h)] = &self.0;
        [
            a[0], b[0], c[0], d[0], e[0], f[0], g[0], h[0],
            a[1], b[1], c[1], d[1], e[1], f[1], g[1], h[1],
            a[2], b[2], c[2], d[2], e[2], f[2], g[2], h[2],
            a[3], b[3], c[3], d[3], e[3], f[3], g[3], h[3],
        ]
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        let mut count = 0;
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
            let [a, b, c, d] = self.0[K].0;
            count += (u64::from(a) | u64::from(b) << 32).count_ones() + (u64::from(c) | u64::from(d) << 32).count_ones();
        });
        count
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8].0[y / 8]
    }
}

/// Where a tile differs from two generations ago, with its vectors ORed together.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Changes {
    /// Of all eight vectors. Each lane is ORed with the next too, so lanes 0 and 2 between them cover every row.
    pub anywhere: Rows,
    /// Of only the two vectors that hold the shared rows: the two at the edge that a neighbour reads next.
    pub in_shared_rows: Rows,
}

impl Changes {
    /// Whether the tile itself reads a changed cell, then its neighbours across, down and diagonally.
    #[inline(always)]
    pub fn seen_by<const ODD: bool>(&self) -> [bool; 4] {
        let (shared_columns, shared_lane) = if ODD { (0b11, 0) } else { (0b11 << 30, 3) };
        let (columns, shared_rows) = (self.anywhere.0[0] | self.anywhere.0[2], self.in_shared_rows.0[shared_lane]);
        [columns != 0, columns & shared_columns != 0, shared_rows != 0, shared_rows & shared_columns != 0]
    }
}

/// What stepping a tile reads. From even to odd the cells that it writes lie one further south-east, so it reads only
/// east and south; from odd to even, only west and north.
///
/// The kernel writes the shared rows first. From even to odd those are the southernmost, so it is fed from south to north,
/// and sees the tile upside down.
pub trait Neighbours<V: Ops, const ODD: bool> {
    /// Vector `k` of the tile (0), or of its neighbour across (1), down (2) or diagonally (3).
    fn load(&self, tile: usize, k: usize) -> V;

    /// Input vector `k` of ten, for the tile (`column` 0) or its neighbour across (1). The first two take rows from the
    /// neighbour down, and the other eight are the tile's own.
    #[inline(always)]
    fn rows(&self, column: usize, k: usize) -> V {
        match (ODD, k) {
            (false, ..2) => self.load(column, 1 - k).north(self.load(column + 2, 1 - k)),
            (false, _) => self.load(column, 9 - k),
            (true, ..2) => self.load(column, k + 6).south(self.load(column + 2, k + 6)),
            (true, _) => self.load(column, k - 2),
        }
    }

    #[inline(always)]
    fn trio(&self, k: usize) -> Trio<V> {
        let (own, across) = (self.rows(0, k), self.rows(1, k));
        if ODD {
            Trio {
                west: own.east::<2>().or(across.west::<30>()),
                centre: own.east::<1>().or(across.west::<31>()),
                east: own,
            }
        } else {
            Trio {
                west: own,
                centre: own.west::<1>().or(across.east::<31>()),
                east: own.west::<2>().or(across.east::<30>()),
            }
        }
    }
}

/// The kernel's input and output for one tile, or for two if the vector is twice as wide. Each tile's part is a *way*.
pub struct TileWindow<'a, V, const ODD: bool> {
    /// The tile and its neighbours across, down and diagonally, for each way.
    from: [[&'a Tile; 4]; 2],
    to: &'a mut [Tile],
    ids: [usize; 2],
    changed: V,
    changes: &'a mut [Changes],
}

impl<'a, V: Lanes, const ODD: bool> TileWindow<'a, V, ODD> {
    #[inline(always)]
    pub fn new(from: [[&'a Tile; 4]; 2], to: &'a mut [Tile], ids: [usize; 2], changes: &'a mut [Changes]) -> Self {
        Self { from, to, ids, changed: V::load(&Rows([0; 4]), &Rows([0; 4])), changes }
    }
}

impl<V: Lanes, const ODD: bool> Neighbours<V, ODD> for TileWindow<'_, V, ODD> {
    #[inline(always)]
    fn load(&self, tile: usize, k: usize) -> V {
        V::load(&self.from[0][tile].0[k], &self.from[1][tile].0[k])
    }
}

impl<V: Lanes, const ODD: bool> Window<V> for TileWindow<'_, V, ODD> {
    #[inline(always)]
    fn read<const K: usize>(&self) -> Trio<V> {
        self.trio(K)
    }

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: V) {
        let k = if ODD { K } else { 7 - K };
        let change = next.xor(V::load(&self.to[self.ids[0]].0[k], &self.to[self.ids[V::WAYS - 1]].0[k]));
        self.changed = self.changed.or(change);
        if K == 7 {
            self.changed = self.changed.or(self.changed.north(self.changed));
        }
        unroll!(WAY in [0, 1] {
            if WAY < V::WAYS {
                self.to[self.ids[WAY]].0[k] = next.way(WAY);
                // Only the last store is needed. Without the others, V8 delays all the ORs and runs out of registers.
                if K % 2 == 1 && K > 1 {
                    self.changes[WAY].anywhere = self.changed.way(WAY);
                }
                if K == 1 {
                    self.changes[WAY].in_shared_rows = self.changed.way(WAY);
                }
            }
        });
    }
}
