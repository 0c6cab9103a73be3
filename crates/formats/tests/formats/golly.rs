//! Golly as the judge of what a file means. It answers in macrocell, its one output that keeps positions.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;
use quadlife_core::Snapshot;
use quadlife_formats::{About, Format, write};

use crate::support::*;

fn as_golly_reads(text: &str, test: &str) -> Snapshot {
    let file = |extension: &str| {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{}.{extension}", std::process::id()))
    };
    let (input, output) = (file("in"), file("mc"));
    fs::write(&input, text).unwrap();
    let run = Command::new("bgolly").args(["-a", "HashLife", "-m", "0", "-o"]).args([&output, &input]).output();
    fs::remove_file(input).unwrap();
    let run = run.expect("bgolly should be on the PATH");
    assert!(run.status.success(), "{}{text}", String::from_utf8_lossy(&run.stdout));
    let answer = fs::read(&output).unwrap();
    fs::remove_file(output).unwrap();
    open(answer).snapshot
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn golly_reads_what_is_written(snapshot in snapshots(1_000_000), about in awkward_words()) {
        for format in Format::ALL {
            let text = write(&snapshot, &about, format).unwrap();
            let theirs = as_golly_reads(&text, "written");
            // Golly sees no position or rule in plaintext, and no generation there or in Life 1.06.
            let expected = match format {
                Format::Cells => Snapshot::of(snapshot.cells.placed_at(0, 0).unwrap()),
                Format::Life106 => Snapshot { generation: 0, ..snapshot.clone() },
                _ => snapshot.clone(),
            };
            prop_assert!(theirs == expected, "{}", text);
        }
    }
}

#[test]
fn a_long_comment_does_not_leak_into_gollys_cells() {
    let words = "3o$OO* 5 5 é".repeat(5000);
    let about = About { name: Some(words.clone()), author: None, comments: vec![words] };
    let snapshot = Snapshot::of(tree(&GLIDER));
    for format in Format::ALL {
        let text = write(&snapshot, &about, format).unwrap();
        assert_eq!(open(&text).snapshot, snapshot);
        assert!(as_golly_reads(&text, "long") == snapshot, "{format:?}");
    }
}

#[test]
fn cells_are_placed_as_golly_places_them() {
    for text in [
        "x = 3, y = 3\nbo$2bo$3o!\n",
        "#C\n#P 7 7\n#R 8 8\nx = 3, y = 3\nbo$2bo$3o!\n",
        "#CXRLE Pos=-50,9 Gen=4\nx = 9, y = 9\n2$3bo$4bo$2b3o!\n",
        "x = 3, y = 3, rule = B3/S23:T21,10\nbo$2bo$3o!\n",
        "x = 6, y = 5, rule = B3/S23:T0,11\nbo$2bo$3o!\n",
        "x = 0, y = 0, rule = B3/S23:P21,10\nbo$2bo$3o!\n",
        "x = 99, y = 3, rule = B3/S23:T20,0\nbo$2bo$3o!\n",
        "#r 23/36\nx = 3, y = 3\nbo$2bo$3o!\n",
        "!Name: gap\n\n.O\n\n..O\nOOO\n",
        "#Life 1.05\n#R 23/36\n#P -3 -9\n.*\n\n.\n**\n#P 40 2\n*\n",
        "#Life 1.05\n#R 23/36\n#N\n**\n",
        "#Life 1.06\n#R B3/S23:T20,20\n-4 2\n5 -1\n",
        "[M2]\n.*$..*$***$\n4 0 1 1 0\n",
        "[M1] (old)\n.*$..*$***$\n4 0 1 1 0\n",
        "! counted\n2k5h@!\n12.O\n\n3O.2O\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#CCOLORS 9\n#L .B$2.C\n#L $3A\n",
        "#MCell 4.20\n#RULE 23/3\n#BOARD 21x10\n#WRAP 1\n#L $$2.A$2.5A\n",
        "#MCell 4.20\n#BOARD 20x11\n#WRAP 0\n#L .A$2.A$3A\n",
    ] {
        let ours = open(text).snapshot;
        assert!(as_golly_reads(text, "placed") == ours, "{text}");
    }
}
