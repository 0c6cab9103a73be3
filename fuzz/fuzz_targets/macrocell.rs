#![no_main]

use quadlife_fuzz::read_after;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read_after("[M2]", data);
    read_after("[M2]\n#R /2/9\n1 0 1 8 2\n", data);
    // Text seldom mutates into a tall tree, so also take each byte as a node over the ones before.
    let mut tower = String::from("[M2]\n.*$..*$***$$$$$.......*$\n4 1 0 1 1\n");
    for (level, byte) in (5..80).zip(data) {
        let [nw, ne, sw, se] = [0, 1, 2, 3].map(|bit| if byte >> bit & 1 == 1 { level - 3 } else { 0 });
        tower += &format!("{level} {nw} {ne} {sw} {se}\n");
    }
    read_after(&tower, b"");
});
