use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, View};
use quadlife_core::{Map, Result, Snapshot};

use super::ROOT_OFFSET;
use crate::output::{Output, Prefixes};
use crate::{About, out_of_memory, zeros_by_id};

pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    out.push(&format!("[M2] (quadlife)\n#R {rule}\n"))?;
    if *generation != 0 {
        out.push(&format!("#G {generation}\n"))?;
    }
    out.about(about, &Prefixes::HASHES)?;
    let mut forest = Forest::new(DEFAULT_MEMORY.max(cells.bytes().saturating_mul(4)));
    let root = forest.import(cells.view())?;
    let root = forest.translate(root, 0, -ROOT_OFFSET)?;
    let mut writer =
        Writer { out, view: forest.view(root), numbers: zeros_by_id(root.id)?, quad_numbers: Map::default(), count: 0 };
    writer.node(root.id, root.level).map(drop)
}

struct Writer<'a> {
    out: &'a mut Output,
    view: View<'a>,
    /// By id: the square's number in the file, once it is written.
    numbers: Vec<u32>,
    /// The same for the 8×8 quads, which the file has and the tree does not, by their cells.
    quad_numbers: Map<u64, u32>,
    count: u32,
}

impl Writer<'_> {
    fn node(&mut self, id: Id, level: u32) -> Result<u32> {
        if id != EMPTY && self.numbers[id as usize] == 0 {
            let mut quarters = [0; 4];
            for (quarter, number) in quarters.iter_mut().enumerate() {
                *number = match level {
                    LEAF_LEVEL => self.quad(self.view.leaf(id), quarter)?,
                    _ => self.node(self.view.children(id)[quarter], level - 1)?,
                };
            }
            self.out.number(level.into(), b' ')?;
            for (number, end) in quarters.into_iter().zip(*b"   \n") {
                self.out.number(number.into(), end)?;
            }
            self.count += 1;
            self.numbers[id as usize] = self.count;
        }
        Ok(self.numbers[id as usize])
    }

    fn quad(&mut self, leaf: Leaf, quarter: usize) -> Result<u32> {
        let rows: [u8; 8] = std::array::from_fn(|y| (leaf.row(quarter / 2 * 8 + y) >> (quarter % 2 * 8)) as u8);
        let Some(last_row) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        self.quad_numbers.try_reserve(1).map_err(|_| out_of_memory())?;
        let number = *self.quad_numbers.entry(u64::from_le_bytes(rows)).or_insert(self.count + 1);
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
