//! The base case: 32×32 cells through up to eight generations, by vector logic.

use crate::kernel::{Kernel, Lanes, Narrow, Rows, Trio, Window, unroll};
use crate::tree::Leaf;

/// Nothing outside the square is known, so one ring of cells goes wrong in each generation.
/// After eight, the central 16×16 are still right.
struct Square<'a> {
    now: &'a [Rows; 8],
    next: &'a mut [Rows; 8],
}

impl Window<Narrow> for Square<'_> {
    #[inline(always)]
    fn read<const K: usize>(&self) -> Trio<Narrow> {
        let rows = &self.now[(K + 7) % 8];
        let rows = Narrow::load(rows, rows);
        let centre = match K {
            0 => rows.south(rows),
            9 => rows.north(rows),
            _ => rows,
        };
        Trio { west: centre.east::<1>(), centre, east: centre.west::<1>() }
    }

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: Narrow) {
        self.next[K] = next.way(0);
    }
}

/// The middle of four leaves, `generations` on.
#[inline(never)]
pub fn step(kernel: &mut impl Kernel, [nw, ne, sw, se]: [&[u32; 8]; 4], generations: u32) -> Leaf {
    // The two squares swap by address, which keeps them in memory. Held in registers they spill, at thrice the cost.
    let (mut now, mut next) = (&mut [Rows([0; 4]); 8], &mut [Rows([0; 4]); 8]);
    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (north, south) = (long_rows(nw[K], ne[K]), long_rows(sw[K], se[K]));
        now[K] = Rows([north.0, north.1, south.0, south.1]);
    });
    let mut left = generations;
    while left > 0 {
        kernel.step(&mut Square { now, next });
        (now, next, left) = (next, now, left - 1);
    }
    let mut leaf = Leaf([0; 8]);
    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { leaf.0[K] = (now[K].0[1] >> 8 & 0xffff) | (now[K].0[2] >> 8) << 16 });
    leaf
}

/// The two rows that one word of two leaves holds.
#[inline(always)]
fn long_rows(west: u32, east: u32) -> (u32, u32) {
    ((west & 0xffff) | east << 16, west >> 16 | (east & 0xffff_0000))
}

/// The middle of four leaves, as it is.
pub fn centre([nw, ne, sw, se]: [&[u32; 8]; 4]) -> Leaf {
    let mut leaf = Leaf([0; 8]);
    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
        leaf.0[K] = nw[K] >> 24 | (ne[K] >> 8 & 0xff00) | (sw[K] << 8 & 0xff_0000) | se[K] << 24;
    });
    leaf
}
