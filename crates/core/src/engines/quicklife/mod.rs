//! Alan Hensel's QuickLife, as Eric Lippert explains it in his series on Life. Part 29 is the one on regions.
//!
//! Cells are stepped by table lookup, four at a time. Each quad keeps an even and an odd generation, and notes what
//! differs from *two* generations ago, so that blinkers sleep as soundly as blocks.
//!
//! | In the article | Here | File |
//! |---|---|---|
//! | Quad2, Quad3, Quad4: 4×4, 8×8 and 16×16 cells | `Quad2`, `Quad3`, `Quad4` | `quad2`, `quad3`, `quad4` |
//! | The lookup table | `Lookup` | `lookup` |
//! | Active, stable and dead | `Activity` | `state` |
//! | The corner, the two edges and the entire Quad3 | `Region` | `state` |
//! | `Quad3State`, and `SetCornerDead` and its kin | `Quad3State::set_dead(Region::Corner)` and so on | `state` |
//! | `evenstate`, `oddstate` | `Generation::states` | `quad4` |
//! | `NorthEdgeDead` and its kin | `Quad3::is_empty(region, phase)` | `quad3` |
//! | `Compare`, `Quad3ChangeReport` | `Quad3::compare`, `ChangeReport` | `quad3` |
//! | `UpdateEvenQuad3State`, and its odd twin | `Quad3::update_state` | `quad3` |
//! | `Step9Quad2ToQuad3Odd`, and its even twin | `Quad3::step` | `quad3` |
//! | `StepOddNW` and its seven twins | `Surroundings::step_quad3` | `quad4` |
//! | Stepping a Quad4, in later parts | `QuickLife::step_quad4` | `tick` |
//! | The active, stable and dead lists, in later parts | `Lists` | `lists` |
//!
//! The article writes each method twice, for even and for odd generations, with opposite edges. Here it is written
//! once, and `Phase` says which edges are meant. To watch it work, print any quad with `{:?}`: it draws its cells.
//! The lines that begin `observer.note` are for [slow motion](crate::explain), and cost an ordinary run nothing.

mod lists;
mod lookup;
mod phase;
mod quad2;
mod quad3;
mod quad4;
mod report;
mod state;
mod substeps;
#[cfg(test)]
mod tests;
mod tick;

pub use phase::Phase;
pub use quad4::SOURCES;
pub use report::{Quad3Report, Quad4Report};
pub use state::{Activity, Quad3State, Region};

use self::lists::Lists;
use self::lookup::Lookup;
use self::quad4::{Quad4, Surroundings};
use super::mesh::{AHEAD, Key, Mesh, NOWHERE, TileId, beside};
use super::tiled::Tiles;
use super::{Engine, EngineKind, Inside, Stats};
use crate::explain::{Explanation, Observer, Recorder, Unobserved};
use crate::memory::{self, Full};
use crate::{Budget, Snapshot};

/// The engine.
#[derive(Clone)]
pub struct QuickLife {
    /// Where each Quad4 lies, and who its neighbours are.
    mesh: Mesh,
    /// By the mesh's ids. The one at `NOWHERE` stands for all that are missing, and stays dead.
    quads: Vec<Quad4>,
    lists: Lists,
    /// Even, then odd.
    lookups: [Lookup; 2],
    generation: u64,
    /// How much of the active list is left to step, if a tick is under way.
    unvisited: Option<usize>,
    /// Why a Quad4 that the next tick needs could not be made. That tick cannot begin without starting over.
    shortage: Option<Full>,
    /// Counts of Quad3s.
    stepped: u64,
    stepped_or_skipped: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<QuickLife> {
    let lookup = |phase: Phase| Lookup::new(snapshot.rule.table_at(phase as u64), phase);
    let memory_for_quads = memory_limit.checked_sub(2 * Lookup::BYTES).ok_or(Full::Limit)?;
    let mut engine = QuickLife {
        mesh: Mesh::new(size_of::<Quad4>() + Lists::BYTES_PER_QUAD, memory_for_quads),
        quads: vec![Quad4::dead()],
        lists: Lists::new(),
        lookups: [lookup(Phase::Even)?, lookup(Phase::Odd)?],
        generation: snapshot.generation,
        unvisited: None,
        shortage: None,
        stepped: 0,
        stepped_or_skipped: 0,
    };
    <dyn Tiles>::load(&mut engine, snapshot.cells.occupied())?;
    Ok(engine)
}

/// Making, waking and freeing Quad4s. Stepping them is in `tick`.
impl QuickLife {
    fn phase(&self) -> Phase {
        Phase::of(self.generation)
    }

    fn list(&self, list: Activity) -> &[TileId] {
        self.lists.members(list)
    }

    #[inline(always)]
    fn surroundings(&self, id: TileId, phase: Phase) -> Surroundings<'_> {
        let [_, across, down, diagonal] = self.mesh.links(phase as usize)[id as usize];
        Surroundings {
            quads: [id, across, down, diagonal].map(|id| &self.quads[id as usize].generations[phase as usize]),
            phase,
        }
    }

    /// Wakes the neighbour that `id` reads in `phase`, and makes it if it is missing. `direction` is a place in `AHEAD`.
    fn wake_neighbour(&mut self, id: TileId, phase: Phase, direction: usize) {
        match self.mesh.links(phase as usize)[id as usize][1 + direction] {
            NOWHERE if self.shortage.is_some() => {}
            NOWHERE => {
                let key = beside(self.mesh.key(id), AHEAD[phase as usize][direction]);
                self.shortage = self.wake_at(key).err();
            }
            neighbour => self.wake(neighbour),
        }
    }

    /// Puts a Quad4 on the active list. Its state bytes stay as they are: it has not changed, only its neighbour has.
    fn wake(&mut self, id: TileId) {
        let quad = &mut self.quads[id as usize];
        quad.stay_active = true;
        if self.lists.of(id) != Activity::Active {
            quad.last_seen = [Activity::Active; 2];
            self.lists.move_to(id, Activity::Active);
        }
    }

    /// Wakes the Quad4 at `key`, and makes it if it is missing.
    fn wake_at(&mut self, key: Key) -> Result<TileId, Full> {
        let mut id = self.mesh.find(key);
        if id == NOWHERE {
            if self.mesh.len() + 1 >= self.mesh.most() {
                self.free_dead();
            }
            id = self.mesh.insert(key, &mut |capacity| {
                self.lists.reserve(capacity)?;
                memory::reserve_lasting(&mut self.quads, capacity)
            })?;
            self.quads.resize(self.mesh.end() as usize, Quad4::dead());
            self.quads[id as usize] = Quad4::dead();
            self.lists.add(id, Activity::Active);
        }
        self.wake(id);
        Ok(id)
    }

    fn free_dead(&mut self) {
        while let Some(id) = self.lists.pop(Activity::Dead) {
            self.mesh.remove(id);
        }
    }

    /// Skipping a quad trusts that its two generations follow from each other. An edit breaks that, so the Quad4 and
    /// the neighbours that read it must be stepped until it holds again.
    fn wake_after_edit(&mut self, id: TileId) {
        let phase = self.phase();
        self.wake(id);
        self.quads[id as usize].generations[phase as usize].states = [Quad3State::ALL_ACTIVE; 4];
        if !std::mem::replace(&mut self.quads[id as usize].is_edited, true) {
            (0..3).for_each(|direction| self.wake_neighbour(id, phase.other(), direction));
        }
    }

    /// If a tick is under way, it will start again. What it has written already must not pass for two generations ago.
    fn abandon_tick(&mut self) {
        if self.unvisited.take().is_some() {
            for place in 0..self.list(Activity::Active).len() {
                self.wake_after_edit(self.list(Activity::Active)[place]);
            }
        }
    }

    fn run(&mut self, goal: u64, budget: &mut Budget, observer: &mut impl Observer) -> Result<(), Full> {
        if self.shortage.is_some() && self.unvisited.is_none() {
            <dyn Tiles>::start_over(self);
        }
        while self.generation < goal && !budget.is_spent() {
            self.continue_tick(goal, budget, observer)?;
        }
        Ok(())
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
        let now = &self.quads[id as usize].generations[self.phase() as usize];
        let mut rows = [0; 32];
        (0..16).for_each(|y| rows[y] = now.row(y));
        rows
    }

    fn tile_population(&self, id: TileId) -> u32 {
        let cells = self.quads[id as usize].generations[self.phase() as usize].cells;
        cells.iter().flat_map(|quad3| quad3.0).map(|quad2| quad2.0.count_ones()).sum()
    }

    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> Result<(), Full> {
        let (id, phase) = (self.wake_at(key)?, self.phase());
        self.abandon_tick();
        for (x, y) in (0..16).flat_map(|y| crate::pixels::patch::set_bits(rows[y]).map(move |x| (x as usize, y))) {
            self.quads[id as usize].generations[phase as usize].cells[y / 8 * 2 + x / 8].flip(x % 8, y % 8);
        }
        self.wake_after_edit(id);
        Ok(())
    }

    fn forget_past(&mut self) {
        (self.unvisited, self.shortage) = (None, None);
        let phase = self.phase() as usize;
        for id in self.mesh.ids() {
            let list = if self.tile_population(id) == 0 { Activity::Dead } else { Activity::Stable };
            let before = std::mem::replace(&mut self.quads[id as usize], Quad4::dead());
            self.quads[id as usize].generations[phase].cells = before.generations[phase].cells;
            self.lists.move_to(id, list);
        }
        self.free_dead();
    }
}

impl Engine for QuickLife {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        self.run(goal, budget, &mut Unobserved)
    }

    fn explain(&self, generations: u64, mut recorder: Recorder) -> crate::Result<Explanation> {
        let (mut copy, goal) = (self.clone(), self.generation + generations);
        copy.abandon_tick();
        copy.run(goal, &mut Recorder::budget(), &mut recorder)?;
        Ok(recorder.finish(copy.generation == goal))
    }

    fn stats(&self) -> Stats {
        let awake = self.list(Activity::Active).len();
        Stats {
            working: EngineKind::QuickLife,
            bytes: (self.mesh.bytes() + 2 * Lookup::BYTES) as u64,
            quads_stepped: self.stepped,
            quads_skipped: self.stepped_or_skipped.saturating_sub(self.stepped),
            quads_awake: 4 * awake as u64,
            quads_asleep: 4 * (self.mesh.len() - awake) as u64,
            active_quad4s: awake as u64,
            stable_quad4s: self.list(Activity::Stable).len() as u64,
            dead_quad4s: self.list(Activity::Dead).len() as u64,
            ..Stats::default()
        }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::QuickLife(self)
    }
}
