#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in ["#MCell 4.20\n", "#MCell 4.20\n#BOARD 40x30\n#L "] {
        read_after(start, data);
    }
});
