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
use crate::{Budget, Rect, Rule, Snapshot, Tree};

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
    /// Empty tiles are dropped when there are this many tiles in all.
    drop_idle_at: usize,
    stepped: u64,
    stepped_or_skipped: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Simd> {
    let mut engine = Simd::new(&snapshot.rule, snapshot.generation, memory_limit);
    engine.load(&snapshot.cells)?;
    Ok(engine)
}

impl Simd {
    pub(super) fn new(rule: &Rule, generation: u64, memory_limit: usize) -> Self {
        let (even, odd) = (rule.table_at(0), rule.table_at(1));
        let kernel = AnyKernel::new(odd);
        let upside_down = if even == odd { kernel.clone() } else { AnyKernel::new(even) }.upside_down();
        Self {
            mesh: Mesh::new(2 * Half::BYTES_PER_TILE, memory_limit),
            halves: [Half::new(), Half::new()],
            kernels: [upside_down, kernel],
            generation,
            visited: 0,
            findings: Findings::default(),
            drop_idle_at: 0,
            stepped: 0,
            stepped_or_skipped: 0,
        }
    }

    pub(super) fn load(&mut self, cells: &Tree) -> crate::Result<()> {
        <dyn Tiles>::load(self, cells)
    }

    /// Drops the cells and gives back their memory. The counters go on.
    pub(super) fn clear(&mut self, generation: u64) {
        self.mesh = Mesh::new(2 * Half::BYTES_PER_TILE, self.mesh.memory_limit);
        (self.halves, self.findings) = ([Half::new(), Half::new()], Findings::default());
        (self.generation, self.visited, self.drop_idle_at) = (generation, 0, 0);
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    /// Calls `each(square, is_awake)` for every tile that touches `area`.
    pub fn report(&self, area: Rect, each: &mut dyn FnMut(Rect, bool)) {
        let (tiles, now): (&dyn Tiles, _) = (self, &self.halves[self.phase()]);
        // In the middle of a generation, some have had their turn.
        let is_visited = |id: &&TileId| tiles.square(**id).overlaps(area);
        let visited: crate::Set<_> = now.queue[..self.visited].iter().filter(is_visited).collect();
        tiles
            .touching(area, &mut |id| each(tiles.square(id), now.is_queued[id as usize] != 0 || visited.contains(&id)));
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

    /// As `wake`, for a tile that only the coming generation needs. A lack of memory stops that one, not this.
    fn wake_neighbour(&mut self, key: Key) {
        if self.findings.shortage.is_none() {
            self.findings.shortage = self.wake(key).err();
        }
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
            for link in (1..4).filter(|&link| seen[link]) {
                match links[link] {
                    NOWHERE => self.wake_neighbour(beside(self.mesh.key(id), AHEAD[phase][link - 1])),
                    // An edit may have made it since it was missed.
                    neighbour => self.halves[1 - phase].enqueue(neighbour),
                }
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
            self.wake_neighbour(beside(key, direction));
        }
        Ok(())
    }

    fn forget_past(&mut self) {
        (self.visited, self.findings) = (0, Findings::default());
        for half in &mut self.halves {
            half.len = 0;
            half.is_queued.fill(0);
        }
        self.halves[1 - self.phase()].tiles.fill(Tile::default());
        self.drop_idle_tiles();
    }

    fn now(&self) -> u64 {
        self.generation
    }

    fn run(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        if self.findings.shortage.is_some() {
            <dyn Tiles>::start_over(self);
        }
        while self.generation < goal && !budget.is_spent() {
            self.findings.shortage.map_or(Ok(()), Err)?;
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
