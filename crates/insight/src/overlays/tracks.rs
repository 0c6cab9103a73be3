//! Small spaceships, recognised by running each lone cluster by itself.

use std::rc::Rc;

use quadlife_core::engines::Inside;
use quadlife_core::limits::WORLD;
use quadlife_core::rule::Table;
use quadlife_core::{Map, Raster, Rect, Result, Rule, Universe};

use super::paths;
use crate::Inspection;
use crate::orbit::{Turn, Walk};
use crate::shape::{self, Cell};

/// A ship must fit a square of this side in every phase, so that it is recognised in all of them or in none.
const LARGEST: i64 = 32;
/// The longest step from one of a ship's cells to the next.
const LOOSEST: i64 = 4;
const MOST_CELLS: usize = 100_000;
const LONGEST_PERIOD: u64 = 16;

/// A cluster, moved to the north-west corner of a square. It has a word for each column, with the north cell in bit 0.
type Shape = [u32; LARGEST as usize];

/// How a shape moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    /// In one period.
    pub dx: i64,
    pub dy: i64,
    /// Its bounds and its cells in each generation of the period, from its first corner.
    phases: Rc<[(Rect, Vec<Cell>)]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    pub bounds: Rect,
    pub motion: Motion,
    /// Whether the engine has stopped stepping it, and only works out where it is.
    pub is_plotted: bool,
    /// The generations until it meets something that is in view now, if it does.
    pub stops_after: Option<u64>,
}

impl Ship {
    pub fn period(&self) -> u64 {
        self.motion.phases.len() as u64
    }

    /// Its bounds after `generations`, if nothing is in its way. They stop at the ends of `i64`.
    pub fn after(&self, generations: u64) -> Rect {
        let ((bounds, _), (dx, dy)) = self.phase_after(generations);
        bounds.moved(self.bounds.west, self.bounds.north).moved(dx, dy)
    }

    pub(super) fn cells_after(&self, generations: u64) -> impl Iterator<Item = Cell> {
        let ((_, cells), (dx, dy)) = self.phase_after(generations);
        shape::moved(cells, (self.bounds.west + dx, self.bounds.north + dy))
    }

    /// With how far whole periods have moved it.
    fn phase_after(&self, generations: u64) -> (&(Rect, Vec<Cell>), Cell) {
        let (Motion { dx, dy, phases }, laps) = (&self.motion, (generations / self.period()) as i64);
        (&phases[(generations % self.period()) as usize], (dx.saturating_mul(laps), dy.saturating_mul(laps)))
    }

    /// Whether it is inside `area` now, after `generations`, and all the way between.
    fn stays_in(&self, area: Rect, generations: u64) -> bool {
        // Each phase goes in a straight line, so only its first and its last place matter.
        (0..self.period().min(generations + 1))
            .all(|i| area.covers(self.after(i)) && area.covers(self.after(generations - i)))
    }
}

/// Remembers the shapes that it has run.
#[derive(Default)]
pub struct Tracker {
    rule: Rule,
    known: Map<(Shape, u64), Option<Motion>>,
}

impl Tracker {
    /// The ships that touch `area`, or `None` if there is too much to search.
    pub fn ships(&mut self, universe: &Universe, area: Rect) -> Result<Option<Vec<Ship>>> {
        if self.rule != *universe.rule() || self.known.len() > 20_000 {
            *self = Self { rule: universe.rule().clone(), known: Map::default() };
        }
        let grid = *self.rule.grid();
        let area = universe.bounds().map(|bounds| bounds.intersection(area));
        let Some(area) = area.filter(|area| !area.is_empty()) else { return Ok(Some(Vec::new())) };
        // Wide enough that a cluster cut by the border cannot touch `area` and pass for a small one.
        let searched = area.grown(LARGEST + LOOSEST);
        // One that is longer than the grid is joined to its own image.
        let fits = |length: i64, grid_length: i64| grid_length == 0 || length <= grid_length;
        if searched.area() > 1 << 23 {
            return Ok(None);
        }
        let raster = universe.read_across_edges(searched)?;
        let live: Vec<_> = raster.live_cells().take(MOST_CELLS + 1).collect();
        if live.len() > MOST_CELLS {
            return Ok(None);
        }
        let phase = if self.rule.alternates() { universe.generation() % 2 } else { 0 };
        let tables = [phase, phase + 1].map(|generation| self.rule.table_at(generation));
        let (mut ships, mut unexplained): (Vec<Ship>, _) = (Vec::new(), live);
        // Cells within two of each other share a neighbour. Some ships, like the loafer, fly in looser parts, so what is
        // no ship by itself is tried again with more of its surroundings.
        for reach in 2..=LOOSEST {
            let mut unseen = raster.clone();
            unexplained.retain(|&cell| {
                let Some((bounds, shape)) = take_cluster(&mut unseen, cell, reach) else { return false };
                let is_whole =
                    bounds.overlaps(area) && fits(bounds.width(), grid.width()) && fits(bounds.height(), grid.height());
                let known = is_whole.then(|| self.known.entry((shape, phase)).or_insert_with(|| motion(shape, tables)));
                let Some(Some(motion)) = known else { return true };
                if reach > 2 {
                    ships.retain(|escort| !bounds.covers(escort.bounds));
                }
                let is_plotted = is_plotted(universe, cell);
                ships.push(Ship { bounds, motion: motion.clone(), is_plotted, stops_after: None });
                false
            });
        }
        let mut others = raster;
        ships.iter().for_each(|ship| others.take(ship.bounds, &mut Vec::new()));
        paths::stop(&mut ships, &others, area);
        Ok(Some(ships))
    }

    /// Describes the ship nearest to (`x`, `y`) in `area`, and says where it will be at `generation`.
    pub fn inspect(
        &mut self,
        universe: &Universe,
        (x, y): (i64, i64),
        area: Rect,
        generation: u64,
    ) -> Result<Inspection> {
        let Some(ship) = nearest(self.ships(universe, area)?.unwrap_or_default(), x, y) else {
            return Ok(Inspection::new("No spaceship in view".into())
                .saying("Only lone ships of up to 32×32 cells, and of period 16 or less, are recognised."));
        };
        let Motion { dx, dy, .. } = ship.motion;
        let mut found = Inspection::new(format!("Spaceship at ({}, {})", ship.bounds.west, ship.bounds.north));
        found.row("Period", ship.period().to_string());
        found.row("Moves", format!("({dx}, {dy}) a period"));
        let grid = universe.rule().grid().area().intersection(WORLD);
        let stop = ship.stops_after.unwrap_or(u64::MAX);
        Ok(found.saying(&match generation.checked_sub(universe.generation()) {
            None => format!("Generation {generation} has passed."),
            Some(generations) if !ship.stays_in(grid, generations.min(stop)) => {
                format!("It meets the edge of the grid by generation {generation}.")
            }
            Some(generations) if generations > stop => {
                format!(
                    "Something is in its way. If nothing else changes, they meet at generation {}.",
                    universe.generation() + stop
                )
            }
            Some(generations) => {
                let Rect { west, north, .. } = ship.after(generations);
                let surety = if ship.is_plotted {
                    ". Nothing can catch it, so it is plotted and not stepped"
                } else {
                    ", if nothing is in its way"
                };
                format!("At generation {generation} it will be at ({west}, {north}){surety}.")
            }
        }))
    }
}

/// Whether this cell is in a plotted glider's box.
pub(super) fn is_plotted(universe: &Universe, (x, y): Cell) -> bool {
    let mut is_found = false;
    if let Inside::Simd(engine) = universe.inside() {
        engine.each_glider(Rect::square(x, y, 1), &mut |_| is_found = true);
    }
    is_found
}

fn is_small(bounds: Rect) -> bool {
    bounds.width().max(bounds.height()) <= LARGEST
}

/// Removes the cells that are linked to `first` by steps of up to `reach`. Returns them if they are close enough together.
fn take_cluster(unseen: &mut Raster, first: Cell, reach: i64) -> Option<(Rect, Shape)> {
    let (mut cluster, mut next) = (Vec::new(), 0);
    unseen.take(Rect::square(first.0, first.1, 1), &mut cluster);
    while let Some(&(x, y)) = cluster.get(next) {
        unseen.take(Rect::square(x, y, 1).grown(reach), &mut cluster);
        next += 1;
    }
    let bounds = Some(shape::bounds(&cluster)).filter(|&bounds| !cluster.is_empty() && is_small(bounds))?;
    let mut columns = Shape::default();
    cluster.iter().for_each(|(x, y)| columns[(x - bounds.west) as usize] |= 1 << (y - bounds.north));
    Some((bounds, columns))
}

fn nearest(ships: Vec<Ship>, x: i64, y: i64) -> Option<Ship> {
    ships.into_iter().min_by_key(|ship| (ship.bounds.west + 1).abs_diff(x) + (ship.bounds.north + 1).abs_diff(y))
}

/// `None` unless the shape is a ship.
fn motion(columns: Shape, tables: [Table; 2]) -> Option<Motion> {
    let places = (0..LARGEST).flat_map(|x| (0..LARGEST).map(move |y| (x, y)));
    let mut walk = Walk::new(places.filter(|&(x, y)| columns[x as usize] >> y & 1 != 0).collect(), tables);
    for _ in 0..LONGEST_PERIOD {
        match walk.step() {
            Turn::Going if is_small(shape::bounds(walk.latest())) => {}
            Turn::Going | Turn::Lost | Turn::Back((0, 0)) => break,
            Turn::Back((dx, dy)) => {
                return Some(Motion {
                    dx,
                    dy,
                    phases: walk.phases.into_iter().map(|phase| (shape::bounds(&phase), phase)).collect(),
                });
            }
        }
    }
    None
}
