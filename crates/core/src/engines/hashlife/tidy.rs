//! When to collect garbage, and how much of the cache to give up.

use super::audit::Audit;
use super::{HashLife, Leaves};
use crate::Budget;
use crate::memory::Full;
use crate::tree::{Forest, Marking, Root};

/// What a collection spares, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spare {
    /// The cells, the parts of a jump that stopped short, and all the results that follow from those.
    Results,
    /// The cells, and the parts with their own results.
    Parts,
    Cells,
}

/// A collection that is still finding out what would survive. The rest of the work is the forest's.
#[derive(Clone)]
pub(super) struct Collection {
    marking: Marking,
    spare: Spare,
    /// The lack of memory that forced this collection, if one did. A forced one that frees too little is repeated, sparing less.
    forced_by: Option<Full>,
}

impl<L: Leaves> HashLife<L> {
    fn start_collection(&mut self, spare: Spare, forced_by: Option<Full>) {
        if spare == Spare::Cells {
            self.unfinished.clear();
        }
        let marking = self.forest.start_marking(self.root.id, &self.unfinished, spare == Spare::Results);
        self.collection = Some(Collection { marking, spare, forced_by });
    }

    /// Starts a collection because the forest is full. If that frees too little, `end_marking` gives up the old results, and
    /// then shortens the jump.
    pub(crate) fn make_room(&mut self, forced_by: Full) {
        self.start_collection(Spare::Results, Some(forced_by));
    }

    /// Starts a collection that spares only the cells, unless ids are moving for another.
    pub(crate) fn drop_cache(&mut self) {
        if !self.forest.is_sliding() {
            self.start_collection(Spare::Cells, None);
        }
    }

    /// Called between two jumps. A smaller forest is quicker, if the results that it loses are not needed again.
    pub(super) fn collect_if_cheap(&mut self) {
        if self.audit.is_collecting_cheap(&mut self.forest) {
            self.start_collection(Spare::Results, None);
        }
    }

    /// Does one piece of the collecting or the table's upkeep, and says whether there was any to do. Until there is
    /// none, ids are moving and no node may be looked up. It fails if no collection would leave room for even one generation.
    pub(crate) fn tidy(&mut self, budget: &mut Budget) -> Result<bool, Full> {
        let piece = &mut Budget::new(budget.left().min(Forest::PIECE));
        let outcome = if let Some(Collection { marking, spare, forced_by }) = &mut self.collection {
            let (spare, forced_by) = (*spare, *forced_by);
            let survivors = self.forest.mark(marking, piece);
            survivors.map_or(Ok(()), |survivors| self.end_marking(survivors, spare, forced_by)).map(|()| true)
        } else if self.forest.is_sliding() {
            self.forest.slide(&mut self.root.id, &mut self.unfinished, piece);
            Ok(true)
        } else {
            Ok(self.forest.tend_table(piece))
        };
        budget.spend(piece.spent());
        outcome
    }

    fn end_marking(&mut self, survivors: usize, spare: Spare, forced_by: Option<Full>) -> Result<(), Full> {
        let all = self.forest.len();
        match (forced_by, spare) {
            (Some(_), Spare::Results) if survivors > all / 4 * 3 => self.start_collection(Spare::Parts, forced_by),
            (Some(forced_by), Spare::Parts) if survivors > all / 8 * 7 => {
                self.start_collection(Spare::Cells, None);
                self.shorten_jumps(forced_by)?;
            }
            _ => {
                (self.collection, self.audit) = (None, Audit::after_collection(survivors));
                self.collections += 1;
                self.forest.start_sliding();
            }
        }
        Ok(())
    }

    /// For an edit, which cannot wait. Tries `make` again after emptying the cache.
    pub(super) fn with_room<T>(&mut self, make: &dyn Fn(&mut Forest, Root) -> Result<T, Full>) -> Result<T, Full> {
        self.finish_tidying();
        make(&mut self.forest, self.root).or_else(|_| {
            self.start_collection(Spare::Cells, None);
            self.finish_tidying();
            make(&mut self.forest, self.root)
        })
    }

    fn finish_tidying(&mut self) {
        // A failure says only that the old pattern's jump did not fit, and the edit changes the pattern.
        while self.tidy(&mut Budget::unlimited()) != Ok(false) {}
    }
}
