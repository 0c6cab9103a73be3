//! What `sparse`, `abrash` and `stafford` store for each cell, and which cells they will think about next.

use quadlife_core::engines::Inside;
use quadlife_core::engines::classic::NEIGHBOURS;
use quadlife_core::engines::classic::abrash::Abrash;
use quadlife_core::engines::classic::sparse::{Sparse, with_neighbours};
use quadlife_core::engines::classic::stafford::{Stafford, Triplet};
use quadlife_core::{Grid, Map, Rect, Universe};

use crate::{Inspection, MOST_SHAPES, fate};

type Cell = (i64, i64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    pub is_alive: bool,
    /// Whether the next generation will think about it.
    pub is_visited: bool,
    /// As the engine stores it. `sparse` stores none.
    pub count: u8,
    /// For `sparse`, 1 if it has just been born, and -1 if it has just died. For `abrash`, what the next generation
    /// will add to its count.
    pub change: i8,
}

/// The cells in `area` that there is anything to say about, or `None` if there are too many to show.
pub fn stored(universe: &Universe, area: Rect) -> Option<Map<Cell, Stored>> {
    let mut found = Found { area: area.intersection(universe.rule().grid().area()), cells: Map::default() };
    match universe.inside() {
        _ if found.area.is_empty() => {}
        Inside::Sparse(engine) => found.add_candidates(engine),
        Inside::Abrash(engine) => found.add_bytes(engine, universe.rule().grid()),
        Inside::Stafford(engine) => found.add_triplets(engine),
        _ => {}
    }
    Some(found.cells).filter(|cells| cells.len() < MOST_SHAPES)
}

struct Found {
    area: Rect,
    cells: Map<Cell, Stored>,
}

impl Found {
    fn note(&mut self, (x, y): Cell, change: impl FnOnce(&mut Stored)) {
        if self.area.contains(x, y) && self.cells.len() < MOST_SHAPES {
            change(self.cells.entry((x, y)).or_default());
        }
    }

    fn add_candidates(&mut self, engine: &Sparse) {
        for &changed in engine.changed() {
            for cell in with_neighbours(changed) {
                self.note(cell, |stored| (stored.is_alive, stored.is_visited) = (engine.is_alive(cell), true));
            }
            self.note(changed, |stored| stored.change = if stored.is_alive { 1 } else { -1 });
        }
    }

    fn add_bytes(&mut self, engine: &Abrash, grid: &Grid) {
        engine.each_byte(self.area, &mut |cell, byte| {
            self.note(cell, |stored| {
                *stored = Stored { is_alive: byte.is_alive(), is_visited: true, count: byte.count(), change: 0 };
            });
        });
        // Past an edge the engine holds only a margin, whose own counts are incomplete and which is about to be
        // replaced. So a change there is taken from the cell of the grid that it copies.
        for laps in grid.laps().cells() {
            let source = grid.source_of(self.area.grown(1), laps);
            engine.each_byte(source, &mut |(x, y), byte| {
                let change = i8::from(engine.will_live(byte)) - i8::from(byte.is_alive());
                if change != 0 && source.contains(x, y) {
                    let (x, y) = grid.image((x, y), laps);
                    NEIGHBOURS
                        .iter()
                        .for_each(|(dx, dy)| self.note((x + dx, y + dy), |stored| stored.change += change));
                }
            });
        }
    }

    fn add_triplets(&mut self, engine: &Stafford) {
        engine.each_triplet(self.area, &mut |(x, y), triplet| {
            for cell in 0..3 {
                let (is_alive, is_visited, count) = (triplet.is_alive(cell), triplet.is_listed(), triplet.count(cell));
                self.note((x + cell as i64, y), |stored| *stored = Stored { is_alive, is_visited, count, change: 0 });
            }
        });
    }
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Inspection {
    let found = Inspection::new(format!("Cell ({x}, {y})"));
    let stored =
        stored(universe, Rect::square(x, y, 1)).and_then(|cells| cells.get(&(x, y)).copied()).unwrap_or_default();
    match universe.inside() {
        _ if !universe.rule().grid().area().contains(x, y) => {
            found.saying("It is outside the grid, so it will stay dead.")
        }
        Inside::Sparse(engine) => inspect_candidate(found, engine, (x, y), stored),
        Inside::Abrash(engine) => inspect_byte(found, engine, (x, y), stored),
        Inside::Stafford(engine) => inspect_triplet(engine, (x, y)),
        _ => Inspection::default(),
    }
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}

fn inspect_candidate(mut found: Inspection, engine: &Sparse, cell: Cell, stored: Stored) -> Inspection {
    let is_alive = engine.is_alive(cell);
    found.row("In the live set", yes_or_no(is_alive));
    found.row("On the change list", yes_or_no(stored.change != 0));
    found.row("List's length", engine.changed().len().to_string());
    if !stored.is_visited {
        return found
            .saying(&format!("Nothing near it has changed, so it is not looked at. {}", fate(is_alive, is_alive)));
    }
    found.row("Neighbours in the set", engine.count(cell).to_string());
    found
        .saying(&format!("It is at or beside a change, so it is looked at. {}", fate(is_alive, engine.will_live(cell))))
}

fn inspect_byte(mut found: Inspection, engine: &Abrash, (x, y): Cell, stored: Stored) -> Inspection {
    let byte = engine.byte(x, y);
    found.row("Byte", format!("000 {:04b} {}", byte.count(), u8::from(byte.is_alive())));
    found.row("Stored count", byte.count().to_string());
    found.row("Count will change by", if stored.change == 0 { "0".into() } else { format!("{:+}", stored.change) });
    let adjusts = match (byte.is_alive(), engine.will_live(byte)) {
        (false, true) => " That adds one to eight counts.",
        (true, false) => " That takes one from eight counts.",
        _ => "",
    };
    let why = if stored.is_visited { "Its byte alone decides" } else { "Its byte is zero, and is passed over" };
    found.saying(&format!("{why}. {}{adjusts}", fate(byte.is_alive(), engine.will_live(byte))))
}

fn inspect_triplet(engine: &Stafford, (x, y): Cell) -> Inspection {
    let (triplet, cell) = engine.triplet(x, y);
    let triplet = engine.looked_up(triplet);
    let each = |part: &dyn Fn(Triplet, usize) -> String| [0, 1, 2].map(|cell| part(triplet, cell)).join(" ");
    let mut found = Inspection::new(format!("The triplet from ({}, {y})", x - cell as i64));
    found.row("Next, bits 14-12", each(&|triplet, cell| u8::from(triplet.is_alive_next(cell)).to_string()));
    found.row("Now, bits 11-9", each(&|triplet, cell| u8::from(triplet.is_alive(cell)).to_string()));
    found.row("Counts, bits 8-0", each(&|triplet, cell| format!("{:03b}", triplet.count(cell))));
    found.row("On the change list", yes_or_no(triplet.is_listed()));
    let (outside, inside) = (triplet.count(cell), triplet.neighbours(cell) - triplet.count(cell));
    let skipped = if triplet.is_listed() { "" } else { "It is not looked up. " };
    let fate = fate(triplet.is_alive(cell), triplet.is_alive_next(cell));
    found.saying(&format!("{skipped}Cell ({x}, {y}) counts {outside} outside the triplet and {inside} inside. {fate}"))
}
