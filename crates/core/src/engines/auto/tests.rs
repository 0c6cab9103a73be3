use super::*;
use crate::engines::hashlife::BitLeaves;
use crate::engines::plotted::{self, Plotted};
use crate::soup;

const SLICE: u64 = 500;

type TwoStates = Auto<Plotted, BitLeaves, jumper::Ordinary>;

/// A soup of some hundreds of tiles, about to move to HashLife or back.
fn moving(to_tiles: bool, generation: u64) -> (TwoStates, Plotted) {
    let cells = soup(Rect::new(-290, -170, 530, 410), 0.3, generation, 1 << 24).unwrap();
    let snapshot = Snapshot { generation, ..Snapshot::of(cells) };
    let mut auto = start(&snapshot, 1 << 26).unwrap();
    auto.start_move_to_hashlife(None);
    if to_tiles {
        while is_moving(&auto) {
            auto.continue_move(&mut Budget::unlimited());
        }
        auto.start_move_to_tiles(0);
    }
    (auto, plotted::start(&snapshot, 1 << 26).unwrap())
}

fn is_moving(auto: &TwoStates) -> bool {
    matches!(auto.stage, Stage::ToHashLife { .. } | Stage::ToTiles { .. })
}

#[test]
fn a_move_goes_in_slices_and_can_be_read_between_them() {
    for (to_tiles, generation) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let ((mut auto, plain), mut slices) = (moving(to_tiles, generation), 0);
        let (from, cells) = (auto.stats().working, plain.to_cells().unwrap());
        while is_moving(&auto) {
            assert!(auto.stats().working == from && auto.to_cells().unwrap() == cells);
            let mut budget = Budget::new(SLICE);
            auto.advance(generation + 64, &mut budget).unwrap();
            assert!(budget.spent() < SLICE + 4096);
            slices += 1;
        }
        assert!(slices > 5 && auto.stats().working != from, "{slices}");
    }
}

#[test]
fn an_edit_at_any_point_of_a_move_is_kept() {
    for (to_tiles, slices) in [false, true].into_iter().flat_map(|to_tiles| (0..5).map(move |n| (to_tiles, n))) {
        let (mut auto, mut plain) = moving(to_tiles, slices % 2);
        (0..slices).for_each(|_| auto.advance(65, &mut Budget::new(SLICE)).unwrap());
        assert!(is_moving(&auto));
        for engine in [&mut auto as &mut dyn Engine, &mut plain] {
            // Some of these have been copied by now, and some not.
            (-300..300).step_by(7).for_each(|i| engine.toggle(&Patch::cell(i, i / 2)).unwrap());
            engine.advance(9, &mut Budget::unlimited()).unwrap();
        }
        assert!(auto.to_cells() == plain.to_cells());
    }
}
