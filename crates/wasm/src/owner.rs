//! What holds a board: the editor on the page, and next to nothing in an embed. Both answer the same calls.

use quadlife_editor::{Board, Document, Gesture, Past};

#[cfg(not(feature = "studio"))]
pub use self::plain::*;
#[cfg(feature = "studio")]
pub use self::studio::*;

#[cfg(feature = "studio")]
mod studio {
    use quadlife_core::Result;
    use quadlife_editor::{Change, Command, Editor};

    use super::*;

    pub type Owner = Editor;

    pub const PAST: Past = Past::Kept;

    pub fn own(board: Board, id: String, gesture: Gesture) -> Owner {
        // For undo, and as much again for the timeline.
        let memory = board.universe().options().memory_limit / 8;
        Editor::new(board, id, gesture, memory)
    }

    pub fn open(owner: &mut Owner, gesture: Gesture, id: String, document: Document) -> Result<()> {
        owner.apply(gesture, Command::Open { id, document }).map(drop)
    }

    pub fn change(owner: &mut Owner, gesture: Gesture, change: Change) -> Result<Option<String>> {
        owner.apply(gesture, Command::Change(change))
    }
}

#[cfg(not(feature = "studio"))]
mod plain {
    use quadlife_core::{Budget, Overlay, Progress, Result, Snapshot};
    use quadlife_editor::Change;

    use super::*;

    /// It has no undo, so gestures mean nothing to it.
    pub struct Owner {
        board: Board,
        id: String,
    }

    pub const PAST: Past = Past::Forgotten;

    pub fn own(board: Board, id: String, _: Gesture) -> Owner {
        Owner { board, id }
    }

    pub fn open(owner: &mut Owner, _: Gesture, id: String, document: Document) -> Result<()> {
        owner.board.apply(Change::Open(document))?;
        owner.id = id;
        Ok(())
    }

    pub fn change(owner: &mut Owner, _: Gesture, change: Change) -> Result<Option<String>> {
        owner.board.apply(change)
    }

    impl Owner {
        pub fn board(&self) -> &Board {
            &self.board
        }

        pub fn id(&self) -> &str {
            &self.id
        }

        #[cfg(feature = "full")]
        pub fn edit_shown(&mut self) -> Result<Snapshot> {
            self.board.edit_shown()
        }

        pub fn present(&mut self) -> Result<Snapshot> {
            self.board.present()
        }

        pub fn population(&mut self) -> u128 {
            self.board.population()
        }

        pub fn watch(&mut self, overlay: Option<Overlay>) -> Result<()> {
            self.board.watch(overlay)
        }

        pub fn check(&mut self, is_checked: bool) {
            self.board.check(is_checked);
        }

        pub fn seek(&mut self, _: Gesture, goal: u64, budget: &mut Budget) -> Result<Progress> {
            self.board.seek(goal, budget)
        }
    }
}
