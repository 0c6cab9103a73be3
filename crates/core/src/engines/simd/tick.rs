//! The hot loop: step the queued tiles, and queue those that will see the changes.
//!
//! `at` and `at_mut` skip bounds checks, which cost a tenth of the time. That is sound because every id in a queue or
//! a link comes from the mesh, `Simd::wake` lengthens each array here to the mesh's end as soon as it makes a tile,
//! and none ever shrinks. A queue holds each id but `NOWHERE` at most once, so its `len` is an index too.
#![allow(unsafe_code)]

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
    /// The calls that found no tile: in this batch, and in this generation.
    lacking: [u32; 4 * BATCH],
    pub unanswered: Vec<u32>,
}

impl Scratch {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            changes: [Changes::default(); BATCH],
            calls: [0; 4 * BATCH + 4],
            called: 0, lacking: [0; 4 * BATCH],
            unanswered: Vec::new(),
        })
    }
}

/// Part of a queue, and all that stepping it touches.
pub struct Batch<'a> {
    pub ids: &'a [TileId],
    pub was_queued: &'a mut [bool],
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
        let (FromPhase(kernel), Batch { ids, was_queued, links, from, to, scratch }) = self;
        let (mut rest, mut changes) = (ids, scratch.changes.as_mut_slice());
        while let [first, others @ ..] = rest {
            // A tile left over fills both ways, and is written twice with the same cells.
            let (last, others) = if V::WAYS == 1 { (first, others) } else { others.split_first().unwrap_or((first, others)) };
            let Some((noted, unused)) = std::mem::take(&mut changes).split_at_mut_checked(V::WAYS) else { break };
            let reads = [around(from, links, *first), around(from, links, *last)];
            kernel.step(&mut Stagger::<V, ODD>::new(reads, to, [*first as usize, *last as usize], noted));
            (rest, changes) = (others, unused);
        }
        list_calls::<ODD>(ids, was_queued, scratch);
    }
}

#[inline(always)]
fn around<'a>(tiles: &'a [Tile], links: &[Links], id: TileId) -> [&'a Tile; 4] {
    let [_, across, down, diagonal] = *at(links, id);
    [at(tiles, id), at(tiles, across), at(tiles, down), at(tiles, diagonal)]
}

#[inline(always)]
fn at<T>(items: &[T], index: u32) -> &T {
    debug_assert!((index as usize) < items.len());
    // SAFETY: see the top of this file.
    unsafe { items.get_unchecked(index as usize) }
}

#[inline(always)]
fn at_mut<T>(items: &mut [T], index: u32) -> &mut T {
    debug_assert!((index as usize) < items.len());
    // SAFETY: see the top of this file.
    unsafe { items.get_unchecked_mut(index as usize) }
}

/// Lists the calls that a stepped batch makes, and takes its tiles off their queue.
#[inline(never)]
fn list_calls<const ODD: bool>(mut ids: &[TileId], was_queued: &mut [bool], scratch: &mut Scratch) {
    let (mut changes, mut count) = (scratch.changes.as_slice(), 0);
    while let ([id, later @ ..], [change, others @ ..]) = (ids, changes) {
        let (own, [any, across, down, diagonal]) = (4 * id, change.seen_by::<ODD>());
        *at_mut(was_queued, *id) = false;
        // Each change implies the tile's own, and the diagonal's implies all, so the calls are a prefix of these.
        let calls = &mut scratch.calls[count % (4 * BATCH)..];
        (calls[0], calls[1], calls[2], calls[3]) = (own, own + 2 - across as u32, own + 2, own + 3);
        count += any as usize + across as usize + down as usize + diagonal as usize;
        (ids, changes) = (later, others);
    }
    scratch.called = count;
}

/// Queues the tiles that a stepped batch has called for.
#[inline(always)]
pub fn answer_calls(next: &mut Half, links: &[Links], scratch: &mut Scratch) {
    let (all, links) = (&scratch.calls[..scratch.called], links.as_flattened());
    let (queue, is_queued) = (next.queue.as_mut_slice(), next.is_queued.as_mut_slice());
    let (mut calls, mut len, mut lacked) = (all, next.len as u32, 0);
    while let [call, rest @ ..] = calls {
        let id = *at(links, *call);
        *at_mut(queue, len) = id;
        len += u32::from(!*at(is_queued, id));
        *at_mut(is_queued, id) = true;
        calls = rest;
        if id == NOWHERE {
            scratch.lacking[lacked % (4 * BATCH)] = *call;
            lacked += 1;
        }
    }
    next.len = len as usize;
    if lacked > 0 {
        scratch.unanswered.extend_from_slice(&scratch.lacking[..lacked]);
    }
}
