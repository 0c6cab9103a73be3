use proptest::prelude::*;
use quadlife_core::{Budget, Cells, EngineKind, Rect, Rule, Snapshot, Symmetry, Tree};
use quadlife_formats::library;
use quadlife_insight::{Identifier, Identity, Kind};
use quadlife_tests::*;

fn identify(snapshot: &Snapshot, within: u64) -> Identity {
    let mut identifier = Identifier::new(&universe(snapshot, EngineKind::Auto), within).unwrap();
    std::iter::repeat_with(|| identifier.work(&mut Budget::new(100)).unwrap()).flatten().next().unwrap()
}

fn named(name: &str) -> Snapshot {
    library::open(name).unwrap().snapshot
}

#[test]
fn classics_get_their_published_codes_in_any_phase_and_orientation() {
    let classics = [
        ("block", Kind::StillLife, 1, "xs4_33"),
        ("beehive", Kind::StillLife, 1, "xs6_696"),
        ("loaf", Kind::StillLife, 1, "xs7_2596"),
        ("eater", Kind::StillLife, 1, "xs7_178c"),
        ("blinker", Kind::Oscillator, 2, "xp2_7"),
        ("beacon", Kind::Oscillator, 2, "xp2_318c"),
        ("pulsar", Kind::Oscillator, 3, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("pentadecathlon", Kind::Oscillator, 15, "xp15_4r4z4r4"),
        ("glider", Kind::Spaceship, 4, "xq4_153"),
        ("lwss", Kind::Spaceship, 4, "xq4_6frc"),
    ];
    for (name, kind, period, code) in classics {
        for (phase, symmetry) in (0..).zip(Symmetry::all()) {
            let mut life = universe(&Snapshot::of(named(name).cells.turned(symmetry).unwrap()), EngineKind::Simd);
            life.step(phase).unwrap();
            let found = identify(&life.snapshot().unwrap(), 100);
            assert_eq!((found.kind, found.generations, found.apgcode.as_deref()), (kind, period, Some(code)));
        }
    }
}

#[test]
fn a_ship_says_which_way_it_goes() {
    let found = identify(&rle("bo$2bo$3o!"), 4);
    assert_eq!((found.dx, found.dy), (1, 1));
}

#[test]
fn the_rest_die_or_are_not_periodic() {
    let outcome = |name, within| {
        Some(identify(&named(name), within)).map(|found| (found.kind, found.generations, found.apgcode)).unwrap()
    };
    assert_eq!(outcome("diehard", 1000), (Kind::Dies, 130, None));
    assert_eq!(outcome("gosper-glider-gun", 500), (Kind::NotPeriodic, 500, None));
    assert_eq!(outcome("pentadecathlon", 14), (Kind::NotPeriodic, 14, None));
}

/// `cells`, moved and then wrapped onto a grid.
fn on_grid(cells: &Cells, grid: &str, (dx, dy): (i64, i64)) -> Snapshot {
    let rule = Rule::parse(&format!("B3/S23:{grid}")).unwrap();
    let wrapped = cells.occupied().cells().unwrap().map(|(x, y)| rule.grid().seen_at(x + dx, y + dy).unwrap());
    Snapshot { cells: Tree::from_cells(wrapped).unwrap().into(), rule, generation: 0 }
}

fn summary(found: Identity) -> (Kind, u64, (i64, i64), Option<String>) {
    (found.kind, found.generations, (found.dx, found.dy), found.apgcode)
}

#[test]
fn a_glider_on_a_torus_is_a_glider_at_every_generation() {
    let mut life = universe(&on_grid(&named("glider").cells, "T64,64", (0, 0)), EngineKind::Simd);
    for _ in 0..256 {
        let found = identify(&life.snapshot().unwrap(), 1000);
        assert_eq!(summary(found), (Kind::Spaceship, 4, (1, 1), Some("xq4_153".into())), "{}", life.generation());
        life.step(1).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_object_is_the_same_across_any_edge(
        name in "block|beacon|pulsar|pentadecathlon|glider|lwss|loafer|weekender|schick-engine",
        grid in "T80,71|T80\\+9,80|T80,80-33|T0,80|T80,0|K80\\*,71|K80,80\\*\\+1|C80,80|S80",
        along in -45..45i64,
        over in -12..12i64,
        is_east: bool,
    ) {
        // In a corner of these two an object meets its own image.
        let along = if grid.starts_with(['C', 'S']) { along / 3 } else { along };
        let place = if is_east { (40 + over, along) } else { (along, 38 + over) };
        let (on_plane, found) = (identify(&named(&name), 100), identify(&on_grid(&named(&name).cells.centred().unwrap(), &grid, place), 100));
        // A twisted edge turns a ship, so only its speed is the same.
        let turned = Symmetry::all().take(if grid.starts_with('T') { 1 } else { 8 }).map(|turn| turn.apply(on_plane.dx, on_plane.dy, 0));
        prop_assert!(turned.into_iter().any(|motion| motion == (found.dx, found.dy)));
        prop_assert_eq!(found.clone(), Identity { dx: found.dx, dy: found.dy, ..on_plane });
    }

    #[test]
    fn what_is_said_of_a_settled_soup_on_any_grid_is_so(rule in prop_oneof!["B3/S23", any_rule()], grid in grid_up_to(12), seed: u64) {
        let mut life = universe(&soup_in(&(rule + &grid), seed, 0), EngineKind::Simd);
        life.step(200).unwrap();
        let start = life.snapshot().unwrap();
        let found = identify(&start, 60);
        for elapsed in 1..=found.generations {
            life.step(1).unwrap();
            let is_back = life.snapshot().unwrap().cells == start.cells && (elapsed % 2 == 0 || !start.rule.alternates());
            if found.kind != Kind::Spaceship {
                prop_assert_eq!(is_back, matches!(found.kind, Kind::StillLife | Kind::Oscillator) && elapsed == found.generations);
            }
        }
        if found.kind == Kind::Spaceship && !grid.starts_with(":K") && !grid.starts_with(":C") && !grid.starts_with(":S") {
            let slid = cells(&start.cells).into_iter().filter_map(|(x, y)| start.rule.grid().seen_at(x + found.dx, y + found.dy));
            prop_assert_eq!(Cells::from(Tree::from_cells(slid).unwrap()), life.snapshot().unwrap().cells);
        }
    }
}

#[test]
fn what_is_periodic_only_on_its_grid_has_no_code() {
    let glider = named("glider").cells;
    let beside = |other: Cells| glider.under(&other.moved(0, 16).unwrap()).unwrap();
    let rows = |rows: &[i64]| Tree::from_cells(rows.iter().flat_map(|&y| Rect::new(0, y, 32, 1).cells())).unwrap();
    let opposite = glider.turned(Symmetry { swap_axes: false, mirror_x: true, mirror_y: true }).unwrap();
    for (cells, grid, expected) in [
        (rows(&[0, 2]).into(), "T32,4", (Kind::StillLife, 1, (0, 0))),
        (beside(named("block").cells), "T32,32", (Kind::Oscillator, 128, (0, 0))),
        (beside(opposite), "T32,32", (Kind::Oscillator, 128, (0, 0))),
    ] {
        let (kind, period, motion) = expected;
        assert_eq!(summary(identify(&on_grid(&cells, grid, (5, 14)), 200)), (kind, period, motion, None), "{grid}");
    }
}

#[test]
fn a_wave_around_a_torus_is_a_spaceship_with_no_code() {
    // It flies at the speed of light, and on the plane its ends would fray.
    for y in 0..20 {
        let found = identify(&on_grid(&rle("bobo$bobo$4o!").cells, "T4,20", (1, y)), 100);
        assert_eq!(summary(found), (Kind::Spaceship, 2, (0, 2), None), "{y}");
    }
}

#[test]
fn a_glider_that_is_about_to_hit_a_wall_does_not_come_back() {
    let at = |place| identify(&on_grid(&named("glider").cells, "P20,20", place), 100).kind;
    assert_eq!([at((0, 0)), at((7, 7))], [Kind::Spaceship, Kind::NotPeriodic]);
}

#[test]
fn a_shape_that_comes_back_by_chance_beside_an_edge_is_no_spaceship() {
    for (text, kind) in [
        ("#CXRLE Pos=2,1\nx = 2, y = 3, rule = B3/S23:C8,8\no$bo$bo!", Kind::Dies),
        ("#CXRLE Pos=0,2\nx = 3, y = 2, rule = B3/S23:P8,8\n3o$bo!", Kind::NotPeriodic),
        ("#CXRLE Pos=2,2\nx = 1, y = 2, rule = B3/S23:S8\no$o!", Kind::Dies),
    ] {
        assert_eq!(identify(&rle(text), 100).kind, kind, "{text}");
    }
}

#[test]
fn every_state_must_come_back_but_historys_marks_need_not() {
    let wire = named("wireworld-clock");
    assert_eq!(summary(identify(&wire, 100)), (Kind::Oscillator, 10, (0, 0), None));
    let ship = Snapshot { rule: Rule::parse("/2/3:T20,20").unwrap(), ..named("brain-butterfly") };
    assert_eq!(summary(identify(&ship, 100)), (Kind::Spaceship, 4, (-1, 1), None));

    let glider = named("glider");
    let marked = Snapshot { rule: glider.rule.with_history().unwrap(), ..glider.clone() };
    assert_eq!(identify(&marked, 100), identify(&glider, 100));
    let boundary = Cells::from_states(&[((10, 10), 6)]).unwrap();
    let [missed, hit, ahead] = [(-30, 0), (-9, -7), (0, 0)].map(|(dx, dy)| {
        let cells = marked.cells.under(&boundary.moved(dx, dy).unwrap()).unwrap();
        identify(&Snapshot { cells, ..marked.clone() }, 100).kind
    });
    assert_eq!((missed, hit), (Kind::NotPeriodic, Kind::Dies));
    assert_ne!(ahead, Kind::Spaceship);
    let cells = named("blinker").cells.under(&boundary).unwrap();
    assert_eq!(summary(identify(&Snapshot { cells, ..marked }, 100)), (Kind::Oscillator, 2, (0, 0), None));
}
