//! A list of live cells, one to a line: `3 4`, `(3, 4)`, or CSV under a heading such as `row,col,alive`.

mod cells;
mod columns;
mod find;

use quadlife_core::{Result, Tree, excerpt};

pub use cells::CellList;
pub use columns::{Column, Columns};
pub use find::{Found, find};

use crate::malformed;
use crate::preamble::Kind;
use crate::reader::Reader;
use crate::sizes::{self, Sizes};
use crate::table::layout::{is_border, is_gap, unframed};
use crate::text::{self, Line, blame, is_prose, lines, trim};
use crate::value::{self, coordinate};
use find::Heading;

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

/// Whether a line is a heading such as `i,j`.
fn names_two_columns(line: &str) -> bool {
    let is_short = text::fields(line).all(|name| name.len() == 1);
    text::fields(line).take(3).count() == 2
        && text::fields(line).all(|name| name.starts_with(char::is_alphabetic))
        && (is_short || text::any_of(line, b",;\t"))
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

/// What is kept of a list's lines, to tell afterwards whether each was truly a cell.
#[derive(Default)]
struct Seen<'a> {
    count: i64,
    first: Option<(Line<'a>, (i64, i64))>,
    last: Option<(Line<'a>, (i64, i64))>,
    /// How far from the origin the cells after the first reach.
    largest: (i64, i64),
    negatives: i64,
    /// A value such as `1.000`, and whether any is written with no decimal mark.
    thousand: Option<(Line<'a>, &'a str)>,
    has_plain_number: bool,
}

impl Found {
    pub fn read(mut self, reader: &mut Reader, text: &str) -> Result<Tree> {
        let heading_at = self.heading.as_ref().map(|heading| heading.at);
        let mut unknown_names = None;
        let sizes = Sizes::above(reader, Kind::Life, text, self.start, |reader, line| {
            if is_half_a_pair(line.text) && !value::is_comment(line.text) && sizes::in_line(line.text).is_none() {
                reader.warn_unread(text, line);
            }
            if heading_at.is_none() && names_two_columns(line.text) {
                unknown_names = Some(line.start);
            }
            heading_at == Some(line.start)
        })?;
        if let Some(at) = unknown_names {
            reader.warn_at(text, at, "these names do not say which column is x, so the first was taken for it");
        }
        reader.is_anchored = true;
        let (mut cells, mut seen) = (CellList::new(reader.memory_limit()), Seen::default());
        for line in lines(text, self.start).filter(|line| !is_empty(line.text)) {
            let added = self.live_cell(reader, text, line, &mut seen).and_then(|cell| {
                let Some((x, y)) = cell else { return Ok(()) };
                seen.add(line, (x, y));
                cells.add(x, y)
            });
            added.map_err(|error| blame(error, text, line.start))?;
        }
        if let Some((line, value)) = seen.thousand.filter(|_| seen.has_plain_number) {
            let message =
                format!("“{}” may be a thousand times what it seems: write it with digits only", excerpt(value));
            return Err(blame(malformed(message), text, line.start));
        }
        sizes.check(reader, text, &[seen.count], &format!("{} pairs", seen.count));
        let doubt = match &self.heading {
            Some(Heading { at, unused, .. }) => {
                unused.as_ref().map(|name| (*at, format!("the column “{}” was not used", excerpt(name))))
            }
            None if self.could_be_table => Some((self.start, MAY_BE_TABLE.into())),
            None => seen.doubt(&sizes.numbers()),
        };
        if let Some((at, doubt)) = doubt {
            reader.warn_at(text, at, &doubt);
        }
        cells.finish()
    }

    fn live_cell<'a>(
        &mut self,
        reader: &mut Reader,
        text: &str,
        line: Line<'a>,
        seen: &mut Seen<'a>,
    ) -> Result<Option<(i64, i64)>> {
        if value::is_comment(line.text) {
            return reader.note(Kind::Life, trim(line.text)).map(|()| None);
        }
        let Some(Heading { layout, columns, width, .. }) = &mut self.heading else {
            let Some(cell) = pair(line.text) else {
                return not_a_pair(reader, text, line, "a list of x and y").map(|()| None);
            };
            text::fields(line.text).for_each(|value| seen.note_spelling(line, value));
            return reader.more_cells(text).map(|()| Some(cell));
        };
        let values: Vec<&str> = layout.raw_values(unframed(line.text)).take(*width + 64).collect();
        let coordinates = [columns.x, columns.y].map(|column| values.get(column).copied().unwrap_or(""));
        if is_prose(line.text) && coordinates.iter().all(|value| coordinate(value).is_none()) {
            return not_a_pair(reader, text, line, "a list of x and y").map(|()| None);
        }
        if values.iter().skip(*width).any(|value| !value.chars().all(is_gap)) {
            return Err(malformed(format!("there are more values than the {width} that the heading names")));
        }
        coordinates.into_iter().for_each(|value| seen.note_spelling(line, value));
        reader.more_cells(text)?;
        columns.live_cell(&values)
    }
}

impl<'a> Seen<'a> {
    fn add(&mut self, line: Line<'a>, (x, y): (i64, i64)) {
        if self.count > 0 {
            self.largest = (self.largest.0.max(x.saturating_abs()), self.largest.1.max(y.saturating_abs()));
        }
        self.first.get_or_insert((line, (x, y)));
        self.last = Some((line, (x, y)));
        self.count += 1;
        self.negatives += i64::from(x < 0 || y < 0);
    }

    fn note_spelling(&mut self, line: Line<'a>, value: &'a str) {
        match value.split_once(['.', ',']) {
            Some((_, "000")) => self.thousand = self.thousand.or(Some((line, value))),
            Some(_) => {}
            None => self.has_plain_number = true,
        }
    }

    /// A size above the pairs, or a mark that ends them, is written just as a cell is.
    fn doubt(&self, sizes: &[i64]) -> Option<(usize, String)> {
        let ((first, (a, b)), (last, end)) = (self.first?, self.last?);
        let (x, y) = self.largest;
        let holds_the_rest = a.min(b) > 0 && ((a >= x && b >= y) || (a >= y && b >= x));
        let (line, what) = match self.negatives {
            _ if self.count < 3 || sizes.contains(&self.count) => return None,
            1 if end == (-1, -1) => (last, "only mark the end"),
            _ if holds_the_rest => (first, "be the board's size"),
            _ => return None,
        };
        Some((line.start, format!("“{}” was read as a cell, but it may {what}", excerpt(trim(line.text)))))
    }
}
