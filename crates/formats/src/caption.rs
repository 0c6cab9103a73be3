use std::sync::Arc;

use quadlife_core::{Paste, Rect, Result, Snapshot};

use crate::script::{Origin, Script};
use crate::{About, Pattern};

/// A pattern's words, kept beside a board that may change, with the [`Origin`] of the script in them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    about: About,
    /// `None` if the script names no place and no time.
    origin: Option<Origin>,
    pastes: Option<Arc<[Paste]>>,
}

/// It is written first, but someone may have put a note above it.
fn find_origin(about: &About, board: &Snapshot) -> Option<(usize, Origin)> {
    about.comments.iter().enumerate().find_map(|(place, comment)| Some((place, Origin::read(comment, board)?)))
}

/// Names all of a script that will not be done.
fn passed_over(Script { pastes, passed_over, .. }: &Script, origin: &Origin) -> Option<String> {
    let mut names: Vec<&str> = passed_over.iter().map(String::as_str).collect();
    names.extend((!origin.is_pasted && !pastes.is_empty() && !names.contains(&"PASTE")).then_some("PASTE"));
    (!names.is_empty()).then(|| format!("these parts of its viewer script were passed over: {}", names.join(", ")))
}

/// Takes the comment that gives it, if there is one.
fn take_origin(about: &mut About, board: &Snapshot) -> Option<Origin> {
    let (place, origin) = find_origin(about, board)?;
    about.comments.remove(place);
    Some(origin)
}

impl Caption {
    /// For words that were read together with `board`.
    pub fn new(about: About, board: &Snapshot) -> Self {
        if !cfg!(feature = "scripts") {
            return Self { about, ..Self::default() };
        }
        let mut rest = about.clone();
        let origin = take_origin(&mut rest, board).unwrap_or_else(|| Origin::implied(board));
        Some(Self::measured_from(rest, origin))
            .filter(|caption| caption.origin.is_some())
            .unwrap_or(Self { about, ..Self::default() })
    }

    fn measured_from(about: About, mut origin: Origin) -> Self {
        let script = Script::read(&about.comments, &origin);
        // What makes no difference must not tell two captions apart.
        origin.frame = if script.has_places() { origin.frame } else { Rect::square(0, 0, 0) };
        origin.generation = if script.has_times() { origin.generation } else { 0 };
        let has_origin = script.has_places() || script.has_times();
        Self { about, origin: has_origin.then_some(origin), pastes: origin.is_pasted.then(|| script.pastes.into()) }
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// For [`Universe::schedule`](quadlife_core::Universe::schedule).
    pub fn pastes(&self) -> Option<Arc<[Paste]>> {
        self.pastes.clone()
    }

    /// The words to write with `board`, so that reading both gives this caption again.
    pub fn beside(&self, board: &Snapshot) -> About {
        let mut about = self.about.clone();
        if let Some(mut origin) = self.origin.filter(|_| cfg!(feature = "scripts")) {
            let (script, implied) = (self.script(), Origin::implied(board));
            origin.frame = if script.has_places() { origin.frame } else { implied.frame };
            // Without the comment, a file would seem to be as it was first written, and be settled afresh.
            let would_move =
                (script.has_times() && board.generation > 0) || (script.has_places() && board.rule.grid().is_bounded());
            let has_lookalike = find_origin(&about, board).is_some();
            if origin != implied || would_move || has_lookalike || !script.pastes.is_empty() {
                about.comments.insert(0, origin.comment(board));
            }
        }
        about
    }

    /// Other words, which are measured as this caption's were; or from `board`, if it had nothing to measure.
    #[must_use]
    pub fn reworded(&self, about: About, board: &Snapshot) -> Self {
        let kept = self.origin.unwrap_or_else(|| Origin::implied(board));
        let frame = if self.script().has_places() { kept.frame } else { Origin::implied(board).frame };
        Self::measured_from(about, Origin { frame, ..kept })
    }

    /// For cells that have all moved.
    #[must_use]
    pub fn moved(&self, dx: i64, dy: i64) -> Self {
        match self.origin.filter(|_| cfg!(feature = "scripts")) {
            Some(origin) => {
                Self::measured_from(self.about.clone(), Origin { frame: origin.frame.moved(dx, dy), ..origin })
            }
            None => self.clone(),
        }
    }

    pub fn origin(&self) -> Origin {
        self.origin.unwrap_or_else(|| Origin::implied(&Snapshot::default()))
    }

    /// Names all of its script that will not be done.
    pub fn warning(&self) -> Option<String> {
        passed_over(&self.script(), &self.origin())
    }

    pub fn script(&self) -> Script {
        Script::read(&self.about.comments, &self.origin())
    }
}

impl Pattern {
    /// Does what a script asks for as its file is opened, and warns of all that it will not do.
    ///
    /// `frame` is the box that the file's header gives. It is `None` for macrocell, which LifeViewer does not read, and
    /// in which we store boards: those must open with just the cells that they had.
    pub(crate) fn settle_script(mut self, frame: Option<Rect>) -> Result<Self> {
        let written = find_origin(&self.about, &self.snapshot).map(|(_, origin)| origin);
        let fresh = frame.filter(|_| written.is_none()).map(|frame| Origin {
            frame,
            generation: self.snapshot.generation,
            is_pasted: true,
        });
        let origin = written.or(fresh).unwrap_or_else(|| Origin::implied(&self.snapshot));
        let script = Script::read(&self.about.comments, &origin);
        let pastes = &script.pastes;
        if fresh.is_some() {
            for paste in pastes.iter().filter(|paste| paste.generation == origin.generation) {
                self.snapshot = paste.onto(&self.snapshot)?;
            }
            self.about = Caption::measured_from(self.about, Origin { is_pasted: !pastes.is_empty(), ..origin })
                .beside(&self.snapshot);
        }
        self.warnings.extend(passed_over(&script, &origin));
        for paste in pastes.iter().filter(|_| origin.is_pasted) {
            if paste.cells_for(&self.snapshot.rule)?.population() < paste.cells.population() {
                self.warnings
                    .push("a paste's cells outside the grid, or in states that the rule lacks, were left out".into());
                break;
            }
        }
        Ok(self)
    }
}
