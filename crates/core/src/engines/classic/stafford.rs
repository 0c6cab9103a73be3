//! David Stafford's algorithm, which won Michael Abrash's contest: stored counts, three cells at a time, and a list of
//! where anything has changed.
//!
//! The first pass goes down the list, and looks up each triplet's next states in a table. The second takes those that
//! differ, looks up what that does to the counts around them, and lists every triplet that it touches for next time.

use super::pages::{Pages, Place};
use super::{CellStepper, Work, substeps};
use crate::engines::{EngineKind, Inside, Start, Stats};
use crate::explain::{Observer, Unobserved};
use crate::memory::{self, Full};
use crate::rule::Totals;
use crate::{Budget, Progress, Rect};

pub(in crate::engines) const START: Start = super::start::<Stafford>;

/// Three cells side by side, numbered 0 to 2 from the west.
///
/// ```text
///  15      14 13 12   11 10 9   8 7 6     5 4 3     2 1 0
///  listed  next       now       count 0   count 1   count 2
/// ```
///
/// A count leaves out the neighbours that are in the triplet, whose states lie right there. That is what brings it down
/// to seven at most, and so to three bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triplet(pub u16);

impl Triplet {
    const LISTED: u16 = 1 << 15;
    const NEXT: u16 = 0b111 << 12;
    const NOW: u16 = 0b111 << 9;
    const NOW_AND_COUNTS: u16 = 0xfff;
    /// One neighbour more, for each cell.
    const ONE: [u16; 3] = [1 << 6, 1 << 3, 1];

    /// Whether it is on the change list.
    pub fn is_listed(self) -> bool {
        self.0 & Self::LISTED != 0
    }

    /// Whether one of its three cells lives now. Cell 0 is the western.
    pub fn is_alive(self, cell: usize) -> bool {
        self.0 >> (11 - cell) & 1 != 0
    }

    /// The same, for the next generation.
    pub fn is_alive_next(self, cell: usize) -> bool {
        self.0 >> (14 - cell) & 1 != 0
    }

    /// As stored.
    pub fn count(self, cell: usize) -> u8 {
        (self.0 / Self::ONE[cell] % 8) as u8
    }

    /// With those inside the triplet.
    pub fn neighbours(self, cell: usize) -> u8 {
        self.count(cell) + (0..3).filter(|&other| cell.abs_diff(other) == 1 && self.is_alive(other)).count() as u8
    }

    /// The six state bits.
    fn transition(self) -> usize {
        usize::from(self.0 >> 9 & 0b111_111)
    }

    /// What to add to it, so that its next states take the place of its present ones.
    fn next_for_now(self) -> u16 {
        ((self.0 & Self::NEXT) >> 3).wrapping_sub(self.0 & Self::NOW)
    }

    pub(super) fn is_changing(self) -> bool {
        self.0 & Self::NEXT != (self.0 & Self::NOW) << 3
    }
}

/// What to add to the triplet that is so many steps east and south. Taking away is adding with a wrap.
type Adjustment = ((i64, i64), u16);

/// All that a transition does to the triplets around.
fn adjustments(transition: u16) -> Vec<Adjustment> {
    let triplet = Triplet(transition << 9);
    let [west, middle, east] =
        [0, 1, 2].map(|cell| i16::from(triplet.is_alive_next(cell)) - i16::from(triplet.is_alive(cell)));
    let add = |counts: [i16; 3]| (0..3).map(|cell| counts[cell] * Triplet::ONE[cell] as i16).sum::<i16>() as u16;
    let in_line = add([west + middle, west + middle + east, middle + east]);
    let (to_the_west, to_the_east) = (add([0, 0, west]), add([east, 0, 0]));
    let rows = (-1..=1).flat_map(|dy| [((-1, dy), to_the_west), ((0, dy), in_line), ((1, dy), to_the_east)]);
    rows.filter(|&(step, amount)| step != (0, 0) && amount != 0).collect()
}

/// The engine that keeps three cells in each 16-bit word.
#[derive(Clone)]
pub struct Stafford {
    /// The next states, by a triplet's low twelve bits.
    next_states: Vec<u16>,
    /// By its six state bits. Stafford generated a routine for each.
    adjustments: Vec<Vec<Adjustment>>,
    triplets: Pages<Triplet>,
    /// The change list: the triplets whose states or counts have changed since they were last looked up.
    list: Vec<Place>,
    /// How many of them the first pass has done.
    done: usize,
    changing: Vec<Place>,
}

impl Stafford {
    /// The one that holds a cell, and that cell's number in it.
    pub fn triplet(&self, x: i64, y: i64) -> (Triplet, usize) {
        (self.triplets.get(x.div_euclid(3), y), x.rem_euclid(3) as usize)
    }

    /// Shows `each` the triplets that are not zero in `area`, and some around it, with each one's west cell.
    pub fn each_triplet(&self, area: Rect, each: &mut dyn FnMut((i64, i64), Triplet)) {
        let columns = Rect { west: area.west.div_euclid(3), east: (area.east + 2).div_euclid(3), ..area };
        self.triplets.each(columns, &mut |(column, y), triplet| each((3 * column, y), triplet));
    }

    /// With its next states filled in.
    pub fn looked_up(&self, Triplet(bits): Triplet) -> Triplet {
        Triplet(bits & !Triplet::NEXT | self.next_states[usize::from(bits & Triplet::NOW_AND_COUNTS)])
    }

    fn make_room_for(&mut self, place: Place, changed: Triplet) -> Result<(), Full> {
        self.adjustments[changed.transition()]
            .iter()
            .try_for_each(|&(step, _)| self.triplets.obtain_beside(place, step))
    }

    /// Fills in a listed triplet's next states, and notes it for the second pass if they differ.
    fn look_up(&mut self, place: Place, observer: &mut impl Observer) -> Result<(), Full> {
        let triplet = self.looked_up(self.triplets[place]);
        observer.note(|recorder| substeps::stafford_look(recorder, self.cells_of(place), triplet, self.lists()));
        self.triplets[place] = triplet;
        if triplet.is_changing() {
            self.make_room_for(place, triplet)?;
            memory::push(&mut self.changing, place)?;
        }
        Ok(())
    }

    /// Makes a triplet's next states its present ones, and adjusts the counts around it.
    fn settle(&mut self, place: Place, observer: &mut impl Observer) {
        let (before, transition) = (self.triplets[place], self.triplets[place].transition());
        self.add(place, before.next_for_now());
        observer.note(|recorder| substeps::stafford_flip(recorder, self.cells_of(place), before, self.list.len()));
        for i in 0..self.adjustments[transition].len() {
            let (step, amount) = self.adjustments[transition][i];
            let other = self.triplets.beside(place, step);
            self.add(other, amount);
            observer.note(|recorder| substeps::stafford_adjust(recorder, self, self.cells_of(other), self.list.len()));
        }
    }

    /// Whatever is added to is listed for the next generation.
    #[inline(always)]
    fn add(&mut self, place: Place, amount: u16) {
        if !self.triplets[place].is_listed() {
            self.list.push(place);
        }
        self.triplets[place].0 = self.triplets[place].0.wrapping_add(amount) | Triplet::LISTED;
    }

    fn cells_of(&self, place: Place) -> Rect {
        let (column, y) = self.triplets.position(place);
        Rect::new(3 * column, y, 3, 1)
    }

    /// How many triplets are still to be looked up, and how many will change.
    fn lists(&self) -> [usize; 2] {
        [self.list.len() - self.done, self.changing.len()]
    }
}

impl CellStepper for Stafford {
    fn new(rule: Totals, memory_limit: usize) -> Self {
        let next_states = (0..=Triplet::NOW_AND_COUNTS).map(Triplet).map(|triplet| {
            let lives = |&cell: &usize| rule.lives(triplet.is_alive(cell), triplet.neighbours(cell));
            (0..3).filter(lives).map(|cell| 1 << (14 - cell)).sum()
        });
        Self {
            next_states: next_states.collect(),
            adjustments: (0..64).map(adjustments).collect(),
            triplets: Pages::new(2, memory_limit),
            list: Vec::new(),
            done: 0,
            changing: Vec::new(),
        }
    }

    fn decide(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Result<Progress, Full> {
        while let Some(&place) = self.list.get(self.done) {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.look_up(place, observer)?;
            budget.spend(1);
            self.done += 1;
        }
        let longest = (9 * self.changing.len()).min(self.triplets.len());
        self.list.try_reserve(longest.saturating_sub(self.list.len()))?;
        Ok(Progress::Arrived)
    }

    fn change(&mut self, budget: &mut Budget, observer: &mut impl Observer) -> Work {
        let (listed, changes) = (self.list.len(), self.changing.len());
        let work = Work { visited: 3 * listed, skipped: 3 * (self.triplets.len() - listed), has_changed: changes > 0 };
        for place in self.list.drain(..) {
            self.triplets[place].0 &= !Triplet::LISTED;
        }
        for i in 0..changes {
            self.settle(self.changing[i], observer);
        }
        self.start_again();
        self.triplets.drop_empty_now_and_then();
        budget.spend(1 + changes as u64);
        work
    }

    fn flip(&mut self, x: i64, y: i64) -> Result<(), Full> {
        self.start_again();
        let place = self.triplets.obtain(x.div_euclid(3), y)?;
        let Triplet(bits) = self.triplets[place];
        let flipped = Triplet(bits & !Triplet::NEXT | ((bits & Triplet::NOW) << 3 ^ 1 << (14 - x.rem_euclid(3))));
        self.make_room_for(place, flipped)?;
        self.list.try_reserve(9)?;
        self.triplets[place] = flipped;
        self.settle(place, &mut Unobserved);
        Ok(())
    }

    fn start_again(&mut self) {
        self.done = 0;
        self.changing.clear();
    }

    fn tidy(&mut self) {
        self.start_again();
        // A dead triplet with no neighbours will stay so, and being listed would keep its page.
        self.list.retain(|&place| {
            let is_blank = self.triplets[place].0 & Triplet::NOW_AND_COUNTS == 0;
            if is_blank {
                self.triplets[place] = Triplet(0);
            }
            !is_blank
        });
        self.triplets.drop_empty();
    }

    fn each_live(&self, area: Rect, each: &mut dyn FnMut(i64, i64)) {
        self.each_triplet(area, &mut |(x, y), triplet| {
            (0..3).filter(|&cell| triplet.is_alive(cell)).for_each(|cell| each(x + cell as i64, y));
        });
    }

    fn stats(&self) -> Stats {
        let (bytes, quads_awake) = (self.triplets.bytes() as u64, (3 * self.list.len() as u64).div_ceil(64));
        Stats { working: EngineKind::Stafford, bytes, quads_awake, ..Stats::default() }
    }

    fn inside(&self) -> Inside<'_> {
        Inside::Stafford(self)
    }
}
