use quadlife_core::{Rule, Snapshot};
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
        (found.speed, found.colours.theme, found.loop_at, found.drift),
        (Some(12.0), Some("ocean"), Some(4), Some((-0.25, 0.25)))
    );
    assert_eq!((script("GPS 12 STEP 4").speed, script("STOP 5 STOP OFF").stop), (Some(240.0), None));
    assert_eq!(found.passed_over, [""; 0]);
}

#[test]
fn every_command_that_is_not_obeyed_is_named() {
    for (commands, named) in [
        ("TITLE \"ZOOM 3 \\\" ]] GRID\" ANGLE 40 stars", "ANGLE, STARS"),
        (
            "ZOOM 0 GPS -1 STEP 0 TRACK 1 THEME <b> COLOR HAT 9 9 9 LABEL 1 2",
            "ZOOM, GPS, STEP, TRACK, THEME, COLOR, LABEL",
        ),
        ("LINEAR ZOOM POI X 5 \"there\"", "LINEAR, POI"),
        ("T 9 GRID T 3 ZOOM 2", "GRID, T"),
    ] {
        let pattern = open(format!("#C See [[Glider gun]] and [[RLE]]. [[ {commands} ]]\no!"));
        assert_eq!(pattern.warnings, [format!("these parts of its viewer script were passed over: {named}")]);
        let Script { start, grid, .. } = script(commands);
        assert_eq!((view(&start), grid, pattern.snapshot.cells.population()), ([None; 3], None, 1), "{commands}");
    }
}

#[test]
fn colours_lie_over_a_theme_that_they_can_be_seen_on() {
    let found = script("COLOR ALIVE White COLOUR Grid #ff8000 COLOR LABEL RebeccaPurple LABEL 0 0 1 \"a\"");
    assert_eq!(
        (found.colours.cell, found.colours.grid, found.colours.theme),
        (Some([255; 3]), Some([255, 128, 0]), Some("dark"))
    );
    assert_eq!(found.marks[0].style.colour, Some([102, 51, 153]));
    let found = script("COLOR 0 250 250 250 COLOR 1 1 2 3");
    assert_eq!(
        (found.colours.background, found.colours.cell, found.colours.theme),
        (Some([250; 3]), Some([1, 2, 3]), Some("light"))
    );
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
fn times_count_from_the_load_and_places_ignore_a_position() {
    let commands = "T 0 X 1 ZOOM 8 \"first\" LABEL 1 2 4 \"a\" T 30 Y 2 PAUSE 1.5 ZOOM 2 \"wait\" STOP 40";
    let found = caption(&format!("#CXRLE Pos=10,20 Gen=100\n#C [[ {commands} ]]\nx = 9, y = 5\n2$3bo5b2$!")).script();
    assert_eq!((view(&found.start), found.start.caption.as_deref()), ([Some(5.0), None, Some(8.0)], Some("first")));
    let [moved, paused] = &found.waypoints[..] else { panic!() };
    assert_eq!((moved.generation, moved.y, paused.generation, paused.pause), (130, Some(4.0), 130, 1.5));
    assert_eq!((found.marks[0].points[0], found.stop), ((1.0, 2.0), Some(140)));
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
fn a_scripts_numbers_are_not_taken_for_cells() {
    assert_eq!(open("x = 1, y = 1\no!\n[[ X 4 Y 12 ZOOM 16 ]]\n[[\nPOLYLINE\n0 0 5 5 8\n]]").warnings, [""; 0]);
}

#[test]
fn a_blogs_script_is_honoured_without_a_warning() {
    let commands = "GRID GRIDMAJOR 0 NOGUI THUMBSIZE 2 HEIGHT 300 THEME Catagolue COLOR HISTORY 1 2 3 COLOR MARK1 Red \
        COLOR MARKOFF #000080 COLOR DEADRAMP 0 0 0 COLOR ALIVE 9 9 9 STEP 4";
    let pattern = open(format!("#C [[ {commands} ]]\nx = 1, y = 1, rule = LifeHistory\nA!"));
    let Script { colours, controls, major_lines, stride, .. } = script(commands);
    assert_eq!((pattern.warnings, controls, major_lines, stride), (vec![], Some("none"), Some(0), Some(4)));
    assert_eq!((colours.theme, colours.background, colours.cell), (Some("light"), Some([192, 255, 238]), Some([9; 3])));
    assert_eq!(colours.of_states(&pattern.snapshot.rule)[2..5], [[1, 2, 3], [255, 0, 0], [0, 0, 128]].map(Some));
}

#[test]
fn items_past_the_limit_are_named_and_the_rest_goes_on() {
    let pattern =
        open(format!("#C [[ {} PASTE o! 5 0 ]]\no!", "LABEL 0 0 1 \"a\" ".repeat(1001).replace("L 0", "L\n#C 0")));
    assert!(pattern.warnings[0].ends_with("labels, arrows and polygons past the limit of 1,000"));
    assert_eq!(pattern.snapshot.cells.population(), 2);
}

/// What a script shows at a generation, in the board's own coordinates.
fn meaning(caption: &Caption, generation: u64) -> String {
    let (script, elapsed) = (caption.script(), (generation - caption.origin().generation) as f64);
    let drifted = |(x, y): (f64, f64), drift: Option<(f64, f64)>| {
        drift.or(script.drift).map_or((x, y), |(dx, dy)| (x + dx * elapsed, y + dy * elapsed))
    };
    let marks = script.marks.iter().filter(|mark| mark.style.generations.is_none_or(|(_, last, _)| last >= generation));
    let marks: Vec<_> = marks.map(|mark| (&mark.text, drifted(mark.points[0], mark.style.drift))).collect();
    let (past, to_come): (Vec<_>, Vec<_>) = script.waypoints.iter().partition(|it| it.generation <= generation);
    let x = past.iter().rev().find_map(|it| it.x).or(script.start.x.map(|x| drifted((x, 0.0), None).0));
    let ends = [script.stop, script.loop_at].map(|end| end.filter(|&end| end > generation));
    format!("{marks:?} {x:?} {to_come:?} {ends:?} {:?}", script.drift)
}

#[test]
fn a_saved_script_means_the_same_with_no_comment_of_ours() {
    for commands in [
        "X 2 LABEL 1 1 4 \"Here\" STOP 9 LOOP 30",
        "X -1/2 TRACKLOOP 8 1/4 -1/4 LABEL 3 4 8 \"Moving\" LABEL 5 5 8 FIXED \"Still\"",
        "X 1 LABELT 2 6 1 LABEL 0 0 1\n#C \"Brief\n#C one\" LABELT 5 50 ARROW 1 2 3 4 8 T 5 X 4 \"Five\" PAUSE 1 T 20 X 9",
    ] {
        let first = caption(&format!("#CXRLE Pos=3,4 Gen=100\n#C Before [[ {commands} ]] after\n3o!"));
        for (rule, cells, generation) in [
            ("Life", tree(&[(-90, -70), (0, 0)]), 100),
            ("Life", tree(&[]), 107),
            ("B3/S23:T40,40", tree(&[(2, 1)]), 112),
        ] {
            let board = Snapshot { generation, rule: Rule::parse(rule).unwrap(), cells: cells.into() };
            let about = first.beside(&board);
            for text in Format::ALL.map(|format| write(&board, &about, format).unwrap()) {
                assert_eq!(meaning(&caption(&text), generation), meaning(&first, generation), "{text}");
                assert!(!text.contains("origin") && text.contains("Before [[") && text.contains("]] after"), "{text}");
            }
            assert_eq!(link::unpack(&link::pack(&board, &about).unwrap(), 1 << 20).unwrap().about, about);
        }
    }
}

#[test]
fn a_script_that_has_not_moved_is_written_as_it_was_typed() {
    let text =
        "#C [[ X 3/2  LABEL 1.50 1 4 \"a\" RECIPE r 5 PASTET 2 r PASTE o! 5 5 ]]\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    let Pattern { snapshot, about, .. } = open(text);
    assert_eq!(write(&snapshot, &about, Format::Rle).unwrap(), text);
}
