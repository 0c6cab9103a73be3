//! The plane for the two engines that never sleep: every block is stepped in every generation.

use super::mesh::{Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::memory::{self, Full};
use crate::{Budget, Rect, Result, Snapshot};

/// How one engine holds and steps a block of 16×16 cells.
pub trait Method: Sized {
    type Block: Copy + Default + PartialEq;
    const KIND: EngineKind;
    /// Units of a budget for one block.
    const COST: u64;

    fn row(block: &Self::Block, y: usize) -> u16;
    fn flip_row(block: &mut Self::Block, y: usize, cells: u16);
    /// The middle block's next generation. `around` is in reading order.
    fn step(&self, around: [&Self::Block; 9], generation: u64) -> Self::Block;
    fn inside(engine: &Sleepless<Self>) -> Inside<'_>;
}

pub struct Sleepless<M: Method> {
    pub(super) method: M,
    mesh: Mesh,
    /// Each block's even and odd generation.
    blocks: Vec<[M::Block; 2]>,
    generation: u64,
    /// The first block not yet stepped in this generation; `NOWHERE` before it begins.
    cursor: TileId,
    stepped: u64,
}

impl<M: Method> Sleepless<M> {
    pub(super) fn start(method: M, snapshot: &Snapshot, memory_limit: usize) -> Result<Self> {
        let (mesh, generation) = (Mesh::new(size_of::<[M::Block; 2]>(), memory_limit), snapshot.generation);
        let mut engine =
            Self { method, mesh, blocks: vec![Default::default()], generation, cursor: NOWHERE, stepped: 0 };
        <dyn Tiles>::load(&mut engine, &snapshot.cells)?;
        Ok(engine)
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    fn block(&self, id: TileId) -> &M::Block {
        &self.blocks[id as usize][self.phase()]
    }

    pub(super) fn around(&self, key: Key) -> [&M::Block; 9] {
        std::array::from_fn(|i| self.block(self.mesh.find(beside(key, (i as i64 % 3 - 1, i as i64 / 3 - 1)))))
    }

    fn obtain(&mut self, key: Key) -> std::result::Result<TileId, Full> {
        let mut id = self.mesh.find(key);
        if id == NOWHERE {
            id = self.mesh.insert(key, &mut |capacity| memory::reserve(&mut self.blocks, capacity))?;
            self.blocks.resize(self.mesh.end() as usize, Default::default());
            self.blocks[id as usize] = Default::default();
        }
        Ok(id)
    }

    /// Drops the empty blocks, then adds those where a cell could be born.
    fn make_room(&mut self) -> std::result::Result<(), Full> {
        for id in 1..self.mesh.end() {
            if self.mesh.exists(id) && *self.block(id) == M::Block::default() {
                self.mesh.remove(id);
            }
        }
        for id in 1..self.mesh.end() {
            if self.mesh.exists(id)
                && let Some(bounds) = (crate::patch::Patch { x: 0, y: 0, rows: self.rows(id) }).bounds()
            {
                for direction in
                    Rect::cells(bounds.grown(1).in_blocks(self.level())).filter(|&direction| direction != (0, 0))
                {
                    self.obtain(beside(self.mesh.key(id), direction))?;
                }
            }
        }
        Ok(())
    }
}

impl<M: Method> Tiles for Sleepless<M> {
    fn level(&self) -> u32 {
        4
    }

    fn stagger(&self) -> i64 {
        0
    }

    fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    fn rows(&self, id: TileId) -> [u32; 32] {
        let mut rows = [0; 32];
        (0..16).for_each(|y| rows[y] = M::row(self.block(id), y).into());
        rows
    }

    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> std::result::Result<(), Full> {
        let (id, phase) = (self.obtain(key)?, self.phase());
        (0..16).for_each(|y| M::flip_row(&mut self.blocks[id as usize][phase], y, rows[y] as u16));
        self.cursor = NOWHERE;
        Ok(())
    }

    fn now(&self) -> u64 {
        self.generation
    }

    fn run(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            if self.cursor == NOWHERE {
                never_inlined(|| self.make_room())?;
                budget.spend(4 * self.mesh.len() as u64);
            } else if self.mesh.exists(self.cursor) {
                let (next, phase) = (
                    never_inlined(|| self.method.step(self.around(self.mesh.key(self.cursor)), self.generation)),
                    self.phase(),
                );
                self.blocks[self.cursor as usize][1 - phase] = next;
                self.stepped += 4;
                budget.spend(M::COST);
            }
            self.cursor += 1;
            if self.cursor == self.mesh.end() {
                self.cursor = NOWHERE;
                self.generation = if self.mesh.len() == 0 { goal } else { self.generation + 1 };
            }
        }
        Ok(())
    }

    fn counters(&self) -> Stats {
        let (bytes, quads_awake) = (self.mesh.bytes() as u64, 4 * self.mesh.len() as u64);
        Stats { working: M::KIND, bytes, quads_stepped: self.stepped, quads_awake, ..Stats::default() }
    }

    fn as_inside(&self) -> Inside<'_> {
        M::inside(self)
    }
}
