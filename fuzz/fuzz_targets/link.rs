#![no_main]

use quadlife_formats::link::{parse_fragment, unpack, write_fragment};
use quadlife_fuzz::{MEMORY_LIMIT, check, crc32};

/// A `p` with a true checksum, which the fuzzer would never find by itself.
fn sealed(deflated: &[u8]) -> String {
    const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let mut p = String::new();
    for group in [&crc32(deflated)[..], deflated].concat().chunks(8) {
        let number = group.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let places = (0..(group.len() as u32 * 11).div_ceil(8)).rev();
        p.extend(places.map(|place| char::from(DIGITS[(number / 62u64.pow(place) % 62) as usize])));
    }
    p
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    if let Ok(pairs) = parse_fragment(&text) {
        parse_fragment(&write_fragment(&pairs)).unwrap();
    }
    for p in [text.into_owned(), sealed(data), sealed(&miniz_oxide::deflate::compress_to_vec(data, 0))] {
        if let Ok(pattern) = unpack(&p, MEMORY_LIMIT) {
            check(&pattern, data.len());
        }
    }
});
