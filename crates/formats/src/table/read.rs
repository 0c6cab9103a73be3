//! Reads a table from the lines of a text.

use quadlife_core::{Cells, Result};

use super::layout::{Layout, is_border};
use super::style::{Likeness, Style, is_vacant};
use super::{Found, Table};
use crate::plaintext;
use crate::preamble::Kind;
use crate::reader::Reader;
use crate::sizes::{self, Sizes};
use crate::text::{self, Line, blame, is_prose, lines, trim, trim_start};
use crate::value::{Meaning, meaning};

struct Rows<'a> {
    text: &'a str,
    style: Style,
    table: Table<'a>,
    /// The number of values in the first row.
    width: usize,
    /// Empty lines that no row has followed yet: the offset of the first, and how many.
    gap: Option<(usize, u32)>,
    /// The first empty line between rows.
    first_gap: Option<usize>,
    is_double_spaced: bool,
}

impl Found {
    pub fn read(self, reader: &mut Reader, text: &str) -> Result<Cells> {
        let Self { mut style, start, .. } = self;
        let first_row = &text[start..text::line_end(text, start)];
        let width = style.values(first_row).count();
        if style.is_numbered && width == 2 {
            let doubt =
                "the first column was taken for row numbers: if these are x, y and a state, give them that heading";
            reader.warn_at(text, start, doubt);
        }
        let table = Table::new(text, style.layout.is_characters(), reader.memory_limit());
        let mut rows = Rows { text, style, table, width, gap: None, first_gap: None, is_double_spaced: true };
        let mut vacant_rows = 0;
        let sizes = Sizes::above(reader, Kind::Plaintext, text, start, |reader, line| {
            vacant_rows = if is_vacant(rows.style.inside(line.text)) { vacant_rows + 1 } else { 0 };
            rows.take_heading(reader, line)
        })?;
        let corner = plaintext::corner(reader, &text[..start]);
        for line in lines(text, start) {
            rows.read_line(reader, line).map_err(|error| blame(error, text, line.start))?;
        }
        rows.settle_gaps(reader, start);
        let mut table = rows.table;
        if let [across, down, ..] = sizes.numbers()[..] {
            wrap_to_size(reader, &mut table, across, down)?;
        }
        let cells = table.finish(reader, corner)?;
        let (width, height) = (i64::from(table.width()), i64::from(table.height));
        let drawn_width = first_row.chars().count() as i64;
        let figures = [width, rows.width as i64, drawn_width, height, height + vacant_rows, cells.population() as i64];
        sizes.check(reader, text, &figures, &format!("{height} rows of {width}"));
        reader.centred(cells)
    }
}

/// Some programs write all the values in one line, or one to a line, and leave the rows to the size.
fn wrap_to_size(reader: &mut Reader, table: &mut Table, width: i64, height: i64) -> Result<()> {
    if !table.is_one_line() || width.min(height) < 2 || width * height != table.cells.len() as i64 {
        return Ok(());
    }
    if width != height {
        let warning = format!("the values were laid out {width} wide and {height} high, and not the other way about");
        reader.warn_at(table.text, table.rows[0].at as usize, &warning);
    }
    table.wrap(width as u32)
}

impl Rows<'_> {
    /// Whether a line above the first row belongs to the table, though it is not cells.
    fn take_heading(&mut self, reader: &mut Reader, line: Line) -> bool {
        if self.is_border(line) || is_vacant(self.style.inside(line.text)) || self.style.is_column_labels(line.text) {
            return true;
        }
        if sizes::in_line(line.text).is_none() && self.might_be_row(line, false) {
            reader.warn_unread(self.text, line);
        }
        false
    }

    fn is_border(&self, line: Line) -> bool {
        self.style.is_framed && is_border(line.text)
    }

    /// Whether a line that is not read as a row is enough like one to be worth a warning.
    fn might_be_row(&mut self, line: Line, is_below: bool) -> bool {
        let tally = self.style.tally(line.text);
        let is_as_wide = tally.values == self.width.min(1 << 12) && self.width > 1;
        match self.style.layout {
            // Above the rows, as many words are the columns' names.
            Layout::Fields(..) => is_as_wide && (tally.cells > 0 || (is_below && tally.filled == tally.values)),
            _ => is_as_wide && tally.usual > 0 && !is_prose(line.text),
        }
    }

    fn read_line(&mut self, reader: &mut Reader, line: Line) -> Result<()> {
        let (text, inside) = (self.text, self.style.inside(line.text));
        // In a table with tabs or with spaces for its dead cells, a line of those is a row like any other.
        let is_spelled_out = line.text.contains('\t') || (self.table.is_picture && line.text.len() == self.width);
        if trim(line.text).is_empty() && !is_spelled_out {
            self.gap.get_or_insert((line.start, 0)).1 += 1;
        } else if self.is_border(line) {
            // It is no row.
        } else if is_vacant(inside) {
            self.end_gap();
            self.table.add_dead_row();
        } else if self.style.is_comment(line.text) {
            if self.might_be_row(line, true) {
                reader.warn_unread(text, line);
            }
            reader.note(Kind::Plaintext, trim(line.text))?;
        } else if self.add_row(line)? {
            reader.more_cells(text)?;
        } else if sizes::in_line(line.text).is_some() {
            reader.warn_unread(text, line);
            reader.end_cells(line);
        } else {
            if self.might_be_row(line, true) {
                reader.warn_unread(text, line);
            }
            let stray = self.style.values(line.text).find(|value| meaning(value) == Meaning::Unknown);
            reader.not_cells(text, line, text::unexpected(stray.unwrap_or(line.text), "a row of cells"))?;
        }
        Ok(())
    }

    /// Says whether the line was a row.
    fn add_row(&mut self, line: Line) -> Result<bool> {
        let inside = self.style.inside(line.text);
        let indent = if self.table.is_picture { inside.chars().take_while(|c| c.is_whitespace()).count() } else { 0 };
        // Judging a line takes several times as long as reading it, and nearly all need no judging.
        if self.gap.is_none() && self.table.add_familiar_row(line.start, indent, self.style.values(line.text))? {
            self.is_double_spaced = false;
            return Ok(true);
        }
        if !self.is_row(line) {
            return Ok(false);
        }
        self.end_gap();
        self.table.add_row(line.start, indent, self.style.values(line.text)).map(|()| true)
    }

    fn is_row(&mut self, line: Line) -> bool {
        match self.style.likeness(line.text) {
            // Such as `0 0`, which ends the input of some programs.
            Likeness::Row if sizes::in_line(line.text).is_some() => {
                let symbols = || self.table.symbols.iter();
                symbols().any(|symbol| text::is_digits(&symbol.spelling))
                    || symbols().all(|symbol| symbol.meaning != Meaning::Alive)
                    || symbols().all(|symbol| symbol.meaning != Meaning::Dead)
            }
            Likeness::Row => true,
            // A few numbers below the rows are a setting, or the size of a second board.
            Likeness::Damaged => {
                sizes::in_line(line.text).is_none_or(|_| self.style.tally(line.text).values >= self.width)
            }
            Likeness::Other => false,
        }
    }

    /// A row has come, so the empty lines above it are dead rows.
    fn end_gap(&mut self) {
        let gap = self.gap.take();
        self.is_double_spaced &= self.table.height == 0 || gap.is_some_and(|(_, lines)| lines == 1);
        if let Some((at, lines)) = gap {
            self.first_gap.get_or_insert(at);
            self.table.height += lines;
        }
    }

    fn settle_gaps(&mut self, reader: &mut Reader, start: usize) {
        let table = &mut self.table;
        let Some(at) = self.first_gap.filter(|&at| table.rows.last().is_some_and(|last| at < last.at as usize)) else {
            return;
        };
        let is_padded = table.rows.iter().all(|row| row.length as usize == self.width) && table.symbols.len() > 1;
        let warning = if self.is_double_spaced && table.rows.len() > 2 && table.is_picture {
            "every other line is empty, and was read as a row of dead cells: check that this was meant"
        } else if self.is_double_spaced && table.rows.len() > 2 {
            table.close_up();
            "every other line is empty, and was not read as a row: check that this was meant"
        } else if !table.is_picture || (is_padded && !trim_start(&self.text[..start]).starts_with('!')) {
            "this empty line was read as a row of dead cells, though it may part two boards"
        } else {
            return;
        };
        reader.warn_at(self.text, at, warning);
    }
}
