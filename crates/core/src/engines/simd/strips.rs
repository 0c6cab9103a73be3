//! Cutting the tiles into strips, by their ids, so that each strip has about as many that are awake.

use std::ops::Range;

use super::set::TILES_PER_WORD;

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

/// Makes `count` strips from those of the last generation, supposing that within each the tiles were evenly spread.
pub fn recut(old: &[Strip], count: usize) -> Vec<Strip> {
    // In units of 1/`count` of a tile, so that a new strip should get `total` of them.
    let total: u64 = old.iter().map(|strip| strip.awake as u64).sum();
    let (mut new, mut start, mut before) = (Vec::with_capacity(count), 0, 0);
    for Strip { words, awake, .. } in old.iter().filter(|strip| strip.awake > 0) {
        let within = (awake * count) as u64;
        while new.len() + 1 < count && (new.len() as u64 + 1) * total <= before + within {
            let wanted = (new.len() as u64 + 1) * total - before;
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
        let mut strips = vec![Strip::default()];
        for _ in 0..6 {
            strips.last_mut().unwrap().words.end = 1000;
            strips.iter_mut().for_each(|strip| strip.awake = awake_in(&strip.words));
            strips = recut(&strips, 8);
            assert!(strips[0].words.start == 0 && strips.is_sorted_by(|a, b| a.words.end == b.words.start));
        }
        let even = awake_in(&(0..1000)) / 8;
        assert!(strips[..7].iter().all(|strip| awake_in(&strip.words).abs_diff(even) < 100));
    }
}
