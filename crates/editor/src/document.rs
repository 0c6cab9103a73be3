use std::sync::Arc;

use quadlife_core::{Code, EngineKind, Error, Result, Snapshot};
use quadlife_formats::{About, Caption, Pattern, link};

/// A whole board. Clones are cheap.
///
/// It does not hold the present cells, since they follow from it: the latest edit at or before `generation`, run forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The cells and rule as loaded, and after each edit. In order of generation, and never empty.
    pub(crate) edits: Vec<Snapshot>,
    pub(crate) generation: u64,
    /// The name, the comments, and the script in them. Shared, since every undo step has one.
    pub(crate) caption: Arc<Caption>,
    /// The engine that was asked for. It can run the present generation's rule.
    pub(crate) engine: EngineKind,
}

impl Document {
    /// At the generation that the pattern has.
    pub fn new(pattern: Pattern, engine: EngineKind) -> Self {
        let Pattern { snapshot, about, .. } = pattern;
        let caption = Arc::new(Caption::new(about, &snapshot));
        Self { generation: snapshot.generation, edits: vec![snapshot], caption, engine }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn engine(&self) -> EngineKind {
        self.engine
    }

    pub fn caption(&self) -> &Caption {
        &self.caption
    }

    /// The starting point: the cells as loaded, or as last edited.
    pub fn start(&self) -> &Snapshot {
        &self.edits[self.edits.len() - 1]
    }

    /// The first generation that it knows.
    pub fn earliest(&self) -> u64 {
        self.edits[0].generation
    }

    /// The edit that `generation` follows from.
    pub(crate) fn edit_before(&self, generation: u64) -> Result<&Snapshot> {
        self.edits.iter().rfind(|edit| edit.generation <= generation).ok_or_else(|| {
            let message =
                format!("generation {generation} is before {}, the first that this board knows", self.earliest());
            Error::new(Code::Argument, message)
        })
    }

    /// What a link or embed code holds: the present, and only the edit that it follows from.
    #[must_use]
    pub fn as_shown(&self) -> Self {
        let edit = self.edit_before(self.generation).unwrap_or(self.start());
        Self { edits: vec![edit.clone()], ..self.clone() }
    }

    /// The words to write beside the starting point.
    pub fn about_start(&self) -> About {
        self.caption.beside(self.start())
    }

    /// The starting point and the caption, for storage. With the generation and the engine, which travel as a
    /// link's settings do, that is all of the document but the past before its last edit.
    pub fn to_macrocell(&self) -> Result<String> {
        quadlife_formats::write_macrocell(self.start(), &self.about_start())
    }

    /// The same, as a link's `p`.
    pub fn pack(&self) -> Result<String> {
        link::pack(self.start(), &self.about_start())
    }
}
