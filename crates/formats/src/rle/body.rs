//! The runs themselves.

use quadlife_core::rule::States;
use quadlife_core::tree::RunBuilder;
use quadlife_core::{Code, Error, Result, Tree};

use crate::malformed;
use crate::reader::{MOST_CELLS, Reader, too_many_cells};
use crate::text::{self, any_of, blame, line_end, line_start, lines, trim};

pub enum Ending {
    Mark { after: usize },
    Unmarked { at: usize, rows: i64 },
}

// What a byte means: a digit's value with `DIGIT`, or one of the others.
const DIGIT: u8 = 0x10;
const DEAD: u8 = 0;
const ALIVE: u8 = 0x20;
const OTHER: u8 = 0x80;

/// Longer than the world is wide.
const LONGEST_RUN: u64 = 1 << 62;

/// Reads from `start`, with the first cell at `corner`.
pub fn read(reader: &mut Reader, text: &str, start: usize, corner: (i64, i64)) -> Result<(Tree, Ending)> {
    let comments = reader.about.comments.len();
    let mut body = Body::new(reader, text, start, corner);
    let error = match body.read() {
        Ok(ending) => return Ok((body.builder.finish()?, ending)),
        Err(error) => error,
    };
    // With no `!`, only a failure shows where prose starts, and its first letters have passed for cells by then.
    let (at, line) = (body.at, line_start(text, body.at));
    drop(body);
    let has_cells = |line: text::Line| text::words(line.text).any(|word| super::resembles_cells(word, true));
    if error.code == Code::Format
        && line > start
        && text::is_prose(&text[line..line_end(text, at)])
        && !lines(text, line).any(has_cells)
    {
        reader.about.comments.truncate(comments);
        let mut body = Body::new(reader, &text[..line], start, corner);
        if let Ok(ending) = body.read() {
            return Ok((body.builder.finish()?, ending));
        }
    }
    Err(blame(error, text, at))
}

struct Body<'a, 'b> {
    reader: &'a mut Reader<'b>,
    text: &'a str,
    start: usize,
    at: usize,
    /// Letters join this table as they are first met, so that the loop needs no thought about rules or case.
    meanings: [u8; 256],
    builder: RunBuilder,
    corner: (i64, i64),
    /// The cells in hand: `filled` of them, with bit 0 at (`x`, `y`).
    x: i64,
    y: i64,
    bits: u64,
    filled: u64,
    population: u64,
    /// The count so far, and 1 while it has no digits: their sum is the run's length.
    count: u64,
    bare: u64,
    has_zero_count: bool,
}

impl<'a, 'b> Body<'a, 'b> {
    fn new(reader: &'a mut Reader<'b>, text: &'a str, start: usize, corner: (i64, i64)) -> Self {
        let meanings = std::array::from_fn(|byte| match byte as u8 {
            digit @ b'0'..=b'9' => DIGIT | (digit - b'0'),
            b'b' | b'.' => DEAD,
            b'o' | b'A' => ALIVE,
            _ => OTHER,
        });
        let builder = RunBuilder::new(reader.memory_limit());
        let (x, y) = corner;
        Self {
            reader,
            text,
            start,
            at: start,
            meanings,
            builder,
            corner,
            x,
            y,
            bits: 0,
            filled: 0,
            population: 0,
            count: 0,
            bare: 1,
            has_zero_count: false,
        }
    }

    fn read(&mut self) -> Result<Ending> {
        let ending = loop {
            self.read_short_runs();
            let Some(&byte) = self.text.as_bytes().get(self.at) else {
                if self.bare == 0 {
                    self.at = self.text.trim_end().len();
                    return Err(malformed("the RLE ends in the middle of a run: it was cut short"));
                }
                let row_is_begun = self.x != self.corner.0 || self.filled != 0;
                break Ending::Unmarked {
                    at: self.at,
                    rows: self.y.saturating_sub(self.corner.1).saturating_add(row_is_begun.into()),
                };
            };
            match (byte, self.meanings[usize::from(byte)]) {
                (_, meaning @ (DEAD | ALIVE)) => self.run(meaning == ALIVE)?,
                // A count may be split by a line end, or by the space that replaced one.
                (b'\n' | b'\r' | b' ' | b'\t', _) => {}
                (b'$', _) => self.end_rows()?,
                (b'!', _) => break Ending::Mark { after: self.at + 1 },
                _ => self.read_rare(byte)?,
            }
            self.at += 1;
        };
        if self.has_zero_count {
            self.reader.warn("a run has a count of 0, and was read as no cells");
        }
        self.flush()?;
        Ok(ending)
    }

    /// Reads while the runs fit in the word in hand. In a soup, digits and letters come in no order that a
    /// processor could predict, so both take the same path and masks choose between them.
    fn read_short_runs(&mut self) {
        let Self { mut at, mut bits, mut filled, mut count, mut bare, mut has_zero_count, .. } = *self;
        while let Some(&byte) = self.text.as_bytes().get(at) {
            let meaning = u64::from(self.meanings[usize::from(byte)]);
            let is_digit = meaning >> 4 & 1;
            let length = (count + bare) & is_digit.wrapping_sub(1);
            if (meaning >= OTHER.into()) | (filled + length > 32) {
                break;
            }
            has_zero_count |= length | is_digit == 0;
            bits |= ((meaning >> 5 << length) - (meaning >> 5)) << filled;
            filled += length;
            // A count that is too large stays too large, and never wraps.
            count = (count.min(1 << 60) * 10 + (meaning & 15)) & is_digit.wrapping_neg();
            bare = is_digit ^ 1;
            at += 1;
        }
        (self.at, self.bits, self.filled, self.count, self.bare) = (at, bits, filled, count, bare);
        self.has_zero_count = has_zero_count;
    }

    fn take_length(&mut self) -> Result<u64> {
        let length = self.count + self.bare;
        (self.count, self.bare) = (0, 1);
        self.has_zero_count |= length == 0;
        if length > LONGEST_RUN {
            return Err(Error::new(Code::Limit, "a run count is too large: coordinates end at ±2^60"));
        }
        Ok(length)
    }

    fn flush(&mut self) -> Result<()> {
        self.builder.bits(self.x, self.y, self.bits as u32)?;
        self.population += u64::from(self.bits.count_ones());
        (self.x, self.bits, self.filled) = (self.x.saturating_add(self.filled as i64), 0, 0);
        if self.population > MOST_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    fn run(&mut self, alive: bool) -> Result<()> {
        let length = self.take_length()?;
        self.flush()?;
        if length <= 32 {
            (self.bits, self.filled) = ((u64::from(alive) << length) - u64::from(alive), length);
            return Ok(());
        }
        if alive {
            if length > MOST_CELLS {
                let message =
                    format!("the pattern is too large: a run of {length} live cells passes the limit of 2^31");
                return Err(Error::new(Code::Limit, message));
            }
            self.population += length;
            self.builder.run(self.x, self.y, length as i64)?;
        }
        self.x = self.x.saturating_add(length as i64);
        Ok(())
    }

    fn end_rows(&mut self) -> Result<()> {
        let rows = self.take_length()?;
        self.flush()?;
        if rows != 0 {
            (self.x, self.y) = (self.corner.0, self.y.saturating_add(rows as i64));
        }
        Ok(())
    }

    /// Leaves `at` on the last byte that it used.
    #[cold]
    fn read_rare(&mut self, byte: u8) -> Result<()> {
        let (text, at) = (self.text, self.at);
        let alive = match (byte, text.as_bytes().get(at + 1)) {
            (b'#', _) if trim(&text[line_start(text, at)..at]).is_empty() => {
                let end = line_end(text, at);
                self.reader.remark(&text[at..end]);
                self.at = end - 1;
                return Ok(());
            }
            (b'p'..=b'y', Some(&letter @ b'A'..=b'X')) => {
                self.at += 1;
                self.reader.is_alive(u64::from(byte - b'o') * 24 + u64::from(letter - b'@'), &text[at..at + 2])?
            }
            // Synthesis files pick out cells with other letters.
            (b'p'..=b'z', _) if !self.starts_prose() => true,
            (b'A'..=b'X', _) => {
                let alive = match byte {
                    b'B' | b'O' | b'X' if self.is_in_capitals() => byte != b'B',
                    _ => self.reader.is_alive(u64::from(byte - b'@'), &text[at..=at])?,
                };
                self.meanings[usize::from(byte)] = if alive { ALIVE } else { DEAD };
                alive
            }
            _ => {
                let length = text[at..].chars().next().map_or(0, char::len_utf8);
                return Err(text::unexpected(&text[at..at + length], "RLE"));
            }
        };
        self.run(alive)
    }

    /// Whether a line starts here that is words, though all its letters might be cells.
    fn starts_prose(&self) -> bool {
        self.text[..self.at].ends_with(['\n', '\r']) && {
            let line = &self.text[self.at..line_end(self.text, self.at)];
            !any_of(line, b"0123456789$!") && text::is_prose(line)
        }
    }

    /// Whether `B` and `O` are `b` and `o`, and not states 2 and 15.
    fn is_in_capitals(&self) -> bool {
        let cells = text::split_while(&self.text[self.start..], |c| c != '!' && c != '#').0;
        self.reader.states == States::Two && any_of(cells, b"oO") && !any_of(cells, b".A")
    }
}
