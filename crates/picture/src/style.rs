use std::fmt;

use quadlife_core::{Code, Error, Result, excerpt};

/// Red, green and blue. Prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Takes `#rrggbb` or `#rgb`. The `#` is optional, since shells read it as a comment.
    pub fn parse(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
        match digits.collect::<Option<Vec<u8>>>().as_deref() {
            Some(&[r, g, b]) => Ok(Self([17 * r, 17 * g, 17 * b])),
            Some(&[r1, r0, g1, g0, b1, b0]) => Ok(Self([16 * r1 + r0, 16 * g1 + g0, 16 * b1 + b0])),
            _ => Err(Error::new(Code::Argument, format!("“{}” is not a colour such as #1d2433", excerpt(text)))),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub background: Colour,
    pub cells: Colour,
}

impl Theme {
    pub const LIGHT: Self = Self { background: Colour([0xfb, 0xfa, 0xf7]), cells: Colour([0x1d, 0x24, 0x33]) };
    pub const DARK: Self = Self { background: Colour([0x0f, 0x12, 0x18]), cells: Colour([0xe8, 0xec, 0xf4]) };

    /// A mix of the two, so that it suits any pair of colours.
    pub fn grid(self) -> Colour {
        let mix = |at: usize| (6 * u16::from(self.background.0[at]) + u16::from(self.cells.0[at])) / 7;
        Colour(std::array::from_fn(|at| mix(at) as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub theme: Theme,
    /// Pixels a cell, if `longest_side` allows.
    pub cell_size: u32,
    /// The most pixels across or down.
    pub longest_side: u32,
    /// Empty squares around the pattern.
    pub margin: u32,
    /// Lines between cells, where cells are large enough to keep them apart.
    pub grid: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { theme: Theme::LIGHT, cell_size: 8, longest_side: 1280, margin: 1, grid: false }
    }
}
