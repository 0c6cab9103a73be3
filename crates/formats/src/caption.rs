use quadlife_core::{Pastes, Result, Snapshot};

use crate::script::{Origin, Script};
use crate::{About, Pattern, malformed};

/// A pattern's words, kept beside a board that may change, with the [`Origin`] of the script in them.
///
/// Pastes up to the board's generation are among its cells. Those of the origin's own generation were made as the file
/// was read, and taken out of the script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    about: About,
    /// `None` if the script names no place and no time.
    origin: Option<Origin>,
    pastes: Pastes,
}

/// Takes any comments that give an origin. The first holds.
fn take_origin(about: &mut About, board: &Snapshot) -> Option<(Origin, bool)> {
    let first = about.comments.iter().find_map(|comment| Origin::read(comment, board))?;
    about.comments.retain(|comment| Origin::read(comment, board).is_none());
    Some(first)
}

impl About {
    /// With its script measured from `to`, and without the pastes up to that generation.
    pub(crate) fn remeasured(&self, from: &Origin, to: &Origin) -> Self {
        let comments = Script::read(&self.comments, from).rewritten(&self.comments, from, to);
        Self { comments, name: self.name.clone(), author: self.author.clone() }
    }
}

impl Caption {
    /// For words that were read together with `board`.
    pub fn new(about: About, board: &Snapshot) -> Self {
        Self::measured_from(about, Origin::of(board))
    }

    fn measured_from(about: About, origin: Origin) -> Self {
        let script = Script::read(&about.comments, &origin);
        // An origin that makes no difference must not tell two captions apart.
        Self { about, origin: script.depends_on_origin().then_some(origin), pastes: script.schedule() }
    }

    /// The words.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// What the script's numbers are measured from.
    pub fn origin(&self) -> Origin {
        self.origin.unwrap_or_default()
    }

    /// What the viewer script in the comments asks for.
    pub fn script(&self) -> Script {
        Script::read(&self.about.comments, &self.origin())
    }

    /// For [`Universe::schedule`](quadlife_core::Universe::schedule).
    pub fn pastes(&self) -> Pastes {
        self.pastes.clone()
    }

    /// The words to write with `board`, so that their script goes on from there as it would have.
    pub fn beside(&self, board: &Snapshot) -> About {
        self.about.remeasured(&self.origin(), &Origin::of(board))
    }

    /// Other words, which are measured as this caption's were, or from `start` if it had nothing to measure. Words
    /// alone never change the cells that are there, so they may change only the pastes after the generation `now`.
    pub fn reworded(&self, mut about: About, start: &Snapshot, now: u64) -> Result<Self> {
        take_origin(&mut about, start);
        let origin = self.origin.unwrap_or_else(|| Origin::of(start));
        let reworded = Self::measured_from(about, origin);
        if let Some(refusal) = reworded.script().refusal {
            return Err(refusal);
        }
        let Some(past) = reworded.pastes.first_difference(&self.pastes).filter(|&first| first <= now) else {
            return Ok(reworded);
        };
        let soonest = now.saturating_sub(origin.generation) + 1;
        let otherwise = if past > origin.generation { "go back to before it" } else { "paste the cells on the board" };
        Err(malformed(format!(
            "that changes a paste at generation {past}, which has passed: it needs a PASTET of {soonest} or more, or else {otherwise}"
        )))
    }

    /// For cells that have all moved.
    #[must_use]
    pub fn moved(&self, dx: i64, dy: i64) -> Self {
        Self::measured_from(self.about.clone(), self.origin().moved(dx, dy))
    }

    /// The words as a link or the browser's storage keeps them beside `board`: as they are, under a comment that gives
    /// their origin.
    pub fn to_stored(&self, board: &Snapshot) -> About {
        let mut about = self.about.clone();
        if let Some(origin) = self.origin.filter(|origin| *origin != origin_if_unsaid(board)) {
            about.comments.insert(0, origin.comment(board));
        }
        about
    }

    /// The reverse of `to_stored`. It changes no cell, and refuses nothing.
    pub fn from_stored(mut about: About, board: &Snapshot) -> Self {
        let origin = take_origin(&mut about, board).map_or_else(|| origin_if_unsaid(board), |(origin, _)| origin);
        Self::measured_from(about.remeasured(&origin, &origin), origin)
    }
}

/// Of a stored script that has no comment to give one.
fn origin_if_unsaid(board: &Snapshot) -> Origin {
    Origin { generation: 0, ..Origin::of(board) }
}

impl Pattern {
    /// Makes the pastes that a file's script asks for at once, and warns of all that it will not do. `origin` is where
    /// the file's format measures a script from.
    pub(crate) fn settle_script(mut self, origin: Origin, memory_limit: usize) -> Result<Self> {
        let written = take_origin(&mut self.about, &self.snapshot);
        let (origin, is_pasted) = written.unwrap_or((origin, false));
        let script = Script::read(&self.about.comments, &origin);
        // Only a file that we saved gives its origin. It ran without such a command then, and goes on so.
        if let Some(refusal) = script.refusal.clone().filter(|_| written.is_none()) {
            return Err(refusal);
        }
        if !is_pasted && origin.generation == self.snapshot.generation {
            self.snapshot.cells = script.schedule().onto(&self.snapshot, memory_limit)?;
        }
        self.warnings.extend(script.warning());
        if script.pastes.iter().any(|command| command.first.loses_cells(&self.snapshot.rule)) {
            self.warnings
                .push("a paste's cells outside the grid, or in states that the rule lacks, were left out".into());
        }
        self.about.comments = script.rewritten(&self.about.comments, &origin, &Origin::of(&self.snapshot));
        Ok(self)
    }
}
