//! Grids of values: pictures in any two symbols, and CSV.

use proptest::prelude::*;

use crate::support::*;

/// A dead symbol and a live one, whose meanings are known or can be told from the other's.
const SYMBOLS: [[&str; 2]; 12] = [
    [".", "O"],
    ["0", "1"],
    [".", "#"],
    ["_", "*"],
    [".", "+"],
    ["0", "X"],
    ["□", "■"],
    ["⬜", "🟩"],
    ["0.0", "1.0"],
    ["0.000e+00", "1.000e+00"],
    ["FALSE", "TRUE"],
    ["dead", "alive"],
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_grid_is_read_however_it_is_written(
        mut grid in (3..12usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(prop::bool::weighted(0.3), width), 3..12)),
        symbols in prop::sample::select(&SYMBOLS[..]),
        delimiter in prop::sample::select(&["", " ", ",", ", ", ";", "\t", "|"][..]),
        quote in prop::sample::select(&["", "", "\""][..]),
        heading in 0..6usize,
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
    ) {
        (grid[1][0], grid[1][1]) = (false, true);
        let delimiter = if delimiter.is_empty() && symbols[1].chars().count() > 1 { " " } else { delimiter };
        let quote = if delimiter.is_empty() { "" } else { quote };
        let (width, height) = (grid[0].len(), grid.len());
        let heading = [
            String::new(),
            format!("{width} {height}\n"),
            format!("{height}\n{width}\n"),
            format!("{height},{width}\n"),
            format!("Generation 1:\n{width}x{height}\n"),
            "My board\n\n".into(),
        ][heading].clone();
        let value = |&lives: &bool| format!("{quote}{}{quote}", symbols[usize::from(lives)]);
        let rows: String = grid.iter().map(|row| row.iter().map(value).collect::<Vec<_>>().join(delimiter) + "\n").collect();
        let text = (heading + &rows).replace('\n', line_end);
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let expected: Vec<_> = all.filter(|&(x, y)| grid[y][x]).map(|(x, y)| (x as i64, y as i64)).collect();
        let read = open(&text);
        let shown = format!("{text}{:?}", read.warnings);
        prop_assert!(cells(&read) == expected, "{}", shown);
    }
}

#[test]
fn plain_grids_need_no_warning() {
    assert_read_as(
        &GLIDER,
        &[
            ",X,\n,,X\nX,X,X\n,,\n",
            " ,1, \n , ,1\n1,1,1",
            "\tx\t\n\t\tx\nx\tx\tx",
            "\"\",\"é\",\"\"\n\"\",\"\",\"é\"\n\"é\",\"é\",\"é\"",
            "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
            "0,1,0;\n0,0,1;\n1,1,1;",
            "=====\n.*.\n..*\n***\n=====",
            "0. 1. 0.\n0. 0. 1.\n1. 1. 1.",
            "0 1 0;\n0 0 1;\n1 1 1;",
            "sep=;\n0;1;0;\n0;0;1;\n1;1;1;",
            "My glider,,,,\n,,,,\n,,0,1,0\n,,0,0,1\n,,1,1,1",
            "A,B,C\n0,1,0\n0,0,1\n1,1,1",
            "0,1,2\n0,1,0\n0,0,1\n1,1,1",
            ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
            "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
            "| a | b | c |\n|---|---|---|\n|   | X |   |\n|   |   | X |\n| X | X | X |",
            "+---+\n| * |\n|  *|\n|***|\n+---+",
            "┌───┐\n│.O.│\n│..O│\n│OOO│\n└───┘",
            " 1\n  1\n111",
            " +\n  +\n+++",
            "0 X 0\n0 0 X\nX X X",
            "3\n.*.\n..*\n***",
            "3 3 5\n010\n001\n111",
            "width\n3\nheight\n3\n.*.\n..*\n***",
            "glider = \"\"\"\n.O.\n..O\nOOO\n\"\"\"",
            "{\n0,1,0,\n0,0,1,\n1,1,1,\n};",
        ],
    );
    assert_read_as(&[(1, 0), (0, 1), (2, 1), (1, 2)], &[",*,\n*,*\n,*,", " 1\n1 1\n 1", "010\n101\n010"]);
    assert_read_as(&[(0, 0), (1, 0), (0, 1), (1, 1)], &["11\n11", "110\n110\n000", "1,1\n1,1", "##\n##"]);
    assert_read_as(&[(0, 1), (1, 1), (2, 1)], &["...\n+++\n...", "0 0 0\n1 1 1\n0 0 0"]);
}

#[test]
fn a_size_that_is_written_in_ones_and_zeros_is_not_a_row() {
    let board = |dead: &str, live: &str| {
        let row = |y| (0..10).map(|x| if GLIDER.contains(&(x, y)) { live } else { dead }).collect::<String>() + "\n";
        (0..11).map(row).collect::<String>()
    };
    for size in ["10\n11\n", "11 10\n", "10,11\n", "10x11\n"] {
        for (dead, live) in [("0", "1"), ("0 ", "1 "), ("0,", "1,"), (".", "*"), (" ", "#")] {
            assert_eq!(cells(&open(format!("{size}{}", board(dead, live)))), GLIDER, "{size:?} {dead:?}");
        }
    }
}

#[test]
fn a_guess_comes_with_a_warning_and_its_line() {
    assert_warned(
        &GLIDER,
        &[
            ("bob\nbbo\nooo", 1, "“o” was taken for the live cells"),
            ("~#~~\n~~#~\n###~\n~~~~", 1, "“#” was taken for the live cells"),
            ("⬛⬜⬛⬛⬛\n⬛⬛⬜⬛⬛\n⬜⬜⬜⬛⬛\n⬛⬛⬛⬛⬛", 1, "“⬜” was taken for the live cells"),
            ("-1 1 -1\n-1 -1 1\n1 1 1", 1, "“1” was taken for the live cells"),
            ("0,255,0\n0,0,255\n255,255,255", 1, "“255” was taken for the live cells"),
            (" 0\n  0\n000", 1, "“0” was taken for the live cells"),
            ("100\n0 1 0\n0 0 1\n1 1 1", 1, "“100” was taken for a size"),
            ("3 9\n.O.\n..O\nOOO", 1, "3 rows of 3"),
            (".O. is the row above\n.O.\n..O\nOOO", 1, "looks like cells"),
            (".O.\n..O\nOOO\nand then OOO again", 4, "looks like cells"),
            ("x = 3, y = 3\nbo$2bo$3o!\n.O.\nOOO", 3, "looks like cells"),
            ("5 5\n6 6\nx = 3, y = 3\nbo$2bo$3o!", 1, "looks like cells"),
        ],
    );
    assert_warned(&[(1, 0), (8, 0)], &[("0 1 0 0 0 0 0 0 1", 1, "a single row or column")]);
    assert_warned(
        &[(0, 0), (1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (0, 2), (1, 2)],
        &[("██\n  ██████\n██", 1, "two characters")],
    );
    assert_warned(&[], &[("0,0,0\n0,0,0", 1, "every cell is dead")]);
    assert_warned(&[(0, 0), (1, 3)], &[("O.\n..\n\n.O", 3, "a row of dead cells")]);
    assert_warned(
        &[(2, 0), (4, 1), (0, 2), (2, 2), (4, 2)],
        &[("  #\n    #\n# # #", 1, "two characters for each cell")],
    );
}

#[test]
fn a_value_that_is_no_cell_is_refused() {
    assert_refused(&[
        ("0,1,0\n0,2,1\n1,1,1", 2, "“2”"),
        ("0,1,2,0\n0,0,1,0\n1,1,1,0", 1, "“2”"),
        ("0.0,1.0,0.0\n0.1,1.0,0.0\n1.0,1.0,1.0", 2, "“0.1”"),
        ("#N/A,1,0\n0,0,1\n1,1,1", 1, "“#N/A”"),
        ("0,1,0,top\n0,0,1,\n1,1,1,", 1, "“top”"),
        ("NaN,1,0\n0,0,1\n1,1,1", 1, "“NaN”"),
        (",?,\n,,X\nX,X,X", 1, "“?”"),
        ("0100\n0020\n1110", 2, "“2”"),
        ("Generation 1:\n...\n***\nGeneration 2:\n.*.\n.*.", 4, "between cells"),
    ]);
}

#[test]
fn what_is_in_doubt_is_refused_with_the_cause() {
    assert_refused(&[
        ("OXO\nOOX\nXXX", 1, "whether “O” or “X” is the live cell"),
        ("DAD\nDDA\nAAA", 1, "whether “D” or “A”"),
        ("#O###\n##O##\nOOO##", 1, "whether “#” or “O”"),
        (".x.\n..O\nOOO", 2, "“O” is a value too many"),
        (".>.\n..>\n>>>", 1, "“>”"),
        (".O.\n..O\nOOO\n25", 4, "“2”"),
        (".O.\n    ..O\n    OOO", 2, "indented unevenly"),
        ("0,1,0\n,0,1\n1,1,1", 2, "a value is missing"),
        ("0,1\n0,0,1\n1,1,1", 1, "has 2 values, where others have 3"),
        ("0,1,0\n\n0,0,1\n\n1,1,1", 2, "may part two boards"),
        ("0,1,0\n0,0,1\n1,1,1\nNA,NA,NA", 4, "“NA”"),
    ]);
}

#[test]
fn short_rows_and_titles_are_told_apart() {
    assert_read_as(
        &GLIDER,
        &["-+--\n--+-\n+++-", "Glider, 1970\n.O.\n..O\nOOO\nConway, 1970", "width,3\nheight,3\n0,1,0\n0,0,1\n1,1,1"],
    );
    assert_read_as(&[(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)], &["1;1;1\n1;;\n;1;", "1,1,1\n1\n,1", "+++\n+--\n-+-"]);
    assert_warned(&GLIDER, &[(".A\n..A\nAAA", 1, "“A” was taken")]);
    assert_refused(&[("#O#\n##O\nOOO", 1, "whether “#” or “O”"), (".=.\n..=\n===", 1, "“=”")]);
}
