//! Reading a tree, wherever its nodes are stored.

use super::{EMPTY, Entry, Forest, Id, LEAF_LEVEL, Leaf, Root};
use crate::pixels::patch::Patch;
use crate::{Map, Rect, Set, memory};

/// A root, and the store that it lives in.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) store: Store<'a>,
    /// The node that holds all its cells.
    pub root: Root,
}

#[derive(Clone, Copy)]
pub(super) enum Store<'a> {
    Tree(&'a [Entry]),
    Forest(&'a Forest),
}

impl View<'_> {
    /// NW, NE, SW, SE.
    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        match self.store {
            Store::Tree(entries) => entries[id as usize].children(),
            Store::Forest(forest) => forest.locate_children(id),
        }
    }

    /// A leaf's cells.
    #[inline]
    pub fn leaf(&self, id: Id) -> Leaf {
        match self.store {
            Store::Tree(entries) => Leaf(entries[id as usize].0),
            Store::Forest(forest) => forest.leaf(id),
        }
    }

    /// Whether HashLife has a result cached for this node.
    pub fn has_result(&self, id: Id) -> bool {
        matches!(self.store, Store::Forest(forest) if forest.has_result(id))
    }

    /// A zero for each id that the root can reach, since children come before their parents.
    pub(super) fn zeros_by_id<T: Clone + Default>(&self) -> Result<Vec<T>, memory::Full> {
        memory::zeros(self.root.id as usize + 1)
    }

    /// Calls `each(id, x, y)` for every square of `level` that is not empty and touches `area`.
    pub fn squares(&self, level: u32, area: Rect, each: &mut dyn FnMut(Id, i64, i64)) {
        if level < self.root.level {
            self.descend(self.root.id, self.root.level, (self.root.corner(), self.root.corner()), level, area, each);
        }
    }

    fn descend(
        &self,
        id: Id,
        level: u32,
        (x, y): (i64, i64),
        goal: u32,
        area: Rect,
        each: &mut dyn FnMut(Id, i64, i64),
    ) {
        let half = 1 << (level - 1);
        for (quarter, child) in (0..).zip(self.children(id)) {
            let (x, y) = (x + (quarter & 1) * half, y + (quarter >> 1) * half);
            if child != EMPTY && x < area.east && x + half > area.west && y < area.south && y + half > area.north {
                if level - 1 == goal {
                    each(child, x, y);
                } else {
                    self.descend(child, level - 1, (x, y), goal, area, each);
                }
            }
        }
    }

    /// Calls `each` for every square of `level` (4 or 5) that is not empty and touches `area`.
    pub(crate) fn patches(&self, level: u32, area: Rect, each: &mut dyn FnMut(&Patch)) {
        // The smallest root has only leaves below it.
        let level = level.min(self.root.level - 1);
        self.squares(level, area, &mut |id, x, y| {
            let quarters = if level == LEAF_LEVEL { [id, EMPTY, EMPTY, EMPTY] } else { self.children(id) };
            let leaves = quarters.map(|id| self.leaf(id));
            each(&Patch::of(x, y, std::array::from_fn(|y| Leaf::long_row(&leaves, y))));
        });
    }

    /// How many squares of `level` are not empty, found without visiting each.
    pub fn count_squares(&self, level: u32) -> u64 {
        self.count_below(self.root.id, self.root.level.saturating_sub(level), &mut Map::default())
    }

    fn count_below(&self, id: Id, depth: u32, counted: &mut Map<Id, u64>) -> u64 {
        if id == EMPTY || depth == 0 {
            return u64::from(id != EMPTY);
        }
        if let Some(&count) = counted.get(&id) {
            return count;
        }
        let counts = self.children(id).map(|child| self.count_below(child, depth - 1, counted));
        let count = counts.into_iter().fold(0, u64::saturating_add);
        if depth > 1 {
            memory::remember(counted, id, count);
        }
        count
    }

    /// The box around the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds_of_leaves(LEAF_LEVEL, |leaf, y| leaf.row(y))
    }

    /// `row` gives a bit for each cell of a leaf's row.
    pub(super) fn bounds_of_leaves(&self, leaf_level: u32, row: impl Fn(Leaf, usize) -> u16) -> Option<Rect> {
        if self.root.id == EMPTY {
            return None;
        }
        let (side, spare) = (1 << leaf_level, 16 - (1 << leaf_level));
        let columns = |leaf: Leaf| (0..side).fold(0, |all, y| all | row(leaf, y));
        let rows = |leaf: Leaf| (0..side).fold(0, |all, y| all | u16::from(row(leaf, y) != 0) << y);
        let (first, end) = (self.root.corner(), -self.root.corner());
        let gap = |order, in_leaf: &dyn Fn(Leaf) -> u32| {
            self.gap(self.root.id, (self.root.level, leaf_level), order, in_leaf)
        };
        Some(Rect {
            west: first + gap([0, 2, 1, 3], &|leaf| columns(leaf).trailing_zeros()),
            north: first + gap([0, 1, 2, 3], &|leaf| rows(leaf).trailing_zeros()),
            east: end - gap([1, 3, 0, 2], &|leaf| columns(leaf).leading_zeros() - spare),
            south: end - gap([2, 3, 0, 1], &|leaf| rows(leaf).leading_zeros() - spare),
        })
    }

    /// The distance from one side of a square to the nearest cell. `order` has that side's two quarters first.
    fn gap(
        &self,
        id: Id,
        (mut level, leaf_level): (u32, u32),
        order: [usize; 4],
        in_leaf: &dyn Fn(Leaf) -> u32,
    ) -> i64 {
        // The distinct squares that lie nearest to that side, one level down at a time.
        let (mut front, mut gap) = (Set::default(), 0);
        front.insert(id);
        while level > leaf_level {
            let mut next = Set::default();
            if next.try_reserve(2 * front.len()).is_err() && front.len() > 1 {
                break;
            }
            level -= 1;
            for side in order.chunks(2) {
                for children in front.iter().map(|&id| self.children(id)) {
                    side.iter().filter(|&&i| children[i] != EMPTY).for_each(|&i| _ = next.insert(children[i]));
                }
                if !next.is_empty() {
                    break;
                }
                gap += 1 << level;
            }
            front = next;
        }
        // These are leaves, unless there was no room to go on with all of them at once.
        let within = |&id| {
            if level == leaf_level {
                in_leaf(self.leaf(id)).into()
            } else {
                self.gap(id, (level, leaf_level), order, in_leaf)
            }
        };
        gap + front.iter().map(within).min().unwrap_or(0)
    }
}
