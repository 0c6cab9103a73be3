//! The hot loop: step the queued tiles, and queue those that will see the changes.

use std::ops::Range;

use super::tile::{Changes, Stagger, Tile};
use crate::budget::never_inlined;
use crate::engines::mesh::{Links, NOWHERE, TileId};
use crate::kernel::{AnyKernel, Kernel, Lanes, VectorWork, on_widest, unroll};
use crate::memory::{self, Full};

/// Every tile's even, or odd, generation, and the tiles that must be stepped from it.
#[derive(Clone)]
pub struct Half {
    pub tiles: Vec<Tile>,
    /// The first `len` are queued. There is always a slot to spare, so that queueing needs no branch.
    pub queue: Vec<TileId>,
    pub len: usize,
    /// 0 or 1, for the hot loop to count with.
    pub is_queued: Vec<u8>,
}

impl Half {
    pub const BYTES_PER_TILE: usize = size_of::<Tile>() + size_of::<TileId>() + 1;

    pub fn new() -> Self {
        Self { tiles: vec![Tile::default()], queue: vec![NOWHERE; 2], len: 0, is_queued: vec![0] }
    }

    pub fn reserve(&mut self, capacity: usize) -> Result<(), Full> {
        memory::reserve_lasting(&mut self.tiles, capacity)?;
        memory::reserve_lasting(&mut self.queue, capacity + 1)?;
        memory::reserve_lasting(&mut self.is_queued, capacity)
    }

    pub fn lengthen(&mut self, end: usize) {
        self.tiles.resize(end, Tile::default());
        self.queue.resize(end + 1, NOWHERE);
        self.is_queued.resize(end, 0);
    }

    pub fn enqueue(&mut self, id: TileId) {
        if std::mem::replace(&mut self.is_queued[id as usize], 1) == 0 {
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

/// Part of a queue, and all that stepping it touches.
pub struct Batch<'a> {
    pub part: Range<usize>,
    pub links: &'a [Links],
    pub now: &'a mut Half,
    pub next: &'a mut Half,
    pub findings: &'a mut Findings,
}

/// What stepping finds out, besides the cells.
#[derive(Clone, Default)]
pub struct Findings {
    /// Of the tiles in hand, one for each way.
    changes: [Changes; 2],
    /// Each tile whose change needs a neighbour that is missing.
    pub missing_neighbours: Vec<(TileId, Changes)>,
    /// Why a tile that is needed could not be made. Stepping cannot go on without starting over.
    pub shortage: Option<Full>,
}

/// Steps a batch from `phase`, and says what that cost.
pub fn step(kernel: &mut AnyKernel, phase: usize, batch: Batch<'_>) -> u64 {
    match (kernel, phase) {
        (AnyKernel::Life(life), 0) => step_with::<_, false>(life, batch),
        (AnyKernel::Life(life), _) => step_with::<_, true>(life, batch),
        (AnyKernel::Circuit(circuit), 0) => step_with::<_, false>(circuit, batch),
        (AnyKernel::Circuit(circuit), _) => step_with::<_, true>(circuit, batch),
    }
}

fn step_with<K: Kernel, const ODD: bool>(kernel: &mut K, batch: Batch<'_>) -> u64 {
    let cost = kernel.cost() * batch.part.len() as u64;
    let mut work = Some(FromPhase::<K, ODD> { kernel, batch });
    never_inlined(|| work.take().map(on_widest));
    cost
}

struct FromPhase<'a, K, const ODD: bool> {
    kernel: &'a mut K,
    batch: Batch<'a>,
}

impl<K: Kernel, const ODD: bool> VectorWork for FromPhase<'_, K, ODD> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { kernel, batch: Batch { part, links, now, next, findings } } = self;
        let (from, to) = (now.tiles.as_slice(), next.tiles.as_mut_slice());
        let (was_queued, is_queued) = (now.is_queued.as_mut_slice(), next.is_queued.as_mut_slice());
        let (mut rest, queue, mut len) = (&now.queue[part], next.queue.as_mut_slice(), next.len as u32);
        while let [first, others @ ..] = rest {
            // A tile left over fills both ways, and is written twice with the same cells.
            let ids;
            (ids, rest) = match others {
                [second, others @ ..] if V::WAYS == 2 => ([*first, *second], others),
                _ => ([*first; 2], others),
            };
            let reads = [around(from, links, ids[0]), around(from, links, ids[1])];
            kernel.step(&mut Stagger::<V, ODD>::new(
                reads,
                to,
                [ids[0] as usize, ids[1] as usize],
                &mut findings.changes,
            ));

            // No branch here depends on the cells, so this hides behind the next tile's vector work.
            unroll!(WAY in [0, 1] {
                if WAY < V::WAYS {
                    let (seen, readers) = (findings.changes[WAY].seen_by::<ODD>(), links[ids[WAY] as usize]);
                    was_queued[ids[WAY] as usize] = 0;
                    unroll!(LINK in [0, 1, 2, 3] {
                        let flag = &mut is_queued[readers[LINK] as usize];
                        let was = u32::from(*flag);
                        *flag |= seen[LINK] as u8;
                        queue[len as usize] = readers[LINK];
                        len += (was | seen[LINK] as u32) - was;
                    });
                    if is_queued[NOWHERE as usize] != 0 {
                        is_queued[NOWHERE as usize] = 0;
                        len = record_missing_neighbour(&mut queue[..len as usize], ids[WAY], findings, WAY);
                    }
                }
            });
        }
        next.len = len as usize;
    }
}

/// Takes `NOWHERE` back off the end of a queue, and returns the queue's new length.
#[cold]
#[inline(never)]
fn record_missing_neighbour(queue: &mut [TileId], id: TileId, findings: &mut Findings, way: usize) -> u32 {
    let last = queue.len() - 1;
    let place = queue.iter().rposition(|&id| id == NOWHERE).unwrap_or(last);
    queue[place] = queue[last];
    if let Err(full) = memory::push(&mut findings.missing_neighbours, (id, findings.changes[way])) {
        findings.shortage = Some(full);
    }
    last as u32
}

#[inline(always)]
fn around<'a>(tiles: &'a [Tile], links: &[Links], id: TileId) -> [&'a Tile; 4] {
    let [_, across, down, diagonal] = links[id as usize];
    [&tiles[id as usize], &tiles[across as usize], &tiles[down as usize], &tiles[diagonal as usize]]
}
