//! Cutting the tiles into strips, by their ids, so that each thread has about as many that are awake.

use std::ops::Range;

use super::set::TILES_PER_WORD;
use crate::crew::PARTS_PER_THREAD;

/// Some tiles that one thread steps. It has a cache line to itself.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Strip {
    /// Its part of every set of tiles.
    pub words: Range<usize>,
    /// How many of its tiles are awake in this generation, and how many of those have been stepped.
    pub awake: usize,
    pub stepped: usize,
}

impl Strip {
    #[inline(always)]
    pub fn ids(&self, end: usize) -> Range<usize> {
        end.min(self.words.start * TILES_PER_WORD)..end.min(self.words.end * TILES_PER_WORD)
    }
}

/// Where each of a thread's strips ends, in sixteenths of its share. The last are small, so that threads which take them
/// from one another finish together.
const ENDS: [u64; PARTS_PER_THREAD] = [10, 13, 15, 16];

/// Makes strips for so many `threads` from those of the last generation, supposing that within each of those the tiles
/// were evenly spread. The very last is left for the caller to extend.
pub fn recut(old: &[Strip], threads: usize) -> Vec<Strip> {
    let count = if threads > 1 { threads * PARTS_PER_THREAD } else { 1 };
    let total: u64 = old.iter().map(|strip| strip.awake as u64).sum();
    let awake_until_end_of = |strip: usize| {
        let sixteenths = 16 * (strip / PARTS_PER_THREAD) as u64 + ENDS[strip % PARTS_PER_THREAD];
        total * sixteenths / (16 * threads as u64)
    };
    let (mut new, mut start, mut before) = (Vec::with_capacity(count), 0, 0);
    for Strip { words, awake, .. } in old.iter().filter(|strip| strip.awake > 0) {
        let within = *awake as u64;
        while new.len() + 1 < count && awake_until_end_of(new.len()) <= before + within {
            let wanted = awake_until_end_of(new.len()) - before;
            let end = words.start + ((words.len() as u64 * wanted + within / 2) / within) as usize;
            new.push(Strip { words: std::mem::replace(&mut start, end)..end, ..Strip::default() });
        }
        before += within;
    }
    new.resize(count, Strip { words: start..start, ..Strip::default() });
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_follow_one_another_and_soon_share_a_crowded_corner_evenly() {
        let awake_in = |words: &Range<usize>| words.clone().map(|word| if word < 900 { word % 2 } else { 64 }).sum();
        let mut strips = vec![Strip { words: 0..1000, ..Strip::default() }];
        for _ in 0..6 {
            strips.iter_mut().for_each(|strip| strip.awake = awake_in(&strip.words));
            strips = recut(&strips, 8);
            strips.last_mut().unwrap().words.end = 1000;
            assert!(strips[0].words.start == 0 && strips.is_sorted_by(|a, b| a.words.end == b.words.start));
        }
        for share in strips.chunks(PARTS_PER_THREAD) {
            let awake: usize = share.iter().map(|strip| awake_in(&strip.words)).sum();
            assert!(awake.abs_diff(awake_in(&(0..1000)) / 8) < 100, "{awake}");
        }
    }
}
