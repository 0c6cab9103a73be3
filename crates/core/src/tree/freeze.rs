//! From a forest, which can still grow, to a tree, which cannot.

use std::sync::Arc;

use super::{EMPTY, Entry, Forest, Id, Root, Tree};
use crate::limits::{self, WORLD};
use crate::{Result, memory};

impl Forest {
    /// Keeps `root` alone, as a tree. Fails if a cell lies past the coordinate limit.
    pub fn into_tree(mut self, root: Root) -> Result<Tree> {
        let root = self.trim(root)?;
        if root.level > 62 || self.view(root).bounds().is_some_and(|bounds| !WORLD.covers(bounds)) {
            return Err(limits::past_coordinates());
        }
        self.freeze(root)
    }

    /// The squares are numbered in the order of a walk, so the same cells always give the very same entries. That is
    /// how trees are compared.
    pub(crate) fn freeze(mut self, root: Root) -> Result<Tree> {
        let root = self.trim(root)?;
        let (mut numbers, mut last) = (self.view(root).zeros_by_id()?, EMPTY);
        self.number(root.id, &mut numbers, &mut last);
        let mut entries = memory::zeros(last as usize + 1)?;
        for (id, &number) in (0..).zip(&numbers).filter(|&(_, &number)| number != EMPTY) {
            entries[number as usize] = match self.is_leaf(id) {
                true => *self.entry(id),
                false => Entry::node(self.children(id).map(|child| numbers[child as usize])),
            };
        }
        let (population, bounds) = (self.population(root), self.view(root).bounds());
        Ok(Tree { entries: Arc::new(entries), root: Root { id: last, ..root }, population, bounds })
    }

    fn number(&self, id: Id, numbers: &mut [Id], last: &mut Id) {
        if id != EMPTY && numbers[id as usize] == EMPTY {
            if !self.is_leaf(id) {
                self.children(id).into_iter().for_each(|child| self.number(child, numbers, last));
            }
            *last += 1;
            numbers[id as usize] = *last;
        }
    }
}
