//! An author's engine: on a board, under a check, and against the battery.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use quadlife_core::engines::guest::{self, GridKind, Program};
use quadlife_core::{Budget, Code, EngineKind, Error, Progress, Result, Rule, Snapshot};
use quadlife_editor::{Board, Change, Document, Past, Pen};
use quadlife_formats::Pattern;
use quadlife_insight::battery;
use quadlife_tests::*;

type Cell = (i64, i64);

/// Life, except that each cell that is about to live passes through a mistake, with its count and the steps so far.
type Mistake = fn(Cell, u8, u64) -> Result<Cell>;

struct Mistaken(RefCell<(BTreeSet<Cell>, u64)>, Mistake);

impl Program for Mistaken {
    fn run(&self, _: u64) -> Result<u64> {
        let (live, steps) = &mut *self.0.borrow_mut();
        let mut counts = BTreeMap::new();
        for (x, y) in live.iter() {
            for (dx, dy) in quadlife_core::engines::classic::NEIGHBOURS {
                *counts.entry((x + dx, y + dy)).or_insert(0) += 1;
            }
        }
        *steps += 1;
        let next = counts.into_iter().filter(|(cell, count)| *count == 3 || (*count == 2 && live.contains(cell)));
        *live = next.map(|(cell, count)| self.1(cell, count, *steps)).collect::<Result<_>>()?;
        Ok(1)
    }

    fn cells(&self) -> Result<Vec<Cell>> {
        Ok(self.0.borrow().0.iter().copied().collect())
    }
}

fn build(mistake: Mistake) -> Rc<guest::Build> {
    Rc::new(move |start| Ok(Rc::new(Mistaken(RefCell::new((cells(&start.cells).into_iter().collect(), 0)), mistake))))
}

fn board(mistake: Mistake, start: Snapshot) -> Board {
    guest::invite("mine".into(), vec![GridKind::Unbounded], build(mistake));
    let document = Document::new(Pattern { snapshot: start, ..Pattern::default() }, EngineKind::parse("mine").unwrap());
    Board::new(document, None, Past::Forgotten, 1 << 27).unwrap()
}

fn seek(board: &mut Board, goal: u64) -> Result<u64> {
    while board.seek(goal, &mut Budget::new(50))? == Progress::Paused {}
    Ok(board.generation())
}

const R_PENTOMINO: &str = "b2o$2o$bo!";

#[test]
fn a_guest_runs_both_ways_and_takes_edits() {
    let (mut board, mut right) =
        (board(|cell, _, _| Ok(cell), rle(R_PENTOMINO)), universe(&rle(R_PENTOMINO), EngineKind::Simd));
    board.check(true);
    assert_eq!([seek(&mut board, 80), seek(&mut board, 30)], [Ok(80), Ok(30)]);
    board.apply(Change::Draw { path: vec![(-40, 0), (-38, 0)], pen: Pen::Plain, alive: true }).unwrap();
    right.step(30).unwrap();
    (-40..-37).for_each(|x| right.set(x, 0, true).unwrap());
    right.step(41).unwrap();
    assert_eq!((seek(&mut board, 71), board.present(), board.difference()), (Ok(71), right.snapshot(), None));
}

#[test]
fn a_check_stops_at_the_first_wrong_generation_whenever_it_is_asked_for() {
    let mut board =
        board(|(x, y), _, steps| Ok(if steps == 37 && y == 0 { (x, 99) } else { (x, y) }), rle(R_PENTOMINO));
    assert_eq!(seek(&mut board, 60), Ok(60));
    board.check(true);
    assert_eq!([seek(&mut board, 61), seek(&mut board, 38)], [Ok(37), Ok(37)]);
    let difference = board.difference().unwrap();
    assert!(!difference.missing.is_empty() && difference.missing.moved(0, 99).unwrap() == difference.extra);
    assert_eq!((seek(&mut board, 36), board.difference()), (Ok(36), None));
}

#[test]
fn a_guest_that_fails_leaves_a_whole_generation() {
    let mut board = board(
        |cell, _, steps| if steps == 5 { Err(Error::new(Code::Engine, "no")) } else { Ok(cell) },
        rle(R_PENTOMINO),
    );
    assert_eq!(seek(&mut board, 9).unwrap_err().code, Code::Engine);
    assert_eq!((board.generation(), board.population()), (4, 8));
    let torus = Change::Configure { rule: Some(Rule::parse("B3/S23:T20,20").unwrap()), engine: None };
    assert_eq!(board.apply(torus).unwrap_err().code, Code::Rule);
}

#[test]
fn the_battery_finds_each_kind_of_mistake_and_shrinks_it() {
    let check = |mistake, reach| {
        battery::check(&*build(mistake), &[GridKind::Unbounded], &Rule::default(), reach).unwrap().failure
    };
    assert!(check(|cell, _, _| Ok(cell), 70_000).is_none());
    assert!(check(|(x, y), _, _| Ok(((x as i8).into(), y)), 127).is_none());
    let mistakes: [(Mistake, &str, u64); 4] = [
        (|(x, y), _, _| Ok((x.abs(), y)), "negative coordinates", 1),
        (|(x, y), _, _| Ok((x, if y == 64 { 0 } else { y })), "word and tile borders", 1),
        (|(x, y), _, _| Ok(((x as i16).into(), y)), "large coordinates", 1),
        (|(x, y), _, steps| Ok((x + i64::from(steps > 999), y)), "a far-flying glider", 1000),
    ];
    for (mistake, case, generation) in mistakes {
        let failure = check(mistake, 70_000).unwrap();
        assert_eq!((failure.case, failure.generation), (case, generation));
        assert!(failure.start.cells.population() <= 5 && failure.fault.is_ok(), "{failure:?}");
    }
}
