//! From bytes to text.

use std::borrow::Cow;

use quadlife_core::Result;

use crate::malformed;
use crate::with_room;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let archives: [&[u8]; 5] = [b"PK\x03\x04", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"];
    if archives.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(malformed(
            "this is an archive, not a pattern: unpack it first (only gzip and one ZIP open as they are)",
        ));
    }
    let text = match wide_units(bytes) {
        Some((width, big_endian)) => Cow::Owned(from_wide(bytes, width, big_endian)?),
        None => from_narrow(without_ends(bytes))?,
    };
    let start = &text.as_bytes()[..text.len().min(1024)];
    let controls = start.iter().filter(|&&byte| byte < b' ' && !(9..=13).contains(&byte)).count();
    if start.contains(&0) || controls * 16 > start.len() || start.starts_with(b"%PDF") {
        return Err(malformed("this is binary data, not a pattern"));
    }
    Ok(text)
}

/// Without byte order marks (even one that was itself read as Latin-1), padding, or DOS's end-of-file mark.
fn without_ends(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = bytes.strip_prefix("\u{feff}".as_bytes()).or(bytes.strip_prefix("ï»¿".as_bytes())) {
        bytes = rest;
    }
    &bytes[..bytes.iter().rposition(|&byte| byte != 0 && byte != 0x1a).map_or(bytes.len(), |last| last + 1)]
}

/// For UTF-16 and UTF-32: the bytes in a unit, and whether the high one comes first.
fn wide_units(bytes: &[u8]) -> Option<(usize, bool)> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => Some((4, false)),
        [0, 0, 0xfe, 0xff, ..] => Some((4, true)),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some((2, false)),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some((2, true)),
        _ => None,
    }
}

fn from_wide(bytes: &[u8], width: usize, big_endian: bool) -> Result<String> {
    let mut text = with_room(bytes.len() / 2 * 3)?;
    let mut high_surrogate = None;
    for unit in bytes.chunks_exact(width) {
        let byte = |i: usize| u32::from(unit[if big_endian { i } else { width - 1 - i }]);
        match ((0..width).fold(0, |code, i| code << 8 | byte(i)), high_surrogate.take()) {
            (0xfeff, _) => {}
            (high @ 0xd800..0xdc00, _) => high_surrogate = Some(high - 0xd800),
            (low @ 0xdc00..0xe000, Some(high)) => text.extend(char::from_u32(0x10000 + (high << 10) + (low - 0xdc00))),
            (code, _) => text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)),
        }
    }
    Ok(text)
}

/// UTF-8, with any byte that is not read as Windows-1252, which covers Latin-1.
fn from_narrow(bytes: &[u8]) -> Result<Cow<'_, str>> {
    const FROM_0X80: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Cow::Borrowed(text));
    }
    let mut text = with_room(bytes.len() + 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count())?;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            let special = if byte < 0xa0 { FROM_0X80.chars().nth(usize::from(byte & 31)) } else { None };
            text.push(special.unwrap_or(char::from(byte)));
        }
    }
    Ok(Cow::Owned(text))
}
