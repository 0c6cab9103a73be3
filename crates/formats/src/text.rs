//! Lines, words and numbers.

use quadlife_core::{Error, excerpt};

use crate::malformed;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without its line end.
    pub text: &'a str,
    /// Its offset in the whole text.
    pub start: usize,
}

/// Lines, whichever way they end.
#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let (start, end) = (self.at, line_end(self.text, self.at));
        self.at = end + line_break(&self.text.as_bytes()[end..]);
        (start < self.text.len()).then(|| Line { text: &self.text[start..end], start })
    }
}

pub fn lines(text: &str, from: usize) -> Lines<'_> {
    Lines { text, at: from }
}

/// The length of the line end that `bytes` starts with.
pub fn line_break(bytes: &[u8]) -> usize {
    match bytes {
        // CRLF that was converted to CRLF again.
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

pub fn line_start(text: &str, at: usize) -> usize {
    text.as_bytes()[..at].iter().rposition(|&byte| byte == b'\n' || byte == b'\r').map_or(0, |end| end + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    let length = text.as_bytes()[at..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
    length.map_or(text.len(), |length| at + length)
}

/// The number of the line that holds offset `at`. Lines are counted only here, so a sound file never pays for it.
#[cold]
pub fn line_number(text: &str, at: usize) -> usize {
    lines(text, 0).take_while(|line| line.start <= at).count().max(1)
}

#[cold]
pub fn blame(error: Error, text: &str, at: usize) -> Error {
    error.at_line(line_number(text, at))
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

pub fn first_past_comments(text: &str, from: usize) -> Option<Line<'_>> {
    lines(text, from).find(|line| !line.text.trim().is_empty() && !is_comment(line.text))
}

/// At most `length` bytes from the start of `text`.
pub fn head(text: &str, length: usize) -> &str {
    &text[..(0..=length.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

/// At most `length` bytes from the end of `text`.
pub fn tail(text: &str, length: usize) -> &str {
    &text[(text.len().saturating_sub(length)..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())..]
}

/// Splits `text` ahead of the first character that `belongs` refuses.
pub fn split_while(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

/// The first word, and all that follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    split_while(text.trim_start(), |c| !c.is_whitespace())
}

pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let word;
        (word, text) = split_word(text);
        (!word.is_empty()).then_some(word)
    })
}

/// Where `part`, a slice of `text`, starts.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// Takes off `prefix`, in any case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether every byte of `text` is one of `set`.
pub fn only(text: &str, set: &[u8]) -> bool {
    text.bytes().all(|byte| set.contains(&byte))
}

/// Whether some byte of `text` is one of `set`.
pub fn any_of(text: &str, set: &[u8]) -> bool {
    text.bytes().any(|byte| set.contains(&byte))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number of any length. One too large for 64 bits saturates, so that a limit refuses it.
pub fn natural(text: &str) -> Option<u64> {
    is_digits(text).then(|| text.parse().unwrap_or(u64::MAX))
}

pub fn integer(text: &str) -> Option<i64> {
    let negated = text.strip_prefix(['-', '\u{2212}']);
    let size = natural(negated.or(text.strip_prefix('+')).unwrap_or(text))?.min(i64::MAX as u64) as i64;
    Some(if negated.is_some() { -size } else { size })
}

/// The fields of `3 4`, `3,4` or `(3, 4)`.
pub fn fields(mut text: &str) -> impl Iterator<Item = &str> {
    fn parts(c: char) -> bool {
        c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | '"')
    }
    std::iter::from_fn(move || {
        let field;
        (field, text) = split_while(split_while(text, parts).1, |c| !parts(c));
        (!field.is_empty()).then_some(field)
    })
}

/// Exactly two whole numbers.
pub fn pair(text: &str) -> Option<(i64, i64)> {
    let mut fields = fields(text);
    let pair = (integer(fields.next()?)?, integer(fields.next()?)?);
    fields.next().is_none().then_some(pair)
}

/// Whether a line reads as words, and so cannot be damaged cells.
pub fn is_prose(line: &str) -> bool {
    let letters = line.bytes().filter(|byte| byte.is_ascii_alphabetic() && !b"boxBOXA".contains(byte)).count();
    let foreign = line.chars().filter(|c| matches!(c, '\u{c0}'..='\u{1fff}' | '\u{3040}'..='\u{d7ff}')).count();
    let cell_symbols = line.bytes().filter(|byte| b".*$".contains(byte)).count();
    line.contains("[[") || (letters + foreign >= 2 && letters + foreign > cell_symbols && !line.contains("o$"))
}

/// Whether a line is mostly numbers, or has a word that could be a row of a picture.
pub fn might_be_cells(line: &str) -> bool {
    let (mut values, mut others) = (0, 0);
    for field in fields(head(line, 1000)) {
        let is_drawn = only(field, b".O*oX#") && any_of(field, b"O*oX#");
        let is_bits = only(field, b"01") && field.starts_with('0');
        if field.len() >= 3 && (is_drawn || is_bits) {
            return true;
        }
        let is_number = only(field, b"0123456789.+-") && any_of(field, b"0123456789");
        *if is_number || is_drawn || field == "." { &mut values } else { &mut others } += 1;
    }
    values >= 2 && values > others
}

/// The error for text that has no place in `format`.
pub fn unexpected(text: &str, format: &str) -> Error {
    malformed(format!("“{}” has no meaning in {format}", excerpt(text)))
}
