//! What holds a board: next to nothing in an embed, and the editor on the page. Both answer the same calls.

use std::any::Any;

use quadlife_core::{Budget, Progress, Result, Snapshot};
use quadlife_editor::{Board, Change, Document, Gesture, Watch};

/// A `gesture` says which undo step a call belongs to, where there is undo.
pub trait Owner: Any {
    fn board(&self) -> &Board;
    fn id(&self) -> &str;
    fn open(&mut self, gesture: Gesture, id: String, document: Document) -> Result<()>;
    /// Returns a notice, if there is one.
    fn change(&mut self, gesture: Gesture, change: Change) -> Result<Option<String>>;
    fn seek(&mut self, gesture: Gesture, goal: u64, budget: &mut Budget) -> Result<Progress>;
    fn edit_shown(&mut self) -> Result<Snapshot>;
    fn present(&mut self) -> Result<Snapshot>;
    fn population(&mut self) -> u128;
    fn watch(&mut self, watch: Watch, is_checked: bool) -> Result<()>;
}

/// An embed's. It has no undo, no selection and no timeline.
pub struct Plain {
    pub board: Board,
    pub id: String,
}

impl Owner for Plain {
    fn board(&self) -> &Board {
        &self.board
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn open(&mut self, _: Gesture, id: String, document: Document) -> Result<()> {
        self.board.apply(Change::Open(document))?;
        self.id = id;
        Ok(())
    }

    fn change(&mut self, _: Gesture, change: Change) -> Result<Option<String>> {
        self.board.apply(change)
    }

    fn seek(&mut self, _: Gesture, goal: u64, budget: &mut Budget) -> Result<Progress> {
        self.board.seek(goal, budget)
    }

    fn edit_shown(&mut self) -> Result<Snapshot> {
        self.board.edit_shown()
    }

    fn present(&mut self) -> Result<Snapshot> {
        self.board.present()
    }

    fn population(&mut self) -> u128 {
        self.board.population()
    }

    fn watch(&mut self, watch: Watch, is_checked: bool) -> Result<()> {
        self.board.check(is_checked);
        self.board.watch(watch)
    }
}
