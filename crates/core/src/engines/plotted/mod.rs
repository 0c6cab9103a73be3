//! Gliders that have escaped are taken off the tiles, and *plotted*: their places are worked out when someone asks.
//!
//! A glider costs a tile or more in every generation for ever, and soon after a soup has settled its gliders are all the
//! work there is. But one that nothing can catch needs no stepping, since it is known where it will be.
//!
//! **Why nothing can catch it.** Take the gliders that go south-east, and call x + y a cell's *reach*. A pattern's *front*
//! is the greatest reach of any of its cells. In Life the front cannot advance in two generations running:
//!
//! ```text
//!   . o o      For X to be born at the second step, a and b must be born at the first, and c must survive it.
//!   o c a      But a and b need all the cells marked o, and then c has four neighbours, and dies.
//!   o b X
//! ```
//!
//! So the front gains at most 1 in two generations, which is just what a glider gains. A glider that is well beyond the
//! front of everything else therefore stays beyond it. The other three headings are mirror images.
//!
//! | To learn | Read |
//! |---|---|
//! | Where a glider is at any generation | `glider` |
//! | Finding those that have escaped | `lookout` |
//! | Keeping many, and finding those in view | `fleet` |
//! | When to look, and what an edit does | This file |

mod fleet;
mod glider;
mod lookout;

use self::fleet::Fleet;
use self::glider::Heading;
use self::lookout::CLEARANCE;
use super::mesh::Mesh;
use super::simd::{Simd, TILE_LEVEL};
use super::tiled::{Refillable, Tiles};
use super::{CellStore, Engine, Inside, Stats};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::rule::{Table, cell};
use crate::{Budget, Cells, Raster, Rect, Rule, Snapshot};

/// The tiles do this many times the work of a look before the next, so looking costs about a part in a hundred.
const STEPPING_TO_LOOKING: u64 = 96;

/// A small board is looked at sooner: after this much work for each of its tiles, and then whenever the total has doubled.
const FIRST_LOOK_PER_TILE: u64 = 256;

/// About what it costs to find one glider and to plot it.
const WORK_PER_GLIDER: u64 = 64;

/// The `simd` engine: its tiles, and the gliders that have left them.
#[derive(Clone)]
pub struct Plotted {
    tiles: Simd,
    fleets: [Fleet; 4],
    /// For the tiles and the fleets together.
    memory_limit: usize,
    can_plot: bool,
    /// What the tiles have done, and what they will have done at the next look.
    work: u64,
    look_at: u64,
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> crate::Result<Plotted> {
    let mut engine = Plotted::new(&snapshot.rule, snapshot.generation, memory_limit);
    engine.load(&snapshot.cells)?;
    Ok(engine)
}

/// The glider and the speed limit involve no cell with over five neighbours, so both hold in rules such as HighLife.
fn has_lifes_gliders(rule: &Rule) -> bool {
    let (table, life) = (rule.table_at(0), Table::life());
    let agrees = |cells: usize| (cells & cell::MOORE).count_ones() > 5 || table.get(cells) == life.get(cells);
    !rule.grid().is_bounded() && !rule.alternates() && (table == life || (0..=cell::ALL).all(agrees))
}

impl Plotted {
    /// One with no cells, at generation 0. The rule must have two states, and its grid is ignored.
    pub fn empty(rule: &Rule, memory_limit: usize) -> Self {
        Self::new(rule, 0, memory_limit)
    }

    /// Makes it as `empty` did, but spares the preparing of its rule.
    pub fn restart(&mut self) {
        self.clear(0);
    }

    /// All the cells but the plotted gliders.
    pub fn tiles(&self) -> &Simd {
        &self.tiles
    }

    /// How many are being plotted.
    pub fn gliders(&self) -> usize {
        self.fleets.iter().map(Fleet::len).sum()
    }

    /// Shows `each` the plotted gliders in `area`, and maybe some near it.
    pub fn each_glider(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.fleets.iter().for_each(|fleet| fleet.patches(self.generation(), area, each));
    }

    /// Steps the tiles, and leaves any glider that escapes meanwhile on them.
    pub fn step_tiles(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        self.tiles.advance(goal, budget)
    }

    /// Plots every glider that has escaped, and says what that cost.
    pub fn look(&mut self) -> u64 {
        let (generation, work) = (self.generation(), &mut Budget::unlimited());
        for (i, heading) in Heading::ALL.into_iter().enumerate().filter(|_| self.can_plot) {
            // With no memory to look, or to keep them all, the gliders stay on the tiles.
            let Ok(escaped) = lookout::escaped(&self.tiles, heading, work) else { continue };
            let room = self.memory_limit.saturating_sub(self.bytes()) / Fleet::BYTES_PER_GLIDER;
            if escaped.len() > room || self.fleets[i].reserve(escaped.len()).is_err() {
                continue;
            }
            for glider in escaped {
                // Erasing cells never fails.
                let _ = self.tiles.toggle(&glider.patch(heading, generation));
                self.fleets[i].add(glider);
                work.spend(16);
            }
        }
        self.share_memory();
        work.spent()
    }

    /// Says how much work the tiles are to do before the next look.
    fn look_and_plan(&mut self, budget: &mut Budget) -> u64 {
        if self.work == 0 {
            return FIRST_LOOK_PER_TILE * (1 + self.tiles.mesh().len() as u64);
        }
        let before = self.gliders();
        let cost = self.look();
        budget.spend(cost);
        let found = (self.gliders() - before) as u64;
        if found > 0 {
            // The tiles that they have left would make every later look dearer.
            self.tiles.drop_empty_tiles();
        }
        // What went on the gliders that were found had to be spent some time. Only the rest is the price of looking.
        let price = cost.saturating_sub(WORK_PER_GLIDER * found).max(WORK_PER_GLIDER);
        (STEPPING_TO_LOOKING * price).min(self.work)
    }

    fn bytes(&self) -> usize {
        self.tiles.mesh().bytes() + self.gliders() * Fleet::BYTES_PER_GLIDER
    }

    fn share_memory(&mut self) {
        self.tiles.set_memory_limit(self.memory_limit.saturating_sub(self.gliders() * Fleet::BYTES_PER_GLIDER));
    }

    /// How many gliders of each fleet nothing can reach, once the cells in `edit` have changed. One that can be reached may
    /// be wrecked, so it counts as an edit in its turn.
    fn out_of_reach(&self, edit: Rect) -> [usize; 4] {
        let generation = self.generation();
        // The speed limit is for cells that are left alone, and an edit just behind a front could help it on.
        let mut fronts = Heading::ALL.map(|heading| heading.front(edit) + CLEARANCE);
        let mut safe = self.fleets.each_ref().map(Fleet::len);
        let at_risk =
            |i: usize, safe: usize, front: i64| self.fleets[i].area_if_near(safe.checked_sub(1)?, front, generation);
        while let Some((i, area)) = (0..4).find_map(|i| Some((i, at_risk(i, safe[i], fronts[i])?))) {
            safe[i] -= 1;
            fronts.iter_mut().zip(Heading::ALL).for_each(|(front, heading)| *front = heading.front(area).max(*front));
        }
        safe
    }

    /// Puts all but the first so many gliders of each fleet back on the tiles. If it fails, it has moved none.
    fn put_back(&mut self, kept: [usize; 4]) -> Result<(), Full> {
        let (generation, stagger) = (self.generation(), self.tiles.stagger());
        // The first pass only makes the tiles, by flipping no cells. Flipping cells in a tile that exists cannot fail.
        for is_real in [false, true] {
            for (fleet, kept) in self.fleets.iter().zip(kept) {
                for index in kept..fleet.len() {
                    for (key, rows) in fleet.patch(index, generation).cut(TILE_LEVEL, stagger) {
                        let outcome = self.tiles.flip(key, if is_real { &rows } else { &[0; 32] });
                        outcome.inspect_err(|_| <dyn Tiles>::start_over(&mut self.tiles))?;
                    }
                }
            }
        }
        let before = self.gliders();
        self.fleets.iter_mut().zip(kept).for_each(|(fleet, kept)| fleet.truncate(kept));
        self.share_memory();
        // The edit may come to nothing, so they are soon looked at again.
        self.look_at = self.look_at.min(self.work + WORK_PER_GLIDER * (before - self.gliders()) as u64);
        Ok(())
    }
}

impl Engine for Plotted {
    fn generation(&self) -> u64 {
        self.tiles.generation()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        while self.generation() < goal && !budget.is_spent() {
            if self.work >= self.look_at {
                let wait = self.look_and_plan(budget);
                self.look_at = self.work + wait;
            }
            let until_look = if self.can_plot { self.look_at - self.work } else { u64::MAX };
            let work = &mut Budget::new(budget.left().clamp(1, until_look));
            let outcome = self.step_tiles(goal, work);
            budget.spend(work.spent());
            self.work += work.spent();
            outcome?;
        }
        Ok(())
    }

    fn stats(&self) -> Stats {
        Stats { bytes: self.bytes() as u64, ..self.tiles.stats() }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Simd(self)
    }
}

impl CellStore for Plotted {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.tiles.patches(area, each);
        self.each_glider(area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        if self.gliders() > 0
            && let Some(edit) = patch.bounds()
        {
            let kept = self.out_of_reach(edit);
            if kept.iter().sum::<usize>() < self.gliders() {
                self.put_back(kept)?;
            }
        }
        self.tiles.toggle(patch)
    }

    fn paint(&self, raster: &mut Raster) {
        self.tiles.paint(raster);
        self.each_glider(raster.area(), &mut |glider| raster.add(glider));
    }

    fn population(&mut self) -> u128 {
        self.tiles.population() + 5 * self.gliders() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        let of_fleets = self.fleets.iter().filter_map(|fleet| fleet.bounds(self.generation()));
        of_fleets.chain(self.tiles.bounds()).reduce(Rect::union)
    }

    fn to_cells(&self) -> crate::Result<Cells> {
        Cells::gathered(&|area, each| self.patches(area, each), 1)
    }
}

impl Refillable for Plotted {
    fn new(rule: &Rule, generation: u64, memory_limit: usize) -> Self {
        Self {
            tiles: Simd::new(rule, generation, memory_limit),
            fleets: Heading::ALL.map(Fleet::new),
            memory_limit,
            can_plot: has_lifes_gliders(rule),
            work: 0,
            look_at: 0,
        }
    }

    fn load(&mut self, cells: &Cells) -> crate::Result<()> {
        <dyn Tiles>::load(&mut self.tiles, cells.occupied())
    }

    fn clear(&mut self, generation: u64) {
        self.tiles.clear(generation);
        self.fleets = Heading::ALL.map(Fleet::new);
        (self.work, self.look_at) = (0, 0);
        self.share_memory();
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        self.share_memory();
    }

    fn tile_mesh(&self) -> &Mesh {
        self.tiles.mesh()
    }

    /// The tiles come first, and then each fleet's gliders.
    fn pieces(&self) -> u32 {
        self.tiles.mesh().end() + self.gliders() as u32
    }

    fn piece(&self, number: u32) -> Patch {
        let Some(mut number) = (number as usize).checked_sub(self.tiles.mesh().end() as usize) else {
            return <dyn Tiles>::patch(&self.tiles, number);
        };
        let mut fleets = &self.fleets[..];
        while number >= fleets[0].len() {
            (number, fleets) = (number - fleets[0].len(), &fleets[1..]);
        }
        fleets[0].patch(number, self.generation())
    }

    fn add(&mut self, patch: &Patch) -> Result<(), Full> {
        let stagger = self.tiles.stagger();
        <dyn Tiles>::flip_patch(&mut self.tiles, patch, stagger)
    }
}
