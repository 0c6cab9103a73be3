/// A rectangle of cells. x grows east and y south; `east` and `south` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub west: i64,
    /// The first row.
    pub north: i64,
    /// One past the last column.
    pub east: i64,
    /// One past the last row.
    pub south: i64,
}

impl Rect {
    /// Wider than any pattern and its margin, yet safe to do sums on.
    pub const EVERYWHERE: Self = Self { west: -(1 << 61), north: -(1 << 61), east: 1 << 61, south: 1 << 61 };

    /// With its north-west cell at (`x`, `y`).
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { west: x, north: y, east: x.saturating_add(width), south: y.saturating_add(height) }
    }

    /// The same, for a square.
    pub fn square(x: i64, y: i64, side: i64) -> Self {
        Self::new(x, y, side, side)
    }

    /// In cells.
    pub fn width(self) -> i64 {
        self.east - self.west
    }

    /// In cells.
    pub fn height(self) -> i64 {
        self.south - self.north
    }

    /// Whether it has no cells.
    pub fn is_empty(self) -> bool {
        self.east <= self.west || self.south <= self.north
    }

    /// How many cells it has.
    pub fn area(self) -> u128 {
        if self.is_empty() { 0 } else { self.width() as u128 * self.height() as u128 }
    }

    /// Whether it has this cell.
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.west..self.east).contains(&x) && (self.north..self.south).contains(&y)
    }

    /// Whether it has every cell of `other`.
    pub fn covers(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// Whether the two share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The cells that are in both.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            west: self.west.max(other.west),
            north: self.north.max(other.north),
            east: self.east.min(other.east),
            south: self.south.min(other.south),
        }
    }

    /// The least rectangle that covers both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            west: self.west.min(other.west),
            north: self.north.min(other.north),
            east: self.east.max(other.east),
            south: self.south.max(other.south),
        }
    }

    /// The same rectangle, so far east and south.
    #[must_use]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self {
            west: self.west.saturating_add(dx),
            north: self.north.saturating_add(dy),
            east: self.east.saturating_add(dx),
            south: self.south.saturating_add(dy),
        }
    }

    /// With so many more cells on every side.
    #[must_use]
    pub fn grown(self, by: i64) -> Self {
        Self { west: self.west - by, north: self.north - by, east: self.east + by, south: self.south + by }
    }

    /// The squares of side `2^level` that this rectangle touches, counted in squares.
    #[must_use]
    pub fn in_blocks(self, level: u32) -> Self {
        Self {
            west: self.west >> level,
            north: self.north >> level,
            east: ((self.east - 1) >> level) + 1,
            south: ((self.south - 1) >> level) + 1,
        }
    }

    /// The reverse of `in_blocks`.
    #[must_use]
    pub fn in_cells(self, level: u32) -> Self {
        Self {
            west: self.west << level,
            north: self.north << level,
            east: self.east << level,
            south: self.south << level,
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        let first = (!self.is_empty()).then_some((self.west, self.north));
        std::iter::successors(first, move |&(x, y)| {
            if x + 1 < self.east { Some((x + 1, y)) } else { (y + 1 < self.south).then_some((self.west, y + 1)) }
        })
    }
}

/// One of the eight ways to turn or mirror a square: first swap the axes, then mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Whether x and y change places.
    pub swap_axes: bool,
    /// Whether x is then reversed.
    pub mirror_x: bool,
    /// Whether y is then reversed.
    pub mirror_y: bool,
}

impl Symmetry {
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self { swap_axes: true, mirror_x: true, mirror_y: false };
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Self = Self { swap_axes: true, mirror_x: false, mirror_y: true };
    /// West and east change places.
    pub const LEFT_RIGHT: Self = Self { swap_axes: false, mirror_x: true, mirror_y: false };
    /// North and south change places.
    pub const TOP_BOTTOM: Self = Self { swap_axes: false, mirror_x: false, mirror_y: true };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { swap_axes: bits & 4 != 0, mirror_x: bits & 2 != 0, mirror_y: bits & 1 != 0 })
    }

    /// Where a cell goes within a square whose first and last coordinates add up to `span`.
    pub fn apply(self, x: i64, y: i64, span: i64) -> (i64, i64) {
        let (x, y) = if self.swap_axes { (y, x) } else { (x, y) };
        (if self.mirror_x { span - x } else { x }, if self.mirror_y { span - y } else { y })
    }
}
