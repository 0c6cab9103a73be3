//! Running a few cells by themselves, to see whether their shape comes back. The census and `tracks` both do this.

use quadlife_core::rule::Table;

use crate::shape::{self, Cell};

/// What one more generation has shown.
pub enum Turn {
    /// The first shape is back, and has moved so far.
    Back(Cell),
    /// It never will be: the cells have died, or fallen into a cycle without it.
    Lost,
    Going,
}

/// A shape's generations so far.
pub struct Walk {
    /// From the first shape on. Each is sorted. Once the shape is back, these are one period.
    pub phases: Vec<Vec<Cell>>,
    /// They step the even phases and the odd ones, and differ only if the rule's background alternates.
    tables: [Table; 2],
}

impl Walk {
    pub fn new(first: Vec<Cell>, tables: [Table; 2]) -> Self {
        Self { phases: vec![first], tables }
    }

    pub fn latest(&self) -> &[Cell] {
        &self.phases[self.phases.len() - 1]
    }

    pub fn step(&mut self) -> Turn {
        let time = self.phases.len();
        let next = shape::step(self.latest(), &self.tables[(time - 1) % 2]);
        let shift_since = |earlier: usize| {
            shape::shift(&self.phases[earlier], &next).filter(|_| self.tables[earlier % 2] == self.tables[time % 2])
        };
        // Looking half way back finds any cycle in the end, at one comparison a generation.
        match shift_since(0) {
            Some(shift) => Turn::Back(shift),
            None if next.is_empty() || shift_since(time / 2).is_some() => Turn::Lost,
            None => {
                self.phases.push(next);
                Turn::Going
            }
        }
    }
}
