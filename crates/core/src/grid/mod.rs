//! Bounded grids: what lies across each edge.

mod margin;
mod parse;

use std::fmt;

pub(crate) use margin::advance;

use crate::Rect;

/// One pair of opposite edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Side {
    /// Their length in cells; 0 is infinite.
    length: i64,
    /// How far a cell slides along them as it crosses.
    shift: i64,
    /// Whether crossing them mirrors it.
    twisted: bool,
}

impl Side {
    fn start(self) -> i64 {
        if self.length == 0 { Rect::EVERYWHERE.west } else { -(self.length / 2) }
    }

    fn end(self) -> i64 {
        if self.length == 0 { Rect::EVERYWHERE.east } else { self.start() + self.length }
    }

    /// Where a cell that is `along` these edges comes out, after crossing them `laps` times southward or eastward.
    fn carry(self, along: i64, laps: i64) -> i64 {
        match laps {
            0 => along,
            _ if self.twisted => self.start() + self.end() - 1 - self.shift - along,
            _ => along + laps * self.shift,
        }
    }

    /// `position` brought onto the grid, and how many laps away it was.
    fn wrap(self, position: i64) -> (i64, i64) {
        let laps = if self.length == 0 { 0 } else { (position - self.start()).div_euclid(self.length) };
        (position - laps * self.length, laps)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Shape {
    #[default]
    Unbounded,
    Plane,
    Torus,
    KleinBottle,
    CrossSurface,
    Sphere,
}

/// The board's extent and how its edges join. It prints as a rule's suffix, such as `:T40,30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    /// The north and south edges: their length is the width.
    across: Side,
    /// The west and east edges: their length is the height.
    down: Side,
}

impl Grid {
    pub fn is_bounded(&self) -> bool {
        self.shape != Shape::Unbounded
    }

    /// 0 where it is infinite.
    pub fn width(&self) -> i64 {
        self.across.length
    }

    /// 0 where it is infinite.
    pub fn height(&self) -> i64 {
        self.down.length
    }

    /// Its cells. An infinite direction reaches past the coordinate limit.
    pub fn area(&self) -> Rect {
        Rect { west: self.across.start(), north: self.down.start(), east: self.across.end(), south: self.down.end() }
    }

    /// The cell that is seen at (`x`, `y`), which is on the grid or one step outside it. `None` is always dead.
    pub fn seen_at(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let area = self.area();
        let nearest = (x.clamp(area.west, area.east - 1), y.clamp(area.north, area.south - 1));
        let is_corner = nearest.0 != x && nearest.1 != y;
        match self.shape {
            _ if nearest == (x, y) => Some(nearest),
            Shape::Unbounded | Shape::Plane => None,
            Shape::CrossSurface | Shape::Sphere if is_corner => Some(nearest),
            Shape::Sphere => Some((nearest.1, nearest.0)),
            // The pair of edges that slides or mirrors is crossed first, since it may carry a cell over the other pair.
            _ if self.down.shift != 0 || (self.down.twisted && nearest.0 != x) => {
                let (x, laps) = self.across.wrap(x);
                Some((x, self.down.wrap(self.down.carry(y, laps)).0))
            }
            _ => {
                let (y, laps) = self.down.wrap(y);
                Some((self.across.wrap(self.across.carry(x, laps)).0, y))
            }
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.shape {
            Shape::Unbounded => return Ok(()),
            Shape::Sphere => return write!(f, ":S{}", self.width()),
            Shape::Plane => ":P",
            Shape::Torus => ":T",
            Shape::KleinBottle => ":K",
            Shape::CrossSurface => ":C",
        };
        for (lead, side) in [(letter, self.across), (",", self.down)] {
            let star = if side.twisted && self.shape == Shape::KleinBottle { "*" } else { "" };
            write!(f, "{lead}{}{star}", side.length)?;
            if side.shift != 0 {
                write!(f, "{:+}", side.shift)?;
            }
        }
        Ok(())
    }
}
