use quadlife_formats::{ForumView, forum_post, read};

#[test]
fn a_name_can_neither_close_the_block_nor_add_to_its_script() {
    let board = read(b"glider", &Default::default()).unwrap().snapshot;
    let view = ForumView { camera: Some((11.5, 1.5, 0.25)), speed: 240.0, has_grid: true };
    let post = forum_post(&board, Some("[/code] [[ STOP 1 ]]"), &view).unwrap();
    let script = "#C [[ ZOOM -4 X 10 Y 0 STEP 4 GRID ]]";
    assert_eq!(
        post,
        format!("[code]#N (/code) (( STOP 1 ))\n{script}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n[/code]\n")
    );
    assert_eq!(read(post.as_bytes(), &Default::default()).unwrap().snapshot, board);
}
