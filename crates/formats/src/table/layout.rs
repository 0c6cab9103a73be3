//! How a line divides into values.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::text::{split_while, trim, trim_start};
use crate::value::{spelling, unquoted};

pub enum Layout {
    /// A picture: each character is a value, and a space is a blank one.
    Characters,
    /// Values with any amount of space between them, so none is blank.
    Words,
    /// CSV, with this delimiter.
    Fields(u8, Box<Reader>),
}

/// A comma comes last, since beside any of the others it is a decimal mark.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Whether a line has a bar at each end, as in a Markdown table or a drawn frame.
pub fn is_framed(line: &str) -> bool {
    trim(line).strip_prefix('|').is_some_and(|rest| rest.ends_with('|'))
}

pub fn unframed(line: &str) -> &str {
    if is_framed(line) { &trim(line)[1..trim(line).len() - 1] } else { line }
}

/// Whether a line is the top or bottom of a frame, or the rule below a Markdown table's heading.
pub fn is_border(line: &str) -> bool {
    let is_drawn = line.chars().all(|c| "+-=|:_ ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c));
    // Between two bars and no more, dashes are dead cells.
    is_drawn && (!is_framed(line) || (unframed(line).contains('|') && line.contains("--")))
}

impl Layout {
    pub fn fields(delimiter: char) -> Self {
        Self::Fields(delimiter as u8, Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build()))
    }

    pub fn is_characters(&self) -> bool {
        matches!(self, Self::Characters)
    }

    /// Each in its one [`spelling`].
    pub fn values<'a>(&mut self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.raw_values(line).map(spelling)
    }

    /// As they were written, but for quotation marks. The spaces that indent a picture's row are not among them.
    pub fn raw_values<'a>(&mut self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        let mut rest = Some(if self.is_characters() { trim_start(line) } else { line });
        std::iter::from_fn(move || {
            let value;
            (value, rest) = self.first_value(rest?)?;
            Some(value)
        })
    }

    /// Also gives what follows it, if there can be another.
    fn first_value<'a>(&mut self, text: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        match self {
            Self::Characters => {
                let first = text.chars().next()?;
                let (symbol, rest) = text.split_at(first.len_utf8());
                // This mark only asks for the symbol to be shown as an emoji.
                Some((if is_gap(first) { "" } else { symbol }, Some(rest.strip_prefix('\u{fe0f}').unwrap_or(rest))))
            }
            Self::Words => {
                // A comma within a word is a decimal mark.
                let (word, rest) = split_while(split_while(text, is_gap).1, |c| !c.is_whitespace());
                (!word.is_empty()).then(|| (plain(word), Some(rest)))
            }
            Self::Fields(delimiter, csv) => Some(match field_end(*delimiter, csv, text) {
                Some(at) => (plain(&text[..at]), Some(&text[at + 1..])),
                None => (plain(text), None),
            }),
        }
    }
}

fn plain(value: &str) -> &str {
    if let [byte] = value.as_bytes()
        && byte.is_ascii_alphanumeric()
    {
        return value;
    }
    unquoted(value.trim_end_matches(is_gap)).trim_end_matches('\u{fe0f}')
}

/// The offset of the first delimiter that is not within quotation marks.
fn field_end(delimiter: u8, csv: &mut Reader, text: &str) -> Option<usize> {
    if !text.starts_with('"') {
        return text.bytes().position(|byte| byte == delimiter);
    }
    csv.reset();
    // No cell has an escape in it, so the unescaped copy is of no use.
    let (mut at, mut copy) = (0, [0; 32]);
    while at < text.len() {
        let (result, read, _) = csv.read_field(&text.as_bytes()[at..], &mut copy);
        at += read;
        if result == (ReadFieldResult::Field { record_end: false }) {
            return Some(at - 1);
        }
    }
    None
}
