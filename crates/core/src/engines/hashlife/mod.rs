//! Bill Gosper's HashLife: a quadtree in which each distinct square is stored once, and remembers its future.

mod base;
mod recursion;

use self::recursion::Stop;
use super::{Engine, EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::kernel::AnyKernel;
use crate::memory::Full;
use crate::patch::Patch;
use crate::tree::{Forest, Id, LEAF_LEVEL, Root, View};
use crate::{Budget, Raster, Rect, Rule, Snapshot, Tree};

/// The first jump. Shorter ones would fill the cache with results that longer ones cannot use.
pub(super) const FIRST_JUMP: u64 = 64;

#[derive(Clone)]
pub struct HashLife {
    forest: Forest,
    root: Root,
    kernel: AnyKernel,
    generation: u64,
    /// The jump in hand is `2^jump` generations.
    jump: u32,
    /// Jumps start short and double, so that a long run has real generations to show on the way. No jump is
    /// longer than both of these: the generations run so far, and a floor.
    age: u64,
    floor: u64,
    /// The parts of a jump that stopped short, which a collection must spare.
    unfinished: Vec<Id>,
    work: u64,
    pause_at: u64,
    hits: u64,
    misses: u64,
    collections: u64,
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    if rule.alternates() {
        Some("because its background alternates")
    } else {
        rule.grid().is_bounded().then_some("because its grid is bounded")
    }
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<HashLife> {
    let mut engine = HashLife {
        forest: Forest::new(memory_limit),
        root: Root::EMPTY,
        kernel: AnyKernel::new(snapshot.rule.table_at(0)),
        generation: 0,
        jump: 0,
        age: 0,
        floor: FIRST_JUMP,
        unfinished: Vec::new(),
        work: 0,
        pause_at: 0,
        hits: 0,
        misses: 0,
        collections: 0,
    };
    engine.load(&snapshot.cells, snapshot.generation)?;
    Ok(engine)
}

impl HashLife {
    pub fn view(&self) -> View<'_> {
        self.forest.view(self.root)
    }

    /// Replaces the cells, and keeps the cache if there is room for both.
    pub(super) fn load(&mut self, cells: &Tree, generation: u64) -> crate::Result<()> {
        self.unfinished.clear();
        self.root = Root::EMPTY;
        self.root = self.with_room(|engine| engine.forest.import(cells.view()).map_err(|_| Full))?;
        (self.generation, self.age, self.floor) = (generation, 0, FIRST_JUMP);
        Ok(())
    }

    /// Tries `make` again after emptying the cache.
    fn with_room<T>(&mut self, make: impl Fn(&mut Self) -> Result<T, Full>) -> Result<T, Full> {
        self.forest.finish_table();
        make(self).or_else(|_| {
            self.unfinished.clear();
            self.collect(false);
            self.forest.finish_table();
            make(self)
        })
    }

    fn collect(&mut self, keep_results: bool) {
        self.work += self.forest.len() as u64 / 2;
        self.collections += 1;
        self.forest.collect(&mut self.root.id, &mut self.unfinished, keep_results);
    }

    /// Frees enough to be worth going on, giving up first old results, then the jump's length.
    fn make_room(&mut self) -> Result<(), Full> {
        let full = self.forest.len();
        self.collect(true);
        if self.forest.len() > full / 4 * 3 {
            self.collect(false);
        }
        if self.forest.len() > full / 8 * 7 || self.forest.len() == full {
            if self.jump == 0 {
                return Err(Full);
            }
            (self.age, self.floor) = (0, 1 << (self.jump / 2));
            self.unfinished.clear();
            self.collect(false);
        }
        Ok(())
    }

    fn try_jump(&mut self) -> Result<Root, Stop> {
        // The result is the central half, so the cells need a border that light cannot cross in time.
        let mut root = self.forest.pad(self.root)?;
        while root.level < self.jump + 2 {
            root = self.forest.pad(root)?;
        }
        root = self.forest.pad(root)?;
        let id = self.result(root.id, root.level)?;
        Ok(self.forest.trim(Root { id, level: root.level - 1 })?)
    }

    /// Works on one jump towards `goal`. The generation moves only when the jump is finished.
    pub(super) fn work_on_jump(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.forest.tend_table() {
            budget.spend(self.forest.len().min(Forest::PIECE) as u64);
            return Ok(());
        }
        let longest = if self.root.id == crate::tree::EMPTY { u64::MAX } else { self.age.max(self.floor) };
        // Short jumps come first, since a pattern that grows is cheapest to step now.
        self.jump = (goal - self.generation).trailing_zeros().min(longest.ilog2());
        (self.work, self.pause_at) = (0, budget.left());
        self.unfinished.clear();
        let outcome = match self.try_jump() {
            Ok(root) => {
                self.root = root;
                self.generation += 1 << self.jump;
                self.age += 1 << self.jump;
                Ok(())
            }
            Err(Stop::Paused) => Ok(()),
            Err(Stop::Full) => self.make_room(),
        };
        budget.spend(self.work + 4 + u64::from(self.root.level));
        outcome
    }
}

impl Engine for HashLife {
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
        self.view().patches(LEAF_LEVEL, area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.root = self.with_room(|engine| engine.forest.toggle(engine.root, patch))?;
        // What was learnt about the pattern's pace no longer holds.
        self.age = 0;
        Ok(())
    }

    fn paint(&self, raster: &mut Raster) {
        self.view().paint(raster);
    }

    fn population(&mut self) -> u128 {
        self.forest.population(self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        self.view().bounds()
    }

    fn to_tree(&self) -> crate::Result<Tree> {
        let mut copy = Forest::new(usize::MAX);
        let root = copy.import(self.view())?;
        copy.freeze(root)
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
        Inside::HashLife(self)
    }
}
