//! One value is the whole board: what changes it, what must not, and that it survives being carried.

mod support;

use proptest::prelude::*;
use quadlife_core::{Budget, EngineKind, Overlay, Rect, Rule, Symmetry};
use quadlife_editor::{Board, Change, Command, Document, Editor, Past, Pen};
use quadlife_formats::{About, Pattern, ReadOptions, link};
use quadlife_tests::*;
use support::*;

fn pattern(text: &str) -> Pattern {
    quadlife_formats::read(text.as_bytes(), &ReadOptions::default()).unwrap()
}

fn editor(text: &str) -> Editor {
    edit(Document::new(pattern(text), EngineKind::Auto), 1 << 26)
}

fn rule(text: &str) -> Command {
    Command::Change(Change::Configure { rule: Some(Rule::parse(text).unwrap()), engine: None })
}

fn engine(engine: EngineKind) -> Command {
    Command::Change(Change::Configure { rule: None, engine: Some(engine) })
}

fn current(editor: &mut Editor) -> Document {
    editor.document().unwrap().clone()
}

/// `None` is a run, or a step back, of some length.
fn commands() -> impl Strategy<Value = Vec<(Option<Command>, i64)>> {
    let place = || (-30..30i64, -30..30i64);
    let words = prop_oneof![
        "\\PC{0,12}",
        Just(" two\nlines\u{7} ".to_owned()),
        Just("[[ X 3 STOP 9 LABEL 1 -2 4 \"a label\" ]]".to_owned()),
        Just("Script origin: 1 2 3 4".to_owned()),
        Just("&amp; <b>bold</b> \\n > x = 1, y = 1".to_owned()),
    ];
    let command = prop_oneof![
        (proptest::collection::vec(place(), 1..4), any::<bool>())
            .prop_map(|(path, alive)| Command::Change(Change::Draw { path, pen: Pen::Plain, alive })),
        place().prop_map(|(x, y)| Command::Select(Some(Rect::square(x, y, 25)))),
        place().prop_map(|(dx, dy)| Command::Nudge { dx, dy }),
        Just(Command::Clear),
        Just(Command::Turn(Symmetry::CLOCKWISE)),
        proptest::sample::select(&["Life", "B36/S23", "B3/S23:T70,70", "B3/S23:P20,20"][..]).prop_map(rule),
        proptest::sample::select(&EngineKind::ALL[1..]).prop_map(engine),
        (proptest::option::of(words.clone()), proptest::collection::vec(words, 0..3))
            .prop_map(|(name, comments)| Command::Describe(About { name, author: None, comments })),
        Just(Command::Undo),
        Just(Command::Redo),
    ];
    proptest::collection::vec((proptest::option::weighted(0.8, command), -20..40i64), 1..25)
}

/// What the other end makes of a pattern's text, and the generation and engine that travel beside it.
fn arrival(pattern: Pattern, sent: &Document) -> Document {
    let mut arrived = edit(Document::new(pattern, sent.engine()), 1 << 26);
    seek(&mut arrived, sent.generation());
    current(&mut arrived)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn undo_a_link_and_a_hand_over_each_give_an_equal_document(commands in commands()) {
        let mut editor = editor("#C [[ LABEL 0 0 4 \"R\" ]]\nb2o$2o$bo!");
        for (command, by) in commands {
            let (before, revision) = (current(&mut editor), editor.board().revision());
            let is_travel = matches!(command, Some(Command::Undo | Command::Redo));
            let outcome = match command {
                Some(command) => editor.apply(gesture(), command).map(drop),
                None => {
                    seek(&mut editor, before.generation().saturating_add_signed(by));
                    Ok(())
                }
            };
            let after = current(&mut editor);
            prop_assert!(outcome.is_ok() || after == before, "{outcome:?} changed something");
            if !is_travel && (editor.board().revision(), after.generation()) != (revision, before.generation()) {
                undo(&mut editor);
                prop_assert_eq!(&current(&mut editor), &before);
                redo(&mut editor);
                prop_assert_eq!(&current(&mut editor), &after);
            }

            let shown = after.as_shown();
            prop_assert_eq!(&arrival(link::unpack(&shown.pack().unwrap(), 1 << 26).unwrap(), &shown), &shown);
            let opened = Document::new(pattern(&shown.to_macrocell().unwrap()), shown.engine());
            let mut handed_over = Board::new(opened, Some(now(&editor)), Past::Forgotten, 1 << 26).unwrap();
            prop_assert_eq!(handed_over.document().unwrap(), &shown);
        }
    }
}

#[test]
fn a_command_that_has_nothing_to_do_changes_nothing() {
    let mut editor = editor("3o!");
    seek(&mut editor, 40);
    let before = current(&mut editor);
    let erase = Command::Change(Change::Draw { path: vec![(9, 9), (20, 20)], pen: Pen::Plain, alive: false });
    let without_selection = [Command::Clear, Command::Nudge { dx: 1, dy: 0 }, Command::Fill { density: 1.0, seed: 0 }];
    let with_empty_one =
        [Command::Select(Some(Rect::square(9, 9, 4))), Command::Clear, Command::Turn(Symmetry::CLOCKWISE)];
    for command in without_selection.into_iter().chain(with_empty_one).chain([rule("23/3"), erase]) {
        order(&mut editor, command.clone());
        assert_eq!(current(&mut editor), before, "{command:?}");
    }
    assert!(undo(&mut editor) && !editor.can_undo(), "only the run is an undo step");
}

#[test]
fn a_selection_floats_until_it_is_dropped() {
    let text = "bo3b2o$2bo2b2o$3o!";
    let mut editor = editor(text);
    order(&mut editor, Command::Select(Some(Rect::square(0, 0, 3))));
    for dx in [1; 8].into_iter().chain([-1; 8]) {
        order(&mut editor, Command::Nudge { dx, dy: 0 });
    }
    assert!(now(&editor) == rle(text));

    order(&mut editor, Command::Nudge { dx: 4, dy: 0 });
    assert_eq!(editor.copy().unwrap().cells.population(), 5);
    order(&mut editor, Command::Clear);
    assert_eq!(cells(&now(&editor).cells), [(5, 0), (6, 0), (5, 1), (6, 1)]);
    undo(&mut editor);
    order(&mut editor, Command::Select(Some(Rect::square(4, 0, 3))));
    order(&mut editor, Command::Clear);
    assert!(now(&editor).cells.is_empty(), "selected afresh, the block under it goes too");
}

#[test]
fn a_new_stroke_ends_redo_at_once() {
    let mut editor = editor("o!");
    draw(&mut editor, &[(3, 3)], true);
    undo(&mut editor);
    assert!(editor.can_redo() && !editor.can_undo());
    draw(&mut editor, &[(5, 5)], true);
    assert!(!editor.can_redo() && editor.can_undo());
}

#[test]
fn a_board_that_plays_under_the_pen_makes_two_undo_steps() {
    let (mut editor, playing, stroke) = (editor("3o!"), gesture(), gesture());
    for generation in 1..10 {
        let _ = editor.seek(playing, generation, &mut Budget::unlimited()).unwrap();
        editor
            .apply(
                stroke,
                Command::Change(Change::Draw { path: vec![(9, generation as i64)], pen: Pen::Plain, alive: true }),
            )
            .unwrap();
    }
    assert_eq!(std::iter::from_fn(|| undo(&mut editor).then_some(())).count(), 2);
}

#[test]
fn going_back_to_a_rule_that_the_engine_cannot_run_brings_one_that_can() {
    let go_back: [fn(&mut Editor); 2] = [|editor| assert!(undo(editor)), |editor| seek(editor, 3)];
    for go_back in go_back {
        let mut editor = editor("x = 3, y = 1, rule = B3/S23:T20,20\n3o!");
        seek(&mut editor, 8);
        order(&mut editor, rule("Life"));
        order(&mut editor, engine(EngineKind::HashLife));
        go_back(&mut editor);
        assert_eq!(
            (now(&editor).rule.to_string().as_str(), editor.board().engine()),
            ("B3/S23:T20,20", EngineKind::Auto)
        );
    }
}

#[test]
fn an_overlays_engine_gives_way_to_a_rule_and_comes_back() {
    let mut editor = editor("3o!");
    editor.watch(Some(Overlay::Tree)).unwrap();
    let running =
        |editor: &Editor| (editor.board().universe().options().engine, editor.board().overlay_fault().is_some());
    assert_eq!(running(&editor), (EngineKind::HashLife, false));
    order(&mut editor, rule("B3/S23:T20,20"));
    assert_eq!(running(&editor), (EngineKind::Auto, true));
    undo(&mut editor);
    assert_eq!((running(&editor), editor.board().engine()), ((EngineKind::HashLife, false), EngineKind::Auto));
}

#[test]
fn a_grid_that_moves_the_pattern_says_so_and_moves_its_labels() {
    let mut editor = editor("#CXRLE Pos=100,50\n#C [[ LABEL 0 0 4 \"Here\" ]]\n3o!");
    assert!(editor.apply(gesture(), rule("B3/S23:T20,20")).unwrap().unwrap().contains("moved"));
    let label = editor.board().caption().script().marks.remove(0);
    assert_eq!((label.points[0], cells(&now(&editor).cells)[0]), ((-1.0, 0.0), (-1, 0)));
    assert_eq!(editor.apply(gesture(), rule("B3/S23:T30,30")), Ok(None));
}

#[test]
fn a_fork_knows_who_is_asleep() {
    for engine in [EngineKind::QuickLife, EngineKind::Simd, EngineKind::HashLife] {
        let mut editor = open(soup(Rect::square(0, 0, 64), 3), engine, 1 << 26);
        seek(&mut editor, 300);
        let mut fork = Editor::new(editor.board().fork().unwrap(), "fork".into(), 0, 1 << 26);
        assert_eq!(fork.board().universe().stats().quads_asleep, editor.board().universe().stats().quads_asleep);
        [&mut fork, &mut editor].into_iter().for_each(|one| seek(one, 301));
        let work =
            |one: &Editor| (one.board().universe().stats().quads_stepped, one.board().universe().stats().cache_misses);
        assert!(now(&fork) == now(&editor) && work(&fork) == work(&editor), "{engine:?}");
    }
}
