//! Turning a table into a decision tree, which answers in five or nine steps however long the table is.
//!
//! A node stands for the transitions that still fit after the cells above it. Nodes for the same transitions are one
//! node, which keeps the tree of nearly any table that a person wrote small. For the rest, this gives up.

use super::matcher::Matcher;
use super::place::CENTRE;
use super::tree::{DecisionTree, EIGHT, FOUR};
use crate::Map;

/// In words of 64 transitions that are looked at: some tens of milliseconds, and a few tens of megabytes.
const MOST_WORK: usize = 1 << 22;

/// Looking up a set of transitions costs as much as this many words of it.
const WORK_PER_BRANCH: usize = 8;

struct Compiler<'a> {
    matcher: &'a Matcher,
    places: &'static [usize],
    branches: Vec<u32>,
    /// For each level: its nodes by their transitions, and by their branches.
    by_transitions: Vec<Map<Vec<u64>, u32>>,
    by_branches: Vec<Map<Vec<u32>, u32>>,
    work_left: usize,
}

pub fn compile(matcher: &Matcher) -> Option<DecisionTree> {
    crate::memory::check_room(16 * MOST_WORK).ok()?;
    let places = if matcher.places().iter().all(|place| FOUR.contains(place)) { FOUR } else { EIGHT };
    let (by_transitions, by_branches) = (vec![Map::default(); places.len()], vec![Map::default(); places.len()]);
    let mut compiler =
        Compiler { matcher, places, branches: Vec::new(), by_transitions, by_branches, work_left: MOST_WORK };
    let root = compiler.node(0, &vec![u64::MAX; matcher.len().div_ceil(64)])?;
    Some(DecisionTree { places, branches: compiler.branches, root })
}

impl Compiler<'_> {
    fn node(&mut self, level: usize, fitting: &[u64]) -> Option<u32> {
        if let Some(&node) = self.by_transitions[level].get(fitting) {
            return Some(node);
        }
        let (place, states) = (self.places[level], self.matcher.states());
        self.work_left = self.work_left.checked_sub(states * (fitting.len() + WORK_PER_BRANCH))?;
        let (mut branches, mut fewer) = (Vec::with_capacity(states), fitting.to_vec());
        for state in (0..states).map(|state| state as u8) {
            fewer.copy_from_slice(fitting);
            self.matcher.narrow(&mut fewer, place, state);
            branches.push(match place {
                CENTRE => self.matcher.first_result(&fewer).unwrap_or(state).into(),
                _ => self.node(level + 1, &fewer)?,
            });
        }
        let node = *self.by_branches[level].entry(branches).or_insert_with_key(|branches| {
            self.branches.extend(branches);
            (self.branches.len() - states) as u32
        });
        self.by_transitions[level].insert(fitting.to_vec(), node);
        Some(node)
    }
}
