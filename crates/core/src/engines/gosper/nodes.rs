//! The table of squares. Asking for the same four quarters twice gives the same node, so equal squares are one.

use crate::Map;
use crate::memory::{self, Full};

/// A square of cells. Nodes are numbered in the order in which they were first seen.
pub type Node = u32;

/// The two squares of one cell, of which all others are made.
pub const DEAD: Node = 0;
pub const ALIVE: Node = 1;

#[derive(Clone, Copy)]
struct Entry {
    /// NW, NE, SW, SE.
    quarters: [Node; 4],
    /// It is `2^level` cells a side.
    level: u32,
    population: u128,
}

#[derive(Clone)]
pub struct Nodes {
    entries: Vec<Entry>,
    by_quarters: Map<[Node; 4], Node>,
    most: usize,
}

impl Nodes {
    /// With room for its stores to double.
    pub const BYTES_EACH: usize = 2 * size_of::<Entry>() + 4 * size_of::<([Node; 4], Node)>();

    pub fn new(most: usize) -> Self {
        let cell = |population| Entry { quarters: [DEAD; 4], level: 0, population };
        Self { entries: vec![cell(0), cell(1)], by_quarters: Map::default(), most: most.min(Node::MAX as usize) }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn most(&self) -> usize {
        self.most
    }

    pub fn quarters(&self, node: Node) -> [Node; 4] {
        self.entries[node as usize].quarters
    }

    pub fn level(&self, node: Node) -> u32 {
        self.entries[node as usize].level
    }

    pub fn population(&self, node: Node) -> u128 {
        self.entries[node as usize].population
    }

    /// The one node that has these quarters.
    pub fn join(&mut self, quarters: [Node; 4]) -> Result<Node, Full> {
        if let Some(&node) = self.by_quarters.get(&quarters) {
            return Ok(node);
        }
        if self.len() >= self.most {
            return Err(Full::Limit);
        }
        let (node, level) = (self.len() as Node, self.level(quarters[0]) + 1);
        let population = quarters.iter().map(|&quarter| self.population(quarter)).sum();
        self.by_quarters.try_reserve(1)?;
        if self.len() == self.entries.capacity() {
            memory::grow(self.len(), self.most, &mut |capacity| memory::reserve_lasting(&mut self.entries, capacity))?;
        }
        self.entries.push(Entry { quarters, level, population });
        self.by_quarters.insert(quarters, node);
        Ok(node)
    }

    pub fn empty(&mut self, level: u32) -> Result<Node, Full> {
        (0..level).try_fold(DEAD, |quarter, _| self.join([quarter; 4]))
    }

    /// The quarters of its quarters, as four rows of four.
    pub fn sixteenths(&self, node: Node) -> [Node; 16] {
        let quarters = self.quarters(node).map(|quarter| self.quarters(quarter));
        std::array::from_fn(|i| quarters[i / 8 * 2 + i % 4 / 2][i / 4 % 2 * 2 + i % 2])
    }

    /// Every square of two by two in a `grid` of nodes that is `side` wide, in reading order. They overlap.
    pub fn windows<const COUNT: usize>(&mut self, grid: &[Node], side: usize) -> Result<[Node; COUNT], Full> {
        let mut windows = [DEAD; COUNT];
        for (i, window) in windows.iter_mut().enumerate() {
            let corner = i / (side - 1) * side + i % (side - 1);
            *window = self.join([0, 1, side, side + 1].map(|step| grid[corner + step]))?;
        }
        Ok(windows)
    }

    /// Its middle, which is half as wide.
    pub fn centre(&mut self, node: Node) -> Result<Node, Full> {
        let sixteenths = self.sixteenths(node);
        self.join([5, 6, 9, 10].map(|i| sixteenths[i]))
    }

    /// The node that is twice as wide, with this one in its middle and nothing else.
    pub fn padded(&mut self, node: Node) -> Result<Node, Full> {
        let ([nw, ne, sw, se], o) = (self.quarters(node), self.empty(self.level(node) - 1)?);
        let quarters = [
            self.join([o, o, o, nw])?,
            self.join([o, o, ne, o])?,
            self.join([o, sw, o, o])?,
            self.join([se, o, o, o])?,
        ];
        self.join(quarters)
    }

    /// The node of this level that has the same middle.
    pub fn resized(&mut self, mut node: Node, level: u32) -> Result<Node, Full> {
        while self.level(node) != level {
            node = if self.level(node) < level { self.padded(node)? } else { self.centre(node)? };
        }
        Ok(node)
    }
}
