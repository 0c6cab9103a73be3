mod support;

use proptest::prelude::*;
use quadlife_core::{Budget, Cells, Code, EngineKind, Progress, Rect, Rule, Snapshot, Symmetry, Tree};
use quadlife_editor::{Board, Change, Command, Editor, Past, Pen};
use quadlife_tests::*;
use support::*;

#[derive(Clone, Debug)]
enum Edit {
    Stroke((i64, i64), (i64, i64), bool),
    Select(Option<Rect>),
    Clear,
    Fill(u64),
    Nudge(i64, i64),
    Turn(Symmetry),
    Paste(i64, i64),
    Run(u64),
    Back(u64),
    Load(u64),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let place = || (-40..40i64, -40..40i64);
    let area = (place(), 1..50i64, 1..50i64).prop_map(|((x, y), width, height)| Rect::new(x, y, width, height));
    let edit = prop_oneof![
        (place(), place(), any::<bool>()).prop_map(|(from, to, alive)| Edit::Stroke(from, to, alive)),
        proptest::option::of(area).prop_map(Edit::Select),
        Just(Edit::Clear),
        any::<u64>().prop_map(Edit::Fill),
        place().prop_map(|(dx, dy)| Edit::Nudge(dx, dy)),
        proptest::sample::select(Symmetry::all().collect::<Vec<_>>()).prop_map(Edit::Turn),
        place().prop_map(|(x, y)| Edit::Paste(x, y)),
        (1..60u64).prop_map(Edit::Run),
        (1..60u64).prop_map(Edit::Back),
        any::<u64>().prop_map(Edit::Load),
    ];
    proptest::collection::vec(edit, 1..20)
}

fn apply(editor: &mut Editor, edit: &Edit) {
    let generation = editor.board().generation();
    match *edit {
        Edit::Stroke(from, to, alive) => draw(editor, &[from, to], alive),
        Edit::Select(area) => order(editor, Command::Select(area)),
        Edit::Clear => order(editor, Command::Clear),
        Edit::Fill(seed) => order(editor, Command::Fill { density: 0.4, seed }),
        Edit::Nudge(dx, dy) => order(editor, Command::Nudge { dx, dy }),
        Edit::Turn(symmetry) => order(editor, Command::Turn(symmetry)),
        Edit::Paste(x, y) => {
            order(editor, Command::Lift);
            order(editor, Command::Place { x, y });
            order(editor, Command::Release);
        }
        Edit::Run(generations) => seek(editor, generation + generations),
        Edit::Back(generations) => seek(editor, generation.saturating_sub(generations)),
        Edit::Load(seed) => {
            let document = document(Snapshot::of(soup(Rect::square(0, 0, 12), seed)), EngineKind::Auto);
            order(editor, Command::Open { id: seed.to_string(), document });
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_run_of_edits_is_undone_and_redone_step_by_step(seed: u64, engine in proptest::sample::select(&EngineKind::ALL[2..]), edits in edits()) {
        let mut editor = open(soup(Rect::square(-10, -10, 20), seed), engine, 1 << 26);
        let mut seen = vec![now(&editor)];
        for edit in &edits {
            apply(&mut editor, edit);
            seen.push(now(&editor));
        }
        seen.dedup();
        let mut walk = |back: bool| {
            let mut passed = vec![now(&editor)];
            while if back { undo(&mut editor) } else { redo(&mut editor) } {
                passed.push(now(&editor));
            }
            passed.dedup();
            passed
        };
        prop_assert!(walk(true).iter().rev().eq(&seen));
        prop_assert!(walk(false) == seen);
    }

    #[test]
    fn any_scrub_equals_a_fresh_run(seed: u64, edited_at in 0..150u64, goals in proptest::collection::vec(0..300u64, 1..12)) {
        let start = soup(Rect::square(-20, -20, 40), seed);
        let mut editor = open(start.clone(), EngineKind::Auto, 1 << 26);
        seek(&mut editor, 200);
        seek(&mut editor, edited_at);
        apply(&mut editor, &Edit::Stroke((-30, 0), (30, 0), true));
        for goal in goals {
            seek(&mut editor, goal);
            let mut fresh = universe(&Snapshot::of(start.clone()), EngineKind::Simd);
            fresh.step(goal.min(edited_at)).unwrap();
            if goal >= edited_at {
                (-30..=30).for_each(|x| fresh.set(x, 0, true).unwrap());
                fresh.step(goal - edited_at).unwrap();
            }
            prop_assert!(now(&editor) == fresh.snapshot().unwrap(), "at {}", goal);
        }
    }

    #[test]
    fn a_line_has_no_gaps(from in (-50..50i64, -50..50i64), to in (-50..50i64, -50..50i64)) {
        let mut editor = open(Tree::default(), EngineKind::Auto, 0);
        draw(&mut editor, &[from, to], true);
        let mut line = cells(&now(&editor).cells);
        line.sort_by_key(|(x, y)| (x - from.0).abs() + (y - from.1).abs());
        prop_assert_eq!((line[0], line[line.len() - 1]), (from, to));
        prop_assert!(line.windows(2).all(|pair| (pair[0].0 - pair[1].0).abs().max((pair[0].1 - pair[1].1).abs()) == 1));
    }
}

#[test]
fn scrubbing_through_checkpoints_is_exact_and_cheaper_than_replay() {
    let start = soup(Rect::square(0, 0, 512), 1);
    let mut editor = open(start.clone(), EngineKind::QuickLife, 200_000);
    seek(&mut editor, 4000);
    for goal in [3999, 1234, 3000] {
        let (mut fresh, mut replay, mut scrub) =
            (universe(&Snapshot::of(start.clone()), EngineKind::QuickLife), Budget::unlimited(), Budget::unlimited());
        assert_eq!(fresh.advance_to(goal, &mut replay), editor.seek(gesture(), goal, &mut scrub));
        assert!(now(&editor) == fresh.snapshot().unwrap());
        assert!(goal < 3000 || scrub.spent() < replay.spent() / 2, "{scrub:?} against {replay:?}");
    }
    assert!(editor.chart().samples().len() > 100);
}

#[test]
fn a_selection_turns_in_place() {
    let mut editor = open(rle("3o$o4bo!").cells, EngineKind::Auto, 1 << 20);
    order(&mut editor, Command::Select(Some(Rect::new(0, 0, 3, 2))));
    order(&mut editor, Command::Turn(Symmetry::CLOCKWISE));
    assert_eq!(cells(&now(&editor).cells), [(0, 0), (1, 0), (1, 1), (5, 1), (1, 2)]);
    (0..3).for_each(|_| order(&mut editor, Command::Turn(Symmetry::CLOCKWISE)));
    assert!(now(&editor) == rle("3o$o4bo!"));
}

#[test]
fn a_pattern_of_billions_of_cells_can_be_edited() {
    let mut spacefiller = universe(&quadlife_formats::library::open("max").unwrap().snapshot, EngineKind::HashLife);
    spacefiller.step(200_000).unwrap();
    let vast = spacefiller.snapshot().unwrap().cells;
    let mut editor = open(vast.clone(), EngineKind::Auto, 1 << 26);
    order(&mut editor, Command::Select(Some(Rect::new(-50_001, -7, 90_000, 80_003))));
    let selected = editor.copy().unwrap().cells.population();
    order(&mut editor, Command::Nudge { dx: 1_000_003, dy: 17 });
    order(&mut editor, Command::Turn(Symmetry::ANTICLOCKWISE));
    assert!(selected > 1 << 30 && editor.population() == vast.population());
    order(&mut editor, Command::Clear);
    assert_eq!(editor.population(), vast.population() - selected);
    while undo(&mut editor) {}
    assert!(now(&editor).cells == vast);
}

#[test]
fn the_history_forgets_its_oldest_steps_to_stay_within_its_memory() {
    let mut editor = open(soup(Rect::square(0, 0, 256), 1), EngineKind::Auto, 100_000);
    (0..40).for_each(|y| apply(&mut editor, &Edit::Stroke((0, y), (200, y), true)));
    let undone = std::iter::from_fn(|| undo(&mut editor).then_some(())).count();
    assert!((2..10).contains(&undone), "{undone} steps of about 11 kB each");
}

#[test]
fn an_edit_that_leaves_the_grid_is_refused_and_loses_nothing() {
    let start = soup_in("B3/S23:T20,20", 0, 0);
    let mut editor = edit(document(start.clone(), EngineKind::Auto), 1 << 20);
    order(&mut editor, Command::SelectAll);
    assert_eq!(editor.apply(gesture(), Command::Nudge { dx: 3, dy: 0 }).unwrap_err().code, Code::Argument);
    assert!(now(&editor) == start);
}

#[test]
fn an_embeds_board_knows_nothing_before_its_last_edit() {
    let mut board = Board::new(document(rle("bo$2bo$3o!"), EngineKind::Auto), None, Past::Forgotten, 1 << 26).unwrap();
    assert_eq!(board.seek(10, &mut Budget::unlimited()), Ok(Progress::Arrived));
    board.apply(Change::Draw { path: vec![(20, 0), (22, 0)], pen: Pen::Plain, alive: true }).unwrap();
    assert_eq!(board.seek(9, &mut Budget::unlimited()).unwrap_err().code, Code::Argument);
    assert_eq!((board.start(), board.population()), (10, 8));
}

#[test]
fn in_history_marks_outlast_the_pen_and_a_trail_wipes_out_no_live_cell() {
    let board = |states: &[u8]| {
        let cells: Vec<_> = (0..).zip(states).map(|(x, &state)| ((x, 0), state)).collect();
        Snapshot {
            cells: Cells::from_states(&cells).unwrap(),
            rule: Rule::parse("LifeHistory").unwrap(),
            generation: 0,
        }
    };
    let mut editor = edit(document(board(&[2, 4, 1, 3, 6]), EngineKind::Auto), 1 << 20);
    order(&mut editor, Command::Select(Some(Rect::new(0, 0, 2, 1))));
    order(&mut editor, Command::Nudge { dx: 2, dy: 0 });
    assert_eq!(now(&editor), board(&[0, 0, 1, 3, 6]));
    for (x, pen, alive, after) in [(3, Pen::State(1), false, 4), (3, Pen::State(1), true, 3), (4, Pen::Marker, true, 6)]
    {
        order(&mut editor, Command::Change(Change::Draw { path: vec![(x, 0)], pen, alive }));
        assert_eq!(editor.board().universe().state(x, 0), after);
    }
}

#[test]
fn a_turned_hexagonal_pattern_runs_as_it_would_have() {
    let start = soup_in("B2/S34H", 1, 0);
    let population_later = |start: &Snapshot| {
        let mut life = universe(start, EngineKind::Simd);
        life.step(9).unwrap();
        life.population()
    };
    for symmetry in Symmetry::all().skip(1) {
        let mut editor = edit(document(start.clone(), EngineKind::Auto), 1 << 20);
        order(&mut editor, Command::Turn(symmetry));
        assert_ne!(now(&editor), start);
        assert_eq!(population_later(&now(&editor)), population_later(&start), "{symmetry:?}");
    }
}
