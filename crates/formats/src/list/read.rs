//! Reads a list from the lines of a text.

use quadlife_core::{Cells, Result, excerpt};

use super::find::Heading;
use super::{CellList, Found, MAY_BE_TABLE, is_empty, is_half_a_pair, not_a_pair, pair};
use crate::malformed;
use crate::preamble::Kind;
use crate::reader::Reader;
use crate::sizes::{self, Sizes};
use crate::table::layout::is_gap;
use crate::text::{self, Line, blame, is_prose, lines, trim};
use crate::value::{self, coordinate};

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
    pub fn read(mut self, reader: &mut Reader, text: &str) -> Result<Cells> {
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
            Some(Heading { at, columns, .. }) if columns.y < columns.x && text[*at..].starts_with('#') => {
                Some((*at, "this comment was taken for a heading, so y was read before x".into()))
            }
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
        // Nearly every line of a long list is this plain.
        if self.heading.is_none()
            && text::only(line.text, b"0123456789- ,")
            && let Some(cell) = text::pair(line.text)
        {
            seen.has_plain_number = true;
            return reader.more_cells(text).map(|()| Some(cell));
        }
        if value::is_comment(line.text) {
            return reader.note(Kind::Life, trim(line.text)).map(|()| None);
        }
        let Some(heading) = &mut self.heading else {
            let Some(cell) = pair(line.text) else {
                return not_a_pair(reader, text, line, "a list of x and y").map(|()| None);
            };
            text::fields(line.text).for_each(|value| seen.note_spelling(line, value));
            return reader.more_cells(text).map(|()| Some(cell));
        };
        let (values, Heading { columns, width, .. }) = (heading.values(line.text), &*heading);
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

/// Whether a line is a heading such as `i,j`.
fn names_two_columns(line: &str) -> bool {
    let is_short = text::fields(line).all(|name| name.len() == 1);
    text::fields(line).take(3).count() == 2
        && text::fields(line).all(|name| name.starts_with(char::is_alphabetic))
        && (is_short || text::any_of(line, b",;\t"))
}
