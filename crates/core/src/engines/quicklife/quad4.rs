use super::phase::Phase;
use super::quad3::Quad3;
use super::state::{Activity, Quad3State, Region};

/// One generation of a Quad4: the NW, NE, SW and SE Quad3s, and their state word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Generation {
    pub cells: [Quad3; 4],
    pub states: [Quad3State; 4],
}

/// 16×16 cells, held twice. Its six links are in the mesh.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quad4 {
    /// Even, then odd.
    pub generations: [Generation; 2],
    /// What each phase last found around it.
    pub votes: [Activity; 2],
    /// A neighbour has changed, and this Quad4 has yet to see it.
    pub stay_active: bool,
    /// Its other phase did not produce its cells, so a match with that phase proves nothing.
    pub edited: bool,
    pub list: Activity,
    /// Its place on that list.
    pub place: u32,
}

/// What a Quad3 reads of itself, and of its neighbours across, down and diagonally.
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
}

impl Generation {
    /// Whether any of the Quad3s along a near edge, or the one in the corner, has that region active.
    #[inline(always)]
    pub fn is_active(&self, region: Region, phase: Phase) -> bool {
        let (x, y) = (usize::from(region == Region::HorizontalEdge), usize::from(region == Region::VerticalEdge));
        self.states[phase.quarter(0, 0)].is_active(region) || self.states[phase.quarter(x, y)].is_active(region)
    }
}
