//! Making a HashLife's jumps by pairs.
//!
//! The HashLife keeps the merged board, so all that is here can be forgotten at any time. After an edit or a collection
//! every cell starts again in the first tree, and the next few generations sort them.

use super::memo::Memo;
use super::pairs::Stepper;
use crate::Budget;
use crate::engines::hashlife::{HashLife, Stop};
use crate::engines::{Engine, EngineKind, Stats};
use crate::memory::Full;
use crate::tree::Root;

/// The memo may have the memory limit divided by this, and the forest has the rest.
const LIMIT_TO_MEMO: usize = 3;

#[derive(Clone)]
pub struct Streams {
    memo: Memo,
    /// The last jump's board, and its two trees.
    split: Option<(Root, [Root; 2])>,
    /// How many collections the HashLife had made when those were filed by their ids.
    collections: u64,
    /// The generation at which a jump last ran out of memory.
    ran_out_at: Option<u64>,
    memory_limit: usize,
}

impl Streams {
    /// Takes a share of that HashLife's memory.
    pub fn beside(hashlife: &mut HashLife) -> Self {
        let memory_limit = hashlife.forest.memory_limit();
        hashlife.forest.set_memory_limit(memory_limit - memory_limit / LIMIT_TO_MEMO);
        Self { memo: Memo::default(), split: None, collections: hashlife.collections(), ran_out_at: None, memory_limit }
    }

    /// Starts beside that HashLife, but only if it is hard at work on streams that pass each other, and has memory to spare.
    pub fn if_passing(hashlife: &mut HashLife, budget: &mut Budget) -> Option<Self> {
        if hashlife.forest.bytes() > hashlife.forest.memory_limit() / 2 {
            return None;
        }
        let mut streams = Self::beside(hashlife);
        if hashlife.between_jumps(budget, |hashlife| streams.stepper(hashlife).are_streams_passing()) == Some(true) {
            return Some(streams);
        }
        streams.leave(hashlife);
        None
    }

    /// Gives that share back.
    pub fn leave(self, hashlife: &mut HashLife) {
        hashlife.forest.set_memory_limit(self.memory_limit);
    }

    /// The HashLife's counters, as they are with this beside it.
    pub fn stats(&self, hashlife: &HashLife) -> Stats {
        let stats = hashlife.stats();
        Stats { working: EngineKind::StreamLife, bytes: stats.bytes + self.memo.bytes() as u64, ..stats }
    }

    /// `None` if the board has not been split since it was last edited, or since its ids last changed.
    pub(super) fn trees(&self, hashlife: &HashLife) -> Option<[Root; 2]> {
        let (board, trees) = self.split?;
        (self.collections == hashlife.collections() && board == hashlife.view().root).then_some(trees)
    }

    fn stepper<'a>(&'a mut self, hashlife: &'a mut HashLife) -> Stepper<'a> {
        if self.collections != hashlife.collections() {
            (self.memo, self.split, self.collections) = (Memo::default(), None, hashlife.collections());
        }
        // A map may double just after it has been weighed.
        Stepper { hashlife, memo: &mut self.memo, most_bytes: self.memory_limit / LIMIT_TO_MEMO / 8 * 7 }
    }

    fn try_jump(&mut self, hashlife: &mut HashLife) -> Result<Root, Stop> {
        let [first, second] = self.trees(hashlife).unwrap_or([hashlife.view().root, Root::EMPTY]);
        let level = hashlife.level_for_jump();
        let pair = [hashlife.forest.pad_to(first, level)?.id, hashlife.forest.pad_to(second, level)?.id];
        let mut stepper = self.stepper(hashlife);
        let [first, second] = stepper.result(pair, level)?;
        let merged = stepper.union([first, second], level - 1)?;
        let mut trimmed = |id| hashlife.forest.trim(Root { id, level: level - 1 });
        let board = trimmed(merged)?;
        self.split = Some((board, [trimmed(first)?, trimmed(second)?]));
        Ok(board)
    }

    /// Works on one jump towards `goal`. A collection loses the work on a jump, so one that runs out of memory twice is made shorter.
    pub fn work_on_jump(&mut self, hashlife: &mut HashLife, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let mut shortage = None;
        hashlife.work_on_jump_by(goal, budget, &mut |hashlife| {
            let mut outcome = self.try_jump(hashlife);
            // The memo is weighed only before a piece of work, so the last piece may have overfilled it.
            if self.memo.bytes() > self.memory_limit / LIMIT_TO_MEMO {
                self.memo = Memo::default();
                outcome = outcome.or(Err(Full::Limit.into()));
            }
            outcome.inspect_err(|&stop| shortage = stop.shortage())
        })?;
        let Some(full) = shortage else { return Ok(()) };
        let now = hashlife.generation();
        if self.ran_out_at.replace(now) == Some(now) { hashlife.shorten_jumps(full) } else { Ok(()) }
    }
}
