use std::collections::VecDeque;

use quadlife_core::{Rect, Snapshot, Tree};
use quadlife_formats::About;

use crate::timeline::Timeline;

/// All that an undo puts back.
#[derive(Clone)]
pub struct Moment {
    pub now: Snapshot,
    pub about: About,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
    pub load: u32,
}

impl Moment {
    fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.timeline.marks().chain([&self.now]).map(|snapshot| &snapshot.cells)
    }
}

#[derive(Default)]
pub struct History {
    pub past: VecDeque<Moment>,
    pub future: VecDeque<Moment>,
}

impl History {
    const MOST_MOMENTS: usize = 1000;

    /// Adds the moment before a change, and forgets the oldest until the rest fit in `bytes`. One always stays.
    pub fn push(&mut self, moment: Moment, bytes: usize) {
        self.future.clear();
        self.past.push_back(moment);
        let (mut total, mut newer): (usize, Option<&Moment>) = (0, None);
        let fitting = self.past.iter().rev().take(Self::MOST_MOMENTS).take_while(|&moment| {
            // Neighbouring moments share most of their timeline, in the same order.
            let is_shared = |i: usize, tree: &Tree| newer.is_some_and(|newer| newer.timeline.has_at(i, tree));
            total += moment
                .trees()
                .enumerate()
                .filter(|&(i, tree)| !is_shared(i, tree))
                .map(|(_, tree)| tree.bytes())
                .sum::<usize>();
            newer = Some(moment);
            total <= bytes
        });
        let kept = fitting.count().max(1);
        self.past.drain(..self.past.len() - kept);
    }
}
