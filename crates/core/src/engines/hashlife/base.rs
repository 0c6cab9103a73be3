//! The base case: 32×32 cells through up to eight generations, by vector logic.
//!
//! The textbook recursion goes down to 4×4 cells. Stepping a larger square directly is quicker than looking up its parts.
//!
//! ```text
//!   a leaf is 16×16 cells, in 8 words          four leaves are 32×32 cells, in 8 vectors of 4 lanes
//!
//!            high half   low half                         lane 0   lane 1   lane 2   lane 3
//!   word k   row k + 8   row k                 vector k   row k    k + 8    k + 16   k + 24
//! ```
//!
//! So the rows to the north and south of a vector's rows are simply the vectors before and after it.

#[cfg(feature = "compiled")]
use crate::kernel::{AnyKernel, compiled::Compiled};
use crate::kernel::{Kernel, Lanes, Narrow, Ops, Rows, Trio, Window, unroll};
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
        trio(Narrow::load(rows, rows), K)
    }

    #[inline(always)]
    fn write<const K: usize>(&mut self, next: Narrow) {
        self.next[K] = next.way(0);
    }
}

/// A kernel reads ten vectors to write eight. This is its `k`th, made from vector `k - 1`, with its copies shifted west and
/// east. The first and the last wrap round to the other end, and so are moved by a lane.
#[inline(always)]
fn trio<V: Ops>(rows: V, k: usize) -> Trio<V> {
    let centre = match k {
        0 => rows.south(rows),
        9 => rows.north(rows),
        _ => rows,
    };
    Trio { west: centre.east::<1>(), centre, east: centre.west::<1>() }
}

/// The middle of four leaves, `generations` on.
#[inline(never)]
pub fn step(kernel: &mut impl Kernel, leaves: [&[u32; 8]; 4], generations: u32) -> Leaf {
    // The two squares swap by address, which keeps them in memory. Held in registers they spill, at thrice the cost.
    let (mut now, mut next) = (&mut square_of(leaves), &mut [Rows([0; 4]); 8]);
    let mut left = generations;
    while left > 0 {
        kernel.step(&mut Square { now, next });
        (now, next, left) = (next, now, left - 1);
    }
    middle_of(now)
}

/// The rows of every cell that lives in any of generations 0 to 7, without the rings that have gone wrong by then.
pub fn trail(kernel: &mut impl Kernel, leaves: [&[u32; 8]; 4]) -> [u32; 32] {
    let (mut now, mut next, mut trail) = (&mut square_of(leaves), &mut [Rows([0; 4]); 8], [0; 32]);
    for rings in 0..8 {
        let columns = u32::MAX << rings & u32::MAX >> rings;
        (rings..32 - rings).for_each(|y| trail[y] |= now[y % 8].0[y / 8] & columns);
        kernel.step(&mut Square { now, next });
        (now, next) = (next, now);
    }
    trail
}

/// The loop in `step`, for a rule that is not Life, written out as wasm.
#[cfg(feature = "compiled")]
pub fn compile(kernel: &AnyKernel) -> Option<Compiled> {
    let AnyKernel::Circuit(circuit) = kernel else { return None };
    Compiled::new(&|writer| {
        let ([generations, now, next, ..], place) = (writer.arguments(), |k: usize| k % 8 * size_of::<Rows>());
        writer.repeat(generations, &|| {
            circuit.write_out(&|k| trio(now.load(place(k + 7)), k), &mut |k, rows| next.store(place(k), rows));
            now.swap(next);
        });
    })
}

/// As `step`. `None` if the host cannot run it.
#[cfg(feature = "compiled")]
#[inline(never)]
#[allow(unsafe_code)]
pub fn step_compiled(compiled: &Compiled, leaves: [&[u32; 8]; 4], generations: u32) -> Option<Leaf> {
    let mut squares = [square_of(leaves), [Rows([0; 4]); 8]];
    let [now, next] = squares.each_mut().map(|square| square.as_mut_ptr().expose_provenance());
    // SAFETY: the code reaches only the two squares.
    let has_run = unsafe { compiled.run([generations as usize, now, next, 0, 0, 0]) };
    has_run.then(|| middle_of(&squares[generations as usize % 2]))
}

#[inline(always)]
fn square_of([nw, ne, sw, se]: [&[u32; 8]; 4]) -> [Rows; 8] {
    let mut square = [Rows([0; 4]); 8];
    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (north, south) = (long_rows(nw[K], ne[K]), long_rows(sw[K], se[K]));
        square[K] = Rows([north.0, north.1, south.0, south.1]);
    });
    square
}

#[inline(always)]
fn middle_of(square: &[Rows; 8]) -> Leaf {
    let mut leaf = Leaf([0; 8]);
    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { leaf.0[K] = (square[K].0[1] >> 8 & 0xffff) | (square[K].0[2] >> 8) << 16 });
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
