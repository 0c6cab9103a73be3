//! What one value in a table or a list says, however it is spelled.

use crate::text::{self, trim};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Blank,
    Alive,
    Dead,
    /// Dead beside `1` or `X`, but drawn as a live cell beside `.`.
    Zero,
    Unknown,
}

const ALIVE_WORDS: [&str; 5] = ["true", "alive", "live", "on", "yes"];
const DEAD_WORDS: [&str; 4] = ["false", "dead", "off", "no"];

/// One spelling for all of `1`, `1.0` and `1e0`, or for `TRUE` and `true`.
pub fn spelling(value: &str) -> &str {
    if value.len() < 2 {
        return value;
    }
    match number(value) {
        Some(0.0) => "0",
        Some(1.0) => "1",
        _ => ALIVE_WORDS.into_iter().chain(DEAD_WORDS).find(|word| word.eq_ignore_ascii_case(value)).unwrap_or(value),
    }
}

/// Takes a value as [`spelling`] gives it.
pub fn meaning(value: &str) -> Meaning {
    let mut chars = value.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Meaning::Blank,
        (Some('0'), None) => Meaning::Zero,
        (Some('O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '1'), None) => Meaning::Alive,
        (Some('■' | '█' | '●' | '•' | '⬛' | '◼' | '▪' | '▓'), None) => Meaning::Alive,
        (Some('.' | '-' | '_' | '□' | '○' | '·' | '░' | '⬜' | '◻' | '▫'), None) => Meaning::Dead,
        (_, None) => Meaning::Unknown,
        _ if ALIVE_WORDS.contains(&value) => Meaning::Alive,
        _ if DEAD_WORDS.contains(&value) => Meaning::Dead,
        _ => Meaning::Unknown,
    }
}

/// A number as programs and spreadsheets write it, with a point or a comma. `010` is a row of cells, not a number.
pub fn number(value: &str) -> Option<f64> {
    match value.strip_prefix(['-', '+']).unwrap_or(value).as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] if value.len() > 40 => None,
        [b'0'..=b'9', ..] if value.contains(',') => value.replace(',', ".").parse().ok(),
        [b'0'..=b'9', ..] => value.parse().ok(),
        _ => None,
    }
}

/// A whole number, even if it is written `3.0`.
pub fn coordinate(value: &str) -> Option<i64> {
    // Past this, a float no longer holds every whole number.
    const EXACT: f64 = (1u64 << 53) as f64;
    let whole = |value| number(value).filter(|n| n.fract() == 0.0 && n.abs() < EXACT).map(|n| n as i64);
    text::integer(value).or_else(|| text::integer(unquoted(value))).or_else(|| whole(unquoted(value)))
}

/// Whether a line starts with a spreadsheet's error value, which would otherwise pass for a comment.
fn starts_with_error(line: &str) -> bool {
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"].iter().any(|error| line.starts_with(error))
}

/// Whether a line of a table or a list starts as a comment does.
pub fn is_comment(line: &str) -> bool {
    text::is_comment(line) && !starts_with_error(trim(line))
}

pub fn unquoted(value: &str) -> &str {
    let value = trim(value);
    let inside = |(open, close): (char, char)| value.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(inside).map_or(value, trim)
}
