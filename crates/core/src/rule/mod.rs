//! Rules, and the grid that they run on.
//!
//! Most have two states and the 3×3 neighbourhood, and are no more than a [`Table`]. Any other has a [`Family`].

mod arrangements;
mod colours;
mod family;
mod file;
pub mod history;
mod investigator;
mod larger;
mod letters;
mod names;
mod parse;
#[cfg(feature = "families")]
mod parse_families;
mod table;
#[cfg(test)]
mod tests;
mod totals;
#[cfg(feature = "families")]
mod unsupported;
mod von_neumann;

use std::fmt;
use std::sync::Arc;

pub use arrangements::Arrangement;
pub use family::Family;
pub use file::{LARGEST_RULE_FILE, Neighbourhood, RuleFile, RuleText};
pub use larger::{Block, Counts, Larger, Transitions};
pub use names::{NAMED_FAMILY_RULES, NAMED_RULES};
pub use table::{Table, cell};
pub use totals::Totals;
pub use von_neumann::VonNeumann;

#[cfg(not(feature = "families"))]
use self::parse::two_states_or_history as parse_rule;
#[cfg(feature = "families")]
use self::parse_families::any_rule as parse_rule;
use crate::{Code, Error, Grid, Result, Symmetry, excerpt};

/// A rule with its grid has fewer characters than this, as in Golly.
pub const LONGEST_RULE: usize = 2000;

/// A rule and its grid. It prints as Golly writes it.
///
/// ```
/// let rule = quadlife_core::Rule::parse("23/36:t40")?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,40");
/// # Ok::<(), quadlife_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rule {
    name: String,
    /// Who is born and who survives. Larger than Life, rule files and the von Neumann rules have no use for it.
    table: Table,
    /// The cells that count as neighbours.
    neighbours: usize,
    grid: Grid,
    family: Option<Arc<Family>>,
}

impl Default for Rule {
    fn default() -> Self {
        Self::plain("B3/S23".into(), Table::life(), cell::MOORE)
    }
}

/// A name says all about a rule, unless the rule comes from a file.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.grid == other.grid && self.definition() == other.definition()
    }
}

impl Eq for Rule {}

impl Rule {
    fn plain(name: String, table: Table, neighbours: usize) -> Self {
        Self { name, table, neighbours, grid: Grid::default(), family: None }
    }

    fn of_family(self, name: String, family: Family) -> Self {
        Self { name, family: Some(Arc::new(family)), ..self }
    }

    /// The text may also be a rule file, or a name with its rule file on the lines below.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_among(text, &[])
    }

    /// A name may be that of one of `files`.
    pub fn parse_among(text: &str, files: &[RuleText<'_>]) -> Result<Self> {
        parse_rule(text, files)
    }

    /// As `parse`, where the name may be this rule's own, as when only the grid changes.
    pub fn parse_after(&self, text: &str) -> Result<Self> {
        Self::parse_among(text, self.definition().map(RuleText::whole).as_slice())
    }

    /// A text that parses as this rule anywhere.
    pub fn in_full(&self) -> String {
        match self.definition() {
            Some(definition) => format!("{self}\n{definition}"),
            None => self.to_string(),
        }
    }

    /// The plane, a torus, or another bounded grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells that count as neighbours, as bits from [`cell`].
    pub fn neighbours(&self) -> usize {
        self.neighbours
    }

    /// `None` for two states on the 3×3 neighbourhood.
    #[inline(always)]
    pub fn family(&self) -> Option<&Family> {
        self.family.as_deref()
    }

    /// The same rule on the unbounded plane.
    #[must_use]
    pub fn unbounded(&self) -> Self {
        Self { grid: Grid::default(), ..self.clone() }
    }

    /// Whether a two-state 3×3 rule brings a cell with no neighbours to life.
    pub(crate) fn has_b0(&self) -> bool {
        self.table.get(0)
    }

    /// Whether the background is alive on odd generations and dead on even ones: B0 without S8.
    pub fn alternates(&self) -> bool {
        self.larger().map_or(self.table.get(0) && !self.table.get(cell::ALL), |larger| larger.alternates)
    }

    /// The table that steps `generation`, as it acts on the cells that differ from the background.
    /// Those are the cells that Golly stores for B0, and so empty space always stays empty.
    pub fn table_at(&self, generation: u64) -> Table {
        let (b0, even) = (self.table.get(0), generation.is_multiple_of(2));
        let (alive_now, alive_next) = if self.alternates() { (!even, even) } else { (b0, b0) };
        Table::from_fn(|cells| self.table.get(if alive_now { cell::ALL ^ cells } else { cells }) != alive_next)
    }

    /// Whether a pattern turned this way is known to evolve as the turned pattern.
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        match self.family() {
            Some(Family::File(_) | Family::VonNeumann(_)) => symmetry == Symmetry::default(),
            Some(Family::Larger(larger)) => larger.shape.has_symmetry(symmetry),
            _ => (0..=cell::ALL).all(|cells| self.table.get(cells) == self.table.get(cell::turned(cells, symmetry))),
        }
    }

    /// Whether its cells are hexagons, and a pattern evolves alike after a [`third_turn`].
    pub fn has_third_turn(&self) -> bool {
        let turned = |cells: usize| {
            let is_alive = |(dx, dy): (i64, i64)| dx.abs().max(dy.abs()) <= 1 && cells & cell::at(dx, dy) != 0;
            cell::gather(|dx, dy| is_alive(third_turn((dx, dy))))
        };
        match self.family() {
            Some(Family::File(_) | Family::VonNeumann(_)) => false,
            Some(Family::Larger(larger)) => larger.shape.has_third_turn,
            _ => {
                self.neighbours == cell::HEXAGONAL
                    && (0..=cell::ALL).all(|cells| self.table.get(cells) == self.table.get(turned(cells)))
            }
        }
    }
}

/// Where a hexagonal cell goes when the board turns by 120° about the origin. The six neighbours each move two places:
///
/// ```text
///   a b .        e f .
///   f o c   ->   d o a
///   . e d        . c b
/// ```
pub fn third_turn((x, y): (i64, i64)) -> (i64, i64) {
    (-y, x - y)
}

/// `why` goes on from the rule's name.
fn refuse<T>(name: &str, why: &str) -> Result<T> {
    Err(Error::new(Code::Rule, format!("rule {} {why}", excerpt(name))))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.grid)
    }
}
