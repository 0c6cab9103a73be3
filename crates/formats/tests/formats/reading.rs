use proptest::prelude::*;
use quadlife_core::Rect;
use quadlife_formats::{Pattern, ReadOptions, read};

use crate::support::*;

fn open_under(rule: &str, text: &str) -> Pattern {
    read(text.as_bytes(), &ReadOptions { rule: Some(rule), ..ReadOptions::default() }).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Runs that no writer would choose, broken across lines anywhere.
    #[test]
    fn rle_means_what_it_spells(items in prop::collection::vec((1..70i64, "[bboo$]"), 0..60), width in 1..30usize) {
        let (mut body, mut expected, mut x, mut y) = (String::new(), Vec::new(), 0, 0);
        for (count, tag) in items {
            body += &format!("{count}{tag}");
            expected.extend((x..x + count).filter(|_| tag == "o").map(|x| (x, y)));
            (x, y) = if tag == "$" { (0, y + count) } else { (x + count, y) };
        }
        let lines: Vec<_> = body.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        prop_assert_eq!(cells(&open(format!("x = 0, y = 0\n{}!", lines.join("\n")))), expected);
    }
}

#[test]
fn positions_and_generations_are_kept() {
    let pattern = open("#N first\n#CXRLE Pos = -5, 70 Gen=1,000\nx = 3, y = 3\nbo$2bo$3o!");
    assert_eq!((cells(&pattern), pattern.snapshot.generation), (glider_at(-5, 70), 1000));
}

#[test]
fn a_long_run_costs_no_more_than_a_short_one() {
    let options = ReadOptions { memory_limit: 1 << 16, ..ReadOptions::default() };
    let cells = read(b"2147483648o!", &options).unwrap().snapshot.cells;
    assert_eq!(cells.bounds(), Some(Rect::new(0, 0, 1 << 31, 1)));
}

#[test]
fn a_given_rule_replaces_the_files_and_decides_the_place() {
    let pattern = open_under("B36/S23:T20,20", "x = 3, y = 3, rule = Unheard\nbo$2bo$3o!");
    assert_eq!((cells(&pattern), pattern.snapshot.rule.to_string()), (glider_at(-1, -1), "B36/S23:T20,20".into()));
    assert_eq!(cells(&open_under("Life", "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!")), GLIDER);
    assert_eq!(cells(&open_under("B3/S23:T20,20", ".O\n..O\nOOO")), glider_at(-1, -1));
    assert_eq!(cells(&open_under("Seeds", "x = 3, y = 3, rule = LifeHistory\nBC$2BE$3A!")), GLIDER);
}

#[test]
fn a_pattern_that_misses_its_grid_by_accident_is_moved() {
    let wrong_header = open("x = 1, y = 1, rule = B3/S23:P3,3\nbo$2bo$3o!");
    let other_grid = open_under("B3/S23:P3,3", "#CXRLE Pos=90,90\nbo$2bo$3o!");
    for pattern in [wrong_header, other_grid] {
        assert_eq!(cells(&pattern), glider_at(-1, -1));
        assert!(pattern.warnings[0].contains("moved"));
    }
}

#[test]
fn macrocell_roots_of_any_level_are_placed() {
    assert_eq!(cells(&open("[M2]\n.*$..*$***$")), glider_at(-4, -3));
    assert_eq!(cells(&open("[M2]\n1 1 0 0 1")), [(-1, 0), (0, 1)]);
    assert_eq!(
        cells(&open("[M2]\n#R LifeHistory\n1 2 3 0 4\n2 0 0 1 0\n3 0 2 0 0\n4 0 0 0 3")),
        [(4, 3), (5, 3), (5, 4)]
    );
    assert!(open("[M2] (nothing)\n#R B3/S23\n").snapshot.cells.is_empty());

    let tower: String = (4..70).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_eq!(cells(&open(format!("[M2]\n.*$..*$***$\n{tower}70 0 0 0 67"))), glider_at(0, 1));
}

#[test]
fn a_large_gzip_is_read_whole() {
    let text = format!("x = 3, y = 3\nbo$2bo${}3o!", " ".repeat(17 << 20));
    assert_eq!(cells(&open(gzip(text.as_bytes()))), GLIDER);
}

#[test]
fn endless_comments_are_cut_with_a_warning() {
    let pattern = open("#C\n".repeat(1 << 20) + "bo$2bo$3o!");
    assert_eq!(cells(&pattern), GLIDER);
    assert!(pattern.about.comments.len() < 1 << 20 && pattern.warnings[0].contains("comments"));
}
