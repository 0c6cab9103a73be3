//! The files that most posts hold: RLE, `.cells` and macrocell, in UTF-8, with nothing to mend and nothing above them
//! but comments. This is all the detection that a plain embed's build has, so whatever is in doubt is left alone.

use quadlife_core::{HAS_STATES, IS_GENERAL};

use crate::text::{self, after, any_of, lines, only, trim};
use crate::{ReadCells, macrocell, mend, plaintext, rle};

/// The reader, the text, and where in it the pattern starts.
pub fn find(bytes: &[u8]) -> Option<(ReadCells, &str, usize)> {
    let text = str::from_utf8(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok()?;
    let first = text::first_past_comments(text, 0)?;
    let line = trim(first.text);
    let any_comment = |holds: fn(&str) -> bool| lines(&text[..first.start], 0).any(|line| holds(trim(line.text)));
    if any_comment(names_another_format)
        || (!cfg!(feature = "scripts") && may_have_script(text))
        || (!HAS_STATES && may_name_a_family(text))
        || mend::has_foreign_marks(text)
    {
        return None;
    }
    let read: ReadCells = if macrocell::is_first_line(line) {
        macrocell::read
    } else if rle::starts_with_header(&text[first.start..])
        || (starts_runs(&text[first.start..]) && !any_comment(might_hide_a_header))
    {
        rle::read
    } else if IS_GENERAL
        && plaintext::is_ordinary(text, first.start)
        && !any_comment(|comment| comment.starts_with('#'))
    {
        plaintext::read
    } else {
        return None;
    };
    Some((read, text, first.start))
}

fn may_have_script(text: &str) -> bool {
    text.contains("[[")
}

/// In RLE, such a line is a remark unless it names a rule, and a build with no families cannot tell.
fn may_name_a_family(text: &str) -> bool {
    let is_macrocell = macrocell::is_first_line(text);
    lines(text, 0).any(|line| after(trim(line.text), if is_macrocell { "#ru" } else { "#r" }).is_some())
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
    rle::is_line_of_cells(trim(&text[..text::line_end(text, 0)]))
        || trim(text).strip_suffix('!').is_some_and(is_one_row)
}
