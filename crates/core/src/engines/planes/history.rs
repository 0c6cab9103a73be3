//! History: the first plane is the live cells, and runs as in two states. The other two follow from it by logic.

use super::square::{Around, Plane, Vectors};
use super::stepper::{Step, Stepper};
use crate::Rule;
use crate::kernel::AnyKernel;
use crate::rule::Table;

#[derive(Clone)]
pub struct History {
    lives: AnyKernel,
    /// Sets the cells that have any set neighbour.
    touches: AnyKernel,
}

impl History {
    pub fn new(rule: &Rule) -> Self {
        let touches = Table::from_fn(|cells| cells & rule.neighbours() != 0);
        Self { lives: AnyKernel::new(rule.table_at(0)), touches: AnyKernel::new(touches) }
    }
}

impl Stepper for History {
    /// Notes the boundary cells.
    fn take_notes(&self, square: &mut [Plane]) {
        let [_, twos, fours, boundary] = square else { return };
        Vectors::of(twos).and(Vectors::of(fours)).store(boundary);
    }

    fn step(&mut self, around: &Around<'_>, _: Step<'_>, next: &mut [Plane]) -> u64 {
        let ([alive, twos, fours, boundary], [next_alive, next_twos, next_fours, next_boundary]) =
            (around.square(0, 0), next)
        else {
            return 0;
        };
        let mut lives = Vectors::of(&around.nine(0).through(&mut self.lives));
        let (alive, boundary, boundaries) = (Vectors::of(alive), Vectors::of(boundary), around.nine(3));
        if boundaries.0.iter().any(|plane| !plane.is_empty()) {
            let killed = Vectors::of(&boundaries.through(&mut self.touches)).and(alive);
            lives = lives.and_not(killed.or(boundary));
        }
        let (twos, fours) = (Vectors::of(twos), Vectors::of(fours));
        let (marked, start) = (fours.or(twos.and(alive)).and_not(boundary), fours.and(alive));
        let (marked_on, marked_off) = (marked.and(lives).and_not(start), marked.and_not(lives));
        // This takes in the boundary too, which has the same bit.
        let trail = alive.or(twos).and_not(marked).and_not(lives);
        lives.store(next_alive);
        trail.or(marked_on).store(next_twos);
        marked_off.or(start.and(lives)).or(boundary).store(next_fours);
        boundary.store(next_boundary);
        self.lives.cost() + 4
    }
}
