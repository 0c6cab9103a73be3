//! Moving the whole board on by a power of two of generations, within a budget.
//!
//! A jump that runs out of budget or memory simply returns, with the generation unchanged. All that it had finished is in
//! the cache, so the next call goes down from the root again and soon gets back to where it stopped.

use super::recursion::Stop;
use super::{HashLife, Leaves};
use crate::Budget;
use crate::memory::Full;
use crate::tree::{Found, Root};

/// A way to work out the board after the jump in hand.
type TryJump<'a, L> = &'a mut dyn FnMut(&mut HashLife<L>) -> Result<Root, Stop>;

impl<L: Leaves> HashLife<L> {
    /// The level that the root needs. Its result is its central half, so the cells need a border that light cannot cross
    /// in time.
    pub(in crate::engines) fn level_for_jump(&self) -> u32 {
        (self.root.level + 1).max(self.jump + 2) + 1
    }

    fn try_jump(&mut self) -> Result<Root, Stop> {
        let root = self.forest.pad_to(self.root, self.level_for_jump())?;
        let id = self.result(Found::unread(root.id), root.level)?;
        Ok(self.forest.trim(Root { id, level: root.level - 1 })?)
    }

    /// Works on one jump towards `goal`. The generation moves only when the jump is finished.
    pub(in crate::engines) fn work_on_jump(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let before = self.generation;
        self.work_on_jump_by(goal, budget, &mut Self::try_jump)?;
        if self.generation > before {
            self.collect_if_cheap();
        }
        Ok(())
    }

    /// Does a little `work` that needs to look nodes up. `None` if that cannot be done now.
    pub(in crate::engines) fn between_jumps<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<T> {
        if self.collection.is_some() || !self.forest.can_look_up() {
            return None;
        }
        (self.work, self.pause_at) = (0, u64::MAX);
        let outcome = work(self);
        budget.spend(self.work);
        outcome.ok()
    }

    /// For when the jump in hand does not fit in memory. It fails if that is a single generation.
    pub(in crate::engines) fn shorten_jumps(&mut self, full: Full) -> Result<(), Full> {
        if self.jump == 0 {
            return Err(full);
        }
        (self.age, self.floor) = (0, 1 << (self.jump / 2));
        Ok(())
    }

    pub(in crate::engines) fn work_on_jump_by(
        &mut self,
        goal: u64,
        budget: &mut Budget,
        try_jump: TryJump<'_, L>,
    ) -> Result<(), Full> {
        if self.tidy(budget)? {
            return Ok(());
        }
        let longest = if self.root.id == crate::tree::EMPTY { u64::MAX } else { self.age.max(self.floor) };
        // Short jumps come first, since a pattern that grows is cheapest to step now.
        self.jump = (goal - self.generation).trailing_zeros().min(longest.ilog2());
        (self.work, self.pause_at) = (0, budget.left());
        self.unfinished.clear();
        match try_jump(self) {
            Ok(root) => {
                self.root = root;
                self.generation += 1 << self.jump;
                self.age += 1 << self.jump;
            }
            Err(Stop::Paused) => {}
            Err(Stop::Full(need)) => self.make_room(need),
        }
        budget.spend(self.work + 4 + u64::from(self.root.level));
        Ok(())
    }
}
