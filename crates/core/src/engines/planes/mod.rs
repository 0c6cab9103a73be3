//! Tiles for the rules that have a family: `simd`'s part in them, and `naive`'s.
//!
//! Cells are held as bit planes, so one vector operation works on the same bit of 128 states. This file stores, reads
//! and edits them, [`schedule`] decides which to step, and each family has a [`Stepper`] for one square.

mod cell_by_cell;
mod decay;
mod history;
mod lookups;
mod part;
mod schedule;
mod square;
mod stepper;
mod substeps;
mod summed_area;
mod sums;

use self::schedule::Schedule;
use self::square::{Layout, Plane, SQUARE_LEVEL, Vectors, union};
use self::stepper::Stepper;
use super::mesh::{Key, Mesh, NOWHERE, TileId};
use super::tiled::Refillable;
use super::{CellStore, Engine, EngineKind, Inside, Stats};
use crate::explain::{Explanation, Recorder};
use crate::memory::{self, Full};
use crate::pixels::patch::{Patch, set_bits};
use crate::rule::Family;
use crate::{Budget, Cells, Raster, Rect, Rule, Snapshot};

/// The engine of tiles for rules that have a family.
#[derive(Clone)]
pub struct Planes {
    rule: Rule,
    /// `naive` steps every tile in every generation.
    kind: EngineKind,
    stepper: Box<dyn Stepper>,
    layout: Layout,
    mesh: Mesh,
    /// Every tile's even generation, and its odd one.
    stores: [Vec<Plane>; 2],
    /// Where a stepper writes one square, to be compared with the one that it replaces.
    fresh: Vec<Plane>,
    schedule: Schedule,
    generation: u64,
    squares_stepped: u64,
    squares_stepped_or_skipped: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Planes> {
    let mut engine = Planes::new(&snapshot.rule, snapshot.generation, memory_limit);
    engine.load(&snapshot.cells)?;
    Ok(engine)
}

pub(super) fn start_naive(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Planes> {
    let stepper = Box::new(cell_by_cell::CellByCell::new(&snapshot.rule));
    let mut engine = Planes::with(EngineKind::Naive, stepper, &snapshot.rule, snapshot.generation, memory_limit);
    engine.load(&snapshot.cells)?;
    Ok(engine)
}

#[cfg(feature = "families")]
fn stepper_for(rule: &Rule) -> Box<dyn Stepper> {
    match rule.family() {
        Some(Family::History) => Box::new(history::History::new(rule)),
        // Sums are of one plane, and so cannot weigh a cell by its state.
        Some(Family::Larger(larger)) if larger.state_weights.is_some() => Box::new(cell_by_cell::CellByCell::new(rule)),
        Some(Family::Larger(larger)) => Box::new(sums::Sums::new(larger, rule.grid())),
        Some(Family::File(_) | Family::Super | Family::Investigator | Family::VonNeumann(_)) => {
            Box::new(lookups::Lookups::new(rule))
        }
        Some(Family::Generations { .. }) | None => Box::new(decay::Generations::new(rule)),
    }
}

/// History is the only family that such a build can parse.
#[cfg(not(feature = "families"))]
fn stepper_for(rule: &Rule) -> Box<dyn Stepper> {
    Box::new(history::History::new(rule))
}

impl Planes {
    fn with(kind: EngineKind, stepper: Box<dyn Stepper>, rule: &Rule, generation: u64, memory_limit: usize) -> Self {
        // A tile may read only the eight around it. One that is wider still shares more of its sums.
        let level = match rule.family() {
            Some(Family::Larger(_)) => (4 * rule.range() as u64).next_power_of_two().ilog2().clamp(6, 9),
            _ => SQUARE_LEVEL,
        };
        let layout = Layout { level, state_planes: rule.planes() };
        Self {
            rule: rule.clone(),
            kind,
            stepper,
            layout,
            mesh: Mesh::new(2 * layout.tile_planes() * size_of::<Plane>() + Schedule::BYTES_PER_TILE, memory_limit),
            stores: Default::default(),
            fresh: vec![Plane::EMPTY; layout.square_planes()],
            schedule: Schedule::default(),
            generation,
            squares_stepped: 0,
            squares_stepped_or_skipped: 0,
        }
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    fn obtain(&mut self, key: Key) -> Result<TileId, Full> {
        let (mut id, planes) = (self.mesh.find(key), self.layout.tile_planes());
        if id == NOWHERE {
            let mut reserve = |tiles: usize| {
                self.stores.iter_mut().try_for_each(|store| memory::reserve_lasting(store, tiles * planes))?;
                self.schedule.reserve(tiles)
            };
            id = self.mesh.insert(key, &mut reserve)?;
            for store in &mut self.stores {
                store.resize(self.mesh.end() as usize * planes, Plane::EMPTY);
                store[id as usize * planes..][..planes].fill(Plane::EMPTY);
            }
            self.schedule.add(id);
        }
        Ok(id)
    }

    /// The cells that a tile covers.
    fn area_of(&self, id: TileId) -> Rect {
        let (column, row) = self.mesh.key(id);
        Rect::square(column, row, 1).in_cells(self.layout.level)
    }

    /// Shows `each` the corner and the state planes of every square in `area` that is stored.
    fn each_square(&self, area: Rect, each: &mut dyn FnMut(i64, i64, &[Plane])) {
        self.mesh.within(area.in_blocks(self.layout.level), &mut |id| {
            for place in self.area_of(id).intersection(area).in_blocks(SQUARE_LEVEL).cells() {
                let planes = &self.stores[self.phase()][self.layout.square(id, place)];
                each(place.0 << SQUARE_LEVEL, place.1 << SQUARE_LEVEL, &planes[..self.layout.state_planes]);
            }
        });
    }

    fn live(&self, planes: &[Plane]) -> Plane {
        if self.rule.is_history() { planes[0] } else { union(planes).plane() }
    }

    /// The cells of `patch` whose state here is even.
    pub(super) fn without_first_bit(&self, patch: &Patch) -> Patch {
        let mut rest = *patch;
        self.each_square(Rect::square(patch.x, patch.y, Patch::SIDE), &mut |x, y, planes| {
            for (row, y) in rest.rows.iter_mut().zip(patch.y - y..).filter(|(_, y)| (0..32).contains(y)) {
                *row &= !(u64::from(planes[0].row(y as usize)) << 32 >> (32 + patch.x - x)) as u32;
            }
        });
        rest
    }

    /// Calls `each(square, is_awake)` for every tile that touches `area`.
    pub fn report(&self, area: Rect, each: &mut dyn FnMut(Rect, bool)) {
        self.mesh.within(area.in_blocks(self.layout.level), &mut |id| each(self.area_of(id), self.will_step(id)));
    }

    fn quads(&self, tiles: usize) -> u64 {
        (tiles as u64) << (2 * self.layout.level - 6)
    }
}

impl Refillable for Planes {
    fn new(rule: &Rule, generation: u64, memory_limit: usize) -> Self {
        let stepper = stepper_for(rule);
        Self::with(EngineKind::Simd, stepper, rule, generation, memory_limit)
    }

    fn load(&mut self, cells: &Cells) -> crate::Result<()> {
        let restless = self.rule.fills_empty_space().then(|| self.rule.grid().area().in_blocks(self.layout.level));
        let tiles =
            restless.map_or_else(|| cells.occupied().view().count_squares(self.layout.level).into(), Rect::area);
        if tiles > self.mesh.most() as u128 {
            return Err(Full::Limit.into());
        }
        for key in restless.into_iter().flat_map(Rect::cells) {
            let id = self.obtain(key)?;
            self.schedule.note_edit(id, self.layout.tile());
        }
        let mut outcome = Ok(());
        for (bit, plane) in cells.planes().iter().enumerate() {
            plane.view().patches(SQUARE_LEVEL, Rect::EVERYWHERE, &mut |patch| {
                outcome = outcome.and_then(|()| self.toggle(&Patch { bits: 1 << bit, ..*patch }));
            });
        }
        Ok(outcome?)
    }

    fn clear(&mut self, generation: u64) {
        self.mesh = self.mesh.emptied();
        (self.stores, self.schedule, self.generation) = (Default::default(), Schedule::default(), generation);
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.mesh.memory_limit = bytes;
    }

    fn tile_mesh(&self) -> &Mesh {
        &self.mesh
    }

    fn pieces(&self) -> u32 {
        self.mesh.end()
    }

    /// Only HashLife asks, so the range is 1 and a tile is one square.
    fn piece(&self, id: TileId) -> Patch {
        let mut occupied = Patch::empty(0, 0);
        if self.mesh.exists(id) {
            self.each_square(self.area_of(id), &mut |x, y, planes| {
                occupied = Patch::of(x, y, union(planes).plane().rows())
            });
        }
        occupied
    }

    fn add(&mut self, patch: &Patch) -> Result<(), Full> {
        self.toggle(patch)
    }
}

impl Engine for Planes {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        self.run(goal, budget, None)
    }

    fn explain(&self, generations: u64, mut recorder: Recorder) -> crate::Result<Explanation> {
        let (mut copy, goal) = (self.clone(), self.generation + generations);
        copy.schedule.start_generation_again(self.layout.tile());
        copy.run(goal, &mut Recorder::budget(), Some(&mut recorder))?;
        Ok(recorder.finish(copy.generation == goal))
    }

    fn stats(&self) -> Stats {
        let awake = self.schedule.awake().min(self.mesh.len());
        Stats {
            working: self.kind,
            bytes: self.mesh.bytes() as u64,
            quads_stepped: 16 * self.squares_stepped,
            quads_skipped: (self.squares_stepped_or_skipped.saturating_sub(self.squares_stepped)).saturating_mul(16),
            quads_awake: self.quads(awake),
            quads_asleep: self.quads(self.mesh.len() - awake),
            ..Stats::default()
        }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Planes(self)
    }
}

impl CellStore for Planes {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.each_square(area, &mut |x, y, planes| {
            for (bit, plane) in planes.iter().enumerate().filter(|(_, plane)| !plane.is_empty()) {
                each(&Patch { x, y, rows: plane.rows(), bits: 1 << bit });
            }
        });
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        let (layout, phase) = (self.layout, self.phase());
        for ((column, row), rows) in patch.cut(SQUARE_LEVEL, 0) {
            let (x, y, flipped) = (column << SQUARE_LEVEL, row << SQUARE_LEVEL, Vectors::of(&Plane::from_rows(&rows)));
            let key = (x >> layout.level, y >> layout.level);
            let id = self.obtain(key).or_else(|full| self.start_over(full).and_then(|()| self.obtain(key)))?;
            let square = &mut self.stores[phase][layout.square(id, (column, row))];
            for bit in set_bits(patch.bits.into()).map(|bit| bit as usize) {
                Vectors::of(&square[bit]).xor(flipped).store(&mut square[bit]);
            }
            self.stepper.take_notes(square);
            let tile = self.area_of(id);
            self.schedule.start_generation_again(layout.tile());
            if let Some(edited) = flipped.rough_bounds() {
                self.schedule.note_edit(id, edited.moved((x - tile.west) as i16, (y - tile.north) as i16));
            }
        }
        Ok(())
    }

    fn paint(&self, raster: &mut Raster) {
        self.each_square(raster.area(), &mut |x, y, planes| raster.add(&Patch::of(x, y, self.live(planes).rows())));
    }

    fn population(&mut self) -> u128 {
        let mut count = 0;
        self.each_square(Rect::EVERYWHERE, &mut |_, _, planes| count += u128::from(self.live(planes).population()));
        count
    }

    fn bounds(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        self.each_square(Rect::EVERYWHERE, &mut |x, y, planes| {
            if !all.is_some_and(|all| all.covers(Rect::square(x, y, Patch::SIDE)))
                && let Some(bounds) = Patch::of(x, y, union(planes).plane().rows()).bounds()
            {
                all = Some(all.map_or(bounds, |all| all.union(bounds)));
            }
        });
        all
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        Cells::gathered(&|area, each| self.patches(area, each), self.layout.state_planes)
    }
}
