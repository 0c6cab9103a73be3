use quadlife_core::Snapshot;
use quadlife_formats::script::{self, Label, Script};
use quadlife_formats::{Caption, Format};

use crate::support::{open, tree};

fn script(lines: &str) -> Script {
    script::read(&lines.lines().map(String::from).collect::<Vec<_>>())
}

fn attributes(script: &Script) -> String {
    script.attributes.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
}

#[test]
fn commands_become_attributes() {
    for (text, expected) in [
        ("[[ ZOOM -2.5 X 3 Y -4 AUTOSTART GRID OFF AUTOFIT ]]", "zoom=-2.5,x=3,y=-4,autoplay=on,grid=off,follow=on"),
        ("[[ GPS 12 STEP 4\nSTOP 90 LOOP 100 THEME Blues ]]", "gps=12,step=4,stop=90,loop=100,theme=blues"),
        ("[[ TRACK -1/4 0.25 ]]", "track=-1/4 0.25"),
        ("[[ TRACKLOOP 4 1/4 1/4 ]]", "track=1/4 1/4,loop=4"),
        ("ZOOM 2 [[Z 3]] X 9 [[ Z 4 STOP 5 STOP OFF ]] Y 1", "zoom=4"),
        ("[[ ZOOM 8 T 100 ZOOM 2 ]] [[ GRID ]]", "zoom=8"),
        ("[[ X 1 PAUSE 2 X 5 ]]", "x=1"),
        ("[[ POI X 5 ]]", ""),
        ("[[ TITLE \"ZOOM 3 \\\" ]] GRID\" HEIGHT 400 Y 2 ]]", "y=2"),
        ("[[ COLOR GRID 1 2 3 COLOR LABEL Red RLE X 3o! PASTE X 1 2 LINEAR ZOOM 7 ]]", ""),
        ("[[ ZOOM 0 X 1e9 Y NaN GPS -1 STEP 1.5 TRACK 1/0 1 THEME <b> LOOP GRID ]]", "grid=on"),
    ] {
        assert_eq!(attributes(&script(text)), expected, "{text}");
    }
}

#[test]
fn colours_and_labels_are_gathered() {
    let found = script(
        "[[ COLOR ALIVE 1 2 3 COLOUR Background #ff8000 COLOR GRID White COLOR DEAD 9 9 9 COLOR ALIVE 256 0 0
         LABEL 4 -2.5 8 \"two\\nlines, \\\"é\\\"\" LABEL 1 2 ]]",
    );
    assert_eq!(found.colours, [("alive", [1, 2, 3]), ("background", [255, 128, 0]), ("grid", [255; 3])]);
    assert_eq!(
        found.labels,
        [Label { x: "4".into(), y: "-2.5".into(), zoom: "8".into(), text: "two\nlines, \"é\"".into() }]
    );
}

#[test]
fn scripts_are_found_above_and_below_the_cells() {
    let pattern = open("#C [[ ZOOM\n#C 8 ]]\nx = 1, y = 1\no! [[ GRID ]]\n[[\nSTOP 5 LABEL 0 0 1\n\"X 3\"\n]]");
    let found = script::read(&pattern.about.comments);
    assert_eq!((attributes(&found).as_str(), found.labels[0].text.as_str()), ("zoom=8,grid=on,stop=5", "X 3"));
}

#[test]
fn a_presentation_is_in_board_terms() {
    let pattern = open(
        "#CXRLE Pos=10,20\n#C [[ X 2.5 Y -1 ZOOM -4 STEP 3 THEME Blues TRACK -1/4 .5 LABEL 1 -2 -2 \"Hi\" ]]\n3o$3o!",
    );
    let shown = Caption::new(pattern.about, &pattern.snapshot.cells).presentation();
    assert_eq!([shown.x, shown.y, shown.zoom, shown.speed], [13.5, 19.5, 0.25, 180.0].map(Some));
    assert_eq!((shown.theme, shown.drift), (Some("ocean"), Some((-0.25, 0.5))));
    assert_eq!(
        shown.labels.iter().map(|label| [label.x, label.y, label.zoom]).collect::<Vec<_>>(),
        [[11.0, 18.0, 0.5]]
    );
}

#[test]
fn places_stay_put_when_the_cells_are_written_with_another_box() {
    let first = open("#C [[ X 2 LABEL 1 1 4 \"Here\" ]]\n3o!");
    let caption = Caption::new(first.about.clone(), &first.snapshot.cells);
    assert_eq!(caption.beside(&first.snapshot.cells), first.about);
    for cells in [tree(&[(-90, -70), (0, 0)]), tree(&[])] {
        for format in [Format::Rle, Format::Cells, Format::Life106, Format::Macrocell] {
            let text =
                quadlife_formats::write(&Snapshot::of(cells.clone()), &caption.beside(&cells.clone().into()), format)
                    .unwrap();
            let again = open(&text);
            assert_eq!(Caption::new(again.about, &again.snapshot.cells), caption, "{text}");
        }
    }
}
