use crate::Rect;

/// A [`Rect`] that is measured from a tile's corner. Each tile keeps several, and these fit in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub west: i16,
    pub north: i16,
    pub east: i16,
    pub south: i16,
}

impl Part {
    /// Its union with any other is that other.
    pub const NONE: Self = Self { west: i16::MAX, north: i16::MAX, east: i16::MIN, south: i16::MIN };

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.east <= self.west
    }

    /// Makes it cover `more` too, and says whether it was none before.
    #[inline(always)]
    pub fn widen(&mut self, more: Self) -> bool {
        let was_none = self.is_none();
        (self.west, self.north) = (self.west.min(more.west), self.north.min(more.north));
        (self.east, self.south) = (self.east.max(more.east), self.south.max(more.south));
        was_none
    }

    #[inline(always)]
    pub fn moved(self, dx: i16, dy: i16) -> Self {
        Self { west: self.west + dx, north: self.north + dy, east: self.east + dx, south: self.south + dy }
    }

    #[inline(always)]
    pub fn grown(self, by: i16) -> Self {
        Self { west: self.west - by, north: self.north - by, east: self.east + by, south: self.south + by }
    }

    /// What lies within a tile of this side.
    #[inline(always)]
    pub fn within(self, side: i16) -> Self {
        Self {
            west: self.west.max(0),
            north: self.north.max(0),
            east: self.east.min(side),
            south: self.south.min(side),
        }
    }

    #[inline(always)]
    pub fn rect(self) -> Rect {
        Rect { west: self.west.into(), north: self.north.into(), east: self.east.into(), south: self.south.into() }
    }
}
