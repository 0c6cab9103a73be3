//! Finding the first of a table's transitions that fits a neighbourhood, 64 at a time.

use super::{Neighbourhood, place};
use crate::memory::{self, Full};

/// The transitions are in blocks of 64. For each cell that the rule reads and each state, a block has a word in which
/// a bit is set if that transition allows that state there. ANDing a word from each cell leaves those that fit.
#[derive(Debug)]
pub struct Matcher {
    places: Vec<usize>,
    states: usize,
    blocks: Vec<u64>,
    results: Vec<u8>,
}

impl Matcher {
    pub fn new(places: Vec<usize>, states: usize) -> Self {
        Self { places, states, blocks: Vec::new(), results: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.results.len()
    }

    pub fn states(&self) -> usize {
        self.states
    }

    /// The cells that it reads.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    /// Of `fitting`, which has a bit for each transition, keeps those that allow `state` at `place`.
    pub fn narrow(&self, fitting: &mut [u64], place: usize, state: u8) {
        let Some(cell) = self.places.iter().position(|&own| own == place) else { return };
        for (word, block) in fitting.iter_mut().zip(self.blocks.chunks_exact(self.block_words())) {
            *word &= block[cell * self.states + usize::from(state)];
        }
    }

    pub fn first_result(&self, fitting: &[u64]) -> Option<u8> {
        let block = fitting.iter().position(|&word| word != 0)?;
        Some(self.results[64 * block + fitting[block].trailing_zeros() as usize])
    }

    fn block_words(&self) -> usize {
        self.places.len() * self.states
    }

    /// `allowed` has the states for each place, in turn.
    pub fn push<'a>(&mut self, allowed: impl Iterator<Item = &'a [u8]>, result: u8) -> Result<(), Full> {
        let (start, bit) = (self.len() / 64 * self.block_words(), 1 << (self.len() % 64));
        self.blocks.try_reserve(self.block_words())?;
        self.blocks.resize(start + self.block_words(), 0);
        for (words, states) in self.blocks[start..].chunks_exact_mut(self.states).zip(allowed) {
            states.iter().for_each(|&state| words[usize::from(state)] |= bit);
        }
        memory::push(&mut self.results, result)
    }

    pub fn next_state(&self, around: Neighbourhood) -> u8 {
        for (number, block) in self.blocks.chunks_exact(self.block_words()).enumerate() {
            let (mut fitting, mut cell) = (u64::MAX, 0);
            while fitting != 0 && cell < self.places.len() {
                fitting &= block[cell * self.states + usize::from(around[self.places[cell]])];
                cell += 1;
            }
            if fitting != 0 {
                return self.results[64 * number + fitting.trailing_zeros() as usize];
            }
        }
        around[place::CENTRE]
    }

    pub fn cost(&self) -> u64 {
        1 + self.len() as u64 / 512
    }
}
