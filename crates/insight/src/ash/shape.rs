//! A few cells as a sorted list, which is quicker to step, compare and look up than a universe is to start.

use quadlife_core::Rect;
use quadlife_core::rule::{Table, cell};

pub type Cell = (i64, i64);

/// In the units of a budget.
pub const WORK_PER_CELL: usize = 10;

pub fn bounds(cells: &[Cell]) -> Rect {
    cells.iter().map(|&(x, y)| Rect::square(x, y, 1)).reduce(Rect::union).unwrap_or(Rect::square(0, 0, 0))
}

pub fn moved(cells: &[Cell], (dx, dy): Cell) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(x, y)| (x + dx, y + dy))
}

/// How far `to` is from `from`, if they are one shape.
pub fn shift(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let (&(x, y), &(to_x, to_y)) = from.first().zip(to.first())?;
    Some((to_x - x, to_y - y)).filter(|&by| moved(from, by).eq(to.iter().copied()))
}

/// Shows `each` every place that has a live cell in or around it. With it come those cells: each one's bit in the
/// place's neighbourhood, and its index.
pub fn each_neighbourhood(cells: &[Cell], mut each: impl FnMut(Cell, &[(Cell, usize, usize)])) {
    let seen_from = |(i, &(x, y)): (usize, &Cell)| {
        Rect::square(-1, -1, 3).cells().map(move |(dx, dy)| ((x - dx, y - dy), cell::at(dx, dy), i))
    };
    let mut sightings: Vec<_> = cells.iter().enumerate().flat_map(seen_from).collect();
    sightings.sort_unstable_by_key(|&(place, ..)| place);
    sightings.chunk_by(|a, b| a.0 == b.0).for_each(|around| each(around[0].0, around));
}

pub fn neighbourhood<'a>(around: impl IntoIterator<Item = &'a (Cell, usize, usize)>) -> usize {
    around.into_iter().map(|&(_, bit, _)| bit).sum()
}

pub fn step(cells: &[Cell], table: &Table) -> Vec<Cell> {
    let mut next = Vec::with_capacity(cells.len());
    each_neighbourhood(cells, |place, around| next.extend(table.get(neighbourhood(around)).then_some(place)));
    next
}

/// Things that are numbered from 0, and are being gathered into sets: a union-find.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The least of its set.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// The first of the things, set by set, and in their order.
    pub fn gather<T>(&mut self, things: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (mut sets, mut places) = (Vec::<Vec<T>>::new(), Vec::new());
        for (i, thing) in things.into_iter().enumerate() {
            let place = places.get(self.first(i)).copied().unwrap_or(sets.len());
            if place == sets.len() {
                sets.push(Vec::new());
            }
            places.push(place);
            sets[place].push(thing);
        }
        sets
    }
}

/// Cells within two of each other share a neighbour. A lump is all that can be reached by such steps.
pub fn lumps(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (mut sets, mut nearest) = (Sets::new(cells.len()), [0; 3]);
    for (i, &(x, y)) in cells.iter().enumerate() {
        for (column, first) in (x - 2..).zip(&mut nearest) {
            while cells[*first] < (column, y - 2) {
                *first += 1;
            }
            for near in (*first..i).take_while(|&near| cells[near] <= (column, y + 2)) {
                sets.join(i, near);
            }
        }
    }
    sets.gather(cells.iter().copied())
}
