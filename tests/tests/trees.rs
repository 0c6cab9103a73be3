//! Tree operations against plain sets of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use quadlife_core::tree::{Blend, Run};
use quadlife_core::{Rect, Symmetry, Tree};
use quadlife_tests::*;

type Cells = BTreeSet<(i64, i64)>;

fn runs() -> impl Strategy<Value = Vec<Run>> {
    let run = (-70..70i64, -40..40i64, prop_oneof![1..4i64, 1..200i64]).prop_map(|(x, y, length)| Run { y, x, length });
    proptest::collection::vec(run, 0..60)
}

fn both(runs: Vec<Run>) -> (Tree, Cells) {
    let set = runs.iter().flat_map(|run| (0..run.length).map(|i| (run.x + i, run.y))).collect();
    (Tree::from_runs(runs, 1 << 24).unwrap(), set)
}

fn same(tree: quadlife_core::Result<Tree>, expected: impl IntoIterator<Item = (i64, i64)>) {
    let (tree, expected): (_, Cells) = (tree.unwrap(), expected.into_iter().collect());
    assert_eq!(tree.cells().unwrap().collect::<Cells>(), expected);
    assert_eq!(tree.population(), expected.len() as u128);
    assert_eq!(tree.bounds(), expected.iter().map(|&(x, y)| Rect::square(x, y, 1)).reduce(Rect::union));
    assert!(tree == Tree::from_cells(expected).unwrap());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn moving(runs in runs(), dx: i64, dy: i64, scale in 4..64u32) {
        let ((tree, set), dx, dy) = (both(runs), dx >> scale, dy >> scale);
        same(tree.moved(dx, dy), set.iter().map(|(x, y)| (x + dx, y + dy)));
    }

    #[test]
    fn turning(runs in runs()) {
        let (tree, set) = both(runs);
        Symmetry::all().for_each(|symmetry| same(tree.turned(symmetry), set.iter().map(|&(x, y)| symmetry.apply(x, y, -1))));
    }

    #[test]
    fn cropping(runs in runs(), x in -80..80i64, y in -50..50i64, width in 0..200i64, height in 0..70i64) {
        let ((tree, set), area) = (both(runs), Rect::new(x, y, width, height));
        same(tree.cropped(area), set.into_iter().filter(|&(x, y)| area.contains(x, y)));
    }

    #[test]
    fn blending(a in runs(), b in runs()) {
        let ((a, a_set), (b, b_set)) = (both(a), both(b));
        same(a.blended(&b, Blend::Union), &a_set | &b_set);
        same(a.blended(&b, Blend::Without), &a_set - &b_set);
        prop_assert_eq!(a == b, a_set == b_set);
    }
}

#[test]
fn a_run_of_two_billion_stays_one_run() {
    let run = Run { y: -7, x: -1_000_000_003, length: 2_000_000_000 };
    let tree = Tree::from_runs(vec![run], 1 << 20).unwrap();
    assert_eq!(tree.runs().unwrap().collect::<Vec<_>>(), [run]);
}
