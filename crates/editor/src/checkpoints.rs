use quadlife_core::Snapshot;

/// Generations that a board has passed, kept so that going back need not replay from the start. They only save time.
#[derive(Default)]
pub struct Checkpoints(
    /// In order of generation.
    Vec<Snapshot>,
);

impl Checkpoints {
    pub fn all(&self) -> &[Snapshot] {
        &self.0
    }

    pub fn add(&mut self, now: Snapshot) {
        if let Err(place) = self.0.binary_search_by_key(&now.generation, |checkpoint| checkpoint.generation) {
            self.0.insert(place, now);
        }
    }

    /// The latest at or before `generation`.
    pub fn before(&self, generation: u64) -> Option<&Snapshot> {
        self.0.iter().rfind(|checkpoint| checkpoint.generation <= generation)
    }

    pub fn forget_from(&mut self, generation: u64) {
        self.0.retain(|checkpoint| checkpoint.generation < generation);
    }

    /// Forgets the one that would be missed least, and says whether there was any. That is the one whose loss leaves
    /// the smallest gap for its distance from `now`, so they thin out with distance.
    pub fn forget_one(&mut self, earliest: u64, now: u64) -> bool {
        let generation = |i: usize| self.0.get(i).map(|checkpoint| checkpoint.generation);
        let worth = |i: usize| {
            let gap = generation(i + 1).unwrap_or(u64::MAX) - generation(i.wrapping_sub(1)).unwrap_or(earliest);
            (u128::from(gap) << 32) / u128::from(now.abs_diff(self.0[i].generation) + 1)
        };
        let least = (0..self.0.len()).min_by_key(|&i| worth(i));
        least.map(|least| self.0.remove(least)).is_some()
    }
}
