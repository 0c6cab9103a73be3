//! Copying the cells from one engine to the other, a piece at a time.
//!
//! The engine that they leave stands still, and answers for them until the copy is whole. So a move can be given up at
//! any moment, and one that fails is no error.

use super::jumper::Jumper;
use super::policy::{MOVE_PER_TILE, Trial};
use super::{Auto, Stage};
use crate::engines::hashlife::{self, HashLife, Leaves};
use crate::engines::tiled::Refillable;
use crate::engines::{Engine, simd};
use crate::memory::Full;
use crate::{Budget, Rect};

/// Squares of this many cells a side go to the tiles in one piece.
const PIECE_SIDE: i64 = 256;

impl<T: Refillable, L: Leaves, J: Jumper<L>> Auto<T, L, J> {
    pub(super) fn start_move_to_hashlife(&mut self, trial: Option<Trial>) {
        if hashlife::refusal(&self.rule).is_none() {
            // The tree gets what the tiles leave. Where they ran out of memory that is a third, and a tree that is not so
            // much smaller would soon run out too.
            let limit = self.memory_limit.saturating_sub(self.tiles.stats().bytes as usize);
            let hashlife = self.hashlife.get_or_insert_with(|| HashLife::new(&self.rule, limit));
            hashlife.forest.set_memory_limit(limit);
            hashlife.clear(self.tiles.generation());
            self.stage = Stage::ToHashLife { next: 1, made_room_at: 0, trial };
        }
    }

    /// The cells cover about this many `tiles`.
    pub(super) fn start_move_to_tiles(&mut self, tiles: u64) {
        let Some(hashlife) = &mut self.hashlife else { return };
        self.tiles.clear(hashlife.generation());
        self.tiles.set_memory_limit(self.memory_limit);
        self.stage = Stage::ToTiles { pending: vec![hashlife.view().root.square()], tiles };
        if tiles > self.tiles.tile_mesh().most() as u64 {
            self.abandon_move();
        } else if hashlife.stats().bytes as usize > self.memory_limit / 3 {
            // The tiles may need the other two thirds.
            hashlife.drop_cache();
        }
    }

    pub(super) fn continue_move(&mut self, budget: &mut Budget) {
        if self.copy_a_piece(budget).is_err() {
            self.abandon_move();
        }
    }

    pub(super) fn abandon_move(&mut self) {
        match self.stage {
            Stage::ToHashLife { trial, .. } => {
                self.settle_on_tiles();
                if trial.is_none() {
                    self.drop_idle_cache();
                }
            }
            Stage::ToTiles { tiles, .. } => {
                self.settle_on_hashlife();
                self.policy.extend_trial(tiles);
            }
            Stage::OnTiles | Stage::OnHashLife => {}
        }
    }

    fn copy_a_piece(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let (Some(hashlife), tiles) = (&mut self.hashlife, &mut self.tiles) else { return Ok(()) };
        match &mut self.stage {
            Stage::ToHashLife { next, made_room_at, trial } => {
                if hashlife.tidy(budget)? {
                    return Ok(());
                }
                if *next == tiles.pieces() {
                    self.policy.start_trial(*trial);
                    hashlife.forest.set_memory_limit(self.memory_limit);
                    self.settle_on_hashlife();
                    return Ok(());
                }
                budget.spend(MOVE_PER_TILE);
                match hashlife.gather(&tiles.piece(*next), &|area, each| tiles.patches(area, each)) {
                    Ok(()) => *next += 1,
                    Err(full) if std::mem::replace(made_room_at, *next) == *next => return Err(full),
                    Err(full) => hashlife.make_room(full),
                }
            }
            Stage::ToTiles { pending, .. } => {
                if hashlife.tidy(budget)? {
                    return Ok(());
                }
                let Some(square) = pending.pop() else {
                    self.policy.start_turn();
                    self.settle_on_tiles();
                    return Ok(());
                };
                let (view, mut outcome) = (hashlife.view(), Ok(()));
                budget.spend(view.root.level.into());
                if square.width() > PIECE_SIDE {
                    let (first, half) = (pending.len(), square.width() / 2);
                    view.squares(half.ilog2(), square, &mut |_, x, y| pending.insert(first, Rect::square(x, y, half)));
                } else {
                    L::patches(view, simd::TILE_LEVEL, square, &mut |patch| {
                        budget.spend(MOVE_PER_TILE);
                        outcome = outcome.and_then(|()| tiles.add(patch));
                    });
                }
                outcome?;
            }
            Stage::OnTiles | Stage::OnHashLife => {}
        }
        Ok(())
    }

    fn settle_on_hashlife(&mut self) {
        self.stage = Stage::OnHashLife;
        self.tiles.clear(0);
    }

    fn settle_on_tiles(&mut self) {
        (self.stage, self.jumper) = (Stage::OnTiles, J::default());
        // The two share the limit, so the cache stays only if that leaves the tiles room to double.
        let room =
            self.memory_limit.saturating_sub(self.hashlife.as_ref().map_or(0, |idle| idle.stats().bytes as usize));
        if room / 2 > self.tiles.stats().bytes as usize {
            self.tiles.set_memory_limit(room);
        } else {
            self.drop_idle_cache();
        }
    }
}
