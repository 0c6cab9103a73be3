//! All that StreamLife remembers besides HashLife's own results. It is filed by ids, so a collection ends it.

use std::hash::Hash;

use super::drift::{Headings, Tracks};
use super::pairs::Pair;
use crate::Map;
use crate::memory::Full;
use crate::tree::Id;

#[derive(Clone, Default)]
pub struct Memo {
    /// By a pair and the length of the jump, as its logarithm.
    pub results: Shards<(Pair, u32), Pair>,
    pub unions: Shards<Pair, Id>,
    /// By a node and an axis.
    pub tracks: Shards<(Id, u32), Tracks>,
    /// By id.
    headings: Vec<Option<Headings>>,
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.results.bytes()
            + self.unions.bytes()
            + self.tracks.bytes()
            + size_of::<Option<Headings>>() * self.headings.capacity()
    }

    #[inline(always)]
    pub fn headings(&self, id: Id) -> Option<Headings> {
        self.headings.get(id as usize).copied().flatten()
    }

    pub fn set_headings(&mut self, id: Id, headings: Headings) -> Result<(), Full> {
        if id as usize >= self.headings.len() {
            let length = id as usize + 1;
            self.headings.try_reserve(length - self.headings.len())?;
            self.headings.resize(length, None);
        }
        self.headings[id as usize] = Some(headings);
        Ok(())
    }
}

const SHARDS: usize = 32;

/// A map in several parts. One large map would stop the page for as long as it took to double.
#[derive(Clone)]
pub struct Shards<K, V> {
    maps: [Map<K, V>; SHARDS],
    capacity: usize,
}

impl<K, V> Default for Shards<K, V> {
    fn default() -> Self {
        Self { maps: Default::default(), capacity: 0 }
    }
}

/// The `id` beside a key chooses its part. It must always be the same for one key.
impl<K: Eq + Hash, V: Copy> Shards<K, V> {
    #[inline(always)]
    pub fn get(&self, id: Id, key: &K) -> Option<V> {
        self.maps[id as usize % SHARDS].get(key).copied()
    }

    pub fn insert(&mut self, id: Id, key: K, value: V) -> Result<V, Full> {
        let map = &mut self.maps[id as usize % SHARDS];
        let before = map.capacity();
        map.try_reserve(1)?;
        self.capacity += map.capacity() - before;
        map.insert(key, value);
        Ok(value)
    }

    /// A map keeps an eighth of its slots empty, and a byte for each.
    fn bytes(&self) -> usize {
        self.capacity / 7 * 8 * (size_of::<(K, V)>() + 1)
    }
}
