//! Asking for memory in ways that can be refused, since an ordinary allocation that fails ends the program.

use std::collections::TryReserveError;
use std::hash::Hash;

use crate::{Code, Error, Map};

/// Why a store cannot grow. It is as wide as an id, so that a result of either comes back in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Full {
    /// It has reached the limit that it was given.
    Limit,
    /// The system has no more to give.
    AddressSpace,
}

impl From<TryReserveError> for Full {
    fn from(_: TryReserveError) -> Self {
        Self::AddressSpace
    }
}

impl From<Full> for Error {
    fn from(full: Full) -> Self {
        let message = match full {
            Full::Limit => "the pattern does not fit within the memory limit",
            Full::AddressSpace => "the address space, which all boards share, is full",
        };
        Self::new(Code::Memory, message)
    }
}

/// Makes room for `capacity` items in all.
pub fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Full> {
    Ok(items.try_reserve_exact(capacity.saturating_sub(items.len()))?)
}

pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Full> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

pub fn zeros<T: Clone + Default>(count: usize) -> Result<Vec<T>, Full> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    items.resize(count, T::default());
    Ok(items)
}

/// Adds to a map that only saves time. One that cannot grow starts afresh.
pub fn remember<K: Eq + Hash, V>(known: &mut Map<K, V>, key: K, value: V) {
    if known.try_reserve(1).is_err() {
        known.clear();
    }
    known.insert(key, value);
}

/// Whether `bytes` could be had now, before work that has no way to be refused half way.
pub fn check_room(bytes: usize) -> Result<(), Full> {
    reserve(std::hint::black_box(&mut Vec::<u8>::new()), bytes)
}

/// As `reserve`, for a store that an engine keeps, and which therefore must leave headroom.
pub fn reserve_lasting<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Full> {
    if capacity > items.capacity() {
        let mut larger = Vec::new();
        reserve(&mut larger, capacity)?;
        check_headroom(larger.spare_capacity_mut(), capacity * size_of::<T>())?;
        larger.append(items);
        *items = larger;
    }
    Ok(())
}

/// Refuses a new `block`, of a store that has `store_bytes` in all, if it leaves too little of wasm's memory above it.
///
/// Engines that took the last byte would leave none to draw a board, to save it, or even to word the error. A small
/// store may go nearer to the end than a large one, so that a small pattern can still replace the one that filled it.
pub fn check_headroom<T>(block: &[T], store_bytes: usize) -> Result<(), Full> {
    let end = block.as_ptr_range().end.addr();
    let headroom = (end / 16).min(store_bytes.saturating_mul(64).max(1 << 20));
    if end_of_memory() - end >= headroom { Ok(()) } else { check_room(headroom) }
}

fn end_of_memory() -> usize {
    #[cfg(target_arch = "wasm32")]
    return std::arch::wasm32::memory_size(0).saturating_mul(1 << 16);
    #[cfg(not(target_arch = "wasm32"))]
    usize::MAX
}

/// Doubles a store of `now` items by `reserve`, or settles for a small step where the system refuses that.
///
/// The sizes are halves of `most`, quarters and so on. Wasm memory never shrinks, so a last step that was nearly no
/// step would need the limit twice over.
pub fn grow(now: usize, most: usize, reserve: &mut dyn FnMut(usize) -> Result<(), Full>) -> Result<(), Full> {
    if now >= most {
        return Err(Full::Limit);
    }
    let doubled = most >> (most / (now + 1).max(64)).max(1).ilog2();
    reserve(doubled).or_else(|_| reserve(doubled.min(now + 1 + now / 8)))
}
