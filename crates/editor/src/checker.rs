//! Comparing each generation that a board makes with a reference.

use quadlife_core::engines::Inside;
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
    /// Where the board stands. It is further on while it is in the middle of a jump.
    reached: u64,
    /// What was wrong with the one that was compared. The board goes no further.
    difference: Option<Difference>,
    gait: Gait,
}

/// A jump that goes wrong later than this is not gone over again, one generation at a time.
const LONGEST_RETRACE: u64 = 4096;

/// How far the board goes between comparisons.
#[derive(Clone, Copy)]
enum Gait {
    /// One generation.
    Steps,
    /// For an author's engine that can jump: as far as it has come already, so that its jumps are tried too.
    Jumps,
    /// A jump to this generation went wrong. Single steps will show whether an earlier generation was wrong too.
    Retracing(u64),
    /// None was, so the next jump that goes wrong is itself at fault.
    JumpsAgain,
}

impl Following {
    fn is_level_with(&self, board: &Board) -> bool {
        self.subject == (board.revision(), board.engine()) && self.reached == board.generation()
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
        let level = self
            .following
            .take()
            .filter(|following| following.is_level_with(board) && following.reference.generation() <= goal);
        let following = self.following.insert(level.map_or_else(|| follow_from_the_start(board, None), Ok)?);
        while following.compared < goal && following.difference.is_none() {
            let hop = match following.gait {
                Gait::Steps | Gait::Retracing(_) => 1,
                Gait::Jumps | Gait::JumpsAgain => (following.compared - board.start()).max(1),
            };
            let next = goal.min(following.compared + hop);
            // The reference goes first, so that the board waits at a generation that has been compared.
            let next = next.max(following.reference.generation());
            if following.reference.advance_to(next, budget)? == Progress::Paused {
                return Ok(Progress::Paused);
            }
            let progress = board.seek_unchecked(next, budget);
            following.reached = board.generation();
            if progress? == Progress::Paused {
                return Ok(Progress::Paused);
            }
            let (right, given) = (following.reference.snapshot()?, board.present()?);
            if right != given {
                following.difference = Some(Difference::between(right.live(), given.live())?);
            }
            following.compared = next;
            budget.spend(256 + 8 * right.cells.nodes() as u64);
            match following.gait {
                Gait::Jumps if right != given && next - board.start() <= LONGEST_RETRACE => {
                    *following = follow_from_the_start(board, Some(Gait::Retracing(next)))?;
                }
                Gait::Retracing(end) if right == given && next == end => {
                    *following = follow_from_the_start(board, Some(Gait::JumpsAgain))?;
                }
                _ => {}
            }
        }
        Ok(Progress::Arrived)
    }
}

/// Takes the board back there too, since only then is a difference known to be the first.
fn follow_from_the_start(board: &mut Board, gait: Option<Gait>) -> Result<Following> {
    // An embed's log has a snapshot at its starting point, so this runs nothing.
    let _arrives = board.seek_unchecked(board.start(), &mut Budget::unlimited())?;
    let (start, options) = (board.present()?, board.universe().options());
    let can_jump = matches!(board.universe().inside(), Inside::Guest(guest) if guest.program()?.can_jump());
    let engine = match options.engine {
        _ if can_jump => EngineKind::Auto,
        EngineKind::Naive => EngineKind::Simd,
        _ => EngineKind::Naive,
    };
    let mut reference = Universe::new(&start, Options { engine, ..options })?;
    reference.schedule(board.caption().pastes());
    Ok(Following {
        reference,
        subject: (board.revision(), board.engine()),
        compared: start.generation,
        reached: start.generation,
        difference: None,
        gait: gait.unwrap_or(if can_jump { Gait::Jumps } else { Gait::Steps }),
    })
}
