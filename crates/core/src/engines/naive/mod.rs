//! Looks at each cell's neighbours, one by one. The reference for tests.

mod substeps;

use super::sleepless::{Sleepless, TileStepper};
use super::{EngineKind, Inside};
use crate::explain::Observer;
use crate::rule::{Table, cell};
use crate::{Rect, Result, Snapshot};

#[derive(Clone)]
pub struct CellByCell {
    /// For even and for odd generations.
    tables: [Table; 2],
}

pub fn start(snapshot: &Snapshot, memory_limit: usize) -> Result<Sleepless<CellByCell>> {
    Sleepless::start(CellByCell { tables: [0, 1].map(|phase| snapshot.rule.table_at(phase)) }, snapshot, memory_limit)
}

/// `x` and `y` are from the middle block's corner, and may lie one cell outside it.
fn is_alive(around: [&[u16; 16]; 9], x: i64, y: i64) -> bool {
    around[(4 + 3 * (y >> 4) + (x >> 4)) as usize][y as usize % 16] >> (x & 15) & 1 != 0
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

    fn step(&self, around: [&Self::Block; 9], generation: u64, observer: &mut impl Observer) -> Self::Block {
        let (rule, mut next) = (self.tables[(generation % 2) as usize], [0; 16]);
        for (x, y) in Rect::square(0, 0, 16).cells() {
            let neighbourhood = cell::gather(|dx, dy| is_alive(around, x + dx, y + dy));
            let lives = rule.get(neighbourhood);
            observer.note(|recorder| substeps::look(recorder, (x, y), neighbourhood, lives));
            next[y as usize] |= u16::from(lives) << x;
        }
        next
    }

    fn inside(_: &Sleepless<Self>) -> Inside<'_> {
        Inside::Naive
    }
}
