//! The cells never depend on the number of threads.

use quadlife_core::{Budget, Code, EngineKind, Options, Random, Rect, Rule, Snapshot, Universe, crew};
use quadlife_tests::*;

fn soup_of(rule: &str, side: i64) -> Snapshot {
    let cells = soup(Rect::square(-side / 2, -side / 2, side), 5);
    Snapshot { cells, rule: Rule::parse(rule).unwrap(), generation: 0 }
}

#[test]
fn any_number_of_threads_gives_the_same_cells_through_pauses_and_edits() {
    let mut most_helpers = 0;
    for (threads, rule) in
        [(2, "B3/S23"), (16, "B3/S23"), (3, "B2/S"), (7, "B3/S2-i34q"), (5, "B3/S23:K1100*,1100"), (4, "B013/S13")]
    {
        crew::use_threads(threads);
        let (start, mut random) = (soup_of(rule, 1100), Random::new(threads as u64));
        let [mut shared, mut reference] = [EngineKind::Simd, EngineKind::QuickLife].map(|kind| universe(&start, kind));
        for _ in 0..150 {
            // Many calls stop in the middle of a generation, and some go on without the crew.
            let (goal, budget) = (shared.generation() + 3, &mut Budget::new(1 << (random.draw() % 17)));
            let mut work = || shared.advance_to(goal, budget).map(drop).unwrap();
            if random.draw().is_multiple_of(8) {
                crew::alone(work)
            } else {
                work()
            }
            most_helpers = most_helpers.max(shared.stats().helpers);
            reference.step(shared.generation() - reference.generation()).unwrap();
            if random.draw().is_multiple_of(3) {
                let [x, y] = [(); 2].map(|()| (random.draw() % 1100) as i64 - 550);
                let alive = !shared.get(x, y);
                [&mut shared, &mut reference].into_iter().for_each(|life| life.set(x, y, alive).unwrap());
            }
            assert_eq!(shared.population(), reference.population(), "{rule} on {threads}");
        }
        assert!(shared.generation() > 30, "{rule} on {threads}");
        assert!(shared.snapshot().unwrap() == reference.snapshot().unwrap(), "{rule} on {threads}");
    }
    assert!(most_helpers > 0);
}

#[test]
fn memory_runs_out_at_the_same_generation() {
    let run = || {
        let options = Options { engine: EngineKind::Simd, memory_limit: 1 << 20 };
        let mut life = Universe::new(&soup_of("B2/S", 64), options).unwrap();
        assert_eq!(life.step(10_000).unwrap_err().code, Code::Memory);
        life.snapshot().unwrap()
    };
    let alone = run();
    for threads in [2, 9] {
        crew::use_threads(threads);
        assert!(run() == alone, "{threads}");
    }
}

/// It runs for long enough, and makes enough tiles, to have them renumbered several times.
#[test]
fn a_long_growth_gives_the_same_cells() {
    let run = || {
        let mut life = universe(&soup_of("B34/S34", 700), EngineKind::Simd);
        let populations: Vec<u128> = (0..40).map(|_| life.step(101).map(|()| life.population()).unwrap()).collect();
        (populations, life.snapshot().unwrap())
    };
    let alone = run();
    crew::use_threads(3);
    assert!(run() == alone);
}

#[test]
fn a_small_pattern_stays_on_one_thread() {
    crew::use_threads(4);
    let mut life = universe(&soup_of("B3/S23", 64), EngineKind::Simd);
    life.step(100).unwrap();
    assert_eq!(life.stats().helpers, 0);
}
