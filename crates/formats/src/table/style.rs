//! How one table is written, and so which lines are its rows.

use super::layout::{Layout, is_gap, unframed};
use crate::text::{self, is_prose, trim};
use crate::value::{self, Meaning, meaning, number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Row,
    /// A row with a value that is no cell. It is not passed over, but refused.
    Damaged,
    Other,
}

pub struct Style {
    pub layout: Layout,
    pub is_framed: bool,
    /// Whether each row starts with its number.
    pub is_numbered: bool,
    /// The blank columns before the table, in a spreadsheet.
    pub margin: usize,
    /// The values that its rows are seen to have. Any whose meaning is unknown is a cell only by being here.
    pub symbols: Vec<String>,
}

/// What the values of one line are like.
#[derive(Default)]
pub struct Tally<'a> {
    pub values: usize,
    /// Whether a blank comes before another value.
    pub has_blanks: bool,
    /// Those that are not blank. Each count below is of these.
    pub filled: usize,
    /// Those that can be cells.
    pub cells: usize,
    /// Those that are among the style's symbols.
    pub usual: usize,
    pub numbers: usize,
    /// Numbers and single characters.
    pub short: usize,
    /// The first three that differ.
    pub distinct: Vec<&'a str>,
}

impl Style {
    pub fn new(layout: Layout, is_framed: bool) -> Self {
        Self { layout, is_framed, is_numbered: false, margin: 0, symbols: Vec::new() }
    }

    pub fn inside<'a>(&self, line: &'a str) -> &'a str {
        if self.is_framed { unframed(line) } else { line }
    }

    pub fn values<'a>(&mut self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        values(&mut self.layout, if self.is_framed { unframed(line) } else { line }, self.is_numbered, self.margin)
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.symbols.iter().any(|known| known == symbol)
    }

    pub fn tally<'a>(&mut self, line: &'a str) -> Tally<'a> {
        let (mut tally, line) = (Tally::default(), self.inside(line));
        // The start of a very long line speaks for the rest.
        for value in values(&mut self.layout, line, self.is_numbered, self.margin).take(1 << 12) {
            tally.values += 1;
            if value.is_empty() {
                continue;
            }
            let (is_usual, is_number) = (self.symbols.iter().any(|known| known == value), number(value).is_some());
            tally.filled += 1;
            tally.has_blanks = tally.filled < tally.values;
            tally.cells += usize::from(is_usual || meaning(value) != Meaning::Unknown);
            tally.usual += usize::from(is_usual || matches!(value, "." | "O" | "*"));
            tally.numbers += usize::from(is_number);
            tally.short += usize::from(is_number || value.chars().nth(1).is_none());
            if tally.distinct.len() < 3 && !tally.distinct.contains(&value) {
                tally.distinct.push(value);
            }
        }
        tally
    }

    pub fn likeness(&mut self, line: &str) -> Likeness {
        let Tally { values, filled, cells, usual, numbers, short, distinct, .. } = self.tally(line);
        let is_damaged = || match self.layout {
            Layout::Characters => usual * 2 > filled && !is_prose(line),
            Layout::Words => values > 1 && (usual * 2 > filled || numbers == filled),
            Layout::Fields(..) => {
                values > 1 && (cells * 2 > filled || numbers == filled || (short == filled && distinct.len() < 3))
            }
        };
        if cells == filled {
            Likeness::Row
        } else if is_damaged() {
            Likeness::Damaged
        } else {
            Likeness::Other
        }
    }

    /// Whether a line starts with `#` or `!`, and that is not one of this table's cells.
    pub fn is_comment(&mut self, line: &str) -> bool {
        let line = trim(line);
        value::is_comment(line)
            && !(self.has(&line[..1]) && self.tally(line).distinct.iter().all(|value| self.has(value)))
    }

    /// Whether a line names the columns `0 1 2`, `1 2 3` or `A B C`, as spreadsheets and data frames do.
    pub fn is_column_labels(&mut self, line: &str) -> bool {
        let line = self.inside(line);
        let labels: Vec<&str> = self.layout.values(line).filter(|label| !label.is_empty()).take(10).collect();
        let follow =
            |run: &str| labels.iter().zip(run.split(' ')).all(|(label, next)| label.eq_ignore_ascii_case(next));
        !self.layout.is_characters()
            && labels.len() >= 3
            && ["0 1 2 3 4", "1 2 3 4 5", "a b c d e"].into_iter().any(follow)
    }
}

fn values<'a>(layout: &mut Layout, line: &'a str, is_numbered: bool, margin: usize) -> impl Iterator<Item = &'a str> {
    // Whatever is not the label that was expected stays, to be judged as a value.
    let is_label = move |column: usize, value: &str| {
        (column < margin && value.is_empty()) || (column == 0 && is_numbered && text::is_digits(value))
    };
    layout.values(line).enumerate().filter(move |&(column, value)| !is_label(column, value)).map(|(_, value)| value)
}

/// Whether a line has nothing but dashes and gaps. Within a table, it is a dead row.
pub fn is_vacant(line: &str) -> bool {
    line.chars().all(|c| c == '-' || is_gap(c))
}
