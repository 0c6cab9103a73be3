use crate::pixels::patch::{Patch, Patches, each_square, set_bits};
use crate::{Code, Error, Raster, Rect, Result, Rule, memory};

/// A picture of part of the board, one byte for each square of `2^shrink` cells a side. It lies where a [`Raster`] of
/// the same area would.
#[derive(Clone, Debug)]
pub struct StateRaster {
    /// The picture's extent, counted in its own bytes from the board's origin.
    frame: Rect,
    shrink: u32,
    pub(crate) order: Order,
    states: Vec<u8>,
}

/// Which state a square of several cells shows: the lowest but 0, which in the usual rules is the most active.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    /// History's live cells all show as state 1, or a trail would hide those that are marked.
    are_odd_first: bool,
}

impl Order {
    pub fn of(rule: &Rule, shrink: u32) -> Self {
        Self { are_odd_first: rule.is_history() && shrink > 0 }
    }

    #[inline]
    pub fn first(self, a: u8, b: u8) -> u8 {
        if self.are_odd_first && (a | b) & 1 != 0 {
            1
        } else {
            a.wrapping_sub(1).min(b.wrapping_sub(1)).wrapping_add(1)
        }
    }
}

impl StateRaster {
    /// A blank one that takes in all of `area`.
    pub fn covering(area: Rect, shrink: u32, rule: &Rule) -> Result<Self> {
        let frame = Raster::frame_for(area, shrink)?;
        if frame.area() > 1 << 28 {
            return Err(Error::new(Code::Limit, "the rectangle is too large to read at once: raise shrink"));
        }
        Ok(Self { frame, shrink, order: Order::of(rule, shrink), states: memory::zeros(frame.area() as usize)? })
    }

    /// Each byte stands for a square of `2^shrink` cells a side.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }

    /// The cells that the picture covers.
    pub fn area(&self) -> Rect {
        self.frame.in_cells(self.shrink)
    }

    /// A multiple of 8.
    pub fn width(&self) -> usize {
        self.frame.width() as usize
    }

    /// In reading order.
    pub fn into_states(self) -> Vec<u8> {
        self.states
    }

    /// The state shown over cell (`x`, `y`); 0 outside the picture.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.place(x, y).map_or(0, |place| self.states[place])
    }

    #[inline]
    fn place(&self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = (x >> self.shrink, y >> self.shrink);
        self.frame
            .contains(x, y)
            .then(|| (y - self.frame.north) as usize * self.width() + (x - self.frame.west) as usize)
    }

    #[inline]
    pub(crate) fn add(&mut self, x: i64, y: i64, state: u8) {
        if let Some(place) = self.place(x, y) {
            self.states[place] = self.order.first(self.states[place], state);
        }
    }

    /// The patches must lie on the grid of their own size, or of half that.
    pub(crate) fn add_patches(&mut self, cells: Patches<'_>) {
        // Each row of a patch is cut into the parts that share a byte.
        let width = 1 << self.shrink.min(4);
        each_square(cells, self.area(), &mut |planes| {
            let Patch { x, y, .. } = planes[0];
            for (row, y) in (0..32).zip(y..) {
                let mut left = planes.iter().fold(0, |all, plane| all | plane.rows[row]);
                while let Some(first) = set_bits(left).next() {
                    let part = left & ((1 << width) - 1) << (first / width * width);
                    let is_live = self.order.are_odd_first && planes[0].bits == 1 && planes[0].rows[row] & part != 0;
                    self.add(x + i64::from(first), y, if is_live { 1 } else { lowest(planes, row, part) });
                    left ^= part;
                }
            }
        });
    }
}

/// The lowest state among some `cells` of a row. From the top bit down, it keeps those that lack the bit, if any do.
#[inline]
fn lowest(planes: &[Patch], row: usize, mut cells: u32) -> u8 {
    planes.iter().rev().fold(0, |state, plane| match cells & !plane.rows[row] {
        0 => state | plane.bits,
        lacking => {
            cells = lacking;
            state
        }
    })
}
