//! Michael Abrash's idea: each cell remembers how many live neighbours it has.
//!
//! Counts change far more seldom than they are read. So nothing is ever counted: a birth adds one to eight counts, and
//! a death takes one away. A dead cell with no neighbours is then a zero byte, which one test passes over. Every byte
//! still gets that test, so the time goes with the area.

use super::pages::{PAGE, Pages, Place};
use super::{CellStepper, NEIGHBOURS, Work, substeps};
use crate::engines::{EngineKind, Inside, Start, Stats};
use crate::explain::{Observer, Unobserved};
use crate::memory::{self, Full};
use crate::rule::Totals;
use crate::{Budget, Progress, Rect};

pub(in crate::engines) const START: Start = super::start::<Abrash>;

/// Bit 0 is the cell's state, and bits 4 to 1 are its count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Byte(pub u8);

impl Byte {
    const ALIVE: u8 = 1;
    const ONE_NEIGHBOUR: u8 = 2;

    /// Whether the cell lives now.
    pub fn is_alive(self) -> bool {
        self.0 & Self::ALIVE != 0
    }

    /// Its live neighbours.
    pub fn count(self) -> u8 {
        self.0 / Self::ONE_NEIGHBOUR
    }
}

/// The engine that keeps a byte for each cell.
#[derive(Clone)]
pub struct Abrash {
    rule: Totals,
    bytes: Pages<Byte>,
    /// How many pages the first pass has scanned, and how many of their bytes were not zero.
    scanned: usize,
    visited: usize,
    /// Abrash scans a copy of the board while he changes the original. A list does the same job.
    will_change: Vec<Place>,
}

impl Abrash {
    /// What is stored for a cell.
    pub fn byte(&self, x: i64, y: i64) -> Byte {
        self.bytes.get(x, y)
    }

    /// Shows `each` the bytes that are not zero in `area`, and some around it.
    pub fn each_byte(&self, area: Rect, each: &mut dyn FnMut((i64, i64), Byte)) {
        self.bytes.each(area, each);
    }

    /// Whether the rule gives such a cell life in the next generation.
    pub fn will_live(&self, byte: Byte) -> bool {
        self.rule.lives(byte.is_alive(), byte.count())
    }

    fn make_room_around(&mut self, place: Place) -> Result<(), Full> {
        NEIGHBOURS.into_iter().try_for_each(|step| self.bytes.obtain_beside(place, step))
    }

    /// Lists the cell if its byte says that it will change.
    fn scan(&mut self, place: Place, observer: &mut impl Observer) -> Result<(), Full> {
        let byte = self.bytes[place];
        if byte == Byte(0) {
            observer.note(|recorder| substeps::abrash_skip(recorder, self.bytes.position(place)));
            return Ok(());
        }
        let lives = self.will_live(byte);
        observer.note(|it| substeps::abrash_look(it, self.bytes.position(place), byte, lives, self.will_change.len()));
        if lives != byte.is_alive() {
            self.make_room_around(place)?;
            memory::push(&mut self.will_change, place)?;
        }
        self.visited += 1;
        Ok(())
    }

    /// Flips a cell, and keeps the eight counts around it true.
    fn toggle(&mut self, place: Place, observer: &mut impl Observer) {
        self.bytes[place].0 ^= Byte::ALIVE;
        observer.note(|recorder| substeps::abrash_flip(recorder, self.bytes.position(place), self.bytes[place]));
        let is_born = self.bytes[place].is_alive();
        for step in NEIGHBOURS {
            let next_to = self.bytes.beside(place, step);
            let Byte(byte) = &mut self.bytes[next_to];
            *byte = if is_born { *byte + Byte::ONE_NEIGHBOUR } else { *byte - Byte::ONE_NEIGHBOUR };
            observer.note(|it| substeps::abrash_adjust(it, self.bytes.position(next_to), self.bytes[next_to], is_born));
        }
    }
}

impl CellStepper for Abrash {
    fn new(rule: Totals, memory_limit: usize) -> Self {
        Self { rule, bytes: Pages::new(1, memory_limit), scanned: 0, visited: 0, will_change: Vec::new() }
    }

    fn decide(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Result<Progress, Full> {
        while let Some(page) = self.bytes.page(self.scanned) {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            for place in page {
                self.scan(place, observer)?;
            }
            self.scanned += 1;
            budget.spend(PAGE as u64 / 8);
        }
        Ok(Progress::Arrived)
    }

    fn change(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Work {
        let (visited, changes) = (self.visited, self.will_change.len());
        let work = Work { visited, skipped: self.bytes.len() - visited, has_changed: changes > 0 };
        for i in 0..changes {
            self.toggle(self.will_change[i], observer);
        }
        self.start_again();
        self.bytes.drop_empty_now_and_then();
        budget.spend(1 + changes as u64);
        work
    }

    fn flip(&mut self, x: i64, y: i64) -> Result<(), Full> {
        self.start_again();
        let place = self.bytes.obtain(x, y)?;
        self.make_room_around(place)?;
        self.toggle(place, &mut Unobserved);
        Ok(())
    }

    fn start_again(&mut self) {
        (self.scanned, self.visited) = (0, 0);
        self.will_change.clear();
    }

    fn tidy(&mut self) {
        self.start_again();
        self.bytes.drop_empty();
    }

    fn each_live(&self, area: Rect, each: &mut dyn FnMut(i64, i64)) {
        self.bytes.each(area, &mut |(x, y), byte| {
            if byte.is_alive() {
                each(x, y);
            }
        });
    }

    fn stats(&self) -> Stats {
        let (bytes, quads_awake) = (self.bytes.bytes() as u64, self.bytes.len() as u64 / 64);
        Stats { working: EngineKind::Abrash, bytes, quads_awake, ..Stats::default() }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Abrash(self)
    }
}
