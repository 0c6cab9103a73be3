//! Undoes what editors, forums and chat apps do to a pattern's text.
//!
//! Lines keep their numbers wherever they can, and comments keep their words.

mod joined;
mod markup;

use std::borrow::Cow;

use quadlife_core::Result;

use crate::malformed;

pub struct Mended {
    /// Its lines all end in `\n`.
    pub text: String,
    /// Whether it had HTML's tags.
    pub is_html: bool,
}

pub fn mend(text: &str) -> Result<Mended> {
    if text.trim_start().starts_with("{\\rtf") {
        return Err(malformed("this is rich text (RTF), not a pattern: save it as plain text"));
    }
    // Without a byte order mark that an editor took for letters, padding, or DOS's end-of-file mark.
    let mut text = Cow::Borrowed(text.trim_start_matches("ï»¿").trim_end_matches(['\0', '\u{1a}']));
    if text.contains('\r') {
        // The first is CRLF that was converted to CRLF again.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    // A lone line may be many lines joined, and then a comment's mark does not say where the comment ends.
    let (is_joined, mut is_html) = (is_one_line(&text), false);
    if is_joined {
        text = with_line_ends_unescaped(&text).into();
    }
    if text.lines().any(|line| (is_joined || !is_comment(line)) && markup::occurs_in(line)) {
        let plain;
        (plain, is_html) = markup::without_tags(&text);
        text = plain.into();
    }
    let text = mend_lines(&text);
    let apart = is_one_line(&text).then(|| joined::split(&text)).flatten();
    Ok(Mended { text: apart.unwrap_or(text), is_html })
}

fn is_one_line(text: &str) -> bool {
    !text.trim().contains('\n')
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!']) || line.trim_start().starts_with("[M2]")
}

/// Turns `\n` and `\r\n`, as a program's string has them, into line ends. A viewer script's labels keep theirs.
fn with_line_ends_unescaped(line: &str) -> String {
    let line = without_quotation_marks(line);
    let (pattern, script) = line.split_at(line.find("[[").filter(|_| !line.starts_with('#')).unwrap_or(line.len()));
    pattern.replace("\\r\\n", "\n").replace("\\n", "\n") + script
}

fn mend_lines(text: &str) -> String {
    let (mut mended, is_joined) = (String::with_capacity(text.len() + 1), is_one_line(text));
    // A viewer script's quotation marks are its own.
    let mut is_in_script = false;
    for line in text.lines().map(without_reply_marks) {
        if is_in_script || (!is_joined && is_comment(line)) {
            mended.push_str(line);
        } else if !is_fence(line) {
            push_plain(&mut mended, without_quotation_marks(line));
        }
        mended.push('\n');
        is_in_script = (is_in_script || line.trim_start().starts_with("[[")) && !line.contains("]]");
    }
    mended
}

/// Mail's and chat's, and a program's comment mark. A line that has more bars is a table's row.
fn without_reply_marks(mut line: &str) -> &str {
    let marks: &[&str] = if line.matches('|').nth(1).is_some() { &[">", "//"] } else { &[">", "//", "|"] };
    while let Some(rest) = marks.iter().find_map(|mark| line.trim_start().strip_prefix(mark)) {
        line = rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest);
    }
    line
}

/// Whether a line is a Markdown fence, perhaps with the name of a language.
fn is_fence(line: &str) -> bool {
    let language = line.trim().trim_start_matches(['`', '~']).trim();
    let is_name =
        language.bytes().all(|byte| byte.is_ascii_alphanumeric()) && language.contains(|c| !"boxOX01".contains(c));
    ["```", "~~~"].iter().any(|fence| line.trim().starts_with(fence)) && (language.is_empty() || is_name)
}

/// As in a string from a program, or a spreadsheet's cell.
fn without_quotation_marks(line: &str) -> &str {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    let Some(rest) = line.trim().strip_prefix(QUOTES) else { return line };
    let inside = rest.strip_suffix([',', ';']).unwrap_or(rest);
    // In a row of several values, the marks are those of the first value and not of the line.
    let is_row = inside.split_once(QUOTES).is_some_and(|(value, others)| {
        !value.contains(['$', '!', '=', '\\']) && others.starts_with([',', ';', '|', '\t', ' '])
    });
    if is_row { line } else { inside.strip_suffix(QUOTES).unwrap_or(rest) }
}

/// Pushes a line as a plain keyboard would have typed it.
fn push_plain(mended: &mut String, line: &str) {
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            // Markdown's escapes, and a program's mark that the line goes on.
            '\\' if matches!(chars.as_str().as_bytes(), [] | [b'$' | b'*' | b'#' | b'!' | b'.' | b'_', ..]) => {}
            // Marks that cannot be seen.
            '`'
            | '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'
            | '\u{fe0f}'
            | '\u{feff}' => {}
            '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => mended.push('\n'),
            '\u{2010}'..='\u{2014}' | '\u{2212}' => mended.push('-'),
            '…' => mended.push_str("..."),
            '│' | '┃' | '║' => mended.push('|'),
            _ if c.is_whitespace() && c != '\t' => mended.push(' '),
            _ => mended.push(c),
        }
    }
}
