//! The tiles that one thread has woken: a byte each, which is the cheapest thing for the hot loop to set.
//!
//! Finding them again means looking through every byte, 64 at a time. On a vast board that is nearly all asleep, that
//! would cost more than the stepping, so there the lines that may have flags are noted too.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ops::Range;

use super::set::{TILES_PER_WORD, TileSet, each_id};
use crate::engines::mesh::TileId;
use crate::kernel::pack_flags;
use crate::memory::{self, Full};

/// A cache line of flags, each 0 or 1. It has the same tiles as a word of a `TileSet`.
#[repr(C, align(64))]
struct Line(UnsafeCell<[u8; TILES_PER_WORD]>);

// SAFETY: a line is written through a shared reference only by `Flags::take`, whose caller keeps all others away from it.
unsafe impl Sync for Line {}

impl Line {
    fn blank() -> Self {
        Self([0; TILES_PER_WORD].into())
    }

    #[inline(always)]
    fn bits(&self) -> u64 {
        // SAFETY: as for `Sync`.
        pack_flags(unsafe { &*self.0.get() })
    }
}

impl Clone for Line {
    fn clone(&self) -> Self {
        // SAFETY: as for `Sync`.
        Self(unsafe { *self.0.get() }.into())
    }
}

#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Flags {
    lines: Vec<Line>,
    /// The lines that may have flags, unless any may.
    noted: TileSet,
    is_anywhere: bool,
}

impl Flags {
    /// Makes room for the ids below `end`.
    pub fn cover(&mut self, end: usize) -> Result<(), Full> {
        while self.lines.len() * TILES_PER_WORD < end {
            memory::push(&mut self.lines, Line::blank())?;
        }
        self.noted.cover(self.lines.len())
    }

    /// By id. Whoever sets any must call [`Self::note`] for it, or [`Self::note_everywhere`].
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: a line is its bytes and nothing else, and they are borrowed for as long as `self` is.
        unsafe { std::slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), self.lines.len() * TILES_PER_WORD) }
    }

    #[inline(always)]
    pub fn note(&mut self, id: TileId) {
        self.noted.add(id / TILES_PER_WORD as TileId);
    }

    #[inline(always)]
    pub fn note_everywhere(&mut self) {
        self.is_anywhere = true;
    }

    pub fn set(&mut self, id: TileId) {
        self.bytes()[id as usize] = 1;
        self.note(id);
    }

    pub fn bits(&self, line: usize) -> u64 {
        self.lines.get(line).map_or(0, Line::bits)
    }

    /// Clears some `lines` in `all`, and shows `each` those that had flags in any, with a bit for each flag.
    ///
    /// # Safety
    /// Nothing else may be using those lines.
    #[inline(always)]
    pub unsafe fn take(all: &[Self], lines: Range<usize>, mut each: impl FnMut(usize, u64)) {
        let mut next = lines.start;
        while next < lines.end {
            let (word, first) = (next / TILES_PER_WORD, next % TILES_PER_WORD);
            let (count, mut noted) = ((lines.end - next).min(TILES_PER_WORD - first), 0);
            for flags in all {
                noted |= if flags.is_anywhere { u64::MAX } else { flags.noted.word(word) };
            }
            each_id(
                word,
                noted & u64::MAX >> (TILES_PER_WORD - count) << first,
                #[inline(always)]
                |number| {
                    let mut in_any = 0;
                    for flags in all {
                        if let Some(line) = flags.lines.get(number as usize)
                            && let bits @ 1.. = line.bits()
                        {
                            // SAFETY: that is the caller's promise.
                            unsafe { *line.0.get() = [0; TILES_PER_WORD] };
                            in_any |= bits;
                        }
                    }
                    if in_any != 0 {
                        each(number as usize, in_any);
                    }
                },
            );
            next += count;
        }
    }

    /// Notes that every line has been taken, which no one thread can tell.
    #[inline(always)]
    pub fn mark_empty(&mut self) {
        self.is_anywhere = false;
        self.noted.take_all(|_| {});
    }

    pub fn clear(&mut self) {
        self.bytes().fill(0);
        self.mark_empty();
    }
}
