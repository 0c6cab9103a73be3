#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in ["", "3 3\n010\n", "0,1,0\n", "a;b;c\n\"X\";;\n", "0.0 1.0 0.0\n", "| X |   |\n"] {
        read_after(start, data);
    }
});
