//! Alan Hensel's QuickLife, as Eric Lippert explains it.
//!
//! Cells are stepped by table lookup, four at a time. Each quad keeps an even and an odd generation, and notes what
//! differs from *two* generations ago, so that blinkers sleep as soundly as blocks.

mod lookup;
mod phase;
mod quad2;
mod quad3;
mod quad4;
mod report;
mod state;
#[cfg(test)]
mod tests;

pub use phase::Phase;
pub use quad4::SOURCES;
pub use report::{Quad3Report, Quad4Report};
pub use state::{Activity, Quad3State, Region};

use self::lookup::Lookup;
use self::quad3::Quad3;
use self::quad4::{Generation, Quad4, Surroundings};
use super::mesh::{AHEAD, Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{EngineKind, Inside, Stats};
use crate::budget::apart;
use crate::memory::{self, Full};
use crate::{Budget, Snapshot};

/// Dead Quad4s are freed only this often, and only if there are more than this many, since most come back to life.
const FREE_EVERY: u64 = 128;
const FREE_ABOVE: usize = 100;

pub struct QuickLife {
    mesh: Mesh,
    quads: Vec<Quad4>,
    /// The active, stable and dead lists. A tick walks only the first.
    lists: [Vec<TileId>; 3],
    lookups: [Lookup; 2],
    generation: u64,
    /// How much of the active list is left to walk, if a tick is under way. It is walked from the end, so that
    /// Quad4s which join it first run in the next tick.
    unvisited: Option<usize>,
    /// Missing Quad4s that must be made before the next tick.
    wanted: Vec<Key>,
    stepped: u64,
    stepped_or_skipped: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<QuickLife> {
    let lookup = |phase: Phase| Lookup::new(snapshot.rule.table_at(phase as u64), phase);
    let dead = Generation { states: [Quad3State::ALL_DEAD; 4], ..Generation::default() };
    let mut engine = QuickLife {
        mesh: Mesh::new(size_of::<(Quad4, [TileId; 3])>(), memory_limit.checked_sub(2 * Lookup::BYTES).ok_or(Full)?),
        quads: vec![Quad4 { generations: [dead; 2], ..Quad4::default() }],
        lists: Default::default(),
        lookups: [lookup(Phase::Even)?, lookup(Phase::Odd)?],
        generation: snapshot.generation,
        unvisited: None,
        wanted: Vec::new(),
        stepped: 0,
        stepped_or_skipped: 0,
    };
    <dyn Tiles>::load(&mut engine, &snapshot.cells)?;
    Ok(engine)
}

impl QuickLife {
    fn phase(&self) -> Phase {
        Phase::of(self.generation)
    }

    fn list(&self, list: Activity) -> &[TileId] {
        &self.lists[list as usize]
    }

    #[inline(always)]
    fn surroundings(&self, id: TileId, phase: Phase) -> Surroundings<'_> {
        let [_, across, down, diagonal] = self.mesh.links(phase as usize)[id as usize];
        Surroundings {
            quads: [id, across, down, diagonal].map(|id| &self.quads[id as usize].generations[phase as usize]),
            phase,
        }
    }

    /// Writes a Quad4's other phase, stepping only the Quad3s that can see a change.
    #[inline(always)]
    fn visit(&mut self, id: TileId, phase: Phase) {
        let (around, target) = (self.surroundings(id, phase), phase.other());
        let mut next = self.quads[id as usize].generations[target as usize];
        let (mut stepped, mut all_dead) = (0, true);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let ((cells, states), i) = (around.sources(x, y), phase.quarter(x, y));
            let before = next.cells[i];
            if (0..4).any(|source| states[source].is_active(SOURCES[source])) {
                next.cells[i] = Quad3::step(cells, phase, &self.lookups[phase as usize]);
                stepped += 1;
            }
            next.states[i] = next.cells[i].update_state(before, next.states[i], target);
            all_dead &= (0..4).all(|source| states[source].is_dead(SOURCES[source]));
        }
        self.stepped += stepped;

        let quad = &mut self.quads[id as usize];
        if std::mem::take(&mut quad.edited) {
            next.states = [Quad3State::ALL_ACTIVE; 4];
        }
        quad.generations[target as usize] = next;
        let stay_active = std::mem::take(&mut quad.stay_active);
        if stepped > 0 {
            quad.votes = [Activity::Active; 2];
            for (direction, region) in SOURCES[1..].iter().enumerate() {
                if next.is_active(*region, target) {
                    self.wake_neighbour(id, phase, direction);
                }
            }
        } else {
            quad.votes[phase as usize] = if all_dead { Activity::Dead } else { Activity::Stable };
            if !stay_active && !quad.votes.contains(&Activity::Active) {
                let list = if quad.votes == [Activity::Dead; 2] { Activity::Dead } else { Activity::Stable };
                self.move_to(id, list);
            }
        }
    }

    fn wake_neighbour(&mut self, id: TileId, phase: Phase, direction: usize) {
        match self.mesh.links(phase as usize)[id as usize][1 + direction] {
            NOWHERE => {
                let key = beside(self.mesh.key(id), AHEAD[phase as usize][direction]);
                if self.obtain(key).is_err() {
                    self.wanted.push(key);
                }
            }
            neighbour => self.wake(neighbour),
        }
    }

    /// A sleeper's flags are still true, so they stay: a region is active only if it has changed.
    fn wake(&mut self, id: TileId) {
        let quad = &mut self.quads[id as usize];
        quad.stay_active = true;
        if quad.list != Activity::Active {
            quad.votes = [Activity::Active; 2];
            self.move_to(id, Activity::Active);
        }
    }

    fn move_to(&mut self, id: TileId, list: Activity) {
        let Quad4 { list: old, place, .. } = self.quads[id as usize];
        self.lists[old as usize].swap_remove(place as usize);
        if let Some(&moved) = self.list(old).get(place as usize) {
            self.quads[moved as usize].place = place;
        }
        self.join(id, list);
    }

    fn join(&mut self, id: TileId, list: Activity) {
        let quad = &mut self.quads[id as usize];
        (quad.list, quad.place) = (list, self.lists[list as usize].len() as u32);
        self.lists[list as usize].push(id);
    }

    /// The Quad4 at `key`, awake, and new if there was none.
    fn obtain(&mut self, key: Key) -> Result<TileId, Full> {
        let mut id = self.mesh.find(key);
        if id == NOWHERE {
            if self.mesh.len() + 1 >= self.mesh.most() {
                self.free_dead();
            }
            id = self.mesh.insert(key, &mut |capacity| {
                self.lists.iter_mut().try_for_each(|list| memory::reserve(list, capacity))?;
                memory::reserve(&mut self.quads, capacity)
            })?;
            self.quads.resize(self.mesh.end() as usize, Quad4::default());
            self.quads[id as usize] = self.quads[NOWHERE as usize];
            self.join(id, Activity::Active);
        }
        self.wake(id);
        Ok(id)
    }

    fn free_dead(&mut self) {
        while let Some(id) = self.lists[Activity::Dead as usize].pop() {
            self.mesh.remove(id);
        }
    }

    /// Skipping trusts that the other phase produced this one. After an edit it did not.
    fn distrust(&mut self, id: TileId) {
        let phase = self.phase();
        self.wake(id);
        self.quads[id as usize].generations[phase as usize].states = [Quad3State::ALL_ACTIVE; 4];
        if !std::mem::replace(&mut self.quads[id as usize].edited, true) {
            (0..3).for_each(|direction| self.wake_neighbour(id, phase.other(), direction));
        }
    }

    fn walk(&mut self, mut unvisited: usize, most: usize) -> usize {
        for _ in 0..most.min(unvisited) {
            unvisited -= 1;
            let id = self.list(Activity::Active)[unvisited];
            match self.phase() {
                Phase::Even => self.visit(id, Phase::Even),
                Phase::Odd => self.visit(id, Phase::Odd),
            }
        }
        unvisited
    }
}

impl Tiles for QuickLife {
    fn level(&self) -> u32 {
        4
    }

    fn stagger(&self) -> i64 {
        self.phase() as i64
    }

    fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    fn rows(&self, id: TileId) -> [u32; 32] {
        let cells = self.quads[id as usize].generations[self.phase() as usize].cells;
        let mut rows = [0; 32];
        (0..16).for_each(|y| rows[y] = cells[y / 8 * 2].row(y % 8) | cells[y / 8 * 2 + 1].row(y % 8) << 8);
        rows
    }

    fn tile_population(&self, id: TileId) -> u32 {
        let cells = self.quads[id as usize].generations[self.phase() as usize].cells;
        cells.iter().flat_map(|quad3| quad3.0).map(|quad2| quad2.0.count_ones()).sum()
    }

    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> Result<(), Full> {
        let (id, phase) = (self.obtain(key)?, self.phase());
        if self.unvisited.take().is_some() {
            // The tick starts again, and what it has written already must not pass for two generations ago.
            self.list(Activity::Active).to_vec().into_iter().for_each(|id| self.distrust(id));
        }
        for (x, y) in (0..16).flat_map(|y| crate::patch::set_bits(rows[y]).map(move |x| (x as usize, y))) {
            self.quads[id as usize].generations[phase as usize].cells[y / 8 * 2 + x / 8].flip(x % 8, y % 8);
        }
        self.distrust(id);
        Ok(())
    }

    fn now(&self) -> u64 {
        self.generation
    }

    fn run(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        const BATCH: u64 = 1024;
        const COST: u64 = 2;
        while self.generation < goal && !budget.is_spent() {
            while let Some(&key) = self.wanted.last().filter(|_| self.unvisited.is_none()) {
                self.obtain(key)?;
                self.wanted.pop();
            }
            let before = self.unvisited.unwrap_or(self.list(Activity::Active).len());
            let left = apart(|| self.walk(before, budget.left().div_ceil(COST).min(BATCH) as usize));
            budget.spend(1 + COST * (before - left) as u64);
            self.unvisited = Some(left).filter(|&left| left > 0);
            if left == 0 {
                // With nothing awake, the two phases are all that there will ever be.
                let ticks = if before == 0 { goal - self.generation } else { 1 };
                self.generation += ticks;
                self.stepped_or_skipped =
                    self.stepped_or_skipped.saturating_add(ticks.saturating_mul(4 * self.mesh.len() as u64));
                if (before == 0 || self.generation.is_multiple_of(FREE_EVERY))
                    && self.list(Activity::Dead).len() > FREE_ABOVE
                {
                    self.free_dead();
                }
            }
        }
        Ok(())
    }

    fn counters(&self) -> Stats {
        let awake = self.list(Activity::Active).len();
        Stats {
            working: EngineKind::QuickLife,
            bytes: (self.mesh.bytes() + 2 * Lookup::BYTES) as u64,
            quads_stepped: self.stepped,
            quads_skipped: self.stepped_or_skipped.saturating_sub(self.stepped),
            quads_awake: 4 * awake as u64,
            quads_asleep: 4 * (self.mesh.len() - awake) as u64,
            ..Stats::default()
        }
    }

    fn as_inside(&self) -> Inside<'_> {
        Inside::QuickLife(self)
    }
}
