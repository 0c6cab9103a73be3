//! A tick makes one generation, by stepping each Quad4 on the active list.

use super::{Activity, Phase, Quad3State, QuickLife, SOURCES, substeps};
use crate::Budget;
use crate::budget::never_inlined;
use crate::engines::mesh::TileId;
use crate::explain::Observer;
use crate::memory::Full;

/// Dead Quad4s are freed only this often, and only if there are more than this many, since most come back to life.
const FREE_EVERY: u64 = 128;
pub(super) const FREE_ABOVE: usize = 100;

/// The most Quad4s stepped in one call, and the units of a budget that each costs.
const BATCH: u64 = 1024;
const COST: u64 = 2;

impl QuickLife {
    /// Starts a tick, or carries on with one that the budget cut short.
    pub(super) fn continue_tick(
        &mut self,
        goal: u64,
        budget: &mut Budget,
        observer: &mut impl Observer,
    ) -> Result<(), Full> {
        let unvisited = match self.unvisited {
            Some(unvisited) => unvisited,
            None => self.start_tick(observer)?,
        };
        let count = unvisited.min(budget.left().div_ceil(COST).min(BATCH) as usize);
        let left = unvisited - count;
        // The list is walked from its end. So a Quad4 that is woken, and joins there, first runs in the next tick;
        // and the one that fills the gap when another falls asleep has had its turn.
        never_inlined(|| {
            for place in (left..unvisited).rev() {
                let id = self.list(Activity::Active)[place];
                // Each arm is compiled with its phase's masks as constants.
                match self.phase() {
                    Phase::Even => self.step_quad4(id, Phase::Even, observer),
                    Phase::Odd => self.step_quad4(id, Phase::Odd, observer),
                }
            }
        });
        budget.spend(1 + COST * count as u64);
        self.unvisited = (left > 0).then_some(left);
        if left == 0 {
            self.finish_tick(goal, unvisited == 0);
        }
        Ok(())
    }

    /// Says how many Quad4s there are to step.
    fn start_tick(&self, observer: &mut impl Observer) -> Result<usize, Full> {
        let to_step = self.list(Activity::Active).len();
        observer.note(|recorder| substeps::tick(recorder, self));
        self.shortage.map_or(Ok(to_step), Err)
    }

    fn finish_tick(&mut self, goal: u64, is_all_asleep: bool) {
        // With nothing awake, the even and the odd generation alternate for ever, so the goal is as good as reached.
        let ticks = if is_all_asleep { goal - self.generation } else { 1 };
        self.generation += ticks;
        let quad3s = 4 * self.mesh.len() as u64;
        self.stepped_or_skipped = self.stepped_or_skipped.saturating_add(ticks.saturating_mul(quad3s));
        if (is_all_asleep || self.generation.is_multiple_of(FREE_EVERY)) && self.list(Activity::Dead).len() > FREE_ABOVE
        {
            self.free_dead();
        }
    }

    /// Writes a Quad4's next generation over the one from two ticks ago, and then acts on what it saw.
    #[inline(always)]
    fn step_quad4(&mut self, id: TileId, phase: Phase, observer: &mut impl Observer) {
        observer.note(|recorder| substeps::visit(recorder, self, id));
        let seen = self.step_quad3s(id, phase, observer);
        let was_told_to_stay = std::mem::take(&mut self.quads[id as usize].stay_active);
        if seen == Activity::Active {
            self.quads[id as usize].last_seen = [Activity::Active; 2];
            self.wake_readers(id, phase, observer);
        } else {
            self.quads[id as usize].last_seen[phase as usize] = seen;
            self.sleep_if_settled(id, was_told_to_stay, observer);
        }
    }

    /// Steps those of its four Quad3s that can see a change. Returns the liveliest thing that any of them saw.
    #[inline(always)]
    fn step_quad3s(&mut self, id: TileId, phase: Phase, observer: &mut impl Observer) -> Activity {
        let (around, lookup) = (self.surroundings(id, phase), &self.lookups[phase as usize]);
        let mut next = self.quads[id as usize].generations[phase.other() as usize];
        let (mut liveliest, mut stepped) = (Activity::Dead, 0);
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let seen = around.step_quad3(across, down, &mut next, lookup, observer);
            liveliest = liveliest.min(seen);
            stepped += u64::from(seen == Activity::Active);
        }
        self.stepped += stepped;

        let quad = &mut self.quads[id as usize];
        if std::mem::take(&mut quad.is_edited) {
            next.states = [Quad3State::ALL_ACTIVE; 4];
        }
        quad.generations[phase.other() as usize] = next;
        liveliest
    }

    /// Three neighbours will read an edge or the corner of what was just written. Wakes those whose part is active.
    #[inline(always)]
    fn wake_readers(&mut self, id: TileId, phase: Phase, observer: &mut impl Observer) {
        let written = self.quads[id as usize].generations[phase.other() as usize];
        for (direction, &region) in SOURCES[1..].iter().enumerate() {
            if written.is_active(region, phase.other()) {
                self.wake_neighbour(id, phase, direction);
                observer.note(|recorder| substeps::wake(recorder, self, id, direction));
            }
        }
    }

    /// A Quad4 leaves the active list once both an even and an odd tick have seen no change.
    fn sleep_if_settled(&mut self, id: TileId, was_told_to_stay: bool, observer: &mut impl Observer) {
        let [even, odd] = self.quads[id as usize].last_seen;
        if was_told_to_stay || even.min(odd) == Activity::Active {
            observer.note(|recorder| substeps::stay(recorder, was_told_to_stay));
            return;
        }
        self.lists.move_to(id, even.min(odd));
        observer.note(|recorder| substeps::sleep(recorder, self, id));
    }
}
