#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in ["[", "g = [[0, 1, 0], ", "[\".O.\", ", "[{x: 1, y: 2}, ", "{\"width\": 3, \"cells\": "] {
        read_after(start, data);
    }
});
