//! Macrocell for more than two states, whose smallest nodes are 2×2 states.
//!
//! While a file is read, such a node's value is its four states, a byte each. Any larger node's is an id.

use quadlife_core::tree::{
    EMPTY, Forest, Id, LEAF_LEVEL, Root, STATE_LEAF_LEVEL, StateView, View, leaf_of_states, states_of,
};
use quadlife_core::{Cells, Result, limits};

use super::ROOT_OFFSET;

pub fn join(forest: &mut Forest, level: u32, quarters: [u64; 4]) -> Result<u64> {
    Ok(match level {
        1 => u32::from_le_bytes(quarters.map(|state| state as u8)),
        STATE_LEAF_LEVEL => {
            let state = |x: usize, y: usize| quarters[y / 2 * 2 + x / 2].to_le_bytes()[y % 2 * 2 + x % 2];
            forest.add_leaf(leaf_of_states(std::array::from_fn(|y| std::array::from_fn(|x| state(x, y)))))?
        }
        _ => forest.add_node(quarters.map(|id| id as Id))?,
    }
    .into())
}

/// A two-state leaf of 8×8 cells, in state 1.
pub fn of_quad(forest: &mut Forest, quad: u64) -> Result<u64> {
    let mut quarters = [EMPTY; 4];
    for (i, quarter) in quarters.iter_mut().enumerate() {
        let state = |x: usize, y: usize| (quad >> (8 * (i / 2 * 4 + y) + i % 2 * 4 + x) & 1) as u8;
        *quarter = forest.add_leaf(leaf_of_states(std::array::from_fn(|y| std::array::from_fn(|x| state(x, y)))))?;
    }
    Ok(forest.add_node(quarters)?.into())
}

/// The cells of the file's last node.
pub fn finish(mut forest: Forest, mut value: u64, level: u32, planes: usize) -> Result<Cells> {
    // One that is too small to be a root starts at the corner of the south-east quarter of one.
    for level in level + 1..=LEAF_LEVEL + 1 {
        value = join(&mut forest, level, if level > LEAF_LEVEL { [0, 0, 0, value] } else { [value, 0, 0, 0] })?;
    }
    let root = forest.trim(Root { id: value as Id, level: level.max(LEAF_LEVEL + 1) })?;
    if root.level > 63 {
        return Err(limits::past_coordinates());
    }
    let cells = StateView(forest.view(root)).unzip(planes, |mut forest, root| {
        let root = forest.translate(root, 0, ROOT_OFFSET)?;
        forest.into_tree(root)
    })?;
    if level > LEAF_LEVEL { Ok(cells) } else { cells.moved(-(1 << (level - 1)), -(1 << (level - 1))) }
}

/// The four states of one quarter of a leaf.
pub fn quarter_of(view: View<'_>, leaf: Id, quarter: usize) -> [u8; 4] {
    let rows = states_of(view.leaf(leaf));
    std::array::from_fn(|i| rows[quarter / 2 * 2 + i / 2][quarter % 2 * 2 + i % 2])
}
