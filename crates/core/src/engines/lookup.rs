//! The next states of a row of cells, for any rule of range 1.
//!
//! A rule file's decision tree is simply walked. Any other rule has more neighbourhoods than could be listed, but a
//! pattern uses few of them, so its latest answers are remembered.

use crate::Rule;
use crate::kernel::unroll;
use crate::rule::{RuleFile, cell};

const SLOT_BITS: u32 = 15;

/// A slot that was never filled says that empty space stays empty, which is true.
#[derive(Clone, Copy, Default)]
struct Slot {
    neighbours: u64,
    state: u8,
    next: u8,
}

#[derive(Clone)]
pub struct Lookup {
    rule: Rule,
    /// The bytes of a key that the rule reads.
    mask: u64,
    slots: Vec<Slot>,
    /// Units of a budget that have gone on misses. The caller takes them.
    pub work: u64,
}

impl Lookup {
    pub fn new(rule: &Rule) -> Self {
        let keyed = [cell::NW, cell::N, cell::NE, cell::SW, cell::S, cell::SE, cell::W, cell::E];
        let mask = u64::from_le_bytes(keyed.map(|cell| if rule.neighbours() & cell == 0 { 0 } else { u8::MAX }));
        let slots = if rule.file().and_then(RuleFile::tree).is_some() { 0 } else { 1 << SLOT_BITS };
        Self { rule: rule.clone(), mask, slots: vec![Slot::default(); slots], work: 0 }
    }

    /// Each row has a byte for each of two more than `CELLS` cells, west first. The answer is for the middle row,
    /// without its two ends.
    #[inline(never)]
    pub fn next_row<const CELLS: usize>(&mut self, north: u64, middle: u64, south: u64) -> u64 {
        let mut next = 0;
        macro_rules! each_cell {
            ($source:ident) => {
                unroll!(X in [0, 1, 2, 3, 4, 5] {
                    if X < CELLS {
                        next |= u64::from($source.next(north >> (8 * X), middle >> (8 * X), south >> (8 * X))) << (8 * X);
                    }
                })
            };
        }
        match self.rule.file().and_then(RuleFile::tree) {
            _ if north | middle | south == 0 => {}
            Some(tree) => {
                each_cell!(tree);
            }
            None => {
                each_cell!(self);
            }
        }
        next
    }

    #[inline(always)]
    fn next(&mut self, north: u64, middle: u64, south: u64) -> u8 {
        let sides = (middle & 0xff) | (middle >> 8 & 0xff00);
        let (neighbours, state) =
            (((north & 0xff_ffff) | (south & 0xff_ffff) << 24 | sides << 48) & self.mask, (middle >> 8) as u8);
        let place = (neighbours ^ u64::from(state) << 20).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        match self.slots[place as usize] {
            slot if slot.neighbours == neighbours && slot.state == state => slot.next,
            _ => self.work_out(place as usize, neighbours, state),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, place: usize, neighbours: u64, state: u8) -> u8 {
        let [nw, n, ne, sw, s, se, w, e] = neighbours.to_le_bytes();
        let next = self.rule.next_state([nw, n, ne, w, state, e, sw, s, se]);
        self.slots[place] = Slot { neighbours, state, next };
        self.work += self.rule.file().map_or(1, RuleFile::cost);
        next
    }
}
