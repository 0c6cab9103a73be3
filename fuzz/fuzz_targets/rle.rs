#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in [
        "x = 3, y = 3\n",
        "x = 3, y = 3, rule = ",
        "x = 3, y = 3, rule = LifeSuper:T40,0\n",
        "x = 3, y = 3, rule = /2/200\n",
        "#CXRLE Pos=",
    ] {
        read_after(start, data);
    }
});
