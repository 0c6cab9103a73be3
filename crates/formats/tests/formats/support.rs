use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadlife_core::tree::{Forest, Leaf, Root};
use quadlife_core::{Error, Rule, Snapshot, Tree};
use quadlife_formats::{About, Pattern, ReadOptions, read};

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn tree(cells: &[(i64, i64)]) -> Tree {
    Tree::from_cells(cells.iter().copied()).unwrap()
}

pub fn glider_at(x: i64, y: i64) -> Vec<(i64, i64)> {
    GLIDER.iter().map(|&(dx, dy)| (x + dx, y + dy)).collect()
}

#[track_caller]
pub fn open(input: impl AsRef<[u8]>) -> Pattern {
    match read(input.as_ref(), &ReadOptions::default()) {
        Ok(pattern) => pattern,
        Err(error) => panic!("{error}, in {:?}", String::from_utf8_lossy(input.as_ref())),
    }
}

#[track_caller]
pub fn refusal(input: impl AsRef<[u8]>) -> Error {
    match read(input.as_ref(), &ReadOptions::default()) {
        Ok(pattern) => panic!("{:?} read as {:?}", String::from_utf8_lossy(input.as_ref()), cells(&pattern)),
        Err(error) => error,
    }
}

pub fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.snapshot.cells.occupied().cells().unwrap().take(10_000).collect()
}

/// Each text gives these cells, with no warning.
#[track_caller]
pub fn assert_read_as(expected: &[(i64, i64)], texts: &[&str]) {
    assert_none(
        texts.iter().map(|text| (text, outcome(text))).filter(|(_, read)| *read != Ok((expected.into(), vec![]))),
    );
}

/// Each text gives these cells, and a warning that starts with its line and has these words.
#[track_caller]
pub fn assert_warned(expected: &[(i64, i64)], cases: &[(&str, usize, &str)]) {
    assert_none(cases.iter().map(|case| (case, outcome(case.0))).filter(|((_, line, words), read)| {
        let says = |warning: &String| warning.starts_with(&format!("line {line}: ")) && warning.contains(words);
        !read.as_ref().is_ok_and(|(cells, warnings)| cells == expected && warnings.iter().any(says))
    }));
}

/// Each text is refused, at this line and with these words.
#[track_caller]
pub fn assert_refused(cases: &[(&str, usize, &str)]) {
    assert_none(cases.iter().map(|case| (case, outcome(case.0))).filter(|((_, line, words), read)| {
        !read.as_ref().is_err_and(|error| error.line == Some(*line) && error.message.contains(words))
    }));
}

type CellsAndWarnings = (Vec<(i64, i64)>, Vec<String>);

fn outcome(text: &str) -> Result<CellsAndWarnings, Error> {
    read(text.as_bytes(), &ReadOptions::default()).map(|pattern| (cells(&pattern), pattern.warnings))
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = impl std::fmt::Debug>) {
    let faults: Vec<String> = faults.map(|fault| format!("{fault:?}")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// One leaf, repeated over a square of side `2^level`.
pub fn tiling(leaf: Leaf, level: u32) -> Tree {
    let mut forest = Forest::new(1 << 20);
    let first = forest.add_leaf(leaf).unwrap();
    let id = (4..level).fold(first, |id, _| forest.add_node([id; 4]).unwrap());
    forest.into_tree(Root { id, level }).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let bit = |crc: u32, _| if crc & 1 == 1 { crc >> 1 ^ 0xedb8_8320 } else { crc >> 1 };
    let crc = !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit));
    let header = b"\x1f\x8b\x08\x08\0\0\0\0\0\x03name.rle\0";
    let deflated = miniz_oxide::deflate::compress_to_vec(bytes, 6);
    [&header[..], &deflated, &crc.to_le_bytes(), &(bytes.len() as u32).to_le_bytes()].concat()
}

/// Runs of cells within 100 of a point that is within `reach` of the origin.
pub fn snapshots(reach: i64) -> impl Strategy<Value = Snapshot> {
    let runs = prop::collection::vec((-40..40i64, -40..40i64, prop_oneof![1..4i64, 1..60i64]), 0..60);
    let rules =
        prop::sample::select(&["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B3/S23:T400,300", "B3/S23:K300*,400"][..]);
    let place = prop_oneof![Just(0), -reach..=reach];
    (runs, place.clone(), place, rules, prop_oneof![Just(0), 0..=i64::MAX as u64]).prop_map(
        |(runs, x, y, rule, generation)| {
            let rule = Rule::parse(rule).unwrap();
            let (x, y) = if rule.grid().is_bounded() { (x % 40, y % 40) } else { (x, y) };
            let cells = runs.into_iter().flat_map(|(dx, dy, length)| (0..length).map(move |i| (x + dx + i, y + dy)));
            Snapshot { cells: Tree::from_cells(cells).unwrap().into(), rule, generation }
        },
    )
}

/// Words that would do harm if a reader took them for anything but words.
pub fn awkward_words() -> impl Strategy<Value = About> {
    const PIECES: &[&str] = &[
        "x = 1, y = 1, rule = B2/S",
        "3o$3o!",
        "#R B2/S",
        "#r 23/36",
        "#CXRLE Pos=9,9 Gen=3",
        "XRLE Pos=9,9",
        "#N",
        "#P 4 4",
        "#G 7",
        "#Life 1.06",
        "[M2]",
        "Rule: B2/S",
        "Name: other",
        "Position: 5 5",
        "Generation: 8",
        "OOO",
        "***",
        "7 7",
        "!",
        "<br>",
        "&amp;",
        "[code]",
        "```",
        "> ",
        "\\n",
        "\"",
        " ",
        "\u{a0}é…",
        "xq4_153",
        "[[ ZOOM 4 ]]",
    ];
    let line = || {
        let pieces = prop::collection::vec(prop::sample::select(PIECES), 0..4);
        pieces.prop_map(|pieces| pieces.concat().trim_end().to_string())
    };
    let credit = || line().prop_map(|line| Some(line.trim().to_string()).filter(|line| !line.is_empty()));
    (credit(), credit(), prop::collection::vec(line(), 0..4)).prop_map(|(name, author, comments)| About {
        name,
        author,
        comments,
    })
}
