//! The runs themselves.

use quadlife_core::tree::RunBuilder;
use quadlife_core::{Cells, Code, Error, Result};

use crate::codecs::reader::{MOST_CELLS, Reader, too_many_cells};
use crate::malformed;
use crate::text::{self, any_of, blame, line_end, line_start, lines};

pub enum Ending {
    Bang { after: usize },
    Unmarked { at: usize, rows: i64 },
}

// What a byte means. The low four bits are the length of a run whose letter comes next.
const NO_LETTER: u8 = 0x10;
const DIGIT: u8 = 0x40;
const LINE_END: u8 = NO_LETTER | 1;
const DEAD: u8 = 1;
const ALIVE: u8 = 0x21;
const OTHER: u8 = 0x80;

/// The most bytes that one call of the quick reader takes. They make at most 4.5 cells each.
const STRETCH: usize = 224;

/// Longer than the world is wide.
const LONGEST_RUN: u64 = 1 << 62;

/// Reads from `start`, with the first cell at `corner`.
pub fn read(reader: &mut Reader, text: &str, start: usize, corner: (i64, i64)) -> Result<(Cells, Ending)> {
    let comments = reader.about.comments.len();
    let mut body = Body::new(reader, text, start, corner);
    let error = match body.read() {
        Ok(ending) => return Ok((body.finish()?, ending)),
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
            return Ok((body.finish()?, ending));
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
    /// Where a stretch of short runs is spread out, a byte for each cell.
    cells: [u8; 1024 + 32],
    /// For the lowest bit of a state, and for as many higher ones as have been met.
    builder: RunBuilder,
    higher: Vec<RunBuilder>,
    corner: (i64, i64),
    /// Where the next run starts.
    x: i64,
    y: i64,
    population: u64,
    /// The count so far, and 1 while it has no digits: their sum is the run's length.
    count: u64,
    bare: u64,
    has_zero_count: bool,
}

impl<'a, 'b> Body<'a, 'b> {
    fn new(reader: &'a mut Reader<'b>, text: &'a str, start: usize, corner: (i64, i64)) -> Self {
        let meanings = std::array::from_fn(|byte| match byte as u8 {
            digit @ b'1'..=b'9' => DIGIT | NO_LETTER | (digit - b'0'),
            b'\n' | b'\r' => LINE_END,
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
            cells: [0; 1024 + 32],
            builder,
            higher: Vec::new(),
            corner,
            x,
            y,
            population: 0,
            count: 0,
            bare: 1,
            has_zero_count: false,
        }
    }

    fn finish(self) -> Result<Cells> {
        if self.higher.is_empty() {
            return self.builder.finish().map(Cells::from);
        }
        Cells::from_planes(
            [self.builder].into_iter().chain(self.higher).map(RunBuilder::finish).collect::<Result<_>>()?,
        )
    }

    fn read(&mut self) -> Result<Ending> {
        // V8 swaps in optimised code only between calls, and wasm-opt would inline a direct one.
        let read_short_runs = std::hint::black_box::<fn(&mut Self) -> Result<()>>(Self::read_short_runs);
        let ending = loop {
            read_short_runs(self)?;
            let Some(&byte) = self.text.as_bytes().get(self.at) else {
                if self.bare == 0 {
                    self.at = self.text.trim_end().len();
                    return Err(malformed("the RLE ends in the middle of a run: it was cut short"));
                }
                let row_is_begun = self.x != self.corner.0;
                break Ending::Unmarked {
                    at: self.at,
                    rows: self.y.saturating_sub(self.corner.1).saturating_add(row_is_begun.into()),
                };
            };
            match (byte, self.meanings[usize::from(byte)]) {
                (_, meaning @ (DEAD | ALIVE)) => self.run((meaning == ALIVE).into())?,
                // A count that is too large stays too large, and never wraps.
                (b'0'..=b'9', _) => {
                    (self.count, self.bare) = (self.count.min(1 << 60) * 10 + u64::from(byte - b'0'), 0);
                }
                // A count may be split by a line end, or by the space that replaced one.
                (b'\n' | b'\r' | b' ' | b'\t', _) => {}
                (b'$', _) => self.end_rows()?,
                (b'!', _) => break Ending::Bang { after: self.at + 1 },
                _ => self.read_rare(byte)?,
            }
            self.at += 1;
        };
        if self.has_zero_count {
            self.reader.warn("a run has a count of 0, and was read as no cells");
        }
        Ok(ending)
    }

    /// Reads a stretch of runs whose counts have at most one digit, which is nearly all of a dense pattern.
    ///
    /// In a soup, digits and letters come in no order that a processor could predict, so both take the same path.
    /// Each writes nine cells, a byte apiece, and the next overwrites those that were too many.
    fn read_short_runs(&mut self) -> Result<()> {
        if self.bare == 0 {
            return Ok(());
        }
        let bytes = &self.text.as_bytes()[self.at..];
        let (most, cells) = (bytes.len().min(STRETCH), &mut self.cells);
        let (mut used, mut filled, mut before) = (0, 0, u32::from(DEAD));
        while used < most {
            let meaning = u32::from(self.meanings[bytes[used] as usize]);
            // Only a letter may follow a digit.
            if meaning & (u32::from(OTHER) | (before & u32::from(DIGIT)) >> 2) != 0 {
                break;
            }
            let eight = (u64::from(meaning >> 5 & 1) * 0x0101_0101_0101_0101).to_le_bytes();
            if let Some(next) = cells[filled % 1024..].first_chunk_mut() {
                *next = eight;
            }
            cells[filled % 1024 + 8] = eight[0];
            filled += (before & 15 & (meaning >> 4 & 1).wrapping_sub(1)) as usize;
            (used, before) = (used + 1, meaning);
        }
        // A last digit is left for the caller.
        self.at += used - usize::from(before & u32::from(DIGIT) != 0);
        let mut first = 0;
        while first < filled {
            let (length, mut bits) = ((filled - first).min(32), 0);
            for (byte, eight) in self.cells[first..first + 32].as_chunks().0.iter().enumerate() {
                // The product gathers the low bit of each byte into the top one.
                bits |= u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * byte);
            }
            self.add((bits & ((1 << length) - 1)) as u32, length as i64)?;
            first += 32;
        }
        Ok(())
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

    /// Adds up to 32 cells, with the first in bit 0.
    #[inline(always)]
    fn add(&mut self, bits: u32, length: i64) -> Result<()> {
        self.builder.bits(self.x, self.y, bits)?;
        self.population += u64::from(bits.count_ones());
        self.x = self.x.saturating_add(length);
        if self.population > MOST_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    fn run(&mut self, state: u8) -> Result<()> {
        let length = self.take_length()?;
        if state != 0 {
            if length > MOST_CELLS {
                let message =
                    format!("the pattern is too large: a run of {length} live cells passes the limit of 2^31");
                return Err(Error::new(Code::Limit, message));
            }
            self.population += length;
            while u16::from(state) >> (1 + self.higher.len()) != 0 {
                self.higher.push(RunBuilder::new(self.reader.memory_limit()));
            }
            for (bit, plane) in [&mut self.builder].into_iter().chain(&mut self.higher).enumerate() {
                if state >> bit & 1 != 0 {
                    plane.run(self.x, self.y, length as i64)?;
                }
            }
        }
        self.add(0, length as i64)
    }

    fn end_rows(&mut self) -> Result<()> {
        let rows = self.take_length()?;
        if rows != 0 {
            (self.x, self.y) = (self.corner.0, self.y.saturating_add(rows as i64));
        }
        Ok(())
    }

    /// Leaves `at` on the last byte that it used.
    #[cold]
    fn read_rare(&mut self, byte: u8) -> Result<()> {
        let (text, at) = (self.text, self.at);
        // Where states take two letters, a line may have been broken between them.
        let rest = &text.as_bytes()[at + 1..];
        let rest = if self.reader.states() > 26 && byte.is_ascii_lowercase() { rest.trim_ascii_start() } else { rest };
        let state = match (byte, rest.first()) {
            (b'#', _) if text[line_start(text, at)..at].trim().is_empty() => {
                let end = line_end(text, at);
                self.reader.remark(&text[at..end]);
                self.at = end - 1;
                return Ok(());
            }
            (b'p'..=b'y', Some(&letter @ b'A'..=b'X')) => {
                self.at = text.len() - rest.len();
                self.reader.state(u64::from(byte - b'o') * 24 + u64::from(letter - b'@'), &text[at..=self.at])?
            }
            // Synthesis files pick out cells with other letters.
            (b'p'..=b'z', _) if !self.starts_prose() => 1,
            (b'A'..=b'X', _) => {
                let state = match byte {
                    b'B' | b'O' | b'X' if self.is_in_capitals() => (byte != b'B').into(),
                    _ => self.reader.state(u64::from(byte - b'@'), &text[at..=at])?,
                };
                self.meanings[usize::from(byte)] = [DEAD, ALIVE, OTHER][usize::from(state.min(2))];
                state
            }
            _ => {
                let length = text[at..].chars().next().map_or(0, char::len_utf8);
                return Err(text::unexpected(&text[at..at + length], "RLE"));
            }
        };
        self.run(state)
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
        self.reader.states() == 2 && {
            let cells = text::split_while(&self.text[self.start..], |c| c != '!' && c != '#').0;
            any_of(cells, b"oO") && !any_of(cells, b".A")
        }
    }
}
