//! Finds cells in text that follows no pattern format. `quadlife-formats` calls this once the real formats have failed.
//!
//! These rules are tried in order. Whatever they leave in doubt is refused, with the cause.
//!
//! 1. [`from_json`] rewrites an array as lines of text, to which the other rules then apply.
//! 2. [`mend()`] undoes what forums, mail and web pages do to a text.
//! 3. [`guess`] sorts the lines into notes and rows. The middle one of the first few rows is the *model*, and shows how
//!    every row divides into values.
//! 4. If a heading names x and y, or the model is two whole numbers, the rows are a list of live cells.
//! 5. Otherwise they are a table, with a value for each cell.
//!
//! ```text
//!   My glider      a note, which becomes a comment
//!   3 3            numbers that are not shaped like the model: a size, and not cells
//!   0,1,0
//!   0,0,1          the model: values are parted by commas, and there are three
//!   1,1,1
//! ```

mod json;
mod layout;
mod legend;
mod list;
mod mend;
mod rows;
mod table;
mod value;

use quadlife_core::{Code, Error, Result, Tree};

pub use json::{Json, from_json};
pub use mend::{Mended, mend};
use rows::Rows;

/// A board that was found in a text.
#[derive(Debug, Default)]
pub struct Guess<'a> {
    /// A table's first row starts at (0, 0). A list's cells are where it says.
    pub cells: Tree,
    pub is_list: bool,
    /// The offset of the first row.
    pub start: usize,
    /// The comments and prose around the rows. Each is a slice of the text.
    pub notes: Vec<&'a str>,
    /// Each with the number of the line that it is about.
    pub warnings: Vec<(usize, String)>,
}

/// `text` has been mended. `None` if no row starts within its first `furthest_start` bytes.
pub fn guess(text: &str, furthest_start: usize, memory_limit: usize) -> Result<Option<Guess<'_>>> {
    let Some(rows) = Rows::find(text, furthest_start) else { return Ok(None) };
    let read = if list::is_list(&rows) { list::read } else { table::read };
    read(rows, memory_limit).map(Some)
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(Code::Format, message)
}

/// Where `part`, a slice of `text`, starts.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}
