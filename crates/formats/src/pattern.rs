//! What a file holds, and how it is to be read.

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::rule::RuleText;
use quadlife_core::{Cells, Result, Rule, Snapshot};

/// All that a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The cells, the rule and the generation.
    pub snapshot: Snapshot,
    /// The name, the author and the comments.
    pub about: About,
    /// What was guessed or left out in reading it.
    pub warnings: Vec<String>,
    /// The pattern's own rule, where the caller has replaced it. It is text, since it may be one that we cannot run.
    /// Its definition goes with it.
    pub replaced_rule: Option<String>,
}

pub(crate) const MOVED_ONTO_GRID: &str = "the pattern lay partly outside its grid, and was moved to the middle";

/// What to tell someone whose cells [`Snapshot::with_rule`] has changed, a line each.
pub fn changes_by_rule(before: &Snapshot, after: &Snapshot) -> Option<String> {
    let is_moved = |kept: &Cells| kept.bounds() != after.cells.bounds();
    let kept = before.cells.converted(&before.rule, &after.rule).ok().filter(|kept| *kept != before.cells);
    let Some(kept) = kept else {
        return is_moved(&before.cells).then(|| MOVED_ONTO_GRID.into());
    };
    let cleared = match before.rule.is_history() {
        true if after.rule.is_history() => format!("{} has no colours or labels, so those were dropped", after.rule),
        true => format!("{} has no trails or marks, so only the live cells were kept", after.rule),
        false => format!("cells in the states that {} lacks were cleared", after.rule),
    };
    Some(if is_moved(&kept) { format!("{cleared}\n{MOVED_ONTO_GRID}") } else { cleared })
}

impl Pattern {
    /// The same cells under another rule.
    pub fn under(mut self, rule: Rule) -> Result<Self> {
        let snapshot = self.snapshot.with_rule(rule)?;
        self.warnings.extend(changes_by_rule(&self.snapshot, &snapshot));
        Ok(Self { replaced_rule: Some(self.snapshot.rule.in_full()), snapshot, ..self })
    }
}

/// The words that travel with a pattern. They are anyone's text: never show them as markup.
///
/// A viewer script in the comments is measured from [`Origin::of`](crate::script::Origin::of) the board that they are read or
/// written with. A [`Caption`](crate::Caption) keeps that so while a board changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    /// As in `#N Glider`.
    pub name: Option<String>,
    /// As in `#O Richard Guy`.
    pub author: Option<String>,
    /// A line each.
    pub comments: Vec<String>,
}

/// How to read a pattern. The default reads it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadOptions<'a> {
    /// Replaces the file's rule, even one that is unknown.
    pub rule: Option<&'a str>,
    /// The text of rule files that the pattern may name. One that it brings along comes first.
    pub rule_files: &'a [String],
    /// In bytes, for the cells. The file's own text is on top of it.
    pub memory_limit: usize,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self { rule: None, rule_files: &[], memory_limit: DEFAULT_MEMORY }
    }
}

impl ReadOptions<'_> {
    /// The rule that replaces the file's, if any. It may name one of the `attached` files.
    pub fn replacement(&self, attached: &[RuleText<'_>]) -> Result<Option<Rule>> {
        self.rule.map(|text| self.parse_rule(text, attached)).transpose()
    }

    pub(crate) fn parse_rule(&self, text: &str, attached: &[RuleText<'_>]) -> Result<Rule> {
        let files: Vec<_> =
            attached.iter().copied().chain(self.rule_files.iter().map(|text| RuleText::whole(text))).collect();
        Rule::parse_among(text, &files)
    }
}
