//! Cells that come back by themselves.

use std::cell::OnceCell;
use std::rc::Rc;

use quadlife_core::Rect;
use quadlife_core::rule::Table;

use crate::shape::{self, Cell, Sets};

/// One period of a shape.
#[derive(Debug)]
pub struct Orbit {
    pub phases: Vec<Vec<Cell>>,
    /// How far it moves in that time.
    pub shift: Cell,
    /// The box that holds every phase, if the box glides along at the shape's mean speed.
    envelope: Rect,
    pub(super) apgcode: OnceCell<Rc<str>>,
    parts: OnceCell<Vec<Vec<Cell>>>,
}

impl Orbit {
    pub fn new(phases: Vec<Vec<Cell>>, shift: Cell) -> Self {
        let period = phases.len() as i64;
        let seen_gliding = |(time, phase): (i64, &Vec<Cell>)| {
            let (dx, dy, bounds) = (-shift.0 * time, -shift.1 * time, shape::bounds(phase));
            // The box is between whole cells, so round both ways.
            let rounded = |up: i64| bounds.moved((dx + up).div_euclid(period), (dy + up).div_euclid(period));
            rounded(0).union(rounded(period - 1))
        };
        let envelope = (0..).zip(&phases).map(seen_gliding).fold(shape::bounds(&phases[0]), Rect::union);
        Self { phases, shift, envelope, apgcode: OnceCell::new(), parts: OnceCell::new() }
    }

    /// The first phase, cut into as many parts as never touch or change one another. So a bi-block is two blocks. But the
    /// quarters of a pulsar hold back one another's births, and a ship's spark is born of the ship. `touching`
    /// has the bits of a neighbourhood that touch its centre, or are it.
    pub(super) fn parts(&self, table: &Table, touching: usize) -> &[Vec<Cell>] {
        self.parts.get_or_init(|| {
            // Every cell of every phase has a number, and belongs with those that it is born of.
            let mut sets = Sets::new(self.phases.iter().map(Vec::len).sum());
            while self.join_parts(table, touching, &mut sets) {}
            sets.gather(self.phases[0].iter().copied())
        })
    }

    /// Goes once round the orbit, and says whether it joined any.
    fn join_parts(&self, table: &Table, touching: usize, sets: &mut Sets) -> bool {
        let (mut has_joined, mut first) = (false, 0);
        for (time, phase) in self.phases.iter().enumerate() {
            // The children come in the order of the next phase's cells, and the last phase's are the first's.
            let mut child = if time + 1 == self.phases.len() { 0 } else { first + phase.len() };
            shape::each_neighbourhood(phase, |place, around| {
                let around: &Vec<_> = &around.iter().copied().filter(|(bit, _)| bit & touching != 0).collect();
                let owners: Vec<usize> = around.iter().map(|&(_, i)| sets.first(first + i)).collect();
                let would_give_birth = |owner: &usize| {
                    let own = around.iter().zip(&owners).filter(|(_, other)| *other == owner);
                    table.get(shape::neighbourhood(own.map(|(seen, _)| seen)))
                };
                let lives = table.get(shape::neighbourhood(around));
                if lives || phase.binary_search(&place).is_ok() || owners.iter().any(would_give_birth) {
                    for &other in owners.iter().chain(lives.then_some(&child)) {
                        has_joined |= sets.join(owners[0], other);
                    }
                }
                child += usize::from(lives);
            });
            first += phase.len();
        }
        has_joined
    }
}

/// An orbit at a place on the board.
#[derive(Clone, Debug)]
pub struct Object {
    pub orbit: Rc<Orbit>,
    pub at: Cell,
}

impl Object {
    pub fn period(&self) -> u64 {
        self.orbit.phases.len() as u64
    }

    pub fn is_ship(&self) -> bool {
        self.orbit.shift != (0, 0)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_after(0)
    }

    /// If nothing is in its way. `generations` may be negative.
    pub fn cells_after(&self, generations: i64) -> impl Iterator<Item = Cell> {
        let (period, (dx, dy)) = (self.period() as i64, self.orbit.shift);
        // Beyond the coordinate limit, but not so far that a sum would overflow.
        let along = |speed: i64| speed.saturating_mul(generations.div_euclid(period)).clamp(-1 << 62, 1 << 62);
        let phase = &self.orbit.phases[generations.rem_euclid(period) as usize];
        shape::moved(phase, (self.at.0 + along(dx), self.at.1 + along(dy)))
    }

    pub fn bounds(&self) -> Rect {
        shape::bounds(&self.orbit.phases[0]).moved(self.at.0, self.at.1)
    }

    pub fn envelope(&self) -> Rect {
        self.orbit.envelope.moved(self.at.0, self.at.1)
    }

    /// How fast it gains on `other`, in cells for the product of their periods.
    fn gain_on(&self, other: &Self) -> Cell {
        let (ours, theirs) = ((self.orbit.shift, self.period() as i64), (other.orbit.shift, other.period() as i64));
        (ours.0.0 * theirs.1 - theirs.0.0 * ours.1, ours.0.1 * theirs.1 - theirs.0.1 * ours.1)
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.gain_on(other) == (0, 0)
    }

    /// Whether their envelopes will ever be near enough to share a neighbour. If not, they can never change each other.
    pub fn may_meet(&self, other: &Self) -> bool {
        self.time_near(other).is_some_and(|(_, until)| until >= 0.0)
    }

    /// The generations from now, past or to come, between which that is so.
    pub fn time_near(&self, other: &Self) -> Option<(f64, f64)> {
        let unit = (self.period() * other.period()) as f64;
        time_near(self.envelope(), self.gain_on(other), other.envelope())
            .map(|(from, until)| (from * unit, until * unit))
    }

    pub fn may_reach(&self, area: Rect) -> bool {
        time_near(self.envelope(), self.orbit.shift, area).is_some_and(|(_, until)| until >= 0.0)
    }
}

/// For a box that moves at `speed`, and one that stands still.
fn time_near(moving: Rect, speed: Cell, still: Rect) -> Option<(f64, f64)> {
    // The span of time in which they are near along one axis, given how far the box has to go to be first and last so.
    let near = |first: i64, last: i64, speed: i64| {
        let (first, last) = (first as f64 - 1.5, last as f64 + 1.5);
        // With no speed these are infinite, with the signs that make the span all time or none.
        let (a, b) = (first / speed as f64, last / speed as f64);
        (a.min(b), a.max(b))
    };
    let across = near(still.west - moving.east, still.east - moving.west, speed.0);
    let down = near(still.north - moving.south, still.south - moving.north, speed.1);
    let (from, until) = (across.0.max(down.0), across.1.min(down.1));
    (from <= until && from < f64::INFINITY && until > f64::NEG_INFINITY).then_some((from, until))
}
