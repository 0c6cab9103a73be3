//! A list of entries that grows and shrinks a page at a time.
//!
//! One long array would have to be copied whenever it grew, or else reserved whole at the start. Pages are never
//! copied, and those that one universe gives back fit any other.

use std::ops::{Index, IndexMut};

use super::{Entry, Id};
use crate::memory::{self, Full};

/// Entries on a page: 64 KiB.
const PAGE: usize = 1 << 11;

type Page = Box<[Entry; PAGE]>;

#[derive(Clone)]
pub(super) struct Arena {
    pages: Vec<Page>,
    len: usize,
}

impl Arena {
    /// It starts with the entry for `EMPTY`.
    pub fn new() -> Self {
        Self { pages: vec![into_page(vec![Entry::default(); PAGE])], len: 1 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.pages.len() * PAGE
    }

    pub fn new_page() -> Result<Page, Full> {
        memory::zeros(PAGE).map(into_page)
    }

    pub fn add_page(&mut self, page: Page) -> Result<(), Full> {
        memory::push(&mut self.pages, page)
    }

    /// There must be capacity for it.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let id = self.len as Id;
        self[id] = entry;
        self.len += 1;
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.pages.truncate(len.div_ceil(PAGE));
    }
}

/// By way of a `Vec`, since `Box::new` cannot be refused and would build the page on the stack.
fn into_page(entries: Vec<Entry>) -> Page {
    entries.try_into().unwrap_or_else(|_| unreachable!())
}

impl Index<Id> for Arena {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, id: Id) -> &Entry {
        &self.pages[id as usize / PAGE][id as usize % PAGE]
    }
}

impl IndexMut<Id> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Entry {
        &mut self.pages[id as usize / PAGE][id as usize % PAGE]
    }
}
