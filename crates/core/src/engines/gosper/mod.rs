//! HashLife as the textbooks have it, after Bill Gosper: a quadtree that goes down to single cells.
//!
//! Each distinct square is stored once (`nodes`), and so is its future (`recursion`). This engine is there to be read
//! and watched. [`hashlife`](super::hashlife) is the same idea made fast, with leaves of 16×16 cells.

mod cells;
mod nodes;
mod recursion;
mod substeps;

use self::cells::centred;
use self::nodes::{Node, Nodes};
use self::recursion::Stop;
use self::substeps::Narrator;
use super::{CellStore, Engine, EngineKind, Inside, Stats};
use crate::explain::{Explanation, Observer, Recorder, Unobserved};
use crate::memory::{self, Full};
use crate::pixels::patch::Patch;
use crate::rule::Table;
use crate::tree::{Forest, Root};
use crate::{Budget, Cells, Map, Raster, Rect, Snapshot};

/// The root is never smaller than a [`Tree`](crate::Tree)'s.
const LEAST_ROOT: u32 = Root::EMPTY.level;

/// A map is at least 7/16 full, and is held twice while it grows.
const BYTES_FOR_A_RESULT: usize = 4 * size_of::<((Node, u32), Node)>();

/// The engine.
#[derive(Clone)]
pub struct Gosper {
    rule: Table,
    nodes: Nodes,
    /// The cache: for a node and a jump, the node's middle `2^jump` generations on.
    results: Map<(Node, u32), Node>,
    /// The whole board, centred on the origin.
    root: Node,
    generation: u64,
    /// Jumps are of at most `2^longest_jump` generations. It falls when one does not fit in memory.
    longest_jump: u32,
    /// Nothing has been finished since the last collection, so another would free nothing.
    has_just_collected: bool,
    hits: u64,
    misses: u64,
    collections: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Gosper> {
    // A collection makes a second table beside the first.
    let mut nodes = Nodes::new(memory_limit / 2 / (Nodes::BYTES_EACH + BYTES_FOR_A_RESULT));
    let tree = snapshot.cells.occupied().view();
    let root = nodes.import(tree, tree.root.id, tree.root.level, &mut Map::default())?;
    Ok(Gosper {
        rule: snapshot.rule.table_at(0),
        nodes,
        results: Map::default(),
        root,
        generation: snapshot.generation,
        longest_jump: u64::BITS,
        has_just_collected: false,
        hits: 0,
        misses: 0,
        collections: 0,
    })
}

/// The least level, from `least` up, at which a root covers `area`.
fn level_around(area: Option<Rect>, least: u32) -> u32 {
    (least..62).find(|&level| area.is_none_or(|area| centred(level).covers(area))).unwrap_or(62)
}

impl Gosper {
    /// A root's result is only its middle, which must hold all that the pattern could grow into.
    fn level_for(&self, jump: u32) -> u32 {
        level_around(self.bounds().map(|bounds| bounds.grown(1 << jump)), jump + 1).max(2) + 1
    }

    /// Moves the whole board on by `2^jump` generations.
    fn jump(&mut self, jump: u32, budget: &mut Budget, observer: &mut impl Observer<Narrator>) -> Result<(), Stop> {
        let root = self.nodes.resized(self.root, self.level_for(jump))?;
        observer.note(|narrator| narrator.tree(&self.nodes, root, jump));
        let result = self.result(root, jump, budget, observer)?;
        self.root = self.nodes.resized(result, self.nodes.level(result).max(LEAST_ROOT))?;
        self.generation += 1 << jump;
        Ok(())
    }

    fn remember(&mut self, node: Node, jump: u32, result: Node) -> Result<(), Full> {
        if self.results.len() >= self.nodes.most() {
            return Err(Full::Limit);
        }
        self.results.try_reserve(1)?;
        self.results.insert((node, jump), result);
        self.misses += 1;
        Ok(())
    }

    /// Forgets every result, and every node that is no part of the board. The rest get new numbers.
    fn collect(&mut self) -> Result<(), Full> {
        self.results = Map::default();
        let mut kept = Nodes::new(self.nodes.most());
        self.root = kept.copy_of(&self.nodes, self.root, &mut memory::zeros(self.nodes.len())?)?;
        self.nodes = kept;
        self.collections += 1;
        Ok(())
    }

    /// For a jump that did not fit: collects, and if that was tried already, makes jumps shorter too.
    fn make_room(&mut self, jump: u32, full: Full) -> Result<(), Full> {
        if std::mem::replace(&mut self.has_just_collected, true) {
            self.longest_jump = jump / 2;
            if jump == 0 {
                self.has_just_collected = false;
                return Err(full);
            }
        }
        self.collect()
    }

    fn try_toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        let level = level_around(patch.bounds(), self.nodes.level(self.root));
        let root = self.nodes.resized(self.root, level)?;
        self.root = self.nodes.toggled(root, centred(level), patch)?;
        Ok(())
    }

    fn parts(&self, level: u32, area: Rect) -> impl Iterator<Item = (Node, Rect)> {
        let root_level = self.nodes.level(self.root);
        self.nodes.parts(self.root, centred(root_level), level.min(root_level - 1), area)
    }
}

impl Engine for Gosper {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            if self.nodes.population(self.root) == 0 {
                self.generation = goal;
                break;
            }
            let jump = (goal - self.generation).trailing_zeros().min(self.longest_jump);
            match self.jump(jump, budget, &mut Unobserved) {
                Ok(()) => self.has_just_collected = false,
                Err(Stop::Paused) => {}
                Err(Stop::Full(full)) => self.make_room(jump, full)?,
            }
            budget.spend(16);
        }
        Ok(())
    }

    fn explain(&self, generations: u64, recorder: Recorder) -> crate::Result<Explanation> {
        let (mut copy, mut narrator) = (self.clone(), Narrator::new(recorder));
        match copy.jump(generations.ilog2(), &mut Recorder::budget(), &mut narrator) {
            Err(Stop::Full(full)) => Err(full.into()),
            outcome => Ok(narrator.finish(&copy.nodes, outcome.is_ok())),
        }
    }

    fn stats(&self) -> Stats {
        Stats {
            working: EngineKind::Gosper,
            bytes: (self.nodes.len() * Nodes::BYTES_EACH + self.results.len() * BYTES_FOR_A_RESULT) as u64,
            cache_hits: self.hits,
            cache_misses: self.misses,
            nodes: self.nodes.len() as u64,
            collections: self.collections,
            ..Stats::default()
        }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Gosper(self)
    }
}

impl CellStore for Gosper {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.parts(Patch::SIDE.ilog2(), area).for_each(|(node, square)| each(&self.nodes.patch(node, square)));
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        self.longest_jump = u64::BITS;
        self.try_toggle(patch).or_else(|_| self.collect().and_then(|()| self.try_toggle(patch)))
    }

    fn paint(&self, raster: &mut Raster) {
        let shrink = raster.shrink();
        for (_, square) in self.parts(shrink, raster.area()) {
            raster.add_bits(square.west >> shrink, square.north >> shrink, 1);
        }
    }

    fn population(&mut self) -> u128 {
        self.nodes.population(self.root)
    }

    fn bounds(&self) -> Option<Rect> {
        self.nodes.bounds(self.root)
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        let mut forest = Forest::new(usize::MAX);
        let id = self.nodes.export(self.root, &mut forest, &mut Map::default())?;
        forest.freeze(Root { id, level: self.nodes.level(self.root) }).map(Cells::from)
    }
}
