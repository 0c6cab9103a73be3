//! Every tile's even, or odd, generation.

use super::flags::Flags;
use super::set::{TILES_PER_WORD, TileSet};
use super::tile::Tile;
use crate::engines::mesh::TileId;
use crate::memory::{self, Full};

#[derive(Clone)]
pub struct Half {
    pub tiles: Vec<Tile>,
    /// The tiles that must be stepped from this generation. Each thread has flags of its own to set.
    pub awake: Vec<Flags>,
    /// Only so many threads have set any.
    pub wakers: usize,
    /// The tiles that may have changed since `counts` was made.
    pub uncounted: TileSet,
    counts: Vec<u16>,
    population: u64,
}

impl Half {
    pub const BYTES_PER_TILE: usize = size_of::<Tile>() + size_of::<u16>() + 2;

    pub fn new() -> Self {
        let (awake, uncounted) = (vec![Flags::default()], TileSet::default());
        Self { tiles: vec![Tile::default()], awake, wakers: 1, uncounted, counts: vec![0], population: 0 }
    }

    pub fn reserve(&mut self, capacity: usize) -> Result<(), Full> {
        memory::reserve_lasting(&mut self.tiles, capacity)?;
        memory::reserve_lasting(&mut self.counts, capacity)?;
        self.awake[0].cover(capacity)?;
        self.uncounted.cover(capacity)
    }

    pub fn lengthen(&mut self, end: usize) {
        self.tiles.resize(end, Tile::default());
        self.counts.resize(end, 0);
    }

    /// Gives each of so many threads flags to set.
    pub fn make_flags(&mut self, threads: usize) -> Result<(), Full> {
        while self.awake.len() < threads {
            memory::push(&mut self.awake, Flags::default())?;
        }
        self.awake.iter_mut().try_for_each(|flags| flags.cover(self.tiles.len()))?;
        self.wakers = self.awake.len();
        Ok(())
    }

    pub fn words(&self) -> usize {
        self.tiles.len().div_ceil(TILES_PER_WORD)
    }

    pub fn wake(&mut self, id: TileId) {
        self.awake[0].set(id);
    }

    fn awake_in(&self, word: usize) -> u64 {
        self.awake[..self.wakers].iter().fold(0, |bits, flags| bits | flags.bits(word))
    }

    pub fn is_awake(&self, id: TileId) -> bool {
        self.awake_in(id as usize / TILES_PER_WORD) >> (id as usize % TILES_PER_WORD) & 1 != 0
    }

    pub fn count_awake(&self) -> u64 {
        (0..self.words()).map(|word| u64::from(self.awake_in(word).count_ones())).sum()
    }

    /// For when a generation has taken all the tiles that were awake.
    #[inline(always)]
    pub fn mark_asleep(&mut self) {
        self.awake[..std::mem::replace(&mut self.wakers, 1)].iter_mut().for_each(Flags::mark_empty);
    }

    pub fn edit(&mut self, id: TileId) -> &mut Tile {
        self.uncounted.add(id);
        &mut self.tiles[id as usize]
    }

    pub fn erase(&mut self) {
        self.tiles.fill(Tile::default());
        self.counts.fill(0);
        self.population = 0;
    }

    /// It costs what has changed since the last count.
    pub fn population(&mut self) -> u64 {
        self.uncounted.take_all(|id| {
            let count = self.tiles[id as usize].population();
            let before = std::mem::replace(&mut self.counts[id as usize], count as u16);
            self.population = self.population + u64::from(count) - u64::from(before);
        });
        self.population
    }
}
