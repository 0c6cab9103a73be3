//! Garbage collection: find what is reachable, then slide the survivors down, so that they stay in the order they were made.

use super::{EMPTY, Forest, Id};
use crate::memory::{self, Full};

/// A flag for each id.
#[derive(Clone)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub fn zeros(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    pub fn widen(&mut self, count: usize) -> Result<(), Full> {
        let words = count.div_ceil(64).max(self.0.len());
        memory::reserve(&mut self.0, words)?;
        self.0.resize(words, 0);
        Ok(())
    }

    #[inline]
    pub fn get(&self, id: Id) -> bool {
        self.0[id as usize / 64] >> (id % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, id: Id) {
        self.0[id as usize / 64] |= 1 << (id % 64);
    }

    #[inline]
    fn clear(&mut self, id: Id) {
        self.0[id as usize / 64] &= !(1 << (id % 64));
    }
}

impl Forest {
    /// Frees all that `root` and `pinned` do not reach, and renumbers them. Pinned nodes keep their results;
    /// other survivors do so if `keep_results`, or if the result survives anyway. The table is left unfinished.
    pub(crate) fn collect(&mut self, root: &mut Id, pinned: &mut [Id], keep_results: bool) {
        self.compact(root, pinned, keep_results);
        self.clear_table();
    }

    pub(super) fn compact(&mut self, root: &mut Id, pinned: &mut [Id], keep_results: bool) {
        let live = self.reachable(*root, pinned, keep_results);
        let mut total = 0;
        let counts = live.0.iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        });
        let before: Vec<Id> = counts.collect();
        let renumber =
            |id: Id| before[id as usize / 64] + (live.0[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones();

        let mut kept = 1;
        for id in (1..self.len() as Id).filter(|&id| live.get(id)) {
            let mut entry = *self.entry(id);
            if self.is_leaf.get(id) {
                self.is_leaf.set(kept);
            } else {
                self.is_leaf.clear(kept);
                entry.set_children(entry.children().map(renumber));
                let (result, tag) = if live.get(entry.result()) { (entry.result(), entry.tag()) } else { (EMPTY, 0) };
                entry.set_result(renumber(result), tag);
            }
            *self.entry_mut(kept) = entry;
            kept += 1;
        }
        (kept..self.len() as Id).for_each(|id| self.is_leaf.clear(id));
        self.entries.truncate(kept as usize);
        for id in pinned.iter_mut().chain([root]) {
            *id = renumber(*id);
        }
    }

    fn reachable(&self, root: Id, pinned: &[Id], keep_results: bool) -> Bits {
        let mut live = Bits::zeros(self.len());
        live.set(EMPTY);
        let mut pending = vec![root];
        for &id in pinned {
            pending.push(id);
            if !self.is_leaf.get(id) {
                pending.push(self.entry(id).result());
            }
        }
        while let Some(id) = pending.pop() {
            if !live.get(id) {
                live.set(id);
                if !self.is_leaf.get(id) {
                    pending.extend_from_slice(&self.entry(id).0[..if keep_results { 5 } else { 4 }]);
                }
            }
        }
        live
    }
}
