//! A set of tiles, a bit each, that can be walked in the order of memory at little cost for those that are not in it.
//!
//! Threads may share one, so long as no two touch the same word. So its bits are atomic, but are never fought over.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::engines::mesh::TileId;
use crate::memory::{self, Full};

pub const TILES_PER_WORD: usize = 64;
const WORDS_PER_PAGE: usize = 64;

/// It has its cache lines to itself, so that writing it does not slow a thread that is reading something else.
#[repr(C, align(64))]
struct Page {
    words: [AtomicU64; WORDS_PER_PAGE],
    /// If not, the words are all zero.
    is_used: AtomicBool,
}

impl Page {
    fn blank() -> Self {
        Self { words: [const { AtomicU64::new(0) }; WORDS_PER_PAGE], is_used: AtomicBool::new(false) }
    }
}

impl Clone for Page {
    fn clone(&self) -> Self {
        let copy = Self { is_used: self.is_used.load(Relaxed).into(), ..Self::blank() };
        copy.words.iter().zip(&self.words).for_each(|(copy, word)| copy.store(word.load(Relaxed), Relaxed));
        copy
    }
}

#[derive(Clone, Default)]
pub struct TileSet {
    pages: Vec<Page>,
    words: usize,
}

impl TileSet {
    /// Makes room for the ids below `end`.
    pub fn cover(&mut self, end: usize) -> Result<(), Full> {
        while self.pages.len() * WORDS_PER_PAGE * TILES_PER_WORD < end {
            memory::push(&mut self.pages, Page::blank())?;
        }
        self.words = self.words.max(end.div_ceil(TILES_PER_WORD));
        Ok(())
    }

    #[inline(always)]
    pub fn word(&self, word: usize) -> u64 {
        self.pages.get(word / WORDS_PER_PAGE).map_or(0, |page| page.words[word % WORDS_PER_PAGE].load(Relaxed))
    }

    #[inline(always)]
    pub fn add_word(&self, word: usize, bits: u64) {
        let page = &self.pages[word / WORDS_PER_PAGE];
        let word = &page.words[word % WORDS_PER_PAGE];
        // Writing what is there already would take the line away from the other threads.
        if bits & !word.load(Relaxed) != 0 {
            word.store(word.load(Relaxed) | bits, Relaxed);
            page.is_used.store(true, Relaxed);
        }
    }

    #[inline(always)]
    pub fn add(&self, id: TileId) {
        self.add_word(id as usize / TILES_PER_WORD, 1 << (id as usize % TILES_PER_WORD));
    }

    /// Empties it, and shows `each` the ids that it had.
    #[inline(always)]
    pub fn take_all(&mut self, mut each: impl FnMut(TileId)) {
        let mut first = 0;
        for page in &mut self.pages {
            if std::mem::take(page.is_used.get_mut()) {
                let mut word = 0;
                while word < WORDS_PER_PAGE.min(self.words - first) {
                    each_id(first + word, std::mem::take(page.words[word].get_mut()), &mut each);
                    word += 1;
                }
            }
            first += WORDS_PER_PAGE;
        }
    }
}

#[inline(always)]
pub fn each_id(word: usize, mut bits: u64, mut each: impl FnMut(TileId)) {
    while bits != 0 {
        each((word * TILES_PER_WORD) as TileId + bits.trailing_zeros());
        bits &= bits - 1;
    }
}
