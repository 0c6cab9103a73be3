use quadlife_formats::{Caption, ForumView, Pattern, forum_post};

use crate::support::open;

const VIEW: ForumView = ForumView { camera: Some((11.5, 1.5, 0.25)), speed: 240.0, stride: 1, has_grid: true };

fn post(text: &str, view: &ForumView) -> String {
    let Pattern { about, snapshot, .. } = open(text);
    forum_post(&snapshot, &Caption::new(about, &snapshot), view, 1 << 24).unwrap()
}

#[test]
fn a_name_can_neither_close_the_block_nor_add_to_its_script() {
    let post = post("#N [/code] [[ STOP 1 ]]\nbo$2bo$3o!", &VIEW);
    let script = "#C [[ ZOOM -4 X 10 Y 0 STEP 4 GRID ]]";
    assert_eq!(
        post,
        format!("[code]#N (/code) (( STOP 1 ))\n{script}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n[/code]\n")
    );
    assert_eq!(open(post).snapshot, open("glider").snapshot);
}

#[test]
fn a_post_keeps_the_stride_the_phase_the_view_on_a_grid_and_the_pastes_to_come() {
    assert!(post("o!", &ForumView { speed: 15.0, stride: 30, ..VIEW }).contains("STEP 30"));
    assert!(post("o!", &ForumView { speed: 1e9, stride: 30, ..VIEW }).contains("STEP 60"));
    assert!(post("#CXRLE Pos=5,7\nx = 3, y = 1, rule = B3/S23:T40,40\n3o!", &VIEW).contains("X 11 Y 1 "));
    assert!(
        post("#CXRLE Pos=5,7\n#C [[ ZOOM 3 PASTET 4 PASTE o! 9 9 ]]\no!", &VIEW)
            .contains("[[ PASTET 4 PASTE o! 4 2 ]]")
    );

    let odd = "#CXRLE Gen=1\nx = 3, y = 1, rule = B026/S1\n3o!";
    let mut life = quadlife_core::Universe::new(&open(odd).snapshot, Default::default()).unwrap();
    life.step(1).unwrap();
    let posted = open(post(odd, &VIEW)).snapshot;
    assert_eq!((posted.generation, posted.cells), (0, life.snapshot().unwrap().cells.placed_at(0, 0).unwrap()));
}
