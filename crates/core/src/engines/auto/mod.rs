//! Runs a pattern on `simd`'s tiles or on HashLife, whichever is ahead, and moves it as that changes.
//!
//! This file runs the two engines. [`policy`] decides when, and [`moves`] carries the cells across. A *turn* is the work
//! that the tiles may do before HashLife is considered. A *trial* is a spell on HashLife, and *credit* is the work that it
//! may still spend. HashLife's jumps are made by a [`jumper`], which may use StreamLife for them.

#[cfg(test)]
mod bound;
mod credit;
pub(super) mod jumper;
mod moves;
mod policy;
#[cfg(test)]
mod tests;

use self::jumper::Jumper;
use self::policy::{Policy, Size, Trial};
use super::hashlife::{self, HashLife, Leaves};
use super::simd;
use super::tiled::Refillable;
use super::{CellStore, Engine, Inside, Stats};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Budget, Cells, Raster, Rect, Rule, Snapshot};

/// Tiles of more bytes than this take seconds to turn into a tree.
const SLOW_TO_MOVE: u64 = 64 << 20;

pub struct Auto<T, L, J> {
    stage: Stage,
    /// They are empty while HashLife is at work.
    tiles: T,
    /// HashLife is kept after a trial, because starting with an empty cache is slow.
    hashlife: Option<HashLife<L>>,
    jumper: J,
    policy: Policy,
    rule: Rule,
    memory_limit: usize,
    /// The generation at which an engine last ran out of memory. If either runs out there again, `advance` fails.
    ran_out_at: Option<u64>,
    /// The counters of each HashLife that has been dropped, so that the totals never go back.
    retired: Stats,
}

/// Which engine has the cells. During a move that is still the one that they are leaving.
enum Stage {
    OnTiles,
    ToHashLife {
        /// The first tile that has not been copied.
        next: u32,
        /// The tile for which HashLife last had to make room.
        made_room_at: u32,
        /// There is none if a lack of memory forced the move.
        trial: Option<Trial>,
    },
    OnHashLife,
    ToTiles {
        /// The squares that have not been copied, the next last.
        pending: Vec<Rect>,
        /// How many tiles they will all make.
        tiles: u64,
    },
}

pub(super) fn start<T: Refillable, L: Leaves, J: Jumper<L>>(
    snapshot: &Snapshot,
    memory_limit: usize,
) -> crate::Result<Auto<T, L, J>> {
    let size = Size {
        tiles: snapshot.cells.occupied().view().count_squares(simd::TILE_LEVEL),
        nodes: snapshot.cells.nodes() as u64,
    };
    let mut auto = Auto {
        stage: Stage::OnTiles,
        tiles: T::new(&snapshot.rule, snapshot.generation, memory_limit),
        hashlife: None,
        jumper: J::default(),
        policy: Policy::new(size),
        rule: snapshot.rule.clone(),
        memory_limit,
        ran_out_at: None,
        retired: Stats::default(),
    };
    let can_hash = hashlife::refusal(&snapshot.rule).is_none();
    let has_rule_file = snapshot.rule.file().is_some();
    match (!(can_hash && (has_rule_file || size.suits_hashlife()))).then(|| auto.tiles.load(&snapshot.cells)) {
        Some(Ok(())) => {}
        Some(Err(too_large)) if !can_hash => return Err(too_large),
        Some(Err(_)) | None => {
            auto.tiles.clear(snapshot.generation);
            if has_rule_file {
                auto.policy.start_on_hashlife_for_a_table(size.tiles)
            } else {
                auto.policy.start_on_hashlife(size)
            }
            (auto.stage, auto.hashlife) = (Stage::OnHashLife, Some(hashlife::start(snapshot, memory_limit)?));
        }
    }
    Ok(auto)
}

impl<T: Refillable, L: Leaves, J: Jumper<L>> Auto<T, L, J> {
    fn engine(&self) -> &dyn Engine {
        match (&self.stage, &self.hashlife) {
            (Stage::OnHashLife | Stage::ToTiles { .. }, Some(hashlife)) => hashlife,
            _ => &self.tiles,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match (&self.stage, &mut self.hashlife) {
            (Stage::OnHashLife | Stage::ToTiles { .. }, Some(hashlife)) => hashlife,
            _ => &mut self.tiles,
        }
    }

    /// Gives an idle HashLife's memory to the tiles. Says whether there was one.
    fn drop_idle_cache(&mut self) -> bool {
        let Some(hashlife) = self.hashlife.take_if(|_| matches!(self.stage, Stage::OnTiles)) else { return false };
        self.tiles.set_memory_limit(self.memory_limit);
        self.retired = hashlife.stats().after(self.retired);
        true
    }

    /// Recovers from a lack of memory: drops an idle cache, or else moves to the other engine if that could help. It fails
    /// the second time at one generation.
    fn find_memory(&mut self, full: Full) -> Result<(), Full> {
        if self.drop_idle_cache() {
            return Ok(());
        }
        let now = self.generation();
        if self.ran_out_at.replace(now) == Some(now) {
            self.ran_out_at = None;
            return Err(full);
        }
        match (&self.stage, &self.hashlife) {
            (Stage::OnHashLife, Some(hashlife)) => {
                self.start_move_to_tiles(hashlife.view().count_squares(simd::TILE_LEVEL));
            }
            // A tree helps only if it is far smaller than the tiles were. Chaos never is, so a large soup is not even
            // converted to find out.
            _ if self.policy.is_regular() || self.tiles.stats().bytes <= SLOW_TO_MOVE => {
                self.start_move_to_hashlife(None)
            }
            _ => {}
        }
        Ok(())
    }

    /// Works for what is left of the tiles' turn. Once that is used up, the next call ends the turn.
    fn run_tiles(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let (turn_left, now) = (self.policy.turn_left(), self.generation());
        if turn_left > 0 {
            return self.advance_tiles(goal, turn_left, budget);
        }
        let end = goal - Policy::left_after_turn(goal - now);
        self.advance_tiles(end, u64::MAX, budget)?;
        if self.generation() == end
            && let Some(trial) = self.policy.end_turn(self.tiles.pieces().into(), goal - end)
        {
            self.start_move_to_hashlife(Some(trial));
        }
        Ok(())
    }

    fn advance_tiles(&mut self, goal: u64, most_work: u64, budget: &mut Budget) -> Result<(), Full> {
        let (before, mut work) = (self.generation(), Budget::new(budget.left().min(most_work)));
        let outcome = self.tiles.advance(goal, &mut work);
        budget.spend(work.spent());
        self.policy.record_tiles(work.spent(), self.generation() - before);
        outcome
    }

    /// Works on one jump, for as long as the credit lasts.
    fn run_hashlife(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let Some(hashlife) = &mut self.hashlife else { return Ok(()) };
        let (before, mut work) = (hashlife.generation(), Budget::new(budget.left().min(self.policy.credit().max(1))));
        let outcome = self.jumper.work_on_jump(hashlife, goal, &mut work);
        budget.spend(work.spent());
        self.policy.record_hashlife(work.spent(), hashlife.generation() - before);
        outcome?;

        let count_tiles = || hashlife.view().count_squares(simd::TILE_LEVEL);
        let leaving = if self.policy.credit() == 0 && hashlife.generation() < goal {
            let (tiles, cache) = (count_tiles(), hashlife.stats());
            self.policy.end_trial(tiles, cache.cache_hits, cache.cache_misses).then_some(tiles)
        } else {
            (hashlife.generation() > before && self.policy.is_spell_over())
                .then(count_tiles)
                .filter(|&tiles| self.policy.end_spell(tiles))
        };
        if let Some(tiles) = leaving {
            self.start_move_to_tiles(tiles);
        }
        Ok(())
    }
}

impl<T: Refillable, L: Leaves, J: Jumper<L>> Engine for Auto<T, L, J> {
    fn generation(&self) -> u64 {
        self.engine().generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        self.policy.aim_at(self.generation(), goal);
        while self.generation() < goal && !budget.is_spent() {
            let outcome = match self.stage {
                Stage::OnTiles => self.run_tiles(goal, budget),
                Stage::OnHashLife => self.run_hashlife(goal, budget),
                Stage::ToHashLife { .. } | Stage::ToTiles { .. } => {
                    self.continue_move(budget);
                    Ok(())
                }
            };
            outcome.or_else(|full| self.find_memory(full))?;
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        let (tiles, cache) =
            (self.tiles.stats(), self.hashlife.as_ref().map_or(Stats::default(), |tree| self.jumper.stats(tree)));
        // During a move, `bytes` counts only the engine that is being left.
        let (working, other) = match self.stage {
            Stage::OnTiles => (Stats { bytes: tiles.bytes + cache.bytes, ..tiles }, cache),
            Stage::ToHashLife { .. } => (tiles, cache),
            Stage::OnHashLife | Stage::ToTiles { .. } => (cache, tiles),
        };
        working.after(other).after(self.retired)
    }

    fn inside(&self) -> Inside<'_> {
        self.engine().inside()
    }
}

impl<T: Refillable, L: Leaves, J: Jumper<L>> CellStore for Auto<T, L, J> {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.engine().patches(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        // What has been copied may include these cells.
        self.abandon_move();
        self.ran_out_at = None;
        // Trying again is safe. HashLife runs only on the unbounded plane, where callers toggle one cell at a time, so a
        // failed toggle has changed nothing.
        loop {
            match self.engine_mut().toggle(patch) {
                Err(full) if matches!(self.stage, Stage::OnTiles) && hashlife::refusal(&self.rule).is_none() => {
                    self.find_memory(full)?
                }
                outcome => return outcome,
            }
            // An edit cannot wait.
            while matches!(self.stage, Stage::ToHashLife { .. }) {
                self.continue_move(&mut Budget::unlimited());
            }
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

    fn to_cells(&self) -> crate::Result<Cells> {
        self.engine().to_cells()
    }
}
