//! Any other rule: a short program of gates, each applied to a whole square at once.
//!
//! The square in hand stays in eight registers, so most gates cost eight loads and no stores.

use super::life::AddedRow;
use super::synthesis::{self, FIRST_COUNT, FIRST_GATE, Logic, Signal};
use super::{Kernel, Lanes, Rows, Window, unroll};
use crate::rule::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Load,
    Store,
    And,
    Or,
    Xor,
    /// The square in hand, without the operand.
    AndNot,
    /// The operand, without the square in hand.
    NotAnd,
}

/// Where things lie in the scratch space, counted in vectors. Each column has ten, so that the north, middle
/// and south neighbours are the same column read from three starts.
const WEST: usize = 0;
const CENTRE: usize = 10;
const EAST: usize = 20;
const COUNTS: usize = 30;
const SAVED: usize = COUNTS + 4 * 8;

#[derive(Clone)]
pub struct Circuit {
    program: Vec<(Action, u32)>,
    /// Totalistic rules need only the counts and the centre.
    reads_sides: bool,
    scratch: Vec<Rows>,
}

impl Circuit {
    pub fn new(table: Table) -> Self {
        let (gates, output) = synthesis::shortest(table);
        let mut places: Vec<usize> = (0..FIRST_COUNT).map(|cell| [WEST, CENTRE, EAST][cell % 3] + cell / 3).collect();
        places.extend((0..4).map(|bit| COUNTS + 8 * bit));
        let (mut program, mut in_hand, mut free) = (Vec::new(), Signal::MAX, SAVED);
        for (index, gate) in gates.iter().enumerate() {
            let swapped = gate.b == in_hand;
            let (first, second) = if swapped { (gate.b, gate.a) } else { (gate.a, gate.b) };
            if first != in_hand {
                program.push((Action::Load, places[first] as u32));
            }
            let action = match gate.logic {
                Logic::And => Action::And,
                Logic::Or => Action::Or,
                Logic::Xor => Action::Xor,
                Logic::AndNot if swapped => Action::NotAnd,
                Logic::AndNot => Action::AndNot,
            };
            program.push((action, places[second] as u32));
            in_hand = FIRST_GATE + index;
            places.push(free);
            if gates.iter().skip(index + 2).any(|later| later.a == in_hand || later.b == in_hand) {
                program.push((Action::Store, free as u32));
                free += 8;
            }
        }
        if output != in_hand {
            program.push((Action::Load, places[output] as u32));
        }
        let reads_sides =
            program.iter().any(|&(_, place)| !(CENTRE..EAST).contains(&(place as usize)) && (place as usize) < COUNTS);
        Self { program, reads_sides, scratch: vec![Rows::default(); 2 * free] }
    }

    pub fn swap_north_and_south(&mut self) {
        for (_, place) in self.program.iter_mut().filter(|(_, place)| (*place as usize) < COUNTS) {
            *place = *place / 10 * 10 + 2 - *place % 10;
        }
    }
}

#[inline(always)]
fn get<V: Lanes>(scratch: &[Rows], place: usize) -> V {
    V::load(&scratch[place * V::WAYS], &scratch[place * V::WAYS + V::WAYS - 1])
}

#[inline(always)]
fn put<V: Lanes>(scratch: &mut [Rows], place: usize, vector: V) {
    for way in 0..V::WAYS {
        scratch[place * V::WAYS + way] = vector.way(way);
    }
}

#[inline(always)]
fn read_row<V: Lanes, const K: usize>(window: &impl Window<V>, inputs: &mut [Rows], sides: bool) -> AddedRow<V> {
    let trio = window.read::<K>();
    put(inputs, CENTRE + K, trio.centre);
    if sides {
        put(inputs, WEST + K, trio.west);
        put(inputs, EAST + K, trio.east);
    }
    AddedRow::new(trio)
}

impl Kernel for Circuit {
    #[inline(always)]
    fn step<V: Lanes>(&mut self, window: &mut impl Window<V>) {
        let (inputs, sides) = (&mut self.scratch[..SAVED * V::WAYS], self.reads_sides);
        let mut rows = [read_row::<V, 0>(window, inputs, sides), read_row::<V, 1>(window, inputs, sides)];
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
            let ([north, middle], south) = (rows, read_row::<V, { K + 2 }>(window, inputs, sides));
            let (one, [a, b, c, d]) = middle.count(north, south);
            let (odd, even) = ((a.xor(b), c.xor(d)), (a.and(b), c.and(d)));
            put(inputs, COUNTS + K, one);
            put(inputs, COUNTS + 8 + K, odd.0.xor(odd.1));
            put(inputs, COUNTS + 16 + K, even.0.xor(even.1).or(odd.0.and(odd.1)));
            put(inputs, COUNTS + 24 + K, even.0.and(even.1));
            rows = [middle, south];
        });

        let mut hand = [rows[0].centre; 8];
        for &(action, place) in &self.program {
            let operand = &mut self.scratch[place as usize * V::WAYS..][..8 * V::WAYS];
            macro_rules! each {
                (|$held:ident, $other:ident| $gate:expr) => {{
                    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
                        let ($held, $other) = (hand[K], get::<V>(operand, K));
                        hand[K] = $gate;
                    });
                }};
            }
            match action {
                Action::Load => each!(|_held, other| other),
                Action::And => each!(|held, other| held.and(other)),
                Action::Or => each!(|held, other| held.or(other)),
                Action::Xor => each!(|held, other| held.xor(other)),
                Action::AndNot => each!(|held, other| held.and_not(other)),
                Action::NotAnd => each!(|held, other| other.and_not(held)),
                Action::Store => {
                    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { put(operand, K, hand[K]) });
                }
            }
        }
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { window.write::<K>(hand[K]) });
    }

    fn cost(&self) -> u64 {
        1 + (self.program.len() as u64 + 8) / 16
    }
}
