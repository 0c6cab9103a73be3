//! Finding out whether the cache is worth its memory.
//!
//! A machine lives on results from long ago, and runs ten times slower without them. Chaos hardly ever needs a result
//! twice. To tell which this is, a few old results are forgotten on purpose. Once the forest has doubled, the share of
//! them that had to be worked out again is about what a collection would cost.

use crate::tree::{EMPTY, Forest, Id};

/// A forest of fewer entries than this, 8 MiB, is not worth a look.
const SMALL: usize = 1 << 18;

const SAMPLE: usize = 1 << 12;

/// Burning soups miss under 3% of the sample. The machines in Golly's collection miss from 8% to 70%.
const CHEAP_PERCENT: usize = 5;

/// A cache that took very many jumps to fill makes each of them only a little quicker. So one more percent is cheap for
/// every so many jumps, or the gliders that leave a soup would fill the memory in the end.
const JUMPS_PER_PERCENT: usize = 640;

#[derive(Clone, Default)]
pub(super) struct Audit {
    /// The nodes whose results were forgotten.
    sample: Vec<Id>,
    /// The size of the forest then.
    entries: usize,
    jumps: usize,
}

impl Audit {
    /// For a forest that a collection has left with so many entries.
    pub fn after_collection(entries: usize) -> Self {
        Self { entries, ..Self::default() }
    }

    /// To be asked after each jump.
    pub fn is_collecting_cheap(&mut self, forest: &mut Forest) -> bool {
        self.jumps = self.jumps.saturating_add(1);
        if forest.len() < SMALL.max(2 * self.entries) {
            return false;
        }
        let missed = self.sample.iter().filter(|&&id| forest.has_result(id)).count();
        if 100 * missed < self.sample.len() * (CHEAP_PERCENT + self.jumps / JUMPS_PER_PERCENT).min(101) {
            return true;
        }
        self.sample.clear();
        self.entries = forest.len();
        for id in (0..SAMPLE).map(|i| (self.entries / SAMPLE * i) as Id) {
            if forest.has_result(id) {
                forest.entry_mut(id).set_result(EMPTY, 0);
                self.sample.push(id);
            }
        }
        false
    }
}
