//! Bounded grids over long runs, against a model that has no tiles, margins or budgets.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use quadlife_core::{Budget, Cells, EngineKind, Progress, Rect, Rule, Snapshot, Tree, Universe};
use quadlife_tests::*;

const FAR: u64 = 1_000_000_000_000_000;

/// The cells at `goal`, by keeping every generation until one comes again. `None` if that takes long.
fn by_definition(start: &Snapshot, goal: u64) -> Option<Cells> {
    let (mut seen, mut all) = (HashMap::new(), vec![start.clone()]);
    while all.len() < 300 {
        let now = &all[all.len() - 1];
        if now.generation == goal {
            return Some(now.cells.clone());
        }
        if let Some(first) = seen.insert((cells(&now.cells), now.generation % 2), now.generation) {
            let same = first + (goal - first) % (now.generation - first);
            return Some(all[(same - start.generation) as usize].cells.clone());
        }
        let cells = Tree::from_cells(step_by_definition(now)).unwrap();
        all.push(Snapshot { cells: cells.into(), generation: now.generation + 1, ..now.clone() });
    }
    None
}

/// Fails if it takes more than `most` units of work.
fn run_within(life: &mut Universe, goal: u64, slice: u64, most: u64) {
    let mut spent = 0;
    loop {
        let mut budget = Budget::new(slice);
        if life.advance_to(goal, &mut budget).unwrap() == Progress::Arrived {
            return;
        }
        spent += budget.spent();
        assert!(spent < most, "it has only reached generation {}", life.generation());
    }
}

fn placed(pattern: &str, rule: &str) -> Snapshot {
    Snapshot { rule: Rule::parse(rule).unwrap(), ..rle(pattern) }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn skipping_cycles_is_exact(
        engine in proptest::sample::select(&[EngineKind::Naive, EngineKind::QuickLife, EngineKind::Simd, EngineKind::Auto][..]),
        rule in any_rule(),
        grid in grid_up_to(7).prop_filter("finite", |grid| !grid.contains("0,") && !grid.ends_with(",0")),
        seed: u64,
        slice in 1..2000u64,
        legs in proptest::collection::vec((prop_oneof![0..50u64, FAR..2 * FAR], proptest::option::of(0..49usize)), 1..5),
    ) {
        let mut life = universe(&soup_in(&(rule + &grid), seed, seed % 2), engine);
        for (generations, edit) in legs {
            let goal = life.generation() + generations;
            let Some(expected) = by_definition(&life.snapshot().unwrap(), goal) else { break };
            run_within(&mut life, goal, slice, 1 << 26);
            prop_assert_eq!((life.generation(), cells(&life.snapshot().unwrap().cells)), (goal, cells(&expected)));
            if let Some((x, y)) = edit.and_then(|place| life.rule().grid().area().cells().nth(place)) {
                life.set(x, y, !life.get(x, y)).unwrap();
            }
        }
    }

    #[test]
    fn an_image_is_seen_as_its_cell(grid in any_grid(), x: u8, y: u8) {
        let grid = *Rule::parse(&format!("B3/S23{grid}")).unwrap().grid();
        let area = grid.area().intersection(Rect::square(-50, -50, 100));
        let cell = (area.west + i64::from(x) % area.width(), area.north + i64::from(y) % area.height());
        let images: BTreeSet<_> = grid.laps().cells().map(|laps| grid.image(cell, laps)).collect();
        prop_assert_eq!(images.len() as u128, grid.laps().area());
        prop_assert!(images.iter().all(|&(x, y)| grid.seen_at(x, y) == Some(cell)));
    }
}

#[test]
fn a_block_and_a_glider_on_a_torus_reach_any_generation() {
    for engine in EngineKind::ALL
        .into_iter()
        .filter(|&engine| !matches!(engine, EngineKind::Gosper | EngineKind::HashLife | EngineKind::StreamLife))
    {
        // The glider is back after 4 × lcm(width, height) generations.
        for (pattern, grid, period) in
            [("2o$2o!", "T64,64", 1), ("bo$2bo$3o!", "T64,64", 256), ("bo$2bo$3o!", "T21,26", 2184)]
        {
            let start = placed(pattern, &format!("B3/S23:{grid}"));
            let (mut far, mut near) = (universe(&start, engine), universe(&start, EngineKind::Simd));
            run_within(&mut far, FAR + 117, 1 << 14, 1 << 26);
            (0..(FAR + 117) % period).for_each(|_| near.step(1).unwrap());
            assert_eq!(far.snapshot().unwrap().cells, near.snapshot().unwrap().cells, "{engine:?} {pattern} {grid}");
        }
    }
}

#[test]
fn cells_that_hold_their_earlier_selves_are_no_cycle() {
    // Nothing ever dies, so each generation covers all before it.
    let start = placed("o!", "B1/S012345678:T0,3");
    let (mut at_once, mut one_by_one) = (universe(&start, EngineKind::Simd), universe(&start, EngineKind::Simd));
    at_once.step(2000).unwrap();
    (0..2000).for_each(|_| one_by_one.step(1).unwrap());
    assert!(at_once.snapshot() == one_by_one.snapshot());
}

#[test]
fn a_large_grid_pauses_within_a_generation() {
    for engine in [EngineKind::Naive, EngineKind::Nibble, EngineKind::QuickLife, EngineKind::Simd] {
        let rule = Rule::parse("B3/S23:T1024,1024").unwrap();
        let start = Snapshot { cells: soup(rule.grid().area(), 1), rule, generation: 0 };
        let (mut life, mut budget) = (universe(&start, engine), Budget::new(300));
        assert_eq!(life.advance_to(100, &mut budget).unwrap(), Progress::Paused);
        assert!(budget.spent() < 400 && life.snapshot().unwrap() == start, "{engine:?}");
    }
}
