use std::sync::atomic::{AtomicU32, Ordering};

use quadlife_core::{Budget, EngineKind, Progress, Snapshot};
use quadlife_editor::{Board, Change, Command, Document, Editor, Gesture, Past, Pen};
use quadlife_formats::Pattern;

pub fn gesture() -> Gesture {
    static LAST: AtomicU32 = AtomicU32::new(1);
    LAST.fetch_add(1, Ordering::Relaxed)
}

pub fn document(snapshot: Snapshot, engine: EngineKind) -> Document {
    Document::new(Pattern { snapshot, ..Pattern::default() }, engine)
}

pub fn edit(document: Document, memory: usize) -> Editor {
    Editor::new(Board::new(document, None, Past::Kept, 1 << 30).unwrap(), "first".into(), 0, memory)
}

pub fn open(cells: impl Into<quadlife_core::Cells>, engine: EngineKind, memory: usize) -> Editor {
    edit(document(Snapshot::of(cells), engine), memory)
}

pub fn now(editor: &Editor) -> Snapshot {
    editor.board().universe().snapshot().unwrap()
}

/// As a gesture of its own.
pub fn order(editor: &mut Editor, command: Command) {
    editor.apply(gesture(), command).unwrap();
}

pub fn draw(editor: &mut Editor, path: &[(i64, i64)], alive: bool) {
    order(editor, Command::Change(Change::Draw { path: path.into(), pen: Pen::Plain, alive }));
}

pub fn seek(editor: &mut Editor, goal: u64) {
    let gesture = gesture();
    while editor.seek(gesture, goal, &mut Budget::new(5000)).unwrap() == Progress::Paused {}
}

/// Says whether there was anything to undo.
pub fn undo(editor: &mut Editor) -> bool {
    editor.can_undo().then(|| order(editor, Command::Undo)).is_some()
}

pub fn redo(editor: &mut Editor) -> bool {
    editor.can_redo().then(|| order(editor, Command::Redo)).is_some()
}
