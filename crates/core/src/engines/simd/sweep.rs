//! One generation, shared among threads and cut to a budget.
//!
//! A *strip* is a range of tile ids. Each strip lists its tiles that are awake, and steps them. It remembers how far it
//! has got, so a generation can pause anywhere. With one thread there is one strip.
//!
//! A strip writes only to its own tiles, to its own words of the shared sets, and to the flags of the thread that has it.
//! So strips can go in any order, or at once, and the cells are the same.

use std::ops::Range;

use super::batch::{BATCH, Batch};
use super::flags::Flags;
use super::half::Half;
use super::parted::Parted;
use super::set::{TileSet, each_id};
use super::strips::{self, Strip};
use super::tick::Stepper;
use super::tile::Tile;
use crate::budget::never_inlined;
use crate::engines::mesh::{Links, TileId};
use crate::memory::{self, Full};
use crate::{Budget, Rule, crew};

/// Wake flags are scanned a cache line at a time. Noting which lines one tile may touch costs about as much as scanning
/// this many.
const LINES_PER_NOTE: usize = 2;

/// Strips are cut afresh after this many generations.
const BETWEEN_CUTS: u32 = 15;

#[derive(Clone)]
pub struct Sweep {
    /// One for each thread.
    steppers: Vec<Stepper>,
    strips: Vec<Strip>,
    since_cut: u32,
    /// How many tiles the last generation stepped.
    last_awake: usize,
    /// How many threads the strips were cut for, and the most that have taken part at once since then.
    threads: usize,
    at_work: usize,
    is_under_way: bool,
    /// The ids of the tiles to step. A strip whose first tile is `n` writes its list from `queue[n]` on, so no two collide.
    queue: Vec<TileId>,
    /// The tiles that must wake a neighbour which does not exist yet.
    lacking: TileSet,
    /// For each of those, a bit for each neighbour to wake.
    seen_by: Vec<u8>,
}

/// How one call of [`Sweep::work`] is to go.
struct Slice {
    phase: usize,
    threads: usize,
    /// The most tiles that a strip may step.
    most: usize,
    /// Whether the generation starts here, so that each strip must first list its tiles.
    is_new: bool,
}

impl Sweep {
    pub const BYTES_PER_TILE: usize = size_of::<TileId>() + 1;

    pub fn new(rule: &Rule) -> Self {
        Self::with(Stepper::new(rule))
    }

    fn with(stepper: Stepper) -> Self {
        Self {
            steppers: vec![stepper],
            strips: vec![Strip::default()],
            since_cut: 0,
            last_awake: 0,
            threads: 1,
            at_work: 1,
            is_under_way: false,
            queue: vec![0],
            lacking: TileSet::default(),
            seen_by: vec![0],
        }
    }

    /// Gives back its memory, and keeps the rule.
    pub fn clear(&mut self) {
        *self = Self::with(self.steppers.swap_remove(0));
    }

    pub fn reserve(&mut self, capacity: usize) -> Result<(), Full> {
        memory::reserve_lasting(&mut self.queue, capacity)?;
        memory::reserve_lasting(&mut self.seen_by, capacity)?;
        self.lacking.cover(capacity)
    }

    pub fn lengthen(&mut self, end: usize) {
        self.queue.resize(end, 0);
        self.seen_by.resize(end, 0);
    }

    pub fn threads_at_work(&self) -> usize {
        self.at_work.min(crew::size())
    }

    /// The tiles that a generation under way has listed, in order. They are no longer flagged.
    pub fn listed(&self) -> impl Iterator<Item = &[TileId]> {
        let strips = if self.is_under_way { &self.strips[..] } else { &[] };
        strips.iter().map(|strip| &self.queue[strip.ids(self.queue.len())][..strip.awake])
    }

    /// A generation under way will start again. What it has woken stays awake, so no change is forgotten.
    pub fn restart(&mut self, now: &mut Half) {
        self.listed().for_each(|ids| ids.iter().for_each(|&id| now.wake(id)));
        self.is_under_way = false;
    }

    /// Chooses the threads and their strips, going by the last generation.
    #[inline(always)]
    fn plan(&mut self, phase: usize, next: &mut Half) {
        self.last_awake = self.strips.iter().map(|strip| strip.awake).sum();
        let wanted = crew::threads_for(self.last_awake as u64 * self.steppers[0].cost(phase));
        // Without the memory for more, one thread can do it.
        let threads = if wanted > 1 && self.equip(next).is_ok() { wanted } else { 1 };
        self.since_cut += u32::from(threads > 1);
        if threads != self.threads || self.since_cut >= BETWEEN_CUTS {
            (self.strips, self.threads, self.since_cut) = (strips::recut(&self.strips, threads), threads, 0);
            self.at_work = 1;
        }
        if let Some(last) = self.strips.last_mut() {
            last.words.end = next.words();
        }
    }

    /// Gives every thread of the crew a stepper and flags, since even one that was not asked may take a strip.
    fn equip(&mut self, next: &mut Half) -> Result<(), Full> {
        while self.steppers.len() < crew::size() {
            memory::check_room(1 << 17)?;
            self.steppers.push(self.steppers[0].clone());
        }
        next.make_flags(crew::size())
    }

    /// Steps from `now` to `next` for as long as the budget lasts, and says how many tiles that was.
    pub fn work(&mut self, phase: usize, links: &[Links], now: &Half, next: &mut Half, budget: &mut Budget) -> u64 {
        let is_new = !std::mem::replace(&mut self.is_under_way, true);
        if is_new {
            self.plan(phase, next);
            self.strips.iter_mut().for_each(|strip| strip.stepped = 0);
        }
        // The crew may have changed during a pause.
        let is_shared = self.threads > 1 && (is_new || (self.threads <= crew::size() && self.equip(next).is_ok()));
        let threads = if is_shared { self.threads } else { 1 };
        let cost = self.steppers[0].cost(phase);
        // Each thread may spend the whole budget, since they work at once. Strips are unequal, and a thread's first holds over
        // half of its tiles. So allowing each strip half of the budget keeps a thread roughly within it.
        let most = (budget.left().min(1 << 24) as usize).div_ceil(cost as usize * self.strips.len().min(2));

        let stepped = |strips: &[Strip]| strips.iter().map(|strip| strip.stepped as u64).sum::<u64>();
        let before = stepped(&self.strips);
        self.step_strips(Slice { phase, threads, most, is_new }, links, now, next);
        let tiles = stepped(&self.strips) - before;
        budget.spend(1 + tiles * cost / threads as u64);
        tiles
    }

    /// Hands each strip, with its parts of the slices, to a thread.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn step_strips(
        &mut self,
        Slice { phase, threads, most, is_new }: Slice,
        links: &[Links],
        now: &Half,
        next: &mut Half,
    ) {
        let is_dense = self.last_awake * LINES_PER_NOTE >= now.words();
        let generation = Generation { phase, links, from: &now.tiles, lacking: &self.lacking, is_dense };
        let count = self.strips.len();
        let (strips, steppers) = (Parted::new(&mut self.strips), Parted::new(&mut self.steppers));
        let (queue, seen_by) = (Parted::new(&mut self.queue), Parted::new(&mut self.seen_by));
        let (to, woken) = (Parted::new(&mut next.tiles), Parted::new(&mut next.awake));
        let uncounted = &next.uncounted;
        let step_strip = |thread: usize, number: usize| {
            // SAFETY: no two calls at once have the same strip or the same thread, and no two strips overlap.
            let in_hand = unsafe {
                let strip = strips.item(number);
                let ids = strip.ids(links.len());
                StripInHand {
                    strip,
                    first: ids.start,
                    queue: queue.part(ids.clone()),
                    to: to.part(ids.clone()),
                    seen_by: seen_by.part(ids),
                    stepper: steppers.item(thread),
                    woken: woken.item(thread),
                }
            };
            if is_new {
                // SAFETY: no two strips overlap, and nothing else reads `now`'s flags meanwhile.
                in_hand.strip.awake = unsafe { list(in_hand.strip.words.clone(), now, uncounted, in_hand.queue) };
            }
            in_hand.step(&generation, most);
        };
        if threads > 1 {
            self.at_work = self.at_work.max(crew::share(threads, &step_strip));
        } else {
            (0..count).for_each(|number| never_inlined(|| step_strip(0, number)));
        }
    }

    /// Ends the generation if it is all stepped, and says whether any tile was awake in it.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<bool> {
        self.is_under_way = self.strips.iter().any(|strip| strip.stepped < strip.awake);
        (!self.is_under_way).then(|| self.strips.iter().any(|strip| strip.awake > 0))
    }

    /// Between generations: lists the tiles that lacked a neighbour, for [`Self::take_lacking_tile`], and counts them.
    #[inline(always)]
    pub fn list_lacking(&mut self) -> usize {
        let mut count = 0;
        self.lacking.take_all(|id| {
            self.queue[count] = id;
            count += 1;
        });
        count
    }

    /// One of the tiles that were listed, with a bit for each neighbour that it must wake. This clears those bits.
    pub fn take_lacking_tile(&mut self, index: usize) -> (TileId, u8) {
        let id = self.queue[index];
        (id, std::mem::take(&mut self.seen_by[id as usize]))
    }
}

/// Moves the tiles in some `words` from `now`'s flags to the `queue`, and counts them.
///
/// # Safety
/// Nothing else may be using those flags.
#[inline(always)]
#[allow(unsafe_code)]
unsafe fn list(words: Range<usize>, now: &Half, uncounted: &TileSet, queue: &mut [TileId]) -> usize {
    let mut count = 0;
    // SAFETY: that is the caller's promise.
    unsafe {
        Flags::take(
            &now.awake[..now.wakers],
            words,
            #[inline(always)]
            |word, bits| {
                uncounted.add_word(word, bits);
                each_id(
                    word,
                    bits,
                    #[inline(always)]
                    |id| {
                        queue[count] = id;
                        count += 1;
                    },
                );
            },
        );
    }
    count
}

/// What a thread has to itself while it has one strip. Each slice starts at the strip's first tile, whose id is `first`.
struct StripInHand<'a> {
    strip: &'a mut Strip,
    first: usize,
    queue: &'a mut [TileId],
    to: &'a mut [Tile],
    seen_by: &'a mut [u8],
    /// These two are the thread's own.
    stepper: &'a mut Stepper,
    woken: &'a mut Flags,
}

/// What all the strips of a generation share. They add to `lacking`, but never to the same word of it.
struct Generation<'a> {
    phase: usize,
    links: &'a [Links],
    from: &'a [Tile],
    lacking: &'a TileSet,
    /// Whether so many tiles are awake that it is not worth noting which lines of flags they may set.
    is_dense: bool,
}

impl StripInHand<'_> {
    /// Steps up to `most` more of the strip's listed tiles.
    #[inline(always)]
    fn step(self, &Generation { phase, links, from, lacking, is_dense }: &Generation<'_>, most: usize) {
        let Self { strip, first, queue, to, seen_by, stepper, woken } = self;
        let end = strip.awake.min(strip.stepped + most);
        if is_dense {
            woken.note_everywhere();
        } else {
            let readers = queue[strip.stepped..end].iter().flat_map(|&id| links[id as usize]);
            readers.for_each(|reader| woken.note(reader));
        }
        let mut lacks = |id: TileId, links: u8| {
            seen_by[id as usize - first] |= links;
            lacking.add(id);
        };
        while strip.stepped < end {
            let ids = &queue[strip.stepped..end.min(strip.stepped + BATCH)];
            strip.stepped += ids.len();
            stepper.step(phase, Batch { ids, links, from, to, first, woken: woken.bytes(), lacks: &mut lacks });
        }
    }
}
