//! Which format a text is in, and where among titles and prose the pattern starts.
//!
//! The surest sign wins, since prose can look like a little of anything.

use quadlife_core::{Cells, Code, Error, Result, excerpt};

use crate::mend::{self, Mended};
use crate::reader::Reader;
use crate::text::{self, after, any_of, first_past_comments, is_comment, lines, offset_in, only, trim, words};
use crate::{ReadCells, apgcode, array, dblife, library, life, list, macrocell, malformed, mcell, pbm, rle, table};

/// How many bytes of prose may come first. Without a bound, a huge file that is no pattern is slow to refuse.
pub const FURTHEST_START: usize = 1 << 20;

/// What RLE has before its first `$`.
const RUNS: &[u8] = b"0123456789bo ";

pub enum Found {
    At(ReadCells, usize),
    List(list::Found),
    Table(table::Found),
}

impl Found {
    pub fn read(self, reader: &mut Reader, text: &str) -> Result<Cells> {
        match self {
            Self::At(read, start) => read(reader, text, start),
            Self::List(list) => list.read(reader, text),
            Self::Table(table) => table.read(reader, text),
        }
    }
}

pub fn read(reader: &mut Reader, bytes: &[u8]) -> Result<Cells> {
    if let Some(image) = pbm::Image::in_binary(bytes) {
        return image.read(reader);
    }
    let typed = mend::decode(bytes)?;
    let Mended { text, is_html } = mend::mend(&typed)?;
    reader.keeps_prose = !is_html;
    let opening = opening(&text);
    if let Some(found) = by_first_line(opening) {
        return found.read(reader, &text);
    }
    // Mending takes away an array's quotation marks, so this is given the text as it was typed.
    if let Some(cells) = array::read(reader, &typed)? {
        return Ok(cells);
    }
    match (by_cells(&text, opening, is_html), library::named_by(opening)) {
        (Some(found), _) => found.read(reader, &text),
        (None, Some(Ok(entry))) if !is_html => {
            let cells = library::read(reader, entry)?;
            reader.centred(cells)
        }
        (None, _) if opening.len() < text.len() && !is_html => {
            Err(Error::new(Code::Limit, "no pattern starts within the limit of 1 MiB of text above it"))
        }
        (None, named) => Err(no_pattern(opening, is_html, named.and_then(Result::err))),
    }
}

/// For a text that is a string within an array.
pub fn find(text: &str) -> Option<Found> {
    let opening = opening(text);
    by_first_line(opening).or_else(|| by_cells(text, opening, false))
}

/// The part of a text in which a pattern may start.
pub fn opening(text: &str) -> &str {
    text::head(text, first_past_comments(text, 0).map_or(0, |first| first.start) + FURTHEST_START)
}

fn no_pattern(text: &str, is_html: bool, as_a_name: Option<Error>) -> Error {
    malformed(match first_past_comments(text, 0).map(|line| trim(line.text)) {
        _ if is_html => "this is an HTML page, not a pattern".into(),
        None if trim(text).is_empty() => "the file is empty".into(),
        None => "there are only comments, and no cells".into(),
        Some(line) if after(line, "http").is_some() => "this is a web address, not a pattern: download the file".into(),
        Some(line) => match as_a_name {
            Some(error) => format!("no pattern found, and {}", error.message),
            None => format!(
                "no pattern found: “{}” starts no known format, grid of two values or list of x and y",
                excerpt(line)
            ),
        },
    })
}

/// A line that a format starts with.
fn by_first_line(text: &str) -> Option<Found> {
    for line in lines(text, 0) {
        let trimmed = trim(line.text);
        let read: ReadCells = if macrocell::is_first_line(trimmed) {
            macrocell::read
        } else if after(trimmed, "#MCell").is_some() {
            mcell::read
        } else if !trimmed.is_empty() && pbm::starts_image(&text[line.start..]) {
            pbm::read
        } else if after(trimmed, "#Life").is_some_and(|version| trim(version).starts_with("1.0")) {
            // Some RLE files carry this line too.
            let header = first_past_comments(text, line.start).filter(|first| rle::starts_with_header(first.text));
            return Some(header.map_or(Found::At(life::read, line.start), |header| Found::At(rle::read, header.start)));
        } else if !trimmed.is_empty() && rle::starts_with_header(&text[line.start..]) {
            rle::read
        } else if rle::is_line_of_cells(trimmed) {
            // A header further down would belong to another pattern.
            break;
        } else {
            continue;
        };
        return Some(Found::At(read, line.start));
    }
    None
}

/// With no first line to go by, the cells themselves must tell.
fn by_cells(text: &str, opening: &str, is_html: bool) -> Option<Found> {
    if let Some(start) = header_within_a_line(opening).or_else(|| runs(text, opening)) {
        return Some(Found::At(rle::read, start));
    }
    if let Some(start) = dblife::find(opening) {
        return Some(Found::At(dblife::read, start));
    }
    let code = lines(opening, 0).find(|line| apgcode::find(trim(line.text)).is_some());
    // A large board may be empty for a long way down.
    let table = || table::find(text::head(text, opening.len() + 8 * FURTHEST_START), is_html);
    let board = list::find(opening).map(Found::List).or_else(|| table().map(Found::Table));
    let has_blocks =
        || lines(opening, 0).any(|line| text::split_word(line.text).0 == "#P" || life::includes_a_file(line.text));
    match (board, code) {
        (Some(Found::Table(table)), Some(code)) if table.is_one_row => Some(Found::At(apgcode::read, code.start)),
        (Some(Found::List(list::Found { start, .. }) | Found::Table(table::Found { start, .. })), _)
            if has_blocks() =>
        {
            Some(Found::At(life::read, start))
        }
        (board, code) => board.or(code.map(|code| Found::At(apgcode::read, code.start))),
    }
}

/// An RLE header that shares its line with a title or with comments.
fn header_within_a_line(text: &str) -> Option<usize> {
    let above_cells = lines(text, 0).take_while(|line| !rle::is_line_of_cells(trim(line.text)));
    above_cells.filter(|line| !trim(line.text).starts_with('!') && line.text.contains('=')).find_map(|line| {
        let starts = line.text.bytes().enumerate().filter(|(_, byte)| byte.eq_ignore_ascii_case(&b'x'));
        let headers = starts.map(|(at, _)| line.start + at).filter(|&at| rle::starts_with_header(&text[at..]));
        // Each try may read the rest of the line, so they are few.
        headers.take(8).find(|&at| rle::is_true_header(text, at))
    })
}

/// Where RLE with no header starts.
fn runs(text: &str, opening: &str) -> Option<usize> {
    // The start of the lines just above, if they could be RLE that has not reached a `$`.
    let mut lead_in = None;
    for line in lines(opening, 0) {
        let trimmed = trim(line.text);
        if trimmed.is_empty() || is_comment(trimmed) {
            continue;
        }
        if let Some(word) = words(trimmed).find(|word| rle::resembles_cells(word, word.len() == trimmed.len())) {
            // It may be a string in a program.
            let word = word.trim_start_matches(['"', '\'']);
            let before = &trimmed[..offset_in(trimmed, word)];
            let is_whole_line = only(before, b"0123456789bo$ ");
            return Some(if is_whole_line { lead_in.unwrap_or(line.start) } else { offset_in(text, word) });
        }
        let starts_runs = only(trimmed, b"0123456789bo$ ") && any_of(trimmed, b"bo$");
        if starts_runs && lead_in.is_none() && is_long_first_row(text, line.start) {
            return Some(line.start);
        }
        lead_in = (starts_runs || (lead_in.is_some() && only(trimmed, RUNS))).then(|| lead_in.unwrap_or(line.start));
    }
    None
}

/// Whether runs lead from `start` to a `$` or `!`, however far away, or else to the end with a count among them.
fn is_long_first_row(text: &str, start: usize) -> bool {
    let is_run = |byte: u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b' ' | b'\n' | b'\r');
    let (row, rest) = text[start..].split_at(text[start..].bytes().take_while(|&byte| is_run(byte)).count());
    if rest.is_empty() {
        let is_counted = row.as_bytes().windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'b' | b'o']));
        return is_counted && first_past_comments(text, 0).is_some_and(|first| first.start == start);
    }
    // On a line of its own, the `!` may start a comment below a picture.
    let ends_runs = rest.starts_with(['$', '!']) && (row.ends_with(['b', 'o']) || row.contains('b'));
    ends_runs && row.contains('o') && only(&rest[..text::line_end(rest, 0)], b"0123456789bo$! ")
}
