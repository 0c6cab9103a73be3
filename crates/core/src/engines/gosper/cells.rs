//! Getting cells into the table of squares, and out again.

use super::nodes::{ALIVE, DEAD, Node, Nodes};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, View};
use crate::{Map, Rect, Result};

/// The cells that a node of this level covers as the root, whose middle is the origin.
pub fn centred(level: u32) -> Rect {
    Rect::square(0, 0, 0).grown(1 << (level - 1))
}

/// NW, NE, SW, SE.
pub fn quarters_of(square: Rect) -> [Rect; 4] {
    let half = square.width() / 2;
    [(0, 0), (half, 0), (0, half), (half, half)].map(|(x, y)| Rect::square(square.west + x, square.north + y, half))
}

impl Nodes {
    /// Each part of `level` that has a live cell and touches `area`, when `node` covers `square`.
    pub fn parts(&self, node: Node, square: Rect, level: u32, area: Rect) -> impl Iterator<Item = (Node, Rect)> {
        let mut to_visit = vec![(node, square)];
        std::iter::from_fn(move || {
            loop {
                match to_visit.pop()? {
                    (node, square) if self.population(node) == 0 || !square.overlaps(area) => {}
                    (node, square) if self.level(node) <= level => return Some((node, square)),
                    (node, square) => to_visit.extend(self.quarters(node).into_iter().zip(quarters_of(square)).rev()),
                }
            }
        })
    }

    pub fn live_cells(&self, node: Node, square: Rect) -> impl Iterator<Item = (i64, i64)> {
        self.parts(node, square, 0, square).map(|(_, cell)| (cell.west, cell.north))
    }

    /// The cells of a node that is no larger than a patch.
    pub fn patch(&self, node: Node, square: Rect) -> Patch {
        let mut patch = Patch::empty(square.west, square.north);
        self.live_cells(node, square).for_each(|(x, y)| patch.rows[(y - patch.y) as usize] |= 1 << (x - patch.x));
        patch
    }

    /// The box around the live cells, when `root` is centred on the origin.
    pub fn bounds(&self, root: Node) -> Option<Rect> {
        let Rect { west, north, east, south } = centred(self.level(root));
        let [to_west, to_north, to_east, to_south] = [[0, 2], [0, 1], [1, 3], [2, 3]].map(|side| self.gap(root, side));
        let bounds =
            Rect { west: west + to_west, north: north + to_north, east: east - to_east, south: south - to_south };
        (self.population(root) > 0).then_some(bounds)
    }

    /// How many empty rows or columns lie along the side that these two quarters are on.
    fn gap(&self, root: Node, near: [usize; 2]) -> i64 {
        let (mut nearest, mut gap) = (vec![root], 0);
        for level in (0..self.level(root)).rev() {
            let with_cells = |side: [usize; 2]| {
                let quarters = nearest.iter().flat_map(|&node| side.map(|quarter| self.quarters(node)[quarter]));
                let mut quarters: Vec<_> = quarters.filter(|&quarter| self.population(quarter) > 0).collect();
                quarters.sort_unstable();
                quarters.dedup();
                quarters
            };
            let (near, far) = (with_cells(near), with_cells(near.map(|quarter| 3 - quarter)));
            (nearest, gap) = if near.is_empty() { (far, gap + (1 << level)) } else { (near, gap) };
        }
        gap
    }

    /// A node that covers `square`, with the cells that are set in `patch` flipped.
    pub fn toggled(&mut self, node: Node, square: Rect, patch: &Patch) -> std::result::Result<Node, Full> {
        if patch.within(square).is_empty() {
            return Ok(node);
        }
        if self.level(node) == 0 {
            return Ok(if node == DEAD { ALIVE } else { DEAD });
        }
        let mut quarters = self.quarters(node);
        for (quarter, square) in quarters.iter_mut().zip(quarters_of(square)) {
            *quarter = self.toggled(*quarter, square, patch)?;
        }
        self.join(quarters)
    }

    /// Copies in a square of a [`Tree`](crate::Tree), whose leaves are 16×16 cells. `done` has those copied already.
    pub fn import(&mut self, tree: View<'_>, id: Id, level: u32, done: &mut Map<Id, Node>) -> Result<Node> {
        if id == EMPTY {
            return Ok(self.empty(level)?);
        }
        if let Some(&node) = done.get(&id) {
            return Ok(node);
        }
        let node = if level == LEAF_LEVEL {
            let rows = std::array::from_fn(|y| if y < 16 { tree.leaf(id).row(y).into() } else { 0 });
            let empty = self.empty(level)?;
            self.toggled(empty, Rect::square(0, 0, 16), &Patch::of(0, 0, rows))?
        } else {
            let [nw, ne, sw, se] = tree.children(id).map(|child| self.import(tree, child, level - 1, done));
            self.join([nw?, ne?, sw?, se?])?
        };
        done.insert(id, node);
        Ok(node)
    }

    /// The reverse of `import`.
    pub fn export(&self, node: Node, forest: &mut Forest, done: &mut Map<Node, Id>) -> Result<Id> {
        if self.population(node) == 0 {
            return Ok(EMPTY);
        }
        if let Some(&id) = done.get(&node) {
            return Ok(id);
        }
        let id = if self.level(node) == LEAF_LEVEL {
            let rows = self.patch(node, Rect::square(0, 0, 16)).rows;
            forest.add_leaf(Leaf::from_rows(|y| rows[y] as u16))?
        } else {
            let [nw, ne, sw, se] = self.quarters(node).map(|quarter| self.export(quarter, forest, done));
            forest.add_node([nw?, ne?, sw?, se?])?
        };
        done.insert(node, id);
        Ok(id)
    }

    /// Copies in a node of another table. `done` has, for each of that table's nodes, its copy or else `DEAD`.
    pub fn copy_of(&mut self, other: &Self, node: Node, done: &mut [Node]) -> std::result::Result<Node, Full> {
        if other.level(node) == 0 {
            return Ok(node);
        }
        if done[node as usize] == DEAD {
            let [nw, ne, sw, se] = other.quarters(node).map(|quarter| self.copy_of(other, quarter, done));
            done[node as usize] = self.join([nw?, ne?, sw?, se?])?;
        }
        Ok(done[node as usize])
    }
}
