//! The shapes that have been run by themselves, each with its orbit if it has one.

use std::rc::Rc;

use quadlife_core::rule::{Table, cell};
use quadlife_core::{Code, Error, Map, Result, Rule, Snapshot, Tree};
use quadlife_formats::apgcode::{self, Orientations};

use super::object::{Object, Orbit};
use crate::Effort;
use crate::orbit::{Turn, Walk};
use crate::shape::{self, Cell, WORK_PER_CELL};

/// A shape is given up after this many cells, summed over its generations, unless it has had only a few of those.
const MOST_CELLS_STEPPED: usize = 1 << 16;
const LEAST_GENERATIONS: usize = 6;

/// A [`Catalogue::thorough`] one then gives the shape to an engine, for up to so many generations, and so many cells summed
/// over them.
const LONGEST_PERIOD: u64 = 1 << 13;
const MOST_CELLS_IN_AN_ORBIT: u64 = 1 << 23;

/// The cells that its engines may step in all, which takes a second or two. A board in turmoil has many such shapes.
const MOST_CELLS_ON_ENGINES: u64 = 1 << 29;

/// The cells of the shapes that are remembered. Past this, they are all forgotten.
const MOST_REMEMBERED: usize = 1 << 20;

/// What is known of one rule's shapes. Ash has the same few again and again.
pub struct Catalogue {
    rule: Rule,
    table: Table,
    orientations: Orientations,
    /// How many more cells may be stepped in looking for large or slow objects. `None` if it does not look for them.
    engine_cells_left: Option<u64>,
    /// Each has its first cell at the origin.
    known: Map<Vec<Cell>, Option<Rc<Orbit>>>,
    remembered: usize,
}

impl Catalogue {
    pub fn new(rule: &Rule) -> Result<Self> {
        if rule.family().is_some() || rule.alternates() {
            let message = "objects can be told apart only in a two-state 3×3 rule with no boundary cells, and no B0 unless it has S8";
            return Err(Error::new(Code::Rule, message));
        }
        let (table, orientations) = (rule.table_at(0), Orientations::of(rule));
        Ok(Self {
            rule: rule.unbounded(),
            table,
            orientations,
            engine_cells_left: None,
            known: Map::default(),
            remembered: 0,
        })
    }

    /// One that also finds objects that are too large or too slow to be worth a soup search's time.
    pub fn thorough(rule: &Rule) -> Result<Self> {
        Ok(Self { engine_cells_left: Some(MOST_CELLS_ON_ENGINES), ..Self::new(rule)? })
    }

    pub fn is_thorough(&self) -> bool {
        self.engine_cells_left.is_some()
    }

    /// For a shape that matters more than those that have used up its allowance.
    pub fn allow_one_more_long_look(&mut self) {
        self.engine_cells_left = self.engine_cells_left.map(|left| left.max(1));
    }

    /// `cells` are sorted.
    pub async fn object(&mut self, cells: &[Cell], effort: &Effort) -> Option<Object> {
        let at = *cells.first()?;
        let shape: Vec<Cell> = shape::moved(cells, (-at.0, -at.1)).collect();
        effort.spend(4 + shape.len()).await;
        if let Some(known) = self.known.get(&shape) {
            return known.clone().map(|orbit| Object { orbit, at });
        }
        let orbit = self.orbit(shape.clone(), effort).await.map(Rc::new);
        if self.remembered > MOST_REMEMBERED {
            (self.known, self.remembered) = Default::default();
        }
        self.remembered += shape.len() * orbit.as_ref().map_or(1, |orbit| 1 + orbit.phases.len());
        self.known.insert(shape, orbit.clone());
        orbit.map(|orbit| Object { orbit, at })
    }

    async fn orbit(&mut self, first: Vec<Cell>, effort: &Effort) -> Option<Orbit> {
        let span = |cells: &[Cell]| Some(shape::bounds(cells)).map_or(0, |bounds| bounds.width() + bounds.height());
        let widest = 2 * span(&first) + 48;
        let mut walk = Walk::new(first, [self.table; 2]);
        let (mut stepped, mut is_known_to_come_back) = (0, false);
        loop {
            if stepped >= MOST_CELLS_STEPPED && walk.phases.len() > LEAST_GENERATIONS && !is_known_to_come_back {
                // With no memory for an engine, the shape stays a lump.
                is_known_to_come_back = self.comes_back(&walk.phases[0], widest, effort).await.unwrap_or(false);
                if !is_known_to_come_back {
                    return None;
                }
            }
            effort.spend(WORK_PER_CELL * walk.latest().len()).await;
            match walk.step() {
                Turn::Back(shift) => return Some(Orbit::new(walk.phases, shift)),
                Turn::Going if span(walk.latest()) <= widest => stepped += walk.latest().len(),
                Turn::Going | Turn::Lost => return None,
            }
        }
    }

    /// Asks an engine, which steps a large shape a hundred times as fast but keeps none of its phases.
    async fn comes_back(&mut self, first: &[Cell], widest: i64, effort: &Effort) -> Result<bool> {
        if self.engine_cells_left.unwrap_or(0) == 0 {
            return Ok(false);
        }
        let start = Snapshot { rule: self.rule.clone(), ..Snapshot::of(Tree::from_cells(first.iter().copied())?) };
        let (mut life, shape, mut stepped) = (effort.start(&start).await?, start.cells.placed_at(0, 0)?, 0);
        while life.generation() < LONGEST_PERIOD && stepped < MOST_CELLS_IN_AN_ORBIT {
            let next = life.generation() + 1;
            effort.advance(&mut life, next).await?;
            let population = life.population() as u64;
            effort.spend(8 + population as usize / 64).await;
            stepped += population;
            // A generation costs something however few its cells.
            self.engine_cells_left = self.engine_cells_left.map(|left| left.saturating_sub(population + 1000));
            let Some(bounds) = life.bounds().filter(|bounds| bounds.width() + bounds.height() <= widest) else { break };
            let is_alike =
                population == first.len() as u64 && shape.bounds() == Some(bounds.moved(-bounds.west, -bounds.north));
            if is_alike && effort.snapshot(&life).await?.cells.placed_at(0, 0)? == shape {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The objects that it is made of.
    pub async fn parts(&mut self, whole: Object, effort: &Effort) -> Vec<Object> {
        // Among hexagons, two corners of the square neighbourhood touch nothing.
        let touching =
            if self.rule.neighbours() == cell::HEXAGONAL { cell::HEXAGONAL | cell::CENTRE } else { cell::ALL };
        let parts = whole.orbit.parts(&self.table, touching);
        let mut objects = Vec::new();
        for part in parts.iter().filter(|_| parts.len() > 1) {
            objects.extend(self.object(&shape::moved(part, whole.at).collect::<Vec<_>>(), effort).await);
        }
        if objects.len() == parts.len() { objects } else { vec![whole] }
    }

    pub async fn apgcode(&self, Object { orbit, .. }: &Object, effort: &Effort) -> Result<Rc<str>> {
        if let Some(code) = orbit.apgcode.get() {
            return Ok(code.clone());
        }
        let mut best = None;
        for phase in &orbit.phases {
            effort.spend(2000 + 16 * phase.len()).await;
            self.orientations.improve(&mut best, &Tree::from_cells(phase.iter().copied())?)?;
        }
        let prefix = apgcode::prefix(orbit.phases.len() as u64, orbit.shift != (0, 0), orbit.phases[0].len() as u128);
        let code = best.map_or_else(|| apgcode::oversized(&prefix), |body| format!("{prefix}_{body}"));
        Ok(orbit.apgcode.get_or_init(|| code.into()).clone())
    }
}
