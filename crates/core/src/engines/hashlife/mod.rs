//! Bill Gosper's HashLife: a quadtree in which each distinct square is stored once, and remembers its future.

mod audit;
mod base;
mod leaves;
mod recursion;
#[cfg(test)]
mod tests;
mod tidy;

use self::audit::Audit;
pub use self::leaves::{BitLeaves, Leaves, StateLeaves};
use self::recursion::Stop;
use self::tidy::Collection;
use super::{Engine, EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::memory::Full;
use crate::patch::{Patch, Patches};
use crate::tree::{Forest, Found, Id, LEAF_LEVEL, Root, View};
use crate::{Budget, Cells, Raster, Rect, Rule, Snapshot};

/// The first jump. Shorter ones would fill the cache with results that longer ones cannot use.
pub(super) const FIRST_JUMP: u64 = 64;

#[derive(Clone)]
pub struct HashLife<L = BitLeaves> {
    forest: Forest,
    root: Root,
    leaves: L,
    generation: u64,
    /// The jump in hand is `2^jump` generations.
    jump: u32,
    /// Jumps start short and double, so that a long run has real generations to show on the way. No jump is
    /// longer than both of these: the generations run so far, and a floor.
    age: u64,
    floor: u64,
    /// The parts of a jump that stopped short, which a collection must spare.
    unfinished: Vec<Id>,
    collection: Option<Collection>,
    audit: Audit,
    work: u64,
    pause_at: u64,
    hits: u64,
    misses: u64,
    collections: u64,
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    if rule.alternates() {
        Some("because its background alternates")
    } else if rule.larger().is_some() {
        Some("because it is Larger than Life")
    } else {
        rule.grid().is_bounded().then_some("because its grid is bounded")
    }
}

pub(super) fn start<L: Leaves>(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<HashLife<L>> {
    let mut engine = HashLife::new(&snapshot.rule, memory_limit);
    (engine.root, engine.generation) = (L::import(&mut engine.forest, &snapshot.cells)?, snapshot.generation);
    Ok(engine)
}

impl<L: Leaves> HashLife<L> {
    pub(super) fn new(rule: &Rule, memory_limit: usize) -> Self {
        Self {
            forest: Forest::lasting(memory_limit),
            root: Root::EMPTY,
            leaves: L::new(rule),
            generation: 0,
            jump: 0,
            age: 0,
            floor: FIRST_JUMP,
            unfinished: Vec::new(),
            collection: None,
            audit: Audit::default(),
            work: 0,
            pause_at: 0,
            hits: 0,
            misses: 0,
            collections: 0,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.forest.view(self.root)
    }

    pub(super) fn raise_memory_limit(&mut self, bytes: usize) {
        self.forest.raise_memory_limit(bytes);
    }

    /// Drops the cells, and keeps the cache.
    pub(super) fn clear(&mut self, generation: u64) {
        self.unfinished.clear();
        (self.root, self.generation, self.jump, self.age, self.floor) = (Root::EMPTY, generation, 0, 0, FIRST_JUMP);
    }

    /// Copies in the `cells` around `near`, unless it has them already. Only when there is nothing to tidy.
    pub(super) fn gather(&mut self, near: &Patch, cells: Patches<'_>) -> Result<(), Full> {
        let root = L::gather(&mut self.forest, self.root, near, cells)?;
        self.root = self.forest.trim(root)?;
        Ok(())
    }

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
    pub(super) fn work_on_jump(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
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

impl<L: Leaves> Engine for HashLife<L> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            never_inlined(|| self.work_on_jump(goal, budget))?;
        }
        Ok(())
    }

    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        L::patches(self.view(), LEAF_LEVEL, area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.root = self.with_room(&|forest, root| L::toggle(forest, root, patch))?;
        // What was learnt about the pattern's pace no longer holds.
        self.age = 0;
        Ok(())
    }

    fn paint(&self, raster: &mut Raster) {
        self.leaves.paint(self.view(), raster);
    }

    fn population(&mut self) -> u128 {
        self.leaves.population(&mut self.forest, self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        L::bounds(self.view())
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        self.leaves.export(self.view())
    }

    fn stats(&self) -> Stats {
        Stats {
            working: EngineKind::HashLife,
            bytes: self.forest.bytes() as u64,
            cache_hits: self.hits,
            cache_misses: self.misses,
            nodes: self.forest.len() as u64 - 1,
            collections: self.collections,
            ..Stats::default()
        }
    }

    fn inside(&self) -> Inside<'_> {
        L::inside(self)
    }
}
