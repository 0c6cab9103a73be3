#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| quadlife_fuzz::read_after("!\n3.O\n", data));
