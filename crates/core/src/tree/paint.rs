//! Drawing a tree at any zoom, at a cost that follows the picture and not the pattern.

use super::{EMPTY, Id, LEAF_LEVEL, View};
use crate::pixels::raster::{Raster, squeeze};

impl View<'_> {
    pub(crate) fn paint(&self, raster: &mut Raster) {
        let (area, shrink) = (raster.area(), raster.shrink());
        if shrink == 0 {
            return self.squares(LEAF_LEVEL, area, &mut |id, x, y| {
                (0..16).for_each(|row| raster.add_bits(x, y + row as i64, self.leaf(id).row(row).into()));
            });
        }
        let level = (shrink + 3).min(self.root.level - 1);
        let mut thumbnails = Thumbnails { view: *self, shrink, recent: vec![(EMPTY, 0); Thumbnails::REMEMBERED] };
        self.squares(level, area, &mut |id, x, y| {
            for (row, bits) in (0..).zip(thumbnails.of(id, level).to_le_bytes()) {
                raster.add_bits(x >> shrink, (y >> shrink) + row, bits.into());
            }
        });
    }
}

/// Squares shrunk to at most 8×8 bits. Repetitive patterns, the ones that are huge, hit the same few again.
struct Thumbnails<'a> {
    view: View<'a>,
    shrink: u32,
    recent: Vec<(Id, u64)>,
}

impl Thumbnails<'_> {
    const REMEMBERED: usize = 1 << 13;

    /// Byte 0 is the north row, and bit 0 of a byte its west end.
    fn of(&mut self, id: Id, level: u32) -> u64 {
        if id == EMPTY || level <= self.shrink {
            return u64::from(id != EMPTY);
        }
        let place = id as usize % Self::REMEMBERED;
        if self.recent[place].0 == id {
            return self.recent[place].1;
        }
        let picture = if level == LEAF_LEVEL {
            let leaf = self.view.leaf(id);
            (0..16)
                .fold(0, |picture, y| picture | squeeze(leaf.row(y).into(), 0, self.shrink) << (8 * (y >> self.shrink)))
        } else {
            let half = 1 << (level - 1 - self.shrink);
            let [nw, ne, sw, se] = self.view.children(id).map(|child| self.of(child, level - 1));
            nw | ne << half | (sw | se << half) << (8 * half)
        };
        self.recent[place] = (id, picture);
        picture
    }
}
