use crate::Rect;

/// Up to 32×32 cells at any position: how cells pass in and out of every engine.
/// Row 0 is the north row, and bit 0 of a row is its west cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Its west column.
    pub x: i64,
    /// Its north row.
    pub y: i64,
    /// From north to south. Bit 0 is the west cell.
    pub rows: [u32; 32],
    /// The bits of a state that these cells have set, or are to have flipped. With two states it is always 1.
    pub bits: u8,
}

/// A board's cells: it shows its second argument all those in an area that are not in state 0, and maybe some around
/// it. There is a patch for each bit of their states, and those of one square come together, the lowest bit first.
pub(crate) type Patches<'a> = &'a dyn Fn(Rect, &mut dyn FnMut(&Patch));

/// Shows `each` all the patches of one square at once.
pub(crate) fn each_square(cells: Patches<'_>, area: Rect, each: &mut dyn FnMut(&[Patch])) {
    let mut planes: Vec<Patch> = Vec::with_capacity(8);
    cells(area, &mut |patch| {
        if planes.last().is_some_and(|last| (last.x, last.y) != (patch.x, patch.y) || last.bits >= patch.bits) {
            each(&planes);
            planes.clear();
        }
        planes.push(*patch);
    });
    if !planes.is_empty() {
        each(&planes);
    }
}

/// Shows `each` the cells whose state has any of `bits`, each once.
pub(crate) fn each_with(cells: Patches<'_>, area: Rect, bits: u8, each: &mut dyn FnMut(&Patch)) {
    each_square(cells, area, &mut |planes| {
        let mut all = Patch::empty(planes[0].x, planes[0].y);
        for plane in planes.iter().filter(|plane| plane.bits & bits != 0) {
            all.rows.iter_mut().zip(plane.rows).for_each(|(row, more)| *row |= more);
        }
        each(&all);
    });
}

impl Patch {
    /// Its width and height, in cells.
    pub const SIDE: i64 = 32;

    /// In state 1.
    pub fn of(x: i64, y: i64, rows: [u32; 32]) -> Self {
        Self { x, y, rows, bits: 1 }
    }

    /// With this corner, and no cells.
    pub fn empty(x: i64, y: i64) -> Self {
        Self::of(x, y, [0; 32])
    }

    /// With only this cell, in state 1.
    pub fn cell(x: i64, y: i64) -> Self {
        let mut patch = Self::empty(x, y);
        patch.rows[0] = 1;
        patch
    }

    fn columns(&self) -> u32 {
        self.rows.iter().fold(0, |all, row| all | row)
    }

    /// Whether no cell is set.
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// How many cells are set.
    pub fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// The box around them.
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
        let mut kept = Self { rows: [0; 32], ..*self };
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

    /// The x and y of each.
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
