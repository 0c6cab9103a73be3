use super::*;
use crate::engines::plotted;
use crate::soup;

const SLICE: u64 = 200;

/// Part way through a jump, with a collection about to begin.
fn collecting() -> HashLife {
    let cells = soup(Rect::square(-100, -100, 200), 0.4, 1, 1 << 24).unwrap();
    let mut engine = start(&Snapshot::of(cells), 1 << 26).unwrap();
    engine.advance(37, &mut Budget::unlimited()).unwrap();
    engine.advance(101, &mut Budget::new(20_000)).unwrap();
    assert!(!engine.unfinished.is_empty());
    engine.make_room(Full::Limit);
    engine
}

#[test]
fn a_collection_goes_in_slices_and_can_be_read_or_edited_between_them() {
    let mut engine = collecting();
    let (cells, nodes) = (engine.to_cells().unwrap(), engine.stats().nodes);
    let finish = |engine: &mut dyn Engine| {
        engine.toggle(&Patch::cell(3, 4)).unwrap();
        engine.advance(40, &mut Budget::unlimited()).unwrap();
        engine.to_cells().unwrap()
    };
    let edited =
        finish(&mut plotted::start(&Snapshot { generation: 37, ..Snapshot::of(cells.clone()) }, 1 << 26).unwrap());

    let (mut marking, mut sliding, mut hashing) = (0, 0, 0);
    loop {
        let mut budget = Budget::new(SLICE);
        if !engine.tidy(&mut budget).unwrap() {
            break;
        }
        assert!(budget.spent() < SLICE + 64);
        match (engine.collection.is_some(), engine.forest.is_sliding()) {
            (true, _) => marking += 1,
            (_, true) => sliding += 1,
            _ => hashing += 1,
        }
        // A count is remembered in the nodes, so each is made on a copy that has none yet.
        let mut copy = engine.clone();
        assert_eq!((copy.population(), copy.bounds()), (cells.population(), cells.bounds()));
        assert!(copy.to_cells().unwrap() == cells && finish(&mut copy) == edited);
    }
    assert!(marking > 2 && sliding > 2 && hashing > 2, "{marking} {sliding} {hashing}");
    assert!(engine.stats().nodes < nodes / 2);
}
