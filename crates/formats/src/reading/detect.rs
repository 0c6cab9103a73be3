//! Which format a text is in, and where among titles and prose the pattern starts.
//!
//! The surest sign wins, since prose can look like a little of anything.

use quadlife_core::{Cells, Code, Error, Result, excerpt};
use quadlife_guess::{Guess, Json, Mended};

use super::ReadCells;
use crate::codecs::reader::{Kind, Reader};
use crate::codecs::{dblife, life, macrocell, mcell, pbm, plaintext, rle};
use crate::text::{self, Line, after, any_of, blame, first_past_comments, is_comment, lines, offset_in, only, words};
use crate::{apgcode, library, malformed};

/// How many bytes of prose may come first. Without a bound, a huge file that is no pattern is slow to refuse.
const FURTHEST_START: usize = 1 << 20;

/// What RLE has before its first `$`.
const RUNS: &[u8] = b"0123456789bo ";

pub fn read(reader: &mut Reader, typed: &str) -> Result<Cells> {
    let Mended { text, is_html } = quadlife_guess::mend(typed)?;
    reader.keeps_prose = !is_html;
    if let Some((read, start)) = by_first_line(opening(&text)) {
        return read(reader, &text, start);
    }
    // Mending takes away an array's quotation marks, so this is given the text as it was typed.
    match quadlife_guess::from_json(typed, reader.memory_limit()).filter(|json| json.is_ok() || !is_html) {
        Some(Ok(json)) => {
            lines(opening(typed), 0).take(1000).for_each(|line| reader.look_for_rule(line.text));
            read_json(reader, json)
        }
        // The brackets may be only a remark beside some RLE.
        Some(Err(error)) => runs(&text, opening(&text)).map_or(Err(error), |start| rle::read(reader, &text, start)),
        None => read_by_cells(reader, &text, is_html),
    }
}

/// With no first line to go by, the cells themselves must tell.
fn read_by_cells(reader: &mut Reader, text: &str, is_html: bool) -> Result<Cells> {
    let opening = opening(text);
    if let Some(start) = header_within_a_line(opening).or_else(|| runs(text, opening)) {
        return rle::read(reader, text, start);
    }
    if let Some(start) = dblife::find(opening) {
        return dblife::read(reader, text, start);
    }
    let named = library::named_by(opening).filter(|_| !is_html);
    if let Some(Ok(entry)) = named {
        let cells = library::read(reader, entry)?;
        return reader.centred(cells);
    }
    if let Some(block) = lines(opening, 0).find(|line| life::starts_block(line.text)) {
        return life::read(reader, text, block.start);
    }
    let code = lines(opening, 0).find(|line| apgcode::find(line.text.trim()).is_some());
    match (quadlife_guess::guess(text, opening.len(), reader.memory_limit()), code) {
        // A code above a picture is only its title.
        (Ok(Some(guess)), _) if code.is_none_or(|code| code.start < guess.start) => take_guess(reader, text, guess),
        (_, Some(code)) => apgcode::read(reader, text, code.start),
        (Err(error), None) => Err(error),
        _ if opening.len() < text.len() && !is_html => {
            Err(Error::new(Code::Limit, "no pattern starts within the limit of 1 MiB of text above it"))
        }
        _ => Err(no_pattern(opening, is_html, named.and_then(Result::err))),
    }
}

/// Reads the notes around a table or a list, which may give its rule and its place.
fn take_guess(reader: &mut Reader, text: &str, guess: Guess) -> Result<Cells> {
    for note in guess.notes {
        let line = Line { text: note, start: offset_in(text, note) };
        reader.pass_over(text, line);
        if line.start < guess.start || is_comment(note) {
            let kind = if guess.is_list { Kind::Life } else { Kind::Plaintext };
            reader.note(kind, note.trim()).map_err(|error| blame(error, text, line.start))?;
        } else {
            reader.look_for_rule(note);
            reader.prose(note);
        }
    }
    for (line, warning) in guess.warnings {
        reader.warn_of_line(line, &warning);
    }
    reader.is_anchored |= guess.is_list;
    let (dx, dy) = if guess.is_list { (0, 0) } else { plaintext::corner(reader, &text[..guess.start]) };
    reader.centred(guess.cells.moved(dx, dy)?)
}

fn read_json(reader: &mut Reader, Json { board, name, author, description, rule }: Json) -> Result<Cells> {
    // As a file's lines would give them, so that they are the same once saved.
    let one_line = |words: Option<String>| text::head(&words.unwrap_or_default(), 8000).replace(char::is_control, " ");
    reader.credit(false, &one_line(name));
    reader.credit(true, &one_line(author));
    lines(&description.unwrap_or_default(), 0).for_each(|line| reader.comment(line.text));
    rule.map_or(Ok(()), |rule| reader.set_rule(&rule))?;
    if board.is_empty() {
        return Ok(Cells::default());
    }
    let board = quadlife_guess::mend(&board)?.text;
    reader.within_array(|reader| match by_first_line(opening(&board)) {
        Some((read, start)) => read(reader, &board, start),
        None => read_by_cells(reader, &board, false),
    })
}

/// The part of a text in which a pattern may start.
fn opening(text: &str) -> &str {
    text::head(text, first_past_comments(text, 0).map_or(0, |first| first.start) + FURTHEST_START)
}

fn no_pattern(text: &str, is_html: bool, as_a_name: Option<Error>) -> Error {
    malformed(match first_past_comments(text, 0).map(|line| line.text.trim()) {
        _ if is_html => "this is an HTML page, not a pattern".into(),
        None if text.trim().is_empty() => "the file is empty".into(),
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
fn by_first_line(text: &str) -> Option<(ReadCells, usize)> {
    for line in lines(text, 0) {
        let trimmed = line.text.trim();
        let read: ReadCells = if macrocell::is_first_line(trimmed) {
            macrocell::read
        } else if after(trimmed, "#MCell").is_some() {
            mcell::read
        } else if !trimmed.is_empty() && pbm::starts_image(&text[line.start..]) {
            pbm::read
        } else if after(trimmed, "#Life").is_some_and(|version| version.trim().starts_with("1.0")) {
            // Some RLE files carry this line too.
            let header = first_past_comments(text, line.start).filter(|first| rle::starts_with_header(first.text));
            return Some(header.map_or((life::read as ReadCells, line.start), |header| (rle::read, header.start)));
        } else if !trimmed.is_empty() && rle::starts_with_header(&text[line.start..]) {
            rle::read
        } else if rle::is_line_of_cells(trimmed) {
            // A header further down would belong to another pattern.
            break;
        } else {
            continue;
        };
        return Some((read, line.start));
    }
    None
}

/// An RLE header that shares its line with a title or with comments.
fn header_within_a_line(text: &str) -> Option<usize> {
    let above_cells = lines(text, 0).take_while(|line| !rle::is_line_of_cells(line.text.trim()));
    above_cells.filter(|line| !line.text.trim().starts_with('!') && line.text.contains('=')).find_map(|line| {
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
        let trimmed = line.text.trim();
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
