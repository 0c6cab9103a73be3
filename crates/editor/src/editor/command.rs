use quadlife_core::{Cells, Rect, Symmetry};
use quadlife_formats::{About, Pattern};

use crate::{Change, Document, PasteMode};

/// Numbers the things that a person does, in order: a stroke, a run, a load. Each may take many calls, and is one undo
/// step. Calls for an earlier gesture that is still going on, as when a board plays under the pen, join the latest step.
pub type Gesture = u32;

/// All that can be done to the page's board. One that fails changes nothing.
#[derive(Clone, Debug)]
pub enum Command {
    Change(Change),
    /// Another board, under an id that undo will bring back with it.
    Open {
        id: String,
        document: Document,
    },
    /// Replaces the name, the author and the comments.
    Describe(About),
    Select(Option<Rect>),
    /// Selects what is seen in an area that may reach across a joined edge of the grid.
    SelectObject(Rect),
    SelectAll,
    /// These three do nothing without a selection.
    Clear,
    Fill {
        density: f64,
        seed: u64,
    },
    Nudge {
        dx: i64,
        dy: i64,
    },
    /// Turns the pattern in hand, or else the selection, or else the whole pattern.
    Turn(Symmetry),
    /// Takes a pattern in hand, to be placed.
    Hold(Box<Pattern>),
    /// Takes a copy of the selection in hand, to show where a move would put it.
    Lift,
    /// Lets go of what is in hand.
    Release,
    /// Adds the pattern in hand with its middle here, as a floating selection.
    Place {
        x: i64,
        y: i64,
    },
    /// As `Place`, where the pattern was copied from, or where its file puts it.
    PlaceAtHome,
    /// How patterns are placed from now on.
    PasteBy(PasteMode),
    /// Replaces the cells of [`Editor::subject`](crate::Editor::subject), unless they have changed from `before`.
    Replace {
        before: Cells,
        after: Cells,
    },
    /// Puts down the ship that is [arranged](crate::Editor::arranged) `at` a place, moved and advanced.
    Aim {
        at: Option<(i64, i64)>,
        offset: (i64, i64),
        phase: u8,
    },
    Undo,
    Redo,
}
