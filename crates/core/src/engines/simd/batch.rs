//! A few tiles to be stepped in one call, and waking the tiles that read their changes.

use super::tile::{Changes, Tile};
use crate::engines::mesh::{Links, NOWHERE, TileId};
use crate::kernel::unroll;

/// V8 swaps in optimised code only between calls, so the hot loop returns after this many tiles.
pub const BATCH: usize = 128;

/// Some tiles, and all that stepping them touches.
pub struct Batch<'a> {
    pub ids: &'a [TileId],
    /// For every tile, the neighbours that it reads in this generation. The same three read it in the next.
    pub links: &'a [Links],
    pub from: &'a [Tile],
    /// The tiles from id `first` on.
    pub to: &'a mut [Tile],
    pub first: usize,
    /// A flag for every tile.
    pub woken: &'a mut [u8],
    /// Told of a tile whose change is seen by a neighbour that is missing, with a bit for each link that sees it.
    pub lacks: &'a mut dyn FnMut(TileId, u8),
}

impl Batch<'_> {
    /// Cuts the slices to one length, so that the compiler checks each id against its bounds only once.
    #[inline(always)]
    pub fn trim_to_one_length(&mut self) {
        self.from = &self.from[..self.links.len()];
        self.woken = &mut std::mem::take(&mut self.woken)[..self.links.len()];
    }

    /// Wakes those of a tile's `readers`, which are its links, that see one of its `changes`. No branch depends on the
    /// cells, so the processor can do this during the next tile's vector work.
    #[inline(always)]
    pub fn wake<const ODD: bool>(&mut self, readers: Links, changes: &Changes) {
        let seen = changes.seen_by::<ODD>();
        unroll!(LINK in [0, 1, 2, 3] { self.woken[readers[LINK] as usize] |= u8::from(seen[LINK]) });
        // Every missing neighbour has the id `NOWHERE`, so one flag tells whether any was woken.
        if self.woken[NOWHERE as usize] != 0 {
            self.woken[NOWHERE as usize] = 0;
            (self.lacks)(readers[0], u8::from(seen[1]) << 1 | u8::from(seen[2]) << 2 | u8::from(seen[3]) << 3);
        }
    }
}

/// A tile, and then its neighbours across, down and diagonally.
#[inline(always)]
pub fn links_of(links: &[Links], id: TileId) -> Links {
    let [_, across, down, diagonal] = links[id as usize];
    [id, across, down, diagonal]
}
