//! Undoes what editors, forums and chat apps do to a pattern's text, ahead of the parsers.
//!
//! Lines keep their numbers wherever they can, and comments keep their words. A clean file is not copied.

mod encoding;
mod joined;
mod markup;

use std::borrow::Cow;

use quadlife_core::Result;

pub use encoding::decode;

use crate::text::{self, Line, lines, trim, trim_start};
use crate::{macrocell, malformed, with_room};

pub struct Mended<'a> {
    pub text: Cow<'a, str>,
    pub is_html: bool,
}

pub fn mend(text: &str) -> Result<Mended<'_>> {
    let mut text = Cow::Borrowed(text);
    if trim_start(&text).starts_with("{\\rtf") {
        return Err(malformed("this is rich text (RTF), not a pattern: save it as plain text"));
    }
    let mut is_html = false;
    // A lone line may be many lines joined, and then a comment mark does not say where the comment ends.
    let is_joined = is_one_line(&text);
    let is_open = |line: &Line| is_joined || !is_comment(line.text);
    if (has_foreign_marks(&text) || trim_start(&text).starts_with("//")) && !draws_with_marks(&text) {
        if is_joined {
            text = Cow::Owned(markup::without_escaped_line_ends(&text)?);
        }
        if lines(&text, 0).any(|line| is_open(&line) && markup::occurs_in(line.text)) {
            let plain;
            (plain, is_html) = markup::without_tags(&text)?;
            text = Cow::Owned(plain);
        }
        text = Cow::Owned(mend_lines(&text)?);
    }
    if is_one_line(&text)
        && let Some(apart) = joined::split(&text)?
    {
        text = Cow::Owned(apart);
    }
    Ok(Mended { text, is_html })
}

fn is_one_line(text: &str) -> bool {
    let text = trim(text);
    text::line_end(text, 0) == text.len()
}

fn is_comment(line: &str) -> bool {
    text::is_comment(line) || macrocell::is_first_line(trim_start(line))
}

/// Whether a picture's cells are drawn with a mark that mending would take away, as in `~~O~` or `.>.`.
fn draws_with_marks(text: &str) -> bool {
    let is_drawn = |line: &str| {
        let mut symbols = line.chars().filter(|c| !c.is_whitespace());
        let Some(first) = symbols.next() else { return false };
        let Some(second) = symbols.find(|&c| c != first) else { return false };
        let comes_back = symbols.clone().any(|c| c == first);
        // A reply mark is only ever at the start of a line, and a quotation mark only at its ends.
        let is_inside = "~>/`".contains(second) && !"`\"'".contains(first) || ">/".contains(first) && comes_back;
        (is_inside || first == '~') && symbols.all(|c| c == first || c == second)
    };
    lines(text::head(text, 1 << 20), 0).filter(|line| is_drawn(line.text)).nth(1).is_some()
}

/// Whether there is, outside comments, a character that no format uses and some mending looks for.
pub fn has_foreign_marks(text: &str) -> bool {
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
    let (mut at, is_joined) = (0, is_one_line(text));
    loop {
        while text.as_bytes()[at..].first_chunk().is_some_and(is_plain) {
            at += 256;
        }
        let Some(found) = text.as_bytes()[at..].iter().position(|&byte| FOREIGN[usize::from(byte)]) else {
            return false;
        };
        let start = text::line_start(text, at + found);
        at = text::line_end(text, at + found);
        if is_joined || !is_comment(&text[start..at]) {
            return true;
        }
    }
}

fn mend_lines(text: &str) -> Result<String> {
    let mut mended = with_room(text.len() + 1)?;
    let is_joined = is_one_line(text);
    let reply_marks: &[char] = if has_table_bars(text) { &['>'] } else { &['>', '|'] };
    // A viewer script's quotation marks are its own.
    let mut in_script = false;
    for line in lines(text, 0) {
        let line = without_reply_marks(line.text, reply_marks);
        if in_script || (!is_joined && is_comment(line)) {
            mended.push_str(line);
        } else if is_boxed(line) {
            push_plain(&mut mended, &line.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|"));
        } else {
            push_plain(&mut mended, without_quotation_marks(without_fence(line)));
        }
        mended.push('\n');
        in_script = (in_script || trim_start(line).starts_with("[[")) && !text::holds(line, "]]");
    }
    Ok(mended)
}

/// Whether each of a row's cells is in brackets, as in `[ ][X][ ]`. With bars for those, it is a table like any other.
pub fn is_boxed(line: &str) -> bool {
    let mut boxes = trim(line).split_inclusive(']').map(|cell| trim(cell).strip_prefix('[')?.strip_suffix(']'));
    boxes.clone().nth(1).is_some() && boxes.all(|inside| inside.is_some_and(|inside| inside.chars().nth(1).is_none()))
}

/// Whether bars part a table's values or frame it, and so are not reply marks.
fn has_table_bars(text: &str) -> bool {
    let mut lines = lines(text::head(text, 1 << 20), 0).map(|line| without_reply_marks(line.text, &['>', '|']));
    lines.any(|line| line.contains(['|', '│', '┃', '║']) && !is_comment(line) && !text::is_prose(line))
}

/// Mail's and chat's, and a program's comment mark.
fn without_reply_marks<'a>(mut line: &'a str, marks: &[char]) -> &'a str {
    while let Some(rest) = trim_start(line).strip_prefix(marks).or(trim_start(line).strip_prefix("//")) {
        line = rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest);
    }
    line
}

/// A Markdown fence goes, with the language that it names, but not cells that share its line.
fn without_fence(line: &str) -> &str {
    let (fence, rest) = text::split_while(trim_start(line), |c| c == '`' || c == '~');
    let is_language = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text::is_prose(word);
    match fence.len() {
        0..3 => line,
        _ if is_language(trim(rest)) => "",
        _ => rest,
    }
}

/// As in a string from a program, or a spreadsheet's cell.
fn without_quotation_marks(line: &str) -> &str {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    let Some(rest) = trim(line).strip_prefix(QUOTES) else { return line };
    let inside = rest.strip_suffix([',', ';']).unwrap_or(rest);
    // In a row of several values, the marks are those of the first value and not of the line.
    let is_row = inside.split_once(QUOTES).is_some_and(|(value, others)| {
        !text::any_of(value, b"$!=\\") && others.starts_with([',', ';', '|', '\t', ' '])
    });
    if is_row { line } else { inside.strip_suffix(QUOTES).unwrap_or(rest) }
}

/// Never pushes more bytes than `line` has.
fn push_plain(mended: &mut String, line: &str) {
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            // Markdown's escapes, and a program's mark that the line goes on.
            '\\' if matches!(chars.as_str().as_bytes(), [] | [b'$' | b'*' | b'#' | b'!' | b'.' | b'_', ..]) => {}
            '`' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {}
            '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => mended.push('\n'),
            '\u{2010}'..='\u{2014}' | '\u{2212}' => mended.push('-'),
            '…' => mended.push_str("..."),
            // Full-width forms, from East Asian keyboards.
            '\u{ff01}'..='\u{ff5e}' => mended.push(char::from((c as u32 - 0xfee0) as u8)),
            '│' | '┃' | '║' => mended.push('|'),
            _ if c.is_whitespace() && c != '\t' => mended.push(' '),
            _ => mended.push(c),
        }
    }
}
