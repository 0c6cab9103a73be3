//! Bounded grids: what lies across each edge.

mod cycle;
mod margin;
mod parse;
mod surface;

use std::fmt;

pub(crate) use surface::Surface;

use crate::{Rect, Symmetry};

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
        match laps % 2 {
            0 if self.twisted => along,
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
    /// Whether it is anything but the infinite plane.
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

    /// Whether edges are joined, and every pair without turning or mirroring what crosses it.
    pub fn is_torus(&self) -> bool {
        self.shape == Shape::Torus
    }

    /// Whether it has edges, and all that lies beyond them is dead.
    pub fn is_plane(&self) -> bool {
        self.shape == Shape::Plane
    }

    /// Whether a cell slides along an edge as it crosses.
    pub fn is_shifted(&self) -> bool {
        (self.across.shift, self.down.shift) != (0, 0)
    }

    /// The grid that Golly gives a Larger than Life rule, whose sides are at least twice the range. `None` if it
    /// cannot have one of this shape.
    pub(crate) fn for_range(&self, range: i64) -> Option<Self> {
        let widened = |side: Side| (side.shift == 0).then_some(Side { length: side.length.max(2 * range), ..side });
        match self.shape {
            Shape::Unbounded => Some(*self),
            Shape::Plane | Shape::Torus => {
                Some(Self { across: widened(self.across)?, down: widened(self.down)?, ..*self })
            }
            _ => None,
        }
    }

    /// Whether the grid is the same after sliding so far, so that whatever a pattern does, it would do there too.
    pub fn is_same_after_slide(&self, dx: i64, dy: i64) -> bool {
        let allows = |side: Side, slide: i64| match self.shape {
            Shape::Unbounded | Shape::Torus => true,
            Shape::KleinBottle if !side.twisted => true,
            Shape::Plane if side.length == 0 => true,
            _ => slide == 0,
        };
        allows(self.across, dx) && allows(self.down, dy)
    }

    /// The cell that is seen at (`x`, `y`), by looking across as many edges as it takes. `None` is always dead.
    pub fn seen_at(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let ((column, east), (row, south)) = (self.across.wrap(x), self.down.wrap(y));
        if self.shape == Shape::Plane && (east, south) != (0, 0) {
            return None;
        }
        let (x, y) = self.carry((column, row), (east, south));
        Some((self.across.wrap(x).0, self.down.wrap(y).0))
    }

    /// The reverse of `seen_at`. Joined edges make the grid look like a plane that is paved with copies of it. These
    /// are the copies that touch it, and the grid itself, each counted in laps east and south.
    pub fn laps(&self) -> Rect {
        // A shift can bring a second lap along those edges into reach.
        let most = |side: Side| match side.length {
            _ if self.shape == Shape::Plane => 0,
            0 => 0,
            _ => 1 + i64::from(side.shift != 0),
        };
        let (east, south) = (most(self.across), most(self.down));
        Rect::new(-east, -south, 2 * east + 1, 2 * south + 1)
    }

    /// Where a cell of the grid is seen in the copy that is so many laps away.
    pub fn image(&self, cell: (i64, i64), (east, south): (i64, i64)) -> (i64, i64) {
        // On a sphere, each of the two copies that are turned a quarter undoes the other.
        let back = if self.shape == Shape::Sphere { (south, east) } else { (-east, -south) };
        let (x, y) = self.carry(cell, back);
        (x + east * self.width(), y + south * self.height())
    }

    /// The cells of the grid whose images, so many laps away, lie in `area`.
    pub fn source_of(&self, area: Rect, (east, south): (i64, i64)) -> Rect {
        let area = area.moved(-east * self.width(), -south * self.height());
        let [a, b] =
            [(area.west, area.north), (area.east - 1, area.south - 1)].map(|corner| self.carry(corner, (east, south)));
        Rect::square(a.0, a.1, 1).union(Rect::square(b.0, b.1, 1)).intersection(self.area())
    }

    /// What crossing the edges so many times does to a place, besides moving it by whole laps.
    fn carry(&self, (x, y): (i64, i64), (east, south): (i64, i64)) -> (i64, i64) {
        if self.shape != Shape::Sphere {
            return (self.across.carry(x, south), self.down.carry(y, east));
        }
        let (is_odd_east, is_odd_south) = (east % 2 != 0, south % 2 != 0);
        let turn = Symmetry { swap_axes: is_odd_east != is_odd_south, mirror_x: is_odd_south, mirror_y: is_odd_east };
        turn.apply(x, y, self.across.start() + self.across.end() - 1)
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
