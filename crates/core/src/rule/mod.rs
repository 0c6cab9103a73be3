//! Rules, and the grid that they run on.
//!
//! Most have two states and the 3×3 neighbourhood, and are no more than a [`Table`]. Any other has a [`Family`].

mod arrangements;
mod colours;
mod family;
mod file;
mod larger;
mod letters;
mod names;
mod parse;
mod table;
#[cfg(test)]
mod tests;
mod totals;

use std::fmt;
use std::sync::Arc;

pub use arrangements::Arrangement;
pub use family::{Family, history};
pub use file::{LARGEST_RULE_FILE, Neighbourhood, RuleFile, RuleText};
pub use larger::Larger;
pub use names::{NAMED_FAMILY_RULES, NAMED_RULES};
pub use table::{Table, cell};
pub use totals::Totals;

use crate::{Grid, HAS_STATES, Result, Symmetry};

/// The letters that a file may have for states that its rule, as we run it, lacks. The odd ones are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotation {
    History,
    Super,
}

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
    /// Who is born and who survives. Larger than Life and rule files have no use for it.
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
        Ok(Self::parse_among(text, &[])?.0)
    }

    /// A name may be that of one of `files`. A Super rule is read as its two-state rule, and so is a History rule that
    /// has B0. The second part says so.
    pub fn parse_among(text: &str, files: &[RuleText<'_>]) -> Result<(Self, Option<Annotation>)> {
        parse::rule(text, files)
    }

    /// As `parse`, where the name may be this rule's own, as when only the grid changes.
    pub fn parse_after(&self, text: &str) -> Result<Self> {
        Ok(Self::parse_among(text, self.definition().map(RuleText::whole).as_slice())?.0)
    }

    /// A text that parses as this rule anywhere.
    pub fn in_full(&self) -> String {
        match self.definition() {
            Some(definition) => format!("{self}\n{definition}"),
            None => self.to_string(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn neighbours(&self) -> usize {
        self.neighbours
    }

    #[inline(always)]
    pub fn family(&self) -> Option<&Family> {
        if HAS_STATES { self.family.as_deref() } else { None }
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

    /// Whether a pattern turned this way is known to evolve as the turned pattern.
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        match self.family() {
            Some(Family::File(_)) => symmetry == Symmetry::default(),
            _ => (0..=cell::ALL).all(|cells| self.table.get(cells) == self.table.get(cell::turned(cells, symmetry))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.grid)
    }
}
