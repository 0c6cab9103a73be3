//! The hot loop: step the queued tiles, and queue those that will see the changes.

use super::tile::{Stagger, Tile};
use crate::engines::mesh::{NOWHERE, TileId};
use crate::kernel::{Job, Kernel, Lanes};
use crate::memory::{self, Full};

/// Every tile's even, or odd, generation, and the tiles that must be stepped from it.
pub struct Half {
    pub tiles: Vec<Tile>,
    /// The first `len` are queued. There is always a slot to spare, so that queueing needs no branch.
    pub queue: Vec<TileId>,
    pub len: usize,
    /// `NOWHERE` counts as queued for ever, which keeps it out.
    pub is_queued: Vec<bool>,
}

impl Half {
    pub const BYTES_PER_TILE: usize = size_of::<Tile>() + size_of::<TileId>() + 1;

    pub fn new() -> Self {
        Self { tiles: vec![Tile::default()], queue: vec![NOWHERE], len: 0, is_queued: vec![true] }
    }

    pub fn reserve(&mut self, capacity: usize) -> Result<(), Full> {
        memory::reserve(&mut self.tiles, capacity)?;
        memory::reserve(&mut self.queue, capacity)?;
        memory::reserve(&mut self.is_queued, capacity)
    }

    pub fn lengthen(&mut self, end: usize) {
        self.tiles.resize(end, Tile::default());
        self.queue.resize(end, NOWHERE);
        self.is_queued.resize(end, false);
    }

    pub fn enqueue(&mut self, id: TileId) {
        if !std::mem::replace(&mut self.is_queued[id as usize], true) {
            self.queue[self.len] = id;
            self.len += 1;
        }
    }

    /// Puts the queue in the order of memory, which the processor can fetch ahead of.
    pub fn sort_queue(&mut self) {
        self.len = 0;
        for (id, &is_queued) in (0..).zip(&self.is_queued).skip(1) {
            self.queue[self.len] = id;
            self.len += usize::from(is_queued);
        }
    }
}

/// Steps part of `now`'s queue.
pub struct Batch<'a, K, const ODD: bool> {
    pub kernel: &'a mut K,
    pub links: &'a [[TileId; 3]],
    pub now: &'a mut Half,
    pub next: &'a mut Half,
    pub part: std::ops::Range<usize>,
    /// Gets each tile and direction in which a change needs a neighbour that is missing.
    pub missing: &'a mut Vec<(TileId, usize)>,
}

impl<K: Kernel, const ODD: bool> Job for Batch<'_, K, ODD> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { kernel, links, now, next, part, missing } = self;
        // One length for all lets one bounds check serve several.
        let end = links.len();
        let (from, to) = (&now.tiles[..end], &mut next.tiles[..end]);
        let (was_queued, is_queued, queue) =
            (&mut now.is_queued[..end], &mut next.is_queued[..end], &mut next.queue[..end]);
        let mut len = next.len;
        for group in now.queue[part].chunks(V::WAYS) {
            // A tile left over fills both ways, and is written twice with the same cells.
            let ids = [group[0] as usize, group[(group.len() - 1).min(V::WAYS - 1)] as usize];
            let ahead = [links[ids[0]], links[ids[1]]];
            let reads = |way: usize| {
                [ids[way], ahead[way][0] as usize, ahead[way][1] as usize, ahead[way][2] as usize].map(|id| &from[id])
            };
            let mut window = Stagger::<V, ODD>::new([reads(0), reads(1)], to, ids);
            kernel.step(&mut window);

            for way in 0..V::WAYS {
                let (id, changes) = (ids[way], window.changes(way));
                was_queued[id] = false;
                let mut enqueue = |id: usize, changed: bool| {
                    queue[len] = id as TileId;
                    len += usize::from(changed & !is_queued[id]);
                    is_queued[id] |= changed;
                };
                enqueue(id, changes.own);
                let mut lacks_any = false;
                for (neighbour, changed) in ahead[way].into_iter().zip(changes.ahead) {
                    enqueue(neighbour as usize, changed);
                    lacks_any |= changed & (neighbour == NOWHERE);
                }
                if lacks_any {
                    note_missing(missing, id as TileId, changes.ahead);
                }
            }
        }
        next.len = len;
    }
}

#[cold]
#[inline(never)]
fn note_missing(missing: &mut Vec<(TileId, usize)>, id: TileId, changed: [bool; 3]) {
    missing.extend((0..3).filter(|&direction| changed[direction]).map(|direction| (id, direction)));
}
