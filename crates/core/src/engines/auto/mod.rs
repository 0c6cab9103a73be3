//! Runs a pattern on `simd`'s tiles or on HashLife, whichever is ahead, and moves it as that changes.
//!
//! This file moves the cells and shares out the memory. [`policy`] decides when.

mod policy;

use self::policy::{Policy, Size};
use super::hashlife::{self, HashLife};
use super::simd::{self, Simd};
use super::{Engine, Inside, Stats};
use crate::memory::Full;
use crate::patch::Patch;
use crate::{Budget, Raster, Rect, Rule, Snapshot, Tree};

/// Tiles of more bytes than this take seconds to turn into a tree.
const SLOW_TO_MOVE: u64 = 64 << 20;

pub struct Auto {
    working: Working,
    policy: Policy,
    rule: Rule,
    memory_limit: usize,
    /// The counters of engines that have been dropped, so that the totals never go back.
    retired: Stats,
}

/// Which engine has the cells.
#[expect(clippy::large_enum_variant, reason = "there is one for each universe, and it is boxed with it")]
enum Working {
    /// `idle` is HashLife from the last trial. It is kept for its cache, since a cold one starts slowly.
    Tiles {
        tiles: Simd,
        idle: Option<HashLife>,
    },
    HashLife(HashLife),
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Auto> {
    let size =
        Size { tiles: snapshot.cells.view().count_squares(simd::TILE_LEVEL), nodes: snapshot.cells.nodes() as u64 };
    let (mut policy, can_hash) = (Policy::new(size), hashlife::refusal(&snapshot.rule).is_none());
    let tiles = (!(can_hash && size.suits_hashlife())).then(|| simd::start(snapshot, memory_limit));
    let working = match tiles {
        Some(Ok(tiles)) => Working::Tiles { tiles, idle: None },
        Some(Err(too_large)) if !can_hash => return Err(too_large),
        Some(Err(_)) | None => {
            policy.start_on_hashlife(size);
            Working::HashLife(hashlife::start(snapshot, memory_limit)?)
        }
    };
    Ok(Auto { working, policy, rule: snapshot.rule.clone(), memory_limit, retired: Stats::default() })
}

/// A move between engines either succeeds or changes nothing, and says which. A failed one is no error, since the
/// engine that has the cells can carry on.
impl Auto {
    fn engine(&self) -> &dyn Engine {
        match &self.working {
            Working::Tiles { tiles, .. } => tiles,
            Working::HashLife(hashlife) => hashlife,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.working {
            Working::Tiles { tiles, .. } => tiles,
            Working::HashLife(hashlife) => hashlife,
        }
    }

    fn is_on_tiles(&self) -> bool {
        matches!(self.working, Working::Tiles { .. })
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(Snapshot { cells: self.to_tree().ok()?, rule: self.rule.clone(), generation: self.generation() })
    }

    /// Only if the cells take at most `most_bytes` as a tree.
    fn move_to_hashlife(&mut self, most_bytes: usize) -> bool {
        if hashlife::refusal(&self.rule).is_some() {
            return false;
        }
        let Some(now) = self.snapshot().filter(|now| now.cells.bytes() <= most_bytes) else { return false };
        let Working::Tiles { tiles, idle } = &mut self.working else { return false };
        let loaded = match idle {
            Some(hashlife) => hashlife.load(&now.cells, now.generation).ok().and_then(|()| idle.take()),
            None => hashlife::start(&now, self.memory_limit).ok(),
        };
        let Some(hashlife) = loaded else { return false };
        self.retired = tiles.stats().after(self.retired);
        self.working = Working::HashLife(hashlife);
        true
    }

    fn move_to_tiles(&mut self) -> bool {
        let Some(tiles) = self.snapshot().and_then(|now| simd::start(&now, self.memory_limit).ok()) else {
            return false;
        };
        let before = std::mem::replace(&mut self.working, Working::Tiles { tiles, idle: None });
        if let (Working::HashLife(hashlife), Working::Tiles { tiles, idle }) = (before, &mut self.working) {
            // The two share the limit, so the cache stays only if that leaves the tiles room to double.
            let room = self.memory_limit.saturating_sub(hashlife.stats().bytes as usize);
            if room / 2 > tiles.stats().bytes as usize {
                tiles.set_memory_limit(room);
                *idle = Some(hashlife);
            } else {
                self.retired = hashlife.stats().after(self.retired);
            }
        }
        self.policy.start_turn();
        true
    }

    /// Gives the idle cache's memory to the tiles. Says whether there was one.
    fn drop_idle_cache(&mut self) -> bool {
        let Working::Tiles { tiles, idle } = &mut self.working else { return false };
        let Some(hashlife) = idle.take() else { return false };
        tiles.set_memory_limit(self.memory_limit);
        self.retired = hashlife.stats().after(self.retired);
        true
    }

    /// The working engine is out of memory. Says whether the other has taken over.
    fn move_for_memory(&mut self) -> bool {
        if !self.is_on_tiles() {
            return self.move_to_tiles();
        }
        // A tree helps only if it is far smaller than the tiles were: otherwise it too fills up, after a long spell of
        // collecting garbage. Chaos never is, so a large soup is not even converted to find out.
        let is_worth_trying = self.policy.is_regular() || self.engine().stats().bytes <= SLOW_TO_MOVE;
        let has_moved = is_worth_trying && self.move_to_hashlife(self.memory_limit / 4);
        if has_moved {
            self.policy.start_forced_trial();
        }
        has_moved
    }

    /// Works for what is left of the tiles' turn. Once that is used up, the next call ends the turn.
    fn run_tiles(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let (turn_left, now) = (self.policy.turn_left(), self.generation());
        if turn_left > 0 {
            return self.advance_tiles(goal, turn_left, budget);
        }
        // At least one more generation, since a turn with none has no price; and then as many as leave HashLife a
        // whole number of its first jumps to the goal.
        let end = now + 1 + (goal - now - 1) % hashlife::FIRST_JUMP;
        self.advance_tiles(end, u64::MAX, budget)?;
        if self.generation() == end {
            let Stats { quads_awake, quads_asleep, .. } = self.engine().stats();
            if let Some(trial) = self.policy.end_turn((quads_awake + quads_asleep) / simd::QUADS_PER_TILE, goal - end)
                && self.move_to_hashlife(self.memory_limit)
            {
                budget.spend(trial.move_cost);
                self.policy.start_trial(trial);
            }
        }
        Ok(())
    }

    fn advance_tiles(&mut self, goal: u64, most_work: u64, budget: &mut Budget) -> Result<(), Full> {
        let (before, mut work) = (self.generation(), Budget::new(budget.left().min(most_work)));
        let outcome = self.engine_mut().advance(goal, &mut work);
        budget.spend(work.spent());
        self.policy.record_tiles(work.spent(), self.generation() - before);
        outcome
    }

    /// Works on one jump, for as long as the credit lasts.
    fn run_hashlife(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let Working::HashLife(hashlife) = &mut self.working else { return Ok(()) };
        let (before, mut work) = (hashlife.generation(), Budget::new(budget.left().min(self.policy.credit().max(1))));
        let outcome = hashlife.work_on_jump(goal, &mut work);
        budget.spend(work.spent());
        self.policy.record_hashlife(work.spent(), hashlife.generation() - before);

        if self.policy.credit() == 0 && hashlife.generation() < goal {
            let (tiles, cache) = (hashlife.view().count_squares(simd::TILE_LEVEL), hashlife.stats());
            match self.policy.end_trial(tiles, cache.cache_hits, cache.cache_misses) {
                Some(move_cost) if self.move_to_tiles() => budget.spend(move_cost),
                _ => self.policy.extend_trial(tiles),
            }
        }
        outcome
    }
}

impl Engine for Auto {
    fn generation(&self) -> u64 {
        self.engine().generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let mut ran_out_at = None;
        while self.generation() < goal && !budget.is_spent() {
            let was_on_tiles = self.is_on_tiles();
            let outcome = if was_on_tiles { self.run_tiles(goal, budget) } else { self.run_hashlife(goal, budget) };
            if outcome.is_ok() || self.drop_idle_cache() {
                continue;
            }
            // One engine is out of memory, so the other gets a chance. If it too fails at this generation, that is the end.
            let have_both_failed = ran_out_at.replace(self.generation()) == Some(self.generation());
            let has_moved_already = self.is_on_tiles() != was_on_tiles;
            if have_both_failed || !(has_moved_already || self.move_for_memory()) {
                return Err(Full);
            }
        }
        Ok(())
    }

    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.engine().patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        // Trying again is safe: there is a cache only on the unbounded plane, where a patch is a single cell, so a
        // failed flip has changed nothing.
        match self.engine_mut().toggle(patch) {
            Err(Full) if self.drop_idle_cache() => self.engine_mut().toggle(patch),
            outcome => outcome,
        }
    }

    fn paint(&self, raster: &mut Raster) {
        self.engine().paint(raster);
    }

    fn population(&mut self) -> u128 {
        self.engine_mut().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine().bounds()
    }

    fn to_tree(&self) -> crate::Result<Tree> {
        self.engine().to_tree()
    }

    fn stats(&self) -> Stats {
        let idle = match &self.working {
            Working::Tiles { idle: Some(hashlife), .. } => hashlife.stats(),
            _ => Stats::default(),
        };
        let stats = self.engine().stats().after(idle).after(self.retired);
        Stats { bytes: stats.bytes + idle.bytes, ..stats }
    }

    fn inside(&self) -> Inside<'_> {
        self.engine().inside()
    }
}
