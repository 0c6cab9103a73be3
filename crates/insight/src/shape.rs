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

/// Shows `each` every place that has a live cell in or around it, in order. With it come those cells: each one's bit in
/// the place's neighbourhood, and its index. `cells` are sorted.
pub fn each_neighbourhood(cells: &[Cell], mut each: impl FnMut(Cell, &[(usize, usize)])) {
    const NOWHERE: Cell = (i64::MAX, 0);
    // The places to the west of the cells are in order too, and so are those level with them and those to the east.
    // So three readers go down the list, each giving one column of every neighbourhood.
    let (mut readers, mut place, mut around) = ([0; 3], (i64::MIN, 0), Vec::with_capacity(9));
    loop {
        let first_to_see = |(dx, &i): (i64, &usize)| cells.get(i).map_or(NOWHERE, |&(x, y)| (x - dx, y - 1));
        place = (-1..).zip(&readers).map(first_to_see).fold(NOWHERE, Cell::min).max((place.0, place.1 + 1));
        if place == NOWHERE {
            return;
        }
        around.clear();
        for (dx, reader) in (-1..).zip(&mut readers) {
            let column =
                (*reader..).zip(&cells[*reader..]).take_while(|&(_, &cell)| cell <= (place.0 + dx, place.1 + 1));
            around.extend(column.map(|(i, &(_, y))| (cell::at(dx, y - place.1), i)));
            // No later place sees the cell to the north.
            *reader += usize::from(cells.get(*reader) == Some(&(place.0 + dx, place.1 - 1)));
        }
        each(place, &around);
    }
}

pub fn neighbourhood<'a>(around: impl IntoIterator<Item = &'a (usize, usize)>) -> usize {
    around.into_iter().map(|&(bit, _)| bit).sum()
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
