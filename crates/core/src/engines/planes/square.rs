//! A square of 32×32 cells, held as bit planes, and the view that a step has of the squares around it.

use super::part::Part;
use crate::kernel::{AnyKernel, Kernel, Lanes, Narrow, Ops, Rows, Trio, Window, unroll};

pub const SQUARE_LEVEL: u32 = 5;

/// One bit for each cell of a square, in the kernel's order: lane `j` of vector `k` is row `8j + k`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Plane(pub [Rows; 8]);

impl Plane {
    pub const EMPTY: Self = Self([Rows([0; 4]); 8]);
    pub const FULL: Self = Self([Rows([u32::MAX; 4]); 8]);

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8].0[y / 8 % 4]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 8].0[y / 8 % 4]
    }

    pub fn rows(&self) -> [u32; 32] {
        std::array::from_fn(|y| self.row(y))
    }

    pub fn from_rows(rows: &[u32; 32]) -> Self {
        Self(std::array::from_fn(|k| Rows(std::array::from_fn(|j| rows[8 * j + k]))))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        Vectors::of(self).is_empty()
    }

    pub fn population(&self) -> u32 {
        self.0.iter().flat_map(|rows| rows.0).map(u32::count_ones).sum()
    }
}

/// A plane in registers, to do logic on.
#[derive(Clone, Copy)]
pub struct Vectors([Narrow; 8]);

macro_rules! each_vector {
    ($($operation:ident),*) => {$(
        #[inline(always)]
        pub fn $operation(mut self, other: Self) -> Self {
            unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { self.0[K] = self.0[K].$operation(other.0[K]) });
            self
        }
    )*};
}

impl Vectors {
    each_vector!(and, or, xor, and_not);

    #[inline(always)]
    pub fn of(plane: &Plane) -> Self {
        let mut vectors = [Narrow::load(&plane.0[0], &plane.0[0]); 8];
        unroll!(K in [1, 2, 3, 4, 5, 6, 7] { vectors[K] = Narrow::load(&plane.0[K], &plane.0[K]) });
        Self(vectors)
    }

    #[inline(always)]
    pub fn store(self, plane: &mut Plane) {
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { plane.0[K] = self.0[K].way(0) });
    }

    #[inline(always)]
    pub fn plane(self) -> Plane {
        let mut plane = Plane::EMPTY;
        self.store(&mut plane);
        plane
    }

    /// The rows of each lane, ORed together.
    #[inline(always)]
    fn folded(self) -> [u32; 4] {
        let mut all = self.0[0];
        unroll!(K in [1, 2, 3, 4, 5, 6, 7] { all = all.or(self.0[K]) });
        all.way(0).0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.folded();
        a | b | c | d == 0
    }

    /// It covers all the set bits. It is exact at the square's own edges, but within it only to eight rows.
    #[inline(always)]
    pub fn rough_bounds(self) -> Option<Part> {
        let [a, b, c, d] = self.folded();
        let bands = u32::from(a != 0) | u32::from(b != 0) << 1 | u32::from(c != 0) << 2 | u32::from(d != 0) << 3;
        let (last_band, columns) = (bands.checked_ilog2()?, a | b | c | d);
        let (first_row, last_row) = (self.0[0].way(0).0[0], self.0[7].way(0).0[3]);
        Some(Part {
            west: columns.trailing_zeros() as i16,
            north: (8 * bands.trailing_zeros()).max((first_row == 0).into()) as i16,
            east: 32 - columns.leading_zeros() as i16,
            south: (8 * last_band + 8).min(32 - u32::from(last_row == 0)) as i16,
        })
    }
}

/// The cells that are set in any of `planes`.
#[inline(always)]
pub fn union(planes: &[Plane]) -> Vectors {
    let mut all = Vectors::of(&Plane::EMPTY);
    for plane in planes {
        all = all.or(Vectors::of(plane));
    }
    all
}

/// The cells that differ in any of the planes that both have.
#[inline(always)]
pub fn difference(these: &[Plane], those: &[Plane]) -> Vectors {
    let mut all = Vectors::of(&Plane::EMPTY);
    for bit in 0..these.len().min(those.len()) {
        all = all.or(Vectors::of(&these[bit]).xor(Vectors::of(&those[bit])));
    }
    all
}

/// How a tile's planes are stored. Its squares are in reading order, and each has a plane for every bit of a state,
/// the lowest first, and then one for its stepper's notes.
#[derive(Clone, Copy)]
pub struct Layout {
    /// A tile is `2^level` cells a side.
    pub level: u32,
    pub state_planes: usize,
}

impl Layout {
    #[inline(always)]
    pub fn square_planes(self) -> usize {
        self.state_planes + 1
    }

    pub fn tile_planes(self) -> usize {
        self.square_planes() << (2 * (self.level - SQUARE_LEVEL))
    }

    /// A tile's cells, from its own corner.
    #[inline(always)]
    pub fn tile(self) -> Part {
        Part { west: 0, north: 0, east: 1 << self.level, south: 1 << self.level }
    }

    /// Where in the store a square's planes are. `column` and `row` count squares, and wrap round the tile.
    #[inline(always)]
    pub fn square(self, tile: u32, (column, row): (i64, i64)) -> std::ops::Range<usize> {
        let (bits, planes) = (self.level - SQUARE_LEVEL, self.square_planes());
        let within = |place: i64| place as usize & ((1 << bits) - 1);
        let start = ((((tile as usize) << bits | within(row)) << bits) | within(column)) * planes;
        start..start + planes
    }
}

/// This generation of a tile and its eight neighbours. Places are counted from the middle tile's corner.
pub struct Around<'a> {
    pub store: &'a [Plane],
    pub layout: Layout,
    pub tiles: [u32; 9],
}

impl<'a> Around<'a> {
    #[inline(always)]
    pub fn square(&self, column: i64, row: i64) -> &'a [Plane] {
        let bits = self.layout.level - SQUARE_LEVEL;
        let tile = self.tiles[(4 + 3 * (row >> bits) + (column >> bits)) as usize];
        &self.store[self.layout.square(tile, (column, row))]
    }

    /// One plane of each of the nine tiles, where a tile is a single square.
    #[inline(always)]
    pub fn nine(&self, plane: usize) -> Nine<'a> {
        let (mut nine, planes) = ([&Plane::EMPTY; 9], self.layout.square_planes());
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] { nine[I] = &self.store[self.tiles[I] as usize * planes + plane] });
        Nine(nine)
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        let planes = &self.square(x >> SQUARE_LEVEL, y >> SQUARE_LEVEL)[..self.layout.state_planes];
        planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.row(y as usize % 32) >> (x & 31) & 1) as u8)
    }
}

/// One plane of a square and of its neighbours, in reading order.
pub struct Nine<'a>(pub [&'a Plane; 9]);

impl Nine<'_> {
    /// For each cell of the middle square, what `kernel` makes of its 3×3 neighbourhood.
    pub fn through(&self, kernel: &mut AnyKernel) -> Plane {
        let mut window = Bordered { nine: self, next: Plane::EMPTY };
        match kernel {
            AnyKernel::Life(life) => life.step(&mut window),
            AnyKernel::Circuit(circuit) => circuit.step(&mut window),
        }
        window.next
    }

    /// Row `y` of the middle square, for `y` from -1 to 32, after the cell west of it and before the cell east of it.
    #[inline(always)]
    pub fn long_row(&self, y: i64) -> u64 {
        let (first, y) = ((3 + 3 * (y >> SQUARE_LEVEL)) as usize, y as usize % 32);
        let (west, middle, east) = (self.0[first].row(y), self.0[first + 1].row(y), self.0[first + 2].row(y));
        u64::from(west >> 31) | u64::from(middle) << 1 | u64::from(east & 1) << 33
    }

    /// Vector `k - 1` of a column of three squares, for `k` from 0 to 9.
    #[inline(always)]
    fn vector<V: Lanes>(&self, column: usize, k: usize) -> V {
        let load = |row: usize, k: usize| V::load(&self.0[3 * row + column].0[k], &self.0[3 * row + column].0[k]);
        match k {
            0 => load(1, 7).south(load(0, 7)),
            9 => load(1, 0).north(load(2, 0)),
            _ => load(1, k - 1),
        }
    }
}

struct Bordered<'a> {
    nine: &'a Nine<'a>,
    next: Plane,
}

impl Window<Narrow> for Bordered<'_> {
    #[inline(always)]
    fn read<const K: usize>(&self) -> Trio<Narrow> {
        let (west, centre, east): (Narrow, Narrow, Narrow) =
            (self.nine.vector(0, K), self.nine.vector(1, K), self.nine.vector(2, K));
        Trio { west: centre.east::<1>().or(west.west::<31>()), centre, east: centre.west::<1>().or(east.east::<31>()) }
    }

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: Narrow) {
        self.next.0[K] = next.way(0);
    }
}
