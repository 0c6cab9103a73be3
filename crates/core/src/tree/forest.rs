//! The store that keeps each distinct square once.

use std::hint::black_box;

use super::arena::Arena;
use super::collect::Flags;
use super::{EMPTY, Entry, Found, Id, LEAF_LEVEL, Leaf, Root, Store, View};
use crate::budget::never_inlined;
use crate::kernel::{least_xor, unroll};
use crate::memory::{self, Full};
use crate::{Budget, Map, Result};

/// Leaves and nodes in one arena, children before their parents, found by open addressing.
///
/// A slot of the table is four bytes: an id in the bits that index the table, the hash in the bits above,
/// and on top whether it is a leaf. So most wrong guesses are settled without touching the arena.
#[derive(Clone)]
pub struct Forest {
    entries: Arena,
    pub(super) flags: Vec<Flags>,
    /// While a collection slides the survivors down: the first id that it has not reached.
    pub(super) slid: Option<Id>,
    slots: Vec<u32>,
    /// While the table is being refilled: its full length, and the first id that is not in it yet.
    unfinished_table: Option<(usize, Id)>,
    /// How many entries there may be before the arena or the table must grow.
    room: usize,
    memory_limit: usize,
    /// An engine's forest must leave headroom, which one that is made to copy or reshape a tree may use.
    is_lasting: bool,
}

const LEAF_BIT: u32 = 1 << 31;
const FIRST_SLOTS: usize = 256;

/// From this many slots, refilling the table takes long enough to be worth doing in pieces.
const LARGE_TABLE: usize = 1 << 20;

impl Forest {
    /// The most units of a budget that one call spends on collecting, or on the table.
    pub(crate) const PIECE: u64 = 1 << 12;

    /// An empty one. `memory_limit` is in bytes.
    pub fn new(memory_limit: usize) -> Self {
        Self {
            entries: Arena::new(),
            flags: vec![Flags::default()],
            slid: None,
            slots: vec![0; FIRST_SLOTS],
            unfinished_table: None,
            room: 0,
            memory_limit,
            is_lasting: false,
        }
    }

    pub(crate) fn lasting(memory_limit: usize) -> Self {
        Self { is_lasting: true, ..Self::new(memory_limit) }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Entry>() * self.len() + size_of::<u32>() * self.slots.capacity() + self.len() / 8 * 3
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// It holds from the next entry on.
    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        (self.memory_limit, self.room) = (bytes, 0);
    }

    /// The most entries that the memory limit allows, and the slots that keep their table at most 5/8 full.
    fn plan(&self) -> (usize, usize) {
        // The extra byte pays for the flags.
        let fit = |slots: usize| self.memory_limit.saturating_sub(slots.saturating_mul(4)) / (size_of::<Entry>() + 1);
        let plans =
            (FIRST_SLOTS.ilog2()..=31).map(|bits| 1 << bits).map(|slots| (fit(slots).min(slots / 8 * 5), slots));
        plans.fold((0, FIRST_SLOTS), |best, plan| if plan.0 > best.0 { plan } else { best })
    }

    #[inline(always)]
    pub(crate) fn entry(&self, id: Id) -> &Entry {
        &self.entries[id]
    }

    #[inline(always)]
    pub(crate) fn entry_mut(&mut self, id: Id) -> &mut Entry {
        &mut self.entries[id]
    }

    #[inline]
    pub(super) fn is_leaf(&self, id: Id) -> bool {
        let (group, bit) = Flags::place(id);
        self.flags[group].is_leaf & bit != 0
    }

    /// For a tree of two states. Entries do not hold their level, so this goes down to a leaf.
    pub(crate) fn level(&self, id: Id) -> u32 {
        let below = |&id: &Id| self.children(id).into_iter().max().filter(|_| !self.is_leaf(id));
        LEAF_LEVEL - 1 + std::iter::successors(Some(id), below).count() as u32
    }

    /// It cannot while ids are moving, or while the table is being refilled.
    pub(crate) fn can_look_up(&self) -> bool {
        !self.is_sliding() && self.unfinished_table.is_none()
    }

    /// Whether it is a node for which HashLife has a result.
    pub(crate) fn has_result(&self, id: Id) -> bool {
        !self.is_leaf(id) && self.entry(id).tag() != 0
    }

    #[inline]
    pub(super) fn set_leaf(&mut self, id: Id) {
        let (group, bit) = Flags::place(id);
        self.flags[group].is_leaf |= bit;
    }

    /// A node's quarters: NW, NE, SW, SE.
    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.entry(id).children()
    }

    /// A leaf's cells.
    #[inline]
    pub fn leaf(&self, id: Id) -> Leaf {
        Leaf(self.entry(id).0)
    }

    /// One tree of the forest, for reading.
    pub fn view(&self, root: Root) -> View<'_> {
        View { store: Store::Forest(self), root: Root { id: self.locate(root.id), ..root } }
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
    pub(crate) fn join_all<const N: usize>(&mut self, nodes: &[[Id; 4]; N]) -> std::result::Result<[Found; N], Full> {
        const { assert!(N <= 5) };
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        let mask = self.slots.len() as u32 - 1;
        unroll!(I in [0, 1, 2, 3, 4] { if I < N { hashes[I] = hash_node(nodes[I]) } });
        // Otherwise each hash is worked out just before its load, and the loads lie too far apart to overlap.
        black_box(&mut hashes);
        unroll!(I in [0, 1, 2, 3, 4] { if I < N { ids[I] = self.guess(hashes[I], mask) } });
        let (mut wrong, mut found) = ([0; N], [Found::unread(EMPTY); N]);
        unroll!(I in [0, 1, 2, 3, 4] {
            if I < N {
                let entry = self.entry(ids[I]);
                (wrong[I], found[I]) = (entry.difference(nodes[I]), Found::at(ids[I], entry));
            }
        });
        unroll!(I in [0, 1, 2, 3, 4] {
            if I < N && wrong[I] != 0 {
                found[I] = Found::unread(self.join_hashed(&nodes[I], hashes[I])?);
            }
        });
        Ok(found)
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
            self.set_leaf(id);
        }
        Ok(id)
    }

    /// Makes room for one more entry, and finds the free slot for `hash` again.
    #[cold]
    fn grow(&mut self, hash: u32) -> std::result::Result<usize, Full> {
        let (most, most_slots) = self.plan();
        if self.len() >= most {
            return Err(Full::Limit);
        }
        if self.len() >= self.slots.len() / 2 && self.slots.len() < most_slots {
            self.enlarge_table()?;
            while self.unfinished_table.is_some() {
                self.tend_table(&mut Budget::new(Self::PIECE));
            }
        }
        if self.len() == self.entries.capacity() {
            let page = Arena::new_page()?;
            self.check_headroom(page.as_slice())?;
            self.entries.add_page(page)?;
        }
        let table_room = if self.slots.len() < most_slots { self.slots.len() / 2 } else { most };
        let room = table_room.min(self.entries.capacity()).min(most);
        while self.flags.len() * Flags::IDS < room {
            memory::push(&mut self.flags, Flags::default())?;
        }
        self.room = room;
        Ok(self.free_slot(hash))
    }

    fn check_headroom<T>(&self, block: &[T]) -> std::result::Result<(), Full> {
        if self.is_lasting { memory::check_headroom(block, self.bytes()) } else { Ok(()) }
    }

    /// Gives back all but the first `len` entries. Nothing may be looked up until the table is finished again.
    pub(super) fn shrink_to(&mut self, len: usize) {
        // The forest is likely to grow as large again, so its table stays, unless that is from a far larger past.
        let count = self.unfinished_table.map_or(self.slots.len(), |(count, _)| count);
        let enough = (4 * self.len().next_power_of_two()).max(LARGE_TABLE);
        if count <= enough || self.replace_table(enough).is_err() {
            self.slots.clear();
            self.unfinished_table = Some((count, 1));
        }
        self.entries.truncate(len);
        self.flags.truncate(len.div_ceil(Flags::IDS));
        self.room = 0;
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
        self.replace_table((self.slots.len() * factor).min(self.plan().1))
    }

    fn replace_table(&mut self, count: usize) -> std::result::Result<(), Full> {
        let mut slots = Vec::new();
        memory::reserve(&mut slots, count)?;
        self.check_headroom(slots.spare_capacity_mut())?;
        (self.slots, self.unfinished_table) = (slots, Some((count, 1)));
        Ok(())
    }

    /// Does some of the work that the table needs now, or that a large one will need soon, and says whether there was
    /// any. Until it says no, nothing may be looked up.
    pub(crate) fn tend_table(&mut self, budget: &mut Budget) -> bool {
        if let Some((count, next)) = self.unfinished_table {
            never_inlined(|| self.fill_table(count, next, budget));
            return true;
        }
        let count = self.slots.len();
        count >= LARGE_TABLE && self.len() >= count / 32 * 15 && count < self.plan().1 && self.enlarge_table().is_ok()
    }

    /// An entry costs a unit of the budget, and so do 64 slots that have to be cleared first.
    fn fill_table(&mut self, count: usize, next: Id, budget: &mut Budget) {
        let affordable = budget.left().min(Self::PIECE) as usize;
        if self.slots.len() < count {
            let more = (count - self.slots.len()).min(64 * affordable);
            budget.spend(more as u64 / 64);
            return self.slots.resize(self.slots.len() + more, 0);
        }
        let end = self.len().min(next as usize + affordable) as Id;
        budget.spend((end - next).into());
        self.unfinished_table = (end < self.len() as Id).then_some((count, end));
        let (mask, mut hashes) = (count as u32 - 1, [0; 16]);
        for first in (next..end).step_by(hashes.len()) {
            let (ids, mut touched) = (first..end, 0);
            for (hash, id) in hashes.iter_mut().zip(ids.clone()) {
                let entry = self.entry(id);
                *hash = if self.is_leaf(id) { hash_leaf(&entry.0) } else { hash_node(entry.children()) };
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
        Ok(self.copy_of(view)?)
    }

    pub(crate) fn copy_of(&mut self, view: View<'_>) -> std::result::Result<Root, Full> {
        let mut copies = view.zeros_by_id()?;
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

    /// Counts only when asked, and remembers the answers in the nodes.
    pub(crate) fn population(&mut self, root: Root) -> u128 {
        self.population_of_leaves(root, LEAF_LEVEL, |leaf| leaf.population())
    }

    pub(crate) fn population_of_leaves(&mut self, root: Root, leaf_level: u32, in_leaf: impl Fn(Leaf) -> u32) -> u128 {
        self.count(self.locate(root.id), root.level - leaf_level, &in_leaf, &mut Map::default())
    }

    fn count(&mut self, id: Id, height: u32, in_leaf: &impl Fn(Leaf) -> u32, past_64_bits: &mut Map<Id, u128>) -> u128 {
        if id == EMPTY || height == 0 {
            return in_leaf(self.leaf(id)).into();
        }
        match self.entry(id).population() {
            0 => {}
            u64::MAX if !past_64_bits.contains_key(&id) => {}
            u64::MAX => return past_64_bits[&id],
            // One more is stored, since a square of History's trail is not empty and yet has no live cell.
            known => return (known - 1).into(),
        }
        let total: u128 = self
            .locate_children(id)
            .into_iter()
            .map(|child| self.count(child, height - 1, in_leaf, past_64_bits))
            .sum();
        let capped = u64::try_from(total + 1).unwrap_or(u64::MAX);
        if capped == u64::MAX {
            memory::remember(past_64_bits, id, total);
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
