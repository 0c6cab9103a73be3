use crate::tree::Blend;
use crate::{Cells, Rect, Result, Rule, Snapshot};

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
    /// Without the cells that lie outside the rule's grid, or are in a state that it lacks. In a rule of two states the
    /// odd ones are alive, since the file may have been in History.
    pub fn cells_for(&self, rule: &Rule) -> Result<Cells> {
        let cells = self.cells.cropped(rule.grid().area())?;
        if rule.states() == 2 {
            Ok(cells.planes()[0].clone().into())
        } else {
            cells.without(&cells.at_least(rule.states())?)
        }
    }

    pub fn onto(&self, board: &Snapshot) -> Result<Snapshot> {
        let (below, above) = (&board.cells, self.cells_for(&board.rule)?);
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
