#![no_main]

use quadlife_fuzz::{crc32, read_and_check};

/// An archive of one deflated file with a true checksum, which the fuzzer would never find by itself.
fn archive(file: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(file, 1);
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    let entry =
        [&b"\x14\0\0\0\x08\0\0\0\0\0"[..], &crc32(file), &length(&packed), &length(file), b"\x05\0\0\0"].concat();
    let body = [&b"PK\x03\x04"[..], &entry, b"a.rle", &packed].concat();
    let directory = [&b"PK\x01\x02\x14\0"[..], &entry, &[0; 14], b"a.rle"].concat();
    [&body, &directory, &b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..], &length(&directory), &length(&body), &[0; 2]].concat()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_and_check(&archive(data));
    // Each pair of bytes also damages one place in a sound archive.
    let mut damaged = archive(b"bo$2bo$3o!");
    assert!(quadlife_formats::read(&damaged, &Default::default()).is_ok());
    for &[at, byte] in data.as_chunks().0 {
        let at = usize::from(at) % damaged.len();
        damaged[at] = byte;
    }
    read_and_check(&damaged);
});
