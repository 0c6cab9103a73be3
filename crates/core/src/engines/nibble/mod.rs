//! Four bits a cell, so that ordinary addition counts the neighbours of a whole word.

mod adder;
mod substeps;

use self::adder::{Outcomes, Row};
use super::sleepless::{Sleepless, TileStepper};
use super::{EngineKind, Inside};
use crate::explain::{Observer, Unobserved};
use crate::rule::{Table, cell};
use crate::{Result, Rule, Snapshot};

/// The engine that adds up neighbours in four bits for each cell.
pub type Nibble = Sleepless<WordByWord>;

/// Steps a tile one word of sixteen cells at a time.
#[derive(Clone)]
pub struct WordByWord(Outcomes);

/// The rule's verdict on each sum that a nibble holds exactly: a cell, and up to three neighbours.
fn outcomes(table: Table) -> Outcomes {
    let example = |sum: usize| ((1 << (sum / 2)) - 1) | (sum % 2 * cell::CENTRE);
    Outcomes((0..8).fold(0, |bits, sum| bits | u8::from(table.get(example(sum))) << sum))
}

pub(super) fn refusal(rule: &Rule) -> Option<&'static str> {
    let (table, outcomes) = (rule.table_at(0), outcomes(rule.table_at(0)));
    let as_counted = Table::from_fn(|cells| {
        let sum = 2 * (cells & cell::MOORE).count_ones() + u32::from(cells & cell::CENTRE != 0);
        u32::from(outcomes.0) >> sum & 1 != 0
    });
    (as_counted != table || rule.alternates())
        .then_some("because it only counts all eight neighbours, and takes four or more to mean death")
}

pub(super) fn start(snapshot: &Snapshot, memory_limit: usize) -> Result<Nibble> {
    Sleepless::start(WordByWord(outcomes(snapshot.rule.table_at(0))), snapshot, memory_limit)
}

/// Rows `y - 1`, `y` and `y + 1` of the middle block.
#[inline]
fn rows_about(around: [&[u64; 16]; 9], y: usize) -> [Row; 3] {
    [15, 16, 17].map(|down| {
        let (band, y) = ((y + down) / 16 * 3, (y + down) % 16);
        Row { west: around[band][y], word: around[band + 1][y], east: around[band + 2][y] }
    })
}

impl TileStepper for WordByWord {
    type Block = [u64; 16];
    const KIND: EngineKind = EngineKind::Nibble;
    const COST: u64 = 8;

    fn row(block: &Self::Block, y: usize) -> u16 {
        let pairs = (block[y] | block[y] >> 3) & 0x0303_0303_0303_0303;
        let fours = (pairs | pairs >> 6) & 0x000f_000f_000f_000f;
        let eights = (fours | fours >> 12) & 0x0000_00ff_0000_00ff;
        ((eights | eights >> 24) as u16).reverse_bits()
    }

    fn flip_row(block: &mut Self::Block, y: usize, cells: u16) {
        block[y] ^= crate::pixels::patch::set_bits(cells.into()).fold(0, |word, x| word | 1 << (60 - 4 * x));
    }

    fn step(&self, around: [&Self::Block; 9], _: u64, observer: &mut impl Observer) -> Self::Block {
        let (Self(outcomes), mut next) = (self, [0; 16]);
        for (y, word) in next.iter_mut().enumerate() {
            let rows = rows_about(around, y);
            observer.note(|recorder| substeps::word(recorder, y, rows));
            let [.., sum] = adder::running_sums(rows, observer);
            *word = outcomes.next(sum);
            observer.note(|recorder| substeps::mask(recorder, sum, *word));
        }
        next
    }

    fn inside(engine: &Nibble) -> Inside<'_> {
        Inside::Nibble(engine)
    }
}

/// Every word that the engine makes on its way to one word's next generation.
#[derive(Clone, Copy, Debug)]
pub struct Working {
    /// The x of the word's west cell.
    pub x: i64,
    /// The word, between the words to its north and south.
    pub rows: [u64; 3],
    /// NW, N, NE, W, E, SW, S and SE, each shifted under the counts.
    pub addends: [u64; 8],
    /// The bits of the last addend that are left out.
    pub crowded: u64,
    /// The running total after each neighbour is added, a nibble for each cell.
    pub sums: [u64; 8],
    /// The next generation, a nibble for each cell.
    pub next: u64,
}

impl Nibble {
    /// The working for the word that holds cell (`x`, `y`).
    pub fn working(&self, x: i64, y: i64) -> Working {
        let rows = rows_about(self.around((x >> 4, y >> 4)), y as usize % 16);
        let addends = adder::addends(rows);
        let sums = adder::running_sums(rows, &mut Unobserved);
        let (crowded, next) = (adder::crowded(sums[6]), self.method.0.next(sums[7]));
        Working { x: x & !15, rows: rows.map(|row| row.word), addends, crowded, sums, next }
    }
}
