//! The families: `naive` beside Golly, and every other engine beside `naive`.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quadlife_core::{Budget, Cells, Code, EngineKind, Options, Progress, Random, Rect, Rule, Snapshot, Universe};
use quadlife_formats::{About, Format, ReadOptions, link, read, write};
use quadlife_tests::families::*;
use quadlife_tests::*;

fn after(start: &Snapshot, engine: EngineKind, generations: u64) -> Snapshot {
    let mut life = universe(start, engine);
    life.step(generations).unwrap();
    life.snapshot().unwrap()
}

fn open(text: &str, rule_files: &[String]) -> Snapshot {
    read(text.as_bytes(), &ReadOptions { rule_files, ..Default::default() }).unwrap().snapshot
}

/// Golly gets the board as we write it, so this checks our writers and its name for the rule too.
fn agrees_with_golly(start: &Snapshot, options: &[&str], format: Format, generations: u64) {
    let text = write(start, &About::default(), format).unwrap();
    let written = golly_with(options, &text, start.generation + generations);
    let (header, body) = written.split_once('\n').unwrap();
    assert_eq!(header.split_once("rule = ").unwrap().1, start.rule.to_string());
    let rule = start.rule.unbounded().in_full();
    // Its B0 is only for a bounded grid, and the cells' states are all that is wanted here.
    let rule = if start.rule.fills_empty_space() { "/2/256" } else { &rule };
    let options = ReadOptions { rule: Some(rule), ..Default::default() };
    let theirs = read(format!("x = 0, y = 0\n{body}").as_bytes(), &options).unwrap().snapshot.cells;
    let ours = after(start, EngineKind::Naive, generations).cells;
    assert!(ours.placed_at(0, 0).unwrap() == theirs.placed_at(0, 0).unwrap());
}

fn either_format(seed: u64) -> Format {
    if seed.is_multiple_of(3) { Format::Macrocell } else { Format::Rle }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn generations_is_gollys(rule in generations_rule(), grid in maybe_grid(), seed: u64, generations in 1..25u64) {
            agrees_with_golly(&state_soup(&(rule + &grid), 30, seed), &["-a", "Generations"], either_format(seed), generations);
    }

    #[test]
    fn larger_than_life_is_gollys(rule in larger_rule(1..14u32), seed: u64, generations in 1..6u64) {
            agrees_with_golly(&state_soup(&rule, 60, seed), &["-a", "Larger than Life"], Format::Rle, generations);
    }

    #[test]
    fn life_history_is_gollys(grid in maybe_grid(), seed: u64, generations in 1..40u64) {
            let options = ["-a", "RuleLoader", "-s", &golly_rules()];
            agrees_with_golly(&state_soup(&format!("LifeHistory{grid}"), 30, seed), &options, either_format(seed), generations);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn tables_and_trees_are_gollys(seed: u64, grid in maybe_grid(), generations in 1..8u64) {
            let folder = std::env::temp_dir().join(format!("quadlife-rules-{}", std::process::id()));
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join("Random.rule"), rule_file(seed)).unwrap();
            let options = ["-a", "RuleLoader", "-s", &format!("{}/", folder.display())];
            agrees_with_golly(&state_soup(&table_rule(seed, &grid), 24, seed), &options, either_format(seed), generations);
            std::fs::remove_dir_all(folder).unwrap();
    }

    /// Small budgets, with edits and looks between them, so that each happens in the middle of a generation too.
    #[test]
    fn every_engine_keeps_up_with_naive(rule in family_rule(), seed: u64) {
        let start = state_soup(&rule, 50, seed);
        let able = EngineKind::ALL.into_iter().filter(|&engine| engine != EngineKind::Naive && engine.check(&start.rule).is_ok());
        for engine in able {
            let (mut tested, mut naive) = (universe(&start, engine), universe(&start, EngineKind::Naive));
            let mut random = Random::new(seed);
            for _ in 0..5 {
                let goal = tested.generation() + random.draw() % 4 / start.rule.range().min(2) as u64 + 1;
                let (work, pauses) = (1 + random.draw() % 40, random.draw() % 400);
                let _ = (0..pauses).any(|_| tested.advance_to(goal, &mut Budget::new(work)).unwrap() == Progress::Arrived);
                naive.step(tested.generation() - naive.generation()).unwrap();
                for _ in 0..random.draw() % 4 {
                    let [x, y] = [(); 2].map(|()| (random.draw() % 70) as i64 - 35);
                    let state = (random.draw() % u64::from(start.rule.states())) as u8;
                    prop_assert_eq!(tested.set_state(x, y, state), naive.set_state(x, y, state));
                }
            }
            [&mut tested, &mut naive].into_iter().for_each(|life| life.step(3).unwrap());
            let expected = naive.snapshot().unwrap();
            prop_assert!(tested.snapshot().unwrap() == expected, "{engine:?}");
            looks_like(&mut tested, &expected, (seed % 7) as u32);
        }
    }

    #[test]
    fn a_rule_is_the_same_with_and_without_history(rule in history_rule()) {
        let rule = Rule::parse(&rule).unwrap();
        let plain = Rule::parse(&rule.without_history().to_string()).unwrap();
        prop_assert_eq!((plain.table_at(0), plain.with_history().unwrap()), (rule.table_at(0), rule));
    }

    #[test]
    fn files_and_links_keep_every_state_and_the_rule(rule in family_rule(), seed: u64) {
        let start = state_soup(&rule, 20, seed);
        assert_eq!(write(&start, &About::default(), Format::Macrocell).is_err(), start.rule.larger().is_some());
        for format in [Format::Rle, Format::Macrocell].into_iter().take(if start.rule.larger().is_some() { 1 } else { 2 }) {
            prop_assert!(open(&write(&start, &About::default(), format).unwrap(), &[]) == start, "{format:?}");
        }
        let pattern = link::unpack(&link::pack(&start, &About::default()).unwrap(), 1 << 28).unwrap();
        prop_assert!(pattern.snapshot == start && pattern.about == About::default() && pattern.warnings.is_empty());
    }
}

/// All the ways to read a board, against its list of cells.
fn looks_like(life: &mut Universe, expected: &Snapshot, shrink: u32) {
    let area = Rect::new(-64, -64, 128, 128);
    assert_eq!((life.population(), life.bounds()), (expected.live().population(), expected.cells.bounds()));
    assert!(life.read(area, shrink).unwrap().live_cells().eq(expected.live().read(area, shrink).unwrap().live_cells()));
    let mut lowest = BTreeMap::new();
    for ((x, y), state) in expected.cells.cropped(area).unwrap().states().unwrap() {
        let shown = if expected.rule.is_history() && shrink > 0 && state % 2 == 1 { 1 } else { state };
        lowest.entry((x >> shrink, y >> shrink)).and_modify(|least| *least = shown.min(*least)).or_insert(shown);
        assert!((x + y) % 16 != 0 || life.state(x, y) == state);
    }
    let of_cells = expected.cells.read_states(area, shrink, &expected.rule);
    for raster in [life.read_states(area, shrink), of_cells].map(Result::unwrap) {
        for (x, y) in area.in_blocks(shrink).cells() {
            assert_eq!(raster.get(x << shrink, y << shrink), lowest.get(&(x, y)).copied().unwrap_or(0), "at {x}, {y}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Long enough for tiles to sleep, for cycles to be skipped, and for `auto` to move.
    #[test]
    fn long_runs_agree(rule in family_rule(), seed: u64) {
        let start = state_soup(&rule, 12, seed);
        let generations = if start.rule.grid().width() * start.rule.grid().height() > 0 { 300 } else { 130 / start.rule.range() as u64 };
        let expected = after(&start, EngineKind::Naive, generations);
        for engine in [EngineKind::Simd, EngineKind::HashLife, EngineKind::Auto] {
            prop_assert!(engine.check(&start.rule).is_err() || after(&start, engine, generations) == expected, "{engine:?}");
        }
    }
}

#[test]
fn the_longest_ranges_agree() {
    for rule in [
        "R40,C3,S300-900,B100-700,NC",
        "R95,C2,S1-200,900-1100,B700-800",
        "R130,C2,S1000-1500,B40-900,NN",
        "R500,C5,S0-1300,B900-1200",
    ] {
        let start = state_soup(rule, 64, 1);
        let [naive, simd] = [EngineKind::Naive, EngineKind::Simd].map(|engine| after(&start, engine, 1));
        assert!(naive == simd, "{rule}");
        assert!(naive.cells.population() > 1000, "{rule}");
    }
    // Counts past 16 bits.
    let full = Snapshot {
        rule: Rule::parse("R150,C2,S70000-80000,B30000-33000,NM").unwrap(),
        ..rle(&("300o$".repeat(300) + "!"))
    };
    let [naive, simd] = [EngineKind::Naive, EngineKind::Simd].map(|engine| after(&full, engine, 1));
    assert!(naive == simd && naive.cells.population() > 4000);
}

#[test]
fn a_table_too_tangled_for_a_tree_gives_gollys_cells() {
    let (mut random, mut text) =
        (Random::new(5), "@RULE Tangle\n@TABLE\nn_states:6\nneighborhood:Moore\nsymmetries:rotate8\n".to_string());
    for i in 0..9 * 300 {
        text += &format!("var v{i}={{{}}}\n", [(); 5].map(|()| (random.draw() % 6).to_string()).join(","));
    }
    text += "0,0,0,0,0,0,0,0,0,0\n";
    for line in 0..300 {
        text += &(0..9).map(|i| format!("v{},", 9 * line + i)).chain([format!("{}\n", line % 6)]).collect::<String>();
    }
    let start = state_soup(&text, 20, 2);
    let expected = after(&start, EngineKind::Naive, 6);
    assert!([EngineKind::Simd, EngineKind::HashLife].iter().all(|&engine| after(&start, engine, 6) == expected));
    let folder = std::env::temp_dir().join(format!("quadlife-tangle-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("Tangle.rule"), text).unwrap();
    agrees_with_golly(&start, &["-a", "RuleLoader", "-s", &format!("{}/", folder.display())], Format::Rle, 6);
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn the_built_in_tables_are_gollys() {
    for rule in ["WireWorld", "Langtons-Ant"] {
        agrees_with_golly(&state_soup(rule, 200, 0), &["-a", "RuleLoader", "-s", &golly_rules()], Format::Rle, 5);
    }
}

#[test]
fn a_gliders_envelope_is_exact_after_a_vast_jump() {
    let start = open("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!", &[]);
    let trail = |generations| after(&start, EngineKind::Auto, generations).cells.population();
    let [early, later] = [400, 404].map(|generations| after(&start, EngineKind::Naive, generations).cells.population());
    assert_eq!(trail(400 + (4 << 40)), early + ((later - early) << 40));
}

#[test]
fn a_board_that_ran_out_stands_at_a_whole_generation_and_can_be_used_again() {
    let cases = ["125/23/4", "B2/SHistory", "R2,C2,S,B2-3", "Langtons-Ant"];
    for (rule, engine) in cases.into_iter().flat_map(|case| EngineKind::ALL.map(|engine| (case, engine))) {
        let start = state_soup(rule, 24, 4);
        // A tree holds the ant's highway however long it gets, and `naive` would take long to build enough of it.
        if engine.check(&start.rule).is_err() || (rule == "Langtons-Ant" && engine != EngineKind::Simd) {
            continue;
        }
        let memory_limit =
            if matches!(engine, EngineKind::QuickLife | EngineKind::Gosper) { 1_000_000 } else { 210_000 };
        let mut life = Universe::new(&start, Options { engine, memory_limit }).unwrap();
        let error = (0..200_000).find_map(|_| life.advance_to(1 << 30, &mut Budget::new(500)).err());
        assert_eq!(error.map(|error| error.code), Some(Code::Memory), "{rule} on {engine:?}");
        let reached = life.snapshot().unwrap();
        assert!(reached == after(&start, EngineKind::Simd, reached.generation), "{rule} on {engine:?}");

        reached.cells.states().unwrap().for_each(|((x, y), _)| life.set_state(x, y, 0).unwrap());
        start.cells.states().unwrap().for_each(|((x, y), state)| life.set_state(x + 5000, y, state).unwrap());
        life.step(5).unwrap();
        let expected: Cells = after(&start, EngineKind::Simd, 5).cells.moved(5000, 0).unwrap();
        assert!(life.snapshot().unwrap().cells == expected, "{rule} on {engine:?}");
    }
}

#[test]
fn a_long_range_stops_at_the_coordinate_limit() {
    let near = (1i64 << 60) - 25;
    let mut life = universe(
        &open(&format!("#CXRLE Pos={near},0\nx = 1, y = 1, rule = R10,C2,S0-440,B1-440\no!"), &[]),
        EngineKind::Auto,
    );
    assert_eq!(life.step(5).unwrap_err().code, Code::Limit);
    assert_eq!((life.generation(), life.population()), (2, 41 * 41));
}
