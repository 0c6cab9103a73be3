use proptest::prelude::*;
use quadlife_core::Code;
use quadlife_formats::apgcode::{decode, encode};

use crate::support::*;

#[test]
fn columns_have_their_lowest_bit_on_top() {
    assert_eq!(decode("xq4_153").unwrap(), tree(&[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]));
}

#[test]
fn gaps_take_their_shortest_spelling() {
    for (gap, body) in [(1, "101"), (2, "1w1"), (3, "1x1"), (4, "1y01"), (39, "1yz1"), (40, "1yz01"), (43, "1yzy01")] {
        let cells = tree(&[(0, 0), (gap + 1, 0)]);
        assert_eq!(encode(&cells).unwrap(), body);
        assert_eq!(decode(&format!("xs2_{body}")).unwrap(), cells);
    }
    assert_eq!(encode(&tree(&[(3, 0), (0, 11)])).unwrap(), "x1zz2");
    assert_eq!(encode(&tree(&[])).unwrap(), "0");
    assert_eq!(encode(&tree(&[(0, 0), (0, 5000)])), None);
}

#[test]
fn a_code_is_a_file_too() {
    let block = tree(&[(0, 0), (1, 0), (0, 1), (1, 1)]);
    for (text, rule) in [
        (" XS4_33\n", "B3/S23"),
        ("A block\n`xs4_33`", "B3/S23"),
        ("xs4_33/b36s23", "B36/S23"),
        ("https://example.org/object/xs4_33/b36s23", "B36/S23"),
    ] {
        let snapshot = open(text).snapshot;
        assert_eq!((snapshot.cells.occupied(), snapshot.rule.to_string().as_str()), (&block, rule));
    }
}

#[test]
fn faults_are_named() {
    for (code, cause) in [
        ("xs4_3", "should have 4 cells"),
        ("xp2_", "no cells"),
        ("xp2_7y", "after its y"),
        ("xp2_7-7", "only letters and digits"),
        ("yl144_1_16_abc", "does not hold its cells"),
        ("block", "should look like"),
    ] {
        let error = decode(code).unwrap_err();
        assert!(error.code == Code::Format && error.message.contains(cause), "{code}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn codes_round_trip(snapshot in snapshots(1000)) {
        let code = format!("xs{}_{}", snapshot.cells.population(), encode(snapshot.cells.occupied()).unwrap());
        prop_assert!(decode(&code).unwrap() == *snapshot.cells.placed_at(0, 0).unwrap().occupied(), "{}", code);
    }
}
