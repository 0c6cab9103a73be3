//! Lists of live cells.

use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_list_is_read_however_it_is_written(
        listed in prop::collection::btree_set((-20..20i64, -20..20i64), 5..30),
        heading in prop::sample::select(&["", "x~y", "row~col", "id~Y~X~alive", "~cell_x~cell_y"][..]),
        delimiter in prop::sample::select(&[",", ", ", ";", "\t", " | "][..]),
        spelling in prop::sample::select(&["#", "#.0", "\"#\""][..]),
    ) {
        let number = |number: i64| spelling.replace('#', &number.to_string());
        let row = |(index, &(y, x)): (usize, &(i64, i64))| match (heading, number(x), number(y)) {
            ("row~col", x, y) => format!("{y}~{x}\n"),
            ("id~Y~X~alive", x, y) => format!("{index}~{y}~{x}~true\n{index}~{y}~99~false\n"),
            ("~cell_x~cell_y", x, y) => format!("{index}~{x}~{y}\n"),
            (_, x, y) => format!("{x}~{y}\n"),
        };
        let text = format!("{heading}\n{}", listed.iter().enumerate().map(row).collect::<String>()).replace('~', delimiter);
        let expected: Vec<_> = listed.iter().map(|&(y, x)| (x, y)).collect();
        prop_assert!(cells(&open(&text)) == expected, "{}", text);
    }
}

#[test]
fn plain_lists_need_no_warning() {
    assert_read_as(
        &GLIDER,
        &[
            "5\n1 0\n2 1\n0 2\n1 2\n2 2",
            "\"x\",\"y\"\n\"1\",\"0\"\n\"2\",\"1\"\n,\n\"0\",\"2\"\n\"1\",\"2\"\n\"2\",\"2\"\n,\n",
            "My cells\n\nx;y\n1,0;0,0\n2,0;1,0\n0,0;2,0\n1,0;2,0\n2,0;2,0\n\nMade by me",
            "# one cell per line, 20x20 grid\n1,0\n2,1\n0,2\n1,2\n2,2",
            "# Row of blocks, 3 x 3\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
            "# x,y\nrow,col\n0,1\n1,2\n2,0\n2,1\n2,2",
            "row col\n0,1\n1,2\n2,0\n2,1\n2,2",
            "# x,y\n1,0\n2,1\n0,2\n1,2\n2 2",
            "(row, col)\n(0, 1)\n(1, 2)\n(2, 0)\n(2, 1)\n(2, 2)",
            "posY,posX\n0,1\n1,2\n2,0\n2,1\n2,2",
            "| x | y |\n|---|---|\n| 1 | 0 |\n| 2 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 2 |",
            "The x and y\n1 0\n2 1\n# the last row\n0 2\n1 2\n2 2",
            "(1, 0),\n(2, 1),\n(0, 2),\n(1, 2),\n(2, 2)",
        ],
    );
}

#[test]
fn a_line_that_may_not_be_a_cell_gets_a_warning() {
    assert_warned(
        &GLIDER,
        &[
            ("100\n30\n1 0\n2 1\n0 2\n1 2\n2 2", 1, "“100” was taken for a size"),
            ("20 20\n5\n1 0\n2 1\n0 2\n1 2\n2 2", 1, "“20 20” was taken for a size"),
            ("20 20 5\n1 0\n2 1\n0 2\n1 2\n2 2", 1, "“20 20 5” was taken for a size"),
            ("6\n1 0\n2 1\n0 2\n1 2\n2 2", 1, "5 pairs"),
            ("# row col\n0 1\n1 2\n2 0\n2 1\n2 2", 1, "y was read before x"),
            ("i,j\n1,0\n2,1\n0,2\n1,2\n2,2", 1, "which column is x"),
            ("gen,x,y\n0,1,0\n0,2,1\n0,0,2\n0,1,2\n0,2,2", 1, "“gen” was not used"),
        ],
    );
    assert_warned(&[(5, 4), (6, 5), (30, 30)], &[("30 30\n5 4\n6 5", 1, "may be the board's size")]);
    assert_warned(&[(-1, -1), (5, 4), (6, 5)], &[("5 4\n6 5\n-1 -1", 3, "may only mark the end")]);
    assert_warned(&[(1, 0), (0, 1)], &[("0,1\n1,0", 1, "two cells wide")]);
}

#[test]
fn what_could_be_something_else_is_not_misread_in_silence() {
    assert_read_as(&[(1, 0), (1, 1), (1, 2)], &["P2\n1 0\n1 1\n1 2"]);
    assert!(open("0,1,1\n1,1,1\n2,1,1").warnings[0].contains("row numbers"));
    assert_eq!(open("{cells: [[1,0],[2,1],[0,2]], settings: {rule: 'B36/S23'}}").snapshot.rule.to_string(), "B36/S23");
}

#[test]
fn a_damaged_row_is_refused() {
    assert_refused(&[
        ("x,y\nNaN,0\n2,1\n0,2", 2, "“NaN” is not a coordinate"),
        ("x,y\n1,0\n2,\n0,2", 3, "one coordinate"),
        ("x,y\n1,0\n2.5,1\n0,2", 3, "“2.5”"),
        ("x,y\n1,0\n2,1,7\n0,2", 3, "more values"),
        ("x;y\n1;0\n2.000;1\n0;2", 3, "a thousand times"),
        ("x,y,state\n1,0,1\n2,1,2", 3, "“2” is neither"),
        ("1,0\n2,1\n4,(4)\n0,2", 3, "“(4)”"),
        ("NaN,7\n1,0\n2,1", 1, "“NaN”"),
        (",7\n1,0\n2,1", 1, "one coordinate"),
        ("x,y\n#N/A,0\n2,1", 2, "“#N/A”"),
        ("1,0\n2,1\n4,4,4\n0,2", 3, "more values"),
        ("1,0\n2,1\nNaN,3\n0,2", 3, "“NaN”"),
    ]);
}

#[test]
fn headings_sizes_and_remarks_are_not_cells() {
    let texts =
        ["x,y,alive\n1,0,1\n2,1,1\n0,2,0", "[{x: 1, y: 0, on: true}, {x: 2, y: 1, on: true}, {x: 0, y: 2, on: false}]"];
    assert_read_as(&[(1, 0), (2, 1)], &texts);
    assert_warned(&GLIDER, &[("20 x 20\n1 0\n2 1\n0 2\n1 2\n2 2", 1, "taken for a size")]);
    assert!(refusal("1 0\n2 1\n0 2\n2 2 is the tail end").message.contains("may be a cell"));
}
