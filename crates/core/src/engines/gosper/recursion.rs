//! The algorithm itself: a node's result, from the results of smaller nodes.
//!
//! ```text
//!    a node of 16×16      nine squares       their results,      four squares      their results,
//!                         of 8×8             2 generations on    of 8×8            4 generations on
//!   +---+---+---+---+
//!   |   |   |   |   |     each is two by     +---+---+---+       each is two
//!   +---+---+---+---+     two of those       |   |   |   |       by two of         +---+---+
//!   |   |   |   |   |     sixteen parts,     +---+---+---+       those nine,       |   |   |    the answer:
//!   +---+---+---+---+ ->  so that they   ->  |   |   |   |   ->  so they      ->   +---+---+    the node's
//!   |   |   |   |   |     overlap            +---+---+---+       overlap too       |   |   |    middle 8×8
//!   +---+---+---+---+                        |   |   |   |                         +---+---+
//!   |   |   |   |   |                        +---+---+---+
//!   +---+---+---+---+
//! ```

use super::Gosper;
use super::nodes::{ALIVE, DEAD, Node};
use super::substeps::Narrator;
use crate::Budget;
use crate::explain::Observer;
use crate::memory::Full;
use crate::rule::cell;

/// The units of a budget that one result costs to work out, besides those of its parts.
const COST: u64 = 16;

/// Why a result is not there yet. All that was finished is in the cache, so asking again goes on from there.
pub enum Stop {
    Paused,
    Full(Full),
}

impl From<Full> for Stop {
    fn from(full: Full) -> Self {
        Self::Full(full)
    }
}

impl Gosper {
    /// The middle of a node, `2^jump` generations on.
    /// No node can see further ahead than a quarter of its side.
    pub(super) fn result(
        &mut self,
        node: Node,
        jump: u32,
        budget: &mut Budget,
        observer: &mut impl Observer<Narrator>,
    ) -> Result<Node, Stop> {
        let jump = jump.min(self.nodes.level(node) - 2);
        match self.results.get(&(node, jump)).copied() {
            Some(result) => {
                observer.note(|narrator| narrator.hit(&self.nodes, node, jump, result));
                self.hits += 1;
                Ok(result)
            }
            None => {
                observer.note(|narrator| narrator.miss(&self.nodes, node, jump));
                let result = match self.nodes.level(node) {
                    2 => self.base_case(node, observer)?,
                    _ => self.work_out(node, jump, budget, observer)?,
                };
                self.remember(node, jump, result)?;
                budget.spend(COST);
                Ok(result)
            }
        }
    }

    fn work_out(
        &mut self,
        node: Node,
        jump: u32,
        budget: &mut Budget,
        observer: &mut impl Observer<Narrator>,
    ) -> Result<Node, Stop> {
        if budget.is_spent() {
            return Err(Stop::Paused);
        }
        let mut nine: [Node; 9] = self.nodes.windows(&self.nodes.sixteenths(node), 4)?;
        observer.note(|narrator| narrator.nine(nine));
        for square in &mut nine {
            *square = self.result(*square, jump, budget, observer)?;
        }
        let mut four: [Node; 4] = self.nodes.windows(&nine, 3)?;
        observer.note(|narrator| narrator.four(four));
        for square in &mut four {
            if jump == self.nodes.level(node) - 2 {
                *square = self.result(*square, jump, budget, observer)?;
            } else {
                // A shorter jump has been made in full by the nine.
                let centre = self.nodes.centre(*square)?;
                observer.note(|narrator| narrator.centre(&self.nodes, *square, centre));
                *square = centre;
            }
        }
        let answer = self.nodes.join(four)?;
        observer.note(|narrator| narrator.answer(&self.nodes, answer));
        Ok(answer)
    }

    /// The middle 2×2 of 4×4 cells, by the rule itself.
    fn base_case(&mut self, node: Node, observer: &mut impl Observer<Narrator>) -> Result<Node, Full> {
        let cells = self.nodes.sixteenths(node);
        let next = [5, 6, 9, 10].map(|i| {
            let around = cell::gather(|dx, dy| cells[(i + 4 * dy + dx) as usize] == ALIVE);
            if self.rule.get(around) { ALIVE } else { DEAD }
        });
        let result = self.nodes.join(next)?;
        observer.note(|narrator| narrator.base(&self.nodes, result));
        Ok(result)
    }
}
