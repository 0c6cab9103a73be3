use super::Activity::{Active, Dead, Stable};
use super::quad2::Quad2;
use super::quad3::Quad3;
use super::tick::FREE_ABOVE;
use super::*;
use crate::engines::{CellStore, Engine};
use crate::pixels::patch::Patch;
use crate::{Rect, Tree};

fn quad3(cells: &[(usize, usize)]) -> Quad3 {
    let mut quad = Quad3::default();
    cells.iter().for_each(|&(x, y)| quad.flip(x, y));
    quad
}

/// Corner, horizontal edge, vertical edge, whole.
fn classes(before: &[(usize, usize)], after: &[(usize, usize)], phase: Phase) -> [Activity; 4] {
    let state = quad3(after).update_state(quad3(before), Quad3State::ALL_ACTIVE, phase);
    Region::ALL.map(|region| state.activity(region))
}

fn engine(cells: impl IntoIterator<Item = (i64, i64)>) -> QuickLife {
    start(&Snapshot::of(Tree::from_cells(cells).unwrap()), 1 << 26).unwrap()
}

fn step(engine: &mut QuickLife, generations: u64) {
    engine.advance(engine.generation + generations, &mut Budget::unlimited()).unwrap();
}

#[test]
fn quads_print_as_pictures() {
    assert_eq!(format!("{:?}", Quad2::NORTH ^ Quad2::cell(3, 3)), "\nOOOO\nOOOO\n....\n...O");
    assert!(format!("{:?}", quad3(&[(0, 0), (6, 1)])).starts_with("\nO.......\n......O.\n........"));
}

#[test]
fn the_state_byte_has_the_articles_masks() {
    let cleared = Region::ALL.map(|region| Quad3State::ALL_DEAD.set_active(region).0);
    assert_eq!(cleared, [0x00, 0x55, 0x33, 0x77]);
    assert_eq!(Region::ALL.map(|region| Quad3State::ALL_ACTIVE.set_stable(region).0), [0x01, 0x02, 0x04, 0x08]);
    assert_eq!(Region::ALL.map(|region| Quad3State::ALL_ACTIVE.set_dead(region).0), [0x11, 0x22, 0x44, 0x88]);
    assert_eq!(Quad3State::ALL_DEAD.set_stable(Region::Corner), Quad3State::ALL_DEAD);
}

#[test]
fn a_change_activates_just_the_regions_that_hold_it() {
    for (x, y) in (0..64).map(|i| (i % 8, i / 8)) {
        for (phase, near) in [(Phase::Even, 0..2), (Phase::Odd, 6..8)] {
            let holds = [near.contains(&x) && near.contains(&y), near.contains(&y), near.contains(&x), true];
            let expect = |there| holds.map(|holds| if holds { there } else { Dead });
            assert_eq!(classes(&[], &[(x, y)], phase), expect(Active), "a birth");
            assert_eq!(classes(&[(x, y)], &[], phase), expect(Active), "newly empty is not yet dead");
            assert_eq!(classes(&[(x, y)], &[(x, y)], phase), expect(Stable));
        }
    }
    assert_eq!(classes(&[(0, 0)], &[(0, 0), (5, 1)], Phase::Even), [Stable, Active, Stable, Active]);
}

#[test]
fn settled_blinkers_and_blocks_cost_no_steps() {
    let objects = Rect::square(-12, -12, 24).cells().flat_map(|(i, j)| {
        let shape: &[(i64, i64)] =
            if (i + j) % 2 == 0 { &[(0, 0), (1, 0), (2, 0)] } else { &[(0, 0), (1, 0), (0, 1), (1, 1)] };
        shape.iter().map(move |(x, y)| (7 * i + x, 7 * j + y))
    });
    let mut field = engine(objects);
    let start = field.to_cells().unwrap();
    step(&mut field, 8);
    let settled = field.stats();
    assert!(settled.quads_stepped > 0 && field.list(Active).is_empty() && !field.list(Stable).is_empty());
    step(&mut field, 1001);
    assert_ne!(field.to_cells().unwrap(), start, "the blinkers still blink");
    step(&mut field, 1);
    assert_eq!(field.to_cells().unwrap(), start);
    assert_eq!(field.stats().quads_stepped, settled.quads_stepped);
}

#[test]
fn a_gliders_wake_goes_to_the_dead_list_and_is_freed() {
    let mut glider = engine([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    step(&mut glider, 1000);
    assert!(glider.list(Dead).len() > 30);
    step(&mut glider, 100_000);
    assert!(glider.mesh.len() < FREE_ABOVE + 30);
}

#[test]
fn an_edit_in_a_sleeping_quad_is_stepped() {
    let mut board = engine([(3, 3), (4, 3), (3, 4), (4, 4)]);
    step(&mut board, 2);
    [(10, 11), (11, 11), (12, 11), (40, 40)].iter().for_each(|&(x, y)| board.toggle(&Patch::cell(x, y)).unwrap());
    for generation in 3..12 {
        step(&mut board, 1);
        let blinker = if generation % 2 == 1 { [(11, 10), (11, 11), (11, 12)] } else { [(10, 11), (11, 11), (12, 11)] };
        let expected = Tree::from_cells([(3, 3), (4, 3), (3, 4), (4, 4)].into_iter().chain(blinker)).unwrap();
        assert_eq!(board.to_cells().unwrap(), expected.into(), "generation {generation}");
    }
}
