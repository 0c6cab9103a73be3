//! Answers held against plain stepping.

mod support;

use quadlife_core::rule::third_turn;
use quadlife_core::{Cells, EngineKind, Random, Rect, Rule, Snapshot, Soup, SoupSymmetry, Symmetry, Tree};
use quadlife_formats::Caption;
use quadlife_insight::origin::Origin;
use quadlife_insight::{Analysis, identify};
use quadlife_tests::{cells, universe};
use support::*;

type Cell = (i64, i64);

/// Every period in these tests divides it.
const LAP: usize = 120;

/// The cells at each generation from the board's own.
fn history(board: &Snapshot, generations: usize) -> Vec<Vec<Cell>> {
    let mut life = universe(board, EngineKind::Simd);
    let mut next = || {
        let mut now = cells(&life.snapshot().unwrap().cells);
        now.sort_unstable();
        life.step(1).unwrap();
        now
    };
    (0..=generations).map(|_| next()).collect()
}

/// Whether `later` is `earlier` a lap on, with each cell where it was or flown on as a glider's or a c/2 ship's would be.
fn only_repeats(earlier: &[Cell], later: &[Cell]) -> bool {
    let (glide, fly) = (LAP as i64 / 4, LAP as i64 / 2);
    let ways = [(0, 0), (glide, glide), (glide, -glide), (fly, 0), (0, fly)];
    let is_in = |all: &[Cell], &(x, y): &Cell| {
        ways.iter()
            .any(|(dx, dy)| [1, -1].iter().any(|sign| all.binary_search(&(x + sign * dx, y + sign * dy)).is_ok()))
    };
    earlier.len() == later.len()
        && earlier.iter().all(|cell| is_in(later, cell))
        && later.iter().all(|cell| is_in(earlier, cell))
}

/// Returns the generation at which it ends, if the answer is a proved one.
fn check_proof(board: &Snapshot) -> Option<u64> {
    let analysis = ask(async |effort| Analysis::of(board, 3000, effort).await).unwrap();
    let at = analysis.end(0)? as usize;
    let (past, rle) = (history(board, at + 5 * LAP), cells(&board.cells));
    let last_change = (0..at + 4 * LAP).rfind(|&time| !only_repeats(&past[time], &past[time + LAP]));
    assert_eq!(last_change.map_or(0, |time| time + 1), at, "{rle:?}");
    match analysis {
        Analysis::Periodic { identity, .. } => {
            let moved = |&(x, y): &Cell| (x + identity.dx, y + identity.dy);
            assert!(past[0].iter().map(moved).eq(past[identity.generations as usize].iter().copied()), "{rle:?}");
        }
        _ => {
            let (peak, most) = (analysis.peak().unwrap(), past[..=at].iter().map(Vec::len).max().unwrap());
            let first = past.iter().position(|cells| cells.len() == most).unwrap();
            assert_eq!((peak.population, peak.generation), (most as u128, first as u64), "{rle:?}");
            assert_eq!(analysis.kind() == "dies", past[at].is_empty());
        }
    }
    Some(at as u64)
}

#[test]
fn soups_end_when_they_are_said_to() {
    let soup = Soup { width: 10, height: 10, density: 0.4, symmetry: SoupSymmetry::None };
    let proved = (0..100).filter_map(|seed| check_proof(&soup.board(seed, &Rule::default(), 1 << 20).unwrap()));
    assert!(proved.count() > 90);
}

#[test]
fn ships_that_graze_objects_end_when_they_are_said_to() {
    assert_eq!(check_proof(&open("64b2o$62bob2o$61bo$64bo$60b2obo$60b2o6$b5o$o4bo$5bo$o3bo$2bo!")), Some(121));
    let (mut random, mut sparks) = (Random::new(7), 0);
    let mut below = |count: usize| (random.draw() % count as u64) as usize;
    for _ in 0..400 {
        let ship = open(["b5o$o4bo$5bo$o3bo$2bo!", "b6o$o5bo$6bo$o4bo$2b2o!", "b4o$o3bo$4bo$o2bo!"][below(3)]);
        let target =
            open(["block", "blinker", "beacon", "toad", "pentadecathlon", "4b2o$2bob2o$bo$4bo$2obo$2o!"][below(6)]);
        let target = after(&target, below(15) as u64).cells.turned(Symmetry::all().nth(below(8)).unwrap()).unwrap();
        // Just clear of the ship's path, or just within it.
        let north = -target.bounds().unwrap().height() - 2 - below(5) as i64;
        let board = Snapshot::of(ship.cells.under(&target.placed_at(20 + below(40) as i64, north).unwrap()).unwrap());
        let is_unharmed =
            |at: u64| after(&board, at.next_multiple_of(120)).cells.population() == board.cells.population();
        sparks += usize::from(check_proof(&board).is_some_and(|at| at > 0 && is_unharmed(at)));
    }
    assert!(sparks > 0, "no ship only struck a spark");
}

#[test]
fn the_r_pentominos_peak_is_exact() {
    let peak = analyse(&open("r-pentomino")).peak().unwrap();
    assert_eq!((peak.population, peak.generation), (319, 821));
}

#[test]
fn pastes_to_come_count() {
    let ask_about = |script: &str| {
        let read =
            quadlife_formats::read(format!("#C [[ {script} ]]\n2o$2o!").as_bytes(), &Default::default()).unwrap();
        let pastes = Caption::new(read.about, &read.snapshot).pastes();
        ask(async |effort| Analysis::with_pastes(&read.snapshot, pastes, 500, effort).await).unwrap()
    };
    let ended = ask_about("PASTET 5 PASTE obobo! 9 9 PASTET EVERY 7 14 30 PASTE o! 9 9");
    assert_eq!(
        (ended.summary(0).as_str(), ended.peak().unwrap().row().1.as_str()),
        ("settles at 29", "7, at generation 5")
    );
    assert_eq!(ask_about("PASTET EVERY 4 PASTE o! 9 9").summary(0), "its script pastes cells after 500");
    // A paste that changes nothing puts nothing off.
    assert_eq!(ask_about("PASTET 50 PASTE 2o$2o! 0 0").summary(0), "block: still life");
    assert_eq!(ask_about("PASTEMODE ZERO PASTET 7 43 PASTE 2o$2o! 0 0").summary(0), "dies at 7");
}

#[test]
fn two_puffers_out_of_phase_keep_their_period() {
    let puffer = open("blinker-puffer");
    let both = puffer.cells.under(&after(&puffer, 4).cells.moved(0, 60).unwrap()).unwrap();
    assert_eq!(analyse(&Snapshot::of(both)).period(), Some(8));
}

#[test]
fn a_stream_that_is_chasing_something_is_no_gun_as_in_gollys_sawtooth() {
    // Its gliders will reach the block, though only after the last generation that is looked at.
    assert_eq!(analyse(&with(&open("gosper-glider-gun"), "block", 20_014, 20_000)).kind(), "not periodic");
    let sawtooth =
        std::path::Path::new(&quadlife_tests::golly_rules()).join("../Patterns/Life/Miscellaneous/sawtooth6b.rle");
    let sawtooth = open(&std::fs::read_to_string(sawtooth).unwrap());
    for generation in [0, 10_000, 100_000] {
        let analysis = ask(async |effort| Analysis::of(&after(&sawtooth, generation), 20_000, effort).await).unwrap();
        assert_eq!(analysis.kind(), "not periodic");
    }
}

#[test]
fn an_object_is_one_in_every_phase_however_large_or_slow() {
    let p11 = open(
        "10b2o$10b2o$5bo10bo$4bobo8bobo$3bobo3bo2bo3bobo$2bobo4bo2bo4bobo$3bo5bo2bo5bo3$4b3o8b3o$2o18b2o$2o18b2o$4b3o8b3o3$\
         3bo5bo2bo5bo$2bobo4bo2bo4bobo$3bobo3bo2bo3bobo$4bobo8bobo$5bo10bo$10b2o$10b2o!",
    );
    assert!((0..11).all(|phase| listed(&after(&p11, phase)) == "1 ?"));
    let gun = with(&open("gosper-glider-gun"), "2o$obo$2bo$2b2o!", 38 + 150, 24 + 150);
    assert_eq!(listed(&with(&after(&gun, 900), "block", -90, 0)), "1 ?, 1 block");
    let agar = open("x = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!");
    assert_eq!(census(&agar).counts(), [("ov_s8".into(), 1)]);
    // In this rule a line's ends bounce between two walls, in more cell steps than a soup search would allow.
    let slow = (14..40).map(|half| open(&format!("x = 0, y = 0, rule = B36/S125\n{0}o${0}o!", 4 * half)));
    let mut longest = 0;
    for board in slow {
        let identity = ask(async |effort| identify(&board, 2000, effort).await).unwrap();
        if let Some(code) = identity.apgcode {
            longest = longest.max(u128::from(identity.generations) * board.cells.population());
            assert_eq!(census(&board).counts(), [(code.into(), 1)]);
        }
    }
    assert!(longest > 1 << 16, "{longest}");
}

#[test]
fn a_hexagonal_object_has_one_code_however_it_is_turned() {
    for (rule, text, code) in [("B2/S34H", "2o!", "xp2_3"), ("B2/S34H", "obo!", "xp3_5"), ("B/S1H", "2o!", "xs2_3")] {
        let mut board = Snapshot { rule: Rule::parse(rule).unwrap(), ..open(text) };
        let first = ask(async |effort| identify(&board, 100, effort).await).unwrap().apgcode;
        assert!(text != "2o!" || first.as_deref() == Some(code), "{first:?}");
        let counts = census(&board).counts();
        for _ in 0..6 {
            // A third of a turn back and a half turn on make a sixth.
            let turned = cells(&board.cells).into_iter().map(third_turn).map(|(x, y)| (-x, -y));
            board.cells = Tree::from_cells(turned).unwrap().into();
            assert_eq!(ask(async |effort| identify(&board, 100, effort).await).unwrap().apgcode, first);
            assert_eq!(census(&board).counts(), counts);
        }
    }
}

#[test]
fn objects_across_a_seam_are_whole() {
    for (grid, blocks) in [("T40,40", 0), ("K40*,40", 0), ("T400,400", 900), ("K400*,400", 900)] {
        let rule = Rule::parse(&format!("B3/S23:{grid}")).unwrap();
        let (grid, area) = (*rule.grid(), rule.grid().area());
        let on_grid =
            |cells: &Cells| quadlife_tests::cells(cells).into_iter().filter_map(move |(x, y)| grid.seen_at(x, y));
        let pentadecathlon = open("10o!").cells.moved(area.east - 4, area.south - 1).unwrap();
        let field = (0..blocks).flat_map(|i| Rect::square(i % 30 * 6 - 90, i / 30 * 6 - 90, 2).cells());
        let start = Snapshot { rule, ..Snapshot::of(Tree::from_cells(on_grid(&pentadecathlon).chain(field)).unwrap()) };
        for generation in 20..35 {
            let now = after(&start, generation);
            let found = census(&now).tallies.pop().unwrap();
            assert_eq!((found.name, found.places.len()), (Some("pentadecathlon"), 1), "{grid} {generation}");
            let origin =
                ask(async |effort| Origin::of(&start, Default::default(), &now, found.places[0], effort).await)
                    .unwrap();
            assert_eq!((origin.name.as_str(), origin.generation), ("pentadecathlon", 2), "{grid} {generation}");
        }
    }
}

#[test]
fn catagolues_symmetries_are_taken_where_the_size_suits_them() {
    for (name, width, height, ours) in
        [("C2_2", 16, 31, "C2"), ("d2_+1", 31, 16, "D2+"), ("D4_x4", 32, 32, "D4x"), ("D8_1", 9, 9, "D8")]
    {
        assert_eq!(SoupSymmetry::parse_for(name, width, height).unwrap().name(), ours);
        assert!(SoupSymmetry::parse_for(name, width + 1, height).unwrap_err().message.contains("needs"));
    }
}

#[test]
fn a_triangle_that_points_the_other_way_is_not_the_same() {
    // Each live cell gives birth on the one side of it that does not lie in its row, and dies.
    let board = open("x = 1, y = 1, rule = R1,C2,S,B1,N@02L\no!");
    let identity = ask(async |effort| identify(&board, 20, effort).await).unwrap();
    assert_eq!((identity.dx + identity.dy) % 2, 0, "{identity:?}");
}
