use std::fmt;
use std::ops::{BitOr, BitXor};

/// 4×4 cells. Its nibbles, high to low, are the NW, SW, NE and SE 2×2 blocks.
/// A nibble's bits, high to low, are that block's NW, NE, SW and SE cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quad2(pub u16);

impl Quad2 {
    pub const NW: Self = Self(0xf000);
    pub const SW: Self = Self(0x0f00);
    pub const NE: Self = Self(0x00f0);
    pub const SE: Self = Self(0x000f);
    pub const WEST: Self = Self(Self::NW.0 | Self::SW.0);
    pub const EAST: Self = Self(Self::NE.0 | Self::SE.0);
    pub const NORTH: Self = Self(Self::NW.0 | Self::NE.0);
    pub const SOUTH: Self = Self(Self::SW.0 | Self::SE.0);

    /// Only the cell at (`x`, `y`).
    pub fn cell(x: usize, y: usize) -> Self {
        Self(0x8000 >> (x / 2 * 8 + y / 2 * 4 + y % 2 * 2 + x % 2))
    }

    /// Row `y`, with bit 0 its west cell.
    pub fn row(self, y: usize) -> u32 {
        let north_aligned = u32::from(self.0) << (y / 2 * 4 + y % 2 * 2);
        (north_aligned >> 15 & 1) | (north_aligned >> 13 & 2) | (north_aligned >> 5 & 4) | (north_aligned >> 3 & 8)
    }

    #[inline]
    pub fn only(self, region: Self) -> Self {
        Self(self.0 & region.0)
    }

    #[inline]
    pub fn is_dead(self) -> bool {
        self.0 == 0
    }

    pub fn west_and_east_swapped(self) -> Self {
        Self(self.0.swap_bytes())
    }

    pub fn north_and_south_swapped(self) -> Self {
        Self(self.only(Self::NORTH).0 >> 4 | self.only(Self::SOUTH).0 << 4)
    }
}

impl fmt::Debug for Quad2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, 4, |y| self.row(y))
    }
}

/// Writes a square of cells as a picture, starting on a new line.
pub fn draw(f: &mut fmt::Formatter<'_>, side: usize, row: impl Fn(usize) -> u32) -> fmt::Result {
    for y in 0..side {
        let cells: String = (0..side).map(|x| if row(y) >> x & 1 == 0 { '.' } else { 'O' }).collect();
        write!(f, "\n{cells}")?;
    }
    Ok(())
}

impl BitOr for Quad2 {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Quad2 {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
