//! The embed build reads with `read_ordinary`, and hands whatever that leaves to the full build.

use proptest::prelude::*;
use quadlife_formats::{Format, ReadOptions, library, read, read_ordinary, write};

use crate::support::*;

const LINES: [&str; 30] = [
    "",
    "#N Name",
    "#C a = b",
    "#C x = 3, y = 3, rule = B36/S23",
    "#R 23/36",
    "#P 2 2",
    "#Life 1.05",
    "#MCell 4.20",
    "#L 3A",
    "#..#",
    "!Name: a",
    "!Rule: Wires",
    "!!!",
    "x = 3, y = 3",
    "bo$2bo$",
    "3o!",
    "ooo",
    ".O.",
    "  OOO",
    "*O*",
    "3.O",
    "1k3h@!",
    "010",
    "3 3",
    "[M2]",
    ".*$",
    "4 1 0 0 0",
    "[[0,1,0]]",
    "P1",
    "Some words",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_the_embed_build_answers_the_full_one_does_too(lines in prop::collection::vec(prop::sample::select(&LINES[..]), 1..6)) {
        let (text, options) = (lines.join("\n"), ReadOptions::default());
        let Some(ordinary) = read_ordinary(text.as_bytes(), &options).transpose() else { return Ok(()) };
        prop_assert_eq!(&read(text.as_bytes(), &options), &ordinary);
        // In UTF-16 it takes the full build's own way, with every reader in play.
        let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        if let Some(ordinary) = ordinary.ok().map(|pattern| pattern.snapshot).filter(|ordinary| !ordinary.cells.is_empty()) {
            let full = read(&wide, &options);
            prop_assert!(full.as_ref().is_ok_and(|full| full.snapshot == ordinary), "{:?}: {:?}", text, full.map(|full| cells(&full)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn what_is_written_stays_in_the_embed_build(snapshot in snapshots(1000), about in awkward_words()) {
        for format in [Format::Rle, Format::Cells, Format::Macrocell] {
            let text = write(&snapshot, &about, format).unwrap();
            prop_assert!(read_ordinary(text.as_bytes(), &ReadOptions::default()).unwrap().is_some(), "{}", text);
        }
    }
}

#[test]
fn what_posts_hold_stays_in_the_embed_build() {
    for text in [
        "bo$2bo$3o!",
        "\n    #N “Glider”\n    #C [[ LABEL 0 0 4 \"Hi\" ]]\n    x = 3, y = 3, rule = Life\n    bo$2bo$3o!\n  ",
        "\u{feff}#CXRLE Pos=0,0\r\nbo$2bo$\r\n3o!\r\nSome words.\r\n",
        "\n  .O\n  ..O\n  OOO\n",
        "!Name: Glider\n.*.\n..*\n***\n\n",
    ] {
        let pattern = read_ordinary(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(pattern.as_ref().map(cells), Some(GLIDER.into()), "{text}");
    }
    assert!(library::open_by_name("acorn").unwrap().is_some());
}

#[test]
fn the_rest_is_left_to_the_full_build() {
    for text in [
        "3 3\n.O.\n..O\nOOO",
        "!\n.O\n2.O\n3O",
        "#MCell 4.20\n#L 3A",
        "O*O\n*O*",
        "010\n111",
        "acorn",
        "> 3o!",
        "PK\x03\x04",
    ] {
        assert_eq!(read_ordinary(text.as_bytes(), &ReadOptions::default()), Ok(None), "{text}");
    }
}
