//! The rule itself: each cell's neighbours, and what they will do to it.

use quadlife_core::rule::cell;
use quadlife_core::{Rect, Result, Universe};

use crate::{Inspection, fate};

/// A census holds one byte for each cell: these two flags, and its count of live neighbours below them.
pub const ALIVE: u8 = 16;
pub const ALIVE_NEXT: u8 = 32;

/// The cells of `area` in reading order, or `None` if there are too many to show.
pub fn census(universe: &Universe, area: Rect) -> Result<Option<Vec<u8>>> {
    if area.area() > 1 << 19 {
        return Ok(None);
    }
    let (rule, around) = (universe.rule(), universe.read_across_edges(area.grown(1))?);
    let (table, grid) = (rule.table_at(universe.generation()), rule.grid().area());
    // History's boundary cells overrule the table.
    let states = rule.is_history().then(|| universe.read_states(area.grown(1), 0)).transpose()?;
    let will_live = |x: i64, y: i64, cells: usize| {
        let Some(states) = &states else { return table.get(cells) };
        let state_at = |(x, y): (i64, i64)| match grid.contains(x, y) {
            true => states.get(x, y),
            false => rule.grid().seen_at(x, y).map_or(0, |(x, y)| universe.state(x, y)),
        };
        rule.next_state(std::array::from_fn(|i| state_at((x + i as i64 % 3 - 1, y + i as i64 / 3 - 1)))) % 2 == 1
    };
    let mut census = Vec::with_capacity(area.area() as usize);
    for y in area.north..area.south {
        let mut cells = 0;
        for x in area.west - 2..area.east {
            let east_column = (-1..=1).fold(0, |column, dy| column << 3 | usize::from(around.get(x + 1, y + dy)));
            cells = (cells << 1 & cell::ALL & !(cell::NE | cell::E | cell::SE)) | east_column;
            if x >= area.west {
                let flags = (u8::from(cells & cell::CENTRE != 0) * ALIVE)
                    | (u8::from(grid.contains(x, y) && will_live(x, y, cells)) * ALIVE_NEXT);
                census.push(if grid.contains(x, y) {
                    (cells & rule.neighbours()).count_ones() as u8 | flags
                } else {
                    0
                });
            }
        }
    }
    Ok(Some(census))
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Result<Inspection> {
    if !universe.rule().is_life_like() {
        let state = universe.state(x, y);
        let rows = vec![("State".into(), state.to_string()), ("Rule".into(), universe.rule().to_string())];
        return Ok(Inspection { title: format!("Cell ({x}, {y})"), rows, verdict: universe.rule().state_name(state) });
    }
    let entry = census(universe, Rect::square(x, y, 1))?.map_or(0, |census| census[0]);
    let mut found = Inspection::new(format!("Cell ({x}, {y})"));
    if !universe.rule().grid().area().contains(x, y) {
        return Ok(found.saying("It is outside the grid, so it will stay dead."));
    }
    found.row("Now", if entry & ALIVE == 0 { "dead" } else { "alive" }.into());
    found.row("Live neighbours", (entry % ALIVE).to_string());
    found.row("Rule", universe.rule().to_string());
    Ok(found.saying(fate(entry & ALIVE != 0, entry & ALIVE_NEXT != 0)))
}
