//! The base case: 32×32 cells through up to eight generations, in vector registers.

use crate::kernel::{Kernel, Lanes, Narrow, Rows, Trio, Window};
use crate::tree::Leaf;

/// Nothing outside the square is known, so one ring of cells goes wrong in each generation.
/// After eight, the central 16×16 are still right.
struct Square<V> {
    now: [V; 8],
    next: [V; 8],
}

impl<V: Lanes> Window<V> for Square<V> {
    #[inline(always)]
    fn read<const K: usize>(&self) -> Trio<V> {
        let centre = match K {
            0 => self.now[7].south(self.now[7]),
            9 => self.now[0].north(self.now[0]),
            _ => self.now[K - 1],
        };
        Trio { west: centre.east::<1>(), centre, east: centre.west::<1>() }
    }

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: V) {
        self.next[K] = next;
    }
}

/// The middle of four leaves, `generations` on.
#[inline(never)]
pub fn step(kernel: &mut impl Kernel, [nw, ne, sw, se]: &[Leaf; 4], generations: u32) -> Leaf {
    let now = std::array::from_fn(|k| {
        let west = Rows([nw.0[k] & 0xffff, nw.0[k] >> 16, sw.0[k] & 0xffff, sw.0[k] >> 16]);
        let east = Rows([ne.0[k] & 0xffff, ne.0[k] >> 16, se.0[k] & 0xffff, se.0[k] >> 16]);
        Narrow::load(&west, &west).or(Narrow::load(&east, &east).east::<16>())
    });
    let mut square = Square { now, next: now };
    for _ in 0..generations {
        kernel.step(&mut square);
        square.now = square.next;
    }
    Leaf(square.now.map(|vector| {
        let [_, north, south, _] = vector.way(0).0;
        (north >> 8 & 0xffff) | (south >> 8) << 16
    }))
}

/// The middle of four leaves, as it is.
pub fn centre([nw, ne, sw, se]: &[Leaf; 4]) -> Leaf {
    Leaf(std::array::from_fn(|k| nw.0[k] >> 24 | (ne.0[k] >> 8 & 0xff00) | (sw.0[k] << 8 & 0xff_0000) | se.0[k] << 24))
}
