//! The hot loop: step the queued tiles, and queue those that will see the changes.

use std::ops::Range;

use super::tile::{Changes, Stagger, Tile};
use crate::engines::mesh::{Links, NOWHERE, TileId};
use crate::kernel::{AnyKernel, Job, Kernel, Lanes, on_widest, unroll};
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
    calls: [u32; 4 * BATCH],
    /// The calls that found no tile.
    pub unanswered: Vec<u32>,
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self { changes: [Changes::default(); BATCH], calls: [0; 4 * BATCH], unanswered: Vec::new() })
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
    }
}

#[inline(always)]
fn around<'a>(tiles: &'a [Tile], links: &[Links], id: usize) -> [&'a Tile; 4] {
    let [_, across, down, diagonal] = links[id];
    [&tiles[id], &tiles[across as usize], &tiles[down as usize], &tiles[diagonal as usize]]
}

/// Takes a stepped batch off `now`'s queue, and puts on `next`'s the tiles that will see its changes.
#[inline(never)]
pub fn requeue(
    part: Range<usize>,
    phase: usize,
    now: &mut Half,
    next: &mut Half,
    links: &[Links],
    scratch: &mut Scratch,
) {
    let (ids, was_queued) = (&now.queue[part], now.is_queued.as_mut_slice());
    let (mut index, mut count) = (0, 0);
    while index < ids.len() && index < BATCH {
        let (id, seen) = (ids[index], scratch.changes[index].seen_by(phase));
        was_queued[id as usize] = false;
        unroll!(LINK in [0, 1, 2, 3] {
            scratch.calls[count % (4 * BATCH)] = 4 * id + LINK as u32;
            count += usize::from(seen[LINK]);
        });
        index += 1;
    }

    let (links, queue, is_queued) = (links.as_flattened(), next.queue.as_mut_slice(), next.is_queued.as_mut_slice());
    let (mut calls, mut len) = (&scratch.calls[..count], next.len);
    while let [call, rest @ ..] = calls {
        let id = links[*call as usize];
        if id == NOWHERE {
            note(&mut scratch.unanswered, *call);
        }
        queue[len] = id;
        len += usize::from(!is_queued[id as usize]);
        is_queued[id as usize] = true;
        calls = rest;
    }
    next.len = len;
}

#[cold]
#[inline(never)]
fn note(unanswered: &mut Vec<u32>, call: u32) {
    unanswered.push(call);
}
