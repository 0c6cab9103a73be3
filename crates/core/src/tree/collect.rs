//! Garbage collection, a little at a time: mark what is reachable, then slide the survivors down, so that they stay in
//! the order they were made.
//!
//! Between any two pieces of the work the cells can be read through a `View`. Nothing may be looked up or added.

use super::{EMPTY, Forest, Id};
use crate::Budget;

/// What is known of 64 consecutive ids, a bit for each. These grow with the forest, so that collecting, which is
/// needed most when there is no memory, takes none.
#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    pub is_leaf: u64,
    is_live: u64,
    /// How many lower ids are live.
    live_before: Id,
}

impl Flags {
    pub const IDS: usize = 64;

    /// Which `Flags` has `id`, and its bit there.
    #[inline(always)]
    pub fn place(id: Id) -> (usize, u64) {
        (id as usize / Self::IDS, 1 << (id as usize % Self::IDS))
    }
}

/// A search for the entries that are to survive.
#[derive(Clone)]
pub(crate) struct Marking {
    /// It goes depth first, so this holds only a few for each level.
    pending: Vec<Id>,
    follows_results: bool,
}

impl Forest {
    /// Starts to mark all that `root` and `pinned` reach. Pinned nodes keep their results; other survivors do so if
    /// `follows_results`, or if the result survives anyway. A marking that is dropped has changed nothing.
    pub(crate) fn start_marking(&mut self, root: Id, pinned: &[Id], follows_results: bool) -> Marking {
        self.flags.iter_mut().for_each(|flags| flags.is_live = 0);
        let mut pending = vec![root, EMPTY];
        for &id in pinned {
            pending.extend_from_slice(&[id, if self.is_leaf(id) { EMPTY } else { self.entry(id).result() }]);
        }
        Marking { pending, follows_results }
    }

    /// Says how many entries survive, once it has marked them all.
    pub(crate) fn mark(&mut self, marking: &mut Marking, budget: &mut Budget) -> Option<usize> {
        while let Some(id) = marking.pending.pop() {
            let (group, bit) = Flags::place(id);
            if self.flags[group].is_live & bit == 0 {
                self.flags[group].is_live |= bit;
                if !self.is_leaf(id) {
                    marking.pending.extend_from_slice(&self.entry(id).0[..4 + usize::from(marking.follows_results)]);
                }
                budget.spend(1);
                if budget.is_spent() {
                    return None;
                }
            }
        }
        let mut survivors = 0;
        for flags in &mut self.flags {
            flags.live_before = survivors;
            survivors += flags.is_live.count_ones();
        }
        Some(survivors as usize)
    }

    /// After a marking that is finished.
    pub(crate) fn start_sliding(&mut self) {
        self.slid = Some(0);
    }

    pub(crate) fn is_sliding(&self) -> bool {
        self.slid.is_some()
    }

    /// When the last survivor has moved, this renumbers `root` and `pinned`, and leaves the table unfinished.
    pub(crate) fn slide(&mut self, root: &mut Id, pinned: &mut [Id], budget: &mut Budget) {
        while let Some(first) = self.slid.filter(|_| !budget.is_spent()) {
            let group = Flags::place(first).0;
            let Flags { is_leaf, mut is_live, live_before: mut kept } = self.flags[group];
            self.flags[group].is_leaf = 0;
            budget.spend(1 + u64::from(is_live.count_ones() / 2));
            while is_live != 0 {
                let offset = is_live.trailing_zeros();
                self.move_entry(first + offset, kept, is_leaf >> offset & 1 != 0);
                (is_live, kept) = (is_live & (is_live - 1), kept + 1);
            }
            self.slid = Some(first + Flags::IDS as Id).filter(|&next| (next as usize) < self.len());
            if self.slid.is_none() {
                pinned.iter_mut().chain([&mut *root]).for_each(|id| *id = self.renumbered(*id));
                self.shrink_to(kept as usize);
            }
        }
    }

    fn move_entry(&mut self, from: Id, to: Id, is_leaf: bool) {
        let mut entry = *self.entry(from);
        if is_leaf {
            self.set_leaf(to);
        } else {
            entry.set_children(entry.children().map(|child| self.renumbered(child)));
            let (group, bit) = Flags::place(entry.result());
            match self.flags[group].is_live & bit {
                0 => entry.set_result(EMPTY, 0),
                _ => entry.set_result(self.renumbered(entry.result()), entry.tag()),
            }
        }
        *self.entry_mut(to) = entry;
    }

    fn renumbered(&self, id: Id) -> Id {
        let (group, bit) = Flags::place(id);
        self.flags[group].live_before + (self.flags[group].is_live & (bit - 1)).count_ones()
    }

    /// Where an entry lies now, given its id from before any slide that is under way.
    #[inline]
    pub(super) fn locate(&self, id: Id) -> Id {
        if self.slid.is_some_and(|slid| id < slid) { self.renumbered(id) } else { id }
    }

    /// Where the children lie of the node that lies at `id`. Children slide before their parents, so a node that has
    /// moved knows that already.
    #[inline]
    pub(super) fn locate_children(&self, id: Id) -> [Id; 4] {
        let children = self.children(id);
        if self.slid.is_some_and(|slid| id >= slid) { children.map(|child| self.locate(child)) } else { children }
    }
}
