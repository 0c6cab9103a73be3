//! Where each cell goes in a picture.

use quadlife_core::{Code, Error, Raster, Rect, Result, Snapshot};

use crate::{Colour, Style, Theme};

/// Part of the board laid out as squares of pixels. A square is one cell, or, in a shrunk figure,
/// a block of cells that is drawn in the lowest state but 0 that any of them has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    area: Rect,
    shrink: u32,
    scale: u32,
    margin: u32,
    has_grid: bool,
    pub(crate) theme: Theme,
}

/// Squares of one state side by side, counted from the picture's corner.
pub(crate) struct Span {
    pub column: u32,
    pub row: u32,
    pub length: u32,
    pub state: u8,
}

impl Figure {
    pub const LONGEST_SIDE: u32 = 8192;
    /// In smaller squares, lines would hide the cells.
    pub const LEAST_SCALE_FOR_GRID: u32 = 4;
    /// From here on no shape survives, and all that counts is that a lone object can be seen.
    const SHRINK_FOR_BOLD_DOTS: u32 = 4;

    /// The most detailed figure of `bounds` that `style` has room for. `None` is an empty board.
    pub fn fit(bounds: Option<Rect>, style: &Style) -> Result<Self> {
        let &Style { theme, cell_size, longest_side, margin, grid } = style;
        if cell_size == 0 || longest_side > Self::LONGEST_SIDE {
            return Err(Error::new(Code::Argument, "a cell is at least 1 pixel a side, and a picture at most 8192"));
        }
        let area = bounds.unwrap_or(Rect::square(0, 0, 1));
        let whole = (1..=cell_size.min(longest_side)).rev().map(|scale| (0, scale));
        let shrunk =
            (1..=Raster::MOST_SHRINK).map(|shrink| (shrink, 1 + u32::from(shrink >= Self::SHRINK_FOR_BOLD_DOTS)));
        let mut figures = whole.chain(shrunk).map(|(shrink, scale)| Self {
            area,
            shrink,
            scale,
            margin,
            has_grid: grid && scale >= Self::LEAST_SCALE_FOR_GRID,
            theme,
        });
        let fitting = figures.find(|figure| figure.size().iter().all(|&side| side <= longest_side.into()));
        fitting.ok_or_else(|| Error::new(Code::Argument, "the picture is too small for the pattern and its margin"))
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.size()[0] as u32
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.size()[1] as u32
    }

    /// A square is `2^shrink` cells a side.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }

    /// A square's side in pixels.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// A line takes the north and west pixels of each square, and one more closes the picture.
    pub fn has_grid(&self) -> bool {
        self.has_grid
    }

    fn size(&self) -> [u128; 2] {
        let squares = self.area.in_blocks(self.shrink).grown(self.margin.into());
        [squares.width(), squares.height()]
            .map(|side| side as u128 * u128::from(self.scale) + u128::from(self.has_grid))
    }

    /// One for each state.
    pub(crate) fn colours(&self, board: &Snapshot) -> Vec<Colour> {
        board.rule.colours(self.theme.background.0, self.theme.cells.0).into_iter().map(Colour).collect()
    }

    /// Shows `each` the squares that are not in state 0, in reading order.
    pub(crate) fn spans(&self, board: &Snapshot, mut each: impl FnMut(Span)) -> Result<()> {
        let raster = board.cells.read_states(self.area, self.shrink, &board.rule)?;
        let (width, squares) = (raster.width(), self.area.in_blocks(self.shrink));
        for (row, states) in (self.margin..).zip(raster.into_states().chunks(width).take(squares.height() as usize)) {
            let mut column = self.margin;
            for run in states[..squares.width() as usize].chunk_by(|a, b| a == b) {
                let (length, state) = (run.len() as u32, run[0]);
                if state != 0 {
                    each(Span { column, row, length, state });
                }
                column += length;
            }
        }
        Ok(())
    }
}
