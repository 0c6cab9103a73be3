//! The fastest engine for chaos: QuickLife's two ideas, on tiles of 32×32 cells that are stepped by vector logic.
//!
//! **Bits.** A cell is a bit, and a row of a tile is a 32-bit lane of a vector. Counting neighbours is then a small adder
//! made of ANDs and XORs, which works on 128 cells at once. That is the `kernel` module.
//!
//! **Stagger.** An odd generation's tile lies one cell south-east of the even one's. So a tile needs only three
//! neighbours and not eight: to the east and south when going from even to odd, and to the west and north coming back.
//!
//! ```text
//!   even, read      | 0  1  2  ...  31 | 32  33       32 and 33 are the east neighbour's first two columns
//!   odd, written       | 1  2  ...  31   32 |         rows work in the same way
//! ```
//!
//! The three neighbours are called *across*, *down* and *diagonal*. They read an even tile's two west columns and two north
//! rows, and an odd tile's two east columns and two south rows. Those are the tile's *shared* columns and rows.
//!
//! **Sleep.** Each tile keeps both its even and its odd generation, so a step overwrites the cells of two generations ago.
//! If it writes the same cells again, nothing that reads them needs stepping. So still lifes and blinkers cost nothing.
//! The rule that all this code keeps is: *a tile that is asleep already holds what stepping it would write.*
//!
//! One generation is therefore:
//!
//! 1. List the tiles that are awake.
//! 2. Step each, from one `Half` of the board into the other, and note where it changed.
//! 3. Wake those that will read a change: the tile itself, and up to three neighbours.
//! 4. Make any of those neighbours that do not exist yet.
//!
//! | To learn | Read |
//! |---|---|
//! | Steps 2 and 3 for a list of tiles: the algorithm itself | `tick`, and `batch` for the waking |
//! | One tile's layout, and reading across its edges | `tile` |
//! | Step 4, and edits | This file |
//! | Sharing a generation among threads, and pausing within one | `sweep`, `strips`, `parted` and `order` |
//! | Remembering who is awake | `half`, `flags` and `set` |
//! | Why escaped gliders cost nothing | [`plotted`](super::plotted) |

mod batch;
#[cfg(feature = "compiled")]
mod compiled;
mod flags;
mod half;
mod order;
mod parted;
mod set;
mod strips;
mod sweep;
mod tick;
mod tile;

use self::flags::Flags;
use self::half::Half;
use self::order::Disorder;
use self::sweep::Sweep;
use self::tile::Tile;
use super::mesh::{AHEAD, Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{EngineKind, Stats};
use crate::budget::never_inlined;
use crate::memory::Full;
use crate::{Budget, Rect, Rule};

/// A tile is `2^TILE_LEVEL` cells a side.
pub(super) const TILE_LEVEL: u32 = 5;
pub(super) const QUADS_PER_TILE: u64 = 16;

const BYTES_PER_TILE: usize = 2 * Half::BYTES_PER_TILE + Sweep::BYTES_PER_TILE;

/// The tiles. [`Plotted`](super::plotted::Plotted) is the engine around them.
#[derive(Clone)]
pub struct Simd {
    /// Where each tile lies, and who its neighbours are.
    mesh: Mesh,
    /// The even generation, then the odd one. `phase` is the index of the present.
    halves: [Half; 2],
    sweep: Sweep,
    generation: u64,
    /// Why a tile that is needed could not be made. Stepping cannot go on without starting over.
    shortage: Option<Full>,
    /// Empty tiles are dropped when there are this many tiles in all.
    drop_idle_at: usize,
    disorder: Disorder,
    /// Counts of tiles, for the statistics.
    stepped: u64,
    stepped_or_skipped: u64,
}

impl Simd {
    pub(super) fn new(rule: &Rule, generation: u64, memory_limit: usize) -> Self {
        Self {
            mesh: Mesh::new(BYTES_PER_TILE, memory_limit),
            halves: [Half::new(), Half::new()],
            sweep: Sweep::new(rule),
            generation,
            shortage: None,
            drop_idle_at: 0,
            disorder: Disorder::default(),
            stepped: 0,
            stepped_or_skipped: 0,
        }
    }

    /// Drops the cells and gives back their memory. The counters go on.
    pub(super) fn clear(&mut self, generation: u64) {
        self.mesh = Mesh::new(BYTES_PER_TILE, self.mesh.memory_limit);
        self.halves = [Half::new(), Half::new()];
        self.sweep.clear();
        (self.generation, self.shortage, self.drop_idle_at) = (generation, None, 0);
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.mesh.memory_limit = bytes;
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    /// Whether the two phases that it holds are all that there will ever be.
    pub fn is_asleep(&self) -> bool {
        self.sweep.listed().all(<[TileId]>::is_empty) && self.halves.iter().all(|half| half.count_awake() == 0)
    }

    /// Calls `each(square, is_awake)` for every tile that touches `area`.
    pub fn report(&self, area: Rect, each: &mut dyn FnMut(Rect, bool)) {
        let (tiles, now): (&dyn Tiles, _) = (self, &self.halves[self.phase()]);
        let is_listed = |id: TileId| self.sweep.listed().any(|ids| ids.binary_search(&id).is_ok());
        tiles.touching(area, &mut |id| each(tiles.square(id), now.is_awake(id) || is_listed(id)));
    }

    /// Wakes the tile at `key` for the coming generation, and makes it if it is missing. Not for use mid-generation.
    fn wake(&mut self, key: Key) -> Result<TileId, Full> {
        let mut id = self.mesh.find(key);
        if id == NOWHERE {
            if self.mesh.len() + 1 >= self.drop_idle_at.min(self.mesh.most()) {
                self.drop_idle_tiles();
            }
            id = self.mesh.insert(key, &mut |capacity| {
                self.halves.iter_mut().try_for_each(|half| half.reserve(capacity))?;
                self.sweep.reserve(capacity)
            })?;
            self.halves.iter_mut().for_each(|half| half.lengthen(self.mesh.end() as usize));
            self.sweep.lengthen(self.mesh.end() as usize);
            self.disorder.tiles_made = self.disorder.tiles_made.saturating_add(1);
        }
        self.halves[self.phase()].wake(id);
        Ok(id)
    }

    /// As `wake`, for a tile that only the coming generation needs. A lack of memory then stops that generation, and not the
    /// step or the edit in hand.
    fn wake_neighbour(&mut self, key: Key) {
        if self.shortage.is_none() {
            self.shortage = self.wake(key).err();
        }
    }

    /// Drops the tiles that are empty and asleep in both phases. Their slots are blank, ready for reuse.
    fn drop_idle_tiles(&mut self) {
        for id in (1..self.mesh.end()).rev() {
            let is_idle = |half: &Half| !half.is_awake(id) && half.tiles[id as usize] == Tile::default();
            if self.halves.iter().all(is_idle) && self.mesh.exists(id) {
                self.mesh.remove(id);
            }
        }
        self.drop_idle_at = (self.mesh.len() + self.mesh.len() / 4 + 64).max(self.mesh.end() as usize);
    }

    /// As `drop_idle_tiles`, at any moment. A generation that is under way starts again.
    pub(super) fn drop_empty_tiles(&mut self) {
        let phase = self.phase();
        self.sweep.restart(&mut self.halves[phase]);
        self.drop_idle_tiles();
    }

    /// Steps some of a generation, or all that is left of it. If every tile is asleep, it skips to `goal`.
    fn step_some(&mut self, goal: u64, budget: &mut Budget) {
        let phase = self.phase();
        let [even, odd] = &mut self.halves;
        let (now, next) = if phase == 0 { (even, odd) } else { (odd, even) };
        self.stepped += self.sweep.work(phase, self.mesh.links(phase), now, next, budget);
        let Some(was_any_awake) = self.sweep.finish() else { return };
        now.mark_asleep();
        // With nothing awake, the two phases are all that there will ever be.
        let generations = if was_any_awake || next.count_awake() > 0 { 1 } else { goal - self.generation };
        self.generation += generations;
        let tiles = self.mesh.len() as u64;
        let visits = if generations == 1 { tiles } else { generations.saturating_mul(tiles) };
        self.stepped_or_skipped = self.stepped_or_skipped.saturating_add(visits);
        (0..self.sweep.list_lacking()).for_each(|index| self.make_missing(phase, index));
        self.keep_order();
    }

    /// Makes and wakes the neighbours that were missing when one tile tried to wake them.
    #[inline(never)]
    fn make_missing(&mut self, phase: usize, index: usize) {
        let (id, seen_by) = self.sweep.take_lacking_tile(index);
        for link in (1..4).filter(|&link| seen_by >> link & 1 != 0) {
            match self.mesh.links(phase)[id as usize][link] {
                NOWHERE => self.wake_neighbour(beside(self.mesh.key(id), AHEAD[phase][link - 1])),
                // The neighbour was missing during the step, but has since been made for another tile.
                neighbour => self.halves[1 - phase].wake(neighbour),
            }
        }
    }
}

impl Tiles for Simd {
    fn level(&self) -> u32 {
        TILE_LEVEL
    }

    fn stagger(&self) -> i64 {
        self.phase() as i64
    }

    fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    fn rows(&self, id: TileId) -> [u32; 32] {
        self.halves[self.phase()].tiles[id as usize].rows()
    }

    fn tile_population(&self, id: TileId) -> u32 {
        self.halves[self.phase()].tiles[id as usize].population()
    }

    fn count_cells(&mut self) -> u64 {
        self.halves[self.phase()].population()
    }

    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> Result<(), Full> {
        let phase = self.phase();
        self.sweep.restart(&mut self.halves[phase]);
        let id = self.wake(key)?;
        let tile = self.halves[phase].edit(id);
        (0..32).for_each(|y| *tile.row_mut(y) ^= rows[y]);
        // The other phase did not produce these cells, so the tile is stepped from that too.
        self.halves[1 - phase].wake(id);

        let (shared_columns, shared_rows) =
            if phase == 0 { (0b11, rows[0] | rows[1]) } else { (0b11 << 30, rows[30] | rows[31]) };
        let seen =
            [rows.iter().any(|row| row & shared_columns != 0), shared_rows != 0, shared_rows & shared_columns != 0];
        for (direction, _) in AHEAD[1 - phase].into_iter().zip(seen).filter(|&(_, seen)| seen) {
            self.wake_neighbour(beside(key, direction));
        }
        Ok(())
    }

    fn forget_past(&mut self) {
        let phase = self.phase();
        self.sweep.restart(&mut self.halves[phase]);
        for index in 0..self.sweep.list_lacking() {
            self.sweep.take_lacking_tile(index);
        }
        self.shortage = None;
        self.halves.iter_mut().flat_map(|half| &mut half.awake).for_each(Flags::clear);
        self.halves[1 - phase].erase();
        self.drop_idle_tiles();
    }
}

impl Simd {
    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    /// As [`Engine::advance`](super::Engine::advance).
    pub(super) fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.shortage.is_some() {
            <dyn Tiles>::start_over(self);
        }
        while self.generation < goal && !budget.is_spent() {
            self.shortage.map_or(Ok(()), Err)?;
            never_inlined(|| self.step_some(goal, budget));
        }
        Ok(())
    }

    pub(super) fn stats(&self) -> Stats {
        let listed: usize = self.sweep.listed().map(<[TileId]>::len).sum();
        let awake = self.halves[self.phase()].count_awake() + listed as u64;
        Stats {
            working: EngineKind::Simd,
            bytes: self.mesh.bytes() as u64,
            quads_stepped: QUADS_PER_TILE * self.stepped,
            quads_skipped: self.stepped_or_skipped.saturating_sub(self.stepped).saturating_mul(QUADS_PER_TILE),
            quads_awake: QUADS_PER_TILE * awake,
            quads_asleep: QUADS_PER_TILE * (self.mesh.len() as u64 - awake),
            helpers: self.sweep.threads_at_work() as u64 - 1,
            ..Stats::default()
        }
    }
}
