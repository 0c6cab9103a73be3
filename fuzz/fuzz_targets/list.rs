#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in ["5 4\n6 5\n", "x,y\n5,4\n", "id;row;col;alive\n1;5;4;1\n"] {
        read_after(start, data);
    }
});
