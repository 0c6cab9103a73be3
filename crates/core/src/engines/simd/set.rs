//! A set of tiles, a bit each, that can be walked in the order of memory at little cost for those that are not in it.
//!
//! Threads may share one, so long as no two touch the same word. So its bits are atomic, but are never fought over.

use std::ops::Range;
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
pub struct TileSet(Vec<Page>);

impl TileSet {
    /// Makes room for the ids below `end`.
    pub fn cover(&mut self, end: usize) -> Result<(), Full> {
        while self.0.len() * WORDS_PER_PAGE * TILES_PER_WORD < end {
            memory::push(&mut self.0, Page::blank())?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn word(&self, word: usize) -> u64 {
        self.0.get(word / WORDS_PER_PAGE).map_or(0, |page| page.words[word % WORDS_PER_PAGE].load(Relaxed))
    }

    /// If not, it is empty.
    #[inline(always)]
    pub fn is_used(&self) -> bool {
        self.0.iter().any(|page| page.is_used.load(Relaxed))
    }

    pub fn has(&self, id: TileId) -> bool {
        self.word(id as usize / TILES_PER_WORD) >> (id as usize % TILES_PER_WORD) & 1 != 0
    }

    #[inline(always)]
    pub fn add_word(&self, word: usize, bits: u64) {
        self.pages().add_word(word, bits);
    }

    pub fn add(&self, id: TileId) {
        self.pages().add_if(id, true);
    }

    /// For the hot loop, which would otherwise look up where they are after every store.
    #[inline(always)]
    pub fn pages(&self) -> Pages<'_> {
        Pages(&self.0)
    }

    /// Empties some `words`, and shows `each` those that were not empty, with their bits.
    #[inline(always)]
    pub fn take(&self, words: Range<usize>, mut each: impl FnMut(usize, u64)) {
        let mut word = words.start;
        while word < words.end
            && let Some(page) = self.0.get(word / WORDS_PER_PAGE)
        {
            let end = words.end.min((word / WORDS_PER_PAGE + 1) * WORDS_PER_PAGE);
            if page.is_used.load(Relaxed) {
                while word < end {
                    let bits = page.words[word % WORDS_PER_PAGE].load(Relaxed);
                    if bits != 0 {
                        page.words[word % WORDS_PER_PAGE].store(0, Relaxed);
                        each(word, bits);
                    }
                    word += 1;
                }
            }
            word = end;
        }
    }

    /// Notes that every word has been taken, which no one thread can tell.
    #[inline(always)]
    pub fn mark_empty(&mut self) {
        self.0.iter_mut().for_each(|page| *page.is_used.get_mut() = false);
    }

    /// Empties it, and shows `each` the ids that it had.
    pub fn take_all(&mut self, each: &mut dyn FnMut(TileId)) {
        self.take(0..self.0.len() * WORDS_PER_PAGE, |word, bits| each_id(word, bits, &mut *each));
        self.mark_empty();
    }

    pub fn clear(&mut self) {
        self.take_all(&mut |_| {});
    }
}

#[derive(Clone, Copy)]
pub struct Pages<'a>(&'a [Page]);

impl Pages<'_> {
    #[inline(always)]
    fn add_word(self, word: usize, bits: u64) {
        let page = &self.0[word / WORDS_PER_PAGE];
        let word = &page.words[word % WORDS_PER_PAGE];
        word.store(word.load(Relaxed) | bits, Relaxed);
        page.is_used.store(true, Relaxed);
    }

    /// With no branch.
    #[inline(always)]
    pub fn add_if(self, id: TileId, is_added: bool) {
        self.add_word(id as usize / TILES_PER_WORD, u64::from(is_added) << (id as usize % TILES_PER_WORD));
    }

    /// Takes id 0 out, and says whether it was in.
    #[inline(always)]
    pub fn take_first(self) -> bool {
        let word = &self.0[0].words[0];
        let bits = word.load(Relaxed);
        if bits & 1 != 0 {
            word.store(bits - 1, Relaxed);
        }
        bits & 1 != 0
    }
}

#[inline(always)]
pub fn each_id(word: usize, mut bits: u64, mut each: impl FnMut(TileId)) {
    while bits != 0 {
        each((word * TILES_PER_WORD) as TileId + bits.trailing_zeros());
        bits &= bits - 1;
    }
}
