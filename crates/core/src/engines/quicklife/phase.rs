use super::quad2::Quad2;

/// The odd generation is stored one cell south-east of the even one, so a quad reads only three neighbours.
///
/// The two phases mirror each other. "Near" is the side that others read: west and north when even, east and
/// south when odd. "Far" is the side where a quad's own three neighbours lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Generations 0, 2, 4 and so on.
    Even,
    /// The others.
    Odd,
}

impl Phase {
    /// The phase that a generation is in.
    pub fn of(generation: u64) -> Self {
        if generation.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }

    /// The next generation's.
    #[inline]
    pub fn other(self) -> Self {
        self.pick(Self::Odd, Self::Even)
    }

    /// One of two values, by the phase.
    #[inline]
    pub fn pick<T>(self, even: T, odd: T) -> T {
        if self == Self::Even { even } else { odd }
    }

    /// A quad's quarters are stored NW, NE, SW, SE. This finds the one that is `across` and `down` from the near corner.
    #[inline]
    pub fn quarter(self, across: usize, down: usize) -> usize {
        self.pick(2 * down + across, 3 - 2 * down - across)
    }

    /// The columns of a Quad2 that a neighbour reads in this phase.
    #[inline]
    pub fn vertical_edge(self) -> Quad2 {
        self.pick(Quad2::WEST, Quad2::EAST)
    }

    /// The rows that a neighbour reads.
    #[inline]
    pub fn horizontal_edge(self) -> Quad2 {
        self.pick(Quad2::NORTH, Quad2::SOUTH)
    }

    /// The cells that are in both.
    #[inline]
    pub fn corner(self) -> Quad2 {
        self.vertical_edge().only(self.horizontal_edge())
    }
}
