//! Run-length encoding, with Golly's `#CXRLE` line.

mod body;
mod header;
mod write;

use quadlife_core::{Cells, Grid, Rect, Result};

pub use header::starts_with_header;
pub use write::{LINE_WIDTH, write};

use crate::codecs::reader::{Kind, Reader};
use crate::origin::Origin;
use crate::text::{self, any_of, blame, lines, only};
use body::Ending;
use header::Header;

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Rle, text, start)?;
    let header = Header::read(text, start).map_err(|error| blame(error, text, start))?;
    if let Some(rule) = header.rule {
        reader.set_rule(rule).map_err(|error| blame(error, text, text::offset_in(text, rule)))?;
    }
    if header.is_guess {
        reader.warn("the rule ran into the cells with no space between, and was taken to be B3/S23");
    }
    let body_start = comments_after_header(reader, text, header.end, header.rule.is_some())?;
    let corner = reader.position.unwrap_or_else(|| default_corner(reader.rule().grid(), &header));
    let (cells, ending) = body::read(reader, text, body_start, corner)?;
    let end = match ending {
        Ending::Bang { after } => after,
        Ending::Unmarked { at, rows } => {
            if rows == 0 && header.height > 0 {
                return Err(blame(
                    crate::malformed("the header has no cells after it: the file was cut short"),
                    text,
                    start,
                ));
            }
            reader.warn(if rows < header.height {
                "the RLE has no closing “!” and fewer rows than its header says: it was probably cut short"
            } else {
                "the RLE has no closing “!”, so it may have been cut short"
            });
            at
        }
    };
    read_tail(reader, text, end);
    if reader.about.comments.iter().any(|comment| comment.contains("[[")) {
        let grid = reader.own_rule().grid();
        let origin = Origin::in_rle(extent(&text[body_start..end]), grid, reader.generation());
        // Under a caller's rule the cells may lie elsewhere, and the script goes with them.
        let own_corner = reader.position.unwrap_or_else(|| default_corner(grid, &header));
        reader.script_origin = Some(origin.moved(corner.0 - own_corner.0, corner.1 - own_corner.1));
    }
    Ok(cells)
}

/// The width and height that some runs cover, with the dead cells that are written at their edges.
pub fn extent(runs: &str) -> (i64, i64) {
    let (mut count, mut x, mut width, mut height) = (0i64, 0i64, 0, 1i64);
    for byte in lines(runs, 0).filter(|line| !line.text.trim().starts_with('#')).flat_map(|line| line.text.bytes()) {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b'$' => (x, height) = (0, height.saturating_add(std::mem::take(&mut count).max(1))),
            // These start a state's name.
            b'p'..=b'y' => {}
            b'.' | b'A'..=b'Z' | b'a'..=b'z' => x = x.saturating_add(std::mem::take(&mut count).max(1)),
            _ => {}
        }
        width = width.max(x);
    }
    (width.min(Rect::EVERYWHERE.east), height.min(Rect::EVERYWHERE.east))
}

/// Reads runs that another format's reader has rewritten as RLE's, line for line. They have no header and no `!`.
pub fn read_runs(reader: &mut Reader, runs: &str, corner: (i64, i64)) -> Result<Cells> {
    Ok(body::read(reader, runs, 0, corner)?.0)
}

/// Directives count until the first cell, though a header's rule outranks theirs.
fn comments_after_header(reader: &mut Reader, text: &str, end: usize, has_rule: bool) -> Result<usize> {
    for line in lines(text, end) {
        match line.text.trim_start() {
            "" => {}
            note if !note.starts_with('#') => return Ok(line.start),
            note if has_rule && text::after(note, "#r").is_some() => reader.remark(note),
            note => reader.note(Kind::Rle, note).map_err(|error| blame(error, text, line.start))?,
        }
    }
    Ok(text.len())
}

/// Where Golly puts a pattern that gives no position.
fn default_corner(grid: &Grid, header: &Header) -> (i64, i64) {
    let fits = |size: i64, side: i64| size > 0 && (side == 0 || size <= side);
    let is_centred = grid.is_bounded() && fits(header.width, grid.width()) && fits(header.height, grid.height());
    let (width, height) = if is_centred { (header.width, header.height) } else { (grid.width(), grid.height()) };
    (-(width / 2), -(height / 2))
}

/// Old files keep their comments below the cells, and forum posts their viewer scripts.
fn read_tail(reader: &mut Reader, text: &str, end: usize) {
    for line in lines(text, end) {
        let trimmed = line.text.trim();
        if starts_with_header(trimmed) || is_line_of_cells(trimmed) {
            let warning = "there are more cells after the closing “!”: only the first pattern was read";
            return reader.warn_at(text, line.start, warning);
        }
        reader.pass_over(text, line);
        if trimmed.starts_with('#') { reader.remark(trimmed) } else { reader.prose(trimmed) }
    }
}

/// Whether the header at `start` has a rule or cells after it, as a sentence about x and y would not.
pub fn is_true_header(text: &str, start: usize) -> bool {
    Header::read(text, start)
        .map_or(true, |header| header.rule.is_some() || is_cells(text::split_word(&text[header.end..]).0))
}

/// Whether a trimmed line is beyond doubt RLE's cells.
pub fn is_line_of_cells(line: &str) -> bool {
    only(line, b"0123456789bo$!") && line.contains('$') && any_of(line, b"bo")
}

/// Whether a word is cells and could not be part of a rule's name.
fn is_cells(word: &str) -> bool {
    let (cells, end) = text::split_while(word, |c| c != '!');
    let is_item = |byte: u8| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'b' | b'o'..=b'z' | b'.' | b'$');
    let is_marked = !end.is_empty() || any_of(cells, b"$.");
    (is_marked && cells.bytes().all(is_item)) || (only(cells, b"0123456789bo") && cells.contains('o'))
}

/// Whether a word of a text with no header starts some RLE, perhaps damaged. `is_alone` on its line, it needs no `$`.
pub fn resembles_cells(word: &str, is_alone: bool) -> bool {
    let (cells, end) = text::split_while(word, |c| c != '!');
    let usual = cells.bytes().filter(|byte| b"0123456789boBOA.$".contains(byte)).count();
    let has_rows = cells.contains('$') && any_of(cells, b"boxOA") && usual * 2 > cells.len();
    has_rows || (is_alone && end == "!" && usual == cells.len() && any_of(cells, b"oOA"))
}
