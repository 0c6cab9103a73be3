//! How much memory the engines take, and what is left to do when there is none.

use quadlife_core::{Budget, Code, EngineKind, Options, Progress, Rect, Rule, Snapshot, Universe};
use quadlife_tests::*;

const MIB: u64 = 1 << 20;

#[test]
fn a_board_that_ran_out_can_be_emptied_and_used_again() {
    for (engine, grid) in
        EngineKind::ALL.into_iter().flat_map(|engine| ["", ":T900,0", ":K900*,900"].map(|grid| (engine, grid)))
    {
        let rule = Rule::parse(&format!("B2/S{grid}")).unwrap();
        let start = Snapshot { cells: soup(Rect::square(420, 420, 20), 3), rule, generation: 0 };
        let memory_limit = if matches!(engine, EngineKind::QuickLife | EngineKind::Sparse) { 500_000 } else { 70_000 };
        for steps_first in [true, false].into_iter().filter(|_| engine.check(&start.rule).is_ok()) {
            let mut life = Universe::new(&start, Options { engine, memory_limit }).unwrap();
            let error = life.step(1 << 30).unwrap_err();
            assert!(error.code == Code::Memory && error.message.contains("memory limit"), "{error}");
            cells(&life.snapshot().unwrap().cells).into_iter().for_each(|(x, y)| life.set(x, y, false).unwrap());
            if steps_first {
                life.step(1).unwrap();
            }
            // In Seeds this flies west at the speed of light.
            [(1, 0), (0, 1), (0, 2), (1, 3)].into_iter().for_each(|(x, y)| life.set(x - 200, y, true).unwrap());
            life.step(100).unwrap();
            assert_eq!((life.population(), life.bounds()), (4, Some(Rect::new(-300, 0, 2, 4))), "{engine:?} {grid}");
        }
    }
}

#[test]
fn running_out_in_slices_ends_in_an_error_too() {
    let start = Snapshot { rule: Rule::parse("B2/S").unwrap(), ..Snapshot::of(soup(Rect::square(0, 0, 20), 3)) };
    for (engine, work) in
        [EngineKind::HashLife, EngineKind::Auto].into_iter().flat_map(|engine| [(engine, 30), (engine, 3000)])
    {
        let mut life = Universe::new(&start, Options { engine, memory_limit: 50_000 }).unwrap();
        let error = (0..1_000_000).find_map(|_| life.advance_to(1 << 30, &mut Budget::new(work)).err());
        assert_eq!(error.map(|error| error.code), Some(Code::Memory), "{engine:?} by {work}");
    }
}

/// Plays in steps of `stride`, and gives the most bytes that were held and the most work in a slice.
fn play(life: &mut Universe, stride: u64, end: u64) -> (u64, u64) {
    let (mut bytes, mut work) = (0, 0);
    while life.generation() < end {
        let (goal, mut progress) = (life.generation() + stride, Progress::Paused);
        while progress == Progress::Paused {
            let mut budget = Budget::new(1 << 14);
            progress = life.advance_to(goal, &mut budget).unwrap();
            (bytes, work) = (bytes.max(life.stats().bytes), work.max(budget.spent()));
        }
    }
    (bytes, work)
}

#[test]
fn hashlife_plays_a_soup_in_little_memory_and_short_slices() {
    let mut life = universe(&Snapshot::of(soup(Rect::square(0, 0, 1024), 1)), EngineKind::HashLife);
    let (bytes, work) = play(&mut life, 1, 160);
    assert!(life.stats().collections >= 3 && bytes < 32 * MIB, "{bytes} bytes");
    assert!(work < 1 << 15, "{work}");
}

#[test]
fn hashlife_keeps_a_cache_that_it_lives_on() {
    let mut life = universe(&quadlife_formats::library::open("puffer-train").unwrap().snapshot, EngineKind::HashLife);
    let (bytes, _) = play(&mut life, 32, 1 << 18);
    assert!(bytes > 32 * MIB && life.stats().collections == 0, "{bytes} bytes, {:?}", life.stats());
}

#[test]
fn gosper_collects_and_shortens_its_jumps_to_fit() {
    let start = quadlife_formats::library::open("r-pentomino").unwrap().snapshot;
    let mut life = Universe::new(&start, Options { engine: EngineKind::Gosper, memory_limit: 1 << 21 }).unwrap();
    let mut reference = universe(&start, EngineKind::Simd);
    [&mut life, &mut reference].into_iter().for_each(|life| life.step(2048).unwrap());
    assert!(life.stats().collections > 1 && life.snapshot().unwrap() == reference.snapshot().unwrap());
}
