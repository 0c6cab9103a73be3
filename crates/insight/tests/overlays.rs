//! Each overlay against the truth.

use std::collections::HashMap;

use proptest::prelude::*;
use quadlife_core::engines::quicklife::{Activity, Phase, Quad3Report, Region};
use quadlife_core::{EngineKind, Rect, Rule, Snapshot, Universe};
use quadlife_formats::library::{self, Behaviour};
use quadlife_insight::overlays::tracks::Tracker;
use quadlife_insight::overlays::{neighbours, nibbles, regions, streams, tree};
use quadlife_tests::*;

const SEEN: Rect = Rect { west: -200, north: -200, east: 200, south: 200 };

fn burning(seed: u64, engine: EngineKind, generations: u64) -> Universe {
    let mut life = universe(&Snapshot::of(soup(Rect::square(-30, -30, 60), seed)), engine);
    life.step(generations).unwrap();
    life
}

fn quads(life: &Universe) -> Vec<Quad3Report> {
    regions::tiles(life, SEEN).unwrap().iter().flat_map(|mark| mark.quads.unwrap()).collect()
}

fn part(square: Rect, region: Region, phase: Phase) -> Rect {
    let (x, y) = phase.pick((square.west, square.north), (square.east - 2, square.south - 2));
    match region {
        Region::Corner => Rect::square(x, y, 2),
        Region::HorizontalEdge => Rect::new(square.west, y, 8, 2),
        Region::VerticalEdge => Rect::new(x, square.north, 2, 8),
        Region::Whole => square,
    }
}

fn live_neighbours(life: &Universe, x: i64, y: i64) -> u64 {
    Rect::square(x - 1, y - 1, 3).cells().filter(|&(i, j)| (i, j) != (x, y) && life.get(i, j)).count() as u64
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_stable_region_equals_itself_two_generations_earlier(seed: u64, generations in 100..300u64) {
        let (earlier, life) = (burning(seed, EngineKind::Naive, generations - 2), burning(seed, EngineKind::QuickLife, generations));
        let mut stable = 0;
        for (quad, region) in quads(&life).into_iter().flat_map(|quad| Region::ALL.map(|region| (quad, region))) {
            let area = part(quad.square, region, Phase::of(generations));
            let (same, empty) = (area.cells().all(|(x, y)| life.get(x, y) == earlier.get(x, y)), area.cells().all(|(x, y)| !life.get(x, y)));
            stable += usize::from(quad.state.activity(region) == Activity::Stable);
            match quad.state.activity(region) {
                Activity::Active => prop_assert!(!same),
                activity => prop_assert!(same && empty == (activity == Activity::Dead)),
            }
        }
        prop_assert!(stable > 0);
    }

    #[test]
    fn the_quads_shown_as_stepped_are_the_ones_that_are(seed: u64, generations in 10..300u64) {
        let mut tiles = burning(seed, EngineKind::Simd, generations);
        let awake = regions::tiles(&tiles, SEEN).unwrap().iter().filter(|mark| mark.list == Activity::Active).count() as u64;
        let before = tiles.stats().quads_stepped;
        tiles.step(1).unwrap();
        prop_assert_eq!(tiles.stats().quads_stepped - before, 16 * awake);

        let mut life = burning(seed, EngineKind::QuickLife, generations);
        let (shown, before) = (quads(&life).iter().filter(|quad| quad.will_step).count() as u64, life.stats().quads_stepped);
        life.step(1).unwrap();
        prop_assert_eq!(life.stats().quads_stepped - before, shown);
    }

    #[test]
    fn the_sums_shown_are_the_neighbour_counts(seed: u64, generations in 0..9u64, x in -32..32i64, y in -32..32i64) {
        let mut life = burning(seed, EngineKind::Nibble, generations);
        let working = nibbles::working(&life, x, y).unwrap();
        let nibble = |word: u64, i: i64| word >> (60 - 4 * i) & 15;
        for i in 0..16 {
            prop_assert_eq!((nibble(working.sums[7], i) / 2).min(4), live_neighbours(&life, working.x + i, y).min(4));
        }
        life.step(1).unwrap();
        prop_assert!((0..16).all(|i| life.get(working.x + i, y) == (nibble(working.next, i) == 1)));
    }

    #[test]
    fn the_census_foretells_the_next_generation(rule in any_rule(), grid in prop_oneof![any_grid(), ""], seed: u64) {
        let (mut life, area) = (universe(&soup_in(&(rule + &grid), seed, seed % 2), EngineKind::Simd), Rect::square(-45, -45, 90));
        let census = neighbours::census(&life, area).unwrap().unwrap();
        let flagged = |flag: u8| area.cells().zip(&census).filter(|&(_, entry)| entry & flag != 0).map(|(cell, _)| cell).collect::<Vec<_>>();
        prop_assert_eq!(flagged(neighbours::ALIVE), cells(&life.snapshot().unwrap().cells));
        life.step(1).unwrap();
        prop_assert_eq!(flagged(neighbours::ALIVE_NEXT), cells(&life.snapshot().unwrap().cells));
    }
}

#[test]
fn the_counts_shown_are_the_neighbour_counts() {
    let (life, area) = (burning(1, EngineKind::Simd, 5), Rect::square(-40, -40, 80));
    let census = neighbours::census(&life, area).unwrap().unwrap();
    assert!(area.cells().zip(census).all(|((x, y), entry)| u64::from(entry % 16) == live_neighbours(&life, x, y)));
}

#[test]
fn nodes_share_an_id_exactly_when_they_hold_the_same_cells() {
    let mut life = universe(&library::open("max").unwrap().snapshot, EngineKind::HashLife);
    life.step(200).unwrap();
    let marks = tree::places(&life, SEEN, 4);
    let (mut by_id, mut by_cells) = (HashMap::new(), HashMap::new());
    for mark in &marks {
        let cells: Vec<bool> = mark.square.cells().map(|(x, y)| life.get(x, y)).collect();
        assert_eq!(*by_cells.entry(cells.clone()).or_insert(mark.id), mark.id);
        assert_eq!(*by_id.entry(mark.id).or_insert(cells.clone()), cells);
    }
    assert!(by_id.len() < marks.len() / 2);
}

#[test]
fn a_forecast_is_where_hashlife_puts_the_ship() {
    for (name, phase) in ["glider", "lwss", "mwss", "hwss", "loafer", "copperhead"]
        .into_iter()
        .flat_map(|name| (0..4).map(move |phase| (name, phase)))
    {
        let mut life = universe(&library::open(name).unwrap().snapshot, EngineKind::HashLife);
        life.step(phase).unwrap();
        let ships = Tracker::default().ships(&life, SEEN).unwrap().unwrap();
        life.step(1_000_003).unwrap();
        assert_eq!(
            ships.iter().map(|ship| ship.after(1_000_003)).collect::<Vec<_>>(),
            [life.bounds().unwrap()],
            "{name} {phase}"
        );
    }
}

#[test]
fn a_ship_is_tracked_whole_in_every_phase() {
    for entry in library::entries().filter(|entry| quadlife_core::Rule::parse(entry.rule).unwrap().is_life_like()) {
        let Behaviour::Travels { period: period @ ..=16, dx, dy } = entry.behaviour else { continue };
        let mut life = universe(&library::open(entry.id).unwrap().snapshot, EngineKind::Simd);
        for phase in 0..period {
            let ships = Tracker::default().ships(&life, SEEN).unwrap().unwrap();
            let found: Vec<_> =
                ships.iter().map(|ship| (ship.bounds, ship.period(), ship.motion.dx, ship.motion.dy)).collect();
            assert_eq!(found, [(life.bounds().unwrap(), period.into(), dx.into(), dy.into())], "{} {phase}", entry.id);
            life.step(1).unwrap();
        }
    }
}

#[test]
fn a_glider_is_tracked_across_an_edge() {
    for grid in ["T20,20", "K20*,20", "T20+7,20"] {
        let start = Snapshot { rule: Rule::parse(&format!("B3/S23:{grid}")).unwrap(), ..rle("bo$2bo$3o!") };
        let mut life = universe(&start, EngineKind::Simd);
        for _ in 0..80 {
            let ships = Tracker::default().ships(&life, SEEN).unwrap().unwrap();
            let is_boxed = |&(x, y): &(i64, i64)| ships.iter().any(|ship| ship.bounds.contains(x, y));
            assert!(cells(&life.snapshot().unwrap().cells).iter().all(is_boxed), "{grid} {}", life.generation());
            life.step(1).unwrap();
        }
    }
}

#[test]
fn nibbles_count_across_the_edge_of_a_torus() {
    let mut life =
        universe(&Snapshot { rule: Rule::parse("B3/S23:T16,16").unwrap(), ..Snapshot::default() }, EngineKind::Nibble);
    [6, 7, -8].into_iter().for_each(|x| life.set(x, 0, true).unwrap());
    assert_eq!(nibbles::inspect(&life, 7, 0).verdict, "Cell (7, 0) counts 2, so it will be alive.");
}

#[test]
fn only_what_moves_is_a_ship() {
    let mut life = universe(&library::open("r-pentomino").unwrap().snapshot, EngineKind::Simd);
    life.step(1103).unwrap();
    assert_eq!(Tracker::default().ships(&life, SEEN.grown(200)).unwrap().unwrap().len(), 6);
}

#[test]
fn a_path_stops_just_before_the_first_generation_that_is_changed() {
    let glider = cells(&rle("bo$2bo$3o!").cells);
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let oncoming: Vec<_> = glider.iter().map(|&(x, y)| (-x, -y)).collect();
    let crossing: Vec<_> = glider.iter().map(|&(x, y)| (-x, y - 60)).collect();
    let start = |cells: Vec<(i64, i64)>| {
        universe(&Snapshot::of(quadlife_core::Tree::from_cells(cells).unwrap()), EngineKind::Simd)
    };
    for other in [&block[..], &oncoming, &crossing] {
        let mut stopped = 0;
        for aside in -30..30 {
            let other: Vec<_> = other.iter().map(|(x, y)| (x + 60, y + 60 + aside)).collect();
            let mut lives = [[glider.clone(), other.clone()].concat(), glider.clone(), other].map(start);
            let ships = Tracker::default().ships(&lives[0], SEEN).unwrap().unwrap();
            let stop = ships.iter().find(|ship| ship.bounds.west == 0).unwrap().stops_after;
            let changed_at = (1..400).find(|_| {
                let [both, ours, theirs] = lives.each_mut().map(|life| {
                    life.step(1).unwrap();
                    cells(&life.snapshot().unwrap().cells)
                });
                both.len() != ours.len() + theirs.len() || ours.iter().chain(&theirs).any(|cell| !both.contains(cell))
            });
            // Two things may share a neighbour for a while, or even all the way past, and change nothing.
            assert!(
                changed_at.is_none_or(|changed| stop.is_some_and(|stop| stop < changed && changed < stop + 24)),
                "{aside}"
            );
            stopped += usize::from(stop.is_some());
        }
        assert!((8..24).contains(&stopped), "{stopped}");
    }
}

#[test]
fn tracks_knows_which_gliders_are_plotted() {
    let mut life = universe(&library::open("gosper-glider-gun").unwrap().snapshot, EngineKind::Simd);
    life.step(700).unwrap();
    let quadlife_core::engines::Inside::Simd(engine) = life.inside() else { panic!() };
    let ships = Tracker::default().ships(&life, SEEN).unwrap().unwrap();
    assert!(engine.gliders() > 0 && engine.gliders() < ships.len());
    assert_eq!(ships.iter().filter(|ship| ship.is_plotted).count(), engine.gliders());
}

#[test]
fn streams_parts_the_gliders_that_go_north_from_all_else() {
    let mut life = universe(&library::open("r-pentomino").unwrap().snapshot, EngineKind::StreamLife);
    life.step(1200).unwrap();
    let ships = Tracker::default().ships(&life, SEEN.grown(200)).unwrap().unwrap();
    let backward = streams::backward(&life, SEEN.grown(200), 0).unwrap();
    assert!(ships.iter().all(|ship| backward.has_any(ship.bounds) == (ship.motion.dy < 0)));
    assert_eq!(backward.live_cells().count(), 5 * ships.iter().filter(|ship| ship.motion.dy < 0).count());
}
