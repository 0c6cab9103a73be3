//! StreamLife, on streams that pass each other and on those that only nearly do.

use proptest::prelude::*;
use quadlife_core::{Budget, EngineKind, Options, Progress, Random, Snapshot, Stats, Symmetry, Tree, Universe};
use quadlife_tests::*;

/// A ship, with the way that it goes.
type Ship = (&'static str, (i64, i64));

const GLIDER: Ship = ("bo$2bo$3o!", (1, 1));
const LIGHTWEIGHT: Ship = ("o2bo$4bo$o3bo$b4o!", (1, 0));

/// Two streams of `count` ships, at uneven gaps and in any phase, that go opposite ways on tracks `apart` from each other.
fn passing((ship, (dx, dy)): Ship, count: usize, apart: i64, seed: u64) -> Snapshot {
    let phases = [0, 1, 2, 3].map(|phase| {
        let mut life = universe(&rle(ship), EngineKind::Naive);
        life.step(phase).unwrap();
        cells(&life.snapshot().unwrap().cells)
    });
    let (random, mut all) = (&mut Random::new(seed), Vec::new());
    for way in [1, -1] {
        let mut behind = 0;
        for _ in 0..count {
            behind += 12 + (random.draw() % 30) as i64;
            let phase = &phases[random.draw() as usize % 4];
            all.extend(
                phase.iter().map(|(x, y)| (way * (x - behind * dx), way * (y - behind * dy) + way.max(0) * apart)),
            );
        }
    }
    Snapshot::of(Tree::from_cells(all).unwrap())
}

fn run(start: &Snapshot, engine: EngineKind, generations: u64) -> (Snapshot, Stats, u64) {
    let (mut life, mut work) = (universe(start, engine), Budget::unlimited());
    assert_eq!(life.advance_to(generations, &mut work).unwrap(), Progress::Arrived);
    (life.snapshot().unwrap(), life.stats(), work.spent())
}

#[test]
fn passing_streams_cost_far_less_and_auto_finds_that_out() {
    let start = passing(GLIDER, 1500, 30, 1);
    let [plain, streams, auto] =
        [EngineKind::HashLife, EngineKind::StreamLife, EngineKind::Auto].map(|engine| run(&start, engine, 1 << 17));
    assert!(streams.0 == plain.0 && auto.0 == plain.0);
    assert_eq!(auto.1.working, EngineKind::StreamLife);
    assert!(streams.2 < plain.2 / 8 && auto.2 < plain.2 / 3, "{} {} {}", plain.2, streams.2, auto.2);
}

#[test]
fn auto_does_not_try_it_on_a_machine_with_no_such_streams() {
    let mut life = universe(&quadlife_formats::library::open("puffer-train").unwrap().snapshot, EngineKind::Auto);
    while life.advance_to(1 << 20, &mut Budget::new(1 << 12)).unwrap() == Progress::Paused {
        assert_ne!(life.stats().working, EngineKind::StreamLife);
    }
}

#[test]
fn it_goes_on_in_little_memory_and_in_slices() {
    let (start, memory_limit) = (passing(GLIDER, 300, 30, 2), 1 << 20);
    let mut life = Universe::new(&start, Options { engine: EngineKind::StreamLife, memory_limit }).unwrap();
    while life.advance_to(1 << 14, &mut Budget::new(3000)).unwrap() == Progress::Paused {
        assert!(life.stats().bytes <= memory_limit as u64);
    }
    assert!(life.stats().collections > 0 && life.snapshot().unwrap() == run(&start, EngineKind::HashLife, 1 << 14).0);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// From head-on crashes, through grazes, to tracks that are the same only when counted round.
    #[test]
    fn streams_meet_exactly_when_they_should(
        ship in prop_oneof![Just(GLIDER), Just(LIGHTWEIGHT)],
        apart in prop_oneof![3 => -18..18i64, 1 => 245..267i64],
        turn in 0..8usize,
        (x, y) in (0..64i64, 0..64i64),
        generations in 1..700u64,
        seed: u64,
    ) {
        let cells = passing(ship, 4, apart, seed).cells.turned(Symmetry::all().nth(turn).unwrap()).unwrap();
        let start = Snapshot::of(cells.placed_at(x, y).unwrap());
        prop_assert!(run(&start, EngineKind::StreamLife, generations).0 == run(&start, EngineKind::Simd, generations).0);
    }
}
