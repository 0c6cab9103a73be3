//! Published facts, and the limits.

use quadlife_core::engines::Counts;
use quadlife_core::limits::{MAX_COORDINATE, MAX_GENERATION};
use quadlife_core::tree::{EMPTY, Forest, Leaf, Root};
use quadlife_core::{Code, EngineKind, Options, Rect, Rule, Snapshot, Tree, Universe};
use quadlife_tests::*;

const GLIDER: &str = "bo$2bo$3o!";
const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[test]
fn methuselahs_end_as_published() {
    for engine in EngineKind::ALL {
        for (pattern, generation, population) in [("b2o$2o$bo!", 1103, 116), ("bo$3bo$2o2b3o!", 5206, 633)] {
            let mut life = universe(&rle(pattern), engine);
            life.step(generation).unwrap();
            assert_eq!(life.population(), population, "{engine:?}");
        }
    }
}

#[test]
fn a_glider_leaves_no_memory_behind() {
    for engine in [
        EngineKind::Nibble,
        EngineKind::QuickLife,
        EngineKind::Simd,
        EngineKind::Naive,
        EngineKind::Sparse,
        EngineKind::Abrash,
        EngineKind::Stafford,
    ] {
        let mut life = universe(&rle(GLIDER), engine);
        life.step(10_000).unwrap();
        let (early, end) = (
            life.stats().bytes,
            if engine == EngineKind::Naive || engine.spec().counts == Counts::Cells { 100_000 } else { 1_000_000 },
        );
        life.step(end - 10_000).unwrap();
        assert_eq!(life.bounds(), Some(Rect::square(end as i64 / 4, end as i64 / 4, 3)));
        assert!(life.stats().bytes <= early + 4096, "{engine:?}: {early} then {}", life.stats().bytes);
    }
}

#[test]
fn the_gosper_gun_adds_five_cells_every_thirty_generations() {
    const K: u64 = 1_000_000_000_000_000;
    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        let mut life = universe(&rle(GOSPER_GUN), engine);
        life.step(30 * K).unwrap();
        assert_eq!(life.population(), u128::from(36 + 5 * K));
    }
}

#[test]
fn populations_past_64_bits_are_exact() {
    let mut forest = Forest::new(1 << 20);
    let mut id = forest.add_leaf(Leaf::from_rows(|y| if y < 2 { 0b11 } else { 0 })).unwrap();
    for _ in 4..50 {
        id = forest.add_node([id; 4]).unwrap();
    }
    id = forest.add_node([id, EMPTY, EMPTY, EMPTY]).unwrap();
    let blocks = Snapshot::of(forest.into_tree(Root { id, level: 51 }).unwrap());
    let mut life = universe(&blocks, EngineKind::Auto);
    life.set(100, 100, true).unwrap();
    assert_eq!(life.population(), (1 << 94) + 1);
    life.step(1 << 40).unwrap();
    assert_eq!(life.population(), 1 << 94);
    assert_eq!(life.set_engine(EngineKind::Simd).unwrap_err().code, Code::Memory);
    assert_eq!(blocks.cells.runs().err().unwrap().code, Code::Limit);
}

#[test]
fn a_glider_stops_whole_at_the_coordinate_limit() {
    let far = Snapshot::of(rle(GLIDER).cells.moved(MAX_COORDINATE - 40, MAX_COORDINATE - 90).unwrap());
    let from_far = EngineKind::ALL.map(|engine| universe(&far, engine));
    for mut life in from_far.into_iter().chain([universe(&rle(GLIDER), EngineKind::Auto)]) {
        assert_eq!(life.step(MAX_GENERATION).unwrap_err().code, Code::Limit);
        assert_eq!((life.population(), life.bounds().unwrap().east), (5, MAX_COORDINATE + 1));
        assert_eq!(life.snapshot().unwrap().cells.population(), 5);
    }
}

#[test]
fn a_blinker_reaches_the_last_generation_and_no_further() {
    for engine in [EngineKind::QuickLife, EngineKind::Simd, EngineKind::HashLife, EngineKind::Auto] {
        let mut life = universe(&rle("3o!"), engine);
        life.step(MAX_GENERATION).unwrap();
        assert_eq!(life.bounds(), Some(Rect::new(1, -1, 1, 3)));
        assert_eq!(life.step(1).unwrap_err().code, Code::Limit);
    }
}

#[test]
fn running_out_of_memory_leaves_a_real_generation() {
    let start = Snapshot { rule: Rule::parse("B2/S").unwrap(), ..Snapshot::of(soup(Rect::square(0, 0, 20), 3)) };
    for engine in EngineKind::ALL {
        let memory_limit = match engine {
            EngineKind::Gosper => 4_000_000,
            EngineKind::Sparse => 1_000_000,
            EngineKind::QuickLife | EngineKind::Abrash | EngineKind::Stafford => 400_000,
            _ => 100_000,
        };
        let mut life = Universe::new(&start, Options { engine, memory_limit }).unwrap();
        for _ in 0..2 {
            assert_eq!(life.step(1 << 30).unwrap_err().code, Code::Memory, "{engine:?}");
            assert!(life.generation() > 50 && life.stats().bytes <= memory_limit as u64, "{engine:?}");
            let mut roomy = universe(&start, EngineKind::Simd);
            roomy.step(life.generation()).unwrap();
            assert!(life.snapshot() == roomy.snapshot(), "{engine:?}");
        }
    }
}

#[test]
fn a_named_engine_refuses_what_it_cannot_run_and_names_one_that_can() {
    let refusals = [
        ("B36/S23", EngineKind::Nibble),
        ("B2-a/S12", EngineKind::Nibble),
        ("B0/S", EngineKind::HashLife),
        ("B3/S23:T9", EngineKind::HashLife),
    ];
    for (rule, engine) in refusals {
        let mut life = universe(&soup_in(rule, 0, 0), EngineKind::Simd);
        let error = life.set_engine(engine).unwrap_err();
        assert!(error.code == Code::Rule && error.message.contains("simd"), "{error}");
        assert_eq!(life.options().engine, EngineKind::Simd);
    }
}

#[test]
fn a_seed_gives_the_same_soup_for_ever() {
    // SplitMix64's first outputs from seed 0 begin e220, 6e78, 06c4, f88b, 1b39, 53cb, 2c82 and c584.
    let soup = quadlife_core::soup(Rect::new(0, 0, 4, 2), 0.5, 0, 1 << 20).unwrap();
    assert_eq!(soup, Tree::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]).unwrap());
}
