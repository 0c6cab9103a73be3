/// A 3×3 neighbourhood is nine bits, in reading order from the top bit down.
pub mod cell {
    use crate::Symmetry;

    /// The north-west neighbour.
    pub const NW: usize = 1 << 8;
    /// The north one.
    pub const N: usize = 1 << 7;
    /// The north-east one.
    pub const NE: usize = 1 << 6;
    /// The west one.
    pub const W: usize = 1 << 5;
    /// The cell itself.
    pub const CENTRE: usize = 1 << 4;
    /// The east neighbour.
    pub const E: usize = 1 << 3;
    /// The south-west one.
    pub const SW: usize = 1 << 2;
    /// The south one.
    pub const S: usize = 1 << 1;
    /// The south-east one.
    pub const SE: usize = 1;

    /// All nine.
    pub const ALL: usize = 511;
    /// Life's eight neighbours.
    pub const MOORE: usize = ALL ^ CENTRE;
    /// The six that stand for a hexagon's.
    pub const HEXAGONAL: usize = MOORE ^ NE ^ SW;
    /// The four that share a side.
    pub const VON_NEUMANN: usize = N | W | E | S;

    /// The bit of the cell at (`dx`, `dy`) from the centre.
    pub const fn at(dx: i64, dy: i64) -> usize {
        1 << (4 - 3 * dy - dx)
    }

    /// The neighbourhood in which `alive(dx, dy)` says who lives.
    #[inline]
    pub fn gather(mut alive: impl FnMut(i64, i64) -> bool) -> usize {
        (0..9).fold(0, |cells, i| cells << 1 | usize::from(alive(i % 3 - 1, i / 3 - 1)))
    }

    /// The same neighbourhood, turned or mirrored about its centre.
    pub fn turned(cells: usize, symmetry: Symmetry) -> usize {
        gather(|dx, dy| {
            let (dx, dy) = symmetry.apply(dx, dy, 0);
            cells & at(dx, dy) != 0
        })
    }
}

/// The centre's next state, for each of the 512 neighbourhoods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Table(pub(crate) [u64; 8]);

impl Table {
    /// Asks `lives` about each of the 512 neighbourhoods.
    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        Self::tabulate(&lives)
    }

    fn tabulate(lives: &dyn Fn(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..=cell::ALL {
            words[cells / 64] |= u64::from(lives(cells)) << (cells % 64);
        }
        Self(words)
    }

    /// Conway's rule.
    pub fn life() -> Self {
        Self::from_fn(|cells| (cells & cell::MOORE).count_ones() == 3 || cells.count_ones() == 3)
    }

    /// Whether the centre of this neighbourhood lives in the next generation.
    #[inline]
    pub fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 != 0
    }
}
