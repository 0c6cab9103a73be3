//! Which format a text is in, and where among titles and prose the pattern starts.

use quadlife_core::Result;

use crate::text::{self, Line, after, any_of, is_prose, lines, offset_in, only, trim, words};
use crate::{apgcode, malformed, plaintext, rle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Plaintext,
    Life,
    Macrocell,
    Apgcode,
}

/// How many bytes of prose may come first. Without a bound, a huge file that is no pattern is slow to refuse.
const FURTHEST_START: usize = 1 << 20;

type Found = Option<(Kind, usize)>;

/// The surest sign wins, since prose can look like a little of anything.
pub fn detect(text: &str, is_html: bool) -> Result<(Kind, usize)> {
    if trim(text).is_empty() && !is_html {
        return Err(malformed("the file is empty"));
    }
    let first = first_past_comments(text, 0);
    let end = first.map_or(text.len(), |first| text.len().min(first.start + FURTHEST_START));
    let text = &text[..(0..=end).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)];
    let found = by_first_line(text)?.or_else(|| by_header_within_a_line(text)).or_else(|| by_cells(text, is_html));
    found.ok_or_else(|| {
        malformed(match first.map(|line| trim(line.text)) {
            _ if is_html => "this is an HTML page, not a pattern".into(),
            None => "there are only comments, and no cells".into(),
            Some(line) if after(line, "http").is_some() => {
                "this is a web address, not a pattern: download the file".into()
            }
            Some(line) if after(line, "@RULE").is_some() => "this is a rule table, not a pattern".into(),
            Some(line) => format!(
                "no pattern found: “{}” is not RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode",
                quadlife_core::excerpt(line)
            ),
        })
    })
}

fn first_past_comments(text: &str, from: usize) -> Option<Line<'_>> {
    lines(text, from).find(|line| !trim(line.text).is_empty() && !is_comment(trim(line.text)))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// A line that a format starts with.
fn by_first_line(text: &str) -> Result<Found> {
    for line in lines(text, 0) {
        let trimmed = trim(line.text);
        let kind = if after(trimmed, "[M2]").is_some() {
            Kind::Macrocell
        } else if after(trimmed, "#MCell").is_some() {
            return Err(malformed("this is an MCell file, which is not supported: save a two-state pattern as RLE"));
        } else if after(trimmed, "#Life").is_some_and(|version| trim(version).starts_with("1.0")) {
            // Some RLE files carry this line too.
            let header = first_past_comments(text, line.start).filter(|first| rle::starts_with_header(first.text));
            return Ok(Some(header.map_or((Kind::Life, line.start), |header| (Kind::Rle, header.start))));
        } else if !trimmed.is_empty() && rle::starts_with_header(&text[line.start..]) {
            Kind::Rle
        } else if rle::is_line_of_cells(trimmed) {
            // A header further down would belong to another pattern.
            break;
        } else {
            continue;
        };
        return Ok(Some((kind, line.start)));
    }
    Ok(None)
}

/// An RLE header that shares its line with a title or with comments.
fn by_header_within_a_line(text: &str) -> Found {
    let above_cells = lines(text, 0).take_while(|line| !rle::is_line_of_cells(trim(line.text)));
    for line in above_cells.filter(|line| !trim(line.text).starts_with('!') && line.text.contains('=')) {
        let starts = line.text.bytes().enumerate().filter(|(_, byte)| byte.eq_ignore_ascii_case(&b'x'));
        let mut headers = starts.map(|(at, _)| line.start + at).filter(|&at| rle::starts_with_header(&text[at..]));
        // Each try may read the rest of the line, so they are few.
        if let Some(at) = headers.by_ref().take(8).find(|&at| rle::is_true_header(text, at)) {
            return Some((Kind::Rle, at));
        }
    }
    None
}

/// With no header, the cells themselves must tell.
fn by_cells(text: &str, is_html: bool) -> Found {
    let (mut code, mut first_row, mut rows, mut prose, mut has_blocks) = (None, None, 0, 0, false);
    // The start of the lines just above, if they could be RLE that has not reached a `$`.
    let mut lead_in = None;
    let mut is_ornament = false;
    for line in lines(text, 0) {
        let trimmed = trim(line.text);
        let is_row = plaintext::resembles_row(trimmed);
        // Such as `***` between two paragraphs.
        if is_ornament && !is_row && !trimmed.is_empty() && text::pair(trimmed).is_none() {
            (first_row, rows, is_ornament) = (None, 0, false);
        }
        if trimmed.is_empty() || (is_comment(trimmed) && !is_row) {
            has_blocks |= text::split_word(trimmed).0 == "#P";
            continue;
        }
        if let Some(word) = words(trimmed).find(|word| rle::resembles_cells(word, word.len() == trimmed.len())) {
            let before = &trimmed[..offset_in(trimmed, word)];
            let start =
                if only(before, b"0123456789bo$ ") { lead_in.unwrap_or(line.start) } else { offset_in(text, word) };
            return Some((Kind::Rle, start));
        }
        let leads_in = only(trimmed, b"0123456789bo$ ") && (any_of(trimmed, b"bo$") || lead_in.is_some());
        lead_in = leads_in.then(|| lead_in.unwrap_or(line.start));
        if apgcode::find(trimmed).is_some() {
            code = code.or(Some((Kind::Apgcode, line.start)));
        } else if text::pair(trimmed).is_some() || is_row {
            let kind = if text::pair(trimmed).is_some() { Kind::Life } else { Kind::Plaintext };
            is_ornament = rows == 0 && prose > 0 && is_row && (only(trimmed, b"*_ ") || trimmed.len() == 1);
            first_row = first_row.or(Some((kind, line.start)));
            rows += if !is_html && trimmed.len() > 1 && trimmed.contains('O') { 2 } else { 1 };
        } else {
            prose += usize::from(is_prose(trimmed) || first_row.is_none());
        }
    }
    match first_row {
        // One row amid prose is more likely a rule across the page.
        Some((kind, start)) if rows > 1 || (prose == 0 && code.is_none()) => {
            Some((if has_blocks { Kind::Life } else { kind }, start))
        }
        _ => code.or(lead_in.filter(|_| prose == 1 && any_of(text, b"0123456789")).map(|start| (Kind::Rle, start))),
    }
}
