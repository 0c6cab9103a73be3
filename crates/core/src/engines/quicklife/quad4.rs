use std::fmt;

use super::lookup::Lookup;
use super::phase::Phase;
use super::quad2::draw;
use super::quad3::Quad3;
use super::state::{Activity, Quad3State, Region};
use super::substeps;
use crate::explain::Observer;

/// One generation of a Quad4: the NW, NE, SW and SE Quad3s, and their state bytes.
#[derive(Clone, Copy)]
pub struct Generation {
    pub cells: [Quad3; 4],
    pub states: [Quad3State; 4],
}

/// 16×16 cells, held twice. Its links to its six neighbours are in the mesh.
#[derive(Clone, Copy, Debug)]
pub struct Quad4 {
    /// Even, then odd.
    pub generations: [Generation; 2],
    /// The liveliest thing that the last even tick, and the last odd one, saw in the regions that it reads.
    pub last_seen: [Activity; 2],
    /// A neighbour has changed in this tick, so this Quad4 must not fall asleep before the next.
    pub stay_active: bool,
    /// Its cells were drawn, not stepped, so a match with two generations ago proves nothing.
    pub is_edited: bool,
}

impl Quad4 {
    pub fn dead() -> Self {
        let dead = Generation { cells: Default::default(), states: [Quad3State::ALL_DEAD; 4] };
        Self { generations: [dead; 2], last_seen: [Activity::Active; 2], stay_active: false, is_edited: false }
    }
}

/// What stepping a Quad3 reads: all of itself, the facing edge of its neighbour across and of its neighbour down,
/// and the corner of its diagonal neighbour. From an even generation:
///
/// ```text
/// ┌────────┬──┐
/// │ whole  │  │← vertical edge, 2×8
/// │        │  │
/// ├────────┼──┤
/// └────────┴──┘← corner, 2×2
///     ↑ horizontal edge, 8×2
/// ```
pub const SOURCES: [Region; 4] = [Region::Whole, Region::VerticalEdge, Region::HorizontalEdge, Region::Corner];

/// The current generation of a Quad4 and of its neighbours across, down and diagonally.
pub struct Surroundings<'a> {
    pub quads: [&'a Generation; 4],
    pub phase: Phase,
}

impl Surroundings<'_> {
    /// The cells and states that the Quad3 at `x` and `y` from the near corner reads, in the order of `SOURCES`.
    #[inline(always)]
    pub fn sources(&self, x: usize, y: usize) -> ([Quad3; 4], [Quad3State; 4]) {
        let places = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let found = places.map(|(x, y)| (self.quads[y / 2 * 2 + x / 2], self.phase.quarter(x % 2, y % 2)));
        (found.map(|(quad4, i)| quad4.cells[i]), found.map(|(quad4, i)| quad4.states[i]))
    }

    /// Brings the Quad3 at `x` and `y` from the near corner up to date in `next`, which holds it as it was two
    /// generations earlier. Returns the liveliest of the four regions that it reads.
    ///
    /// This is the saving: if none of them is active, the same inputs would give the same cells, which are there already.
    #[inline(always)]
    pub fn step_quad3(
        &self,
        x: usize,
        y: usize,
        next: &mut Generation,
        lookup: &Lookup,
        observer: &mut impl Observer,
    ) -> Activity {
        let ((cells, states), quarter) = (self.sources(x, y), self.phase.quarter(x, y));
        let before = next.cells[quarter];
        let seen = liveliest(states);
        observer.note(|recorder| substeps::check(recorder, self.phase, quarter, states, before));
        if seen == Activity::Active {
            next.cells[quarter] = Quad3::step(cells, self.phase, lookup, observer);
        }
        next.states[quarter] = next.cells[quarter].update_state(before, next.states[quarter], self.phase.other());
        observer.note(|recorder| substeps::compare(recorder, self.phase, seen, next.states[quarter]));
        seen
    }
}

/// The liveliest of the four regions that a Quad3 reads, given the states that they belong to.
#[inline(always)]
pub fn liveliest(states: [Quad3State; 4]) -> Activity {
    if (0..4).any(|source| states[source].is_active(SOURCES[source])) {
        Activity::Active
    } else if (0..4).all(|source| states[source].is_dead(SOURCES[source])) {
        Activity::Dead
    } else {
        Activity::Stable
    }
}

impl Generation {
    /// Whether any of the Quad3s along a near edge, or the one in the corner, has that region active.
    #[inline(always)]
    pub fn is_active(&self, region: Region, phase: Phase) -> bool {
        let (x, y) = (usize::from(region == Region::HorizontalEdge), usize::from(region == Region::VerticalEdge));
        self.states[phase.quarter(0, 0)].is_active(region) || self.states[phase.quarter(x, y)].is_active(region)
    }

    /// Row `y`, with bit 0 its west cell.
    pub fn row(&self, y: usize) -> u32 {
        self.cells[y / 8 * 2].row(y % 8) | self.cells[y / 8 * 2 + 1].row(y % 8) << 8
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, 16, |y| self.row(y))?;
        write!(f, "\nstates {:02x?}", self.states.map(|state| state.0))
    }
}
