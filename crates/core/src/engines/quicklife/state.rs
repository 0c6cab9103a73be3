//! The state byte: what has changed in a Quad3 since two generations ago.

/// The parts of a Quad3 that are tracked. The edges and the corner are two cells deep, on its near sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// NW when even, SE when odd.
    Corner,
    /// North when even, south when odd.
    HorizontalEdge,
    /// West when even, east when odd.
    VerticalEdge,
    /// The entire Quad3.
    Whole,
}

impl Region {
    /// In the order of their bits.
    pub const ALL: [Self; 4] = [Self::Corner, Self::HorizontalEdge, Self::VerticalEdge, Self::Whole];

    const fn stable_bit(self) -> u8 {
        1 << self as u8
    }

    const fn dead_bit(self) -> u8 {
        16 << self as u8
    }

    /// The stable bits of this region and of those that contain it.
    const fn and_containers(self) -> u8 {
        match self {
            Self::Corner => 0x0f,
            _ => self.stable_bit() | Self::Whole.stable_bit(),
        }
    }
}

/// From the liveliest to the quietest, so `min` picks the livelier of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// It differs from two generations ago.
    #[default]
    Active,
    /// It does not.
    Stable,
    /// It is stable and has no live cell.
    Dead,
}

/// Bits 0 to 3 say that a region is not active, and bits 4 to 7 that it is dead too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quad3State(pub u8);

impl Quad3State {
    /// Every region may have changed.
    pub const ALL_ACTIVE: Self = Self(0x00);
    /// Every region is empty, and was.
    pub const ALL_DEAD: Self = Self(0xff);

    /// Whether a region may have changed in the last two generations.
    #[inline]
    pub fn is_active(self, region: Region) -> bool {
        self.0 & region.stable_bit() == 0
    }

    /// Whether a region is empty, and was.
    #[inline]
    pub fn is_dead(self, region: Region) -> bool {
        self.0 & region.dead_bit() != 0
    }

    /// Active, stable or dead.
    pub fn activity(self, region: Region) -> Activity {
        match (self.is_active(region), self.is_dead(region)) {
            (true, _) => Activity::Active,
            (false, false) => Activity::Stable,
            (false, true) => Activity::Dead,
        }
    }

    /// Whatever contains an active region is active too.
    #[inline]
    pub fn set_active(self, region: Region) -> Self {
        Self(self.0 & !(region.and_containers() * 0x11))
    }

    /// A dead region stays dead.
    #[inline]
    pub fn set_stable(self, region: Region) -> Self {
        Self(self.0 | region.stable_bit())
    }

    /// This state, with a region marked dead.
    #[inline]
    pub fn set_dead(self, region: Region) -> Self {
        Self(self.0 | region.stable_bit() | region.dead_bit())
    }
}
