//! The tables that do all of QuickLife's neighbour counting, once.

use super::phase::Phase;
use super::quad2::Quad2;
use crate::memory::{self, Full};
use crate::rule::Table;

/// For every Quad2, the next generation of its central 2×2 cells, four times over: as it is, and with its halves swapped
/// each way. Masking and ORing adjacent Quad2s gives the window between them with its halves swapped, so no shift is needed.
#[derive(Clone)]
pub struct Lookup(Box<[Quad2; 1 << 16]>);

impl Lookup {
    pub const BYTES: usize = 2 << 16;

    /// The table that steps `phase`.
    pub fn new(rule: Table, phase: Phase) -> Result<Self, Full> {
        // A rule's index has its west cells high.
        let centres: Vec<u16> = (0..=u16::MAX)
            .map(|key| {
                let rows = [0, 1, 2, 3].map(|y| (Quad2(key).row(y).reverse_bits() >> 28) as usize);
                let lives = |x: usize, y: usize| {
                    rule.get(rows[y..y + 3].iter().fold(0, |cells, row| cells << 3 | (row >> (1 - x) & 7)))
                };
                (0..4).fold(0, |nibble, i| nibble << 1 | u16::from(lives(i % 2, i / 2)))
            })
            .collect();
        let (near, far) = (phase, phase.other());
        let mut entries = Vec::new();
        memory::reserve(&mut entries, 1 << 16)?;
        entries.extend((0..=u16::MAX).map(Quad2).map(|key| {
            let place = |window: Quad2, block: Quad2| Quad2(centres[usize::from(window.0)] * 0x1111).only(block);
            place(key, near.corner())
                | place(key.west_and_east_swapped(), far.vertical_edge().only(near.horizontal_edge()))
                | place(key.north_and_south_swapped(), near.vertical_edge().only(far.horizontal_edge()))
                | place(key.west_and_east_swapped().north_and_south_swapped(), far.corner())
        }));
        entries.into_boxed_slice().try_into().map(Self).map_err(|_| Full::Limit)
    }

    /// Steps `own`, given the Quad2s beside it on its far sides. Four lookups.
    #[inline(always)]
    pub fn step(&self, near: Phase, [own, across, down, diagonal]: [Quad2; 4]) -> Quad2 {
        let far = near.other();
        let between = |own: Quad2, across: Quad2| own.only(far.vertical_edge()) | across.only(near.vertical_edge());
        let under = |own: Quad2, down: Quad2| own.only(far.horizontal_edge()) | down.only(near.horizontal_edge());
        let look = |key: Quad2, block: Quad2| self.0[usize::from(key.0)].only(block);
        look(own, near.corner())
            | look(between(own, across), far.vertical_edge().only(near.horizontal_edge()))
            | look(under(own, down), near.vertical_edge().only(far.horizontal_edge()))
            | look(under(between(own, across), between(down, diagonal)), far.corner())
    }
}
