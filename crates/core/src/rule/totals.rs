//! Rules that go by nothing but a cell's own state and its number of live neighbours.

use super::{Rule, Table, cell};

/// Bit `n` of each says what `n` live neighbours do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// Bit `n` says whether a dead cell with `n` live neighbours is born.
    pub birth: u16,
    /// The same, for a live one's survival.
    pub survival: u16,
}

impl Totals {
    /// Whether the cell is alive in the next generation.
    #[inline]
    pub fn lives(self, is_alive: bool, neighbours: u8) -> bool {
        (if is_alive { self.survival } else { self.birth }) >> neighbours & 1 != 0
    }
}

impl Rule {
    /// `None` unless it counts all eight neighbours alike, and leaves empty space empty.
    pub fn totals(&self) -> Option<Totals> {
        let count = |cells: usize| (cells & cell::MOORE).count_ones() as u8;
        let [birth, survival] = [0, cell::CENTRE].map(|centre| {
            let living = (0..=cell::ALL).filter(|&cells| cells & cell::CENTRE == centre && self.table.get(cells));
            living.fold(0, |counts, cells| counts | 1 << count(cells))
        });
        let totals = Totals { birth, survival };
        let as_counted = Table::from_fn(|cells| totals.lives(cells & cell::CENTRE != 0, count(cells)));
        (self.is_life_like() && as_counted == self.table && birth & 1 == 0).then_some(totals)
    }
}
