use quadlife_core::Code::{self, Format, Limit, Memory};
use quadlife_core::{Rect, Snapshot, soup};
use quadlife_formats::{About, ReadOptions, read, write};

use crate::support::*;

#[test]
fn refusals_name_the_cause_and_the_line() {
    for (text, code, line, cause) in [
        (" \n", Format, None, "empty"),
        ("#N Nothing\n#C at all\n", Format, None, "only comments"),
        ("Dear reader,\n***\nno pattern here.", Format, None, "no pattern found"),
        ("<html><body><p>Gone</p><p>...</p></body></html>", Format, None, "HTML page"),
        ("https://example.org/a.rle", Format, None, "web address"),
        ("{\\rtf1 bo$2bo$3o!}", Format, None, "rich text"),
        ("PK\x03\x04", Format, None, "archive"),
        ("GIF89a\x01\0\x01\0o!", Format, None, "binary"),
        ("#C\nx = 1, y = 1, rule = Wires\no!", Code::UnknownRule, Some(2), "unknown rule Wires"),
        ("x = 1, y = 1, rule = /2/300\nA!", Code::Rule, Some(1), "256 states"),
        ("!Rule: Wires\nOO", Code::UnknownRule, Some(1), "unknown rule"),
        ("#r 12/34/1\nx = 1, y = 1\no!", Code::Rule, Some(1), "from 2 to 256 states"),
        ("x = 3, y = 1\r\n\r\nA.C!", Format, Some(3), "state C"),
        ("x = 3, y = 1\n2B!", Format, Some(2), "state B"),
        ("x = 3, y = 1, rule = LifeHistory\nG!", Format, Some(2), "state G"),
        ("> x = 3, y = 3\n> bo$\n> 2b?o$3o!", Format, Some(3), "“?”"),
        ("% x = 3, y = 3, rule = B36/S23\n% bo$2bo$3o!", Format, Some(2), "“%”"),
        ("b?o$2bo$\n3o!", Format, Some(1), "“?”"),
        ("x = 3, y = 3\nbo$\nthen comes the rest\n2bo$3o!", Format, Some(3), "“t”"),
        ("x = 3, y = 3\nbo$2bo$3\n", Format, Some(2), "cut short"),
        ("x = 3, y = 3, rule = B3/S23\n", Format, Some(1), "no cells"),
        ("x = 9, y = 3, rule = B3/S234bo$2bo$3o!", Format, Some(1), "unclear"),
        ("x = 9, y = 34bo$2bo$3o!", Format, Some(1), "unclear"),
        ("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", Format, None, "outside the grid :T4,4"),
        ("#CXRLE Pos=9,9\nx = 1, y = 1, rule = B3/S23:T4,4\no!", Format, None, "outside the grid"),
        ("#CXRLE Pos=9\no!", Format, Some(1), "not a position"),
        ("#CXRLE Gen=9223372036854775808\no!", Limit, Some(1), "last generation"),
        ("#CXRLE Pos=1152921504606846976,0\n2o!", Limit, Some(2), "coordinate limit"),
        ("4294967299o!", Limit, Some(1), "4294967299 live cells"),
        ("2147483648o$o!", Limit, Some(1), "2^31"),
        ("18446744073709551617bo!", Limit, Some(1), "count is too large"),
        (".O.\n.?O\nOOO", Format, Some(2), "“?”"),
        (".O?\n..O\nOOO", Format, Some(1), "“?”"),
        ("OO\nOO\nand another one\nOOO", Format, Some(3), "between cells"),
        ("#Life 1.06\n1 1\n\n2", Format, Some(4), "one coordinate"),
        ("#Life 1.06\n1 1 1", Format, Some(2), "3 numbers"),
        ("#Life 1.06\n1 1\n\n1.5 2", Format, Some(4), "no meaning"),
        ("#Life 1.06\n0 99999999999999999999", Limit, Some(2), "coordinate limit"),
        ("#Life 1.05\n#P 3\n**", Format, Some(2), "#P needs"),
        ("[M2]\n*$\n4 2 0 0 0", Format, Some(3), "refers to itself"),
        ("[M2]\n*$\n4 9 0 0 0", Format, Some(3), "not defined yet"),
        ("[M2]\n*$\n5 1 0 0 0", Format, Some(3), "is level 3"),
        ("[M2]\n*$\n4 1 0", Format, Some(3), "five whole numbers"),
        ("[M2]\n........*$", Format, Some(2), "8×8"),
        ("[M2]\n1 0 2 0 0", Format, Some(2), "state 2"),
    ] {
        let error = refusal(text);
        assert!((error.code, error.line) == (code, line) && error.message.contains(cause), "{text:?}: {error:?}");
    }
}

#[test]
fn a_macrocell_past_the_world_is_refused() {
    let tower: String = (4..200).map(|level| format!("{level} {0} 0 0 {0}\n", level - 3)).collect();
    assert_eq!(refusal(format!("[M2]\n*$\n{tower}")).code, Limit);
}

#[test]
fn a_cut_or_damaged_gzip_is_never_a_pattern() {
    let whole = gzip(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    for length in 2..whole.len() {
        assert!(refusal(&whole[..length]).message.contains("ends early"), "{length}");
    }
    for at in 19..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        assert!(refusal(damaged).message.contains("gzip"), "{at}");
    }
}

#[test]
fn a_gzip_that_swells_past_the_limit_is_refused() {
    let error = refusal(gzip(&vec![b'b'; 1 << 20]).repeat(257));
    assert!(error.code == Limit && error.message.contains("256 MiB"));
}

#[test]
fn every_format_keeps_to_the_memory_limit() {
    let snapshot = Snapshot::of(soup(Rect::square(0, 0, 512), 0.5, 1, 1 << 30).unwrap());
    for format in quadlife_formats::Format::ALL {
        let text = write(&snapshot, &About::default(), format).unwrap();
        let error =
            read(text.as_bytes(), &ReadOptions { memory_limit: 16 << 10, ..ReadOptions::default() }).unwrap_err();
        assert_eq!(error.code, Memory, "{format:?}");
    }
}
