//! Looks at each cell's neighbours, one by one. The reference for tests.

use super::sleepless::{Sleepless, TileStepper};
use super::{EngineKind, Inside};
use crate::rule::{Table, cell};
use crate::{Result, Snapshot};

pub struct CellByCell {
    /// For even and for odd generations.
    tables: [Table; 2],
}

pub fn start(snapshot: &Snapshot, memory_limit: usize) -> Result<Sleepless<CellByCell>> {
    Sleepless::start(CellByCell { tables: [0, 1].map(|phase| snapshot.rule.table_at(phase)) }, snapshot, memory_limit)
}

impl TileStepper for CellByCell {
    type Block = [u16; 16];
    const KIND: EngineKind = EngineKind::Naive;
    const COST: u64 = 64;

    fn row(block: &Self::Block, y: usize) -> u16 {
        block[y]
    }

    fn flip_row(block: &mut Self::Block, y: usize, cells: u16) {
        block[y] ^= cells;
    }

    fn step(&self, around: [&Self::Block; 9], generation: u64) -> Self::Block {
        let alive =
            |x: i64, y: i64| around[(4 + 3 * (y >> 4) + (x >> 4)) as usize][y as usize % 16] >> (x & 15) & 1 != 0;
        let mut next = [0; 16];
        for (x, y) in crate::Rect::square(0, 0, 16).cells() {
            let neighbourhood = cell::gather(|dx, dy| alive(x + dx, y + dy));
            next[y as usize] |= u16::from(self.tables[(generation % 2) as usize].get(neighbourhood)) << x;
        }
        next
    }

    fn inside(_: &Sleepless<Self>) -> Inside<'_> {
        Inside::Naive
    }
}
