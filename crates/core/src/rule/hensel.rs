//! Hensel's letters, which name the arrangements of each number of neighbours.

use super::cell::{self, E, MOORE, N, NE, NW, S, SE, SW, W};
use crate::Symmetry;

/// One arrangement for each letter, in alphabetical order. Its turns and mirror images share the letter.
const LETTERS: [&[(u8, usize)]; 5] = [
    &[],
    &[(b'c', NE), (b'e', N)],
    &[(b'a', N | NE), (b'c', NE | SE), (b'e', N | E), (b'i', N | S), (b'k', N | SE), (b'n', NE | SW)],
    &[
        (b'a', N | NE | E),
        (b'c', NE | SE | SW),
        (b'e', N | E | S),
        (b'i', NE | E | SE),
        (b'j', N | E | SE),
        (b'k', N | E | SW),
        (b'n', N | NE | SE),
        (b'q', N | NE | SW),
        (b'r', N | NE | S),
        (b'y', N | SE | SW),
    ],
    &[
        (b'a', N | NE | E | SE),
        (b'c', NE | SE | SW | NW),
        (b'e', N | E | S | W),
        (b'i', N | NE | SE | S),
        (b'j', N | E | S | SW),
        (b'k', N | E | SE | SW),
        (b'n', NE | E | SE | SW),
        (b'q', N | NE | E | SW),
        (b'r', N | NE | E | S),
        (b't', N | SE | S | SW),
        (b'w', NE | E | S | SW),
        (b'y', N | NE | SE | SW),
        (b'z', N | NE | S | SW),
    ],
];

/// Above four neighbours, a letter names the arrangement of the dead ones.
fn letters(count: usize) -> &'static [(u8, usize)] {
    LETTERS[count.min(8 - count)]
}

/// One side of a B/S rule: for each count, a bit for each of its letters that is chosen.
#[derive(Clone, Copy, Default)]
pub struct Conditions([u16; 9]);

impl Conditions {
    fn all(count: usize) -> u16 {
        (1 << letters(count).len().max(1)) - 1
    }

    /// Chooses `picked` (all, if there are none), or with `except` all the others. Fails with a letter that `count` lacks.
    pub fn add(&mut self, count: usize, picked: &[u8], except: bool) -> Result<(), u8> {
        let mut chosen = 0;
        for &letter in picked {
            chosen |= 1 << letters(count).iter().position(|&(name, _)| name == letter).ok_or(letter)?;
        }
        self.0[count] |= if except || picked.is_empty() { Self::all(count) ^ chosen } else { chosen };
        Ok(())
    }

    pub fn holds(&self, neighbours: usize) -> bool {
        let count = neighbours.count_ones() as usize;
        let chosen = self.0[count];
        if chosen == 0 || chosen == Self::all(count) {
            return chosen != 0;
        }
        let fewer = if count > 4 { MOORE ^ neighbours } else { neighbours };
        let is_listed =
            |turned: usize| (0..).zip(letters(count)).any(|(i, letter)| letter.1 == turned && chosen >> i & 1 != 0);
        Symmetry::all().any(|symmetry| is_listed(cell::turned(fewer, symmetry)))
    }

    /// Writes each count in the shorter of its plain and minus forms.
    pub fn write(&self, name: &mut String) {
        for (count, &chosen) in self.0.iter().enumerate().filter(|&(_, &chosen)| chosen != 0) {
            name.push(char::from(b'0' + count as u8));
            let others = Self::all(count) ^ chosen;
            let except = others != 0 && others.count_ones() + 1 < chosen.count_ones();
            if except {
                name.push('-');
            }
            let shown = if except || others == 0 { others } else { chosen };
            name.extend(
                (0..).zip(letters(count)).filter(|(i, _)| shown >> i & 1 != 0).map(|(_, letter)| char::from(letter.0)),
            );
        }
    }
}
