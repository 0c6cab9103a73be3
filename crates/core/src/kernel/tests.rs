use super::*;
use crate::rule::{NAMED_RULES, cell};
use crate::{Random, Rule};

/// Steps a square whose rows wrap round, and beyond whose sides all is dead.
struct Square<V> {
    now: [V; 8],
    next: [V; 8],
}

impl<V: Lanes> Window<V> for Square<V> {
    fn read<const K: usize>(&self) -> Trio<V> {
        let centre = match K {
            0 => self.now[7].south(self.now[7]),
            9 => self.now[0].north(self.now[0]),
            _ => self.now[K - 1],
        };
        Trio { west: centre.east::<1>(), centre, east: centre.west::<1>() }
    }

    fn write<const K: usize>(&mut self, next: V) {
        self.next[K] = next;
    }
}

struct Check(Table, u64);

impl VectorWork for Check {
    type Output = ();

    fn run<V: Lanes>(self) {
        let Self(table, seed) = self;
        let (mut random, mut kernel) = (Random::new(seed), AnyKernel::new(table));
        for _ in 0..8 {
            let squares: [[u32; 32]; 2] = std::array::from_fn(|_| std::array::from_fn(|_| random.draw() as u32));
            let rows = |way: usize, k: usize| Rows(std::array::from_fn(|j| squares[way][8 * j + k]));
            let now = std::array::from_fn(|k| V::load(&rows(0, k), &rows(1, k)));
            let mut window = Square { now, next: now };
            match &mut kernel {
                AnyKernel::Life(kernel) => kernel.step(&mut window),
                AnyKernel::Circuit(kernel) => kernel.step(&mut window),
            }
            for (way, square) in squares.iter().enumerate().take(V::WAYS) {
                for (x, y) in crate::Rect::square(0, 0, 32).cells() {
                    let alive =
                        |dx, dy| (0..32).contains(&(x + dx)) && square[(y + dy) as usize % 32] >> (x + dx) & 1 != 0;
                    let stepped = window.next[y as usize % 8].way(way).0[y as usize / 8] >> x & 1 != 0;
                    assert_eq!(stepped, table.get(cell::gather(alive)), "{table:?} at ({x}, {y})");
                }
            }
        }
    }
}

fn check_every_vector(table: Table, seed: u64) {
    Check(table, seed).run::<Rows>();
    Check(table, seed).run::<Narrow>();
    on_widest(Check(table, seed));
}

#[test]
fn named_rules_step_as_their_tables_say() {
    for text in
        NAMED_RULES.iter().map(|&(_, rule)| rule).chain(["B/S", "B/S012345678", "B2/S34H", "B1/S1V", "W110", "B0/S"])
    {
        for generation in [0, 1] {
            check_every_vector(Rule::parse(text).unwrap().table_at(generation), generation);
        }
    }
}

#[test]
fn arbitrary_tables_step_as_they_say() {
    let mut random = Random::new(7);
    for seed in 0..40 {
        let mut words: [u64; 8] =
            std::array::from_fn(|_| (0..=seed % 8).fold(u64::MAX, |word, _| word & random.draw()));
        words = if seed % 3 == 0 { words.map(|word| !word) } else { words };
        words[0] &= !1;
        check_every_vector(Table(words), seed);
    }
}

#[test]
fn well_known_rules_get_short_circuits() {
    for (text, most) in [("B2/S", 4), ("B36/S23", 7), ("B3678/S34678", 8), ("B3/S2-i34q", 24)] {
        let (gates, _) = synthesis::shortest(Rule::parse(text).unwrap().table_at(0));
        assert!(gates.len() <= most, "{text} took {} gates", gates.len());
    }
}
