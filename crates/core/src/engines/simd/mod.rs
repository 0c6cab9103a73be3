//! QuickLife's stagger and sleep, on 32×32 tiles stepped by vector logic.
//!
//! A tile that is not queued already holds what stepping it would write. Everything here keeps that true.

mod tick;
mod tile;

use self::tick::{Batch, Findings, Half};
use self::tile::Tile;
use super::mesh::{AHEAD, Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::kernel::AnyKernel;
use crate::memory::Full;
use crate::{Budget, Rect, Snapshot};

/// A tile is `2^TILE_LEVEL` cells a side.
pub(super) const TILE_LEVEL: u32 = 5;
pub(super) const QUADS_PER_TILE: u64 = 16;

/// V8 swaps in optimised code only between calls, so the hot loop returns this often.
const BATCH: u64 = 256;

#[derive(Clone)]
pub struct Simd {
    mesh: Mesh,
    /// Even, then odd.
    halves: [Half; 2],
    /// The rule, as each phase sees it.
    kernels: [AnyKernel; 2],
    generation: u64,
    /// How much of the queue this generation has stepped.
    visited: usize,
    findings: Findings,
    /// Tiles that there was no memory for, and that the next generation needs.
    wanted: Vec<Key>,
    /// Empty tiles are dropped when there are this many tiles in all.
    drop_idle_at: usize,
    stepped: u64,
    stepped_or_skipped: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Simd> {
    let (even, odd) = (snapshot.rule.table_at(0), snapshot.rule.table_at(1));
    let kernel = AnyKernel::new(odd);
    let upside_down = if even == odd { kernel.clone() } else { AnyKernel::new(even) }.upside_down();
    let mut engine = Simd {
        mesh: Mesh::new(2 * Half::BYTES_PER_TILE, memory_limit),
        halves: [Half::new(), Half::new()],
        kernels: [upside_down, kernel],
        generation: snapshot.generation,
        visited: 0,
        findings: Findings::default(),
        wanted: Vec::new(),
        drop_idle_at: 0,
        stepped: 0,
        stepped_or_skipped: 0,
    };
    <dyn Tiles>::load(&mut engine, &snapshot.cells)?;
    Ok(engine)
}

impl Simd {
    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    /// Calls `each(square, is_awake)` for every tile that touches `area`.
    pub fn report(&self, area: Rect, each: &mut dyn FnMut(Rect, bool)) {
        let tiles: &dyn Tiles = self;
        tiles.touching(area, &mut |id| each(tiles.square(id), self.halves[self.phase()].is_queued[id as usize] != 0));
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.mesh.memory_limit = bytes;
    }

    /// Queues the tile at `key` for the coming generation, and makes it if it is missing. Not for use mid-generation.
    fn wake(&mut self, key: Key) -> Result<TileId, Full> {
        let mut id = self.mesh.find(key);
        if id == NOWHERE {
            if self.mesh.len() + 1 >= self.drop_idle_at.min(self.mesh.most()) {
                self.drop_idle_tiles();
            }
            id = self
                .mesh
                .insert(key, &mut |capacity| self.halves.iter_mut().try_for_each(|half| half.reserve(capacity)))?;
            self.halves.iter_mut().for_each(|half| half.lengthen(self.mesh.end() as usize));
        }
        self.halves[self.phase()].enqueue(id);
        Ok(id)
    }

    /// Drops the tiles that are empty and asleep in both phases. Their slots are blank, ready for reuse.
    fn drop_idle_tiles(&mut self) {
        for id in (1..self.mesh.end()).rev() {
            let is_idle = |half: &Half| half.is_queued[id as usize] == 0 && half.tiles[id as usize] == Tile::default();
            if self.halves.iter().all(is_idle) && self.mesh.exists(id) {
                self.mesh.remove(id);
            }
        }
        self.drop_idle_at = (self.mesh.len() + self.mesh.len() / 4 + 64).max(self.mesh.end() as usize);
    }

    /// Steps up to `most` more of the queue, and says what that cost.
    fn step_batch(&mut self, most: u64) -> u64 {
        let phase = self.phase();
        let [even, odd] = &mut self.halves;
        let (now, next) = if phase == 0 { (even, odd) } else { (odd, even) };
        let part = self.visited..now.len.min(self.visited + most as usize);
        self.stepped += part.len() as u64;
        self.visited = part.end;
        let batch = Batch { part, links: self.mesh.links(phase), now, next, findings: &mut self.findings };
        tick::step(&mut self.kernels[phase], phase, batch)
    }

    fn finish_generation(&mut self, goal: u64) {
        let phase = self.phase();
        // With nothing awake, the two phases are all that there will ever be.
        let ticks = if self.halves.iter().all(|half| half.len == 0) { goal - self.generation } else { 1 };
        (self.halves[phase].len, self.visited) = (0, 0);
        self.generation += ticks;
        self.stepped_or_skipped = self.stepped_or_skipped.saturating_add(ticks.saturating_mul(self.mesh.len() as u64));
        if !self.findings.missing_neighbours.is_empty() {
            self.make_missing(phase);
        }
        let next = &mut self.halves[1 - phase];
        if self.generation.is_multiple_of(64) && next.len * 16 > next.tiles.len() {
            next.sort_queue();
        }
    }

    #[inline(never)]
    fn make_missing(&mut self, phase: usize) {
        while let Some((id, changes)) = self.findings.missing_neighbours.pop() {
            let seen = if phase == 0 { changes.seen_by::<false>() } else { changes.seen_by::<true>() };
            let links = self.mesh.links(phase)[id as usize];
            for link in (1..4).filter(|&link| seen[link] && links[link] == NOWHERE) {
                self.wanted.push(beside(self.mesh.key(id), AHEAD[phase][link - 1]));
            }
        }
        // A lack of memory stops the next generation, not this one, which is whole.
        let _ = self.wake_wanted();
    }

    fn wake_wanted(&mut self) -> Result<(), Full> {
        while let Some(&key) = self.wanted.last() {
            self.wake(key)?;
            self.wanted.pop();
        }
        Ok(())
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
        let tile = &self.halves[self.phase()].tiles[id as usize];
        std::array::from_fn(|y| tile.row(y))
    }

    fn tile_population(&self, id: TileId) -> u32 {
        self.halves[self.phase()].tiles[id as usize].0.iter().flat_map(|rows| rows.0).map(u32::count_ones).sum()
    }

    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> Result<(), Full> {
        let phase = self.phase();
        // A generation under way starts again. What it has queued stays queued, so no change is forgotten.
        let now = &mut self.halves[phase];
        now.queue[..std::mem::take(&mut self.visited)].iter().for_each(|&id| now.is_queued[id as usize] = 1);

        let id = self.wake(key)?;
        (0..32).for_each(|y| *self.halves[phase].tiles[id as usize].row_mut(y) ^= rows[y]);
        // The other phase did not produce these cells, so the tile is stepped from that too.
        self.halves[1 - phase].enqueue(id);

        let (near_columns, near_rows) =
            if phase == 0 { (0b11, rows[0] | rows[1]) } else { (0b11 << 30, rows[30] | rows[31]) };
        let seen = [rows.iter().any(|row| row & near_columns != 0), near_rows != 0, near_rows & near_columns != 0];
        for (direction, _) in AHEAD[1 - phase].into_iter().zip(seen).filter(|&(_, seen)| seen) {
            if self.wake(beside(key, direction)).is_err() {
                self.wanted.push(beside(key, direction));
            }
        }
        Ok(())
    }

    fn now(&self) -> u64 {
        self.generation
    }

    fn run(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.generation < goal {
            self.wake_wanted()?;
        }
        while self.generation < goal && !budget.is_spent() {
            if !self.wanted.is_empty() {
                return Err(Full);
            }
            never_inlined(|| {
                budget.spend(1 + self.step_batch(budget.left().min(BATCH)));
                if self.visited == self.halves[self.phase()].len {
                    self.finish_generation(goal);
                }
            });
        }
        Ok(())
    }

    fn counters(&self) -> Stats {
        let awake = self.halves[self.phase()].len as u64;
        Stats {
            working: EngineKind::Simd,
            bytes: self.mesh.bytes() as u64,
            quads_stepped: QUADS_PER_TILE * self.stepped,
            quads_skipped: self.stepped_or_skipped.saturating_sub(self.stepped).saturating_mul(QUADS_PER_TILE),
            quads_awake: QUADS_PER_TILE * awake,
            quads_asleep: QUADS_PER_TILE * (self.mesh.len() as u64 - awake),
            ..Stats::default()
        }
    }

    fn as_inside(&self) -> Inside<'_> {
        Inside::Simd(self)
    }
}
