//! Every engine gives `naive`'s cells, whatever is done to it on the way.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadlife_core::engines::Counts;
use quadlife_core::{Budget, Code, EngineKind, Options, Progress, Rect, Snapshot, Stats, Tree, Universe};
use quadlife_tests::*;

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    /// Runs in slices of this much work.
    Sliced(u64, u64),
    /// Gives up after this much work.
    Cancelled(u64, u64),
    /// Gives up after the first of these slices that steps nothing, and so many more. That leaves it in the middle of
    /// a collection, of a move, or of getting a generation ready.
    Interrupted(u64, u64, u64),
    Set(i64, i64, bool),
    /// Flips the cell that is so far along the grid's north edge, and the one that is as far down its east edge.
    OnTheEdge(i64),
    Blinker(i64, i64),
    Erase(i64, i64),
    Switch(EngineKind),
    Fork,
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
        3 => (1..longest, 1..60u64, 0..9u64).prop_map(|(generations, work, more)| Action::Interrupted(generations, work, more)),
        2 => (0..70i64).prop_map(Action::OnTheEdge),
        1 => place().prop_map(|(x, y)| Action::Erase(x, y)),
        1 => engine().prop_map(Action::Switch),
        1 => Just(Action::Fork),
    ];
    proptest::collection::vec(action, 1..24)
}

fn interrupt(life: &mut Universe, goal: u64, work: u64, mut more: u64) -> quadlife_core::Result<()> {
    let done = |Stats { quads_stepped, cache_hits, cache_misses, .. }| (quads_stepped, cache_hits, cache_misses);
    let mut has_stalled = false;
    while !(has_stalled && more == 0) {
        let before = done(life.stats());
        if life.advance_to(goal, &mut Budget::new(work))? == Progress::Arrived {
            break;
        }
        more -= u64::from(has_stalled);
        has_stalled |= done(life.stats()) == before;
    }
    Ok(())
}

/// The cells that an action sets, and to what.
fn edits(action: &Action, life: &Universe) -> Vec<(i64, i64, bool)> {
    match *action {
        Action::Set(x, y, alive) => vec![(x, y, alive)],
        Action::Blinker(x, y) => (0..3).map(|i| (x + i, y, true)).collect(),
        Action::OnTheEdge(along) => {
            let area = life.rule().grid().area().intersection(Rect::square(-40, -40, 80));
            let places =
                [(area.west + along % area.width(), area.north), (area.east - 1, area.north + along % area.height())];
            places.map(|(x, y)| (x, y, !life.get(x, y))).into()
        }
        Action::Erase(x, y) => {
            life.read(Rect::square(x - 60, y - 60, 120), 0).unwrap().live_cells().map(|(x, y)| (x, y, false)).collect()
        }
        _ => Vec::new(),
    }
}

fn act(action: &Action, life: &mut Universe) -> quadlife_core::Result<()> {
    let now = life.generation();
    match *action {
        Action::Step(generations) => life.step(generations)?,
        Action::Sliced(generations, work) => {
            while life.advance_to(now + generations, &mut Budget::new(work))? == Progress::Paused {}
            assert_eq!(life.generation(), now + generations);
        }
        Action::Cancelled(generations, work) => _ = life.advance_to(now + generations, &mut Budget::new(work))?,
        Action::Interrupted(generations, work, more) => interrupt(life, now + generations, work, more)?,
        Action::Switch(engine) => {
            assert!(life.set_engine(engine).err().is_none_or(|error| matches!(error.code, Code::Rule | Code::Memory)));
        }
        Action::Fork => *life = life.fork()?,
        Action::Set(..) | Action::Blinker(..) | Action::OnTheEdge(_) | Action::Erase(..) => {}
    }
    Ok(())
}

fn follow(start: &Snapshot, options: Options, actions: &[Action]) {
    follow_beside(EngineKind::Naive, start, options, actions, |_| false);
}

/// An error that `is_excused` must still leave the right cells.
fn follow_beside(
    plain: EngineKind,
    start: &Snapshot,
    options: Options,
    actions: &[Action],
    is_excused: fn(Code) -> bool,
) {
    let mut reference = universe(start, plain);
    let mut tested = match Universe::new(start, options) {
        Err(error) if error.code == Code::Rule => {
            let counts = matches!(options.engine, EngineKind::Sparse | EngineKind::Abrash | EngineKind::Stafford);
            return assert!(
                matches!(
                    options.engine,
                    EngineKind::Nibble | EngineKind::Gosper | EngineKind::HashLife | EngineKind::StreamLife
                ) || (counts && start.rule.totals().is_none())
            );
        }
        Err(error) if is_excused(error.code) => return,
        started => started.unwrap(),
    };
    for action in actions {
        for (x, y, alive) in edits(action, &reference) {
            match tested.set(x, y, alive) {
                Err(error) if is_excused(error.code) => {}
                outcome => assert_eq!(outcome, reference.set(x, y, alive)),
            }
        }
        assert_eq!(act(action, &mut tested).err().filter(|error| !is_excused(error.code)), None);
        // Started afresh and stepped singly, it carries no margin through an edit, and skips no cycle.
        reference.restore(&reference.snapshot().unwrap()).unwrap();
        (reference.generation()..tested.generation()).for_each(|_| reference.step(1).unwrap());

        let expected = reference.snapshot().unwrap().cells;
        assert_eq!(cells(&tested.snapshot().unwrap().cells), cells(&expected), "after {action:?}");
        assert_eq!((tested.population(), tested.bounds()), (expected.population(), expected.bounds()));
        let seen = Rect::square(-64, -64, 128);
        assert!(tested.read(seen, 0).unwrap().live_cells().eq(expected.occupied().read(seen, 0).unwrap().live_cells()));
        assert!(tested.stats().bytes <= options.memory_limit as u64);
    }
}

fn with(engine: EngineKind) -> Options {
    Options { engine, ..Options::default() }
}

proptest! {
    #![proptest_config(seeded(140))]

    #[test]
    fn life(engine in engine(), seed: u64, x in -50..20i64, y in -50..20i64, side in 0..40i64, actions in actions(120)) {
        follow(&Snapshot { generation: seed % 5, ..Snapshot::of(soup(Rect::square(x, y, side), seed)) }, with(engine), &actions);
    }

    #[test]
    fn counted_rules(engine in engine(), rule in prop_oneof![totalistic_rule(), "B1?2?3?/S0?1?2?3?"], seed: u64, actions in actions(12)) {
        follow(&soup_in(&rule, seed, 0), with(engine), &actions);
    }

    #[test]
    fn the_classics_on_any_grid(
        engine in proptest::sample::select(&[EngineKind::Sparse, EngineKind::Abrash, EngineKind::Stafford]),
        rule in prop_oneof!["B3/S23", totalistic_rule(), "B1[2-8]?/S0?8?"],
        grid in prop_oneof![any_grid(), ""],
        seed: u64,
        memory_limit in prop_oneof![20_000..2_000_000usize, Just(1 << 30)],
        actions in actions(20),
    ) {
        let (start, options) = (soup_in(&(rule + &grid), seed, seed % 2), Options { engine, memory_limit });
        follow_beside(EngineKind::Simd, &start, options, &actions, |code| code == Code::Memory);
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
    fn running_out_of_memory(
        engine in engine(),
        rule in prop_oneof!["B3/S23", "B2/S", any_rule()],
        grid in prop_oneof![any_grid(), ""],
        seed: u64,
        bytes in 4000..16_000usize,
        actions in actions(40),
    ) {
        // QuickLife's two tables come first.
        let memory_limit = bytes + if engine == EngineKind::QuickLife { 1 << 18 } else { 0 };
        let start = soup_in(&(rule + &grid), seed, seed % 2);
        follow_beside(EngineKind::Simd, &start, Options { engine, memory_limit }, &actions, |code| code == Code::Memory);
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
    fn little_memory(engine in prop_oneof![Just(EngineKind::HashLife), Just(EngineKind::StreamLife), Just(EngineKind::Auto)], seed: u64, actions in actions(300)) {
        // The engines that think in single cells would need more.
        let is_frugal = |action: &Action| !matches!(action, Action::Switch(engine) if engine.spec().counts == Counts::Cells);
        let actions: Vec<_> = actions.into_iter().filter(is_frugal).collect();
        follow(&Snapshot::of(soup(Rect::square(-30, -30, 50), seed)), Options { engine, memory_limit: 60_000 }, &actions);
    }

    #[test]
    fn runs_long_enough_for_auto_to_move(seed: u64, memory_limit in prop_oneof![40_000..300_000usize, Just(1 << 30)], actions in actions(2500)) {
        let (start, options) = (Snapshot::of(soup(Rect::square(-70, -70, 140), seed)), Options { memory_limit, ..Options::default() });
        let actions: Vec<_> = actions.into_iter().filter(|action| !matches!(action, Action::Switch(_) | Action::Fork)).collect();
        follow_beside(EngineKind::Simd, &start, options, &actions, |code| code == Code::Memory);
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
    // Without the pulsar, the tiles would all fall asleep, and never be left.
    let pulsar = quadlife_formats::library::open("pulsar").unwrap().snapshot.cells.placed_at(2000, 0).unwrap();
    let start = Tree::from_cells([cells(&pulsar), cells(&soup(Rect::square(-100, -100, 200), 1))].concat()).unwrap();
    let start = Snapshot::of(start);
    let (mut auto, mut tiles) = (universe(&start, EngineKind::Auto), universe(&start, EngineKind::Simd));
    auto.step(100).unwrap();
    assert_eq!(auto.stats().working, EngineKind::Simd);
    while auto.advance_to(2_000_000, &mut Budget::new(7001)).unwrap() == Progress::Paused {}
    assert_eq!(auto.stats().working, EngineKind::HashLife);
    tiles.step(2_000_000).unwrap();

    for (x, y) in cells(&soup(Rect::square(300, -400, 800), 2)) {
        auto.set(x, y, true).unwrap();
        tiles.set(x, y, true).unwrap();
    }
    auto.step(500).unwrap();
    tiles.step(500).unwrap();
    assert_eq!(auto.stats().working, EngineKind::Simd);
    assert!(auto.snapshot() == tiles.snapshot());
}

#[test]
fn a_tile_that_an_edit_makes_in_mid_generation_sees_what_was_stepped_before_it() {
    // These cells reach the east edge of their tile, and the pause comes before the block's turn. The lone cell then
    // makes the missing tile beyond that edge.
    let reaching = cells(&soup(Rect::new(27, 8, 4, 6), 66));
    let start = Tree::from_cells(reaching.into_iter().chain(Rect::square(8, 200, 2).cells())).unwrap();
    let actions = [Action::Cancelled(1, 1), Action::Set(64, 25, true), Action::Step(2)];
    follow(&Snapshot::of(start), with(EngineKind::Simd), &actions);
}
