#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| quadlife_fuzz::read_after("!Name: fuzz\n.O\n", data));
