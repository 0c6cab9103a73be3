//! Slow motion: the *substeps* that an engine takes on the way to a later generation.
//!
//! They are recorded from the engine itself. Its code has a one-line note under each thing that is worth telling:
//!
//! ```text
//! let lives = table.get(neighbourhood);                                  the engine's own work
//! observer.note(|recorder| substeps::look(recorder, x, y, lives));       a note about the line above
//! ```
//!
//! In an ordinary run the observer is `Unobserved`, whose `note` is empty, so the compiler leaves nothing of it.
//! [`Universe::explain`](crate::Universe::explain) steps a copy of the engine with a [`Recorder`] instead. The sentences
//! are in each engine's `substeps.rs`, out of the algorithm's way.

mod recorder;

pub use self::recorder::Recorder;
pub(crate) use self::recorder::{Observer, Unobserved};
use crate::Rect;

/// One thing that an engine does.
#[derive(Clone, Debug)]
pub struct Substep {
    /// A word of that engine's own, such as `look` or `hit`.
    pub kind: &'static str,
    /// What is done, and why.
    pub text: String,
    /// 0, or how many other substeps it is a part of.
    pub depth: u32,
    /// The part of the board that it is about.
    pub place: Rect,
    /// The cells that it looks at.
    pub reads: Vec<Rect>,
    /// The cells that it decides, if it decides any.
    pub settled: Option<Settled>,
    /// The file that does it, from the project's root.
    pub file: &'static str,
    /// The line there, from 1.
    pub line: u32,
    /// Whether a reader would lose nothing by skipping it, as with a look at empty space.
    pub is_dull: bool,
    /// What to draw on the board.
    pub tags: Vec<Tag>,
    /// What to draw beside the board.
    pub diagram: Diagram,
}

/// Cells of a later generation that a substep has worked out.
#[derive(Clone, Debug)]
pub struct Settled {
    /// All of them, alive or dead.
    pub area: Rect,
    /// The one that they belong to.
    pub generation: u64,
    /// Those that live.
    pub cells: Vec<(i64, i64)>,
}

/// Something that an engine knows about a part of the board, such as a cell's count.
#[derive(Clone, Debug)]
pub struct Tag {
    /// The cells that it lies on.
    pub area: Rect,
    /// It may be empty.
    pub text: String,
    /// Its colour.
    pub tone: Tone,
    /// Whether it outlasts its substep, until another that stays is put on the same area.
    pub stays: bool,
}

/// What a tag's colour means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Nothing: it has only its text.
    Plain,
    /// These cells are on a list, to be dealt with later.
    Listed,
    /// QuickLife: it differs from two generations ago.
    Active,
    /// QuickLife: it does not.
    Stable,
    /// QuickLife: it is stable and empty.
    Dead,
}

/// The engine's working, where that does not lie on the board.
#[derive(Clone, Debug, Default)]
pub enum Diagram {
    /// The last one still holds.
    #[default]
    Unchanged,
    /// Each list's name and length.
    Lists(Vec<(&'static str, usize)>),
    /// A sum, written out in rows.
    Words(Vec<Word>),
    /// Squares of a tree, by their numbers in [`Explanation::nodes`].
    Nodes(Vec<u32>),
}

/// One row of a sum.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// What the row is.
    pub label: &'static str,
    /// Four bits for each cell, with the west cell highest.
    pub bits: u64,
    /// How many bits it has just been shifted to the left. A shift to the right is negative.
    pub shift: i8,
}

/// A square of `gosper`'s tree. Numbers 0 and 1 are the dead cell and the live one, and have no report.
#[derive(Clone, Copy, Debug)]
pub struct NodeReport {
    /// It stays the same from one generation to the next.
    pub number: u32,
    /// It is `2^level` cells a side.
    pub level: u32,
    /// NW, NE, SW, SE.
    pub quarters: [u32; 4],
    /// How many of its cells live.
    pub population: u128,
}

/// How much of a step to explain.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The most substeps to keep.
    pub most: usize,
    /// Where to keep them from, if the whole board has more than that.
    pub area: Option<Rect>,
}

/// How much of a step was explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// All of it.
    Whole,
    /// All that touches the wanted area.
    InArea,
    /// Only the beginning of that.
    Cut,
}

/// The substeps of one step.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// In order.
    pub substeps: Vec<Substep>,
    /// Whether any are left out.
    pub extent: Extent,
    /// False if there were too many settled cells to list, so that some substeps are without theirs.
    pub has_all_cells: bool,
    /// The squares that the diagrams name, and as many of their parts as there is room for.
    pub nodes: Vec<NodeReport>,
}

/// `1 live neighbour`, `3 live neighbours`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What becomes of a cell, to follow “it”.
pub(crate) fn fate(is_alive: bool, will_live: bool) -> &'static str {
    match (is_alive, will_live) {
        (false, false) => "stays dead",
        (false, true) => "is born",
        (true, false) => "dies",
        (true, true) => "lives on",
    }
}

/// A cell's state, as a word.
pub(crate) fn state(is_alive: bool) -> &'static str {
    if is_alive { "alive" } else { "dead" }
}
