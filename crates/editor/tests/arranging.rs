//! Pasting in each mode and in place, and moving a selection through time.

#[allow(dead_code)]
mod support;

use quadlife_core::{Cells, EngineKind, Rect, Tree};
use quadlife_editor::{Command, Editor, PasteMode};
use quadlife_formats::Pattern;
use support::*;

fn row(columns: &[i64]) -> Cells {
    Tree::from_cells(columns.iter().map(|&x| (x, 7))).unwrap().into()
}

fn board(columns: &[i64]) -> Editor {
    open(row(columns), EngineKind::Auto, 1 << 20)
}

#[test]
fn a_copy_goes_back_in_place_with_its_margin_in_each_mode() {
    use PasteMode::*;
    for (mode, left) in
        [(Or, &[9, 10, 11, 12, 15][..]), (Copy, &[9, 11, 12, 15]), (Xor, &[9, 10, 12, 15]), (And, &[9, 11, 15])]
    {
        let mut editor = board(&[9, 11, 12, 15]);
        order(&mut editor, Command::Select(Some(Rect::new(10, 5, 5, 4))));
        let snapshot = editor.copy().unwrap();
        draw(&mut editor, &[(10, 7)], true);
        draw(&mut editor, &[(12, 7)], false);
        order(&mut editor, Command::Hold(Box::new(Pattern { snapshot, ..Pattern::default() })));
        order(&mut editor, Command::PasteBy(mode));
        order(&mut editor, Command::PlaceAtHome);
        assert_eq!(now(&editor).cells, row(left), "{mode:?}");
        assert!(editor.selected().unwrap().cells.without(now(&editor).live()).unwrap().is_empty());
        // It floats, so what it covered comes back.
        order(&mut editor, Command::Nudge { dx: 0, dy: 50 });
        order(&mut editor, Command::Clear);
        assert_eq!(now(&editor).cells, row(&[9, 10, 11, 15]), "{mode:?}");
    }
}

#[test]
fn an_answer_replaces_only_the_cells_that_it_was_about() {
    let mut editor = board(&[1, 2, 9]);
    order(&mut editor, Command::Select(Some(Rect::new(0, 7, 4, 1))));
    let replace = Command::Replace { before: editor.subject().unwrap().cells, after: row(&[3, 5]) };
    order(&mut editor, replace.clone());
    assert_eq!((now(&editor).cells, editor.selection()), (row(&[3, 5, 9]), Some(Rect::new(0, 7, 6, 1))));
    assert!(editor.apply(gesture(), replace).is_err());
    assert!(undo(&mut editor) && now(&editor).cells == row(&[1, 2, 9]));
}
