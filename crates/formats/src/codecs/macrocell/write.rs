use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, STATE_LEAF_LEVEL, View};
use quadlife_core::{Map, Result, Snapshot};

use super::{ROOT_OFFSET, states};
use crate::codecs::output::{Output, Prefixes};
use crate::{About, out_of_memory, zeros_by_id};

pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    out.push(&format!("[M2] (quadlife)\n#R {rule}\n"))?;
    if *generation != 0 {
        out.push(&format!("#G {generation}\n"))?;
    }
    out.about(about, &Prefixes::HASHES)?;
    let mut forest = Forest::new(DEFAULT_MEMORY.max(cells.bytes().saturating_mul(4)));
    for line in rule.definition().unwrap_or_default().lines() {
        out.push(&[super::RULE_FILE_LINE, line, "\n"].concat())?;
    }
    // Golly wants single cells for a rule table, even one of two states.
    let has_states = rule.states() > 2 || rule.file().is_some();
    let root = match has_states {
        true => forest.zip(cells, -ROOT_OFFSET)?,
        false => forest.import(cells.occupied().view()).and_then(|root| forest.translate(root, 0, -ROOT_OFFSET))?,
    };
    let mut writer = Writer {
        out,
        view: forest.view(root),
        has_states,
        numbers: zeros_by_id(root.id)?,
        quad_numbers: Map::default(),
        count: 0,
    };
    writer.node(root.id, root.level).map(drop)
}

struct Writer<'a> {
    out: &'a mut Output,
    view: View<'a>,
    has_states: bool,
    /// By id: the square's number in the file, once it is written.
    numbers: Vec<u32>,
    /// The same for the quarters of leaves, which the file has and the tree does not, by their cells.
    quad_numbers: Map<u64, u32>,
    count: u32,
}

impl Writer<'_> {
    fn node(&mut self, id: Id, level: u32) -> Result<u32> {
        if id != EMPTY && self.numbers[id as usize] == 0 {
            let mut quarters = [0; 4];
            for (quarter, number) in quarters.iter_mut().enumerate() {
                *number = match level {
                    STATE_LEAF_LEVEL => self.four_cells(states::quarter_of(self.view, id, quarter))?,
                    LEAF_LEVEL if !self.has_states => self.quad(self.view.leaf(id), quarter)?,
                    _ => self.node(self.view.children(id)[quarter], level - 1)?,
                };
            }
            self.numbers[id as usize] = self.line(level, quarters)?;
        }
        Ok(self.numbers[id as usize])
    }

    /// Gives the new node's number.
    fn line(&mut self, level: u32, quarters: [u32; 4]) -> Result<u32> {
        self.out.number(level.into(), b' ')?;
        for (number, end) in quarters.into_iter().zip(*b"   \n") {
            self.out.number(number.into(), end)?;
        }
        self.count += 1;
        Ok(self.count)
    }

    /// The number of a leaf's quarter, which is the next one if it has not been written.
    fn number_of(&mut self, cells: u64) -> Result<u32> {
        self.quad_numbers.try_reserve(1).map_err(|_| out_of_memory())?;
        Ok(*self.quad_numbers.entry(cells).or_insert(self.count + 1))
    }

    fn four_cells(&mut self, states: [u8; 4]) -> Result<u32> {
        let number = if states == [0; 4] { 0 } else { self.number_of(u32::from_le_bytes(states).into())? };
        if number > self.count { self.line(1, states.map(u32::from)) } else { Ok(number) }
    }

    fn quad(&mut self, leaf: Leaf, quarter: usize) -> Result<u32> {
        let rows: [u8; 8] = std::array::from_fn(|y| (leaf.row(quarter / 2 * 8 + y) >> (quarter % 2 * 8)) as u8);
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        let number = self.number_of(u64::from_le_bytes(rows))?;
        if number > self.count {
            let mut line = String::with_capacity(80);
            for row in &rows[..=last_row] {
                line.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 0 { '.' } else { '*' }));
                line.push('$');
            }
            line.push('\n');
            self.out.push(&line)?;
            self.count = number;
        }
        Ok(number)
    }
}
