use proptest::prelude::*;
use quadlife_core::limits::{DEFAULT_MEMORY, MAX_COORDINATE};
use quadlife_core::tree::Leaf;
use quadlife_core::{Code, Rect, Result, Rule, Snapshot, soup};
use quadlife_formats::link::{LONGEST, pack, parse_fragment, unpack, write_fragment};
use quadlife_formats::{About, Pattern};

use crate::support::*;

// People hold links like these. Never change one; only add more.
const GOLDEN_GLIDER: &str = "0pAjtucRRH34BxT5t8jGA14wvai0CJXX6CSrAO3v0pw808i8F9uxk";
const GOLDEN_WITH_WORDS: &str = "2KqE7p4CF6QGfzMwFI8SHT8X8CbWimW5T8vvJgVJv5hRBSzgp6Bjvmr825gUq2gAJcIvSN4oXj7jmAQalBm4p53jGvBAzp55ne11sQH1Vo93pE3B84VYYqrlz58IqXAbcJOxEZUoV0ql3vEBCTCUYeWjqVDbzeZxhEOPl47hK1xWHtIt0iLcN";
const GOLDEN_MACROCELL: &str = "4oV956W7PvGGfzN10AGxZSGURH46AydmQImyCSsRiYcsC9K7msP2wJw8AsbInwfARDGU0ZR306A91KHBOrTKN2iqGkzNdXU4UFHB8x4FWQCzgxHAqUNIDNxeO1trSjxc1k847etJ6FoUrakEq6eWUve580IcsaBg7tc6GIcsa7R4Sv2u00";

fn pairs(list: &[(&str, &str)]) -> Vec<(String, String)> {
    list.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

fn follow(fragment: &str) -> Result<Option<Pattern>> {
    parse_fragment(fragment)?.iter().find(|(key, _)| key == "p").map(|(_, p)| unpack(p, DEFAULT_MEMORY)).transpose()
}

fn blocks() -> Snapshot {
    Snapshot::of(tiling(Leaf::from_rows(|y| if matches!(y, 4 | 5) { 0b11 } else { 0 }), 20))
}

#[test]
fn golden_links_open_for_ever() {
    let glider = Pattern { snapshot: Snapshot::of(tree(&GLIDER)), ..Pattern::default() };
    assert_eq!(follow(&format!("#v=1&gen=4&p={GOLDEN_GLIDER}")), Ok(Some(glider)));

    let Pattern { snapshot, about, .. } = unpack(GOLDEN_WITH_WORDS, DEFAULT_MEMORY).unwrap();
    let rule = Rule::parse("B36/S23:T40+1,30").unwrap();
    assert_eq!(snapshot, Snapshot { cells: tree(&glider_at(-7, 5)).into(), rule, generation: 1103 });
    let comments = vec!["[[ ZOOM 8 ]]".into(), String::new(), " indented".into()];
    assert_eq!(about, About { name: Some("Planeur é".into()), author: Some("Anon".into()), comments });

    assert_eq!(unpack(GOLDEN_MACROCELL, DEFAULT_MEMORY).unwrap().snapshot, blocks());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_link_keeps_everything(snapshot in snapshots(MAX_COORDINATE - 100), about in awkward_words()) {
        let p = pack(&snapshot, &about).unwrap();
        prop_assert!(p.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        prop_assert_eq!(unpack(&p, DEFAULT_MEMORY), Ok(Pattern { snapshot, about, ..Pattern::default() }));
    }

    #[test]
    fn any_value_survives_a_fragment(alt in "\\PC{0,12}", rle in "[-bo$!_*~&=%+.#) ]{1,12}") {
        let given = pairs(&[("alt", &alt), ("rle", &rle)]);
        let fragment = write_fragment(&given);
        prop_assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-./%&=".contains(&byte)));
        prop_assert!(fragment.ends_with(|c: char| c.is_ascii_alphanumeric()) && !fragment.contains("--"));
        prop_assert_eq!(parse_fragment(&fragment), Ok(given));
    }
}

#[test]
fn a_cut_anywhere_is_noticed() {
    let fragment =
        write_fragment(&pairs(&[("p", GOLDEN_WITH_WORDS), ("pattern", "acorn"), ("rule", "B36/S23"), ("grid", "")]));
    assert_eq!(fragment, format!("v=1&rule=B36/S23&grid&p={GOLDEN_WITH_WORDS}"));
    for length in 1..fragment.len() {
        let error = parse_fragment(&fragment[..length]).unwrap_err();
        assert!(error.code == Code::Format && error.message.contains("cut short"), "{length}: {error}");
    }
}

#[test]
fn damage_anywhere_is_noticed() {
    for at in 0..GOLDEN_GLIDER.len() {
        let (front, back) = (&GOLDEN_GLIDER[..at], &GOLDEN_GLIDER[at + 1..]);
        for middle in ["", "0", "z", "Q", "é", "00"].into_iter().filter(|&middle| middle != &GOLDEN_GLIDER[at..=at]) {
            let error = unpack(&format!("{front}{middle}{back}"), DEFAULT_MEMORY).unwrap_err();
            assert!(error.code == Code::Format && error.message.contains("damaged"));
        }
    }
}

#[test]
fn wrapping_and_punctuation_do_no_harm() {
    let (front, back) = GOLDEN_GLIDER.split_at(20);
    assert_eq!(cells(&follow(&format!("#v=1&amp;p={front}%0A{back}).")).unwrap().unwrap()), GLIDER);
}

#[test]
fn typed_fragments_are_taken_as_typed() {
    assert_eq!(parse_fragment(""), Ok(Vec::new()));
    assert_eq!(parse_fragment("#v=1&pattern=acorn"), Ok(pairs(&[("pattern", "acorn")])));
    let typed = pairs(&[("rule", "B3/S23:T9+1,9"), ("autoplay", ""), ("alt", "é 5% a=b")]);
    assert_eq!(parse_fragment("rule=B3/S23:T9+1,9&&autoplay&alt=%C3%a9%205% a=b"), Ok(typed.clone()));
    assert_eq!(parse_fragment(&write_fragment(&typed)), Ok(typed));
    assert!(parse_fragment("#v=2&p=anything").unwrap_err().message.contains("newer"));
}

#[test]
fn size_decides_between_rle_macrocell_and_refusal() {
    let pack_soup =
        |side| pack(&Snapshot::of(soup(Rect::square(0, 0, side), 0.5, 7, DEFAULT_MEMORY).unwrap()), &About::default());
    assert!((20_000..=LONGEST).contains(&pack_soup(340).unwrap().len()));
    assert_eq!(pack_soup(500).unwrap_err().code, Code::Limit);

    let p = pack(&blocks(), &About::default()).unwrap();
    assert!(p.len() < 500);
    assert_eq!(unpack(&p, DEFAULT_MEMORY).unwrap().snapshot, blocks());
}
