//! What Golly, MCell, dblife, Xlife and Netpbm write, beyond the usual formats.

use quadlife_formats::{ReadOptions, library, read};

use crate::support::*;

#[test]
fn each_format_gives_its_cells() {
    assert_read_as(
        &GLIDER,
        &[
            "! \"glider\"\n.O\n2.O\n3O\n",
            "#MCell 4.20\n#GAME Life\n#RULE 23/\n#RULE 3\n#SPEED 20\n#L .A$2\n#L .bC$3B\n",
            "P1\n# a glider\n3 3\n0 1 0\n0 0 1\n1 1 1\n",
            "P1 3 3 0100\n01111",
            "P4\n3 3\n.O.\n..O\nOOO",
            "x = 3, y = 3, color = (200, 30, 30), rule = B3/S23\nbo$2bo$3o!",
            "x = 3, y = 3, rule = B3/S23, pos = 3,4\nbo$2bo$3o!",
            "x = 3, y = 3, found_by = John Conway, year = 1970\nbo$2bo$3o!",
            "x = 3, y = 3, color = (1, 2, 3) bo$2bo$3o!",
        ],
    );
    assert_read_as(&glider_at(0, 1), &["[M1] (old)\n.*$..*$***$\n4 0 0 0 1", "!\n1k1h@!\n.O\n2.O\n3O"]);
    // The second row's byte is a space.
    let binary = open(b"P4\n3 3\n\x40\x20\xff");
    assert_eq!((cells(&binary), binary.warnings), (GLIDER.into(), vec![]));
}

#[test]
fn mcell_keeps_its_board_and_its_words() {
    let pattern = open("#MCell 4.20\n#RULE S23/B36\n#BOARD 30x20\n#WRAP 1\n#D A ship\n#L .A$2.A$3A");
    assert_eq!((cells(&pattern), pattern.snapshot.rule.to_string()), (glider_at(-1, -1), "B36/S23:T30,20".into()));
    assert_eq!(pattern.about.comments, ["A ship"]);
}

#[test]
fn what_cannot_be_read_whole_is_refused_or_warned_of() {
    assert_refused(&[
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L ABD", 4, "4 states"),
        ("#MCell 4.20\n#GAME Vote for Life\n#RULE 56789\n#L A", 2, "“Vote for Life”"),
        ("#MCell 4.20\n#L .A$\n2.A$3A", 3, "#L"),
        ("#MCell 4.20\n#L .A$\n#L 2.?", 3, "“?”"),
        ("!\n2O\n4294967299O", 3, "live cells"),
        ("#P\n**\n**\n#I glider 10 10 0 1 0", 4, "#I"),
        ("P1\n3 3\n0 1 0\n0 0 1", 4, "cut short"),
        ("P1\n3 3\n0 1 0\n0 2 1\n1 1 1", 4, "“2”"),
        ("P1\n4000000000 4000000000\n1", 3, "cut short"),
        ("P2\n2 1\n255\n0 255", 1, "grey"),
        ("x = 3, y = 3, 5\nbo$2bo$3o!", 1, "unclear"),
    ]);
    assert!(refusal(b"P4\n9 3\n\x80\0").message.contains("cut short"));
    assert_warned(
        &GLIDER,
        &[("P1\n3 3\n010\n001\n111\n111", 6, "more after"), ("!\n.O\n2.O4\n3O", 3, "nothing to repeat")],
    );
}

#[test]
fn rle_needs_no_header_or_count_however_long_its_first_row() {
    for length in [5, 100, 2 << 20] {
        for (end, expected) in [("!", vec![(0, 0)]), ("o$o!", vec![(0, 0), (length as i64 + 1, 0), (0, 1)])] {
            let row = format!("o{}{end}", "b".repeat(length));
            let wrapped: Vec<_> = row.as_bytes().chunks(70).collect();
            assert_eq!(cells(&open(&row)), expected);
            assert_eq!(cells(&open(wrapped.join(&b'\n'))), expected);
        }
    }
}

#[test]
fn a_library_name_is_a_pattern() {
    for entry in library::entries() {
        for name in [entry.id, &format!(" {}\n", entry.name.to_uppercase())] {
            let options = ReadOptions::default();
            assert_eq!(read(name.as_bytes(), &options), library::open(entry.id), "{name}");
        }
    }
    let options = ReadOptions { rule: Some("B36/S23:T9,9"), ..ReadOptions::default() };
    let glider = read(b"glider", &options).unwrap();
    assert_eq!((cells(&glider), Some(glider.snapshot.rule.to_string().as_str())), (glider_at(-1, -1), options.rule));
    assert!(refusal("acron").message.contains("the nearest is “acorn”"));
    assert!(refusal("# acorn").message.contains("only comments"));
}
