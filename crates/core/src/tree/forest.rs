//! The store that keeps each distinct square once.

use std::hint::black_box;
use std::sync::Arc;

use super::collect::Bits;
use super::{EMPTY, Entry, Id, LEAF_LEVEL, Leaf, Root, Tree, View};
use crate::budget::never_inlined;
use crate::kernel::{least_xor, unroll};
use crate::limits::{self, WORLD};
use crate::memory::{self, Full};
use crate::{Map, Result};

/// Leaves and nodes in one arena, children before their parents, found by open addressing.
///
/// A slot of the table is four bytes: an id in the bits that index the table, the hash in the bits above,
/// and on top whether it is a leaf. So most wrong guesses are settled without touching the arena.
#[derive(Clone)]
pub struct Forest {
    pub(super) entries: Vec<Entry>,
    pub(super) is_leaf: Bits,
    slots: Vec<u32>,
    /// While the table is being refilled: its full length, and the first id that is not in it yet.
    unfinished_table: Option<(usize, Id)>,
    /// How many entries there may be before the arena or the table must grow.
    room: usize,
    memory_limit: usize,
}

const LEAF_BIT: u32 = 1 << 31;
const FIRST_SLOTS: usize = 256;

/// From this many slots, refilling the table takes long enough to be worth doing in pieces.
const LARGE_TABLE: usize = 1 << 20;

impl Forest {
    /// How many entries one piece of that work covers. Each costs about a unit of a budget.
    pub(crate) const PIECE: usize = 1 << 12;

    pub fn new(memory_limit: usize) -> Self {
        let (entries, slots) = (vec![Entry::default()], vec![0; FIRST_SLOTS]);
        Self { entries, is_leaf: Bits::zeros(1), slots, unfinished_table: None, room: 1, memory_limit }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + size_of::<u32>() * self.slots.capacity() + self.len() / 8
    }

    pub(super) fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// The most entries that the memory limit allows, and the slots that keep their table at most 5/8 full.
    fn plan(&self) -> (usize, usize) {
        // The extra byte pays for the leaf flags and the collector's own flags.
        let fit = |slots: usize| self.memory_limit.saturating_sub(slots.saturating_mul(4)) / (size_of::<Entry>() + 1);
        let plans =
            (FIRST_SLOTS.ilog2()..=31).map(|bits| 1 << bits).map(|slots| (fit(slots).min(slots / 8 * 5), slots));
        plans.fold((0, FIRST_SLOTS), |best, plan| if plan.0 > best.0 { plan } else { best })
    }

    #[inline]
    pub(crate) fn entry(&self, id: Id) -> &Entry {
        &self.entries[id as usize]
    }

    #[inline]
    pub(crate) fn entry_mut(&mut self, id: Id) -> &mut Entry {
        &mut self.entries[id as usize]
    }

    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.entry(id).children()
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> Leaf {
        Leaf(self.entry(id).0)
    }

    pub fn view(&self, root: Root) -> View<'_> {
        View { entries: &self.entries, root }
    }

    /// The id of a leaf with these cells.
    pub fn add_leaf(&mut self, leaf: Leaf) -> Result<Id> {
        Ok(self.find_leaf(leaf)?)
    }

    /// The id of the node with these quarters (NW, NE, SW, SE), which must be of one level.
    pub fn add_node(&mut self, children: [Id; 4]) -> Result<Id> {
        Ok(self.join(children)?)
    }

    #[inline(never)]
    pub(crate) fn find_leaf(&mut self, leaf: Leaf) -> std::result::Result<Id, Full> {
        if leaf == Leaf::default() {
            return Ok(EMPTY);
        }
        let hash = hash_leaf(&leaf.0);
        self.probe(hash, |entry| entry.0 == leaf.0).or_else(|slot| self.insert(Entry(leaf.0), hash, slot))
    }

    #[inline(always)]
    pub(crate) fn join(&mut self, children: [Id; 4]) -> std::result::Result<Id, Full> {
        self.join_hashed(&children, hash_node(children))
    }

    /// Joins several at once, so that their waits on memory overlap.
    #[inline(always)]
    pub(crate) fn join_all<const N: usize>(&mut self, nodes: &[[Id; 4]; N]) -> std::result::Result<[Id; N], Full> {
        const { assert!(N <= 5) };
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        let mask = self.slots.len() as u32 - 1;
        unroll!(I in [0, 1, 2, 3, 4] { if I < N { hashes[I] = hash_node(nodes[I]) } });
        // Otherwise each hash is worked out just before its load, and the loads lie too far apart to overlap.
        black_box(&mut hashes);
        unroll!(I in [0, 1, 2, 3, 4] { if I < N { ids[I] = self.guess(hashes[I], mask) } });
        let mut wrong = [0; N];
        unroll!(I in [0, 1, 2, 3, 4] { if I < N { wrong[I] = self.entry(ids[I]).difference(nodes[I]) } });
        unroll!(I in [0, 1, 2, 3, 4] {
            if I < N && wrong[I] != 0 {
                ids[I] = self.join_hashed(&nodes[I], hashes[I])?;
            }
        });
        Ok(ids)
    }

    /// The likeliest id for a hash, or `EMPTY`, found without a branch.
    #[inline(always)]
    fn guess(&self, hash: u32, mask: u32) -> Id {
        let Some(&bucket) = self.slots[home(hash, mask) as usize..].first_chunk() else { return EMPTY };
        // A slot with this hash comes out as its id, and any other as something larger.
        let id = least_xor(bucket, hash & !mask);
        id & u32::from(id <= mask).wrapping_neg()
    }

    #[inline(never)]
    fn join_hashed(&mut self, &children: &[Id; 4], hash: u32) -> std::result::Result<Id, Full> {
        let [nw, ne, sw, se] = children;
        if nw | ne | sw | se == EMPTY {
            return Ok(EMPTY);
        }
        let same = |entry: &Entry| entry.difference(children) == 0;
        self.probe(hash, same).or_else(|slot| self.insert(Entry::node(children), hash, slot))
    }

    /// The id of the entry that `same` accepts, or else the free slot where it would go.
    #[inline(always)]
    fn probe(&self, hash: u32, same: impl Fn(&Entry) -> bool) -> std::result::Result<Id, usize> {
        let mask = (self.slots.len() - 1) as u32;
        let mut at = home(hash, mask);
        loop {
            let slot = self.slots[at as usize];
            if slot == 0 {
                return Err(at as usize);
            }
            if slot ^ hash <= mask && same(self.entry(slot & mask)) {
                return Ok(slot & mask);
            }
            at = (at + 1) & mask;
        }
    }

    #[inline(always)]
    fn insert(&mut self, entry: Entry, hash: u32, mut slot: usize) -> std::result::Result<Id, Full> {
        if self.len() >= self.room {
            slot = self.grow(hash)?;
        }
        let id = self.len() as Id;
        self.slots[slot] = hash & !(self.slots.len() as u32 - 1) | id;
        self.entries.push(entry);
        if hash & LEAF_BIT != 0 {
            self.is_leaf.set(id);
        }
        Ok(id)
    }

    /// Makes room for one more entry, and finds the free slot for `hash` again.
    #[cold]
    fn grow(&mut self, hash: u32) -> std::result::Result<usize, Full> {
        let (most, most_slots) = self.plan();
        if self.len() >= self.entries.capacity().min(most) {
            memory::grow(self.len(), most, |capacity| memory::reserve(&mut self.entries, capacity))?;
        }
        if self.len() >= self.slots.len() / 2 && self.slots.len() < most_slots {
            self.enlarge_table()?;
            self.finish_table();
        }
        let table_room = if self.slots.len() < most_slots { self.slots.len() / 2 } else { most };
        let room = table_room.min(self.entries.capacity()).min(most);
        self.is_leaf.widen(room)?;
        self.room = room;
        Ok(self.free_slot(hash))
    }

    #[inline]
    fn free_slot(&self, hash: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut at = home(hash, mask as u32) as usize;
        while self.slots[at] != 0 {
            at = (at + 1) & mask;
        }
        at
    }

    fn enlarge_table(&mut self) -> std::result::Result<(), Full> {
        let factor = if self.slots.len() < LARGE_TABLE { 4 } else { 2 };
        let (count, mut slots) = ((self.slots.len() * factor).min(self.plan().1), Vec::new());
        memory::reserve(&mut slots, count)?;
        (self.slots, self.unfinished_table) = (slots, Some((count, 1)));
        Ok(())
    }

    /// Empties the table. Nothing may be looked up until it is finished again.
    pub(super) fn clear_table(&mut self) {
        self.unfinished_table = Some((self.unfinished_table.map_or(self.slots.len(), |(count, _)| count), 1));
        self.slots.clear();
    }

    pub(crate) fn finish_table(&mut self) {
        while self.unfinished_table.is_some() {
            never_inlined(|| self.fill_some_of_table());
        }
    }

    /// Does one short piece of the work that a large table needs now or soon, and says whether there was any.
    /// Until it says no, or `finish_table` is called, nothing may be looked up.
    pub(crate) fn tend_table(&mut self) -> bool {
        let count = self.slots.len();
        if self.unfinished_table.is_some() {
            never_inlined(|| self.fill_some_of_table());
            return true;
        }
        count >= LARGE_TABLE && self.len() >= count / 32 * 15 && count < self.plan().1 && self.enlarge_table().is_ok()
    }

    fn fill_some_of_table(&mut self) {
        let Some((count, next)) = self.unfinished_table else { return };
        if self.slots.len() < count {
            return self.slots.resize(count.min(self.slots.len() + 16 * Self::PIECE), 0);
        }
        let end = self.len().min(next as usize + Self::PIECE) as Id;
        self.unfinished_table = (end < self.len() as Id).then_some((count, end));
        let (mask, mut hashes) = (count as u32 - 1, [0; 16]);
        for first in (next..end).step_by(hashes.len()) {
            let (ids, mut touched) = (first..end, 0);
            for (hash, id) in hashes.iter_mut().zip(ids.clone()) {
                let entry = self.entry(id);
                *hash = if self.is_leaf.get(id) { hash_leaf(&entry.0) } else { hash_node(entry.children()) };
            }
            hashes.iter().for_each(|hash| touched |= self.slots[(hash & mask) as usize]);
            // Wasm has no prefetch, so the early loads must seem to be needed.
            black_box(touched);
            for (&hash, id) in hashes.iter().zip(ids) {
                let slot = self.free_slot(hash);
                self.slots[slot] = hash & !mask | id;
            }
        }
    }

    /// Copies another store's tree into this one.
    pub fn import(&mut self, view: View<'_>) -> Result<Root> {
        let mut copies = Vec::new();
        memory::reserve(&mut copies, view.entries.len())?;
        copies.resize(view.entries.len(), EMPTY);
        Ok(Root { id: self.copy(view, view.root.id, view.root.level, &mut copies)?, ..view.root })
    }

    fn copy(&mut self, from: View<'_>, id: Id, level: u32, copies: &mut [Id]) -> std::result::Result<Id, Full> {
        if id != EMPTY && copies[id as usize] == EMPTY {
            copies[id as usize] = if level == LEAF_LEVEL {
                self.find_leaf(from.leaf(id))?
            } else {
                let mut children = from.children(id);
                for child in &mut children {
                    *child = self.copy(from, *child, level - 1, copies)?;
                }
                self.join(children)?
            };
        }
        Ok(copies[id as usize])
    }

    /// Keeps `root` alone, as a tree. Fails if a cell lies past the coordinate limit.
    pub fn into_tree(mut self, root: Root) -> Result<Tree> {
        let root = self.trim(root)?;
        if root.level > 62 || self.view(root).bounds().is_some_and(|bounds| !WORLD.covers(bounds)) {
            return Err(limits::past_coordinates());
        }
        self.freeze(root)
    }

    pub(crate) fn freeze(mut self, root: Root) -> Result<Tree> {
        let mut root = self.trim(root)?;
        self.slots = Vec::new();
        self.compact(&mut root.id, &mut [], false);
        let (population, bounds) = (self.population(root), self.view(root).bounds());
        self.entries.shrink_to_fit();
        Ok(Tree { entries: Arc::new(self.entries), root, population, bounds })
    }

    /// Counts only when asked, and remembers the answers in the nodes.
    pub(crate) fn population(&mut self, root: Root) -> u128 {
        self.count(root.id, root.level, &mut Map::default())
    }

    fn count(&mut self, id: Id, level: u32, past_64_bits: &mut Map<Id, u128>) -> u128 {
        if id == EMPTY || level == LEAF_LEVEL {
            return self.leaf(id).population().into();
        }
        match self.entry(id).population() {
            0 => {}
            u64::MAX if !past_64_bits.contains_key(&id) => {}
            u64::MAX => return past_64_bits[&id],
            known => return known.into(),
        }
        let total = self.children(id).into_iter().map(|child| self.count(child, level - 1, past_64_bits)).sum();
        let capped = u64::try_from(total).unwrap_or(u64::MAX);
        if capped == u64::MAX {
            past_64_bits.insert(id, total);
        }
        self.entry_mut(id).set_population(capped);
        total
    }
}

/// Where the search for a hash starts: the first of four slots that one vector can hold.
#[inline(always)]
fn home(hash: u32, mask: u32) -> u32 {
    hash & mask & !3
}

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    low as u64 | (high as u64) << 32
}

/// Two products are enough for ids, which count up and have no pattern in their high bits.
#[inline(always)]
fn hash_node([nw, ne, sw, se]: [Id; 4]) -> u32 {
    let north = pair(nw, ne).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (north.wrapping_add(pair(sw, se).wrapping_mul(0xc2b2_ae3d_27d4_eb4f)) >> 33) as u32
}

/// Sparse leaves differ in a few bits that can be anywhere, so each product's high half is folded back in.
#[inline(always)]
fn hash_leaf(words: &[u32; 8]) -> u32 {
    let mut mixed = 0u64;
    unroll!(I in [0, 2, 4, 6] {
        mixed = (mixed ^ pair(words[I], words[I + 1])).wrapping_mul(0xff51_afd7_ed55_8ccd);
        mixed ^= mixed >> 32;
    });
    (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 33) as u32 | LEAF_BIT
}
