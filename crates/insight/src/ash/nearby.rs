//! Finding the pairs of boxes that lie near each other, in time that grows only with their number.
//!
//! Each box is filed under the squares that it touches, in a grid whose squares are the smallest that are as large as
//! the box. So it is in four squares at most. It then looks for others in its own grid, and in each coarser one.
//!
//! ```text
//!   +----+----+----+----+     a and b meet in the fine grid
//!   | ab |    |ccccccc  |     d finds c in the coarse one
//!   +----+----+ccccccc  |
//!   |    |    |     d   |
//!   +----+----+---------+
//! ```

use quadlife_core::{Map, Rect};

/// Squares are at least 32 cells a side, so that a box with a gap around it still touches only a few.
const FINEST_LEVEL: u32 = 5;

pub struct Nearby {
    /// By level and square: the boxes, as places in the list that was given.
    filed: Map<(u32, (i64, i64)), Vec<usize>>,
    /// A bit for each level that has any.
    levels: u64,
}

fn level_of(area: Rect) -> u32 {
    (area.width().max(area.height()) as u64).next_power_of_two().ilog2().max(FINEST_LEVEL)
}

impl Nearby {
    pub fn new(areas: impl Iterator<Item = Rect>) -> Self {
        let mut nearby = Self { filed: Map::default(), levels: 0 };
        for (place, area) in areas.enumerate() {
            let level = level_of(area);
            nearby.levels |= 1 << level;
            for square in area.in_blocks(level).cells() {
                nearby.filed.entry((level, square)).or_default().push(place);
            }
        }
        nearby
    }

    /// Some boxes, perhaps more than once. Among them are all that come within `gap` of `area` and are no smaller.
    pub fn candidates(&self, area: Rect, gap: i64) -> impl Iterator<Item = usize> {
        let levels = (level_of(area)..u64::BITS).filter(|level| self.levels >> level & 1 != 0);
        let squares = levels.flat_map(move |level| area.grown(gap).in_blocks(level).cells().map(move |at| (level, at)));
        squares.filter_map(|square| self.filed.get(&square)).flatten().copied()
    }
}
