//! The words of a script, and the values that they spell.

use std::ops::Range;

use lexical_parse_float::FromLexical;

use crate::text::{self, is_digits, split_while};

/// The words and quoted strings between `[[` and `]]`.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    /// Where in `text` the token that was last taken lies.
    pub last: Range<usize>,
    rest: &'a str,
    is_inside: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, last: 0..0, rest: text, is_inside: false }
    }

    pub fn next(&mut self) -> Option<&'a str> {
        loop {
            while !self.is_inside {
                self.rest = self.rest.split_once("[[")?.1;
                self.is_inside = starts_script(self.rest);
            }
            let rest = self.rest.trim_start();
            self.is_inside = !rest.starts_with("]]");
            let length = match rest.bytes().next()? {
                b'"' => quoted_length(rest),
                b']' => 1,
                _ => word_length(rest),
            };
            self.rest = &rest[length..];
            if self.is_inside {
                let start = self.text.len() - rest.len();
                self.last = start..start + length;
                return Some(&rest[..length]);
            }
        }
    }

    /// Whether the last token is the last in its brackets.
    pub fn is_at_an_end(&self) -> bool {
        self.rest.trim_start().starts_with("]]")
    }

    /// What `read` makes of the next token, which is left where it is if that is nothing.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next token if it is this word, in any case.
    pub fn has(&mut self, word: &str) -> bool {
        self.take(|token| token.eq_ignore_ascii_case(word).then_some(())).is_some()
    }

    /// A decimal or a fraction.
    pub fn number(&mut self) -> Option<f64> {
        self.take(|word| match word.split_once('/') {
            Some((above, below)) => Some(decimal(above)? / decimal(below).filter(|&below| below > 0.0)?),
            None => decimal(word),
        })
    }

    pub fn positive(&mut self) -> Option<f64> {
        self.number().filter(|&number| number > 0.0)
    }

    pub fn pair(&mut self) -> Option<(f64, f64)> {
        Some((self.number()?, self.number()?))
    }

    /// Without any fraction.
    pub fn integer(&mut self) -> Option<i64> {
        self.take(text::integer).or_else(|| Some(self.number()? as i64))
    }

    pub fn natural(&mut self) -> Option<u64> {
        self.take(|word| text::natural(word).filter(|_| word.len() <= 18 && is_digits(word)))
    }

    pub fn string(&mut self) -> Option<String> {
        self.take(unquoted)
    }
}

/// Whether the text after a `[[` is a script, and not a wiki's link such as `[[T tetromino]]`. LifeViewer asks for a
/// space there. People leave it out, so a well-known command in capitals will do too.
fn starts_script(rest: &str) -> bool {
    const WELL_KNOWN: &str = "ARROW AUTOFIT AUTOSTART COLOR COLOUR GPS GRID GRIDMAJOR HEXCELLS KILLGLIDERS LABEL LOOP \
        NOGUI PASTE PASTEDELTA PASTEMODE PASTET PAUSE POLYFILL POLYLINE RANDOMIZE RECIPE STEP STOP THEME TRACK TRACKLOOP ZOOM";
    let inside = text::head(rest, 200).split("]]").next().unwrap_or(rest);
    let is_well_known = |word: &str| WELL_KNOWN.split(' ').any(|command| command == word);
    let names_cells = inside.starts_with("RLE ") && inside.contains(['$', '!']);
    rest.starts_with(char::is_whitespace) || names_cells || text::words(inside).any(is_well_known)
}

/// Pixels a cell. One nth is written as -n.
pub fn zoom(written: f64) -> Option<f64> {
    (written != 0.0).then_some(if written < 0.0 { -1.0 / written } else { written })
}

/// Short enough to be finite.
pub fn decimal(word: &str) -> Option<f64> {
    f64::from_lexical(word.as_bytes()).ok().filter(|_| word.len() <= 32 && text::only(word, b"0123456789.+-"))
}

/// A word ends at a `]`, unless that closes a bracket of its own, as in `glider[2]`.
fn word_length(text: &str) -> usize {
    let (word, rest) = split_while(text, |c| !c.is_whitespace() && c != ']' && c != '"');
    word.len() + usize::from(word.contains('[') && rest.starts_with(']'))
}

/// With both quotation marks.
fn quoted_length(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    });
    end.map_or(text.len(), |end| end + 1)
}

pub fn unquoted(token: &str) -> Option<String> {
    let (mut text, mut chars) = (String::new(), token.strip_prefix('"')?.chars());
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        text.extend(if c == '\\' { chars.next().map(|c| if c == 'n' { '\n' } else { c }) } else { Some(c) });
    }
    Some(text)
}
