//! A file being written, which fails rather than grow past its limit.

use quadlife_core::{Code, Error, Result};

use crate::text::lines;
use crate::{About, out_of_memory};

/// Golly reads a long line in pieces, and would take the later pieces of a comment for cells.
const LONGEST_COMMENT: usize = 8000;

/// How a format starts the lines that hold people's words.
pub struct Prefixes {
    pub name: &'static str,
    pub author: &'static str,
    /// A prefix under which this comment reads back as a comment.
    pub comment: fn(&str) -> &'static str,
}

impl Prefixes {
    /// RLE's and macrocell's.
    pub const HASHES: Self = Self { name: "#N ", author: "#O ", comment: |_| "#C " };
}

pub struct Output {
    text: String,
    limit: usize,
}

impl Output {
    pub fn new(limit: usize) -> Self {
        Self { text: String::new(), limit }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Fails at once if `bytes` more would not fit.
    pub fn expect(&self, bytes: u128) -> Result<()> {
        if bytes > (self.limit - self.len()) as u128 {
            return Err(Error::new(
                Code::Limit,
                "the file would pass the limit of 256 MiB: macrocell is the most compact",
            ));
        }
        Ok(())
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        self.expect(text.len() as u128)?;
        self.text.try_reserve(text.len()).map_err(|_| out_of_memory())?;
        self.text.push_str(text);
        Ok(())
    }

    /// Pushes `number` and then `end`, without the cost of `write!`.
    pub fn number(&mut self, number: i64, end: u8) -> Result<()> {
        let (mut digits, mut at, mut rest) = ([end; 21], 20, number.unsigned_abs());
        while rest != 0 || at == 20 {
            at -= 1;
            (digits[at], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        if number < 0 {
            at -= 1;
            digits[at] = b'-';
        }
        self.push(str::from_utf8(&digits[at..]).unwrap_or_default())
    }

    pub fn about(&mut self, about: &About, prefixes: &Prefixes) -> Result<()> {
        for (prefix, credit) in [(prefixes.name, &about.name), (prefixes.author, &about.author)] {
            let credit = without_controls(credit.as_deref().unwrap_or_default());
            if !credit.trim().is_empty() {
                self.comment(Some(prefix), credit.trim(), prefixes)?;
            }
        }
        for comment in &about.comments {
            for line in lines(if comment.is_empty() { " " } else { comment }, 0) {
                self.comment(None, &without_controls(line.text), prefixes)?;
            }
        }
        Ok(())
    }

    fn comment(&mut self, mut prefix: Option<&str>, mut text: &str, prefixes: &Prefixes) -> Result<()> {
        loop {
            let end = (0..=text.len().min(LONGEST_COMMENT)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            let (piece, rest) = text.split_at(end);
            self.push([prefix.take().unwrap_or((prefixes.comment)(piece)), piece].concat().trim_end())?;
            self.push("\n")?;
            if rest.is_empty() {
                return Ok(());
            }
            text = rest;
        }
    }
}

/// Without anything that some reader takes for a line end, or a terminal for a command.
fn without_controls(text: &str) -> String {
    let is_command = |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars().map(|c| if is_command(c) { ' ' } else { c }).collect()
}
