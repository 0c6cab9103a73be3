//! Every engine gives `naive`'s cells, whatever is done to it on the way.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadlife_core::rule::cell;
use quadlife_core::{Budget, Code, EngineKind, Options, Progress, Rect, Snapshot, Universe};
use quadlife_tests::*;

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    /// Runs in slices of this much work.
    Sliced(u64, u64),
    /// Gives up after this much work.
    Cancelled(u64, u64),
    Set(i64, i64, bool),
    Blinker(i64, i64),
    Switch(EngineKind),
}

fn engine() -> impl Strategy<Value = EngineKind> {
    proptest::sample::select(&EngineKind::ALL[1..])
}

fn actions(longest: u64) -> impl Strategy<Value = Vec<Action>> {
    let place = || (-70..70i64, -70..70i64);
    let action = prop_oneof![
        3 => (1..4u64).prop_map(Action::Step),
        2 => (1..longest).prop_map(Action::Step),
        2 => (1..longest, 1..200u64).prop_map(|(generations, work)| Action::Sliced(generations, work)),
        3 => (1..longest, 1..300u64).prop_map(|(generations, work)| Action::Cancelled(generations, work)),
        4 => (place(), any::<bool>()).prop_map(|((x, y), alive)| Action::Set(x, y, alive)),
        3 => place().prop_map(|(x, y)| Action::Blinker(x, y)),
        1 => engine().prop_map(Action::Switch),
    ];
    proptest::collection::vec(action, 1..24)
}

fn follow(start: &Snapshot, options: Options, actions: &[Action]) {
    let mut reference = universe(start, EngineKind::Naive);
    let mut tested = match Universe::new(start, options) {
        Err(error) if error.code == Code::Rule => {
            return assert!(matches!(options.engine, EngineKind::Nibble | EngineKind::HashLife));
        }
        started => started.unwrap(),
    };
    for action in actions {
        let now = tested.generation();
        let mut set = |x, y, alive| assert_eq!(tested.set(x, y, alive), reference.set(x, y, alive));
        match *action {
            Action::Set(x, y, alive) => set(x, y, alive),
            Action::Blinker(x, y) => (0..3).for_each(|i| set(x + i, y, true)),
            Action::Step(generations) => tested.step(generations).unwrap(),
            Action::Sliced(generations, work) => {
                while tested.advance_to(now + generations, &mut Budget::new(work)).unwrap() == Progress::Paused {}
                assert_eq!(tested.generation(), now + generations);
            }
            Action::Cancelled(generations, work) => {
                _ = tested.advance_to(now + generations, &mut Budget::new(work)).unwrap()
            }
            Action::Switch(engine) => assert!(
                tested.set_engine(engine).err().is_none_or(|error| matches!(error.code, Code::Rule | Code::Memory))
            ),
        }
        reference.step(tested.generation() - now).unwrap();
        let expected = reference.snapshot().unwrap().cells;
        assert_eq!(cells(&tested.snapshot().unwrap().cells), cells(&expected), "after {action:?}");
        assert_eq!((tested.population(), tested.bounds()), (expected.population(), expected.bounds()));
        assert!(tested.stats().bytes <= options.memory_limit as u64);
    }
}

fn with(engine: EngineKind) -> Options {
    Options { engine, ..Options::default() }
}

/// The definition itself, with no tiles or margins.
fn step_by_definition(now: &Snapshot) -> Vec<(i64, i64)> {
    let (live, grid): (BTreeSet<_>, _) = (cells(&now.cells).into_iter().collect(), now.rule.grid());
    let table = now.rule.table_at(now.generation);
    let area = Rect::square(-100, -100, 200).intersection(grid.area());
    let lives = |&(x, y): &(i64, i64)| {
        table.get(cell::gather(|dx, dy| grid.seen_at(x + dx, y + dy).is_some_and(|seen| live.contains(&seen))))
    };
    area.cells().filter(lives).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn life(engine in engine(), seed: u64, x in -50..20i64, y in -50..20i64, side in 0..40i64, actions in actions(120)) {
        follow(&Snapshot { generation: seed % 5, ..Snapshot::of(soup(Rect::square(x, y, side), seed)) }, with(engine), &actions);
    }

    #[test]
    fn counted_rules(engine in engine(), rule in prop_oneof![totalistic_rule(), "B1?2?3?/S0?1?2?3?"], seed: u64, actions in actions(12)) {
        follow(&soup_in(&rule, seed, 0), with(engine), &actions);
    }

    #[test]
    fn any_rule_on_the_plane(engine in engine(), rule in any_rule(), seed: u64, actions in actions(12)) {
        follow(&soup_in(&rule, seed, seed % 2), with(engine), &actions);
    }

    #[test]
    fn any_rule_on_any_grid(engine in engine(), rule in any_rule(), grid in any_grid(), seed: u64, actions in actions(40)) {
        follow(&soup_in(&(rule + &grid), seed, seed % 2), with(engine), &actions);
    }

    #[test]
    fn naive_and_its_margins_follow_the_definition(rule in any_rule(), grid in prop_oneof![any_grid(), ""], seed: u64) {
        let start = soup_in(&(rule + &grid), seed, seed % 2);
        let (mut one_by_one, mut at_once) = (universe(&start, EngineKind::Naive), universe(&start, EngineKind::Simd));
        for _ in 0..2 {
            let expected = step_by_definition(&one_by_one.snapshot().unwrap());
            one_by_one.step(1).unwrap();
            prop_assert_eq!(cells(&one_by_one.snapshot().unwrap().cells), expected);
        }
        (0..58).for_each(|_| one_by_one.step(1).unwrap());
        at_once.step(60).unwrap();
        prop_assert_eq!(cells(&at_once.snapshot().unwrap().cells), cells(&one_by_one.snapshot().unwrap().cells));
    }

    #[test]
    fn pictures_show_the_cells(engine in engine(), seed: u64, x in -300..50i64, y in -300..50i64, side in 0..400i64, shrink in 0..10u32) {
        let mut life = universe(&Snapshot::of(soup(Rect::new(-90, -70, 150, 130), seed)), engine);
        life.step(100 + seed % 2).unwrap();
        let area = Rect::new(x, y, side, side + 3);
        let raster = life.read(area, shrink).unwrap();
        prop_assert!(area.is_empty() || raster.area().covers(area));
        let shown = cells(&life.snapshot().unwrap().cells).into_iter().filter(|&(x, y)| raster.area().contains(x, y));
        let expected: BTreeSet<_> = shown.map(|(x, y)| (x >> shrink << shrink, y >> shrink << shrink)).collect();

        let (mut quads, columns) = (Vec::new(), raster.width() / 8);
        raster.pack_quads(&mut quads).unwrap();
        let place = |bit: usize| ((bit / 64 % columns * 8 + bit % 8) as i64, (bit / 64 / columns * 8 + bit % 64 / 8) as i64);
        let set = (0..8 * quads.len()).filter(|bit| quads[bit / 8] >> (bit % 8) & 1 != 0).map(place);
        let drawn: BTreeSet<_> = set.map(|(x, y)| (raster.area().west + (x << shrink), raster.area().north + (y << shrink))).collect();
        prop_assert_eq!(drawn, expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn little_memory(engine in prop_oneof![Just(EngineKind::HashLife), Just(EngineKind::Auto)], seed: u64, actions in actions(300)) {
        follow(&Snapshot::of(soup(Rect::square(-30, -30, 50), seed)), Options { engine, memory_limit: 60_000 }, &actions);
    }

    #[test]
    fn collecting_mid_jump_changes_nothing(seed: u64, memory_limit in 50_000..200_000usize, work in 50..5000u64) {
        let start = Snapshot::of(soup(Rect::square(-40, -40, 80), seed));
        let mut tree = Universe::new(&start, Options { engine: EngineKind::HashLife, memory_limit }).unwrap();
        while tree.advance_to(1500, &mut Budget::new(work)).unwrap() == Progress::Paused {}
        let mut tiles = universe(&start, EngineKind::Simd);
        tiles.step(1500).unwrap();
        prop_assert!(tree.stats().collections > 0);
        prop_assert!(tree.snapshot() == tiles.snapshot());
    }
}

#[test]
fn auto_takes_a_soup_from_tiles_to_hashlife_and_back() {
    let start = Snapshot::of(soup(Rect::square(-100, -100, 200), 1));
    let (mut auto, mut tiles) = (universe(&start, EngineKind::Auto), universe(&start, EngineKind::Simd));
    auto.step(100).unwrap();
    assert_eq!(auto.stats().working, EngineKind::Simd);
    while auto.advance_to(200_000, &mut Budget::new(7001)).unwrap() == Progress::Paused {}
    assert_eq!(auto.stats().working, EngineKind::HashLife);
    tiles.step(200_000).unwrap();

    for (x, y) in cells(&soup(Rect::square(300, -400, 800), 2)) {
        auto.set(x, y, true).unwrap();
        tiles.set(x, y, true).unwrap();
    }
    auto.step(500).unwrap();
    tiles.step(500).unwrap();
    assert_eq!(auto.stats().working, EngineKind::Simd);
    assert!(auto.snapshot() == tiles.snapshot());
}
