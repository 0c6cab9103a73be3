use quadlife_core::{Options, Snapshot, Universe};
use quadlife_formats::script::{Script, Shape, Waypoint};
use quadlife_formats::{Caption, Format, Pattern, link, write};

use crate::support::{open, tree};

fn caption(text: &str) -> Caption {
    let Pattern { about, snapshot, .. } = open(text);
    Caption::new(about, &snapshot)
}

/// Its places are measured from (0, 0).
fn script(commands: &str) -> Script {
    caption(&format!("#C [[ {commands} ]]\nx = 1, y = 1\no!")).script()
}

fn view(Waypoint { x, y, zoom, .. }: &Waypoint) -> [Option<f64>; 3] {
    [*x, *y, *zoom]
}

#[test]
fn commands_become_settings() {
    let found = script("ZOOM -2.5 X 3/2 Y -4 AUTOSTART GRID OFF AUTOFIT GPS 12 THEME Blues TRACKLOOP 4 -1/4 .25");
    assert_eq!(view(&found.start), [1.5, -4.0, 0.4].map(Some));
    assert_eq!([found.autoplay, found.grid, found.follow], [true, false, true].map(Some));
    assert_eq!(
        (found.speed, found.theme, found.loop_at, found.drift),
        (Some(12.0), Some("ocean"), Some(4), Some((-0.25, 0.25)))
    );
    assert_eq!((script("GPS 12 STEP 4").speed, script("STOP 5 STOP OFF").stop), (Some(240.0), None));
    assert_eq!(found.passed_over, [""; 0]);
}

#[test]
fn every_command_that_is_not_obeyed_is_named() {
    for (commands, named) in [
        ("TITLE \"ZOOM 3 \\\" ]] GRID\" HEIGHT 400 thumbnail", "TITLE, HEIGHT, THUMBNAIL"),
        (
            "ZOOM 0 GPS -1 STEP 0 TRACK 1 THEME <b> COLOR DEAD 9 9 9 LABEL 1 2",
            "ZOOM, GPS, STEP, TRACK, THEME, COLOR, LABEL",
        ),
        ("LINEAR ZOOM POI X 5 \"there\"", "LINEAR, POI, X"),
        ("T 9 GRID T 3 ZOOM 2", "GRID, T, ZOOM"),
        ("PASTE nameless 1 2 PASTE o! 3 3 FLIPX PASTEMODE NAND PASTE o! 5 5", "PASTE, PASTEMODE, NAND"),
        ("PASTET EVERY 4 PASTE o! 5 5", "PASTET, EVERY, PASTE"),
    ] {
        let pattern = open(format!("#C See [[Glider gun]]. [[ {commands} ]]\no!"));
        assert_eq!(pattern.warnings, [format!("these parts of its viewer script were passed over: {named}")]);
        let Script { start, grid, .. } = script(commands);
        assert_eq!((view(&start), grid, pattern.snapshot.cells.population()), ([None; 3], None, 1), "{commands}");
    }
}

#[test]
fn colours_lie_over_a_theme_that_they_can_be_seen_on() {
    let found = script("COLOR ALIVE White COLOUR Grid #ff8000 COLOR LABEL RebeccaPurple LABEL 0 0 1 \"a\"");
    assert_eq!(
        (found.cell_colour, found.grid_colour, found.theme),
        (Some([255; 3]), Some([255, 128, 0]), Some("dark"))
    );
    assert_eq!(found.marks[0].style.colour, Some([102, 51, 153]));
    let found = script("COLOR 0 250 250 250 COLOR 1 1 2 3");
    assert_eq!((found.background, found.cell_colour, found.theme), (Some([250; 3]), Some([1, 2, 3]), Some("light")));
}

#[test]
fn marks_take_the_style_that_was_last_set_for_their_kind() {
    let Script { marks, passed_over, .. } = script(
        r#"LABELT 5 9 2 LABELSIZE 30 ARROWALPHA 1/2 POLYVIEWDIST 40 POLYTRACK 1 0 LABEL 4 -2.5 8 FIXED "two\nlines, \"é\"" ARROW 0 0 3 4 -2 1 16 POLYFILL 0 0 1 0 1 1 4 LABELT ALL LABEL 0 0 1 "b""#,
    );
    assert_eq!(
        marks.iter().map(|mark| (mark.shape, mark.points.len())).collect::<Vec<_>>(),
        [(Shape::Label, 1), (Shape::Arrow, 2), (Shape::Fill, 3), (Shape::Label, 1)]
    );
    let [label, arrow, fill, later] = &marks[..] else { panic!("{passed_over:?}") };
    assert_eq!((label.text.as_str(), label.points[0], label.zooms), ("two\nlines, \"é\"", (4.0, -2.5), (2.0, 32.0)));
    assert_eq!(
        (label.style.generations, label.style.size, label.style.drift),
        (Some((5, 9, 2)), Some(30.0), Some((0.0, 0.0)))
    );
    assert_eq!((arrow.zoom, arrow.zooms, arrow.style.alpha, arrow.style.size), (0.5, (1.0, 16.0), Some(0.5), None));
    assert_eq!((fill.style.reach, fill.style.drift, later.style.generations), (Some(40.0), Some((1.0, 0.0)), None));
}

#[test]
fn times_count_from_the_load_and_places_from_the_header() {
    let commands = "T 0 X 1 ZOOM 8 \"first\" LABEL 1 2 4 \"a\" T 30 Y 2 PAUSE 1.5 ZOOM 2 \"wait\" STOP 40";
    let found = caption(&format!("#CXRLE Pos=10,20 Gen=100\n#C [[ {commands} ]]\nx = 9, y = 5\n2$3bo!")).script();
    assert_eq!((view(&found.start), found.start.caption.as_deref()), ([Some(15.0), None, Some(8.0)], Some("first")));
    let [moved, paused] = &found.waypoints[..] else { panic!() };
    assert_eq!((moved.generation, moved.y, paused.generation, paused.pause), (130, Some(24.0), 130, 1.5));
    assert_eq!((found.marks[0].points[0], found.stop), ((11.0, 22.0), Some(140)));
    let on_a_torus = caption("#C [[ LABEL 1 2 4 \"a\" ]]\nx = 9, y = 5, rule = B3/S23:T40,40\n2$3bo!");
    assert_eq!(on_a_torus.script().marks[0].points, [(1.0, 2.0)]);
}

#[test]
fn scripts_are_found_above_and_below_the_cells() {
    let found =
        caption("#C [[ ZOOM\n#C 8 ]]\nx = 1, y = 1\no! [[ GRID ]]\n[[\nSTOP 5 LABEL 0 0 1\n\"X 3\"\n]]").script();
    assert_eq!(
        (found.start.zoom, found.grid, found.stop, found.marks[0].text.as_str()),
        (Some(8.0), Some(true), Some(5), "X 3")
    );
}

#[test]
fn each_mode_pastes_as_it_should() {
    for (mode, expected) in [("OR", "3obo!"), ("COPY", "bo2bo!"), ("XOR", "obobo!"), ("AND", "bo2bo!")] {
        let pattern = open(format!("#C [[ RLE X bo\n#C b! PASTEMODE {mode} PASTE X ]]\nx = 5, y = 1\n3obo!"));
        assert_eq!((pattern.snapshot.cells, pattern.warnings), (open(expected).snapshot.cells, vec![]), "{mode}");
    }
}

/// Runs a file to a generation, and saves it.
fn saved_at(generation: u64, format: Format, Pattern { about, snapshot, .. }: Pattern) -> String {
    let (caption, mut life) = (Caption::new(about, &snapshot), Universe::new(&snapshot, Options::default()).unwrap());
    life.schedule(caption.pastes());
    life.step(generation - life.generation()).unwrap();
    let end = life.snapshot().unwrap();
    write(&end, &caption.beside(&end), format).unwrap()
}

#[test]
fn each_paste_is_made_once_however_often_the_board_is_saved() {
    let text = "#C [[ PASTEMODE XOR PASTE 2o$2o! -9 0 PASTET 10 PASTE 3o 20 5 PASTET 11 PASTE 2o$2o! -9 0 ]]\nx = 2, y = 2\n2o$2o!";
    assert_eq!(open(text).snapshot.cells.population(), 8);
    for format in [Format::Rle, Format::Cells, Format::Life106, Format::Macrocell] {
        let end = [0, 9, 10, 10, 11, 13]
            .into_iter()
            .fold(open(text), |pattern, generation| open(saved_at(generation, format, pattern)));
        assert_eq!(end.snapshot.cells, tree(&[(0, 0), (1, 0), (0, 1), (1, 1), (21, 4), (21, 5), (21, 6)]).into());
    }
}

#[test]
fn a_board_that_was_stored_before_pastes_were_made_keeps_its_cells() {
    let about = quadlife_formats::About {
        comments: vec!["[[ PASTE o! 5 5 PASTET 9 PASTE o! 7 7 STOP 20 ]]".into()],
        ..Default::default()
    };
    let stored = Snapshot { generation: 4, ..open("2o$2o!").snapshot };
    let from_storage = open(write(&stored, &about, Format::Macrocell).unwrap());
    assert!(from_storage.warnings[0].ends_with("PASTE"));
    for pattern in [from_storage, link::unpack(&link::pack(&stored, &about).unwrap(), 1 << 20).unwrap()] {
        assert_eq!(Caption::new(pattern.about.clone(), &stored).script().stop, Some(20));
        assert_eq!(open(saved_at(30, Format::Rle, pattern)).snapshot.cells, stored.cells);
    }
    assert_eq!(
        caption("#C Script origin: -5 0 3 1\n#C [[ LABEL 0 0 1 \"a\" ]]\n3o!").script().marks[0].points,
        [(-5.0, 0.0)]
    );
}

#[test]
fn places_and_times_stay_put_when_the_cells_are_written_with_another_box() {
    let first = open("#C [[ X 2 LABEL 1 1 4 \"Here\" STOP 9 ]]\n3o!");
    let caption = Caption::new(first.about.clone(), &first.snapshot);
    assert_eq!(caption.beside(&first.snapshot).comments.len(), 1);
    for (cells, generation) in [(tree(&[(-90, -70), (0, 0)]), 0), (tree(&[]), 0), (tree(&[(0, 0), (2, 0)]), 7)] {
        let board = Snapshot { generation, ..Snapshot::of(cells) };
        for format in [Format::Rle, Format::Cells, Format::Life106, Format::Macrocell] {
            let text = write(&board, &caption.beside(&board), format).unwrap();
            assert_eq!(self::caption(&text), caption, "{text}");
        }
    }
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
    let saved = saved_at(0, Format::Rle, opened("Life", "PASTE 3o! -9 -9"));
    assert_eq!(open(format!("#C A note above the rest\n{saved}")).snapshot.cells.population(), 4);
}
