use crate::kernel::unroll;
use crate::pixels::patch::Patch;
use crate::{Code, Error, Rect, Result, memory};

/// A picture of part of the board, one bit for each square of `2^shrink` cells a side.
#[derive(Clone, Debug)]
pub struct Raster {
    /// The picture's extent, counted in its own bits from the board's origin. Whole quads wide and high.
    frame: Rect,
    shrink: u32,
    /// Words a row. Bit 0 of a word is its west end.
    stride: usize,
    words: Vec<u64>,
}

impl Raster {
    const MOST_BITS: u128 = 1 << 31;
    /// The greatest `shrink` that is allowed.
    pub const MOST_SHRINK: u32 = 58;

    /// An empty picture that covers `area`. Its corner is `area`'s, rounded down to a whole bit.
    pub fn covering(area: Rect, shrink: u32) -> Result<Self> {
        let frame = Self::frame_for(area, shrink)?;
        let stride = (frame.width() as usize).div_ceil(64);
        let words = memory::zeros(stride * frame.height() as usize)?;
        Ok(Self { frame, shrink, stride, words })
    }

    pub(crate) fn frame_for(area: Rect, shrink: u32) -> Result<Rect> {
        if shrink > Self::MOST_SHRINK {
            return Err(Error::new(Code::Argument, "shrink must be from 0 to 58"));
        }
        if !Rect::EVERYWHERE.covers(area) {
            return Err(crate::limits::past_coordinates());
        }
        let bits = area.in_blocks(shrink);
        let whole_quads = |length: i64| if area.is_empty() { 0 } else { (length + 7) & !7 };
        let frame = Rect::new(bits.west, bits.north, whole_quads(bits.width()), whole_quads(bits.height()));
        if frame.area() > Self::MOST_BITS {
            return Err(Error::new(Code::Limit, "the rectangle is too large to read at once: raise shrink"));
        }
        Ok(frame)
    }

    /// Each bit stands for a square of `2^shrink` cells a side.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }

    /// The cells that the picture covers.
    pub fn area(&self) -> Rect {
        self.frame.in_cells(self.shrink)
    }

    /// In bits; a multiple of 8.
    pub fn width(&self) -> usize {
        self.frame.width() as usize
    }

    /// In bits; a multiple of 8.
    pub fn height(&self) -> usize {
        self.frame.height() as usize
    }

    /// Whether the bit over cell (`x`, `y`) is set. False outside the picture.
    pub fn get(&self, x: i64, y: i64) -> bool {
        let (x, y) = (x >> self.shrink, y >> self.shrink);
        self.frame.contains(x, y) && self.bit((x - self.frame.west) as usize, (y - self.frame.north) as usize)
    }

    /// The words that hold the bits over `area`: each one's place, a mask of those bits, and its first bit's column and row.
    fn words_over(&self, area: Rect) -> impl Iterator<Item = (usize, u64, (i64, i64))> + use<> {
        let (Rect { west, north, .. }, stride) = (self.frame, self.stride);
        let part = area.in_blocks(self.shrink).intersection(self.frame).moved(-west, -north);
        let words = if part.is_empty() {
            Rect::square(0, 0, 0)
        } else {
            Rect { north: part.north, south: part.south, ..part.in_blocks(6) }
        };
        words.cells().map(move |(word, row)| {
            let (first, end) = ((part.west - 64 * word).max(0), (part.east - 64 * word).min(64));
            (
                row as usize * stride + word as usize,
                u64::MAX << first & u64::MAX >> (64 - end),
                (west + 64 * word, north + row),
            )
        })
    }

    /// Whether any bit over `area` is set.
    pub fn has_any(&self, area: Rect) -> bool {
        self.words_over(area).any(|(place, mask, _)| self.words[place] & mask != 0)
    }

    /// Clears the bits over `area`, and adds the cell at the corner of each that was set to `cells`.
    pub fn take(&mut self, area: Rect, cells: &mut Vec<(i64, i64)>) {
        for (place, mask, (column, row)) in self.words_over(area) {
            let mut taken = self.words[place] & mask;
            self.words[place] ^= taken;
            while taken != 0 {
                cells.push(((column + i64::from(taken.trailing_zeros())) << self.shrink, row << self.shrink));
                taken &= taken - 1;
            }
        }
    }

    /// The bit at `column` and `row` from the picture's corner.
    pub fn bit(&self, column: usize, row: usize) -> bool {
        self.words[row * self.stride + column / 64] >> (column % 64) & 1 != 0
    }

    /// The cell at the corner of each set bit, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let words = self.words.iter().enumerate().filter(|&(_, &word)| word != 0);
        let bits = words.flat_map(move |(index, &word)| {
            let (column, row) = (index % self.stride * 64, index / self.stride);
            (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| ((column + bit) as i64, row as i64))
        });
        bits.filter(|&(column, _)| column < self.frame.width())
            .map(|(column, row)| ((self.frame.west + column) << self.shrink, (self.frame.north + row) << self.shrink))
    }

    /// Replaces `quads` with the picture as 8×8 quads in reading order: 8 bytes each, north row first.
    pub fn pack_quads(&self, quads: &mut Vec<u8>) -> Result<()> {
        let columns = self.width() / 8;
        // What it held is all overwritten, so a frame of the same size as the last needs no clearing.
        memory::reserve(quads, columns * self.height())?;
        quads.resize(columns * self.height(), 0);
        let (quads, mut at) = (quads.as_chunks_mut().0, 0);
        for band in self.words.chunks_exact((8 * self.stride).max(1)) {
            for word in 0..self.stride {
                let mut eight = [0; 8];
                unroll!(Y in [0, 1, 2, 3, 4, 5, 6, 7] { eight[Y] = band[Y * self.stride + word] });
                transpose_bytes(&mut eight);
                let count = (columns - 8 * word).min(8);
                unroll!(QUAD in [0, 1, 2, 3, 4, 5, 6, 7] {
                    if QUAD < count {
                        quads[at + QUAD] = eight[QUAD].to_le_bytes();
                    }
                });
                at += count;
            }
        }
        Ok(())
    }

    /// Sets `bits` from (`x`, `y`) eastward, all counted in the picture's bits from the board's origin.
    #[inline(always)]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let (x, y) = (x - self.frame.west, y - self.frame.north);
        if bits == 0 || x <= -64 || x >= self.frame.width() || y < 0 || y >= self.frame.height() {
            return;
        }
        let (x, bits) = if x < 0 { (0, bits >> -x) } else { (x as usize, bits) };
        let row = &mut self.words[y as usize * self.stride..][..self.stride];
        row[x / 64] |= bits << (x % 64);
        if let Some(next) = row.get_mut(x / 64 + 1) {
            *next |= bits >> 1 >> (63 - x % 64);
        }
    }

    pub(crate) fn add(&mut self, patch: &Patch) {
        let (k, within) = (self.shrink, (1i64 << self.shrink) - 1);
        let (x, lead) = (patch.x >> k, patch.x & within);
        // Each row of the picture takes a group of the patch's, of which the first and the last may be short.
        let (mut rest, mut y, mut group) = (&patch.rows[..], patch.y >> k, within + 1 - (patch.y & within));
        while !rest.is_empty() {
            let (mut rows, mut merged);
            ((rows, rest), merged) =
                (rest.split_at(if group < rest.len() as i64 { group as usize } else { rest.len() }), 0);
            while let [first, others @ ..] = rows {
                (merged, rows) = (merged | first, others);
            }
            if merged != 0 {
                self.add_bits(x, y, squeeze(merged, lead, k));
            }
            (y, group) = (y + 1, within + 1);
        }
    }
}

/// Byte `x` of word `y` becomes byte `y` of word `x`, by swapping ever smaller blocks.
#[inline(always)]
fn transpose_bytes(words: &mut [u64; 8]) {
    unroll!(SIDE in [4, 2, 1] {
        let west = u64::MAX / ((1 << (8 * SIDE)) + 1);
        unroll!(Y in [0, 1, 2, 3, 4, 5, 6] {
            if Y & SIDE == 0 {
                let difference = (words[Y] >> (8 * SIDE) ^ words[Y | SIDE]) & west;
                words[Y] ^= difference << (8 * SIDE);
                words[Y | SIDE] ^= difference;
            }
        });
    });
}

/// One bit for each `2^shrink` cells of `row`, whose first cell is `lead` cells into its group.
#[inline(always)]
pub(crate) fn squeeze(row: u32, lead: i64, shrink: u32) -> u64 {
    let row = u64::from(row);
    if shrink >= 5 {
        let in_first = ((1 << shrink) - lead).min(32);
        return u64::from(row & ((1 << in_first) - 1) != 0) | u64::from(row >> in_first != 0) << 1;
    }
    // Each group is ORed into its west bit. Then those close up: in pairs, in fours, and so on.
    let mut bits = row << lead;
    macro_rules! close_up {
        ($($fold:literal)*; $mask:literal $(, $shift:literal $next_mask:literal)*) => {{
            $(bits |= bits >> $fold;)*
            bits &= $mask;
            $(bits = (bits | bits >> $shift) & $next_mask;)*
        }};
    }
    match shrink {
        0 => {}
        1 => {
            close_up!(1; 0x1_5555_5555, 1 0x1_3333_3333, 2 0x1_0f0f_0f0f, 4 0x1_00ff_00ff, 8 0x1_0000_ffff, 16 0x1_ffff)
        }
        2 => close_up!(1 2; 0x1_1111_1111, 3 0x1_0303_0303, 6 0x1_000f_000f, 12 0x1_0000_00ff, 24 0x1ff),
        3 => close_up!(1 2 4; 0x1_0101_0101, 7 0x1_0003_0003, 14 0x1_0000_000f, 28 0x1f),
        _ => close_up!(1 2 4 8; 0x1_0001_0001, 15 0x1_0000_0003, 30 0x7),
    }
    bits
}
