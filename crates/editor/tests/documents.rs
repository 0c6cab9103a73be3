//! One value is the whole board: what changes it, what must not, and that it survives being carried.

mod support;

use proptest::prelude::*;
use quadlife_core::{Budget, EngineKind, Overlay, Rect, Rule, Snapshot, Symmetry};
use quadlife_editor::{Change, Command, Document, Editor, Pen};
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
    editor.board().document().clone()
}

const PENS: [Pen; 4] = [Pen::Plain, Pen::State(1), Pen::State(3), Pen::Marker];

/// `None` is a run, or a step back, of some length.
fn commands() -> impl Strategy<Value = Vec<(Option<Command>, i64)>> {
    let place = || (-30..30i64, -30..30i64);
    let words = prop_oneof![
        "\\PC{0,12}",
        Just(" two\nlines\u{7} ".to_owned()),
        Just("[[ X 3 STOP 9 LABEL 1 -2 4 \"a label\" ]]".to_owned()),
        Just("[[ PASTET 9 PASTE 3o! 5 5 ]]".to_owned()),
        Just("Script origin: 1 2 3 4".to_owned()),
        Just("&amp; <b>bold</b> \\n > x = 1, y = 1".to_owned()),
    ];
    let command = prop_oneof![
        (proptest::collection::vec(place(), 1..6), proptest::sample::select(&PENS[..]), any::<bool>())
            .prop_map(|(path, pen, alive)| Command::Change(Change::Draw { path, pen, alive })),
        proptest::collection::vec(place(), 1..6).prop_map(|path| Command::Change(Change::Draw {
            path,
            pen: Pen::Plain,
            alive: true
        })),
        place().prop_map(|(x, y)| Command::Select(Some(Rect::square(x, y, 25)))),
        place().prop_map(|(dx, dy)| Command::Nudge { dx, dy }),
        Just(Command::Clear),
        Just(Command::Turn(Symmetry::CLOCKWISE)),
        proptest::sample::select(
            &["Life", "B36/S23", "B3/S23:T70,70", "B3/S23:P20,20", "LifeHistory", "WireWorld", "B03/S23"][..]
        )
        .prop_map(rule),
        proptest::sample::select(&EngineKind::ALL[1..]).prop_map(engine),
        (proptest::option::of(words.clone()), proptest::collection::vec(words, 0..3))
            .prop_map(|(name, comments)| Command::Describe(About { name, author: None, comments })),
        "[a-c]?".prop_map(|marks| Command::Change(Change::Marks(marks))),
        any::<u64>().prop_map(|seed| Command::Fill { density: 0.5, seed }),
        Just(Command::Select(Some(Rect::square(-30, -30, 60)))),
        Just(Command::Undo),
        Just(Command::Redo),
    ];
    proptest::collection::vec((proptest::option::weighted(0.8, command), -20..40i64), 1..25)
}

/// A list of texts that follows a document, as the browser's storage does.
#[derive(Default)]
pub struct Storage {
    texts: Vec<String>,
    written: Option<Document>,
}

impl Storage {
    /// Returns how many bytes that wrote.
    pub fn keep(&mut self, document: &Document) -> usize {
        let changes = document.changes_since(self.written.as_ref()).unwrap();
        let bytes = changes.texts.iter().map(|(_, text)| text.len()).sum();
        self.texts.resize(changes.length, String::new());
        changes.texts.into_iter().for_each(|(place, text)| self.texts[place] = text);
        self.written = Some(document.clone());
        bytes
    }

    pub fn open(&self) -> Document {
        Document::from_texts(&self.texts, 1 << 28).unwrap()
    }
}

/// The cells at each generation that a board knows, up to a little after its last edit. It goes backwards, and so
/// replays for each of them.
fn timeline(editor: &mut Editor) -> Vec<Snapshot> {
    let (first, last) = (editor.board().earliest(), editor.board().start() + 3);
    let visit = |generation| {
        seek(editor, generation);
        now(editor)
    };
    (first..=last).rev().map(visit).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn undo_storage_and_a_link_each_give_the_same_board(commands in commands()) {
        let mut editor = editor("#C [[ LABEL 0 0 4 \"R\" ]]\nb2o$2o$bo!");
        let mut storage = Storage::default();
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

            storage.keep(&after);
            let mut reopened = edit(storage.open().on(EngineKind::Auto), 1 << 26);
            seek(&mut reopened, after.generation());
            prop_assert_eq!(&current(&mut reopened), &after.clone().on(EngineKind::Auto));
            prop_assert!(now(&reopened) == now(&editor));

            let shown = editor.edit_shown().unwrap();
            prop_assert!(shown == reopened.edit_shown().unwrap());
            let linked = link::unpack(&link::pack(&shown, &after.caption().beside(&shown)).unwrap(), 1 << 26).unwrap();
            prop_assert_eq!(&linked.about, &after.caption().beside(&shown));
            let mut recipient = edit(Document::new(linked, EngineKind::Auto), 1 << 26);
            seek(&mut recipient, after.generation());
            prop_assert!(now(&recipient) == now(&editor));
        }
        prop_assert!(timeline(&mut edit(storage.open(), 1 << 26)) == timeline(&mut editor));
    }
}

#[test]
fn a_stroke_takes_as_little_storage_on_a_million_cells_as_on_a_few() {
    let bytes_for_strokes = |side| {
        let (mut editor, mut storage) =
            (open(soup(Rect::square(0, 0, side), 1), EngineKind::Auto, 1 << 28), Storage::default());
        storage.keep(&current(&mut editor));
        let stroke = |generation| {
            seek(&mut editor, generation);
            draw(&mut editor, &[(-90, generation as i64), (-70, generation as i64)], true);
            storage.keep(&current(&mut editor))
        };
        [0, 5, 30].map(stroke)
    };
    assert!(soup(Rect::square(0, 0, 1800), 1).population() > 1_000_000);
    assert_eq!(bytes_for_strokes(1800), bytes_for_strokes(8));
}

#[test]
fn an_edit_after_a_long_run_opens_without_that_run() {
    let (mut editor, mut storage) =
        (open(soup(Rect::square(0, 0, 64), 1), EngineKind::Naive, 1 << 26), Storage::default());
    let mut budget = Budget::new(1 << 25);
    while !budget.is_spent() {
        let _ = editor.seek(gesture(), 1 << 40, &mut budget).unwrap();
    }
    draw(&mut editor, &[(-9000, 0)], true);
    storage.keep(&current(&mut editor));
    let reopened = edit(storage.open(), 1 << 26);
    assert!(now(&reopened) == now(&editor) && reopened.board().earliest() == 0);
}

#[test]
fn no_number_of_edits_pushes_the_first_out_of_the_timeline() {
    let mut editor = editor("2o$2o!");
    for generation in 1..600 {
        seek(&mut editor, generation);
        draw(&mut editor, &[(9, 9)], true);
    }
    seek(&mut editor, 0);
    assert_eq!((editor.population(), editor.chart().samples().len()), (4, 600));
}

#[test]
fn damaged_texts_are_refused() {
    let empty = "[M2]\n#R B3/S23\n";
    for entries in [&[][..], &["3 0 0 1"], &[empty, ""], &[empty, "3 0 0"], &[empty, "3 0 0 1", "2 0 0 1"]] {
        let texts: Vec<String> = [empty, ""].iter().chain(entries).map(|&text| text.into()).collect();
        let refusal = Document::from_texts(&texts, 1 << 20).unwrap_err();
        assert!(refusal.message.contains("damaged"), "{entries:?}");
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
    editor.watch(quadlife_editor::Watch { overlay: Some(Overlay::Tree), is_slow: false }).unwrap();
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
    let mut editor = editor("#CXRLE Pos=100,50\n#C [[ LABEL 100 50 4 \"Here\" ]]\n3o!");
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
