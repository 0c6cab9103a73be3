//! The quick way through a soup, which serves for all but a few in a hundred.
//!
//! Most soups end as still lifes, blinkers and gliders. Once the gliders are plotted, every tile of such a board is asleep,
//! and that is itself the proof that it has settled. So this needs no trees and no prover, only one engine that is used
//! again for each soup.

use quadlife_core::engines::CellStore;
use quadlife_core::engines::plotted::Plotted;
use quadlife_core::{Budget, Engine, Patch, Rect, Result, Rule, Snapshot, Soup};

use crate::shape::{self, Cell};

/// The generations between looks at the population. The commonest periods divide it.
const STRIDE: u64 = 48;

/// A population that holds for so many strides, on tiles that stay awake, is a longer period's or a larger ship's.
const LONGEST_WAIT: u32 = 8;

/// While a soup is still in turmoil, gliders are looked for this often.
const BETWEEN_LOOKS: u64 = 8 * STRIDE;

/// A soup that goes past either is probably a puffer, or in a rule that explodes.
const MOST_GENERATIONS: u64 = 12_000;
const MOST_GROWTH: u128 = 4000;

pub enum Ending {
    /// All has period 1 or 2 but the gliders, which have escaped.
    Asleep,
    /// It has probably settled, but that has yet to be proved.
    Steady,
    Unknown,
}

pub struct Field {
    engine: Plotted,
    rule: Rule,
}

impl Field {
    /// For a rule of two states on the unbounded plane.
    pub fn new(rule: &Rule, memory_limit: usize) -> Self {
        Self { engine: Plotted::empty(rule, memory_limit), rule: rule.clone() }
    }

    pub fn run(&mut self, soup: &Soup, seed: u64) -> Result<Ending> {
        let engine = &mut self.engine;
        engine.restart();
        // A soup in the middle of its tiles takes longest to wake others.
        let centred =
            |patch: Patch| Patch { x: patch.x - soup.width / 2 + 16, y: patch.y - soup.height / 2 + 16, ..patch };
        soup.patches(seed).try_for_each(|patch| engine.toggle(&centred(patch)))?;
        let (mut population, mut waited) = (engine.population(), 0);
        let most_cells = population + MOST_GROWTH;
        while engine.generation() < MOST_GENERATIONS && population < most_cells {
            engine.step_tiles(engine.generation() + STRIDE, &mut Budget::unlimited())?;
            if engine.tiles().is_asleep() {
                return Ok(Ending::Asleep);
            }
            let before = std::mem::replace(&mut population, engine.population());
            waited = if population == before { waited + 1 } else { 0 };
            if waited > LONGEST_WAIT {
                return Ok(Ending::Steady);
            }
            if waited > 0 || engine.generation().is_multiple_of(BETWEEN_LOOKS) {
                engine.look();
            }
        }
        Ok(Ending::Unknown)
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot { cells: self.engine.to_cells()?, rule: self.rule.clone(), generation: self.generation() })
    }

    /// For a board that is asleep: shows `each` the cells of every part that never comes near another. They are sorted,
    /// and the first is at the origin. This moves the board on by a generation.
    pub fn each_part(&mut self, mut each: impl FnMut(&[Cell]) -> Result<()>) -> Result<()> {
        let (mut cells, mut part) = (Vec::new(), Vec::new());
        let mut show = |cells: &mut dyn Iterator<Item = Cell>| {
            part.clear();
            part.extend(cells);
            part.sort_unstable();
            let (west, north) = part.first().copied().unwrap_or_default();
            part.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - west, *y - north));
            each(&part)
        };
        let mut outcome = Ok(());
        self.engine.each_glider(Rect::EVERYWHERE, &mut |glider| {
            outcome = outcome.clone().and_then(|()| show(&mut glider.live_cells()));
        });
        outcome?;

        self.read_tiles(&mut cells);
        let now = cells.clone();
        self.engine.step_tiles(self.generation() + 1, &mut Budget::unlimited())?;
        self.read_tiles(&mut cells);
        cells.dedup();
        // The lumps are those of both phases together, so that no oscillator is cut in two.
        shape::lumps(&cells)
            .into_iter()
            .try_for_each(|lump| show(&mut lump.into_iter().filter(|cell| now.binary_search(cell).is_ok())))
    }

    /// Adds the tiles' cells, and sorts them all.
    fn read_tiles(&self, cells: &mut Vec<Cell>) {
        self.engine.tiles().patches(Rect::EVERYWHERE, &mut |patch| cells.extend(patch.live_cells()));
        cells.sort_unstable();
    }
}
