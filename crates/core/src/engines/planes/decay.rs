//! Generations: a two-state kernel says who would live, and a counter in bit planes does the dying.

use super::square::{Around, Plane, Vectors, union};
use super::stepper::{Step, Stepper};
use crate::Rule;
use crate::kernel::AnyKernel;

/// Notes the cells in state 1, which are all that a neighbour counts.
pub fn note_alive(square: &mut [Plane]) {
    let [first, higher @ .., alive] = square else { return };
    Vectors::of(first).and_not(union(higher)).store(alive);
}

/// Adds one to the state of each cell that is born, fails to survive, or is dying. The last state goes to 0.
///
/// It is the sum that is done on paper, a bit at a time with a carry, for 1,024 cells at once.
pub fn decay(now: &[Plane], would_live: &Plane, states: u16, next: &mut [Plane]) {
    let ([now @ .., alive], [next @ .., next_alive]) = (now, next) else { return };
    let (mut carry, mut is_last) = (Vectors::of(would_live), Vectors::of(&Plane::FULL));
    let mut occupied = Vectors::of(alive);
    for (bit, plane) in now.iter().enumerate() {
        occupied = occupied.or(Vectors::of(plane));
        // No state is above the last, so any that has all its bits is it.
        if (states - 1) >> bit & 1 != 0 {
            is_last = is_last.and(Vectors::of(plane));
        }
    }
    let survivors = carry.and(Vectors::of(alive));
    carry.and_not(occupied).or(survivors).store(next_alive);
    carry = carry.or(occupied).and_not(survivors);
    is_last = is_last.and(carry);
    for (now, next) in now.iter().zip(next) {
        Vectors::of(now).xor(carry).and_not(is_last).store(next);
        carry = carry.and(Vectors::of(now));
    }
}

#[derive(Clone)]
pub struct Generations {
    kernel: AnyKernel,
    states: u16,
}

impl Generations {
    pub fn new(rule: &Rule) -> Self {
        Self { kernel: AnyKernel::new(rule.table_at(0)), states: rule.states() }
    }
}

impl Stepper for Generations {
    fn take_notes(&self, square: &mut [Plane]) {
        note_alive(square);
    }

    fn step(&mut self, around: &Around<'_>, _: Step<'_>, next: &mut [Plane]) -> u64 {
        let would_live = around.nine(around.layout.state_planes).through(&mut self.kernel);
        decay(around.square(0, 0), &would_live, self.states, next);
        self.kernel.cost() + next.len() as u64
    }
}
