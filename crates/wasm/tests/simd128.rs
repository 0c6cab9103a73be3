//! The vector kernels in wasm, which Node runs.
#![cfg(target_arch = "wasm32")]

use quadlife_core::{EngineKind, Options, Rect, Rule, Snapshot, Universe};
use quadlife_wasm::{Board, Pattern};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

const _: () = assert!(cfg!(target_feature = "simd128"), "these tests are for the vector build");

#[wasm_bindgen_test]
fn every_engine_gives_naives_cells() {
    for (seed, rule) in (0..).zip(["B3/S23", "B3/S23", "B36/S23", "B2/S", "B3/S2-i34q", "B2/S34H", "W110"]) {
        let cells = quadlife_core::soup(Rect::new(-45, -37, 90, 70), 0.4, seed, 1 << 24).unwrap().into();
        let start = Snapshot { cells, rule: Rule::parse(rule).unwrap(), generation: seed };
        let run = |engine| {
            let mut life = Universe::new(&start, Options { engine, ..Options::default() }).unwrap();
            [1, 2, 61].map(|generations| {
                life.step(generations).unwrap();
                life.snapshot().unwrap()
            })
        };
        let expected = run(EngineKind::Naive);
        for engine in [EngineKind::QuickLife, EngineKind::Simd, EngineKind::HashLife, EngineKind::Auto] {
            assert!(run(engine) == expected, "{engine:?} in {rule}");
        }
    }
}

#[wasm_bindgen_test]
fn a_seek_stops_when_its_time_is_up_and_carries_on() {
    let mut board =
        Board::new("a".into(), &Pattern::named("acorn", None).unwrap(), "quicklife", 1 << 26, None).unwrap();
    board.seek(1, 5206, 0.0).unwrap();
    assert!(board.generation() < 5206);
    board.seek(1, 5206, f64::INFINITY).unwrap();
    assert_eq!(board.population(), 633);
}

#[wasm_bindgen_test]
fn failures_are_life_errors() {
    let reading = r#"{ "rule": null, "ruleFiles": [], "memoryLimit": 1000000 }"#;
    let reading = tsify::Ts::new_unchecked(js_sys::JSON::parse(reading).unwrap());
    let error = JsValue::from(Pattern::read(b"x = 3, y = 3\nbo$2b?o!", reading, None).err().unwrap());
    let property = |name: &str| js_sys::Reflect::get(&error, &name.into()).unwrap();
    assert_eq!(
        [property("name"), property("code"), property("line")],
        ["LifeError".into(), "format".into(), JsValue::from(2)]
    );
}
