use crate::Rect;

/// Up to 32×32 cells at any position: how cells pass in and out of every engine.
/// Row 0 is the north row, and bit 0 of a row is its west cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub x: i64,
    pub y: i64,
    pub rows: [u32; 32],
}

/// A board's cells: it shows its second argument all the live ones in an area, each once, and maybe some around it.
pub(crate) type Patches<'a> = &'a dyn Fn(Rect, &mut dyn FnMut(&Patch));

impl Patch {
    pub const SIDE: i64 = 32;

    pub fn empty(x: i64, y: i64) -> Self {
        Self { x, y, rows: [0; 32] }
    }

    pub fn cell(x: i64, y: i64) -> Self {
        let mut patch = Self::empty(x, y);
        patch.rows[0] = 1;
        patch
    }

    fn columns(&self) -> u32 {
        self.rows.iter().fold(0, |all, row| all | row)
    }

    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    pub fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let north = self.rows.iter().position(|&row| row != 0)? as i64;
        let south = self.rows.iter().rposition(|&row| row != 0)? as i64 + 1;
        let columns = self.columns();
        let (west, east) = (columns.trailing_zeros().into(), Self::SIDE - i64::from(columns.leading_zeros()));
        Some(Rect { west, north, east, south }.moved(self.x, self.y))
    }

    /// Only the cells inside `area`.
    #[must_use]
    pub fn within(&self, area: Rect) -> Self {
        let mut kept = Self::empty(self.x, self.y);
        let part = area.intersection(Rect::square(self.x, self.y, Self::SIDE)).moved(-self.x, -self.y);
        if !part.is_empty() {
            let columns = ((1u64 << part.east) - (1 << part.west)) as u32;
            for y in part.north as usize..part.south as usize {
                kept.rows[y] = self.rows[y] & columns;
            }
        }
        kept
    }

    /// Shows `each` the cells inside `area`, if there are any.
    pub(crate) fn show_within(&self, area: Rect, each: &mut dyn FnMut(&Self)) {
        let part = self.within(area);
        if !part.is_empty() {
            each(&part);
        }
    }

    /// The places of the squares that its bounds touch, in a grid as for `cut`.
    pub(crate) fn blocks(&self, level: u32, offset: i64) -> Rect {
        self.bounds().map_or(Rect::square(0, 0, 0), |bounds| bounds.moved(-offset, -offset).in_blocks(level))
    }

    /// The same cells, cut along the lines of a grid of `2^level` squares whose origin is at (`offset`, `offset`).
    /// Yields each piece that is not empty, with its square's place in that grid.
    pub fn cut(&self, level: u32, offset: i64) -> impl Iterator<Item = ((i64, i64), [u32; 32])> {
        let side = 1 << level;
        self.blocks(level, offset).cells().filter_map(move |(column, row)| {
            let (dx, dy) = ((column << level) + offset - self.x, (row << level) + offset - self.y);
            let mut rows = [0; 32];
            for y in (-dy).max(0)..side.min(Self::SIDE - dy) {
                let bits = u64::from(self.rows[(y + dy) as usize]) << 32 >> (32 + dx);
                rows[y as usize] = (bits & ((1 << side) - 1)) as u32;
            }
            (rows != [0; 32]).then_some(((column, row), rows))
        })
    }

    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.rows.iter().zip(self.y..).flat_map(move |(&row, y)| set_bits(row).map(move |x| (self.x + i64::from(x), y)))
    }
}

/// The positions of the set bits, west first.
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let first = bits.trailing_zeros();
        bits &= bits.checked_sub(1)?;
        Some(first)
    })
}
