//! A table of values, one for each cell: a picture, a CSV grid, or an array of rows.
//!
//! `find` works out how a text is drawn and `read` goes through its lines. The rows, from there or from an array,
//! gather in a [`Table`], since no row can tell alone which value means a live cell.

mod find;
pub mod layout;
mod legend;
mod read;
mod style;

use quadlife_core::tree::RunBuilder;
use quadlife_core::{Result, Tree};

pub use find::{Found, find};

use crate::reader::Reader;
use crate::text::blame;
use crate::value::meaning;
use crate::{out_of_memory, plaintext, push_within};
use legend::{Legend, Spread, Symbol, third_value};

const BLANK: u8 = 0;

/// Its numbers are small, as a file may have a row for every two bytes.
struct Row {
    /// Its offset in the text.
    at: u32,
    y: u32,
    /// The spaces before a picture's row, which are dead cells only if no symbol is.
    indent: u32,
    /// Up to the last value that is not blank.
    length: u32,
}

pub struct Table<'a> {
    text: &'a str,
    /// Whether its values are a picture's characters. Only a picture may leave out the dead cells that end a row.
    is_picture: bool,
    symbols: Vec<Symbol>,
    /// The cell for each symbol of one byte, which nearly all are.
    cell_by_byte: [Option<u8>; 128],
    /// Row after row: for each cell, `BLANK` or 1 more than its symbol's index.
    cells: Vec<u8>,
    rows: Vec<Row>,
    height: u32,
    memory_limit: usize,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, is_picture: bool, memory_limit: usize) -> Self {
        Self {
            text,
            is_picture,
            symbols: Vec::new(),
            cell_by_byte: [None; 128],
            cells: Vec::new(),
            rows: Vec::new(),
            height: 0,
            memory_limit,
        }
    }

    /// `at` is the row's offset in the text. Each value is in its one spelling.
    pub fn add_row<V: AsRef<str>>(&mut self, at: usize, indent: usize, values: impl Iterator<Item = V>) -> Result<()> {
        let start = self.cells.len();
        for value in values {
            let cell = self.cell_for(value.as_ref()).map_or_else(|| self.add_symbol(value.as_ref(), at), Ok)?;
            self.add_cell(cell)?;
        }
        self.end_row(at, indent, start)
    }

    /// As `add_row`, but only if the rows above have all its values. Says whether they do.
    fn add_familiar_row<'v>(
        &mut self,
        at: usize,
        indent: usize,
        values: impl Iterator<Item = &'v str>,
    ) -> Result<bool> {
        let start = self.cells.len();
        for value in values {
            let Some(cell) = self.cell_for(value) else {
                self.cells.truncate(start);
                return Ok(false);
            };
            self.add_cell(cell)?;
        }
        self.end_row(at, indent, start).map(|()| true)
    }

    #[inline]
    fn cell_for(&self, value: &str) -> Option<u8> {
        match value.as_bytes() {
            [] => Some(BLANK),
            &[byte] => self.cell_by_byte[usize::from(byte)],
            _ => (1..).zip(&self.symbols).find(|(_, symbol)| symbol.spelling == value).map(|(cell, _)| cell),
        }
    }

    fn add_symbol(&mut self, value: &str, at: usize) -> Result<u8> {
        self.symbols.push(Symbol { spelling: value.into(), meaning: meaning(value), count: 0, at });
        self.refuse_third_value(false)?;
        let cell = self.symbols.len() as u8;
        if let &[byte] = value.as_bytes() {
            self.cell_by_byte[usize::from(byte)] = Some(cell);
        }
        Ok(cell)
    }

    #[inline]
    fn add_cell(&mut self, cell: u8) -> Result<()> {
        self.cells.try_reserve(1).map_err(|_| out_of_memory())?;
        self.cells.push(cell);
        Ok(())
    }

    /// The row's cells are those from `start` on.
    fn end_row(&mut self, at: usize, indent: usize, start: usize) -> Result<()> {
        let length = self.cells[start..].iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1);
        self.cells.truncate(start + length);
        for &cell in self.cells[start..].iter().filter(|&&cell| cell != BLANK) {
            self.symbols[usize::from(cell) - 1].count += 1;
        }
        let row = Row { at: at as u32, y: self.height, indent: indent as u32, length: length as u32 };
        self.height += 1;
        if length > 0 { push_within(&mut self.rows, row, self.memory_limit) } else { Ok(()) }
    }

    fn refuse_third_value(&self, has_blanks: bool) -> Result<()> {
        third_value(&self.symbols, has_blanks).map_or(Ok(()), |(error, at)| Err(blame(error, self.text, at)))
    }

    fn add_dead_row(&mut self) {
        self.height += 1;
    }

    /// Takes out every second row, where those are all empty.
    fn close_up(&mut self) {
        self.rows.iter_mut().for_each(|row| row.y /= 2);
        self.height = self.height.div_ceil(2);
    }

    /// Lays all the values out again, `width` to a row.
    pub fn wrap(&mut self, width: u32) -> Result<()> {
        let (at, count) = (self.rows.first().map_or(0, |row| row.at), self.cells.len() as u32);
        self.rows.clear();
        self.height = count.div_ceil(width);
        (0..self.height).try_for_each(|y| {
            push_within(
                &mut self.rows,
                Row { at, y, indent: 0, length: width.min(count - y * width) },
                self.memory_limit,
            )
        })
    }

    fn width(&self) -> u32 {
        self.rows.iter().map(|row| row.length).max().unwrap_or(0)
    }

    fn is_one_line(&self) -> bool {
        self.height == 1 || self.width() == 1
    }

    fn rows(&self) -> impl Iterator<Item = (&Row, &[u8])> + Clone {
        self.rows.iter().scan(self.cells.as_slice(), |rest, row| Some((row, rest.split_off(..row.length as usize)?)))
    }

    /// The live cells, with the first row's start at `corner`.
    pub fn finish(&self, reader: &mut Reader, (west, north): (i64, i64)) -> Result<Tree> {
        let least_indent = self.rows.iter().map(|row| row.indent).min().unwrap_or(0);
        let filled = |cells: &[u8]| cells.iter().filter(|&&cell| cell != BLANK).count();
        let first_filled = self.rows().next().map(|(_, cells)| filled(cells));
        let spread = Spread {
            has_blanks: self.cells.contains(&BLANK) || self.rows.iter().any(|row| row.indent != least_indent),
            is_uneven: self.rows().any(|(_, cells)| Some(filled(cells)) != first_filled),
        };
        self.refuse_third_value(spread.has_blanks)?;
        let legend = Legend::of(&self.symbols, spread);
        if let Some(doubt) = &legend.doubt {
            reader.warn_at(self.text, self.symbols.last().map_or(0, |symbol| symbol.at), doubt);
        }
        let mut lives = [false; 256];
        for (lives, symbol) in lives[1..].iter_mut().zip(&self.symbols) {
            *lives = legend.alive.iter().any(|alive| alive.spelling == symbol.spelling);
        }
        let blanks_are_the_dead = legend.alive.len() == self.symbols.len();
        if let Some((row, doubt)) = if blanks_are_the_dead { self.doubt_in_spacing() } else { self.doubt_in_rows() } {
            reader.warn_at(self.text, row.at as usize, &doubt);
        }
        let mut builder = RunBuilder::new(self.memory_limit);
        for (row, cells) in self.rows() {
            let indent = if blanks_are_the_dead { row.indent - least_indent } else { 0 };
            let start = (west + i64::from(indent), north + i64::from(row.y));
            plaintext::add_row(&mut builder, start, cells, |cell| lives[usize::from(cell)])
                .map_err(|error| blame(error, self.text, row.at as usize))?;
        }
        builder.finish()
    }

    /// Where dead cells have a symbol, a row that is unlike the others has probably lost or gained something.
    fn doubt_in_rows(&self) -> Option<(&Row, String)> {
        let first = self.rows.first()?;
        if let Some(row) = self.rows.iter().find(|row| row.indent != first.indent) {
            return Some((
                row,
                "the rows are indented unevenly: the spaces before them were not counted as cells".into(),
            ));
        }
        if let Some((row, _)) = self.rows().find(|(_, cells)| cells.contains(&BLANK)) {
            return Some((row, "there are blanks among the values, which were read as dead cells".into()));
        }
        if self.is_one_line() && self.cells.len() >= 9 {
            return Some((
                first,
                "the values make a single row or column: if they are a grid, its size is missing".into(),
            ));
        }
        let usual = self.rows[self.rows.len() / 2].length;
        let may_be_short = self.is_picture && !self.symbols.iter().any(|symbol| symbol.spelling == "1");
        match self.rows.iter().find(|row| row.length != usual) {
            Some(row) if !may_be_short => {
                Some((row, format!("this row has {} values, where others have {usual}", row.length)))
            }
            _ => self.doubt_in_spacing(),
        }
    }

    /// A terminal's characters are tall, so programs print each cell twice, or with a space after it.
    fn doubt_in_spacing(&self) -> Option<(&Row, String)> {
        let first = self.rows.first().filter(|_| self.is_picture && self.rows.len() >= 3 && self.width() >= 5)?;
        let rows = self.rows().filter(|(row, _)| row.indent % 2 == first.indent % 2);
        let all_pairs = |holds: fn(&[u8]) -> bool| {
            rows.clone().filter(|(_, cells)| cells.chunks(2).all(holds)).count() == self.rows.len()
        };
        // Patterns made of blocks have their rows twice as well.
        let is_blocks = self
            .rows()
            .zip(self.rows().skip(1))
            .step_by(2)
            .all(|(upper, lower)| (upper.0.indent, upper.1) == (lower.0.indent, lower.1));
        let is_spaced = all_pairs(|pair| pair.len() == 1 || pair[1] == BLANK);
        let is_doubled = !is_blocks && all_pairs(|pair| pair.len() == 2 && pair[0] == pair[1]);
        (is_spaced || is_doubled).then(|| {
            (first, "the picture may have two characters for each cell, but each character was read as a cell".into())
        })
    }
}
