#![no_main]

use quadlife_fuzz::read_and_check;

// Any bytes at all: gzip, encodings, markup, and the choice of format.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_and_check(data);
    read_and_check(&[b"\x1f\x8b\x08", data].concat());
});
