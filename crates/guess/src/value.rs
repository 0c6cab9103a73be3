//! What one value in a table or a list says, however it is spelled.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Alive,
    Dead,
    Unknown,
}

const ALIVE_SYMBOLS: &str = "Oo*Xx#@1■█●•⬛◼▪▓";
const DEAD_SYMBOLS: &str = ".-_0□○·░⬜◻▫";
const ALIVE_WORDS: [&str; 5] = ["true", "alive", "live", "on", "yes"];
const DEAD_WORDS: [&str; 4] = ["false", "dead", "off", "no"];

pub fn is_known_symbol(symbol: char) -> bool {
    ALIVE_SYMBOLS.contains(symbol) || DEAD_SYMBOLS.contains(symbol)
}

/// One spelling for all of `1`, `1.0` and `1e0`, or for `TRUE` and `true`.
pub fn spelling(value: &str) -> &str {
    match number(value) {
        _ if value.len() < 2 => value,
        Some(0.0) => "0",
        Some(1.0) => "1",
        _ => ALIVE_WORDS.into_iter().chain(DEAD_WORDS).find(|word| word.eq_ignore_ascii_case(value)).unwrap_or(value),
    }
}

pub fn meaning(value: &str) -> Meaning {
    let value = spelling(value);
    let is_among = |symbols: &str| value.parse().is_ok_and(|symbol: char| symbols.contains(symbol));
    match () {
        _ if is_among(ALIVE_SYMBOLS) || ALIVE_WORDS.contains(&value) => Meaning::Alive,
        _ if is_among(DEAD_SYMBOLS) || DEAD_WORDS.contains(&value) => Meaning::Dead,
        _ => Meaning::Unknown,
    }
}

/// A number as programs and spreadsheets write it, with a point or a comma. `010` is a row of cells, not a number.
pub fn number(value: &str) -> Option<f64> {
    match value.strip_prefix(['-', '+']).unwrap_or(value).as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        &[digit @ b'0'..=b'9'] if value.len() == 1 => Some((digit - b'0').into()),
        [b'0'..=b'9', ..] if value.len() <= 40 => value.replace(',', ".").parse().ok(),
        _ => None,
    }
}

/// A whole number, even if it is written `3.0`.
pub fn whole_number(value: &str) -> Option<i64> {
    // Past this, a float no longer holds every whole number.
    const EXACT: f64 = (1u64 << 53) as f64;
    value.parse().ok().or_else(|| number(value).filter(|n| n.fract() == 0.0 && n.abs() < EXACT).map(|n| n as i64))
}
