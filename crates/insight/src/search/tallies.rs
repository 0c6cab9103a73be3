//! Counting the parts of boards that have settled. Each shape is cut into objects and named only the first time.

use quadlife_core::{Map, Result, Tree};

use super::Find;
use crate::Job;
use crate::ash::{Ash, Catalogue};
use crate::census::Census;
use crate::shape::Cell;

/// Past so many shapes, their counts go to the haul and they are forgotten.
const MOST_SHAPES: usize = 1 << 16;

struct Tally {
    /// What one of this shape is made of.
    finds: Vec<Find>,
    count: u64,
    /// The least seed that gave one.
    seed: u64,
}

#[derive(Default)]
pub struct Tallies(Map<Vec<Cell>, Tally>);

impl Tallies {
    pub fn count(&mut self, shape: &[Cell], seed: u64, catalogue: &mut Catalogue, memory_limit: usize) -> Result<()> {
        if let Some(tally) = self.0.get_mut(shape) {
            (tally.count, tally.seed) = (tally.count + 1, tally.seed.min(seed));
            return Ok(());
        }
        let job = Job::new(memory_limit, async |effort| {
            let ash = Ash::of(&Tree::from_cells(shape.iter().copied())?, catalogue, effort).await?;
            Census::of(&ash, catalogue, effort).await
        });
        self.0.insert(shape.to_vec(), Tally { finds: Find::all_in(&job.finish()?, seed), count: 1, seed });
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_SHAPES
    }

    /// All that has been counted, with an object once for each shape that holds it.
    pub fn finds(&self) -> Vec<Find> {
        let of_tally = |&Tally { ref finds, count, seed }| {
            finds.clone().into_iter().map(move |find| Find { count: find.count * count, seed, ..find })
        };
        self.0.values().flat_map(of_tally).collect()
    }
}
