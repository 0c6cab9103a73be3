use proptest::prelude::*;
use quadlife_core::limits::MAX_COORDINATE;
use quadlife_core::tree::Leaf;
use quadlife_core::{Code, Snapshot};
use quadlife_formats::{About, Format, Pattern, write};

use crate::support::*;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_format_keeps_everything(snapshot in snapshots(MAX_COORDINATE - 100), about in awkward_words()) {
        for format in Format::ALL {
            let text = write(&snapshot, &about, format).unwrap();
            let expected = Pattern { snapshot: snapshot.clone(), about: about.clone(), ..Pattern::default() };
            prop_assert!(open(&text) == expected, "{}", text);
        }
    }

    #[test]
    fn no_words_can_change_the_board(snapshot in snapshots(9), words in "(\\PC|[\0\n\r\u{85}\u{2028}]|\n3o!|\r#R 2/2\n){0,30}") {
        let about = About { name: Some(words.clone()), author: Some(words.clone()), comments: vec![words] };
        for format in Format::ALL {
            let text = write(&snapshot, &about, format).unwrap();
            prop_assert!(open(&text).snapshot == snapshot, "{}", text);
        }
    }
}

#[test]
fn a_glider_is_written_in_the_usual_ways() {
    let about = About { name: Some("Glider".into()), author: None, comments: vec!["Small.".into()] };
    let written = Format::ALL.map(|format| write(&Snapshot::of(tree(&GLIDER)), &about, format).unwrap());
    assert_eq!(written[0], "#N Glider\n#C Small.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(written[1], "!Name: Glider\n!Small.\n.O.\n..O\nOOO\n");
    assert_eq!(written[2], "#Life 1.06\n#D Name: Glider\n#D Small.\n1 0\n2 1\n0 2\n1 2\n2 2\n");
    let nodes = "$$$$$$$.*$\n4 0 0 1 0\n..*$***$\n4 3 0 0 0\n5 0 2 0 4\n";
    assert_eq!(written[3], format!("[M2] (quadlife)\n#R B3/S23\n#N Glider\n#C Small.\n{nodes}"));
}

#[test]
fn rle_lines_are_at_most_70_long() {
    let snapshot = Snapshot::of(tiling(Leaf::from_rows(|y| 0x1234 * (y as u16 % 13)), 7));
    let text = write(&snapshot, &About::default(), Format::Rle).unwrap();
    assert_eq!(text.lines().map(str::len).max(), Some(70));
}

#[test]
fn the_corners_of_the_world_survive() {
    let far = MAX_COORDINATE;
    let snapshot = Snapshot::of(tree(&[(-far, -far), (far, -far), (-far, far), (far, far)]));
    for format in [Format::Rle, Format::Life106, Format::Macrocell] {
        assert_eq!(open(write(&snapshot, &About::default(), format).unwrap()).snapshot, snapshot);
    }
}

#[test]
fn only_macrocell_holds_a_vast_pattern() {
    for level in [16, 50] {
        let snapshot = Snapshot::of(tiling(Leaf::from_rows(|y| 0x1111 << (y % 4)), level));
        for format in [Format::Rle, Format::Cells, Format::Life106] {
            assert_eq!(write(&snapshot, &About::default(), format).unwrap_err().code, Code::Limit);
        }
        assert_eq!(open(write(&snapshot, &About::default(), Format::Macrocell).unwrap()).snapshot, snapshot);
    }
}

#[test]
fn formats_have_names_and_extensions() {
    for format in Format::ALL {
        assert_eq!(Format::parse(format.name()), Ok(format));
        assert_eq!(Format::from_extension(format.extension()), Some(format));
    }
    assert_eq!(Format::from_extension(".LIFE"), Some(Format::Life106));
    assert_eq!(Format::from_extension("png"), None);
    assert_eq!(Format::parse("gif").unwrap_err().code, Code::Argument);
}
