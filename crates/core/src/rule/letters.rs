//! The letters that name the arrangements of each number of neighbours: Hensel's for eight, and o, m and p for six.

use super::cell::{self, E, HEXAGONAL, MOORE, N, NE, NW, S, SE, SW, W};
use crate::Symmetry;

/// One arrangement for each letter, in alphabetical order. Its turns and mirror images share the letter.
const SQUARE_LETTERS: [&[(u8, usize)]; 5] = [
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

/// As in chemistry, two neighbours are ortho (side by side), meta (one apart) or para (opposite).
const HEXAGONAL_LETTERS: [&[(u8, usize)]; 4] = [
    &[],
    &[],
    &[(b'm', N | SE), (b'o', N | E), (b'p', N | S)],
    &[(b'm', N | E | S), (b'o', N | E | SE), (b'p', N | SE | W)],
];

/// A hexagonal cell's neighbours, clockwise.
const RING: [usize; 6] = [N, E, SE, S, W, NW];

/// One of the twelve turns and mirror images of a hexagonal arrangement.
fn turned_on_ring(cells: usize, turn: usize) -> usize {
    let place = |i: usize| if turn < 6 { i + turn } else { turn - i } % 6;
    (0..6).filter(|&i| cells & RING[i] != 0).map(|i| RING[place(i)]).sum()
}

/// One side of a B/S rule.
pub struct Conditions {
    /// The cells that count as neighbours.
    neighbours: usize,
    /// For each count, a bit for each of its letters that is chosen.
    chosen: [u16; 9],
}

impl Conditions {
    pub fn none(neighbours: usize) -> Self {
        Self { neighbours, chosen: [0; 9] }
    }

    /// Where most neighbours live, a letter names the arrangement of the dead ones.
    pub fn letters(&self, count: usize) -> &'static [(u8, usize)] {
        match self.neighbours {
            MOORE => SQUARE_LETTERS[count.min(8 - count)],
            HEXAGONAL => HEXAGONAL_LETTERS[count.min(6 - count)],
            _ => &[],
        }
    }

    fn all(&self, count: usize) -> u16 {
        (1 << self.letters(count).len().max(1)) - 1
    }

    /// Chooses `picked` (all, if there are none), or with `except` all the others. Fails with a letter that `count` lacks.
    pub fn add(&mut self, count: usize, picked: &[u8], except: bool) -> Result<(), u8> {
        let mut chosen = 0;
        for &letter in picked {
            chosen |= 1 << self.letters(count).iter().position(|&(name, _)| name == letter).ok_or(letter)?;
        }
        self.chosen[count] |= if except || picked.is_empty() { self.all(count) ^ chosen } else { chosen };
        Ok(())
    }

    pub fn holds(&self, cells: usize) -> bool {
        let (live, dead) = (self.neighbours & cells, self.neighbours & !cells);
        let count = live.count_ones() as usize;
        let chosen = self.chosen[count];
        if chosen == 0 || chosen == self.all(count) {
            return chosen != 0;
        }
        let fewer = if live.count_ones() > dead.count_ones() { dead } else { live };
        let is_listed = |turned: usize| {
            (0..).zip(self.letters(count)).any(|(i, letter)| letter.1 == turned && chosen >> i & 1 != 0)
        };
        match self.neighbours {
            HEXAGONAL => (0..12).any(|turn| is_listed(turned_on_ring(fewer, turn))),
            _ => Symmetry::all().any(|symmetry| is_listed(cell::turned(fewer, symmetry))),
        }
    }

    /// Writes each count in the shorter of its plain and minus forms.
    pub fn write(&self, name: &mut String) {
        for (count, &chosen) in self.chosen.iter().enumerate().filter(|&(_, &chosen)| chosen != 0) {
            name.push(char::from(b'0' + count as u8));
            let others = self.all(count) ^ chosen;
            // In a tie Golly writes the plain form, but hexagonal rules are published as `2-m`, not as `2op`.
            let cost_of_minus = u32::from(self.neighbours == MOORE);
            let except = others != 0 && others.count_ones() + cost_of_minus < chosen.count_ones();
            if except {
                name.push('-');
            }
            let shown = if except || others == 0 { others } else { chosen };
            let letters = (0..).zip(self.letters(count)).filter(|(i, _)| shown >> i & 1 != 0);
            name.extend(letters.map(|(_, letter)| char::from(letter.0)));
        }
    }
}
