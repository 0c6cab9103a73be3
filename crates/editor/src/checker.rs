//! Comparing each generation that a board makes with a reference.

use quadlife_core::{Budget, Difference, EngineKind, Options, Progress, Result, Universe};

use crate::Board;

/// A reference that has kept step with one board's engine, from its starting point.
#[derive(Default)]
pub(crate) struct Checker {
    following: Option<Following>,
}

struct Following {
    reference: Universe,
    /// The board's revision and engine. If either changes, what was checked no longer counts.
    subject: (u32, EngineKind),
    /// The last generation that was compared.
    compared: u64,
    /// What was wrong with it. The board goes no further.
    difference: Option<Difference>,
}

impl Following {
    fn is_level_with(&self, board: &Board) -> bool {
        self.subject == (board.revision(), board.engine()) && self.compared == board.generation()
    }
}

impl Checker {
    /// How the board's present generation is wrong, if it has been found to be.
    pub fn difference(&self, board: &Board) -> Option<&Difference> {
        self.following.as_ref().filter(|following| following.is_level_with(board))?.difference.as_ref()
    }

    /// As [`Board::seek`], but it also counts as arrived at a generation that is wrong.
    pub fn seek(&mut self, board: &mut Board, goal: u64, budget: &mut Budget) -> Result<Progress> {
        if goal < board.start() {
            return board.seek_unchecked(goal, budget);
        }
        let level =
            self.following.take().filter(|following| following.is_level_with(board) && following.compared <= goal);
        let following = self.following.insert(level.map_or_else(|| follow_from_the_start(board), Ok)?);
        while following.compared < goal && following.difference.is_none() {
            let next = following.compared + 1;
            if following.reference.advance_to(next, budget)? == Progress::Paused
                || board.seek_unchecked(next, budget)? == Progress::Paused
            {
                return Ok(Progress::Paused);
            }
            let (right, given) = (following.reference.snapshot()?, board.present()?);
            if right != given {
                following.difference = Some(Difference::between(right.live(), given.live())?);
            }
            following.compared = next;
            budget.spend(256 + 8 * right.cells.nodes() as u64);
        }
        Ok(Progress::Arrived)
    }
}

/// Takes the board back there too, since only then is a difference known to be the first.
fn follow_from_the_start(board: &mut Board) -> Result<Following> {
    // An embed's log has a snapshot at its starting point, so this runs nothing.
    let _arrives = board.seek_unchecked(board.start(), &mut Budget::unlimited())?;
    let (start, options) = (board.present()?, board.universe().options());
    let engine = if options.engine == EngineKind::Naive { EngineKind::Simd } else { EngineKind::Naive };
    let mut reference = Universe::new(&start, Options { engine, ..options })?;
    reference.schedule(board.caption().pastes());
    Ok(Following {
        reference,
        subject: (board.revision(), board.engine()),
        compared: start.generation,
        difference: None,
    })
}
