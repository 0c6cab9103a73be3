use quadlife_core::{Snapshot, Tree};

/// What a board knows of its generations: where it was edited, and some places that it passed.
///
/// Any generation from the first edit on is the latest mark at or before it, run forward.
#[derive(Clone)]
pub struct Timeline {
    /// In order of generation, and never empty. The last is the starting point.
    edits: Vec<Snapshot>,
    /// In order of generation. They only save time.
    checkpoints: Vec<Snapshot>,
}

impl Timeline {
    pub fn new(start: Snapshot) -> Self {
        Self { edits: vec![start], checkpoints: Vec::new() }
    }

    pub fn start(&self) -> &Snapshot {
        &self.edits[self.edits.len() - 1]
    }

    pub fn earliest(&self) -> u64 {
        self.edits[0].generation
    }

    /// Starts a new future. The past stays only if `keep_past`.
    pub fn edit(&mut self, now: Snapshot, keep_past: bool) {
        for marks in [&mut self.edits, &mut self.checkpoints] {
            marks.retain(|mark| keep_past && mark.generation < now.generation);
        }
        self.edits.push(now);
    }

    /// The latest mark at or before `generation`, and the latest edit's generation.
    pub fn before(&self, generation: u64) -> Option<(&Snapshot, u64)> {
        let is_past = |mark: &&Snapshot| mark.generation <= generation;
        let edit = self.edits.iter().rfind(is_past)?;
        let checkpoint = self.checkpoints.iter().rfind(is_past).filter(|mark| mark.generation > edit.generation);
        Some((checkpoint.unwrap_or(edit), edit.generation))
    }

    pub fn checkpoint(&mut self, now: Snapshot) {
        if let Err(place) = self.checkpoints.binary_search_by_key(&now.generation, |mark| mark.generation) {
            self.checkpoints.insert(place, now);
        }
    }

    #[must_use]
    pub fn without_checkpoints(&self) -> Self {
        Self { edits: self.edits.clone(), checkpoints: Vec::new() }
    }

    pub fn marks(&self) -> impl Iterator<Item = &Snapshot> {
        self.edits.iter().chain(&self.checkpoints)
    }

    /// Whether edit number `place`, or the one before it if the oldest has been forgotten since, is this very tree.
    pub fn has_at(&self, place: usize, tree: &Tree) -> bool {
        self.edits.iter().skip(place.saturating_sub(1)).take(2).any(|edit| edit.cells.shares_nodes_with(tree))
    }

    /// Forgets marks until they fit in `bytes`: first checkpoints, so that they thin out with distance from `now`,
    /// and then the oldest edits. The starting point and the edit that `now` follows from always stay.
    pub fn shrink(&mut self, bytes: usize, now: u64) {
        const MOST_MARKS: usize = 256;
        while self.marks().map(|mark| mark.cells.bytes()).sum::<usize>() > bytes || self.marks().count() > MOST_MARKS {
            let generation = |i: usize| self.checkpoints.get(i).map(|mark| mark.generation);
            let worth = |i: usize| {
                let gap =
                    generation(i + 1).unwrap_or(u64::MAX) - generation(i.wrapping_sub(1)).unwrap_or(self.earliest());
                (u128::from(gap) << 32) / u128::from(now.abs_diff(self.checkpoints[i].generation) + 1)
            };
            if let Some(least) = (0..self.checkpoints.len()).min_by_key(|&i| worth(i)) {
                self.checkpoints.remove(least);
            } else if self.edits.get(1).is_some_and(|next| next.generation <= now) {
                self.edits.remove(0);
            } else {
                break;
            }
        }
    }
}
