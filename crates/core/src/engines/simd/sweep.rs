//! One generation: each strip lists its tiles that are awake, and steps them. It can pause anywhere.
//!
//! A strip writes only to its own tiles, and to the flags of the thread that has it. So strips can go in any order, or
//! at once, and the cells are the same.

use std::marker::PhantomData;
use std::ops::Range;

use super::flags::Flags;
use super::half::Half;
use super::set::{TileSet, each_id};
use super::strips::{self, Strip};
use super::tick::{BATCH, Batch, Stepper};
use crate::budget::never_inlined;
use crate::engines::mesh::{Links, TileId};
use crate::memory::{self, Full};
use crate::{Budget, Rule, crew};

/// Looking through this many lines of flags costs about as much as noting which lines one tile may have set.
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
    /// How many the strips were cut for, and the most that have taken part at once since.
    threads: usize,
    at_work: usize,
    is_under_way: bool,
    /// Each strip lists its tiles from the place of its own first id.
    queue: Vec<TileId>,
    /// The tiles whose change is seen by a neighbour that is missing, and for each tile a bit for each link that sees it.
    lacking: TileSet,
    seen_by: Vec<u8>,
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
        self.at_work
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
        if cfg!(feature = "threads") && (threads != self.threads || self.since_cut >= BETWEEN_CUTS) {
            (self.strips, self.threads, self.since_cut) = (strips::recut(&self.strips, threads), threads, 0);
            self.at_work = 1;
        }
        if let Some(last) = self.strips.last_mut() {
            last.words.end = next.words();
        }
    }

    /// Any thread of the crew may take a strip, even one that was not asked.
    fn equip(&mut self, next: &mut Half) -> Result<(), Full> {
        while self.steppers.len() < crew::size() {
            memory::check_room(1 << 17)?;
            self.steppers.push(self.steppers[0].clone());
        }
        next.make_flags(crew::size())
    }

    /// Steps from `now` to `next` for as long as the budget lasts, and says how many tiles that was.
    #[allow(unsafe_code)]
    pub fn work(&mut self, phase: usize, links: &[Links], now: &Half, next: &mut Half, budget: &mut Budget) -> u64 {
        let is_new = !std::mem::replace(&mut self.is_under_way, true);
        if is_new {
            self.plan(phase, next);
            self.strips.iter_mut().for_each(|strip| strip.stepped = 0);
        }
        // The crew may have changed during a pause.
        let is_shared = self.threads > 1 && (is_new || (self.threads <= crew::size() && self.equip(next).is_ok()));
        let (threads, count) = (if is_shared { self.threads } else { 1 }, self.strips.len());
        let cost = self.steppers[0].cost(phase);
        // Half of a thread's share is in one strip.
        let most = (budget.left().min(1 << 24) as usize).div_ceil(cost as usize * count.min(2));
        let stepped = |strips: &[Strip]| strips.iter().map(|strip| strip.stepped as u64).sum::<u64>();
        let (before, is_dense) = (stepped(&self.strips), self.last_awake * LINES_PER_NOTE >= now.words());

        let (strips, steppers) = (Parted::new(&mut self.strips), Parted::new(&mut self.steppers));
        let (queue, seen_by) = (Parted::new(&mut self.queue), Parted::new(&mut self.seen_by));
        let (to, woken) = (Parted::new(&mut next.tiles), Parted::new(&mut next.awake));
        let (uncounted, lacking) = (&next.uncounted, &self.lacking);
        let step_strip = |thread: usize, number: usize| {
            // SAFETY: no two calls at once have the same strip or the same thread, and no two strips overlap.
            let (strip, stepper, woken, to, queue, seen_by) = unsafe {
                let (strip, stepper, woken) = (strips.item(number), steppers.item(thread), woken.item(thread));
                let ids = strip.ids(links.len());
                (strip, stepper, woken, to.part(ids.clone()), queue.part(ids.clone()), seen_by.part(ids))
            };
            if is_new {
                // SAFETY: no two strips overlap, and nothing else reads `now`'s flags meanwhile.
                strip.awake = unsafe { list(strip.words.clone(), now, uncounted, queue) };
            }
            let (first, end) = (strip.ids(links.len()).start, strip.awake.min(strip.stepped + most));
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
                let woken = woken.bytes();
                stepper.step(phase, Batch { ids, links, from: &now.tiles, to, first, woken, lacks: &mut lacks });
            }
        };
        if cfg!(feature = "threads") && is_shared {
            self.at_work = self.at_work.max(crew::share(threads, &step_strip));
        } else {
            (0..count).for_each(|number| never_inlined(|| step_strip(0, number)));
        }

        let tiles = stepped(&self.strips) - before;
        budget.spend(1 + tiles * cost / threads as u64);
        tiles
    }

    /// Ends the generation if it is all stepped, and says whether any tile was awake in it.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<bool> {
        self.is_under_way = self.strips.iter().any(|strip| strip.stepped < strip.awake);
        (!self.is_under_way).then(|| self.strips.iter().any(|strip| strip.awake > 0))
    }

    /// Between generations: lists the tiles that lacked a neighbour, for [`Self::lacking_tile`], and counts them.
    #[inline(always)]
    pub fn list_lacking(&mut self) -> usize {
        let mut count = 0;
        self.lacking.take_all(|id| {
            self.queue[count] = id;
            count += 1;
        });
        count
    }

    /// With a bit for each of its links that saw a change.
    pub fn lacking_tile(&mut self, index: usize) -> (TileId, u8) {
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

/// A slice of which several threads each write a part.
struct Parted<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: an item is only ever reached by one thread at a time, as `part` demands.
#[allow(unsafe_code)]
unsafe impl<T: Send> Sync for Parted<'_, T> {}

impl<'a, T> Parted<'a, T> {
    #[inline(always)]
    fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// # Safety
    /// No two parts that are in use at once may overlap.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn part(&self, Range { start, end }: Range<usize>) -> &'a mut [T] {
        assert!(start <= end && end <= self.len);
        // SAFETY: it lies within the slice, and the caller sees to the rest.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(start), end - start) }
    }

    /// # Safety
    /// As for `part`.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn item(&self, index: usize) -> &'a mut T {
        // SAFETY: that is the caller's promise.
        unsafe { &mut self.part(index..index + 1)[0] }
    }
}
