//! Rule tables: a lookup for each cell, but only for those that have a reason to change.
//!
//! Machines are mostly wire that stands still. So the tiles' sleep goes down to single cells here: each square notes
//! which of its cells differ from two generations ago, and only those and their neighbours are looked up.

use super::square::{Around, Nine, Plane, Vectors, difference};
use super::stepper::{Step, Stepper};
use crate::Rule;
use crate::engines::lookup::Lookup;
use crate::kernel::{AnyKernel, unroll};
use crate::rule::{Table, cell};

/// A byte for each of a square's cells and for those around it, with room to read eight from any of them.
type Bytes = [[u8; 40]; 34];

#[derive(Clone)]
pub struct Lookups {
    lookup: Lookup,
    /// Sets the cells that read any set cell.
    reads: AnyKernel,
    states: Box<Bytes>,
}

impl Lookups {
    pub fn new(rule: &Rule) -> Self {
        let reads = Table::from_fn(|cells| cells & (rule.neighbours() | cell::CENTRE) != 0);
        Self { lookup: Lookup::new(rule), reads: AnyKernel::new(reads), states: Box::new([[0; 40]; 34]) }
    }

    /// Spreads row `y` of the planes into bytes.
    fn unpack(&mut self, planes: &[Nine<'_>], y: i64) {
        let mut words = [0u64; 5];
        for (bit, plane) in planes.iter().enumerate() {
            let row = plane.long_row(y);
            unroll!(I in [0, 1, 2, 3, 4] { words[I] |= SPREAD[(row >> (8 * I)) as u8 as usize] << bit });
        }
        let bytes = self.states[(y + 1) as usize].as_chunks_mut().0;
        unroll!(I in [0, 1, 2, 3, 4] { bytes[I] = words[I].to_le_bytes() });
    }

    #[inline(never)]
    fn step_row(&mut self, y: usize, due: u32, next: &mut [Plane]) {
        let ([north, middle, south, ..], mut fours) = (&self.states[y..], [0u64; 8]) else { return };
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
            if due >> (4 * I) & 15 != 0 {
                fours[I] = self.lookup.next_row::<4>(six(north, 4 * I), six(middle, 4 * I), six(south, 4 * I));
            }
        });
        for (bit, plane) in next.iter_mut().enumerate() {
            let mut cells = 0;
            unroll!(I in [0, 1, 2, 3] {
                // The product gathers the low bit of each byte into the top one.
                let eight = (fours[2 * I] | fours[2 * I + 1] << 32) >> bit & 0x0101_0101_0101_0101;
                cells |= ((eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * I);
            });
            *plane.row_mut(y) = (plane.row(y) & !due) | (cells & due);
        }
    }
}

#[inline(always)]
fn six(row: &[u8; 40], x: usize) -> u64 {
    u64::from_le_bytes([row[x], row[x + 1], row[x + 2], row[x + 3], row[x + 4], row[x + 5], 0, 0])
}

/// A byte for each of eight bits.
static SPREAD: [u64; 256] = {
    let (mut all, mut bits) = ([0; 256], 1);
    while bits < 256 {
        all[bits] = all[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    all
};

impl Stepper for Lookups {
    /// After an edit, any cell may differ from its past.
    fn take_notes(&self, square: &mut [Plane]) {
        square[square.len() - 1] = Plane::FULL;
    }

    fn step(&mut self, around: &Around<'_>, Step { before, .. }: Step<'_>, next: &mut [Plane]) -> u64 {
        let count = around.layout.state_planes;
        let due = around.nine(count).through(&mut self.reads);
        let planes: [Nine<'_>; 8] = std::array::from_fn(|bit| around.nine(bit.min(count)));
        let [next @ .., changed] = next else { return 0 };
        before.iter().zip(&mut *next).for_each(|(before, next)| Vectors::of(before).store(next));
        let (mut unpacked, mut work) = (-1, 0);
        for y in (0..32).filter(|&y| due.row(y) != 0) {
            (unpacked.max(y as i64 - 1)..y as i64 + 2).for_each(|y| self.unpack(&planes[..count], y));
            unpacked = y as i64 + 2;
            self.step_row(y, due.row(y), next);
            work += 6 * count as u64 + u64::from(due.row(y).count_ones());
        }
        difference(before, next).store(changed);
        4 + count as u64 + work / 10 + std::mem::take(&mut self.lookup.work)
    }
}
