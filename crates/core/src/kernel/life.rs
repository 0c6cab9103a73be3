//! Conway's rule in 19 gates, after Tomas Rokicki, and the adders that other rules share.

use super::{Kernel, Lanes, Ops, Trio, Window, unroll};

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Ops> Sum<V> {
    #[inline(always)]
    fn of(a: V, b: V) -> Self {
        Self { ones: a.xor(b), twos: a.and(b) }
    }

    /// Only for a sum of two.
    #[inline(always)]
    fn plus(self, c: V) -> Self {
        Self { ones: self.ones.xor(c), twos: self.twos.or(self.ones.and(c)) }
    }
}

/// A row added up once, for the three rows that need it.
#[derive(Clone, Copy)]
pub struct AddedRow<V> {
    pub centre: V,
    sides: Sum<V>,
    all: Sum<V>,
}

impl<V: Ops> AddedRow<V> {
    #[inline(always)]
    pub fn new(Trio { west, centre, east }: Trio<V>) -> Self {
        let sides = Sum::of(west, east);
        Self { centre, sides, all: sides.plus(centre) }
    }

    /// The neighbour count, as one bit worth one and four bits worth two each.
    #[inline(always)]
    pub fn count(self, north: Self, south: Self) -> (V, [V; 4]) {
        let low = Sum::of(north.all.ones, self.sides.ones).plus(south.all.ones);
        (low.ones, [north.all.twos, self.sides.twos, south.all.twos, low.twos])
    }

    /// The neighbour count in binary, the lowest bit first.
    #[inline(always)]
    pub fn count_bits(self, north: Self, south: Self) -> [V; 4] {
        let (one, [a, b, c, d]) = self.count(north, south);
        let (odd, even) = ((a.xor(b), c.xor(d)), (a.and(b), c.and(d)));
        [one, odd.0.xor(odd.1), even.0.xor(even.1).or(odd.0.and(odd.1)), even.0.and(even.1)]
    }
}

#[derive(Clone)]
pub struct Life;

impl Kernel for Life {
    #[inline(always)]
    fn step<V: Lanes>(&mut self, window: &mut impl Window<V>) {
        let mut rows = [AddedRow::new(window.read::<0>()), AddedRow::new(window.read::<1>())];
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
            let ([north, middle], south) = (rows, AddedRow::new(window.read::<{ K + 2 }>()));
            let (one, [a, b, c, d]) = middle.count(north, south);
            let exactly_one_two = a.xor(b).xor(c.xor(d)).and(a.or(b).xor(c.or(d)));
            window.write::<K>(exactly_one_two.and(one.or(middle.centre)));
            rows = [middle, south];
        });
        let _ = rows;
    }

    fn cost(&self) -> u64 {
        1
    }
}
