//! Finds an array in a program's text, and rewrites it as JSON5, whichever language it is in.
//!
//! Tuples, sets and calls such as `Point(1, 0)` become arrays, or objects if their values have names. Comments go, and
//! the commas that NumPy and MATLAB leave out are put in. Lines stay as they are.

use quadlife_core::{Code, Error, Result};

use crate::text::{self, line_end, line_start, split_while, trim, trim_start};
use crate::{list, malformed, mend, out_of_memory};

const OPENERS: [char; 3] = ['[', '(', '{'];

/// The most bytes in an array. Each value takes many times its own length in memory, and a fault may be in the last.
const LONGEST: usize = 8 << 20;

/// Boards are three or four deep, and the parser recurses.
const DEEPEST: usize = 32;

pub struct Literal {
    /// Within one more pair of brackets, since rows may follow one another with none around them.
    pub json: String,
    /// For each value in `json`, in the order in which they start, its offset in the text.
    pub offsets: Vec<u32>,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' | ':' | '=' | '"' | '\'' | '/')
}

/// Whether the bracket at `at` stands where a program would have a value, and not in a sentence or a viewer script.
pub fn starts_at(text: &str, at: usize) -> bool {
    let (before, rest) = (text::tail(&text[..at], 200), text::head(&text[at..], 200));
    let (before, line) = (&before[line_start(before, before.len())..], &rest[..line_end(rest, 0)]);
    let is_placed = trim(before).is_empty()
        || trim(before).ends_with(['=', ':', '!', '&', '>', '('])
        || before.ends_with(is_in_name)
        || (line.starts_with('{') && trim(before).ends_with([']', '#']))
        || ["return", "default"].iter().any(|word| trim(before).ends_with(word));
    let is_script = line.strip_prefix("[[").is_some_and(|inside| {
        let word = text::split_word(inside).0;
        let is_command = word.starts_with(char::is_uppercase) && !matches!(word, "True" | "False");
        !line.contains(',') && (is_command || inside.starts_with(" \""))
    });
    // The array is the first thing in `array([…], dtype=int)`.
    let is_call =
        before.ends_with(is_in_name) && line.starts_with('(') && trim_start(&rest[1..]).starts_with(['[', '{']);
    // A list of such lines is read as any list is.
    let is_pair = (text::pair(line).is_some() || list::names_a_pair(line)) && !line[1..].contains(OPENERS);
    // As in `let rows: [[u8; 3]; 3] = …`.
    let is_type =
        line.split_once('=').is_some_and(|(name, _)| trim(name).ends_with(']') && !text::any_of(name, b"{:\"'"));
    is_placed && !is_type && !is_script && !is_call && !is_pair && !mend::is_boxed(line) && !rest.starts_with("[![")
}

struct Rewriter<'a> {
    text: &'a str,
    rest: &'a str,
    json: String,
    offsets: Vec<u32>,
    /// For each bracket that is open, what closes it in JSON.
    closers: Vec<char>,
    /// Whether a comma must come before another value.
    follows_value: bool,
    most_values: usize,
}

/// Rewrites the array that starts at `start`. Also gives the offset of its end, or of its fault.
pub fn rewrite(text: &str, start: usize, most_values: usize) -> (Result<Literal>, usize) {
    let (rest, json, offsets) = (&text[start..], "[".into(), vec![start as u32]);
    let mut rewriter = Rewriter { text, rest, json, offsets, closers: Vec::new(), follows_value: false, most_values };
    let (outcome, end) = (rewriter.rewrite(), rewriter.at());
    (outcome.map(|()| Literal { json: rewriter.json + "]", offsets: rewriter.offsets }), end)
}

/// Whether the bracket that `text` starts with holds brackets, strings or keys, and so is surely meant as data.
pub fn holds_structure(text: &str) -> bool {
    let inside = skip_blanks(&text[1..]);
    inside.starts_with(OPENERS)
        || (!text.starts_with('(') && inside.starts_with(['"', '\'']))
        || (text.starts_with('{') && key(inside).is_some())
}

/// Without the spaces, comments and reply marks that it starts with.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
        if text.starts_with('#') || text.starts_with("//") || text.starts_with("-- ") {
            text = &text[line_end(text, 0)..];
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return text;
        }
    }
}

/// The string that `text` starts with, with its quotation marks, and what follows it.
fn string(text: &str) -> Option<(&str, &str)> {
    let mut bytes = text.bytes().enumerate();
    let quote = bytes.next().map(|(_, quote)| quote).filter(|quote| b"\"'".contains(quote))?;
    loop {
        match bytes.next()? {
            (at, byte) if byte == quote => return Some(text.split_at(at + 1)),
            (_, b'\n' | b'\r') => return None,
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

/// The name that `text` starts with, if `:` or `=` follows it, and what follows that.
fn key(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = string(text).unwrap_or_else(|| split_while(text, is_in_name));
    let value = trim_start(rest).strip_prefix([':', '='])?;
    (!name.is_empty() && !value.starts_with(':')).then_some((name, value))
}

impl Rewriter<'_> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn rewrite(&mut self) -> Result<()> {
        let (start, opener) = (self.at(), self.rest.chars().next());
        loop {
            self.rewrite_token()?;
            if self.at() - start > LONGEST {
                return Err(Error::new(
                    Code::Limit,
                    "the array is longer than the limit of 8 MiB: save the board as CSV or RLE",
                ));
            }
            let next = skip_blanks(self.rest);
            if self.closers.is_empty() {
                let next_row = skip_blanks(next.strip_prefix(',').unwrap_or(next));
                if next_row.chars().next() != opener || next_row.starts_with("[[") {
                    return Ok(());
                }
            }
            self.skip_to(next);
        }
    }

    fn skip_to(&mut self, next: &str) {
        let skipped = &self.rest[..self.rest.len() - next.len()];
        self.json.extend(skipped.chars().filter(|c| matches!(c, '\n' | '\r')));
        self.rest = &self.rest[skipped.len()..];
    }

    fn rewrite_token(&mut self) -> Result<()> {
        let rest = self.rest;
        let first =
            rest.chars().next().ok_or_else(|| malformed("the array is not closed: it was probably cut short"))?;
        let after_first = &rest[first.len_utf8()..];
        let named =
            if self.closers.last() == Some(&'}') && !self.json.trim_end().ends_with(':') { key(rest) } else { None };
        let next = if let Some((name, value)) = named {
            self.part_values();
            self.json.push_str(&if string(name).is_some() { format!("{name}:") } else { format!("\"{name}\":") });
            value
        } else if OPENERS.contains(&first) {
            let is_object = first != '[' && key(skip_blanks(after_first)).is_some();
            self.open(is_object)?;
            after_first
        } else if matches!(first, ']' | ')' | '}') {
            self.close();
            after_first
        } else if first == ';' && self.closers == [']'] {
            // MATLAB's end of a row.
            self.close();
            self.open(false)?;
            after_first
        } else if first == ',' {
            self.json.push(',');
            self.follows_value = false;
            after_first
        } else if let Some((string, after)) = string(rest) {
            self.add_value(string)?;
            after
        } else {
            return self.rewrite_word();
        };
        self.rest = next;
        Ok(())
    }

    fn rewrite_word(&mut self) -> Result<()> {
        let (word, after) = split_while(self.rest, is_in_word);
        if word.is_empty() {
            return Err(text::unexpected(text::split_word(self.rest).0, "an array"));
        }
        // A type's name says nothing: `new Cell(1, 0)`, `Cell::Alive`, `vec![0, 1]`.
        let is_type = word.starts_with(|c: char| c.is_alphabetic() || c == '&')
            && (word == "new" || after.starts_with(OPENERS) || after.starts_with(" {") || after.starts_with("::"));
        if !is_type {
            let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && (text::is_digits(word) || word.parse::<f64>().is_ok());
            match word {
                "null" | "None" | "nil" => self.add_value("null"),
                _ if is_number => self.add_value(word),
                _ => self.add_value(&format!("\"{}\"", word.replace('\\', "\\\\"))),
            }?;
        }
        self.rest = after.strip_prefix("::").unwrap_or(after);
        Ok(())
    }

    fn part_values(&mut self) {
        if std::mem::take(&mut self.follows_value) {
            self.json.push(',');
        }
    }

    fn add_value(&mut self, json: &str) -> Result<()> {
        if self.offsets.len() >= self.most_values || self.json.try_reserve(json.len() + 2).is_err() {
            return Err(out_of_memory());
        }
        self.part_values();
        self.offsets.push(self.at() as u32);
        self.json.push_str(json);
        self.follows_value = true;
        Ok(())
    }

    fn open(&mut self, is_object: bool) -> Result<()> {
        if self.closers.len() == DEEPEST {
            return Err(Error::new(Code::Limit, "the array is nested deeper than the limit of 32"));
        }
        self.add_value(if is_object { "{" } else { "[" })?;
        self.closers.push(if is_object { '}' } else { ']' });
        self.follows_value = false;
        Ok(())
    }

    fn close(&mut self) {
        self.json.extend(self.closers.pop());
        self.follows_value = true;
    }
}
