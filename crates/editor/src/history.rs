use std::collections::VecDeque;

use quadlife_core::{Set, Snapshot, Tree};

use crate::Document;
use crate::selection::Selection;

/// All that an undo puts back.
#[derive(Clone)]
pub struct Moment {
    pub id: String,
    pub document: Document,
    /// The document's present cells, which spare an undo the run to them.
    pub present: Snapshot,
    pub selection: Selection,
}

impl Moment {
    fn trees(&self) -> impl Iterator<Item = &Tree> {
        let snapshots = self.document.log.snapshots().chain([&self.present]);
        snapshots.flat_map(|snapshot| snapshot.cells.trees()).chain(self.selection.trees())
    }
}

/// Each list has the moment nearest to the present last.
#[derive(Default)]
pub struct History {
    pub undone: VecDeque<Moment>,
    pub done: VecDeque<Moment>,
    /// How many moments have been dropped from the far end of `done`.
    pub forgotten: usize,
}

impl History {
    const MOST_MOMENTS: usize = 1000;

    /// Adds the moment before a change, and forgets the oldest until the rest fit in `bytes`. One always stays.
    pub fn push(&mut self, moment: Moment, bytes: usize) {
        self.undone.clear();
        self.done.push_back(moment);
        // Moments share most of their trees, and a shared tree is paid for once.
        let (mut total, mut counted) = (0, Set::default());
        let fitting = self.done.iter().rev().take(Self::MOST_MOMENTS).take_while(|moment| {
            total += moment.trees().filter(|tree| counted.insert(tree.address())).map(Tree::bytes).sum::<usize>();
            total <= bytes
        });
        let kept = fitting.count().max(1);
        self.forgotten += self.done.drain(..self.done.len() - kept).count();
    }
}
