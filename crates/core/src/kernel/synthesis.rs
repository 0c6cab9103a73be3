//! Finding a short circuit for a rule's table.
//!
//! Each step asks for a signal that is on for one set of neighbourhoods and off for another, and free for the
//! rest. That freedom grows as the search goes down, which is what keeps circuits short. No gate inverts, and
//! none needs to: every table here leaves empty space empty.

use crate::Random;
use crate::rule::{Table, cell};

/// Signals 0 to 8 are the cells in reading order, and the next four are the neighbour count's bits. Gates follow.
pub type Signal = usize;
pub const FIRST_COUNT: Signal = 9;
pub const FIRST_GATE: Signal = 13;
const CENTRE: Signal = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
    AndNot,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub logic: Logic,
    pub a: Signal,
    pub b: Signal,
}

impl Table {
    #[inline(always)]
    fn with(self, logic: Logic, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self(match logic {
            Logic::And => std::array::from_fn(|i| a[i] & b[i]),
            Logic::Or => std::array::from_fn(|i| a[i] | b[i]),
            Logic::Xor => std::array::from_fn(|i| a[i] ^ b[i]),
            Logic::AndNot => std::array::from_fn(|i| a[i] & !b[i]),
        })
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| !a & b == 0)
    }
}

/// The gates, in order, and the signal that equals `table`.
pub fn shortest(table: Table) -> (Vec<Gate>, Signal) {
    /// Bounds the search to a few milliseconds, counted in signals looked at.
    const EFFORT: usize = 150_000;
    let cells = (0..9).map(|i| Table::from_fn(|cells| cells & (cell::NW >> i) != 0));
    let counts = (0..4).map(|bit| Table::from_fn(|cells| (cells & cell::MOORE).count_ones() >> bit & 1 != 0));
    let inputs: Vec<Table> = cells.chain(counts).collect();

    let (mut random, mut effort) = (Random::new(0), 0);
    let mut best: Option<(Vec<Gate>, Signal)> = None;
    for attempt in 0..96 {
        let mut order = [9, 10, 11, 12, CENTRE, 1, 3, 5, 7, 0, 2, 6, 8];
        for part in [0..5, 5..13] {
            for i in part.clone() {
                order.swap(i, i + random.draw() as usize % (part.end - i));
            }
        }
        // Counts do not help a rule that has few neighbours or no symmetry.
        let order = if attempt % 4 == 3 {
            order.into_iter().filter(|&signal| signal < FIRST_COUNT).collect()
        } else {
            order.to_vec()
        };
        let most = best.as_ref().map_or(usize::MAX, |(gates, _)| gates.len());
        let mut search =
            Search { tables: inputs.clone(), gates: Vec::new(), order, random: Random::new(attempt), most, effort };
        let found = search.find(table, Table([u64::MAX; 8]).with(Logic::AndNot, table));
        effort = search.effort;
        if let Some(output) = found.filter(|_| search.gates.len() < most) {
            best = Some((search.gates, output));
        }
        if effort > EFFORT && attempt >= 3 {
            break;
        }
    }
    best.expect("the first attempt has no bound, so it succeeds")
}

struct Search {
    tables: Vec<Table>,
    gates: Vec<Gate>,
    /// The inputs to split on, first to last.
    order: Vec<Signal>,
    random: Random,
    /// Gives up at this many gates.
    most: usize,
    effort: usize,
}

impl Search {
    fn gate(&mut self, logic: Logic, a: Signal, b: Signal) -> Option<Signal> {
        self.tables.push(self.tables[a].with(logic, self.tables[b]));
        self.gates.push(Gate { logic, a, b });
        (self.gates.len() < self.most).then_some(self.tables.len() - 1)
    }

    fn signals(&mut self, test: &dyn Fn(&Table) -> bool) -> Vec<Signal> {
        self.effort += self.tables.len();
        (0..self.tables.len()).rev().filter(|&signal| test(&self.tables[signal])).collect()
    }

    fn find(&mut self, on: Table, off: Table) -> Option<Signal> {
        let covering = self.signals(&|table| table.includes(&on));
        if let Some(&signal) = covering.iter().find(|&&signal| !self.tables[signal].meets(&off)) {
            return Some(signal);
        }
        let (missing, safe) = (self.signals(&|table| !table.meets(&on)), self.signals(&|table| !table.meets(&off)));
        let all: Vec<Signal> = (0..self.tables.len()).collect();
        let pairs = [
            (Logic::And, &covering, &covering),
            (Logic::AndNot, &covering, &missing),
            (Logic::Or, &safe, &safe),
            (Logic::Xor, &all, &all),
        ];
        for (logic, firsts, seconds) in pairs {
            // Trying every pair of a large circuit would cost more than it saves.
            for &a in firsts.iter().take(24) {
                self.effort += seconds.len();
                let fits = |table: Table| table.includes(&on) && !table.meets(&off);
                if let Some(&b) = seconds.iter().find(|&&b| fits(self.tables[a].with(logic, self.tables[b]))) {
                    return self.gate(logic, a, b);
                }
            }
        }
        self.peel(on, off, [(Logic::And, covering), (Logic::AndNot, missing), (Logic::Or, safe)])
    }

    /// Lets one signal settle as many neighbourhoods as any can by itself, or else splits.
    fn peel(&mut self, on: Table, off: Table, choices: [(Logic, Vec<Signal>); 3]) -> Option<Signal> {
        let size = |table: Table| table.0.iter().map(|word| word.count_ones()).sum::<u32>();
        // Settling only a few is worth a gate in some circuits and not in others.
        let mut least_left = size(on) + size(off) - 1 - (self.random.draw() % 2) as u32 * (size(on) + size(off)) / 4;
        let mut best = None;
        for (logic, signals) in choices {
            for signal in signals {
                let table = self.tables[signal];
                let (on, off) = if logic == Logic::Or {
                    (on.with(Logic::AndNot, table), off)
                } else {
                    (on, off.with(logic, table))
                };
                // What is left must still be off for empty space.
                let off = Table(std::array::from_fn(|i| off.0[i] | u64::from(i == 0)));
                if size(on) + size(off) <= least_left {
                    (least_left, best) = ((size(on) + size(off)).saturating_sub(1), Some((logic, signal, on, off)));
                }
            }
        }
        let Some((logic, signal, on, off)) = best else { return self.split(on, off) };
        let rest = self.find(on, off)?;
        self.gate(logic, rest, signal)
    }

    /// Solves one side of an input first, then corrects that answer where it is wrong on the other.
    fn split(&mut self, on: Table, off: Table) -> Option<Signal> {
        let divides = |table: &Table| table.meets(&on) && !table.includes(&on);
        let Some(input) = self.order.iter().copied().find(|&input| divides(&self.tables[input])) else {
            return self.single_out(on, off);
        };
        let (inside, outside) = if self.random.draw().is_multiple_of(2) {
            (Logic::And, Logic::AndNot)
        } else {
            (Logic::AndNot, Logic::And)
        };
        let part = |table: Table, side: Logic, by: Table| table.with(side, by);
        let (by, empty_space) = (self.tables[input], Table([1, 0, 0, 0, 0, 0, 0, 0]));
        let first = self.find(part(on, inside, by), part(off, inside, by).with(Logic::Or, empty_space))?;
        let answer = self.tables[first];
        let wrong = on.with(Logic::AndNot, answer).with(Logic::Or, off.with(Logic::And, answer));
        if !wrong.meets(&wrong) {
            return Some(first);
        }
        let right = on.with(Logic::Or, off).with(Logic::AndNot, wrong);
        let correction = self.find(wrong, part(right, outside, by).with(Logic::Or, empty_space))?;
        let masked =
            if self.tables[correction].meets(&right) { self.gate(outside, correction, input)? } else { correction };
        self.gate(Logic::Xor, masked, first)
    }

    /// For an `on` of one neighbourhood: requires or forbids each cell that tells it from `off`.
    fn single_out(&mut self, on: Table, off: Table) -> Option<Signal> {
        let Some(mut found) = (0..9).find(|&input| self.tables[input].meets(&on)) else {
            return self.gate(Logic::Xor, CENTRE, CENTRE);
        };
        for input in 0..9 {
            let logic = if self.tables[input].meets(&on) { Logic::And } else { Logic::AndNot };
            let wrong = self.tables[found].with(Logic::And, off);
            if wrong.with(logic, self.tables[input]) != wrong {
                found = self.gate(logic, found, input)?;
            }
        }
        Some(found)
    }
}
