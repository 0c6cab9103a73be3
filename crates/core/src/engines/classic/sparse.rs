//! A set of live cells, and a list of the last generation's births and deaths.
//!
//! A cell can change only if something in its neighbourhood has just changed. So only those cells are looked at, and
//! empty space and still lifes cost nothing. The price is that every look at a cell is a lookup in a hash table.

use super::{CellStepper, NEIGHBOURS, Work, substeps};
use crate::engines::{EngineKind, Inside, Start, Stats};
use crate::explain::Observer;
use crate::memory::{self, Full};
use crate::rule::Totals;
use crate::{Budget, Progress, Rect, Set};

pub(in crate::engines) const START: Start = super::start::<Sparse>;

type Cell = (i64, i64);

/// A hash set is at least 7/16 full.
const BYTES_IN_A_SET: usize = size_of::<Cell>() * 5 / 2;

/// The engine that stores only the live cells, and their neighbours' counts.
#[derive(Clone)]
pub struct Sparse {
    rule: Totals,
    live: Set<Cell>,
    /// The cells that were born, died or were edited since the generation before.
    changed: Vec<Cell>,
    /// How many of those the first pass has looked around.
    done: usize,
    /// So that a cell beside several changes is looked at only once.
    looked_at: Set<Cell>,
    will_change: Vec<Cell>,
    memory_limit: usize,
}

/// A cell, and then its neighbours.
pub fn with_neighbours((x, y): Cell) -> impl Iterator<Item = Cell> {
    [(0, 0)].into_iter().chain(NEIGHBOURS).map(move |(dx, dy)| (x + dx, y + dy))
}

impl Sparse {
    /// Whether a cell lives now.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.live.contains(&cell)
    }

    /// A cell's live neighbours.
    pub fn count(&self, cell: Cell) -> u8 {
        with_neighbours(cell).skip(1).filter(|&neighbour| self.is_alive(neighbour)).count() as u8
    }

    /// Whether a cell lives in the next generation.
    pub fn will_live(&self, cell: Cell) -> bool {
        self.rule.lives(self.is_alive(cell), self.count(cell))
    }

    /// The cells that the last generation changed.
    pub fn changed(&self) -> &[Cell] {
        &self.changed
    }

    /// Lists the cells beside a change that will change in their turn.
    fn look_around(&mut self, change: Cell, observer: &mut impl Observer) {
        let cells = with_neighbours(change);
        observer.note(|recorder| substeps::sparse_change(recorder, change, self.lists()));
        for cell in cells {
            if !self.looked_at.insert(cell) {
                observer.note(|recorder| substeps::sparse_again(recorder, cell));
                continue;
            }
            let lives = self.will_live(cell);
            observer.note(|recorder| substeps::sparse_look(recorder, self, cell, lives, self.lists()));
            if lives != self.is_alive(cell) {
                self.will_change.push(cell);
            }
        }
    }

    /// How many changes are still to be looked around, and how many are coming.
    fn lists(&self) -> [usize; 2] {
        [self.changed.len() - self.done, self.will_change.len()]
    }

    fn toggle(&mut self, cell: Cell) {
        if !self.live.remove(&cell) {
            self.live.insert(cell);
        }
    }

    fn bytes(&self) -> usize {
        (self.live.len() + self.looked_at.len()) * BYTES_IN_A_SET
            + (self.changed.len() + self.will_change.len()) * size_of::<Cell>()
    }

    /// Whether the limit allows each of the sets and lists so many more cells.
    fn check_room(&self, cells: usize) -> Result<(), Full> {
        let fits = self.bytes() + cells * (BYTES_IN_A_SET + size_of::<Cell>()) <= self.memory_limit;
        if fits { Ok(()) } else { Err(Full::Limit) }
    }
}

impl CellStepper for Sparse {
    fn new(rule: Totals, memory_limit: usize) -> Self {
        let (live, looked_at) = Default::default();
        Self { rule, live, changed: Vec::new(), done: 0, looked_at, will_change: Vec::new(), memory_limit }
    }

    fn decide(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Result<Progress, Full> {
        while let Some(&change) = self.changed.get(self.done) {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.check_room(9)?;
            self.looked_at.try_reserve(9)?;
            self.will_change.try_reserve(9)?;
            self.look_around(change, observer);
            self.done += 1;
            budget.spend(12);
        }
        self.live.try_reserve(self.will_change.len())?;
        Ok(Progress::Arrived)
    }

    fn change(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Work {
        let live_looked_at = self.looked_at.iter().filter(|&&cell| self.is_alive(cell)).count();
        let (visited, skipped) = (self.looked_at.len(), self.live.len() - live_looked_at);
        std::mem::swap(&mut self.changed, &mut self.will_change);
        for i in 0..self.changed.len() {
            self.toggle(self.changed[i]);
            observer.note(|recorder| substeps::sparse_flip(recorder, self, i));
        }
        self.start_again();
        budget.spend(1 + self.changed.len() as u64);
        Work { visited, skipped, has_changed: !self.changed.is_empty() }
    }

    fn flip(&mut self, x: i64, y: i64) -> Result<(), Full> {
        if self.done > 0 {
            self.start_again();
        }
        if !self.is_alive((x, y)) {
            self.check_room(1)?;
            self.live.try_reserve(1)?;
        }
        memory::push(&mut self.changed, (x, y))?;
        self.toggle((x, y));
        Ok(())
    }

    fn start_again(&mut self) {
        self.done = 0;
        self.looked_at.clear();
        self.will_change.clear();
    }

    fn tidy(&mut self) {
        self.start_again();
        // Whatever changes next is beside a live cell, so those will do in place of a longer list.
        if self.live.len() < self.changed.len() {
            self.changed.clear();
            self.changed.extend(&self.live);
        }
    }

    fn each_live(&self, area: Rect, each: &mut dyn FnMut(i64, i64)) {
        if area.area() < self.live.len() as u128 {
            area.cells().filter(|&cell| self.is_alive(cell)).for_each(|(x, y)| each(x, y));
        } else {
            self.live.iter().filter(|&&(x, y)| area.contains(x, y)).for_each(|&(x, y)| each(x, y));
        }
    }

    fn stats(&self) -> Stats {
        let quads_awake = (9 * self.changed.len() as u64).div_ceil(64);
        Stats { working: EngineKind::Sparse, bytes: self.bytes() as u64, quads_awake, ..Stats::default() }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Sparse(self)
    }
}
