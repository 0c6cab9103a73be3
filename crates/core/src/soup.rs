use crate::tree::{Blend, RunBuilder};
use crate::{Code, Error, Patch, Rect, Result, Rule, Snapshot, Tree, excerpt};

type Cell = (i64, i64);

/// SplitMix64. Seeds are stored data, so this stream must never change.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The same seed always gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

    /// The same stream, so many draws on.
    fn skipping(&self, draws: u64) -> Self {
        Self(self.0.wrapping_add(Self::STEP.wrapping_mul(draws)))
    }

    /// The next number.
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::STEP);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// Fills `area` at random, in reading order: a cell lives if the top 32 bits of its draw are below `density * 2^32`.
pub fn soup(area: Rect, density: f64, seed: u64, memory_limit: usize) -> Result<Tree> {
    fill(area, density, seed, memory_limit, |cell| cell)
}

/// A soup's cells, counted from its corner. Each takes the draw of the cell that `source` gives.
struct Draws<F> {
    width: i64,
    threshold: u64,
    random: Random,
    source: F,
}

impl<F: Fn(Cell) -> Cell> Draws<F> {
    fn new(width: i64, density: f64, seed: u64, source: F) -> Self {
        Self { width, threshold: (density * 4_294_967_296.0) as u64, random: Random::new(seed), source }
    }

    /// Up to 32 cells, with the one at (`west`, `y`) in bit 0.
    fn row(&self, west: i64, y: i64) -> u32 {
        let lives = |x: i64| {
            let (x, y) = (self.source)((x, y));
            self.random.skipping((y * self.width + x) as u64).draw() >> 32 < self.threshold
        };
        (0..(self.width - west).min(32)).fold(0, |bits, i| bits | u32::from(lives(west + i)) << i)
    }
}

fn fill(area: Rect, density: f64, seed: u64, memory_limit: usize, source: impl Fn(Cell) -> Cell) -> Result<Tree> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::new(Code::Argument, "density must be from 0 to 1"));
    }
    if area.area() > 1 << 31 {
        return Err(Error::new(Code::Limit, "a soup may cover at most 2^31 cells"));
    }
    let draws = Draws::new(area.width(), density, seed, source);
    let mut builder = RunBuilder::new(memory_limit);
    for y in if area.is_empty() { 0..0 } else { area.north..area.south } {
        for x in (area.west..area.east).step_by(32) {
            builder.bits(x, y, draws.row(x - area.west, y - area.north))?;
        }
    }
    builder.finish()
}

/// How a soup is like itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SoupSymmetry {
    /// C1: every cell is drawn by itself.
    #[default]
    None,
    /// C2.
    HalfTurn,
    /// C4.
    QuarterTurn,
    /// D2+.
    Mirror,
    /// D2x.
    DiagonalMirror,
    /// D4+.
    TwoMirrors,
    /// D4x.
    TwoDiagonalMirrors,
    /// D8.
    FourMirrors,
}

impl SoupSymmetry {
    /// By their groups' names. Whether an axis runs through cells or between them goes by the soup's size.
    pub const ALL: [(&str, Self); 8] = [
        ("C1", Self::None),
        ("C2", Self::HalfTurn),
        ("C4", Self::QuarterTurn),
        ("D2+", Self::Mirror),
        ("D2x", Self::DiagonalMirror),
        ("D4+", Self::TwoMirrors),
        ("D4x", Self::TwoDiagonalMirrors),
        ("D8", Self::FourMirrors),
    ];

    /// By a name such as `D4+`.
    pub fn parse(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|&(_, symmetry)| symmetry).ok_or_else(|| {
            let known = Self::ALL.map(|(known, _)| known).join(", ");
            Error::new(
                Code::Argument,
                format!("a soup's symmetry is one of {known}, or Catagolue's name for one, not “{}”", excerpt(name)),
            )
        })
    }

    /// As `parse`, but also takes Catagolue's name for a soup of this size, such as `D4_+2`. That ends with how many
    /// cells touch the middle: 1 if both sides are odd, 4 if both are even, and otherwise 2.
    pub fn parse_for(name: &str, width: i64, height: i64) -> Result<Self> {
        let upper = name.trim().to_ascii_uppercase();
        let Some((group, centre)) = upper.split_once('_') else { return Self::parse(name) };
        let (across, down) = (2 - width % 2, 2 - height % 2);
        let (symmetry, cells) = match (group, centre) {
            ("D2", "X") => return Ok(Self::DiagonalMirror),
            ("D2", "+1" | "+2") => (Self::Mirror, across),
            ("C2", "1" | "2" | "4") => (Self::HalfTurn, across * down),
            ("C4", "1" | "4") => (Self::QuarterTurn, across * down),
            ("D4", "+1" | "+2" | "+4") => (Self::TwoMirrors, across * down),
            ("D4", "X1" | "X4") => (Self::TwoDiagonalMirrors, across * down),
            ("D8", "1" | "4") => (Self::FourMirrors, across * down),
            _ => return Self::parse(name),
        };
        let needed = match (symmetry, &centre[centre.len() - 1..]) {
            (_, digit) if digit == cells.to_string() => return Ok(symmetry),
            (Self::Mirror, "1") => "an odd width",
            (Self::Mirror, _) => "an even width",
            (_, "1") => "odd sides",
            (_, "2") => "one odd side and one even",
            _ => "even sides",
        };
        Err(Error::new(Code::Argument, format!("a soup with the symmetry {} needs {needed}", name.trim())))
    }

    /// As [`Self::parse`] takes it.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Of the cells that are to be alike, the first in reading order. `(east, south)` is the last cell of the soup.
    fn source(self, (x, y): Cell, (east, south): Cell) -> Cell {
        let (far_x, far_y) = (east - x, south - y);
        let images: &[Cell] = match self {
            Self::None => &[],
            Self::HalfTurn => &[(far_x, far_y)],
            Self::QuarterTurn => &[(far_y, x), (far_x, far_y), (y, far_x)],
            Self::Mirror => &[(far_x, y)],
            Self::DiagonalMirror => &[(y, x)],
            Self::TwoMirrors => &[(x.min(far_x), y.min(far_y))],
            Self::TwoDiagonalMirrors => &[(y, x), (far_x, far_y), (far_y, far_x)],
            Self::FourMirrors => &[(x.min(far_x), y.min(far_y)), (y.min(far_y), x.min(far_x))],
        };
        images.iter().fold((x, y), |first, &other| if (other.1, other.0) < (first.1, first.0) { other } else { first })
    }
}

/// A kind of soup. Each seed gives one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// In cells.
    pub width: i64,
    /// In cells.
    pub height: i64,
    /// The chance that a cell lives, from 0 to 1.
    pub density: f64,
    /// What makes parts of it alike.
    pub symmetry: SoupSymmetry,
}

impl Soup {
    /// Placed as a file of that size would be: from the origin, or in the middle of a bounded grid.
    pub fn board(&self, seed: u64, rule: &Rule, memory_limit: usize) -> Result<Snapshot> {
        use SoupSymmetry::*;
        let Self { width, height, density, symmetry } = *self;
        if width != height && matches!(symmetry, QuarterTurn | DiagonalMirror | TwoDiagonalMirrors | FourMirrors) {
            return Err(Error::new(
                Code::Argument,
                format!("a soup with the symmetry {} must be square", symmetry.name()),
            ));
        }
        let (x, y) = if rule.grid().is_bounded() { (-(width / 2), -(height / 2)) } else { (0, 0) };
        let source = |cell| symmetry.source(cell, (width - 1, height - 1));
        let cells = fill(Rect::new(x, y, width, height), density, seed, memory_limit, source)?.into();
        Ok(Snapshot { cells, rule: rule.clone(), generation: 0 })
    }

    /// The cells that `board` gives on the unbounded plane, with no tree made of them. Unlike `board`, it checks nothing.
    pub fn patches(&self, seed: u64) -> impl Iterator<Item = Patch> {
        let Self { width, height, density, symmetry } = *self;
        let draws = Draws::new(width, density, seed, move |cell| symmetry.source(cell, (width - 1, height - 1)));
        Rect::new(0, 0, width, height).in_blocks(5).cells().map(move |(column, row)| {
            let mut patch = Patch::empty(Patch::SIDE * column, Patch::SIDE * row);
            (patch.y..height).zip(&mut patch.rows).for_each(|(y, bits)| *bits = draws.row(patch.x, y));
            patch
        })
    }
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
