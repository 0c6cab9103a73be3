//! The families that Debian's Golly 3.3 lacks, beside Golly 5.
//!
//! `golly5.txt` holds what Golly 5 made of some random boards, so that these tests run without it. To compare many more,
//! and to write that file afresh, give the path of its `bgolly`:
//!
//! ```text
//! GOLLY5=/path/to/bgolly cargo test --test golly5 -- --ignored
//! ```

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use quadlife_core::rule::Family;
use quadlife_core::{Cells, EngineKind, Rule, Snapshot};
use quadlife_formats::{About, Format, ReadOptions, read, write};
use quadlife_tests::families::*;
use quadlife_tests::*;

const SIDE: i64 = 24;

/// Its population, and a checksum of its shape and states. Golly's RLE has no position.
fn fingerprint(cells: &Cells) -> String {
    let states = cells.placed_at(0, 0).unwrap().states().unwrap();
    let numbers = states.flat_map(|((x, y), state)| [x as u64, y as u64, state.into()]);
    let checksum = numbers.fold(0u64, |sum, number| (sum ^ number).wrapping_add(1).wrapping_mul(0x0100_0000_01b3));
    format!("{} {:08x}", cells.population(), checksum as u32)
}

/// A line of the sample, without its first three words: the fingerprint, and the rule as it is written back.
fn ours(rule: &str, seed: u64, generations: u64, engine: EngineKind) -> String {
    let mut life = universe(&state_soup(rule, SIDE, seed), engine);
    life.step(generations).unwrap();
    format!("{} {}", fingerprint(&life.snapshot().unwrap().cells), life.rule())
}

fn gollys(program: &str, rule: &str, seed: u64, generations: u64) -> String {
    let start: Snapshot = state_soup(rule, SIDE, seed);
    let algorithm = match start.rule.family() {
        Some(Family::Larger(_)) => "Larger than Life",
        Some(Family::VonNeumann(_)) => "JvN",
        _ => "Super",
    };
    // Golly gets the rule as it was spelt, so that its canonical name is checked too.
    let text = write(&start, &About::default(), Format::Rle).unwrap().replace(&start.rule.to_string(), rule);
    let written = run_golly(program, &["-a", algorithm], &text, start.generation + generations);
    let (header, body) = written.split_once('\n').unwrap();
    let any_states = ReadOptions { rule: Some("/2/256"), ..Default::default() };
    let cells = read(format!("x = 0, y = 0\n{body}").as_bytes(), &any_states).unwrap().snapshot.cells;
    format!("{} {}", fingerprint(&cells), header.split_once("rule = ").unwrap().1)
}

#[test]
fn every_engine_gives_what_golly_5_gave() {
    let lines: Vec<_> = include_str!("golly5.txt").lines().collect();
    assert!(lines.len() >= 200);
    for line in lines {
        let [rule, seed, generations, expected] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        for engine in EngineKind::ALL.into_iter().filter(|engine| engine.check(&Rule::parse(rule).unwrap()).is_ok()) {
            assert_eq!(ours(rule, seed.parse().unwrap(), generations.parse().unwrap(), engine), expected, "{engine:?}");
        }
    }
}

#[test]
#[ignore = "needs Golly 5"]
fn compare_with_golly_5_and_keep_a_sample() {
    let program = std::env::var("GOLLY5").expect("GOLLY5 should be the path of Golly 5's bgolly");
    let on_a_grid = |(rule, grid): (String, String)| rule + &grid;
    let rules = prop_oneof![
        5 => newer_larger_rule(),
        3 => (rule_with_more_states(), maybe_grid()).prop_map(on_a_grid),
        1 => (history_rule(), maybe_grid()).prop_map(on_a_grid),
        1 => (von_neumann_rule(), maybe_grid()).prop_map(on_a_grid),
    ];
    let (mut runner, mut sample, mut faults) = (TestRunner::new(seeded(1)), String::new(), Vec::new());
    for seed in 0..3000 {
        let (rule, generations) = (&rules, 1..12u64).new_tree(&mut runner).unwrap().current();
        let theirs = gollys(&program, &rule, seed, generations);
        let line = format!("{rule} {seed} {generations} {theirs}\n");
        let found = ours(&rule, seed, generations, EngineKind::Auto);
        faults.extend((found != theirs).then(|| format!("{line}  but we give {found}\n")));
        sample += if seed < 300 { &line } else { "" };
    }
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults.concat());
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golly5.txt"), sample).unwrap();
}
