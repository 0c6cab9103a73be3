//! Small spaceships, recognised by running each lone cluster by itself.

use quadlife_core::rule::{Table, cell};
use quadlife_core::{Map, Raster, Rect, Result, Rule, Universe};

use crate::Inspection;

/// A cluster runs in a box of 32×32 cells, and starts this far inside it.
const BORDER: i64 = 8;
const LARGEST: i64 = 32 - 2 * BORDER;
const LOOSEST: i64 = 3;
const MOST_CELLS: usize = 100_000;
const LONGEST_PERIOD: u64 = 16;

type Cells = [u32; 32];

/// How a shape moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    /// In one period.
    pub dx: i64,
    pub dy: i64,
    /// Its bounds in each generation of the period, from its first corner.
    phases: Vec<Rect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    pub bounds: Rect,
    pub motion: Motion,
}

impl Ship {
    pub fn period(&self) -> u64 {
        self.motion.phases.len() as u64
    }

    /// Its bounds after `generations`, if nothing is in its way. They stop at the ends of `i64`.
    pub fn after(&self, generations: u64) -> Rect {
        let (laps, phase) =
            ((generations / self.period()) as i64, self.motion.phases[(generations % self.period()) as usize]);
        phase
            .moved(self.bounds.west, self.bounds.north)
            .moved(self.motion.dx.saturating_mul(laps), self.motion.dy.saturating_mul(laps))
    }
}

/// Remembers the shapes that it has run.
#[derive(Default)]
pub struct Tracker {
    rule: Rule,
    known: Map<(Cells, u64), Option<Motion>>,
}

impl Tracker {
    /// The ships that touch `area`, or `None` if there is too much to search.
    pub fn ships(&mut self, universe: &Universe, area: Rect) -> Result<Option<Vec<Ship>>> {
        if self.rule != *universe.rule() || self.known.len() > 20_000 {
            *self = Self { rule: universe.rule().clone(), known: Map::default() };
        }
        // Wide enough that a cluster cut by the border cannot touch `area` and pass for a small one.
        let searched = universe.bounds().map(|bounds| bounds.intersection(area.grown(LARGEST + LOOSEST)));
        let Some(searched) = searched.filter(|searched| !searched.is_empty()) else { return Ok(Some(Vec::new())) };
        if searched.area() > 1 << 23 {
            return Ok(None);
        }
        let raster = universe.read(searched, 0)?;
        let live: Vec<_> = raster.live_cells().take(MOST_CELLS + 1).collect();
        if live.len() > MOST_CELLS {
            return Ok(None);
        }
        let phase = if self.rule.alternates() { universe.generation() % 2 } else { 0 };
        let tables = [phase, phase + 1].map(|generation| self.rule.table_at(generation));
        let mut ships: Vec<Ship> = Vec::new();
        // Cells within two of each other share a neighbour. Some ships, like the loafer, fly in looser parts.
        for reach in [2, LOOSEST] {
            let mut unseen = raster.clone();
            for &cell in &live {
                let Some((bounds, shape)) = take_cluster(&mut unseen, cell, reach) else { continue };
                if let Some(motion) = self.known.entry((shape, phase)).or_insert_with(|| motion(shape, &tables))
                    && bounds.overlaps(area)
                    && (reach == 2 || !ships.iter().any(|ship| ship.bounds.overlaps(bounds)))
                {
                    ships.push(Ship { bounds, motion: motion.clone() });
                }
            }
        }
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
                .saying("Only lone ships of up to 16×16 cells are recognised."));
        };
        let Motion { dx, dy, .. } = ship.motion;
        let mut found = Inspection::new(format!("Spaceship at ({}, {})", ship.bounds.west, ship.bounds.north));
        found.row("Period", ship.period().to_string());
        found.row("Moves", format!("({dx}, {dy}) a period"));
        let later = generation.checked_sub(universe.generation()).map(|generations| ship.after(generations));
        Ok(found.saying(&match later {
            None => format!("Generation {generation} has passed."),
            Some(later) if !universe.rule().grid().area().intersection(quadlife_core::limits::WORLD).covers(later) => {
                format!("It will meet the edge of the grid before generation {generation}.")
            }
            Some(later) => format!(
                "At generation {generation} it will be at ({}, {}), if nothing is in its way.",
                later.west, later.north
            ),
        }))
    }
}

/// Removes the cells that are linked to `first` by steps of up to `reach`. Returns them if they fit the box.
fn take_cluster(unseen: &mut Raster, first: (i64, i64), reach: i64) -> Option<(Rect, Cells)> {
    let mut cluster = vec![unseen.take(first.0, first.1).then_some(first)?];
    let (mut bounds, mut next) = (Rect::square(first.0, first.1, 1), 0);
    while let Some(&(x, y)) = cluster.get(next) {
        (bounds, next) = (bounds.union(Rect::square(x, y, 1)), next + 1);
        cluster.extend(Rect::square(x, y, 1).grown(reach).cells().filter(|&(x, y)| unseen.take(x, y)));
    }
    (bounds.width().max(bounds.height()) <= LARGEST).then(|| {
        let mut shape = [0; 32];
        cluster
            .iter()
            .for_each(|(x, y)| shape[(y - bounds.north + BORDER) as usize] |= 1 << (x - bounds.west + BORDER));
        (bounds, shape)
    })
}

fn nearest(ships: Vec<Ship>, x: i64, y: i64) -> Option<Ship> {
    ships.into_iter().min_by_key(|ship| (ship.bounds.west + 1).abs_diff(x) + (ship.bounds.north + 1).abs_diff(y))
}

fn bounds_of(cells: &Cells) -> Option<Rect> {
    quadlife_core::Patch { x: 0, y: 0, rows: *cells }.bounds()
}

fn motion(shape: Cells, tables: &[Table; 2]) -> Option<Motion> {
    let (first, mut cells, mut phases) = (bounds_of(&shape)?, shape, Vec::new());
    for generation in 0..=LONGEST_PERIOD {
        let bounds = bounds_of(&cells).filter(|&bounds| Rect::square(2, 2, 28).covers(bounds))?;
        let (dx, dy, table) = (bounds.west - first.west, bounds.north - first.north, &tables[generation as usize % 2]);
        let same_row = |y: i64| cells[(y + dy) as usize] >> bounds.west == shape[y as usize] >> first.west;
        if generation > 0
            && *table == tables[0]
            && first.moved(dx, dy) == bounds
            && (first.north..first.south).all(same_row)
        {
            return ((dx, dy) != (0, 0)).then_some(Motion { dx, dy, phases });
        }
        phases.push(bounds.moved(-BORDER, -BORDER));
        let mut next = [0; 32];
        for (x, y) in bounds.grown(1).cells() {
            next[y as usize] |=
                u32::from(table.get(cell::gather(|dx, dy| cells[(y + dy) as usize] >> (x + dx) & 1 != 0))) << x;
        }
        cells = next;
    }
    None
}
