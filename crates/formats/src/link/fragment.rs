//! The `key=value&key=value` after a link's `#`.

use quadlife_core::{Result, excerpt};

use super::{checked, cut};
use crate::malformed;
use crate::text::{is_digits, split_while};

/// The keys that say what the pattern is.
fn is_source(key: &str) -> bool {
    matches!(key, "p" | "rle" | "pattern" | "src")
}

/// The keys and values in order, without `v`. Fails for a link that is cut, damaged or from a later version.
pub fn parse_fragment(fragment: &str) -> Result<Vec<(String, String)>> {
    let fragment = fragment.trim();
    let (mut pairs, mut has_version) = (Vec::new(), false);
    for part in fragment.strip_prefix('#').unwrap_or(fragment).split('&').filter(|part| !part.is_empty()) {
        // A link that has been through HTML once too often has `&amp;`.
        let (key, value) = split_while(part.strip_prefix("amp;").unwrap_or(part), |c| c != '=');
        let (key, value) = (percent_decoded(key), percent_decoded(value.get(1..).unwrap_or("")));
        match key.as_str() {
            "v" if value == "1" => has_version = true,
            "v" if is_digits(&value) => {
                return Err(malformed(format!(
                    "this link is in format {}, which is newer than this Quadlife reads",
                    excerpt(&value)
                )));
            }
            "v" if !value.is_empty() => {
                return Err(malformed("this link is damaged, or newer than this Quadlife reads"));
            }
            "v" => return Err(cut()),
            _ => pairs.push((key, value)),
        }
    }
    let mut has_source = false;
    for (key, value) in &pairs {
        has_source |= is_source(key) && !value.is_empty();
        if key == "p" {
            checked(value)?;
        }
    }
    if has_version && !has_source { Err(cut()) } else { Ok(pairs) }
}

/// Without the `#`. It starts with `v=1` and ends with the pattern, so that a cut anywhere is noticed.
///
/// `p` displaces any other source. With no source there is no `v` either, since that would read as a cut.
pub fn write_fragment(pairs: &[(String, String)]) -> String {
    let sources = || pairs.iter().filter(|(key, value)| is_source(key) && !value.is_empty());
    let source = sources().find(|(key, _)| key == "p").or(sources().next());
    let mut fragment = String::from(if source.is_some() { "v=1" } else { "" });
    for (key, value) in pairs.iter().filter(|(key, _)| key != "v" && !is_source(key)).chain(source) {
        if !fragment.is_empty() {
            fragment.push('&');
        }
        push_percent_encoded(&mut fragment, key);
        if !value.is_empty() || key.is_empty() {
            fragment.push('=');
            push_percent_encoded(&mut fragment, value);
        }
    }
    fragment
}

fn push_percent_encoded(fragment: &mut String, text: &str) {
    let bytes = text.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        // Punctuation is lost at a link's end, and `--` and `...` are turned into other marks.
        let is_safe_mark = b"-./".contains(&byte) && bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
        if byte.is_ascii_alphanumeric() || is_safe_mark {
            fragment.push(char::from(byte));
        } else {
            fragment.push('%');
            for half in [byte >> 4, byte & 15] {
                fragment.push(char::from(b"0123456789ABCDEF"[usize::from(half)]));
            }
        }
    }
}

/// A `%` that starts no escape stays as it is, and so does a `+`: rules have them.
fn percent_decoded(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let [byte, after @ ..] = rest {
        let digit = |at: usize| char::from(*after.get(at)?).to_digit(16);
        let escaped = digit(0).zip(digit(1)).filter(|_| *byte == b'%');
        bytes.push(escaped.map_or(*byte, |(high, low)| (high * 16 + low) as u8));
        rest = &after[if escaped.is_some() { 2 } else { 0 }..];
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
