use crate::tree::{Blend, RunBuilder};
use crate::{Code, Error, Rect, Result, Tree};

/// SplitMix64. Seeds are stored data, so this stream must never change.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// Fills `area` at random, in reading order: a cell lives if the top 32 bits of its draw are below `density * 2^32`.
pub fn soup(area: Rect, density: f64, seed: u64, memory_limit: usize) -> Result<Tree> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::new(Code::Argument, "density must be from 0 to 1"));
    }
    if area.area() > 1 << 31 {
        return Err(Error::new(Code::Limit, "a soup may cover at most 2^31 cells"));
    }
    let threshold = (density * 4_294_967_296.0) as u64;
    let mut random = Random::new(seed);
    let mut builder = RunBuilder::new(memory_limit);
    for y in if area.is_empty() { 0..0 } else { area.north..area.south } {
        for x in (area.west..area.east).step_by(32) {
            let cells = 0..(area.east - x).min(32);
            builder.bits(x, y, cells.fold(0, |bits, i| bits | u32::from(random.draw() >> 32 < threshold) << i))?;
        }
    }
    builder.finish()
}

/// `cells`, in the middle of a square of still blocks that is `side` cells wide. The square grows, and nothing more happens
/// in it, which tells an engine that pays for area from one that pays for change.
pub fn amid_blocks(cells: &Tree, side: i64, memory_limit: usize) -> Result<Tree> {
    const APART: i64 = 8;
    if side > 1 << 15 {
        return Err(Error::new(Code::Limit, "a square of blocks may be at most 32,768 cells wide"));
    }
    let taken = cells.bounds().unwrap_or(Rect::square(0, 0, 0));
    let (west, north) = (taken.west + (taken.width() - side) / 2, taken.north + (taken.height() - side) / 2);
    let mut builder = RunBuilder::new(memory_limit);
    for y in (0..side).filter(|y| y % APART < 2) {
        for x in (0..side).step_by(APART as usize) {
            if !Rect::square(west + x, north + y - y % APART, 2).overlaps(taken.grown(APART / 2)) {
                builder.bits(west + x, north + y, 0b11)?;
            }
        }
    }
    builder.finish()?.blended(cells, Blend::Union)
}
