//! Moves between `simd` and `hashlife` as the pattern changes.
//!
//! Tiles run for a turn, which measures their cost for a generation. Then HashLife gets a trial on credit, and earns
//! more with every generation at the tiles' price. If the credit runs out the tiles return, for a longer turn.
//! All of it is counted in work and not in seconds, so runs repeat.

use super::hashlife::{self, HashLife};
use super::simd::{self, Simd};
use super::{Engine, Inside, Stats};
use crate::memory::Full;
use crate::patch::Patch;
use crate::{Budget, Raster, Rect, Rule, Snapshot, Tree};

/// The tiles' first turn: a millisecond or two.
const FIRST_TURN: u64 = 1 << 15;

/// The first trial is generous, since a regular pattern is cheapest to move before it has grown.
const FIRST_TRIAL: u64 = 1 << 17;

/// Work to move one tile into a tree and back.
const MOVE_COST: u64 = 96;

/// Work to start an engine, however few its cells.
const START_COST: u64 = 1 << 13;

pub struct Auto {
    /// At work if present.
    tiles: Option<Simd>,
    /// Otherwise this is. It stays between trials, since a cold cache starts slowly.
    tree: Option<HashLife>,
    rule: Rule,
    memory_limit: usize,
    /// The length of the tiles' turn, and the work and generations that it has had.
    turn: u64,
    turn_work: u64,
    turn_generations: u64,
    /// What a generation costs on tiles.
    price: u64,
    credit: u64,
    /// Credit is capped by this, so that a long easy past does not pay for a hard future.
    most_credit: u64,
    /// Whether the pattern has shown signs of repeating itself, which makes trials worth more.
    is_promising: bool,
    /// The counters of engines that have been dropped.
    retired: Stats,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Auto> {
    let mut auto = Auto {
        tiles: None,
        tree: None,
        rule: snapshot.rule.clone(),
        memory_limit,
        turn: FIRST_TURN,
        turn_work: 0,
        turn_generations: 0,
        price: 0,
        credit: 0,
        most_credit: 0,
        is_promising: false,
        retired: Stats::default(),
    };
    let tiles = snapshot.cells.view().count_squares(5);
    // A soup has over five nodes for each tile.
    auto.is_promising = snapshot.cells.nodes() as u64 / 3 < tiles;
    let is_repetitive = tiles > 1 << 14 && tiles > 4 * snapshot.cells.nodes() as u64;
    if !(is_repetitive && hashlife::can_run(&snapshot.rule)) {
        match simd::start(snapshot, memory_limit) {
            Err(error) if !hashlife::can_run(&snapshot.rule) => return Err(error),
            started => auto.tiles = started.ok(),
        }
    }
    if auto.tiles.is_none() {
        auto.tree = Some(hashlife::start(snapshot, memory_limit)?);
        auto.price = tiles / 4;
        auto.grant(tiles.saturating_mul(4 * MOVE_COST));
    }
    Ok(auto)
}

impl Auto {
    fn working(&self) -> &dyn Engine {
        match (&self.tiles, &self.tree) {
            (Some(tiles), _) => tiles,
            (None, tree) => tree.as_ref().expect("one of the two is always there"),
        }
    }

    fn working_mut(&mut self) -> &mut dyn Engine {
        match (&mut self.tiles, &mut self.tree) {
            (Some(tiles), _) => tiles,
            (None, tree) => tree.as_mut().expect("one of the two is always there"),
        }
    }

    fn grant(&mut self, credit: u64) {
        (self.credit, self.most_credit) = (credit, credit.max(self.turn));
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Snapshot { cells: self.to_tree().ok()?, rule: self.rule.clone(), generation: self.generation() })
    }

    /// The tiles are out of memory. A tree that is not much smaller would only put off the error, and slowly.
    fn flee_to_tree(&mut self) -> Option<()> {
        let is_slow_to_move = self.working().stats().bytes > 64 << 20;
        (self.is_promising || !is_slow_to_move).then(|| self.move_to_tree(self.memory_limit / 4))?
    }

    fn move_to_tree(&mut self, most_bytes: usize) -> Option<()> {
        let snapshot = hashlife::can_run(&self.rule).then(|| self.snapshot())??;
        (snapshot.cells.bytes() <= most_bytes).then_some(())?;
        match &mut self.tree {
            Some(tree) => tree.load(&snapshot.cells, snapshot.generation).ok()?,
            None => self.tree = Some(hashlife::start(&snapshot, self.memory_limit).ok()?),
        }
        self.retired = add(self.tiles.take()?.stats(), self.retired);
        Some(())
    }

    fn move_to_tiles(&mut self) -> Option<()> {
        self.tiles = Some(simd::start(&self.snapshot()?, self.memory_limit).ok()?);
        (self.turn_work, self.turn_generations) = (0, 0);
        let (cache, tiles) = (self.tree.as_ref()?.stats().bytes as usize, self.tiles.as_mut()?);
        match self.memory_limit.checked_sub(cache).filter(|&room| room / 2 > tiles.stats().bytes as usize) {
            Some(room) => tiles.set_memory_limit(room),
            None => self.drop_cache()?,
        }
        Some(())
    }

    /// Gives the tiles all the memory, if they did not have it.
    fn drop_cache(&mut self) -> Option<()> {
        self.tiles.as_mut()?.set_memory_limit(self.memory_limit);
        self.retired = add(self.tree.take()?.stats(), self.retired);
        Some(())
    }

    fn run_tiles(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        // A turn that is over still finishes a generation, or there would be no price, and leaves HashLife no short jumps.
        let (is_over, before) = (self.turn_work >= self.turn, self.generation());
        let stop = if is_over { before + 1 + (goal - before - 1) % hashlife::FIRST_JUMP } else { goal };
        let mut work = Budget::new(if is_over { budget.left() } else { budget.left().min(self.turn - self.turn_work) });
        let outcome = self.working_mut().advance(stop, &mut work);
        budget.spend(work.spent());
        self.turn_work += work.spent();
        self.turn_generations += self.generation() - before;
        if is_over && self.generation() == stop {
            self.end_turn(goal, budget);
        }
        outcome
    }

    fn end_turn(&mut self, goal: u64, budget: &mut Budget) {
        let stats = self.working().stats();
        let move_cost = START_COST + MOVE_COST * (stats.quads_awake + stats.quads_asleep) / 16;
        let last_price = std::mem::replace(&mut self.price, self.turn_work.div_ceil(self.turn_generations));
        let to_come = self.price.saturating_mul(goal - self.generation());
        // The more there is to gain, the more a trial may waste. A growing pattern has more to come than it seems.
        let trend = (self.price as f64 / last_price as f64).clamp(0.5, 2.0);
        let (share, most_turns) = if self.is_promising { (3, 4) } else { (16, 2) };
        let stake = ((to_come as f64 * self.turn as f64).sqrt() * trend) as u64 / share;
        let least = if last_price == 0 { FIRST_TRIAL.min(to_come / 2) } else { self.turn / 16 };
        let credit = stake.min(self.turn.saturating_mul(most_turns)).max(least);
        self.turn = self.turn.saturating_mul(2);
        (self.turn_work, self.turn_generations) = (0, 0);
        if credit > 2 * move_cost && self.move_to_tree(self.memory_limit).is_some() {
            budget.spend(move_cost / 2);
            self.grant(credit - move_cost / 2);
        }
    }

    fn run_tree(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let (before, mut work) = (self.generation(), Budget::new(budget.left().min(self.credit.max(1))));
        let outcome = self.tree.as_mut().map_or(Ok(()), |tree| tree.work_on_jump(goal, &mut work));
        budget.spend(work.spent());
        let earned = self.price.saturating_mul(self.generation() - before);
        self.most_credit = self.most_credit.saturating_add(work.spent().min(earned));
        self.credit = self.credit.saturating_add(earned).saturating_sub(work.spent()).min(self.most_credit);
        if self.credit == 0 && self.generation() < goal {
            self.review(budget);
        }
        outcome
    }

    /// The credit is gone. The tiles take over, unless the pattern has grown too large for that to be cheap.
    fn review(&mut self, budget: &mut Budget) {
        let tiles = self.tree.as_ref().map_or(0, |tree| tree.view().count_squares(5));
        let move_cost = tiles.saturating_mul(MOVE_COST);
        // Chaos misses the cache mostly among the leaves, where a miss leads to no more lookups.
        let cache = self.working().stats();
        self.is_promising = cache.cache_hits > 3 * cache.cache_misses;
        if move_cost <= self.most_credit && self.move_to_tiles().is_some() {
            budget.spend(move_cost / 2);
        } else {
            self.price = self.price.max(tiles / 16);
            self.grant(self.most_credit.saturating_mul(2));
        }
    }
}

/// `now`, with the running totals of `past` added.
fn add(now: Stats, past: Stats) -> Stats {
    Stats {
        quads_stepped: now.quads_stepped + past.quads_stepped,
        quads_skipped: now.quads_skipped.saturating_add(past.quads_skipped),
        cache_hits: now.cache_hits + past.cache_hits,
        cache_misses: now.cache_misses + past.cache_misses,
        collections: now.collections + past.collections,
        ..now
    }
}

impl Engine for Auto {
    fn generation(&self) -> u64 {
        self.working().generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        // When one engine is out of memory the other gets a chance, but they do not pass the same generation back and forth.
        let mut stuck_at = None;
        while self.generation() < goal && !budget.is_spent() {
            let on_tiles = self.tiles.is_some();
            if if on_tiles { self.run_tiles(goal, budget) } else { self.run_tree(goal, budget) }.is_ok()
                || self.drop_cache().is_some()
            {
                continue;
            }
            if stuck_at.replace(self.generation()) == Some(self.generation()) {
                return Err(Full);
            }
            if on_tiles == self.tiles.is_some() {
                if on_tiles { self.flee_to_tree() } else { self.move_to_tiles() }.ok_or(Full)?;
                self.grant(self.turn);
            }
        }
        Ok(())
    }

    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.working().patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        // A cache is kept only on the plane, where patches are single cells, so a failed flip has changed nothing.
        self.working_mut()
            .toggle(patch)
            .or_else(|_| self.drop_cache().ok_or(Full).and_then(|()| self.working_mut().toggle(patch)))
    }

    fn paint(&self, raster: &mut Raster) {
        self.working().paint(raster);
    }

    fn population(&mut self) -> u128 {
        self.working_mut().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.working().bounds()
    }

    fn to_tree(&self) -> crate::Result<Tree> {
        self.working().to_tree()
    }

    fn stats(&self) -> Stats {
        let cache = self.tree.as_ref().filter(|_| self.tiles.is_some()).map(HashLife::stats).unwrap_or_default();
        let stats = add(add(self.working().stats(), cache), self.retired);
        Stats { bytes: stats.bytes + cache.bytes, ..stats }
    }

    fn inside(&self) -> Inside<'_> {
        self.working().inside()
    }
}
