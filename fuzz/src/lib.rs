//! What the fuzz targets share.

use quadlife_formats::{Format, Pattern, ReadOptions, link, read, read_ordinary, write, write_macrocell};

pub const MEMORY_LIMIT: usize = 8 << 20;

/// Reads `start` and then `data`, and checks what comes out. `start` leads the fuzzer to one parser.
pub fn read_after(start: &str, data: &[u8]) {
    read_and_check(&[start.as_bytes(), data].concat());
}

pub fn read_and_check(bytes: &[u8]) {
    let options = ReadOptions { memory_limit: MEMORY_LIMIT, ..Default::default() };
    let outcome = read(bytes, &options);
    assert!(read_ordinary(bytes, &options).transpose().is_none_or(|ordinary| ordinary == outcome));
    match outcome {
        Ok(pattern) => check(&pattern, bytes.len()),
        Err(error) => assert!(!error.message.is_empty() && !error.message.contains(char::is_control), "{error:?}"),
    }
}

/// Whatever was read must lie on its grid, and come back from a writer. `choice` picks one, to keep runs short.
pub fn check(Pattern { snapshot, about, warnings, .. }: &Pattern, choice: usize) {
    assert!(!warnings.concat().contains(char::is_control), "{warnings:?}");
    let bounds = snapshot.cells.bounds();
    assert!(bounds.is_none_or(|bounds| snapshot.rule.grid().area().covers(bounds)));
    let is_small = bounds.is_none_or(|bounds| bounds.area() <= 1 << 14);
    let again = match Format::ALL.get(choice % 5) {
        None if is_small => link::unpack(&link::pack(snapshot, about).unwrap(), usize::MAX),
        format => {
            let can_hold = |format: &&Format| is_small && (format.holds_states() || snapshot.rule.family().is_none());
            let text = match format.filter(can_hold).filter(|_| snapshot.rule.larger().is_none()) {
                Some(&format) => write(snapshot, about, format),
                None => write_macrocell(snapshot, about),
            };
            let text = text.unwrap();
            read(text.as_bytes(), &ReadOptions::default())
        }
    };
    assert!(again.unwrap().snapshot == *snapshot);
}

pub fn crc32(bytes: &[u8]) -> [u8; 4] {
    let bit = |crc: u32, _| if crc & 1 == 1 { crc >> 1 ^ 0xedb8_8320 } else { crc >> 1 };
    (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit))).to_le_bytes()
}
