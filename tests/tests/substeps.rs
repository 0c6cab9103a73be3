//! Slow motion tells the truth: whatever a substep settles is what the board goes on to hold.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use quadlife_core::explain::{Diagram, Explanation, Extent, Wanted};
use quadlife_core::{Budget, Code, EngineKind, Rect, Rule, Snapshot, Universe};
use quadlife_tests::families::{family_rule, state_soup};
use quadlife_tests::{any_rule, grid_up_to, rle, seeded, soup, totalistic_rule, universe};

const ALL: Wanted = Wanted { most: 1 << 20, area: None };

fn teaching_engines() -> impl Iterator<Item = EngineKind> {
    EngineKind::ALL.into_iter().filter(|engine| engine.spec().is_for_teaching)
}

fn live(life: &Universe) -> BTreeSet<(i64, i64)> {
    life.snapshot().unwrap().live().cells().unwrap().collect()
}

fn kinds(explanation: &Explanation) -> BTreeSet<&'static str> {
    explanation.substeps.iter().map(|substep| substep.kind).collect()
}

/// Holds the substeps of the coming step against a board that another engine runs.
fn check(life: &Universe, generations: u64) {
    let (before, stats) = (life.snapshot().unwrap(), life.stats());
    let explanation = life.explain(generations, ALL).unwrap();
    assert_eq!((explanation.extent, life.stats()), (Extent::Whole, stats));
    assert!(life.snapshot().unwrap() == before);

    let mut reference = universe(&before, EngineKind::Simd);
    let mut real = BTreeMap::from([(reference.generation(), live(&reference))]);
    for _ in 0..generations {
        reference.step(1).unwrap();
        real.insert(reference.generation(), live(&reference));
    }
    let (grid, mut covered) = (before.rule.grid().area(), BTreeSet::new());
    for substep in &explanation.substeps {
        assert!(substep.text.ends_with('.') && substep.reads.iter().all(|&read| grid.covers(read)), "{substep:?}");
        let Some(settled) = &substep.settled else { continue };
        let expected = settled.area.cells().filter(|cell| real[&settled.generation].contains(cell));
        assert_eq!(BTreeSet::from_iter(settled.cells.clone()), expected.collect(), "{substep:?}");
        if settled.generation == reference.generation() {
            covered.extend(settled.area.cells());
        }
    }
    // QuickLife alone lets cells change with no work: those of a Quad4 that sleeps with a period of two.
    // Nor do the two-state engines know of the cells that History's boundaries kill.
    let is_all_told = stats.quads_asleep == 0 && (before.rule.family().is_none() || stats.working == EngineKind::Naive);
    let mut changed = real[&before.generation].symmetric_difference(&real[&reference.generation()]);
    assert!(!is_all_told || changed.all(|cell| covered.contains(cell)), "{} left a change out", stats.working.name());
}

/// After some generations, after an edit, and in the middle of a generation.
fn check_every_engine(start: &Snapshot, run_up: u64) {
    for engine in teaching_engines().filter(|engine| engine.refusal(&start.rule).is_none()) {
        let mut life = universe(start, engine);
        life.step(run_up).unwrap();
        check(&life, 1);
        life.set(0, 0, !life.get(0, 0)).unwrap();
        check(&life, 1);
        let _ = life.advance_to(life.generation() + 1, &mut Budget::new(5)).unwrap();
        check(&life, 1);
    }
}

fn small_soup(rule: &str, seed: u64) -> Snapshot {
    let rule = Rule::parse(rule).unwrap();
    Snapshot { cells: soup(rule.grid().area().intersection(Rect::new(-7, -9, 25, 17)), seed), rule, generation: 0 }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn substeps_settle_the_real_cells(
        rule in prop_oneof![Just("B3/S23".to_string()), totalistic_rule(), any_rule()],
        grid in prop_oneof![Just(String::new()), grid_up_to(24)],
        seed: u64,
        run_up in 0..12u64,
    ) {
        check_every_engine(&small_soup(&(rule + &grid), seed), run_up);
    }

    #[test]
    fn substeps_settle_the_real_cells_of_more_states(rule in family_rule(), seed: u64, run_up in 0..3u64) {
        check_every_engine(&state_soup(&rule, 12, seed), run_up);
    }

    #[test]
    fn gosper_settles_the_real_cells_of_every_generation_in_a_jump(seed: u64, power in 0..5u32, run_up in 0..9u64) {
        let mut life = universe(&Snapshot::of(soup(Rect::square(-3, -5, 9), seed)), EngineKind::Gosper);
        life.step(run_up).unwrap();
        check(&life, 1 << power);
    }
}

#[test]
fn quicklife_skips_sleeps_and_wakes_truly_as_a_pattern_settles() {
    let (mut life, mut seen) = (universe(&rle("2o$2o12$20bo$21bo$19b3o9$3o!"), EngineKind::QuickLife), BTreeSet::new());
    for _ in 0..80 {
        check(&life, 1);
        let explanation = life.explain(1, ALL).unwrap();
        life.step(1).unwrap();
        let lists = explanation.substeps.iter().rev().find_map(|substep| match &substep.diagram {
            Diagram::Lists(lists) => Some(lists.iter().map(|&(_, length)| length as u64).collect::<Vec<_>>()),
            _ => None,
        });
        let stats = life.stats();
        assert_eq!(lists.unwrap(), [stats.active_quad4s, stats.stable_quad4s, stats.dead_quad4s]);
        seen.extend(kinds(&explanation));
    }
    assert_eq!(seen, ["tick", "visit", "check", "skip", "lookup", "compare", "wake", "stay", "sleep"].into());
}

#[test]
fn gosper_counts_the_hits_and_misses_that_it_told_of_and_keeps_its_numbers() {
    let mut life = universe(&rle("3o!"), EngineKind::Gosper);
    let root = |explanation: &Explanation| format!("{:?}", explanation.substeps[0].diagram);
    let first = life.explain(2, ALL).unwrap();
    life.step(2).unwrap();
    let count = |kind| first.substeps.iter().filter(|substep| substep.kind == kind).count() as u64;
    assert_eq!((count("hit"), count("miss")), (life.stats().cache_hits, life.stats().cache_misses));
    // The blinker is back, so the same root is found, and its future is known.
    let second = life.explain(2, ALL).unwrap();
    assert_eq!((root(&second), kinds(&second)), (root(&first), ["tree", "hit"].into()));
}

#[test]
fn a_jump_that_is_a_million_times_as_long_takes_only_a_few_times_the_substeps() {
    let life = universe(&rle("bo$2bo$3o!"), EngineKind::Gosper);
    let [short, long] = [10, 30].map(|power| life.explain(1 << power, ALL).unwrap().substeps.len());
    assert!(long < 4 * short, "{short} and {long}");
}

#[test]
fn too_many_substeps_are_narrowed_to_an_area_and_then_cut() {
    let (start, area) = (Snapshot::of(soup(Rect::square(0, 0, 128), 1)), Rect::square(60, 60, 4));
    for engine in teaching_engines() {
        let life = universe(&start, engine);
        let whole = life.explain(1, ALL).unwrap().substeps;
        let part = life.explain(1, Wanted { most: 1000, area: Some(area) }).unwrap();
        let texts = whole.iter().filter(|substep| substep.place.overlaps(area)).map(|substep| &substep.text);
        assert_eq!(part.extent, Extent::InArea, "{engine:?}");
        assert!(part.substeps.iter().map(|substep| &substep.text).eq(texts), "{engine:?}");
        let cut = life.explain(1, Wanted { most: 1000, area: None }).unwrap();
        assert!(cut.extent == Extent::Cut && cut.substeps.len() <= 1000);
    }
}

#[test]
fn a_step_that_cannot_be_explained_is_refused() {
    let start = rle("3o!");
    for (engine, generations) in [
        (EngineKind::Simd, 1),
        (EngineKind::Auto, 1),
        (EngineKind::Naive, 2),
        (EngineKind::Gosper, 3),
        (EngineKind::Gosper, 0),
    ] {
        assert_eq!(universe(&start, engine).explain(generations, ALL).unwrap_err().code, Code::Argument);
    }
    assert_eq!(universe(&start, EngineKind::Gosper).explain(1 << 62, ALL).unwrap_err().code, Code::Limit);
}
