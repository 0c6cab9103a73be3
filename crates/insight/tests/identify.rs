use quadlife_core::{Budget, EngineKind, Snapshot, Symmetry};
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
