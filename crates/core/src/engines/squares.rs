//! Turning cells that come one by one into patches.

use super::mesh::Key;
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Map, Rect};

const LEVEL: u32 = Patch::SIDE.ilog2();

/// A set of cells, as the rows of each 32×32 square that has any.
#[derive(Default)]
pub struct Squares(Map<Key, [u32; 32]>);

impl Squares {
    /// A map is at least 7/16 full.
    const BYTES_EACH: usize = size_of::<(Key, [u32; 32])>() * 5 / 2;

    /// All of each square that `area` touches.
    pub fn covering(area: Rect) -> Rect {
        area.in_blocks(LEVEL).in_cells(LEVEL)
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * Self::BYTES_EACH
    }

    pub fn add(&mut self, x: i64, y: i64) {
        self.0.entry((x >> LEVEL, y >> LEVEL)).or_default()[y as usize % 32] |= 1 << (x & 31);
    }

    pub fn toggle(&mut self, patch: &Patch) -> Result<(), Full> {
        for (key, flipped) in patch.cut(LEVEL, 0) {
            self.0.try_reserve(1)?;
            let rows = self.0.entry(key).or_default();
            rows.iter_mut().zip(flipped).for_each(|(row, flipped)| *row ^= flipped);
            if *rows == [0; 32] {
                self.0.remove(&key);
            }
        }
        Ok(())
    }

    /// Shows `each` the squares that touch `area`.
    pub fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        let keys = area.in_blocks(LEVEL);
        let show = |(&(x, y), &rows): (&Key, &[u32; 32])| each(&Patch::of(x << LEVEL, y << LEVEL, rows));
        if keys.area() < self.0.len() as u128 {
            keys.cells().filter_map(|key| self.0.get_key_value(&key)).for_each(show);
        } else {
            self.0.iter().filter(|&(&(x, y), _)| keys.contains(x, y)).for_each(show);
        }
    }
}
