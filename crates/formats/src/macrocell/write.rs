use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, View};
use quadlife_core::{Result, Snapshot};

use super::ROOT_OFFSET;
use crate::output::{Marks, Output};
use crate::{About, push_within, zeros_by_id};

pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    out.push(&format!("[M2] (quadlife)\n#R {rule}\n"))?;
    if *generation != 0 {
        out.push(&format!("#G {generation}\n"))?;
    }
    out.about(about, &Marks::HASHES)?;
    let mut forest = Forest::new(DEFAULT_MEMORY.max(cells.bytes().saturating_mul(4)));
    let root = forest.import(cells.view())?;
    let root = forest.translate(root, 0, -ROOT_OFFSET)?;
    let mut writer = Writer {
        out,
        view: forest.view(root),
        numbers: zeros_by_id(root.id)?,
        quads: Forest::new(DEFAULT_MEMORY),
        quad_numbers: vec![0],
        count: 0,
    };
    writer.node(root.id, root.level).map(drop)
}

struct Writer<'a> {
    out: &'a mut Output,
    view: View<'a>,
    /// By id: the square's number in the file, once it is written.
    numbers: Vec<u32>,
    /// Gives equal quads one id, which spares the download another kind of hash map.
    quads: Forest,
    quad_numbers: Vec<u32>,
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
            for (number, mark) in quarters.into_iter().zip(*b"   \n") {
                self.out.number(number.into(), mark)?;
            }
            self.count += 1;
            self.numbers[id as usize] = self.count;
        }
        Ok(self.numbers[id as usize])
    }

    fn quad(&mut self, leaf: Leaf, quarter: usize) -> Result<u32> {
        let quad =
            Leaf::from_rows(|y| if y < 8 { leaf.row(quarter / 2 * 8 + y) >> (quarter % 2 * 8) & 0xff } else { 0 });
        let id = self.quads.add_leaf(quad)? as usize;
        if id == self.quad_numbers.len() {
            let mut line = String::with_capacity(80);
            for y in 0..=(0..8).rfind(|&y| quad.row(y) != 0).unwrap_or(0) {
                let row = quad.row(y);
                line.extend((0..16 - row.leading_zeros()).map(|x| if row >> x & 1 == 0 { '.' } else { '*' }));
                line.push('$');
            }
            line.push('\n');
            self.out.push(&line)?;
            self.count += 1;
            push_within(&mut self.quad_numbers, self.count, DEFAULT_MEMORY)?;
        }
        Ok(self.quad_numbers[id])
    }
}
