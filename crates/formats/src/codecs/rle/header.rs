//! The line `x = 3, y = 3, rule = B3/S23`, in any case, order and spacing.

use quadlife_core::Result;

use super::is_cells;
use crate::malformed;
use crate::text::{self, after, offset_in, split_while, words};

#[derive(Default)]
pub struct Header<'a> {
    /// Zero where it is missing. The size only ever decides where a pattern sits on a bounded grid.
    pub width: i64,
    pub height: i64,
    pub rule: Option<&'a str>,
    /// Whether the rule's end had to be guessed.
    pub is_guess: bool,
    pub end: usize,
}

/// A key, and what follows its `=`.
fn setting(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = split_while(skip_separators(text), |c| c.is_ascii_alphabetic() || c == '_');
    let rest = rest.trim_start();
    let value = rest.strip_prefix('=').or(rest.strip_prefix(':').filter(|_| key.eq_ignore_ascii_case("rule")))?;
    (!key.is_empty()).then_some((key, split_while(value, |c| c == ' ' || c == '\t').1))
}

fn skip_separators(text: &str) -> &str {
    split_while(text, |c| c.is_whitespace() || c == ',' || c == ';').1
}

/// A size, and what follows it.
fn size(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit() || matches!(c, '-' | '+' | '?'))
}

/// What follows the value of a key that means nothing here. It may have commas and spaces, as `(200, 30, 30)` does.
fn after_other_value(value: &str) -> &str {
    let line = text::head(&value[..text::line_end(value, 0)], 1000);
    let is_runs = |field: &str| is_cells(field) || (text::only(field, b"0123456789b") && field.contains('b'));
    let ends_value = |field: &&str| is_runs(field) || setting(&line[offset_in(line, field)..]).is_some();
    let next = text::fields(line).skip(1).find(ends_value);
    let first_word = split_while(value, |c| !c.is_whitespace() && c != ',').0;
    &value[match next {
        // Among joined lines, a number after the first word may be the start of a count.
        Some(field) if is_runs(field) && !value.starts_with(['(', '[', '"']) => first_word.len(),
        Some(field) => offset_in(line, field),
        None => line.len(),
    }..]
}

/// Whether `text` starts with `x = 3, y =`, or with just `x = 3` on a line of its own.
pub fn starts_with_header(text: &str) -> bool {
    let text = text.trim_start();
    let is_axis = |key: &str| matches!(key, "x" | "X" | "y" | "Y");
    if !text.starts_with(['x', 'X', 'y', 'Y']) || !text[1..].trim_start().starts_with('=') {
        return false;
    }
    let rest = setting(text).map_or("", |(_, value)| size(value).1);
    match setting(rest) {
        // A sentence may start this way too, but then a word follows.
        Some((key, value)) if is_axis(key) => {
            let rest = size(value).1;
            let word = split_while(rest, |c| matches!(c, ',' | ' ' | '\t')).1;
            let word = split_while(word, |c| !c.is_whitespace() && c != '=').0;
            setting(rest).is_some() || word.starts_with(['#', '[']) || is_cells(word) || !text::is_prose(word)
        }
        Some((key, _)) => key.eq_ignore_ascii_case("rule"),
        None => rest.is_empty() || rest.starts_with(['\n', '\r']),
    }
}

impl<'a> Header<'a> {
    /// An empty header that ends at `start`, if there is none.
    pub fn read(text: &'a str, start: usize) -> Result<Self> {
        let (mut header, mut rest) = (Self::default(), &text[start..]);
        // More keys than any program writes are left for the body to refuse.
        for _ in 0..16 {
            let Some((key, value)) = setting(rest) else { break };
            if after(key, "rule").is_some() {
                let rule = header.rule_in(&value[..text::line_end(value, 0)])?;
                header.rule = Some(rule.trim_matches([',', ';', '"', '\'', ' '])).filter(|rule| !rule.is_empty());
                rest = &value[rule.len()..];
                continue;
            }
            let number;
            (number, rest) = size(value);
            match key {
                "x" | "X" => header.width = text::integer(number).unwrap_or(0),
                "y" | "Y" => header.height = text::integer(number).unwrap_or(0),
                _ => rest = after_other_value(value),
            }
            if !number.is_empty() && rest.starts_with(['b', 'o', '$']) {
                return Err(runs_into_cells());
            }
        }
        header.end = offset_in(text, split_while(rest, |c| c == ',' || c == ';').1);
        // It would pass for the count of the first run.
        let left_over = text[header.end..text::line_end(text, header.end)].trim();
        if header.end > start && text::is_digits(left_over) {
            return Err(runs_into_cells());
        }
        Ok(header)
    }

    /// The start of `line` that is the rule. Its name may have spaces, and cells or another key may follow.
    fn rule_in(&mut self, line: &'a str) -> Result<&'a str> {
        let first = text::split_word(line).0;
        if text::any_of(first, b"$!") {
            // Lines were joined with nothing between. A digit from 4 to 8 could go on with the rule.
            self.is_guess = after(first, "B3/S23").is_some_and(|cells| text::any_of(cells, b"bo") && is_cells(cells))
                && !first[6..].starts_with(['4', '5', '6', '7', '8']);
            return if self.is_guess { Ok(&line[..offset_in(line, first) + 6]) } else { Err(runs_into_cells()) };
        }
        let ends_rule = |word: &&str| {
            let is_setting = || setting(&line[offset_in(line, word)..]).is_some();
            is_cells(word) || word.starts_with(['#', '[']) || is_setting()
        };
        let next = words(line).skip(1).take(16).find(ends_rule);
        let rule = &line[..next.map_or(line.len(), |word| offset_in(line, word))];
        // With no spaces, only a comma marks the next key.
        let next_key =
            rule.bytes().take(200).enumerate().position(|(at, byte)| byte == b',' && setting(&rule[at..]).is_some());
        let rule = &rule[..next_key.unwrap_or(rule.len())];
        Ok(if rule.trim().is_empty() { "" } else { rule })
    }
}

fn runs_into_cells() -> quadlife_core::Error {
    malformed("the header runs into the cells, so it is unclear where it ends: put a line break between them")
}
