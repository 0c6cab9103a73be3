use quadlife_core::{Cells, Rect, Result};

use crate::{Layers, PasteMode};

/// Cells in hand, which are not yet part of the board.
pub struct Held {
    /// A pattern has its middle at the origin, and a lifted selection its corner.
    pub cells: Cells,
    pub is_lifted: bool,
    /// Where its origin was, on the board or in the file that it came from.
    pub(super) home: (i64, i64),
    /// The rectangle that it was copied in, blank margin and all.
    pub(super) frame: Option<Rect>,
}

impl Held {
    /// `cells` are at home, and so is their `frame`.
    pub(super) fn pattern(cells: &Cells, frame: Option<Rect>) -> Result<Self> {
        let centred = cells.centred()?;
        let places = cells.bounds().zip(centred.bounds());
        let home = places.map_or((0, 0), |(there, here)| (there.west - here.west, there.north - here.north));
        Ok(Self { cells: centred, is_lifted: false, home, frame: frame.map(|frame| frame.moved(-home.0, -home.1)) })
    }

    pub(super) fn lifted(Layers { area, floating, .. }: &Layers) -> Result<Self> {
        let cells = floating.moved(-area.west, -area.north)?;
        Ok(Self { cells, is_lifted: true, home: (area.west, area.north), frame: None })
    }

    /// What it covers. Only two modes change the cells under a margin.
    pub fn area(&self, mode: PasteMode) -> Option<Rect> {
        self.frame.filter(|_| matches!(mode, PasteMode::Copy | PasteMode::And)).or(self.cells.bounds())
    }
}
