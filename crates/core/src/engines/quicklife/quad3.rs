use std::fmt;

use super::lookup::Lookup;
use super::phase::Phase;
use super::quad2::{Quad2, draw};
use super::state::{Quad3State, Region};
use super::substeps;
use crate::explain::Observer;

/// 8×8 cells: the NW, NE, SW and SE Quad2s.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quad3(pub [Quad2; 4]);

/// Which cells differ between two Quad3s.
pub struct ChangeReport(Quad3);

impl ChangeReport {
    #[inline(always)]
    pub fn has_change(&self, region: Region, phase: Phase) -> bool {
        !self.0.is_empty(region, phase)
    }
}

impl Quad3 {
    /// Whether a region has no live cell.
    #[inline(always)]
    fn is_empty(self, region: Region, phase: Phase) -> bool {
        let [corner, across, down, far] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self.0[phase.quarter(x, y)]);
        match region {
            Region::Corner => corner.only(phase.corner()),
            Region::HorizontalEdge => (corner | across).only(phase.horizontal_edge()),
            Region::VerticalEdge => (corner | down).only(phase.vertical_edge()),
            Region::Whole => corner | across | down | far,
        }
        .is_dead()
    }

    #[inline(always)]
    pub fn compare(self, other: Self) -> ChangeReport {
        ChangeReport(Self(std::array::from_fn(|i| self.0[i] ^ other.0[i])))
    }

    /// The state of `self`, which is of `phase` and takes the place of `before`, from two generations ago.
    /// A region that has only just emptied has changed, so it is active and not yet dead.
    #[inline(always)]
    pub fn update_state(self, before: Self, mut state: Quad3State, phase: Phase) -> Quad3State {
        let changes = self.compare(before);
        for region in Region::ALL {
            state = match (changes.has_change(region, phase), self.is_empty(region, phase)) {
                (true, _) => state.set_active(region),
                (false, true) => state.set_dead(region),
                (false, false) => state.set_stable(region),
            };
        }
        state
    }

    /// The next generation of the first Quad3, given those across, down and diagonally from it. Nine Quad2s, sixteen lookups.
    #[inline(always)]
    pub fn step(block: [Self; 4], phase: Phase, lookup: &Lookup, observer: &mut impl Observer) -> Self {
        let quad2 = |x: usize, y: usize| block[y / 2 * 2 + x / 2].0[phase.quarter(x % 2, y % 2)];
        let mut next = Self::default();
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let four = [quad2(x, y), quad2(x + 1, y), quad2(x, y + 1), quad2(x + 1, y + 1)];
            let quarter = phase.quarter(x, y);
            next.0[quarter] = lookup.step(phase, four);
            observer.note(|recorder| substeps::lookups(recorder, phase, quarter, four, next.0[quarter]));
        }
        next
    }

    /// Row `y`, with bit 0 its west cell.
    pub fn row(self, y: usize) -> u32 {
        self.0[y / 4 * 2].row(y % 4) | self.0[y / 4 * 2 + 1].row(y % 4) << 4
    }

    pub fn flip(&mut self, x: usize, y: usize) {
        let quad2 = &mut self.0[y / 4 * 2 + x / 4];
        *quad2 = *quad2 ^ Quad2::cell(x % 4, y % 4);
    }
}

impl fmt::Debug for Quad3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, 8, |y| self.row(y))
    }
}
