//! All that the overlays and the inspector say, held against the next real generation, on every grid.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use quadlife_core::engines::quicklife::Activity;
use quadlife_core::rule::cell;
use quadlife_core::{Budget, EngineKind, Overlay, Rect, Snapshot, Tree, Universe};
use quadlife_insight::Inspection;
use quadlife_insight::overlays::tracks::Tracker;
use quadlife_insight::overlays::{classics, neighbours, nibbles, regions, streams, tree};
use quadlife_tests::*;

type Cell = (i64, i64);

/// Wider than any of the patterns, with their margins.
const SEEN: Rect = Rect { west: -128, north: -128, east: 128, south: 128 };

/// What is so, worked out with no engine.
struct Truth {
    board: Snapshot,
    now: BTreeSet<Cell>,
    next: BTreeSet<Cell>,
    /// The generation before, if there was one.
    before: Option<BTreeSet<Cell>>,
}

impl Truth {
    fn is_on_grid(&self, (x, y): Cell) -> bool {
        self.board.rule.grid().area().contains(x, y)
    }

    fn count(&self, (x, y): Cell) -> u32 {
        let alive =
            |dx, dy| self.board.rule.grid().seen_at(x + dx, y + dy).is_some_and(|seen| self.now.contains(&seen));
        (cell::gather(alive) & self.board.rule.neighbours()).count_ones()
    }
}

fn set_of(life: &Universe) -> BTreeSet<Cell> {
    cells(&life.snapshot().unwrap().cells).into_iter().collect()
}

fn row<'a>(found: &'a Inspection, label: &str) -> &'a str {
    &found.rows.iter().find(|row| row.0 == label).unwrap().1
}

fn check_neighbours(life: &Universe, truth: &Truth, probes: &[Cell]) {
    let area = Rect::square(-45, -45, 90);
    for (cell, entry) in area.cells().zip(neighbours::census(life, area).unwrap().unwrap()) {
        let shown = (entry & neighbours::ALIVE != 0, entry & neighbours::ALIVE_NEXT != 0, u32::from(entry % 16));
        let count = if truth.is_on_grid(cell) { truth.count(cell) } else { 0 };
        assert_eq!(shown, (truth.now.contains(&cell), truth.next.contains(&cell), count), "{cell:?}");
    }
    for &cell in probes {
        let found = neighbours::inspect(life, cell.0, cell.1).unwrap();
        let fates = [["stay dead.", "be born."], ["die.", "survive."]];
        let fate = fates[usize::from(truth.now.contains(&cell))][usize::from(truth.next.contains(&cell))];
        assert!(found.verdict.ends_with(fate), "{found:?}");
        assert!(!truth.is_on_grid(cell) || row(&found, "Live neighbours") == truth.count(cell).to_string());
    }
}

fn check_nibbles(life: &Universe, truth: &Truth, probes: &[Cell]) {
    for &(x, y) in probes {
        let (found, word) = (nibbles::inspect(life, x, y), (x & !15..).take(16).map(|x| (x, y)));
        let counts = nibbles::sums(life, x, y).unwrap().map(|sum| sum.map(|sum| u32::from(sum / 2).min(4)));
        assert!(word.clone().map(|cell| truth.is_on_grid(cell).then(|| truth.count(cell).min(4))).eq(counts));

        // Every line of the working follows from those above it.
        let (mut sum, mut above, mut masked) = (0, 0, 0);
        for (label, bits) in &found.rows {
            let value = u64::from_str_radix(&bits.replace(' ', ""), 2).unwrap();
            match label.as_str() {
                "word" => sum = value,
                "=" => assert_eq!(value, sum),
                "next" => assert_eq!(
                    value,
                    word.clone().fold(0, |all, cell| all << 4 | u64::from(truth.next.contains(&cell)))
                ),
                "+ that" => {
                    assert_eq!(value, masked);
                    sum += value;
                }
                _ if label.starts_with('+') => sum += value,
                _ if label.starts_with('&') => masked = above & value,
                _ => {}
            }
            above = value;
        }
        let count = ["0", "1", "2", "3", "four or more"][truth.count((x, y)).min(4) as usize];
        let fate = if truth.next.contains(&(x, y)) { "alive" } else { "dead" };
        let ending = if truth.is_on_grid((x, y)) {
            format!("counts {count}, so it will be {fate}.")
        } else {
            "thrown away.".into()
        };
        assert!(found.verdict.ends_with(&ending), "{}", found.verdict);
    }
}

/// Also steps the board, to see what it does step. It had stepped `already` when this generation began.
fn check_regions(life: &mut Universe, truth: &Truth, probes: &[Cell], already: u64) {
    // What a square reads gives the square that lies one cell south-east of it, or north-west.
    let stagger = if life.generation().is_multiple_of(2) { 1 } else { -1 };
    let (tiles, mut shown) = (regions::tiles(life, SEEN).unwrap(), 0);
    for tile in &tiles {
        let whole = vec![(tile.square, tile.list == Activity::Active)];
        for (square, will_step) in
            tile.quads.map_or(whole, |quads| quads.map(|quad| (quad.square, quad.will_step)).into())
        {
            let verdict = regions::inspect(life, square.west, square.north).verdict;
            assert!(verdict.starts_with(if will_step { "Will be stepped" } else { "Will be skipped" }), "{verdict}");
            shown += u64::from(will_step) * square.area() as u64 / 64;
            if let Some(before) = truth.before.as_ref().filter(|_| !will_step) {
                assert!(
                    square
                        .moved(stagger, stagger)
                        .cells()
                        .all(|cell| before.contains(&cell) == truth.next.contains(&cell))
                );
            }
        }
    }
    for &(x, y) in probes.iter().filter(|&&(x, y)| regions::inspect(life, x, y).verdict.starts_with("Nothing")) {
        assert!(!truth.now.contains(&(x, y)) && !truth.next.contains(&(x + stagger, y + stagger)));
    }
    life.step(1).unwrap();
    assert_eq!(life.stats().quads_stepped - already, shown);
}

fn check_tree(life: &Universe, truth: &Truth, probes: &[Cell], finest: u32) {
    let places = tree::places(life, SEEN, finest);
    let labels = tree::labels(&places, 4);
    let (mut by_number, mut by_colour, mut by_cells) = (HashMap::new(), HashMap::new(), HashMap::new());
    let labelled = || places.iter().filter_map(|place| Some((place.square, labels.get(&place.id)?)));
    for (square, label) in labelled() {
        let cells: Vec<bool> = square.cells().map(|cell| truth.now.contains(&cell)).collect();
        assert_eq!(*by_cells.entry(cells.clone()).or_insert(label.number), label.number);
        assert!(label.colour.is_none_or(|colour| *by_colour.entry(colour).or_insert(label.number) == label.number));
        assert_eq!(*by_number.entry(label.number).or_insert(cells.clone()), cells);
    }
    for &(x, y) in probes {
        let found = tree::inspect(life, x, y, SEEN, finest);
        let Some((_, label)) = labelled().find(|(square, _)| square.contains(x, y)) else {
            assert!(found.verdict.starts_with("Empty") && !truth.now.contains(&(x, y)));
            continue;
        };
        assert!(found.title.ends_with(&format!(" {}", label.number)));
        let places = labelled().filter(|(_, other)| other.number == label.number).count();
        assert_eq!(row(&found, "Places in view"), places.to_string());
    }
}

fn check_tracks(life: &Universe, truth: &Truth) {
    let (mut tracker, grid) = (Tracker::default(), life.rule().grid());
    for ship in tracker.ships(life, SEEN).unwrap().unwrap() {
        let (later, corner) = (ship.after(1), (ship.bounds.west + 1, ship.bounds.north + 1));
        // Each side of the box touches a cell. Past a twisted edge, a rule that is not symmetric runs another way.
        let is_whole = grid.is_torus() || grid.area().covers(later);
        let lives = |(x, y)| grid.seen_at(x, y).is_some_and(|seen| truth.next.contains(&seen));
        let found = later.cells().filter(|&cell| lives(cell)).map(|(x, y)| Rect::square(x, y, 1)).reduce(Rect::union);
        assert!(!is_whole || found == Some(later), "{ship:?}");

        let verdict = tracker.inspect(life, corner, SEEN, life.generation() + 1).unwrap().verdict;
        let is_inside = grid.area().covers(ship.bounds.union(later));
        let expected =
            if is_inside { format!("at ({}, {})", later.west, later.north) } else { "edge of the grid".into() };
        assert!(verdict.contains(&expected), "{verdict}");
    }
}

/// Gliders, spread over the grid and across its edges.
fn gliders(start: Snapshot, places: &[Cell]) -> Snapshot {
    let glider = cells(&rle("bo$2bo$3o!").cells);
    let all = places.iter().take(6).flat_map(|&(dx, dy)| glider.iter().map(move |(x, y)| (x + dx, y + dy)));
    Snapshot {
        cells: Tree::from_cells(all.filter_map(|(x, y)| start.rule.grid().seen_at(x, y))).unwrap().into(),
        ..start
    }
}

fn check_classic(overlay: Overlay, life: &mut Universe, truth: &Truth, probes: &[Cell]) {
    let stored = classics::stored(life, SEEN).unwrap();
    let at = |cell: Cell| stored.get(&cell).copied().unwrap_or_default();
    assert!(truth.now.symmetric_difference(&truth.next).all(|&cell| at(cell).is_visited));
    for (x, y) in Rect::square(-50, -50, 100).cells().filter(|&cell| truth.is_on_grid(cell)) {
        let (found, count) = (at((x, y)), truth.count((x, y)));
        let is_beside = |dx: i64| {
            (x + dx).div_euclid(3) == x.div_euclid(3)
                && life.read_across_edges(Rect::square(x + dx, y, 1)).unwrap().get(x + dx, y)
        };
        match overlay {
            Overlay::Bytes => assert_eq!(
                (u32::from(found.count), found.is_visited),
                (count, count > 0 || truth.now.contains(&(x, y)))
            ),
            Overlay::Triplets if count > 0 => {
                assert_eq!(u32::from(found.count) + u32::from(is_beside(-1)) + u32::from(is_beside(1)), count)
            }
            _ => assert!(found.count == 0 && (found.change == 0 || (found.change > 0) == found.is_alive)),
        }
        assert!(found == Default::default() || found.is_alive == truth.now.contains(&(x, y)));
    }
    for &(x, y) in probes.iter().filter(|&&cell| truth.is_on_grid(cell)) {
        let fate = neighbours::inspect(life, x, y).unwrap().verdict;
        assert!(classics::inspect(life, x, y).verdict.contains(&fate), "{x} {y}");
    }
    let before = life.stats().cells_visited;
    life.step(1).unwrap();
    // On a bounded grid the engine also visits the margin, which is not shown. All that follows holds on any grid.
    if !truth.board.rule.grid().is_bounded() {
        let shown = stored.values().filter(|stored| stored.is_visited).count() as u64;
        assert_eq!(life.stats().cells_visited - before, shown);
    }
    let after = classics::stored(life, SEEN).unwrap();
    for cell in stored.keys().chain(after.keys()).filter(|_| overlay == Overlay::Bytes) {
        assert_eq!(after.get(cell).map_or(0, |stored| stored.count as i8), at(*cell).count as i8 + at(*cell).change);
    }
    if overlay == Overlay::Candidates {
        let listed: BTreeSet<_> =
            after.iter().filter(|(_, stored)| stored.change != 0).map(|(&cell, _)| cell).collect();
        assert_eq!(listed, &truth.now ^ &truth.next);
    }
}

fn check_streams(life: &Universe, truth: &Truth) {
    for (x, y) in streams::backward(life, SEEN, 0).unwrap().live_cells() {
        assert!(truth.now.contains(&(x, y)) && streams::inspect(life, x, y).unwrap().verdict.contains("second tree"));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_claim_comes_true(
        overlay in proptest::sample::select(&Overlay::ALL[..Overlay::Own as usize]),
        rule in prop_oneof![2 => "B3/S23", 1 => "B2?3?/S0?1?2?3?", 1 => any_rule()],
        grid in prop_oneof![3 => any_grid(), 1 => ""],
        seed: u64,
        steps in proptest::collection::vec(prop_oneof![1..3u64, 1..12u64], 0..4),
        edits in prop_oneof![0..1usize, 0..9usize],
        head_start in prop_oneof![0..1u64, 1..20u64],
        probes in proptest::collection::vec((-40..40i64, -40..40i64), 40),
    ) {
        let start = soup_in(&(rule + if matches!(overlay, Overlay::Tree | Overlay::Streams) { "" } else { &grid }), seed, seed % 2);
        let start = if overlay == Overlay::Tracks || seed % 3 == 0 { gliders(start, &probes) } else { start };
        let engines: Vec<_> = overlay.engines().chain(overlay.engines().next().is_none().then_some(EngineKind::Auto)).collect();
        for engine in engines.into_iter().filter(|engine| engine.check(&start.rule).is_ok()) {
            let (mut life, mut plain, mut before) = (universe(&start, engine), universe(&start, EngineKind::Simd), None);
            for &generations in &steps {
                life.step(generations).unwrap();
                plain.step(life.generation() - 1 - plain.generation()).unwrap();
                before = Some(set_of(&plain));
            }
            for (x, y) in probes[..edits].iter().filter_map(|&(x, y)| start.rule.grid().seen_at(x, y)) {
                life.set(x, y, !life.get(x, y)).unwrap();
            }
            // A frame may be drawn in the middle of a generation.
            let (goal, mut already) = (life.generation() + 1, life.stats().quads_stepped);
            let mut board = life.snapshot().unwrap();
            _ = life.advance_to(goal, &mut Budget::new(head_start)).unwrap();
            if life.generation() == goal {
                before = Some(cells(&board.cells).into_iter().collect());
                (board, already) = (life.snapshot().unwrap(), life.stats().quads_stepped);
            }

            let next = step_by_definition(&board).into_iter().collect();
            let truth = Truth { now: set_of(&life), next, before, board };
            match overlay {
                Overlay::Regions => check_regions(&mut life, &truth, &probes, already),
                Overlay::Nibbles => check_nibbles(&life, &truth, &probes),
                Overlay::Tree => check_tree(&life, &truth, &probes, 4 + seed as u32 % 2),
                Overlay::Neighbours | Overlay::Changes => check_neighbours(&life, &truth, &probes),
                Overlay::Streams => check_streams(&life, &truth),
                Overlay::Tracks => check_tracks(&life, &truth),
                Overlay::Candidates | Overlay::Bytes | Overlay::Triplets => check_classic(overlay, &mut life, &truth, &probes),
                Overlay::Own => unreachable!("its claims are its author's"),
            }
        }
    }
}
