//! A summed-area table: for each cell, how many live cells there are north-west of it, itself included.
//!
//! The count in any rectangle is then the entries at its four corners, two added and two taken away, however large it
//! is. Entries are 16 bits, so that a vector holds eight. They wrap, which leaves the count right if it fits.

use wide::i16x8;

use super::square::{Around, Plane, SQUARE_LEVEL};
use crate::Rect;
use crate::kernel::unroll;
use crate::memory::{self, Full};

/// The most cells in a rectangle that is counted in one piece.
pub const MOST_CELLS: i64 = i16::MAX as i64;

/// Three of the widest tiles.
const MOST_SQUARES_ACROSS: usize = 48;

/// For 32 cells in a row.
pub type Counts = [i16x8; 4];

/// For each eight cells, how many live among the first one, the first two, and so on; and then their total in
/// every lane.
static RUNNING: [[i16x8; 2]; 256] = {
    let (mut all, mut cells) = ([[i16x8::ZERO; 2]; 256], 0);
    while cells < 256 {
        let (mut counts, mut x) = ([0; 8], 0);
        while x < 8 {
            counts[x] = (cells & ((2usize << x) - 1)).count_ones() as i16;
            x += 1;
        }
        all[cells] = [i16x8::new(counts), i16x8::new([counts[7]; 8])];
        cells += 1;
    }
    all
};

#[derive(Clone, Default)]
pub struct SummedArea {
    /// The cell that the first entry is for. The first row and the first vector of each row are all zeros.
    corner: (i64, i64),
    /// Vectors a row.
    stride: usize,
    entries: Vec<i16x8>,
}

impl SummedArea {
    /// Sums the cells of `plane` that lie in `window`, and says how many entries that made.
    pub fn fill(&mut self, around: &Around<'_>, plane: usize, window: Rect) -> Result<usize, Full> {
        let (bytes, squares) = (window.in_blocks(3), window.in_blocks(SQUARE_LEVEL));
        (self.corner, self.stride) = ((8 * bytes.west - 8, window.north - 1), bytes.width() as usize + 1);
        let vectors = self.stride * (window.height() as usize + 1);
        memory::reserve_lasting(&mut self.entries, vectors)?;
        self.entries.resize(vectors.max(self.entries.len()), i16x8::ZERO);
        self.entries[..self.stride].fill(i16x8::ZERO);
        let mut band = [&Plane::EMPTY; MOST_SQUARES_ACROSS];
        let band = &mut band[..squares.width() as usize];
        for row in squares.north..squares.south {
            (squares.west..).zip(&mut *band).for_each(|(column, square)| *square = &around.square(column, row)[plane]);
            let rows = (32 * row).max(window.north)..(32 * row + 32).min(window.south);
            self.sum_band(band, (bytes.west & 3) as usize, rows);
        }
        Ok(8 * vectors)
    }

    /// The window starts so many bytes into the first square.
    #[inline(never)]
    fn sum_band(&mut self, band: &[&Plane], skipped: usize, rows: std::ops::Range<i64>) {
        let (mut words, stride) = ([[0; 4]; MOST_SQUARES_ACROSS], self.stride);
        for y in rows {
            for i in 0..band.len().min(MOST_SQUARES_ACROSS) {
                words[i] = band[i].row(y as usize % 32).to_le_bytes();
            }
            let (above, below) = self.entries[(y - 1 - self.corner.1) as usize * stride..].split_at_mut(stride);
            let (cells, above) = (&words.as_flattened()[skipped..][..stride - 1], &above[1..][..stride - 1]);
            below[0] = i16x8::ZERO;
            let (below, mut so_far) = (&mut below[1..][..stride - 1], i16x8::ZERO);
            for i in 0..stride - 1 {
                let [running, total] = &RUNNING[usize::from(cells[i])];
                (below[i], so_far) = (above[i] + *running + so_far, so_far + *total);
            }
        }
    }

    /// Where the four corners' entries are, in bytes: those to add, and those to take away.
    #[inline(always)]
    fn corners(&self, Rect { west, north, east, south }: Rect) -> [usize; 4] {
        let place =
            |x: i64, y: i64| 16 * (y - 1 - self.corner.1) as usize * self.stride + 2 * (x - 1 - self.corner.0) as usize;
        [place(east, south), place(west, north), place(west, south), place(east, north)]
    }

    /// The rectangle may be of any size.
    pub fn count(&self, rectangle: Rect) -> i32 {
        let entries: &[i16] = bytemuck::cast_slice(&self.entries);
        let in_piece = |piece| {
            let [a, b, c, d] = self.corners(piece);
            i32::from(
                entries[a / 2].wrapping_add(entries[b / 2]).wrapping_sub(entries[c / 2]).wrapping_sub(entries[d / 2]),
            )
        };
        if rectangle.width() * rectangle.height() <= MOST_CELLS {
            in_piece(rectangle)
        } else {
            pieces(rectangle).map(in_piece).sum()
        }
    }

    /// Adds the count in `piece`, and in it as it slides east a cell at a time.
    #[inline(always)]
    pub fn add_counts(&self, piece: Rect, counts: &mut Counts) {
        let (bytes, [a, b, c, d]): (&[u8], _) = (bytemuck::cast_slice(&self.entries), self.corners(piece));
        let (a, b, c, d) = (&bytes[a..][..64], &bytes[b..][..64], &bytes[c..][..64], &bytes[d..][..64]);
        unroll!(I in [0, 1, 2, 3] {
            counts[I] += vector(a, I) + vector(b, I) - vector(c, I) - vector(d, I);
        });
    }
}

#[inline(always)]
fn vector(bytes: &[u8], number: usize) -> i16x8 {
    bytemuck::pod_read_unaligned(&bytes[16 * number..][..16])
}

/// Strips of a rectangle, each small enough to be counted.
pub fn pieces(rectangle: Rect) -> impl Iterator<Item = Rect> {
    let height = MOST_CELLS / rectangle.width();
    let strip = move |north: i64| Rect { north, south: rectangle.south.min(north + height), ..rectangle };
    (rectangle.north..rectangle.south).step_by(height as usize).map(strip)
}
