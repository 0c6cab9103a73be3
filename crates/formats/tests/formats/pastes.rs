//! The cells that these expect are those that LifeViewer shows.

use quadlife_core::{Code, Options, Snapshot, Universe};
use quadlife_formats::{About, Caption, Format, Pattern, link, write};

use crate::support::{cells, open, refusal};

/// Runs a file to a generation.
fn run(Pattern { about, snapshot, .. }: Pattern, generation: u64) -> (Snapshot, About) {
    let (caption, mut life) = (Caption::new(about, &snapshot), Universe::new(&snapshot, Options::default()).unwrap());
    life.schedule(caption.pastes());
    life.step(generation - life.generation()).unwrap();
    let end = life.snapshot().unwrap();
    let about = caption.beside(&end);
    (end, about)
}

fn saved_at(generation: u64, format: Format, pattern: Pattern) -> String {
    let (end, about) = run(pattern, generation);
    write(&end, &about, format).unwrap()
}

/// In this rule nothing is born and nothing dies.
fn frozen(script: &str) -> Pattern {
    open(format!("#C [[ {script} ]]\nx = 1, y = 1, rule = B/S012345678\no!"))
}

#[test]
fn each_mode_pastes_as_it_should() {
    for (mode, expected) in [
        ("OR", "3obo!"),
        ("COPY", "bo2bo!"),
        ("XOR", "obobo!"),
        ("AND", "bo2bo!"),
        ("ZERO", "4bo!"),
        ("0100", "obobo!"),
        ("6", "obobo!"),
    ] {
        let pattern = open(format!("#C [[ RLE x bo\n#C b! PASTEMODE {mode} PASTE x ]]\nx = 5, y = 1\n3obo!"));
        assert_eq!((pattern.snapshot.cells, pattern.warnings), (open(expected).snapshot.cells, vec![]), "{mode}");
    }
}

#[test]
fn among_more_states_each_family_combines_them_in_its_own_way() {
    for (rule, mode, expected) in [
        ("LifeHistory", "OR", "AAAC"),
        ("LifeHistory", "XOR", "ABAB"),
        ("LifeSuper", "XOR", "A.A."),
        ("LifeSuper", "COPY", "4C"),
        ("LifeInvestigator", "XOR", "CBA."),
        ("/2/4", "OR", "CAAC"),
    ] {
        let header = format!("x = 4, y = 1, rule = {rule}");
        let pasted = open(format!("#C [[ PASTEMODE {mode} PASTE 4C! ]]\n{header}\n.ABC!"));
        assert_eq!(pasted.snapshot, open(format!("{header}\n{expected}!")).snapshot, "{rule} {mode}");
    }
}

#[test]
fn pastes_are_turned_listed_and_repeated() {
    for (script, expected) in [
        ("PASTE 2o$2bo! 5 5 RCW", &[(5, 5), (5, 6), (4, 7)][..]),
        ("PASTE 2o$2bo! 5 5 FLIPX", &[(4, 5), (5, 5), (3, 6)]),
        ("RLE a 2o! 1 0 SWAPXY PASTE a 5 5 FLIP", &[(4, 4), (4, 5)]),
        ("PASTEDELTA 2 1 PASTET EVERY 4 3 12 PASTE o! 5 5", &[(5, 5), (7, 6), (9, 7)]),
        ("PASTEMODE XOR RECIPE r 1 1 PASTET 2 r 30 PASTE o! 5 5", &[(5, 5)]),
        ("PASTE o! 5 5 XT 2 3 1 30 PASTE o! 9 9", &[(5, 5), (7, 5)]),
    ] {
        let (snapshot, _) = run(frozen(script), 20);
        assert_eq!(cells(&Pattern { snapshot, ..Default::default() })[1..], *expected, "{script}");
    }
    assert_eq!(cells(&open("#C [[ RLE b 3o! PASTE b[1] 5 5]]\no!")), [(0, 0), (6, 4), (6, 5), (6, 6)]);
    let many: String = (0..3000).map(|i| format!("#C PASTE o! {i} 2\n")).collect();
    assert_eq!(open(format!("#C [[\n{many}#C ]]\no!")).snapshot.cells.population(), 3001);
}

#[test]
fn pastes_are_placed_as_lifeviewer_places_them() {
    let script = "#C [[ PASTE o! 5 0 ]]";
    assert_eq!(cells(&open(format!("#CXRLE Pos=-9,0\n{script}\nx = 1, y = 1\no!"))), [(-9, 0), (5, 0)]);
    assert_eq!(cells(&open(format!("{script}\nx = 3, y = 1, rule = B3/S23:T30,30\n2bo!"))), [(1, 0), (4, 0)]);
}

#[test]
fn each_paste_is_made_once_however_often_the_board_is_saved() {
    let script = "RLE g bo$2bo$3o! PASTEMODE XOR PASTE 2o$2o! -9 0 PASTET 10 1 9 PASTE g[2] 5 5 RCW \
        PASTEDELTA 0 -3 PASTET EVERY 4 0 24 PASTE 2o 9 -2 PASTEMODE COPY PASTET EVERY 9 PASTE 2o$2o! -9 9";
    for (rule, format) in ["B3/S23", "B3/S23:T61,60"].into_iter().flat_map(|rule| Format::ALL.map(|it| (rule, it))) {
        let text = format!("#C [[ {script} ]]\nx = 2, y = 2, rule = {rule}\n2o$2o!");
        let stops = [0, 9, 10, 10, 11, 22, 40];
        let end =
            stops.into_iter().fold(open(&text), |pattern, generation| open(saved_at(generation, format, pattern)));
        assert_eq!(end.snapshot, run(open(&text), 40).0, "{rule} {format:?}");
    }
}

#[test]
fn a_file_that_we_write_has_only_the_pastes_to_come_and_takes_one_that_is_typed_in() {
    let pattern = frozen("GRID ]]\n#C [[ RLE a o! PASTE a -2 0 PASTET 5 4 PASTE o! 3 0");
    let text = saved_at(6, Format::Rle, pattern);
    let header = "x = 6, y = 1, rule = B/S012345678";
    assert_eq!(
        text,
        format!("#CXRLE Pos=-2,0 Gen=6\n#C [[ GRID ]]\n#C [[ PASTET 3 PASTE o! 3 0 ]]\n{header}\nobo2bo!\n")
    );
    assert_eq!(open(text.replace("GRID", "PASTE o! 1 0")).snapshot.cells.population(), 4);
}

#[test]
fn what_release_0_1_0_saved_goes_on_as_it_did() {
    let script = "#C [[ PASTEMODE XOR PASTE o! 3 0 PASTET 4 PASTE o! 5 0 PASTET 9 PASTE o! 7 0 STOP 20 KILLGLIDERS ]]";
    let header = "x = 6, y = 1, rule = B/S012345678";
    let saved = open(format!("#CXRLE Pos=10,0 Gen=6\n#C Script origin: 0 0 1 1 0 pasted\n{script}\n{header}\no2bobo!"));
    assert_eq!(Caption::new(saved.about.clone(), &saved.snapshot).script().stop, Some(20));
    assert!(saved.warnings[0].ends_with("KILLGLIDERS"));
    assert_eq!(cells(&open(saved_at(12, Format::Rle, saved))), [(10, 0), (13, 0), (15, 0), (17, 0)]);

    // A link or a stored board with no such comment was measured from its cells' corner, and from generation 0.
    let Pattern { about, snapshot, .. } =
        quadlife_formats::read_stored(&format!("#CXRLE Pos=10,0 Gen=6\n{script}\n{header}\no!"), 1 << 20).unwrap();
    let about = Caption::from_stored(about, &snapshot).beside(&snapshot);
    let linked = link::unpack(&link::pack(&snapshot, &about).unwrap(), 1 << 20).unwrap();
    assert_eq!(cells(&open(saved_at(12, Format::Rle, linked))), [(10, 0), (17, 0)]);
}

#[test]
fn a_paste_is_read_as_it_was_meant_or_warns() {
    let opened = |rule: &str, script: &str| open(format!("#C [[ {script} ]]\nx = 1, y = 1, rule = {rule}\no!"));
    for script in ["PASTE 2o 2 0 PASTE o! 5 0", "RLE a 2o RLE b o! PASTE a 2 0 PASTE b 5 0", "PASTE 2C.A! 2 0"] {
        assert_eq!(opened("LifeHistory", script).snapshot.live(), open("ob2obo!").snapshot.live(), "{script}");
    }
    for (rule, script) in [("Life", "PASTE 2B! 5 0"), ("B3/S23:T20,20", "PASTET 3 PASTE 3o! 15 0")] {
        assert!(opened(rule, script).warnings[0].ends_with("were left out"), "{script}");
    }
}

#[test]
fn a_command_that_would_change_cells_is_never_passed_over() {
    for (script, code, cause) in [
        ("PASTE nameless 1 2", Code::Format, "“PASTE nameless 1 2” in its viewer script names no cells"),
        ("PASTEMODE NAND", Code::Format, "“PASTEMODE NAND”"),
        ("PASTE RANDCELLS 8 8", Code::Format, "random"),
        ("RANDOMIZE", Code::Format, "random"),
        ("KILLGLIDERS", Code::Format, "removes gliders"),
        ("XOFFSET 3 PASTE o!", Code::Format, "XOFFSET"),
        ("PASTEMODE COPY PASTE o9999999$9999999o!", Code::Limit, "4,194,304"),
        ("PASTE 2o$obo![999999999999] ]]\n#r B2/S\n#C [[", Code::Limit, "takes too long"),
        (&format!("PASTET 0 {} PASTE o!", "1\n#C ".repeat(70_000)), Code::Limit, "65,536"),
    ] {
        let error = refusal(format!("#C [[ {script} ]]\no!"));
        assert!(error.code == code && error.message.contains(cause), "{error}");
    }
}

#[test]
fn an_old_files_first_paste_is_never_made_at_a_later_generation() {
    let saved = "#CXRLE Gen=8\n#C Script origin: -2 -2 3 3 0\n#C [[ PASTE 2o$2o! 20 0 RCW ]]\nx = 3, y = 3\nbo$2bo$3o!";
    assert_eq!(open(saved).snapshot.cells.population(), 5);
}

#[test]
fn a_wikis_links_are_no_script() {
    let links = "#C See [[Recipe book]], [[X 66]], [[Stop 5]], [[T tetromino]] and [[RLE format]]";
    let pattern = open(format!("{links}\n#C [[PASTE 2o$2o! 9 9]] [[ XOFFSET 0 ANGLE 0 LAYERS 1 ]]\nbo$2bo$3o!"));
    assert_eq!((pattern.snapshot.cells.population(), &pattern.warnings), (9, &vec![]));
    assert!(saved_at(8, Format::Rle, pattern).contains(links));
    assert!(refusal("#C [[PASTEMODE 8 PASTE 3o! 9 9]]\no!").message.contains("modes 0 to 7"));
    assert_eq!(open("#C see [[ RLE ]] on the wiki\no!").snapshot.cells.population(), 1);
}

#[test]
fn an_evolved_paste_may_spread_far_unless_its_blanks_count() {
    assert_eq!(open("#C [[ PASTE b2o$2o$bo![5000] 50 0 ]]\no!").snapshot.cells.population(), 117);
    assert!(refusal("#C [[ PASTEMODE COPY PASTE b2o$2o$bo![5000] 50 0 ]]\no!").message.contains("4,194,304"));
}

#[test]
fn new_words_change_only_the_pastes_to_come() {
    let Pattern { about, snapshot, .. } = frozen("PASTET 5 PASTE o! 3 0");
    let caption = Caption::new(about, &snapshot);
    let typed_at = |now: u64, script: &str| {
        caption.reworded(About { comments: vec![format!("[[ {script} ]]")], ..About::default() }, &snapshot, now)
    };
    assert!(typed_at(4, "GRID").is_ok() && typed_at(100, "PASTET 5 PASTE o! 3 0 PASTET 101 PASTE o! 5 0").is_ok());
    for script in ["GRID", "PASTET 5 PASTE o! 3 0 PASTET 100 PASTE o! 5 0"] {
        assert!(typed_at(100, script).unwrap_err().message.contains("PASTET of 101 or more"), "{script}");
    }
}
