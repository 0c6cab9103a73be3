//! One glider, and where it is at any generation.
//!
//! Only the glider that goes south-east is spelt out. The other three are seen in a mirror in which they go south-east
//! too, so their places are *mirrored* coordinates.

use crate::Rect;
use crate::pixels::patch::Patch;

pub type Cell = (i64, i64);

/// The four phases. In the fifth the first is back, one cell to the south-east.
///
/// ```text
///   . o . .     . . . .     . . . .     . . . .
///   . . o .     o . o .     . . o .     . o . .
///   o o o .     . o o .     o . o .     . . o o
///   . . . .     . o . .     . o o .     . o o .
/// ```
const PHASES: [[Cell; 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

/// The corner of each phase's 3×3 box.
const CORNERS: [Cell; 4] = [(0, 0), (0, 1), (0, 1), (1, 1)];

/// The way that a glider goes: 1 or -1 for each of x and y.
#[derive(Clone, Copy)]
pub struct Heading(i64, i64);

impl Heading {
    pub const ALL: [Self; 4] = [Self(1, 1), Self(-1, 1), Self(1, -1), Self(-1, -1)];

    /// From the board's coordinates to mirrored ones, or back.
    pub fn mirror(self, (x, y): Cell) -> Cell {
        (x * self.0, y * self.1)
    }

    pub fn mirror_area(self, area: Rect) -> Rect {
        let span = |sign: i64, first: i64, end: i64| if sign > 0 { (first, end) } else { (1 - end, 1 - first) };
        let (west, east) = span(self.0, area.west, area.east);
        let (north, south) = span(self.1, area.north, area.south);
        Rect { west, north, east, south }
    }

    /// How far along this heading a cell lies.
    pub fn reach(self, (x, y): Cell) -> i64 {
        x * self.0 + y * self.1
    }

    /// The greatest reach of any cell in `area`.
    pub fn front(self, area: Rect) -> i64 {
        let mirrored = self.mirror_area(area);
        mirrored.east + mirrored.south - 2
    }

    /// Of the cells of a row, which has its west cell in bit 0: the one with the greatest reach.
    pub fn foremost(self, row: u32) -> u32 {
        if self.0 > 0 { row.ilog2() } else { row.trailing_zeros() }
    }
}

/// A glider for all time.
#[derive(Clone, Copy)]
pub struct Glider {
    /// The corner of its picture in [`PHASES`], had it been flying since generation 0. This is mirrored.
    pub origin: Cell,
    /// Its phase then.
    phase: u8,
}

impl Glider {
    /// The glider whose box is `area` at `generation`, if there is one. The caller has counted just five live cells there.
    pub fn within(area: Rect, heading: Heading, generation: u64, is_alive: impl Fn(Cell) -> bool) -> Option<Self> {
        let Rect { west, north, .. } = heading.mirror_area(area);
        let in_phase = |phase: u8| {
            let (now, laps) = Self { origin: (0, 0), phase }.time(generation);
            Self { origin: (west - CORNERS[now].0 - laps, north - CORNERS[now].1 - laps), phase }
        };
        (0..4).map(in_phase).find(|glider| glider.cells(heading, generation).all(&is_alive))
    }

    /// Its phase at `generation`, and how many cells it has flown by then.
    fn time(self, generation: u64) -> (usize, i64) {
        let age = generation + u64::from(self.phase);
        ((age % 4) as usize, (age / 4) as i64)
    }

    fn cells(self, heading: Heading, generation: u64) -> impl Iterator<Item = Cell> {
        let (phase, laps) = self.time(generation);
        PHASES[phase].iter().map(move |(x, y)| heading.mirror((self.origin.0 + laps + x, self.origin.1 + laps + y)))
    }

    /// Whether `cell` is the last of its cells in [`PHASES`]. None has a greater reach than that one.
    pub fn is_led_by(self, cell: Cell, heading: Heading, generation: u64) -> bool {
        self.cells(heading, generation).last() == Some(cell)
    }

    /// Its 3×3 box, mirrored.
    pub fn mirrored_box(self, generation: u64) -> Rect {
        let (phase, laps) = self.time(generation);
        Rect::square(self.origin.0 + laps + CORNERS[phase].0, self.origin.1 + laps + CORNERS[phase].1, 3)
    }

    /// The reach of its box's hindmost corner. The foremost corner's is 4 more.
    pub fn rear(self, generation: u64) -> i64 {
        let Rect { west, north, .. } = self.mirrored_box(generation);
        west + north
    }

    pub fn patch(self, heading: Heading, generation: u64) -> Patch {
        let Rect { west, north, .. } = heading.mirror_area(self.mirrored_box(generation));
        let mut patch = Patch::empty(west, north);
        self.cells(heading, generation).for_each(|(x, y)| patch.rows[(y - north) as usize] |= 1 << (x - west));
        patch
    }
}
