//! Lending each thread its own part of one slice, which the borrow checker cannot follow.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

/// A slice of which several threads each write a part.
pub struct Parted<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: an item is only ever reached by one thread at a time, as `part` demands.
unsafe impl<T: Send> Sync for Parted<'_, T> {}

impl<'a, T> Parted<'a, T> {
    #[inline(always)]
    pub fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// # Safety
    /// No two parts that are in use at once may overlap.
    #[inline(always)]
    pub unsafe fn part(&self, Range { start, end }: Range<usize>) -> &'a mut [T] {
        assert!(start <= end && end <= self.len);
        // SAFETY: it lies within the slice, and the caller sees to the rest.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(start), end - start) }
    }

    /// # Safety
    /// As for `part`.
    #[inline(always)]
    pub unsafe fn item(&self, index: usize) -> &'a mut T {
        // SAFETY: that is the caller's promise.
        unsafe { &mut self.part(index..index + 1)[0] }
    }
}
