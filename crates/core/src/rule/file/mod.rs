//! Golly's `.rule` files. They are anyone's text, so all that they can ask for has a limit.

mod compile;
mod legend;
mod matcher;
mod symmetry;
mod table;
mod tree;

use self::legend::Legend;
use self::matcher::Matcher;
pub(crate) use self::tree::DecisionTree;
use super::{Family, Rule, Table, cell};
use crate::{Code, Error, Result, excerpt};

/// In bytes.
pub const LARGEST_RULE_FILE: usize = 16 << 20;

const TABLES: [&str; 2] = ["@TABLE", "@TREE"];

const BUILT_IN: [&str; 2] = [include_str!("wireworld.rule"), include_str!("langtons-ant.rule")];

/// The states of a cell and its eight neighbours, in reading order.
pub type Neighbourhood = [u8; 9];

/// Places in a [`Neighbourhood`].
mod place {
    pub const NW: usize = 0;
    pub const N: usize = 1;
    pub const NE: usize = 2;
    pub const W: usize = 3;
    pub const CENTRE: usize = 4;
    pub const E: usize = 5;
    pub const SW: usize = 6;
    pub const S: usize = 7;
    pub const SE: usize = 8;
}

/// A rule file that has not been read yet. Of many, only the one that a pattern names ever is.
#[derive(Clone, Copy, Debug)]
pub struct RuleText<'a> {
    /// From its `@RULE` line on.
    pub text: &'a str,
    /// The number of its first line, if it lies within a pattern's file.
    pub first_line: Option<usize>,
}

/// A line without its comment and its margins, after its number.
type Line<'a> = (usize, &'a str);

/// A rule file that has been read and compiled.
#[derive(Debug)]
pub struct RuleFile {
    pub(super) states: u16,
    /// As [`RuleText::to_carry`] has it.
    pub(super) text: String,
    pub(super) is_built_in: bool,
    logic: Logic,
    legend: Legend,
}

#[derive(Debug)]
enum Logic {
    /// A table whose tree would be too large.
    Table(Matcher),
    Tree(DecisionTree),
}

impl Logic {
    fn of(matcher: Matcher) -> Self {
        compile::compile(&matcher).map_or(Self::Table(matcher), Self::Tree)
    }
}

impl RuleFile {
    #[inline(always)]
    pub(crate) fn tree(&self) -> Option<&DecisionTree> {
        if let Logic::Tree(tree) = &self.logic { Some(tree) } else { None }
    }

    #[inline]
    pub(super) fn next_state(&self, around: Neighbourhood) -> u8 {
        match &self.logic {
            Logic::Table(matcher) => matcher.next_state(around),
            Logic::Tree(tree) => tree.next_state(around),
        }
    }

    /// Roughly, in units of a budget, for one call of `next_state`.
    pub(crate) fn cost(&self) -> u64 {
        if let Logic::Table(matcher) = &self.logic { matcher.cost() } else { 1 }
    }

    /// Red, green and blue, if the file gives them.
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        self.legend.colours.get(usize::from(state)).copied().flatten()
    }

    pub(super) fn state_name(&self, state: u8) -> Option<&str> {
        self.legend.names.get(usize::from(state))?.as_deref()
    }
}

impl<'a> RuleText<'a> {
    /// A rule file that is a file of its own.
    pub fn whole(text: &'a str) -> Self {
        Self { text, first_line: None }
    }

    /// The word after `@RULE`, on the first line that is neither blank nor a comment.
    pub fn name(&self) -> Option<&'a str> {
        let first = self.raw_lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let name = first.strip_prefix("@RULE").filter(|name| name.starts_with([' ', '\t']))?.split_whitespace().next();
        name.filter(|name| !name.starts_with('#'))
    }

    /// Its name, if that is `rule`. Golly finds a file by the rule's name, with `_` for each slash. A `#` may be part of
    /// the name, or may start a remark.
    fn name_for(&self, rule: &str) -> Option<&'a str> {
        let (whole, wanted) = (self.name()?, rule.replace('/', "_"));
        [whole, whole.split('#').next()?].into_iter().find(|name| name.eq_ignore_ascii_case(&wanted))
    }

    /// Whether its `@RULE` line gives this name.
    pub fn is_named(&self, rule: &str) -> bool {
        self.name_for(rule).is_some()
    }

    /// A file without one only gives colours or icons to a rule that Golly knows already.
    pub fn has_table(&self) -> bool {
        self.section(&TABLES).is_some()
    }

    fn raw_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let text = self.text.trim_start_matches('\u{feff}');
        // A second `@RULE` would start another file.
        let mut starts = 0;
        text.lines().flat_map(|line| line.split('\r')).take_while(move |line| {
            starts += usize::from(line.trim_start().starts_with("@RULE"));
            starts < 2
        })
    }

    fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        (self.first_line.unwrap_or(1)..).zip(self.raw_lines().map(|line| line.split('#').next().unwrap_or(line).trim()))
    }

    /// The heading, and then the lines that are not blank, of the first section that has one of `headings`.
    fn section(&self, headings: &[&str]) -> Option<(Line<'a>, impl Iterator<Item = Line<'a>> + Clone + use<'a>)> {
        let mut lines = self.lines().filter(|(_, line)| !line.is_empty());
        let heading = lines.find(|(_, line)| headings.contains(line))?;
        Some((heading, lines.take_while(|(_, line)| !line.starts_with('@'))))
    }

    /// The text that goes inside a pattern's file. It lacks the icons, all that a terminal would obey, and the remarks
    /// that would seem to end it there. Its first line has only the name, since Golly takes all of that line for it.
    fn to_carry(self, name: &str) -> String {
        let (mut kept, mut length, mut is_icons) = (format!("@RULE {name}\n"), 0, false);
        for line in self.raw_lines().skip_while(|line| !line.trim_start().starts_with("@RULE")).skip(1) {
            let line = line.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
            let line = line.trim();
            is_icons = if line.starts_with('@') { line.starts_with("@ICONS") } else { is_icons };
            if !is_icons && !line.is_empty() && !["```", "[/code]", "#T "].iter().any(|end| line.starts_with(end)) {
                kept.extend([line, "\n"]);
                length = if line.starts_with('#') { length } else { kept.len() };
            }
        }
        kept.truncate(length);
        kept
    }

    fn read(&self, name: &str, is_built_in: bool) -> Result<Rule> {
        if self.text.len() > LARGEST_RULE_FILE {
            return Err(Error::new(Code::Limit, "the limit for a rule file is 16 MiB"));
        }
        // The name goes into headers and links, where any other mark would mean something.
        if name.len() > 200
            || name.trim_matches(['\'', ',']) != name
            || !name.chars().all(|c| c.is_alphanumeric() || "-_+.'()&#,".contains(c))
        {
            return Err(fault("a rule's name may have up to 200 letters, digits, and the marks - _ + . ' ( ) & # ,"));
        }
        let ((line, heading), lines) = self.section(&TABLES).ok_or_else(|| fault("there is no @TABLE or @TREE"))?;
        let (logic, states, places) = match heading {
            "@TABLE" => table::read(lines).map(|(matcher, states, places)| (Logic::of(matcher), states, places)),
            _ => tree::read(lines).map(|(tree, states, places)| (Logic::Tree(tree), states, places)),
        }
        .map_err(|error| error.at_line(line))?;
        let file =
            RuleFile { states, text: self.to_carry(name), is_built_in, logic, legend: Legend::read(self, states) };
        if file.next_state([0; 9]) != 0 {
            return Err(
                fault("state 0 changes with only state 0 around it, which would fill the whole plane").at_line(line)
            );
        }
        let neighbours = places.iter().map(|place| cell::NW >> place).sum::<usize>() & cell::MOORE;
        Ok(Rule::plain(String::new(), Table::default(), neighbours).of_family(name.into(), Family::File(file)))
    }
}

fn fault(message: impl Into<String>) -> Error {
    Error::new(Code::Rule, message)
}

/// A rule's name and grid, and the rule file on the lines below them. With no name above it, the file gives its own.
pub(super) fn split_off(text: &str) -> (&str, Option<RuleText<'_>>) {
    let whole = RuleText::whole(text);
    if let Some(name) = whole.name() {
        return (name, Some(whole));
    }
    match text.split_once('\n') {
        Some((name, below)) if RuleText::whole(below).name().is_some() => (name, Some(RuleText::whole(below))),
        _ => (text, None),
    }
}

pub(super) fn find<'a>(wanted: &str, files: impl Iterator<Item = &'a RuleText<'a>>) -> Result<Option<Rule>> {
    let named = files.filter_map(|file| Some((file.name_for(wanted)?, file)));
    let Some((name, file)) = named.min_by_key(|&(name, _)| name != wanted) else { return Ok(None) };
    file.read(name, false).map(Some).map_err(|error| error.in_file(&format!("the rule file {}", excerpt(name))))
}

pub(super) fn built_in(name: &str) -> Option<Result<Rule>> {
    let file = BUILT_IN.into_iter().map(RuleText::whole).find(|file| file.name() == Some(name))?;
    Some(file.read(name, true))
}

pub(super) fn missing(name: &str) -> Error {
    let shown = excerpt(name);
    let mut error = Error::new(
        Code::UnknownRule,
        format!(
            "unknown rule {shown}: if it is a rule table, supply {shown}.rule with the pattern, or put that file's text \
         after the pattern's closing “!”"
        ),
    );
    error.missing_rule = Some(name.into());
    error
}
