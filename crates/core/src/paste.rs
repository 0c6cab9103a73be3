use crate::tree::Blend;
use crate::{Cells, Rect, Result, Snapshot};

/// What a paste does to the cells in its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    Or,
    Copy,
    Xor,
    And,
}

/// Cells that join a board as it reaches a generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paste {
    pub generation: u64,
    pub cells: Cells,
    /// It includes their blank margin, which `Copy` and `And` clear.
    pub area: Rect,
    pub mode: PasteMode,
}

impl Paste {
    /// Cells outside the board's grid are left out, as are states that its rule lacks.
    pub fn onto(&self, board: &Snapshot) -> Result<Snapshot> {
        let (below, above) = (&board.cells, self.cells.cropped(board.rule.grid().area())?);
        let above = above.without(&above.at_least(board.rule.states())?)?;
        let covered = below.occupied().cropped(self.area)?;
        let cells = match self.mode {
            PasteMode::Or => below.under(&above)?,
            PasteMode::Copy => below.without(&covered)?.under(&above)?,
            PasteMode::Xor => below.without(above.occupied())?.under(&above.without(below.live(&board.rule))?)?,
            PasteMode::And => below.without(&covered.blended(above.occupied(), Blend::Without)?)?,
        };
        Ok(Snapshot { cells, ..board.clone() })
    }
}
