//! The hot loop: step the queued tiles, and queue those that will see the changes.
//!
//! `at` and `at_mut` skip bounds checks, of which a tile would need sixteen. That is sound because every id in a queue or
//! a link comes from the mesh, `Simd::wake` lengthens each array here to the mesh's end as soon as it makes a tile,
//! and none ever shrinks. A queue holds each id at most once and has a slot to spare, so its `len` is an index too.
#![allow(unsafe_code)]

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
    /// 0 or 1, for the hot loop to count with.
    pub is_queued: Vec<u8>,
}

impl Half {
    pub const BYTES_PER_TILE: usize = size_of::<Tile>() + size_of::<TileId>() + 1;

    pub fn new() -> Self {
        Self { tiles: vec![Tile::default()], queue: vec![NOWHERE; 2], len: 0, is_queued: vec![0] }
    }

    pub fn reserve(&mut self, capacity: usize) -> Result<(), Full> {
        memory::reserve(&mut self.tiles, capacity)?;
        memory::reserve(&mut self.queue, capacity + 1)?;
        memory::reserve(&mut self.is_queued, capacity)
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
    pub notes: &'a mut Notes,
}

#[derive(Default)]
pub struct Notes {
    /// Of the tiles in hand, one for each way.
    changes: [Changes; 2],
    /// Each tile whose change needs a neighbour that is missing.
    pub lacking: Vec<(TileId, Changes)>,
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
        let cost = self.0.cost() * batch.part.len() as u64;
        on_widest((self, batch));
        cost
    }
}

impl<K: Kernel, const ODD: bool> Job for (&mut FromPhase<K, ODD>, Batch<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (FromPhase(kernel), Batch { part, links, now, next, notes }) = self;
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
            kernel.step(&mut Stagger::<V, ODD>::new(reads, to, [ids[0] as usize, ids[1] as usize], &mut notes.changes));

            // No branch here depends on the cells, so this hides behind the next tile's vector work.
            unroll!(WAY in [0, 1] {
                if WAY < V::WAYS {
                    let (seen, readers) = (notes.changes[WAY].seen_by::<ODD>(), *at(links, ids[WAY]));
                    *at_mut(was_queued, ids[WAY]) = 0;
                    unroll!(LINK in [0, 1, 2, 3] {
                        let flag = at_mut(is_queued, readers[LINK]);
                        let was = u32::from(*flag);
                        *flag |= seen[LINK] as u8;
                        *at_mut(queue, len) = readers[LINK];
                        len += (was | seen[LINK] as u32) - was;
                    });
                    if *at(is_queued, NOWHERE) != 0 {
                        *at_mut(is_queued, NOWHERE) = 0;
                        len = note_lack(&mut queue[..len as usize], ids[WAY], notes, WAY);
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
fn note_lack(queue: &mut [TileId], id: TileId, notes: &mut Notes, way: usize) -> u32 {
    let last = queue.len() - 1;
    let place = queue.iter().rposition(|&id| id == NOWHERE).unwrap_or(last);
    queue[place] = queue[last];
    notes.lacking.push((id, notes.changes[way]));
    last as u32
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
