//! Which tiles exist, and who is beside whom. Engines keep each tile's cells in arrays under the same ids.

use crate::memory::{self, Full};
use crate::{Map, Rect};

pub type TileId = u32;

/// Stands for every missing tile, and is always empty.
pub const NOWHERE: TileId = 0;

/// A tile's column and row.
pub type Key = (i64, i64);

/// The neighbours that a tile reads while it steps each phase: E, S, SE from even, and W, N, NW from odd.
/// They are also the ones that read what it has just written.
pub const AHEAD: [[Key; 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

pub fn beside((x, y): Key, (dx, dy): Key) -> Key {
    (x + dx, y + dy)
}

/// A tile itself, then its neighbours in the order of `AHEAD`.
pub type Links = [TileId; 4];

/// The key of an id that is free for reuse.
const VACANT: Key = (i64::MIN, i64::MIN);

#[derive(Clone)]
pub struct Mesh {
    ids: Map<Key, TileId>,
    keys: Vec<Key>,
    /// For each phase and tile.
    links: [Vec<Links>; 2],
    vacant: Vec<TileId>,
    bytes_per_tile: usize,
    pub memory_limit: usize,
}

impl Mesh {
    /// `cell_bytes` is what the engine itself keeps for each tile.
    pub fn new(cell_bytes: usize, memory_limit: usize) -> Self {
        // A map is at least 7/16 full.
        let bytes_per_tile = cell_bytes + size_of::<(Key, [Links; 2], TileId)>() + size_of::<(Key, TileId)>() * 5 / 2;
        let links = [vec![[NOWHERE; 4]], vec![[NOWHERE; 4]]];
        Self { ids: Map::default(), keys: vec![VACANT], links, vacant: Vec::new(), bytes_per_tile, memory_limit }
    }

    /// One with no tiles, and the same limit.
    pub fn emptied(&self) -> Self {
        Self { bytes_per_tile: self.bytes_per_tile, ..Self::new(0, self.memory_limit) }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// The tiles may have two thirds of the limit. Their arrays need the rest as they double, when old and new both exist.
    pub fn most(&self) -> usize {
        (self.memory_limit / 3 * 2 / self.bytes_per_tile).min(TileId::MAX as usize / 4)
    }

    pub fn bytes(&self) -> usize {
        self.keys.len() * self.bytes_per_tile
    }

    pub fn find(&self, key: Key) -> TileId {
        self.ids.get(&key).copied().unwrap_or(NOWHERE)
    }

    pub fn key(&self, id: TileId) -> Key {
        self.keys[id as usize]
    }

    pub fn links(&self, phase: usize) -> &[Links] {
        &self.links[phase]
    }

    /// A tile and its eight neighbours, in reading order.
    #[inline(always)]
    pub fn around(&self, id: TileId) -> [TileId; 9] {
        let (ahead, behind) = (&self.links[0], &self.links[1]);
        let ([_, east, south, south_east], [_, west, north, north_west]) = (ahead[id as usize], behind[id as usize]);
        // No link leads to the other two, but one from a neighbour does.
        let north_east =
            if north == NOWHERE { self.find(beside(self.key(id), (1, -1))) } else { ahead[north as usize][1] };
        let south_west =
            if south == NOWHERE { self.find(beside(self.key(id), (-1, 1))) } else { behind[south as usize][1] };
        [north_west, north, north_east, west, id, east, south_west, south, south_east]
    }

    /// One more than the highest id so far.
    pub fn end(&self) -> TileId {
        self.keys.len() as TileId
    }

    pub fn exists(&self, id: TileId) -> bool {
        self.key(id) != VACANT
    }

    pub fn ids(&self) -> impl Iterator<Item = TileId> {
        (1..self.end()).filter(|&id| self.exists(id))
    }

    /// Calls `each` for the tiles whose keys lie in `keys`, by lookups or by a scan, whichever is shorter.
    pub fn within(&self, keys: Rect, each: &mut dyn FnMut(TileId)) {
        if keys.area() * 8 < self.keys.len() as u128 {
            keys.cells().map(|key| self.find(key)).filter(|&id| id != NOWHERE).for_each(each);
        } else {
            (0..).zip(&self.keys).filter(|&(_, &(x, y))| keys.contains(x, y)).for_each(|(id, _)| each(id));
        }
    }

    /// Adds a tile that is not there. Its id is a vacant one, or else `end()`. `reserve` makes room in the engine's arrays.
    pub fn insert(&mut self, key: Key, reserve: &mut dyn FnMut(usize) -> Result<(), Full>) -> Result<TileId, Full> {
        self.ids.try_reserve(1)?;
        let id = match self.vacant.pop() {
            Some(id) => id,
            None => self.lengthen(reserve)?,
        };
        self.keys[id as usize] = key;
        self.ids.insert(key, id);
        for (phase, directions) in AHEAD.into_iter().enumerate() {
            let [across, down, diagonal] = directions.map(|direction| self.find(beside(key, direction)));
            self.links[phase][id as usize] = [id, across, down, diagonal];
        }
        self.point_neighbours(id, id);
        Ok(id)
    }

    fn lengthen(&mut self, reserve: &mut dyn FnMut(usize) -> Result<(), Full>) -> Result<TileId, Full> {
        // The keys grow last, so every array has at least their capacity.
        if self.keys.len() >= self.keys.capacity().min(self.most()) {
            memory::grow(self.keys.len(), self.most(), &mut |capacity| {
                reserve(capacity)?;
                self.links.iter_mut().try_for_each(|links| memory::reserve_lasting(links, capacity))?;
                memory::reserve_lasting(&mut self.vacant, capacity)?;
                memory::reserve_lasting(&mut self.keys, capacity)
            })?;
        }
        self.links.iter_mut().for_each(|links| links.push([NOWHERE; 4]));
        self.keys.push(VACANT);
        Ok(self.end() - 1)
    }

    pub fn remove(&mut self, id: TileId) {
        self.point_neighbours(id, NOWHERE);
        self.ids.remove(&std::mem::replace(&mut self.keys[id as usize], VACANT));
        self.vacant.push(id);
    }

    fn point_neighbours(&mut self, id: TileId, to: TileId) {
        for phase in 0..2 {
            for (direction, neighbour) in self.links[phase][id as usize].into_iter().enumerate().skip(1) {
                if neighbour != NOWHERE {
                    self.links[1 - phase][neighbour as usize][direction] = to;
                }
            }
        }
    }
}
