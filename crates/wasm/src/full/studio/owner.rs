//! The page's board, which an editor holds.

use std::any::Any;

use quadlife_core::{Budget, Code, Error, Progress, Result, Snapshot};
use quadlife_editor::{Change, Command, Document, Editor, Gesture, Past, Watch};
use wasm_bindgen::prelude::*;

use super::Answers;
use crate::board::document;
use crate::owner::Owner;
use crate::{Board, Pattern, convert};

pub struct Studio {
    pub editor: Editor,
    pub answers: Answers,
}

impl Owner for Studio {
    fn board(&self) -> &quadlife_editor::Board {
        self.editor.board()
    }

    fn id(&self) -> &str {
        self.editor.id()
    }

    fn open(&mut self, gesture: Gesture, id: String, document: Document) -> Result<()> {
        self.editor.apply(gesture, Command::Open { id, document }).map(drop)
    }

    fn change(&mut self, gesture: Gesture, change: Change) -> Result<Option<String>> {
        self.editor.apply(gesture, Command::Change(change))
    }

    fn seek(&mut self, gesture: Gesture, goal: u64, budget: &mut Budget) -> Result<Progress> {
        self.editor.seek(gesture, goal, budget)
    }

    fn edit_shown(&mut self) -> Result<Snapshot> {
        self.editor.edit_shown()
    }

    fn present(&mut self) -> Result<Snapshot> {
        self.editor.present()
    }

    fn population(&mut self) -> u128 {
        self.editor.population()
    }

    fn watch(&mut self, watch: Watch, is_checked: bool) -> Result<()> {
        self.editor.check(is_checked);
        self.editor.watch(watch)
    }
}

impl Board {
    pub(super) fn studio(&mut self) -> Result<&mut Studio> {
        let owner: &mut dyn Any = &mut *self.owner;
        owner.downcast_mut().ok_or_else(|| Error::new(Code::Argument, "only the page can do that"))
    }

    pub(super) fn editor(&mut self) -> Result<&mut Editor> {
        Ok(&mut self.studio()?.editor)
    }
}

#[wasm_bindgen]
impl Board {
    /// As the constructor, for a board that has the page's tools and keeps its past.
    #[wasm_bindgen(js_name = withEditor)]
    pub fn with_editor(
        gesture: u32,
        id: String,
        pattern: &Pattern,
        engine: &str,
        memory_limit: usize,
    ) -> convert::Result<Board> {
        let board = quadlife_editor::Board::new(document(pattern, engine)?, None, Past::Kept, memory_limit)?;
        // An eighth of the memory is for undo, and as much again for the timeline.
        let editor = Editor::new(board, id, gesture, memory_limit / 8);
        Ok(Self::of(Studio { editor, answers: Answers::default() }))
    }
}
