//! The files that most posts hold: RLE, `.cells` and macrocell, with nothing to mend and nothing above them but comments.
//! This is all the detection that the embed build has, so whatever is in doubt is left alone.

use quadlife_core::Rule;

use super::ReadCells;
use crate::codecs::{macrocell, plaintext, rle};
use crate::text::{self, after, any_of, is_comment, lines, only};

/// The format's reader, and where in the text the pattern starts.
pub fn find(text: &str) -> Option<(ReadCells, usize)> {
    let first = text::first_past_comments(text, 0)?;
    let any_comment = |holds: fn(&str) -> bool| lines(&text[..first.start], 0).any(|line| holds(line.text.trim()));
    let mut heading = lines(text, 0)
        .take_while(|line| line.start <= first.start || line.text.trim().is_empty() || is_comment(line.text));
    if any_comment(names_another_format) || heading.any(|line| is_doubtful_rule(line.text)) || needs_mending(text) {
        return None;
    }
    let read: ReadCells = if macrocell::is_first_line(first.text.trim()) {
        macrocell::read
    } else if rle::starts_with_header(&text[first.start..])
        || (starts_runs(&text[first.start..]) && !any_comment(might_hide_a_header))
    {
        rle::read
    } else if plaintext::is_ordinary(text, first.start) && !any_comment(|comment| comment.starts_with('#')) {
        plaintext::read
    } else {
        return None;
    };
    Some((read, first.start))
}

/// In RLE, a `#R` or `#rule` line is only a remark unless it names a rule. A build without the families cannot tell.
fn is_doubtful_rule(line: &str) -> bool {
    let value = after(line.trim(), "#r").map(|rest| rest.trim_start_matches(char::is_alphabetic));
    value.is_some_and(|value| Rule::parse(value.trim_start_matches([':', '=', ' '])).is_err())
}

fn names_another_format(comment: &str) -> bool {
    after(comment, "#Life 1.0").or(after(comment, "#MCell")).is_some()
}

/// As when the line end between a comment and the header is lost.
fn might_hide_a_header(comment: &str) -> bool {
    comment.contains('=') && after(comment, "#CXRLE").is_none()
}

/// Whether a text starts with RLE's cells. With no `$`, a line such as `boo!` may be a title, unless it is all there is.
fn starts_runs(text: &str) -> bool {
    let is_one_row = |runs: &str| only(runs, b"0123456789bo") && any_of(runs, b"o");
    rle::is_line_of_cells(text[..text::line_end(text, 0)].trim())
        || text.trim().strip_suffix('!').is_some_and(is_one_row)
}

/// Whether there is, outside comments, a character that no format uses and some mending looks for.
fn needs_mending(text: &str) -> bool {
    static FOREIGN: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0);
        while byte < 127 {
            table[byte as usize] = match byte {
                b'<' | b'>' | b'|' | b'[' | b'&' | b'`' | b'~' | b'\\' | b'"' | b'\'' => true,
                b'\n' | b'\r' | b'\t' => false,
                _ => byte < b' ',
            };
            byte += 1;
        }
        table
    };
    // V8 swaps in optimised code only between calls, and wasm-opt would inline a direct one.
    let is_plain = std::hint::black_box::<fn(&[u8; 256]) -> bool>(|block| {
        let (mut at, mut any) = (0, false);
        while at < block.len() {
            let is_foreign = |ahead: usize| FOREIGN[block[at + ahead] as usize];
            any |= is_foreign(0) | is_foreign(1) | is_foreign(2) | is_foreign(3);
            at += 4;
        }
        !any
    });
    let (mut at, is_joined) = (0, !text.trim().contains(['\n', '\r']));
    loop {
        while text.as_bytes()[at..].first_chunk().is_some_and(is_plain) {
            at += 256;
        }
        let Some(found) = text.as_bytes()[at..].iter().position(|&byte| FOREIGN[usize::from(byte)]) else {
            return false;
        };
        let start = text::line_start(text, at + found);
        at = text::line_end(text, at + found);
        if is_joined || !(is_comment(&text[start..at]) || macrocell::is_first_line(text[start..at].trim())) {
            return true;
        }
    }
}
