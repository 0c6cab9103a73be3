//! Sixteen cells counted at once, in one word.
//!
//! Each cell is a nibble, with the west cell highest. Bit 0 is the cell, and bits 1 to 3 count its neighbours.

use super::substeps;
use crate::explain::Observer;

/// Bit 0 of every nibble.
pub const CELLS: u64 = 0x1111_1111_1111_1111;

/// A word, and the words to its west and east.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub west: u64,
    pub word: u64,
    pub east: u64,
}

/// Each of these lines a neighbour up with the lowest bit of a cell's count.
impl Row {
    fn west_neighbours(self) -> u64 {
        (self.word >> 3 | self.west << 61) & (CELLS << 1)
    }

    fn straight_neighbours(self) -> u64 {
        self.word << 1
    }

    fn east_neighbours(self) -> u64 {
        self.word << 5 | self.east >> 59
    }
}

/// The eight words that are added to the middle one: NW, N, NE, W, E, SW, S and SE.
#[inline]
pub fn addends([north, middle, south]: [Row; 3]) -> [u64; 8] {
    let [north, middle, south] =
        [north, middle, south].map(|row| [row.west_neighbours(), row.straight_neighbours(), row.east_neighbours()]);
    [north[0], north[1], north[2], middle[0], middle[2], south[0], south[1], south[2]]
}

/// The lowest bit of the count, in each cell that has four neighbours or more.
#[inline]
pub fn crowded(sum: u64) -> u64 {
    sum >> 2 & (CELLS << 1)
}

/// The running sum after each addend.
///
/// Taking the last by exclusive-or would not do: it would add one to a crowded cell whose eighth neighbour is dead.
#[inline]
pub fn running_sums(rows: [Row; 3], observer: &mut impl Observer) -> [u64; 8] {
    let (mut sum, mut sums) = (rows[1].word, [0; 8]);
    for (i, mut addend) in addends(rows).into_iter().enumerate() {
        // An eighth neighbour would carry into the next cell.
        // So a cell that is crowded already does not count it.
        if i == 7 {
            addend &= !crowded(sum);
        }
        sum += addend;
        observer.note(|recorder| substeps::add(recorder, i, addend, sum));
        sums[i] = sum;
    }
    sums
}

/// Which sums live on. Only sums below four neighbours are exact, so only those can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcomes(
    /// Bit `2 * neighbours + cell`.
    pub u8,
);

impl Outcomes {
    const LIFE: Self = Self(0b1110_0000);

    #[inline]
    pub fn next(self, sum: u64) -> u64 {
        let (alive, one, two, crowded) = (sum, sum >> 1, sum >> 2, sum >> 3);
        if self == Self::LIFE {
            return (alive | one) & two & !crowded & CELLS;
        }
        let is = |bits: u64, wanted: u8| if wanted == 0 { !bits } else { bits };
        let living = (0..8).filter(|value| self.0 >> value & 1 != 0);
        living.fold(0, |next, value| next | (is(alive, value & 1) & is(one, value & 2) & is(two, value & 4)))
            & !crowded
            & CELLS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Table, cell};

    /// A single neighbourhood cannot show a carry into the next cell; a strip can.
    #[test]
    fn every_strip_of_three_by_six_steps_as_life() {
        let life = Table::life();
        for strip in 0..1u32 << 18 {
            let alive = |x: i64, y: i64| (0..6).contains(&x) && strip >> (6 * y + x) & 1 != 0;
            // In the middle of the word, then across its west and east ends.
            for first in [5, -3, 13] {
                let word = |y, from: i64| (0..16).fold(0, |word, i| word << 4 | u64::from(alive(from + i - first, y)));
                let rows = [0, 1, 2].map(|y| Row { west: word(y, -16), word: word(y, 0), east: word(y, 16) });
                let next = Outcomes::LIFE.next(running_sums(rows, &mut crate::explain::Unobserved)[7]);
                let lives = |i: i64| life.get(cell::gather(|dx, dy| alive(i - first + dx, 1 + dy)));
                assert_eq!(
                    next,
                    (0..16).fold(0, |word, i| word << 4 | u64::from(lives(i))),
                    "strip {strip:o} at {first}"
                );
            }
        }
    }
}
