//! Growing within a memory limit, without ever aborting.

use crate::{Code, Error};

/// A store has reached its limit, or the system has no more to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full;

impl From<Full> for Error {
    fn from(_: Full) -> Self {
        Self::new(Code::Memory, "the pattern does not fit within the memory limit")
    }
}

/// The capacity that follows `now` on the way to `most`.
///
/// Wasm memory never shrinks, so outgrown buffers add up. Long strides, and the last of them taken at once, keep their
/// sum to a fraction of the limit, and pages that are never touched cost nothing.
pub fn next_capacity(now: usize, most: usize) -> usize {
    let next = now.saturating_mul(4).max(64);
    if next > most / 8 { most } else { next }
}

/// Makes room for `capacity` items in all.
pub fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Full> {
    items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| Full)
}

/// Grows a store of `now` items by `reserve`, settling for a small step where the system refuses a large one.
pub fn grow(now: usize, most: usize, mut reserve: impl FnMut(usize) -> Result<(), Full>) -> Result<usize, Full> {
    let steps = [next_capacity(now, most), (now + now / 2).min(most)];
    steps.into_iter().find(|&capacity| capacity > now && reserve(capacity).is_ok()).ok_or(Full)
}
