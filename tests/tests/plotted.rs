//! Plotted gliders are exact and invisible: a board that has them is the board that HashLife gives.

use proptest::prelude::*;
use quadlife_core::engines::plotted::Plotted;
use quadlife_core::engines::{CellStore, Engine, Inside};
use quadlife_core::{Budget, Code, EngineKind, Options, Patch, Random, Rect, Rule, Snapshot, Symmetry, Tree, Universe};
use quadlife_tests::*;

const GLIDER: &str = "bo$2bo$3o!";
const SHIP: &str = "o2bo$4bo$o3bo$b4o!";

fn plotted(life: &Universe) -> usize {
    if let Inside::Simd(engine) = life.inside() { engine.gliders() } else { 0 }
}

fn placed(text: &str, x: i64, y: i64) -> Vec<(i64, i64)> {
    cells(&rle(text).cells.placed_at(x, y).unwrap())
}

fn named(name: &str) -> Snapshot {
    quadlife_formats::library::open(name).unwrap().snapshot
}

/// Runs on `simd`, beside HashLife.
struct Twins([Universe; 2]);

impl Twins {
    fn of(start: &Snapshot) -> Self {
        Self([EngineKind::Simd, EngineKind::HashLife].map(|engine| universe(start, engine)))
    }

    fn set(&mut self, cells: impl IntoIterator<Item = (i64, i64)>, alive: bool) {
        for (x, y) in cells {
            self.0.iter_mut().for_each(|life| life.set(x, y, alive).unwrap());
        }
    }

    fn step(&mut self, generations: u64) {
        self.0.iter_mut().for_each(|life| life.step(generations).unwrap());
        let [ours, theirs] = &mut self.0;
        assert!(ours.snapshot() == theirs.snapshot(), "at generation {}", ours.generation());
        assert_eq!((ours.population(), ours.bounds()), (theirs.population(), theirs.bounds()));
        let Some(all) = theirs.bounds() else { return };
        let shrink = (all.width().max(all.height()) / 200).checked_ilog2().unwrap_or(0);
        for (area, shrink) in [(all, shrink), (Rect::square(all.west, all.north, 150), 0)] {
            let seen = |life: &Universe| life.read(area, shrink).unwrap().live_cells().collect::<Vec<_>>();
            assert_eq!(seen(ours), seen(theirs));
        }
    }
}

#[test]
fn a_methuselah_costs_nothing_once_its_gliders_have_escaped() {
    let mut twins = Twins::of(&named("r-pentomino"));
    [20_000, 1, 1, 1, 1 << 50].into_iter().for_each(|generations| twins.step(generations));
    assert_eq!(plotted(&twins.0[0]), 6);
    assert!(twins.0[0].stats().quads_stepped < 16 * 100_000);
}

#[test]
fn an_edit_in_a_gliders_path_meets_it_and_one_behind_it_leaves_it_plotted() {
    for turn in Symmetry::all() {
        let gun = named("gosper-glider-gun").cells.turned(turn).unwrap();
        let mut twins = Twins::of(&Snapshot::of(gun));
        twins.step(6001);
        let before = plotted(&twins.0[0]);
        twins.set(placed("2o$2o!", -60, -60).into_iter().map(|(x, y)| turn.apply(x, y, -1)), true);
        assert!(before > 100 && plotted(&twins.0[0]) == before);

        // Far to the side, but level with only the first few.
        twins.set(placed("2o$2o!", 600, -200).into_iter().map(|(x, y)| turn.apply(x, y, -1)), true);
        assert!((before - 40..before).contains(&plotted(&twins.0[0])));
        twins.step(3);

        let now = cells(&twins.0[1].snapshot().unwrap().cells);
        let &(x, y) = now.iter().max_by_key(|(x, y)| x.abs() + y.abs()).unwrap();
        twins.set(placed("2o$2o!", x + 20 * x.signum(), y + 20 * y.signum()), true);
        twins.step(2000);
        twins.set([(x / 2, y / 2)], true);
        twins.step(2000);
    }
}

#[test]
fn what_could_catch_a_glider_does() {
    let line = |length: i64, (x, y): (i64, i64), (dx, dy): (i64, i64)| {
        (0..length).map(move |i| (x + i * dx, y + i * dy)).collect()
    };
    for offset in 0..24 {
        let chasers: [Vec<(i64, i64)>; 4] = [
            placed(SHIP, -400 + offset, 400),
            // The edges of a long line move at the speed of light.
            line(3000, (-1500, 900 + offset), (1, 0)),
            line(600, (offset - 20, -620), (0, 1)),
            // A fuse burns at the speed of light too.
            line(2000, (offset - 300, 1700), (1, -1)),
        ];
        for chaser in chasers {
            let cells = Tree::from_cells(chaser.into_iter().chain(placed(GLIDER, 0, 0))).unwrap();
            let mut twins = Twins::of(&Snapshot::of(cells));
            twins.step(3000);
        }
    }
}

#[test]
fn only_rules_with_lifes_glider_and_speed_limit_plot() {
    for (rule, plots) in [("B36/S23", true), ("B38/S238", true), ("B3/S234", false), ("B3/S23:T512,512", false)] {
        let mut life = universe(&Snapshot { rule: Rule::parse(rule).unwrap(), ..rle(GLIDER) }, EngineKind::Simd);
        life.step(1200).unwrap();
        assert_eq!(plotted(&life) == 1, plots, "{rule}");
    }
}

#[test]
fn gliders_stay_within_the_memory_limit_and_an_edit_that_cannot_fit_changes_nothing() {
    let options = Options { engine: EngineKind::Simd, memory_limit: 1 << 20 };
    let mut life = Universe::new(&named("gosper-glider-gun"), options).unwrap();
    life.step(250_000).unwrap();
    let before = life.snapshot().unwrap();
    assert_eq!(life.set(70_000, 70_000, true).unwrap_err().code, Code::Memory);
    assert!(life.snapshot().unwrap() == before);
    assert_eq!(life.step(10_000_000).unwrap_err().code, Code::Memory);
    assert!(life.stats().bytes <= 1 << 20);
    let mut plain = universe(&before, EngineKind::HashLife);
    plain.step(life.generation() - before.generation).unwrap();
    assert!(plain.snapshot() == life.snapshot());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn soups_that_are_edited_and_interrupted(seed: u64, rule in "B3(6|8)?/S23", generation in 0..4u64) {
        let (random, cells) = (&mut Random::new(seed), soup(Rect::square(-20, -20, 40), seed));
        let mut twins = Twins::of(&Snapshot { cells, rule: Rule::parse(&rule).unwrap(), generation });
        for _ in 0..6 {
            twins.step(random.draw() % 3000);
            let goal = twins.0[0].generation() + 50;
            let _ = twins.0[0].advance_to(goal, &mut Budget::new(random.draw() % 200)).unwrap();
            let reached = twins.0[0].generation() - twins.0[1].generation();
            twins.0[1].step(reached).unwrap();
            let now = quadlife_tests::cells(&twins.0[1].snapshot().unwrap().cells);
            let &(x, y) = now.get(random.draw() as usize % (now.len() + 1)).unwrap_or(&(0, 0));
            match random.draw() % 3 {
                0 => twins.set([(x, y)], false),
                1 => twins.set(placed(SHIP, x - 30, y + 8), true),
                _ => twins.0[0] = twins.0[0].fork().unwrap(),
            }
        }
        twins.step(1000);
    }

    /// Gliders that are barely apart, around a little that may yet strike one of them.
    #[test]
    fn crowds_of_gliders(seed: u64) {
        let random = &mut Random::new(seed);
        let mut all = cells(&soup(Rect::square(-4, -4, 8), seed));
        for turn in Symmetry::all().flat_map(|turn| [turn; 4]) {
            let mut glider = universe(&rle(GLIDER), EngineKind::Naive);
            glider.step(random.draw() % 4).unwrap();
            let (x, y) = ((random.draw() % 70) as i64, (random.draw() % 70) as i64);
            all.extend(cells(&glider.snapshot().unwrap().cells).into_iter().map(|(dx, dy)| turn.apply(x + dx, y + dy, 0)));
        }
        let start = Snapshot::of(Tree::from_cells(all).unwrap());
        let mut eager = Plotted::empty(&start.rule, 1 << 26);
        let mut plain = universe(&start, EngineKind::HashLife);
        cells(&start.cells).into_iter().for_each(|(x, y)| eager.toggle(&Patch::cell(x, y)).unwrap());
        for generation in 1..300 {
            eager.look();
            eager.advance(generation, &mut Budget::unlimited()).unwrap();
        }
        eager.advance(2048, &mut Budget::unlimited()).unwrap();
        plain.step(2048).unwrap();
        prop_assert!(eager.to_cells().unwrap() == plain.snapshot().unwrap().cells);
    }
}

#[test]
fn auto_still_leaves_the_tiles_when_a_gun_has_played_for_long() {
    let mut life = universe(&named("gosper-glider-gun"), EngineKind::Auto);
    (0..300_000).for_each(|_| life.step(1).unwrap());
    assert!(plotted(&life) > 9000);
    assert_eq!(life.advance_to(1 << 50, &mut Budget::new(1 << 24)).unwrap(), quadlife_core::Progress::Arrived);
}

#[test]
fn auto_moves_to_hashlife_for_an_edit_whose_gliders_would_not_fit_on_tiles() {
    let options = Options { engine: EngineKind::Auto, memory_limit: 2 << 20 };
    let mut life = Universe::new(&named("gosper-glider-gun"), options).unwrap();
    (0..300_000).for_each(|_| life.step(1).unwrap());
    let before = life.population();
    assert!(plotted(&life) > 9000);
    life.set(200_000, 0, true).unwrap();
    assert_eq!((life.population(), life.stats().working), (before + 1, EngineKind::HashLife));
}
