//! Two-state rules on the 3×3 neighbourhood, and the grid that they run on.

mod letters;
mod names;
mod parse;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

pub use names::NAMED_RULES;
pub use table::{Table, cell};

use crate::{Grid, Result, Symmetry};

/// What the cell states in a file mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    Two,
    /// States 0 to 6; the odd ones are alive.
    History,
    /// States 0 to 25; the odd ones are alive.
    Super,
}

/// A rule and its grid. It prints as Golly writes it.
///
/// ```
/// let rule = quadlife_core::Rule::parse("23/36:t40")?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,40");
/// # Ok::<(), quadlife_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    name: String,
    table: Table,
    /// The cells that count as neighbours.
    neighbours: usize,
    grid: Grid,
}

impl Default for Rule {
    fn default() -> Self {
        Self { name: "B3/S23".into(), table: Table::life(), neighbours: cell::MOORE, grid: Grid::default() }
    }
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self::parse_with_states(text)?.0)
    }

    /// Also says whether the name was a History or Super form, which is read as its two-state rule.
    pub fn parse_with_states(text: &str) -> Result<(Self, States)> {
        parse::rule(text)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn neighbours(&self) -> usize {
        self.neighbours
    }

    /// The same rule on the unbounded plane.
    #[must_use]
    pub fn unbounded(&self) -> Self {
        Self { grid: Grid::default(), ..self.clone() }
    }

    /// Whether the background is alive on odd generations and dead on even ones: B0 without S8.
    pub fn alternates(&self) -> bool {
        self.table.get(0) && !self.table.get(cell::ALL)
    }

    /// The table that steps `generation`, as it acts on the cells that differ from the background.
    /// Those are the cells that Golly stores for B0, and so empty space always stays empty.
    pub fn table_at(&self, generation: u64) -> Table {
        let (b0, even) = (self.table.get(0), generation.is_multiple_of(2));
        let (alive_now, alive_next) = if self.alternates() { (!even, even) } else { (b0, b0) };
        Table::from_fn(|cells| self.table.get(if alive_now { cell::ALL ^ cells } else { cells }) != alive_next)
    }

    /// Whether a pattern turned this way evolves as the turned pattern.
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        (0..=cell::ALL).all(|cells| self.table.get(cells) == self.table.get(cell::turned(cells, symmetry)))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.grid)
    }
}
