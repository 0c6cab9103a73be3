//! Running a shape by itself, to see whether it comes back.

use std::rc::Rc;

use quadlife_core::rule::Table;
use quadlife_core::{Code, Error, Map, Result, Rule, Symmetry, Tree};
use quadlife_formats::apgcode;

use super::object::{Object, Orbit};
use super::shape::{self, Cell, WORK_PER_CELL};
use crate::Effort;

/// A shape is given up after this many cells, summed over its generations, unless it has had only a few of those.
const MOST_CELLS_STEPPED: usize = 1 << 16;
const LEAST_GENERATIONS: usize = 6;

/// The cells of the shapes that are remembered. Past this, they are all forgotten.
const MOST_REMEMBERED: usize = 1 << 20;

/// What is known of one rule's shapes. Ash has the same few again and again.
pub struct Catalogue {
    table: Table,
    symmetries: Vec<Symmetry>,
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
        let symmetries = Symmetry::all().filter(|&symmetry| rule.has_symmetry(symmetry)).collect();
        Ok(Self { table: rule.table_at(0), symmetries, known: Map::default(), remembered: 0 })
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

    async fn orbit(&self, first: Vec<Cell>, effort: &Effort) -> Option<Orbit> {
        let span = |cells: &[Cell]| Some(shape::bounds(cells)).map_or(0, |bounds| bounds.width() + bounds.height());
        let (widest, mut stepped, mut phases) = (2 * span(&first) + 48, 0, vec![first]);
        while stepped < MOST_CELLS_STEPPED || phases.len() <= LEAST_GENERATIONS {
            let last = phases.last()?;
            effort.spend(WORK_PER_CELL * last.len()).await;
            let next = shape::step(last, &self.table);
            if let Some(shift) = shape::shift(&phases[0], &next) {
                return Some(Orbit::new(phases, shift));
            }
            // One that has fallen into a cycle without its first shape will never have that again.
            let is_caught = shape::shift(&phases[phases.len() / 2], &next).is_some();
            if next.is_empty() || is_caught || span(&next) > widest {
                return None;
            }
            stepped += next.len();
            phases.push(next);
        }
        None
    }

    /// The objects that it is made of.
    pub async fn parts(&mut self, whole: Object, effort: &Effort) -> Vec<Object> {
        let parts = whole.orbit.parts(&self.table);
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
            apgcode::improve(&mut best, &Tree::from_cells(phase.iter().copied())?, &self.symmetries)?;
        }
        let prefix = apgcode::prefix(orbit.phases.len() as u64, orbit.shift != (0, 0), orbit.phases[0].len() as u128);
        // As Catagolue names one that is too large for a code.
        let code = best.map_or_else(|| prefix.replacen('x', "ov_", 1), |body| format!("{prefix}_{body}"));
        Ok(orbit.apgcode.get_or_init(|| code.into()).clone())
    }
}
