//! What differs between the families: how one square is stepped.

use super::square::{Around, Plane};
use crate::explain::Recorder;
use crate::memory::Full;
use crate::{Grid, Rect};

/// The square to be stepped.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// Its cells, from its tile's corner.
    pub square: Rect,
    /// Its planes a generation ago.
    pub before: &'a [Plane],
    /// 0 if the generation that it is stepped from is even, and 1 if odd.
    pub phase: usize,
}

/// Whether the triangle at (`x`, `y`) from a tile's corner has its neighbourhood upside down. As in Golly, triangles
/// are counted from a bounded grid's corner, or else from the origin. A tile's corner is even, and so changes nothing.
pub fn is_upside_down(x: i64, y: i64, grid: &Grid) -> bool {
    (x + y + grid.width() / 2 + grid.height() / 2) & 1 != 0
}

/// Costs are in the units of a budget.
pub trait Stepper: CloneStepper {
    /// Brings the last plane of a square up to date after an edit.
    fn take_notes(&self, square: &mut [Plane]);

    /// Comes before the squares of one tile, which make up `due`. Says what it cost.
    fn prepare(&mut self, _around: &Around<'_>, _due: Rect) -> Result<u64, Full> {
        Ok(0)
    }

    /// Writes all of the square's planes for the next generation. Says what it cost.
    fn step(&mut self, around: &Around<'_>, step: Step<'_>, next: &mut [Plane]) -> u64;

    /// As `step`, for slow motion. Only `naive`'s stepper has anything to tell.
    fn explain(&mut self, around: &Around<'_>, step: Step<'_>, next: &mut [Plane], _: &mut Recorder) -> u64 {
        self.step(around, step, next)
    }
}

pub trait CloneStepper {
    fn boxed(&self) -> Box<dyn Stepper>;
}

impl<S: Stepper + Clone + 'static> CloneStepper for S {
    fn boxed(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Stepper> {
    fn clone(&self) -> Self {
        self.as_ref().boxed()
    }
}
