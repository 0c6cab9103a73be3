//! Whether a node only moves along, and which tracks it covers as it does.
//!
//! A node of 32×32 cells *drifts* on a heading if its result, eight generations on, is its own cells moved that way. A larger
//! one drifts if all its nine squares do. It then goes on drifting for as long as its result is concerned, since what
//! happened in eight generations must happen again to the same cells.
//!
//! A *track* is a strip four cells wide, along the line of motion. A drifting cell never leaves its track.
//!
//! ```text
//!   \ 0 \ 1 \ 2 \ 3 \ 4 \ 5 \         The tracks of the diagonal that runs south-east.
//!    \   \ > \   \   \ < \   \        They are counted round, so that 64 bits hold them all.
//!     \   \ > \   \   \ < \   \
//! ```

use super::pairs::{BASE_LEVEL, Pair, Stepper};
use crate::engines::hashlife::Stop;
use crate::pixels::patch::set_bits;
use crate::tree::{EMPTY, Id, Leaf};

/// How far each heading goes in eight generations: a glider's two cells, or a spaceship's four. The last four are the
/// first four backward, and a heading's *axis* is its place among its four.
const SHIFTS: [(i64, i64); 8] = [(2, 2), (-2, 2), (4, 0), (0, 4), (-2, -2), (2, -2), (-4, 0), (0, -4)];

/// The units of a budget that finding one node's headings costs, or its tracks.
const DRIFT_COST: u64 = 6;

/// A bit for each of [`SHIFTS`] on which a node drifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Headings(pub u8);

impl Headings {
    /// Empty space drifts every way.
    const ALL: Self = Self(u8::MAX);

    pub fn any(self) -> bool {
        self.0 != 0
    }

    pub fn are_backward(self) -> bool {
        self.any() && self.0 & 0b1111 == 0
    }

    /// An axis on which one goes forward and the other backward.
    pub fn axis_against(self, other: Self) -> Option<u32> {
        let opposed = self.0 & other.0.rotate_left(4);
        (opposed != 0).then(|| opposed.trailing_zeros() % 4)
    }
}

/// A bit for each track that a node's cells touch, or come within one cell of.
pub type Tracks = u64;

/// How far across the tracks of an `axis` a cell lies.
fn across(axis: u32, x: i64, y: i64) -> i64 {
    let (dx, dy) = SHIFTS[axis as usize];
    x * dy.signum() - y * dx.signum()
}

/// `tracks`, after their cells have moved by `cells` across them.
fn moved(tracks: Tracks, cells: i64) -> Tracks {
    tracks.rotate_left((cells >> 2 & 63) as u32)
}

impl Stepper<'_> {
    /// Whether it is certain that no cell of one will have a neighbour in common with a cell of the other.
    pub fn pass_each_other(&mut self, [first, second]: Pair, level: u32) -> Result<bool, Stop> {
        let backward = self.headings(second, level)?;
        if !backward.any() {
            return Ok(false);
        }
        let Some(axis) = self.headings(first, level)?.axis_against(backward) else { return Ok(false) };
        Ok(self.tracks(first, level, axis)? & self.tracks(second, level, axis)? == 0)
    }

    #[inline(always)]
    pub fn headings(&mut self, id: Id, level: u32) -> Result<Headings, Stop> {
        match self.memo.headings(id) {
            Some(known) => Ok(known),
            None if id == EMPTY => Ok(Headings::ALL),
            None => self.find_headings(id, level),
        }
    }

    fn find_headings(&mut self, id: Id, level: u32) -> Result<Headings, Stop> {
        let headings =
            if level == BASE_LEVEL { self.headings_of_cells(id)? } else { self.headings_of_parts(id, level)? };
        self.hashlife.spend(DRIFT_COST);
        self.memo.set_headings(id, headings)?;
        Ok(headings)
    }

    fn headings_of_cells(&mut self, id: Id) -> Result<Headings, Stop> {
        let later = self.hashlife.after_eight_generations(id)?;
        let forest = &self.hashlife.forest;
        let (leaves, later) = (forest.children(id).map(|leaf| forest.leaf(leaf)), forest.leaf(later));
        let mut headings = 0;
        for (bit, (dx, dy)) in SHIFTS.into_iter().enumerate() {
            // The result is the middle 16×16, whose corner is at (8, 8).
            let came_from = |y: usize| (Leaf::long_row(&leaves, y + (8 - dy) as usize) >> (8 - dx)) as u16;
            headings |= u8::from((0..16).all(|y| later.row(y) == came_from(y))) << bit;
        }
        Ok(Headings(headings))
    }

    fn headings_of_parts(&mut self, id: Id, level: u32) -> Result<Headings, Stop> {
        self.check_budget()?;
        // The children come first. Most nodes drift nowhere, and they tell that without any square being looked up.
        let shared = self.shared_headings(Headings::ALL, &self.hashlife.forest.children(id), level - 1)?;
        if !shared.any() {
            return Ok(shared);
        }
        let squares = self.nine_squares(id)?;
        self.shared_headings(shared, &squares, level - 1)
    }

    fn shared_headings(&mut self, mut shared: Headings, ids: &[Id], level: u32) -> Result<Headings, Stop> {
        for &id in ids {
            if shared.any() {
                shared.0 &= self.headings(id, level)?.0;
            }
        }
        Ok(shared)
    }

    /// For a node that drifts on that `axis`. Track 0 starts at its north-west corner.
    fn tracks(&mut self, id: Id, level: u32, axis: u32) -> Result<Tracks, Stop> {
        if let Some(known) = self.memo.tracks.get(id, &(id, axis)).or((id == EMPTY).then_some(0)) {
            return Ok(known);
        }
        self.check_budget()?;
        let mut tracks = 0;
        if level == BASE_LEVEL {
            for (y, row) in (0..).zip(self.hashlife.trail(id)) {
                // A cell's neighbours lie up to 2 further across, either way.
                let places = set_bits(row).map(|x| across(axis, x.into(), y));
                places.for_each(|place| tracks |= moved(1, place - 2) | moved(1, place + 2));
            }
        } else {
            // The nine squares lie a quarter of the side apart. Past 256 cells the count of tracks has come round.
            let apart = 1 << (level - 2).min(8);
            for (i, square) in (0..).zip(self.nine_squares(id)?) {
                tracks |= moved(self.tracks(square, level - 1, axis)?, across(axis, i % 3 * apart, i / 3 * apart));
            }
        }
        self.hashlife.spend(2 * DRIFT_COST);
        Ok(self.memo.tracks.insert(id, (id, axis), tracks)?)
    }
}
