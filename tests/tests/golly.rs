//! Random rules on random grids, beside Golly.

use proptest::prelude::*;
use quadlife_core::{EngineKind, Snapshot};
use quadlife_formats::{About, Format};
use quadlife_tests::*;

fn agree(spelling: &str, seed: u64, generations: u64) {
    let start = soup_in(spelling, seed, seed % 2);
    let ours = quadlife_formats::write(&start, &About::default(), Format::Rle).unwrap();
    // Golly gets the rule as it was spelt, so that its canonical name is checked too.
    let written = golly(&ours.replace(&start.rule.to_string(), spelling), start.generation + generations);
    let mut life = universe(&start, EngineKind::Auto);
    life.step(generations).unwrap();

    let (header, body) = written.split_once('\n').unwrap();
    assert_eq!(header.split_once("rule = ").unwrap().1, start.rule.to_string());
    let shape = |snapshot: Snapshot| cells(&snapshot.cells.placed_at(0, 0).unwrap());
    assert_eq!(shape(life.snapshot().unwrap()), shape(rle(&format!("x = 0, y = 0\n{body}"))));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn golly_agrees_on_the_plane(rule in any_rule(), seed: u64, generations in 1..40u64) {
            agree(&rule, seed, generations);
    }

    #[test]
    fn golly_agrees_on_bounded_grids(rule in any_rule(), grid in any_grid(), seed: u64, generations in 1..60u64) {
            agree(&(rule + &grid), seed, generations);
    }
}
