//! Stepping one tile: reading across its edges, and noting which edges changed.

use crate::kernel::{Lanes, Rows, Trio, Window};

/// One generation of 32×32 cells, in two cache lines. Lane `j` of vector `k` is row `8j + k`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Tile(pub [Rows; 8]);

impl Tile {
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8].0[y / 8]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8].0[y / 8]
    }
}

/// Who must be stepped next, because cells that they read differ from two generations ago.
#[derive(Clone, Copy)]
pub struct Changes {
    pub own: bool,
    /// The neighbours across, down and diagonally.
    pub ahead: [bool; 3],
}

/// Steps one tile for each way of the vector. From even to odd the cells that it writes lie one further south-east,
/// so it reads only east and south; from odd to even, only west and north.
pub struct Stagger<'a, V, const ODD: bool> {
    /// The tile and its neighbours across, down and diagonally, for each way.
    from: [[&'a Tile; 4]; 2],
    to: &'a mut [Tile],
    ids: [usize; 2],
    changed: V,
    /// Changes in the two vectors that hold the far rows.
    changed_near_end: V,
}

impl<'a, V: Lanes, const ODD: bool> Stagger<'a, V, ODD> {
    #[inline(always)]
    pub fn new(from: [[&'a Tile; 4]; 2], to: &'a mut [Tile], ids: [usize; 2]) -> Self {
        let nothing = V::load(&Rows::default(), &Rows::default());
        Self { from, to, ids, changed: nothing, changed_near_end: nothing }
    }

    #[inline(always)]
    fn load(&self, tile: usize, k: usize) -> V {
        V::load(&self.from[0][tile].0[k], &self.from[1][tile].0[k])
    }

    /// The `K`th of ten vectors of the tile (`column` 0) or of its neighbour across (1).
    #[inline(always)]
    fn rows<const K: usize>(&self, column: usize) -> V {
        match (ODD, K) {
            (false, 8..) => self.load(column, K - 8).north(self.load(column + 2, K - 8)),
            (false, _) => self.load(column, K),
            (true, ..2) => self.load(column, K + 6).south(self.load(column + 2, K + 6)),
            (true, _) => self.load(column, K - 2),
        }
    }

    #[inline(always)]
    pub fn changes(&self, way: usize) -> Changes {
        let far_columns: u32 = if ODD { 0b11 } else { 0b11 << 30 };
        let anywhere = self.changed.or(self.changed_near_end);
        let halves = anywhere.or(anywhere.north(anywhere)).way(way).0;
        let columns = halves[0] | halves[2];
        let far_rows = self.changed_near_end.way(way).0[if ODD { 0 } else { 3 }];
        Changes { own: columns != 0, ahead: [columns & far_columns != 0, far_rows != 0, far_rows & far_columns != 0] }
    }
}

impl<V: Lanes, const ODD: bool> Window<V> for Stagger<'_, V, ODD> {
    #[inline(always)]
    fn read<const K: usize>(&self) -> Trio<V> {
        let (own, across) = (self.rows::<K>(0), self.rows::<K>(1));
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

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: V) {
        let change = next.xor(V::load(&self.to[self.ids[0]].0[K], &self.to[self.ids[V::WAYS - 1]].0[K]));
        if if ODD { K < 2 } else { K >= 6 } {
            self.changed_near_end = self.changed_near_end.or(change);
        } else {
            self.changed = self.changed.or(change);
        }
        for way in 0..V::WAYS {
            self.to[self.ids[way]].0[K] = next.way(way);
        }
    }
}
