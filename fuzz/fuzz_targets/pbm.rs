#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in ["P1 ", "P1\n9 3\n", "P4 ", "P4\n9 3\n"] {
        read_after(start, data);
    }
});
