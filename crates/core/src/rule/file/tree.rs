//! `@TREE`: the whole rule as a decision tree, which asks about one cell at each level.

use super::place::*;
use super::{Line, Neighbourhood, fault};
use crate::{Result, excerpt, memory};

/// The cells that are asked about, from the root down.
pub const FOUR: &[usize] = &[N, W, E, S, CENTRE];
pub const EIGHT: &[usize] = &[NW, NE, SW, SE, N, W, E, S, CENTRE];

#[derive(Debug)]
pub struct DecisionTree {
    /// `FOUR` or `EIGHT`.
    pub(super) places: &'static [usize],
    /// Node after node, with a branch for each state. A branch is where a child's own start, or at the bottom a state.
    pub(super) branches: Vec<u32>,
    pub(super) root: u32,
}

impl DecisionTree {
    /// The low three bytes of each row are its states, west first.
    #[inline(always)]
    pub fn next(&self, north: u64, middle: u64, south: u64) -> u8 {
        let mut node = self.root;
        macro_rules! ask {
            ($($row:ident[$x:literal]),*) => { $(node = self.branches[node as usize + ($row >> (8 * $x)) as u8 as usize];)* };
        }
        if self.places.len() == EIGHT.len() {
            ask!(north[0], north[2], south[0], south[2]);
        }
        ask!(north[1], middle[0], middle[2], south[1], middle[1]);
        node as u8
    }

    pub(super) fn next_state(&self, around: Neighbourhood) -> u8 {
        let [north, middle, south] =
            [NW, W, SW].map(|west| u32::from_le_bytes([around[west], around[west + 1], around[west + 2], 0]));
        self.next(north.into(), middle.into(), south.into())
    }
}

#[derive(Default)]
struct Builder {
    states: Option<usize>,
    places: Option<&'static [usize]>,
    nodes: Option<usize>,
    levels: Vec<u8>,
    branches: Vec<u32>,
}

/// Also gives the number of states, and the cells that the rule reads.
pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<(DecisionTree, u16, Vec<usize>)> {
    let mut builder = Builder::default();
    for (number, line) in lines {
        match line.split_once('=') {
            Some((key, value)) if builder.levels.is_empty() => builder.setting(key.trim(), value.trim()),
            _ => builder.node(line),
        }
        .map_err(|error| error.at_line(number))?;
    }
    match builder {
        Builder { states: Some(states), places: Some(places), nodes: Some(nodes), levels, branches }
            if nodes == levels.len() && levels.last() == Some(&(places.len() as u8)) =>
        {
            let root = (branches.len() - states) as u32;
            Ok((DecisionTree { places, branches, root }, states as u16, places.into()))
        }
        _ => Err(fault("the tree should have num_nodes nodes, and end with its root: it may have been cut short")),
    }
}

impl Builder {
    fn setting(&mut self, key: &str, value: &str) -> Result<()> {
        match (key, value.parse()) {
            ("num_states", Ok(states @ 2..=256)) => self.states = Some(states),
            ("num_neighbors", Ok(4)) => self.places = Some(FOUR),
            ("num_neighbors", Ok(8)) => self.places = Some(EIGHT),
            ("num_nodes", Ok(nodes)) => self.nodes = Some(nodes),
            _ => return Err(fault("a tree takes num_states (2 to 256), num_neighbors (4 or 8) and num_nodes")),
        }
        Ok(())
    }

    fn node(&mut self, line: &str) -> Result<()> {
        let (Some(states), Some(places)) = (self.states, self.places) else {
            return Err(fault("num_states and num_neighbors must come before the nodes"));
        };
        let number = |word: &str| word.parse().map_err(|_| fault(format!("“{}” is not a whole number", excerpt(word))));
        let numbers = line.split_whitespace().take(states + 2).map(number).collect::<Result<Vec<usize>>>()?;
        let level = numbers.first().copied().filter(|level| (1..=places.len()).contains(level));
        let Some(level) = level.filter(|_| numbers.len() == states + 1) else {
            return Err(fault(format!("a node is its level, from 1 to {}, and then {states} numbers", places.len())));
        };
        for &child in &numbers[1..] {
            let branch = match level {
                1 if child < states => child,
                1 => return Err(fault(format!("there is no state {child}"))),
                _ if self.levels.get(child) == Some(&(level as u8 - 1)) => child * states,
                _ => return Err(fault(format!("node {child} is not an earlier node of level {}", level - 1))),
            };
            memory::push(&mut self.branches, branch as u32)?;
        }
        Ok(memory::push(&mut self.levels, level as u8)?)
    }
}
