//! Moving the whole board on by a power of two of generations, within a budget.
//!
//! A jump that runs out of budget or memory simply returns, with the generation unchanged. All that it had finished is in
//! the cache, so the next call goes down from the root again and soon gets back to where it stopped.

use super::recursion::Stop;
use super::{HashLife, Leaves};
use crate::Budget;
use crate::memory::Full;
use crate::tree::{Found, Root};

impl<L: Leaves> HashLife<L> {
    /// The root's result. `pad` puts a node in the middle of an empty one that is twice as wide.
    fn try_jump(&mut self) -> Result<Root, Stop> {
        // The result is the central half, so the cells need a border that light cannot cross in time.
        let mut root = self.forest.pad(self.root)?;
        while root.level < self.jump + 2 {
            root = self.forest.pad(root)?;
        }
        root = self.forest.pad(root)?;
        let id = self.result(Found::unread(root.id), root.level)?;
        Ok(self.forest.trim(Root { id, level: root.level - 1 })?)
    }

    /// Works on one jump towards `goal`. The generation moves only when the jump is finished.
    pub(in crate::engines) fn work_on_jump(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.tidy(budget)? {
            return Ok(());
        }
        let longest = if self.root.id == crate::tree::EMPTY { u64::MAX } else { self.age.max(self.floor) };
        // Short jumps come first, since a pattern that grows is cheapest to step now.
        self.jump = (goal - self.generation).trailing_zeros().min(longest.ilog2());
        (self.work, self.pause_at) = (0, budget.left());
        self.unfinished.clear();
        match self.try_jump() {
            Ok(root) => {
                self.root = root;
                self.generation += 1 << self.jump;
                self.age += 1 << self.jump;
                self.collect_if_cheap();
            }
            Err(Stop::Paused) => {}
            Err(Stop::Full(need)) => self.make_room(need),
        }
        budget.spend(self.work + 4 + u64::from(self.root.level));
        Ok(())
    }
}
