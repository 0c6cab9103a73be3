//! The hot loop: step the queued tiles, and queue those that will see the changes.

use std::ops::Range;

use super::tile::{Changes, Stagger, Tile};
use crate::engines::mesh::{Links, NOWHERE, TileId};
use crate::kernel::{AnyKernel, Job, Kernel, Lanes, on_widest};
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

/// The most tiles in a batch. V8 swaps in optimised code only between calls, so the hot loops must return often.
pub const BATCH: usize = 128;

/// What passes between the stages of a batch. Each stage is a loop of its own, with no branch that cells decide,
/// so the processor can overlap one tile with the next.
pub struct Scratch {
    changes: [Changes; BATCH],
    /// Four times a tile's id, plus the place among its links of one that must be stepped next.
    calls: [u32; 4 * BATCH + 4],
    called: usize,
    /// The calls that found no tile.
    pub unanswered: Vec<u32>,
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            changes: [Changes::default(); BATCH],
            calls: [0; 4 * BATCH + 4],
            called: 0,
            unanswered: Vec::new(),
        })
    }
}

/// Part of a queue, and all that stepping it touches.
pub struct Batch<'a> {
    pub ids: &'a [TileId],
    pub links: &'a [Links],
    pub from: &'a [Tile],
    pub to: &'a mut [Tile],
    pub scratch: &'a mut Scratch,
}

/// A kernel, set to step from one phase. Calling it through a table keeps it from being inlined into a loop that
/// never returns.
pub trait Stepper {
    /// Says what that cost.
    fn step(&mut self, batch: Batch<'_>) -> u64;
}

struct FromPhase<K, const ODD: bool>(K);

pub fn stepper<const ODD: bool>(kernel: AnyKernel) -> Box<dyn Stepper> {
    match kernel {
        AnyKernel::Life(life) => Box::new(FromPhase::<_, ODD>(life)),
        AnyKernel::Circuit(circuit) => Box::new(FromPhase::<_, ODD>(circuit)),
    }
}

impl<K: Kernel, const ODD: bool> Stepper for FromPhase<K, ODD> {
    fn step(&mut self, batch: Batch<'_>) -> u64 {
        let cost = self.0.cost() * batch.ids.len() as u64;
        on_widest((self, batch));
        cost
    }
}

impl<K: Kernel, const ODD: bool> Job for (&mut FromPhase<K, ODD>, Batch<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (FromPhase(kernel), Batch { ids, links, from, to, scratch }) = self;
        // One length for all lets one bounds check serve several.
        let (from, to) = (&from[..links.len()], &mut to[..links.len()]);
        let mut first = 0;
        while first < ids.len().min(BATCH) {
            // A tile left over fills both ways, and is written twice with the same cells.
            let last = if first + V::WAYS <= ids.len() { first + V::WAYS - 1 } else { first };
            let pair = [ids[first] as usize, ids[last] as usize];
            let reads = [around(from, links, pair[0]), around(from, links, pair[V::WAYS - 1])];
            let changes = &mut scratch.changes[first..][..V::WAYS];
            kernel.step(&mut Stagger::<V, ODD>::new(reads, to, pair, changes));
            first += V::WAYS;
        }
        list_calls::<ODD>(ids, scratch);
    }
}

#[inline(always)]
fn around<'a>(tiles: &'a [Tile], links: &[Links], id: usize) -> [&'a Tile; 4] {
    let [_, across, down, diagonal] = links[id];
    [&tiles[id], &tiles[across as usize], &tiles[down as usize], &tiles[diagonal as usize]]
}

/// Brings tiles into the cache together, which is faster than waiting for each in turn.
#[inline(never)]
pub fn fetch(mut ids: &[TileId], from: &[Tile], to: &[Tile]) {
    let mut touched = 0;
    while let [id, rest @ ..] = ids {
        let (from, to) = (&from[*id as usize].0, &to[*id as usize].0);
        touched |= from[0].0[0] | from[4].0[0] | to[0].0[0] | to[4].0[0];
        ids = rest;
    }
    // Wasm has no prefetch, so the loads must seem to be needed.
    std::hint::black_box(touched);
}

/// Lists the calls that a stepped batch makes.
#[inline(never)]
fn list_calls<const ODD: bool>(ids: &[TileId], scratch: &mut Scratch) {
    let (mut index, mut count) = (0, 0);
    while index < ids.len() && index < BATCH {
        let (own, [any, across, down, diagonal]) = (4 * ids[index], scratch.changes[index].seen_by::<ODD>());
        // Each change implies the tile's own, and the diagonal's implies all, so the calls are a prefix of these.
        if let Some(calls) = scratch.calls[count % (4 * BATCH)..].first_chunk_mut() {
            *calls = [own, own + 2 - across as u32, own + 2, own + 3];
        }
        count += any as usize + across as usize + down as usize + diagonal as usize;
        index += 1;
    }
    scratch.called = count;
}

/// Queues the tiles that are called for, and says whether any is missing.
#[inline(never)]
fn answer(mut calls: &[u32], links: &[TileId], next: &mut Half) -> bool {
    let (queue, mut len, mut lowest) = (next.queue.as_mut_slice(), next.len, TileId::MAX);
    let is_queued = &mut next.is_queued[..queue.len()];
    while let [call, rest @ ..] = calls {
        let id = links[*call as usize];
        lowest = if id < lowest { id } else { lowest };
        queue[len] = id;
        len += usize::from(!is_queued[id as usize]);
        is_queued[id as usize] = true;
        calls = rest;
    }
    next.len = len;
    lowest == NOWHERE
}

/// Takes a stepped batch off `now`'s queue, and puts on `next`'s the tiles that will see its changes.
#[inline(always)]
pub fn requeue(part: Range<usize>, now: &mut Half, next: &mut Half, links: &[Links], scratch: &mut Scratch) {
    let (mut ids, was_queued) = (&now.queue[part], now.is_queued.as_mut_slice());
    while let [id, rest @ ..] = ids {
        was_queued[*id as usize] = false;
        ids = rest;
    }
    let (calls, links) = (&scratch.calls[..scratch.called], links.as_flattened());
    if answer(calls, links, next) {
        scratch.unanswered.extend(calls.iter().filter(|&&call| links[call as usize] == NOWHERE));
    }
}
