//! A list of live cells, one to a line: `3 4`, `(3, 4)`, or CSV under a heading such as `row,col,alive`.

mod cells;
mod columns;
mod find;
mod read;

use quadlife_core::Result;

pub use cells::CellList;
pub use columns::{Column, Columns};
pub use find::{Found, find, names_a_pair};

use crate::malformed;
use crate::reader::Reader;
use crate::table::layout::is_border;
use crate::text::{self, Line, trim};
use crate::value::coordinate;

/// What to say of pairs that [`could_be_table`].
pub const MAY_BE_TABLE: &str =
    "the pairs were read as x and y, though they could be the rows of a table two cells wide";

/// Whether pairs are all of 0 and 1.
pub fn could_be_table(pairs: &[(i64, i64)]) -> bool {
    pairs.len() > 1 && pairs.iter().all(|&(x, y)| matches!((x, y), (0 | 1, 0 | 1)))
}

/// Whether pairs must be a table's rows: they have only a dead value and a live one, and a list has no cell twice.
pub fn must_be_table(pairs: &[(i64, i64)]) -> bool {
    let values = || pairs.iter().flat_map(|&(x, y)| [x, y]);
    let (Some(dead), Some(alive)) = (values().min(), values().max()) else { return false };
    let is_two_values = matches!((dead, alive), (0, _) | (-1 | 1, 1)) && values().all(|n| n == dead || n == alive);
    is_two_values && (1..pairs.len()).any(|at| pairs[..at].contains(&pairs[at]))
}

/// Exactly two whole numbers, however they are written.
fn pair(line: &str) -> Option<(i64, i64)> {
    // A spreadsheet may write -7 as `(7)`.
    let is_bracketed = |field: &str| {
        let (before, after) = line.split_at(text::offset_in(line, field));
        before.ends_with('(') && after[field.len()..].starts_with(')')
    };
    let mut fields = text::fields(line).map(|field| coordinate(field).filter(|_| !is_bracketed(field)));
    let pair = (fields.next()??, fields.next()??);
    fields.next().is_none().then_some(pair)
}

/// Whether a line has no values: an empty row of a spreadsheet, a bracket, or a rule across a table.
fn is_empty(line: &str) -> bool {
    text::fields(line).next().is_none() || is_border(line)
}

/// Whether a line is two values, one of which is a number, as `NaN,0` and `,0` are.
fn is_half_a_pair(line: &str) -> bool {
    let count = text::fields(line).take(3).count();
    let is_two_values = count == 2 || (count == 1 && text::any_of(line, b",;\t"));
    is_two_values && text::fields(line).any(|field| coordinate(field).is_some())
}

/// Takes a line among pairs that is not one. It may be prose below them.
pub fn not_a_pair(reader: &mut Reader, text: &str, line: Line, format: &str) -> Result<()> {
    let trimmed = trim(line.text);
    let fault = match text::fields(trimmed).try_fold(0, |count, field| text::integer(field).map(|_| count + 1)) {
        Some(1) => malformed("there is one coordinate, where a cell needs two"),
        Some(count @ 3usize..) => malformed(format!("there are {count} numbers, where a cell needs two")),
        _ => text::unexpected(trimmed, format),
    };
    if text::fields(trimmed).take(2).filter_map(text::integer).count() == 2 {
        return Err(fault);
    }
    // Such as `NaN,NaN`.
    let is_twice_missing = matches!(text::fields(trimmed).take(3).collect::<Vec<_>>()[..], [x, y] if x == y);
    if is_half_a_pair(trimmed) || is_twice_missing {
        reader.warn_unread(text, line);
    }
    reader.not_cells(text, line, fault)
}
