//! The plane for the two engines that never sleep: every block is stepped in every generation.

mod substeps;

use super::mesh::{Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{Engine, EngineKind, Inside, Stats};
use crate::budget::never_inlined;
use crate::explain::{Explanation, Observer, Recorder, Unobserved};
use crate::memory::{self, Full};
use crate::pixels::patch::Patch;
use crate::{Budget, Result, Snapshot};

/// How one engine holds and steps a block of 16×16 cells.
pub(crate) trait TileStepper: Clone {
    type Block: Copy + Default + PartialEq;
    const KIND: EngineKind;
    /// Units of a budget for one block.
    const COST: u64;

    fn row(block: &Self::Block, y: usize) -> u16;
    fn flip_row(block: &mut Self::Block, y: usize, cells: u16);
    /// The middle block's next generation. `around` is in reading order.
    fn step(&self, around: [&Self::Block; 9], generation: u64, observer: &mut impl Observer) -> Self::Block;
    fn inside(engine: &Sleepless<Self>) -> Inside<'_>;
}

#[derive(Clone)]
#[allow(private_bounds, reason = "outside this crate, only `Nibble` is named")]
pub struct Sleepless<M: TileStepper> {
    pub(super) method: M,
    mesh: Mesh,
    /// Each block's even and odd generation.
    blocks: Vec<[M::Block; 2]>,
    generation: u64,
    pass: Pass,
    /// The first block that this pass has not visited.
    cursor: TileId,
    stepped: u64,
}

/// A generation goes over the blocks three times.
#[derive(Clone, Copy)]
enum Pass {
    DropEmpty,
    /// Adds the blocks where a cell could be born.
    AddNeighbours,
    Step,
}

#[allow(private_bounds, reason = "none of these is public")]
impl<M: TileStepper> Sleepless<M> {
    pub(super) fn start(method: M, snapshot: &Snapshot, memory_limit: usize) -> Result<Self> {
        let (mesh, generation) = (Mesh::new(size_of::<[M::Block; 2]>(), memory_limit), snapshot.generation);
        let blocks = vec![Default::default()];
        let mut engine = Self { method, mesh, blocks, generation, pass: Pass::DropEmpty, cursor: 0, stepped: 0 };
        <dyn Tiles>::load(&mut engine, snapshot.cells.occupied())?;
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
            id = self.mesh.insert(key, &mut |capacity| memory::reserve_lasting(&mut self.blocks, capacity))?;
            self.blocks.resize(self.mesh.end() as usize, Default::default());
            self.blocks[id as usize] = Default::default();
        }
        Ok(id)
    }

    fn drop_if_empty(&mut self, id: TileId, observer: &mut impl Observer) {
        let key = self.mesh.key(id);
        if self.mesh.exists(id) && *self.block(id) == M::Block::default() {
            self.mesh.remove(id);
            observer.note(|recorder| substeps::drop(recorder, key, self.mesh.len()));
        }
    }

    fn add_neighbours(&mut self, id: TileId, observer: &mut impl Observer) -> std::result::Result<(), Full> {
        let Some(live) = Patch::of(0, 0, self.rows(id)).bounds() else { return Ok(()) };
        for direction in live.grown(1).in_blocks(self.level()).cells() {
            let key = beside(self.mesh.key(id), direction);
            if self.mesh.find(key) == NOWHERE {
                self.obtain(key)?;
                observer.note(|recorder| substeps::grow(recorder, self.mesh.key(id), key, self.mesh.len()));
            }
        }
        Ok(())
    }

    fn step_block(&mut self, id: TileId, observer: &mut impl Observer) {
        let (key, phase) = (self.mesh.key(id), self.phase());
        let around = self.around(key);
        observer.note(|recorder| substeps::block(recorder, key, self.mesh.len()));
        self.blocks[id as usize][1 - phase] = self.method.step(around, self.generation, observer);
        self.stepped += 4;
    }

    /// Goes on with the pass in hand until it ends or the budget does.
    fn continue_pass(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> std::result::Result<(), Full> {
        while self.cursor < self.mesh.end() && !budget.is_spent() {
            let id = self.cursor;
            match self.pass {
                _ if !self.mesh.exists(id) => {}
                Pass::DropEmpty => self.drop_if_empty(id, observer),
                Pass::AddNeighbours => never_inlined(|| self.add_neighbours(id, observer))?,
                Pass::Step => {
                    never_inlined(|| self.step_block(id, observer));
                    budget.spend(M::COST);
                }
            }
            budget.spend(1);
            self.cursor += 1;
        }
        Ok(())
    }

    fn run(&mut self, goal: u64, budget: &mut Budget, observer: &mut impl Observer) -> std::result::Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            never_inlined(|| self.continue_pass(budget, observer))?;
            if self.cursor == self.mesh.end() {
                self.cursor = 0;
                self.pass = match self.pass {
                    Pass::DropEmpty => Pass::AddNeighbours,
                    Pass::AddNeighbours => Pass::Step,
                    Pass::Step => {
                        self.generation = if self.mesh.len() == 0 { goal } else { self.generation + 1 };
                        Pass::DropEmpty
                    }
                };
            }
        }
        Ok(())
    }
}

impl<M: TileStepper> Tiles for Sleepless<M> {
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
        (self.pass, self.cursor) = (Pass::DropEmpty, 0);
        Ok(())
    }

    fn forget_past(&mut self) {
        (1..self.mesh.end()).for_each(|id| self.drop_if_empty(id, &mut Unobserved));
        (self.pass, self.cursor) = (Pass::DropEmpty, 0);
    }
}

impl<M: TileStepper> Engine for Sleepless<M> {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full> {
        self.run(goal, budget, &mut Unobserved)
    }

    fn explain(&self, generations: u64, mut recorder: Recorder) -> Result<Explanation> {
        let (mut copy, goal) =
            (Self { pass: Pass::DropEmpty, cursor: 0, ..self.clone() }, self.generation + generations);
        copy.run(goal, &mut Recorder::budget(), &mut recorder)?;
        Ok(recorder.finish(copy.generation == goal))
    }

    fn stats(&self) -> Stats {
        let (bytes, quads_awake) = (self.mesh.bytes() as u64, 4 * self.mesh.len() as u64);
        Stats { working: M::KIND, bytes, quads_stepped: self.stepped, quads_awake, ..Stats::default() }
    }

    fn inside(&self) -> Inside<'_> {
        M::inside(self)
    }
}
