//! Whether a text is a list, and where it starts.

use super::{Column, Columns, could_be_table, is_empty, must_be_table, pair};
use crate::sizes;
use crate::table::layout::{DELIMITERS, Layout, unframed};
use crate::text::{self, Line, is_prose, lines, only};
use crate::value::{self, coordinate};

pub struct Found {
    /// The offset of the first cell's line.
    pub start: usize,
    pub(super) heading: Option<Heading>,
    pub(super) could_be_table: bool,
}

/// The line that names the columns.
pub struct Heading {
    pub at: usize,
    pub layout: Layout,
    pub columns: Columns,
    pub width: usize,
    /// The name of a column that might have mattered, such as `generation`.
    pub unused: Option<String>,
}

impl Heading {
    /// Two names only give an order, so the pairs below them may be written in another way.
    pub fn values<'a>(&mut self, line: &'a str) -> Vec<&'a str> {
        let values: Vec<&str> = self.layout.raw_values(unframed(line)).take(self.width + 64).collect();
        let is_as_headed = values.iter().any(|value| value.is_empty())
            || (values.len() == 2 && values.iter().all(|value| coordinate(value).is_some()));
        if self.width == 2 && !is_as_headed && pair(line).is_some() { text::fields(line).collect() } else { values }
    }
}

/// Whether a line is no more than the names of x and y, as `(row, col)` is.
pub fn names_a_pair(line: &str) -> bool {
    let is_words = line.chars().all(|c| c.is_alphabetic() || "()[], _".contains(c));
    is_words && heading(Line { text: line, start: 0 }).is_some_and(|heading| heading.width == 2)
}

/// `text` is the opening of the file.
pub fn find(text: &str) -> Option<Found> {
    under_heading(text).or_else(|| bare(text))
}

fn filled_lines(text: &str, from: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text, from).filter(|line| !is_empty(line.text))
}

fn under_heading(text: &str) -> Option<Found> {
    let has_coordinate = |line: &Line| text::fields(line.text).take(64).any(|field| coordinate(field).is_some());
    let above_cells = filled_lines(text, 0)
        .take_while(|line| value::is_comment(line.text) || is_prose(line.text) || pair(line.text).is_none());
    let mut candidates: Vec<Line> = above_cells.filter(|line| line.text.len() < 1000).take(100).collect();
    candidates.sort_by_key(|line| value::is_comment(line.text));
    candidates.into_iter().find_map(|line| {
        let mut heading = heading(line)?;
        let below = filled_lines(text, line.start).skip(1).filter(|line| !value::is_comment(line.text));
        let mut is_cell = |line: &Line| {
            let values = heading.values(line.text);
            values.len() >= heading.width
                && [heading.columns.x, heading.columns.y].iter().any(|&at| coordinate(values[at]).is_some())
        };
        // The first rows may be the damaged ones.
        below.clone().take(3).find(|line| is_cell(line))?;
        let first = below.clone().find(|line| has_coordinate(line) || !is_prose(line.text))?;
        Some(Found { start: first.start, heading: Some(heading), could_be_table: false })
    })
}

fn heading(line: Line) -> Option<Heading> {
    // NumPy writes its heading as a comment.
    let names = unframed(line.text.strip_prefix('#').unwrap_or(line.text));
    let names =
        text::trim(names).strip_prefix(['(', '[']).and_then(|names| names.strip_suffix([')', ']'])).unwrap_or(names);
    let mut layout =
        DELIMITERS.into_iter().find(|&delimiter| names.contains(delimiter)).map_or(Layout::Words, Layout::fields);
    let mut names: Vec<&str> = layout.raw_values(names).collect();
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    let kinds: Vec<Column> = names.iter().map(|name| Column::named(name)).collect();
    let columns = Columns::of(&kinds)?;
    let is_unused = |at: usize| kinds[at] == Column::Other || (kinds[at] == Column::State && columns.state != Some(at));
    let unused = (0..names.len()).find(|&at| is_unused(at)).map(|at| names[at].into());
    Some(Heading { at: line.start, layout, columns, width: names.len(), unused })
}

/// With no heading, most lines that are not words must be pairs.
fn bare(text: &str) -> Option<Found> {
    let lines: Vec<Line> = filled_lines(text, 0).filter(|line| !value::is_comment(line.text)).collect();
    let (above, rows) = lines.split_at(first_cell(&lines)?);
    let pairs: Vec<(i64, i64)> = rows.iter().filter_map(|line| pair(line.text)).collect();
    let is_other = |line: &&Line| pair(line.text).is_none() && !is_prose(line.text);
    let is_size = |line: &&Line| sizes::in_line(line.text).is_some();
    let others = above.iter().filter(|line| !is_size(line)).chain(rows).filter(is_other).count();
    // A picture that is drawn with `1` and spaces has such rows as `11 1`.
    let is_ones = |line: &Line| only(line.text, b"1 \t,;");
    let has_ones = rows[1..].iter().all(|line| is_ones(line) || is_prose(line.text));
    let is_drawn_in_ones = has_ones && lines.iter().any(|line| is_ones(line) && pair(line.text).is_none());
    // The first pair may be a table's size.
    let is_table = must_be_table(&pairs) || must_be_table(&pairs[1..]) || (could_be_table(&pairs) && others > 0);
    // One pair is a list only if it is all there is, since a picture's rows may pass for comments or for rules.
    let is_alone = text::lines(text, 0).all(|line| {
        let is_drawn = only(line.text, b"#!.+-_0,; \t") && text::any_of(line.text, b"#!+");
        !is_drawn && (value::is_comment(line.text) || !is_prose(line.text))
    });
    let is_list = pairs.len() > others && (pairs.len() > 1 || is_alone) && !is_table && !is_drawn_in_ones;
    let could_be_table = could_be_table(&pairs) || (has_ones && is_ones(&rows[0]));
    is_list.then(|| Found { start: rows[0].start, heading: None, could_be_table })
}

/// The index of the first pair, unless that is a size and the number of cells follows it.
fn first_cell(lines: &[Line]) -> Option<usize> {
    let first = lines.iter().position(|line| pair(line.text).is_some())?;
    let [_, count, rest @ ..] = &lines[first..] else { return Some(first) };
    let pairs = rest.iter().take_while(|line| pair(line.text).is_some()).count() as i64;
    // The lines may be only the opening of a long list.
    let counts_them = |count: i64| pairs > 0 && (count == pairs || (count > pairs && pairs > 10_000));
    let is_sized = matches!(sizes::in_line(count.text).as_deref(), Some(&[count]) if counts_them(count));
    Some(if is_sized { first + 2 } else { first })
}
