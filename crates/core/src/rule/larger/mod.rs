//! Larger than Life: births and survivals go by how many cells live within a wide neighbourhood.

mod counts;
mod notation;
mod shape;

pub use self::counts::{Counts, Transitions};
#[cfg(feature = "families")]
pub(super) use self::notation::{is_spelling, rule};
pub use self::shape::{Block, Shape};

/// A Larger than Life rule.
#[derive(Clone, Debug)]
pub struct Larger {
    /// With more than two, cells decay as in Generations.
    pub states: u16,
    /// The cells that count as neighbours.
    pub shape: Shape,
    /// What a cell in each state adds to a count, times its place's weight. `None` is the usual: 1 for state 1 alone.
    pub state_weights: Option<Vec<u8>>,
    /// For even generations, and for odd ones. They differ only under B0, where the background alternates.
    pub phases: [Transitions; 2],
    /// Whether the background is alive in odd generations.
    pub alternates: bool,
}

impl Larger {
    /// What a neighbour in this state adds to the count.
    pub fn weight_of(&self, state: u8) -> u8 {
        self.state_weights.as_ref().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// Whether a cell with nothing in range is born.
    pub fn fills_empty_space(&self) -> bool {
        let count = || self.shape.blocks().iter().map(|block| block.weight * block.area.area() as i32).sum::<i32>();
        let empty = if self.weight_of(0) == 0 { 0 } else { count() * i32::from(self.weight_of(0)) };
        self.phases.iter().any(|phase| phase.lives(false, empty))
    }
}
