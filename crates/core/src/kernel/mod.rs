//! A rule as vector logic. `simd`'s tiles and HashLife's leaves share it.
//!
//! A square of 32×32 cells is eight vectors, and lane `j` of vector `k` is row `8j + k`. So the rows above and
//! below a vector are simply the vectors beside it, and only the first and last need their lanes moved.

mod circuit;
#[cfg(feature = "compiled")]
pub mod compiled;
mod lanes;
mod life;
mod synthesis;

pub use circuit::Circuit;
pub use lanes::{Lanes, Narrow, Ops, Rows, VectorWork, least_xor, on_widest, pack_flags};
pub use life::Life;

use crate::rule::Table;

/// Four rows, as seen from each of their cells.
#[derive(Clone, Copy)]
pub struct Trio<V> {
    pub west: V,
    pub centre: V,
    pub east: V,
}

/// Where a kernel reads a square and writes its next generation.
pub trait Window<V: Lanes> {
    /// Vector `K - 1`, for `K` from 0 to 9.
    fn read<const K: usize>(&self) -> Trio<V>;
    fn write<const K: usize>(&mut self, next: V);
}

pub trait Kernel {
    fn step<V: Lanes>(&mut self, window: &mut impl Window<V>);

    /// About how many units of a budget one square costs.
    fn cost(&self) -> u64;
}

/// Repeats a statement with `$k` as a constant, so that each vector stays in a register.
macro_rules! unroll {
    ($k:ident in [$($value:literal),*] $body:block) => { $({ const $k: usize = $value; $body })* };
}
pub(crate) use unroll;

/// The best kernel for one table.
#[derive(Clone)]
pub enum AnyKernel {
    Life(Life),
    Circuit(Circuit),
}

impl AnyKernel {
    pub fn new(table: Table) -> Self {
        if table == Table::life() { Self::Life(Life) } else { Self::Circuit(Circuit::new(table)) }
    }

    pub fn cost(&self) -> u64 {
        match self {
            Self::Life(life) => life.cost(),
            Self::Circuit(circuit) => circuit.cost(),
        }
    }

    /// The same rule, for a window that runs from south to north.
    pub fn upside_down(mut self) -> Self {
        if let Self::Circuit(circuit) = &mut self {
            circuit.swap_north_and_south();
        }
        self
    }
}

#[cfg(test)]
mod tests;
