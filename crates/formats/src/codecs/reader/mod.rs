//! What every parser gathers besides cells, and the checks that follow it.

mod preamble;

use quadlife_core::limits::{self, MAX_GENERATION};
use quadlife_core::rule::{Family, LONGEST_RULE, RuleText};
use quadlife_core::{Cells, Code, Error, Rect, Result, Rule, Snapshot, excerpt};

pub use self::preamble::{Kind, is_field};
use crate::origin::Origin;
use crate::pattern::MOVED_ONTO_GRID;
use crate::text::{self, Line, blame, is_prose, words};
use crate::{About, Pattern, ReadOptions, malformed};

/// The most live cells in a file that is not macrocell.
pub const MOST_CELLS: u64 = 1 << 31;

/// Comments past either of these are dropped, so that a file of nothing else cannot exhaust memory.
const MOST_COMMENT_BYTES: usize = 8 << 20;
const MOST_COMMENT_LINES: usize = 1 << 18;

pub struct Reader<'a> {
    options: &'a ReadOptions<'a>,
    attached: &'a [RuleText<'a>],
    /// The caller's.
    replacement: Option<Rule>,
    /// The file's own.
    rule: Rule,
    /// The file's own, if it is one that we cannot run.
    unknown_rule: Option<String>,
    has_rule: bool,
    /// How many lines have named a rule table.
    tables_named: usize,
    /// A rule that the words above the pattern speak of.
    pub mentioned: Option<Rule>,
    generation: u64,
    /// Where the file puts the corner of its cells.
    pub position: Option<(i64, i64)>,
    /// Whether the cells have a place of their own, which a bounded grid must not change.
    pub is_anchored: bool,
    /// What a viewer script is measured from, in a format where that is not just the cells.
    pub script_origin: Option<Origin>,
    pub about: About,
    /// Each with the line that it is about, if there is one.
    warnings: Vec<(Option<usize>, String)>,
    has_unread_cells: bool,
    /// Whether text around the pattern becomes comments. A whole web page's does not.
    pub keeps_prose: bool,
    /// For a viewer script's pastes, which are read before it is known what rule they will run under.
    pub allows_any_state: bool,
    comment_bytes: usize,
    /// Whether comments that may hold a paste were dropped.
    has_cut_script: bool,
    /// The first line of prose below some cells.
    prose_at: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ReadOptions, attached: &'a [RuleText<'a>]) -> Result<Self> {
        Ok(Self {
            options,
            attached,
            replacement: options.replacement(attached)?,
            rule: Rule::default(),
            unknown_rule: None,
            has_rule: options.rule.is_some(),
            tables_named: 0,
            mentioned: None,
            generation: 0,
            position: None,
            is_anchored: false,
            script_origin: None,
            about: About::default(),
            warnings: Vec::new(),
            has_unread_cells: false,
            keeps_prose: true,
            allows_any_state: false,
            comment_bytes: 0,
            has_cut_script: false,
            prose_at: None,
        })
    }

    pub fn memory_limit(&self) -> usize {
        self.options.memory_limit
    }

    /// The rule that the pattern will run under.
    pub fn rule(&self) -> &Rule {
        self.replacement.as_ref().unwrap_or(&self.rule)
    }

    /// The file's own, whatever the caller has put in its place.
    pub fn own_rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether the file's own rule is one that we cannot run. The caller has then replaced it.
    pub fn has_unknown_rule(&self) -> bool {
        self.unknown_rule.is_some()
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether one of the rule files at hand has the name in `rule`.
    pub fn has_file_for(&self, rule: &str) -> bool {
        let given = self.options.rule_files.iter().map(|text| RuleText::whole(text));
        let name = rule.split(':').next().unwrap_or(rule).trim();
        self.attached.iter().copied().chain(given).any(|file| file.is_named(name))
    }

    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        // Each time, the table is compiled again, which can take a fifth of a second.
        self.tables_named += usize::from(self.rule.file().is_some() || self.has_file_for(text));
        if self.tables_named > 4 {
            return Err(Error::new(Code::Limit, "a pattern may name a rule table on at most 4 lines"));
        }
        // No rule is this long, and parsing copies its text.
        let parse = |text: &str| match text.len() {
            0..LONGEST_RULE => self.options.parse_rule(text, self.attached),
            _ => Err(Error::new(Code::UnknownRule, format!("unknown rule {}", excerpt(text)))),
        };
        // People write `HighLife (B36/S23)`, and `B36/S23 (HighLife)`.
        let beside_a_name =
            || text::fields(text).take(8).find(|field| field.contains('/')).filter(|_| text.ends_with(')'));
        match parse(text).or_else(|error| beside_a_name().filter(|_| !text.contains(':')).map_or(Err(error), parse)) {
            Ok(parsed) => (self.rule, self.unknown_rule) = (parsed, None),
            Err(error) if self.replacement.is_none() => return Err(error),
            Err(_) => self.unknown_rule = Some(excerpt(text)),
        }
        self.has_rule = true;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let digits: String = text.chars().take(64).filter(|&c| c != ',').collect();
        let generation = text::natural(&digits);
        self.generation = generation.ok_or_else(|| malformed(format!("“{}” is not a generation", excerpt(text))))?;
        if self.generation > MAX_GENERATION { Err(limits::past_generations()) } else { Ok(()) }
    }

    pub fn set_position(&mut self, text: &str) -> Result<()> {
        let (x, y) = text::pair(text).ok_or_else(|| malformed(format!("“{}” is not a position", excerpt(text))))?;
        // The corner may lie in a blank margin past the limit, but must be safe to do sums on.
        if !Rect::EVERYWHERE.contains(x, y) {
            return Err(limits::past_coordinates());
        }
        (self.position, self.is_anchored) = (Some((x, y)), true);
        Ok(())
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|(_, known)| known == warning) {
            self.warnings.push((None, warning.into()));
        }
    }

    /// Warns of the line that holds offset `at`. It counts lines, so it must not be called for each of them.
    pub fn warn_at(&mut self, text: &str, at: usize, warning: &str) {
        self.warn_of_line(text::line_number(text, at), warning);
    }

    pub fn warn_of_line(&mut self, line: usize, warning: &str) {
        self.warnings.push((Some(line), warning.into()));
    }

    /// Reads the lines that an array stands for. They are not the file's own, so their numbers are given as rows.
    pub fn within_array(&mut self, read: impl FnOnce(&mut Self) -> Result<Cells>) -> Result<Cells> {
        let in_row = |line: Option<usize>, message: &str| match line {
            Some(row) => format!("row {row} of the array: {message}"),
            None => message.into(),
        };
        let earlier = self.warnings.len();
        let cells = read(self).map_err(|error| Error::new(error.code, in_row(error.line, &error.message)))?;
        for (line, warning) in &mut self.warnings[earlier..] {
            *warning = in_row(line.take(), warning);
        }
        Ok(cells)
    }

    /// Warns, for the first such line only, that it may have been meant as cells.
    pub fn warn_unread(&mut self, text: &str, line: Line) {
        if !std::mem::replace(&mut self.has_unread_cells, true) {
            let warning = format!("“{}” looks like cells, but was not read as cells", excerpt(line.text.trim()));
            self.warn_at(text, line.start, &warning);
        }
    }

    /// Looks at a line that lies outside the pattern, in case it is a part that was left behind.
    pub fn pass_over(&mut self, text: &str, line: Line) {
        let is_suspect = !self.has_unread_cells && !text::is_comment(line.text) && text::might_be_cells(line.text);
        if is_suspect && !self.is_within_script(line.text) {
            self.warn_unread(text, line);
        }
    }

    /// Whether a line opens a viewer script, or the comments so far have left one open.
    fn is_within_script(&self, line: &str) -> bool {
        let opens = |text: &str| text::words(text).any(|word| word == "[[");
        let last_bracket = self.about.comments.iter().rev().take(100).find(|text| opens(text) || text.contains("]]"));
        opens(line) || last_bracket.is_some_and(|text| !text.ends_with("]]") && opens(text))
    }

    /// Whether there is room to keep `text` among the comments.
    pub fn has_room_for(&mut self, text: &str) -> bool {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len());
        let has_room = self.comment_bytes <= MOST_COMMENT_BYTES && self.about.comments.len() < MOST_COMMENT_LINES;
        if !has_room {
            self.warn("comments past the limit of 8 MiB and 262,144 lines were dropped");
            self.has_cut_script |= text.contains("PASTE");
        }
        has_room
    }

    /// How many states the file's cells may be in.
    pub fn states(&self) -> u16 {
        if self.allows_any_state {
            return 256;
        }
        if self.drops_marks() { &self.rule } else { self.rule() }.states()
    }

    /// Whether the file is in History or Super, and the caller's rule lacks its states.
    fn drops_marks(&self) -> bool {
        self.rule.is_history() && !(self.rule().is_history() && self.rule().states() >= self.rule.states())
    }

    /// What a state in the file becomes on the board. `name` is as the file has it.
    pub fn state(&mut self, state: u64, name: &str) -> Result<u8> {
        if state >= self.states().into() {
            let rule = match self.states() {
                2 => format!("the two-state rule {}", self.rule()),
                states => format!("this rule, which has {states} states"),
            };
            return Err(malformed(format!("cell state {name} does not exist in {rule}")));
        }
        if !self.drops_marks() || (self.rule().is_history() && state < self.rule().states().into()) {
            return Ok(state as u8);
        }
        if state == 6 {
            self.warn("boundary cells (state 6), which kill their neighbours, were dropped: it may run differently");
        }
        Ok(state as u8 % 2)
    }

    /// Takes a line among the cells that is not cells. It may be prose below them; else `fault` is its error.
    pub fn not_cells(&mut self, text: &str, line: Line, fault: Error) -> Result<()> {
        let above = &text[..line.start];
        let follows_a_gap = || text::lines(&above[above.trim_end().len()..], 0).nth(1).is_some();
        let is_signature = || !text::any_of(line.text, b".*$O0123456789") && follows_a_gap();
        // Such as an underline, or the end of a program's string or array.
        let is_closing = || text::only(line.text.trim(), b"\"')]};,= ");
        if self.prose_at.is_none() && !is_prose(line.text) && !is_signature() && !is_closing() {
            return Err(fault);
        }
        self.end_cells(line);
        self.pass_over(text, line);
        self.look_for_rule(line.text);
        self.prose(line.text);
        Ok(())
    }

    /// Notes a line after which there must be no more cells.
    pub fn end_cells(&mut self, line: Line) {
        self.prose_at = self.prose_at.or(Some(line.start));
    }

    /// Refuses cells below prose: they might be a second pattern, or the prose a damaged part of this one.
    pub fn more_cells(&self, text: &str) -> Result<()> {
        let Some(at) = self.prose_at else { return Ok(()) };
        let line = excerpt(text[at..text::line_end(text, at)].trim());
        Err(blame(
            malformed(format!("“{line}” comes between cells, so it is unclear where the pattern ends")),
            text,
            at,
        ))
    }

    pub fn prose(&mut self, line: &str) {
        let is_script = line.contains("[[") || line.contains("]]");
        let says_something = line.bytes().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let is_forum_button = words(line).take(4).eq(["Code:", "Select", "all"]);
        if is_script || (self.keeps_prose && says_something && !is_forum_button) {
            self.comment(line.trim());
        }
    }

    pub fn comment(&mut self, text: &str) {
        if self.has_room_for(text) {
            self.about.comments.push(text.trim_end().into());
        }
    }

    /// Puts cells that have no place of their own in the middle of a bounded grid.
    pub fn centred(&self, cells: impl Into<Cells>) -> Result<Cells> {
        let cells = cells.into();
        if self.rule().grid().is_bounded() && !self.is_anchored { cells.centred() } else { Ok(cells) }
    }

    pub fn finish(mut self, mut cells: Cells) -> Result<Pattern> {
        if self.has_cut_script {
            let message = "its viewer script goes on past the limit for comments, of 8 MiB and 262,144 lines";
            return Err(Error::new(Code::Limit, message));
        }
        let rule = self.rule().clone();
        let fits = |cells: &Cells| cells.bounds().is_none_or(|bounds| rule.grid().area().covers(bounds));
        if let Some(bounds) = cells.bounds().filter(|_| !fits(&cells)) {
            // A place that was chosen for another rule's grid says nothing about this one.
            self.is_anchored &= self.rule.grid() == rule.grid();
            cells = self.centred(cells)?;
            if !fits(&cells) {
                let (width, height, grid) = (bounds.width(), bounds.height(), rule.grid());
                let place = format!("{width}×{height} cells with its corner at ({}, {})", bounds.west, bounds.north);
                return Err(malformed(format!("the pattern, {place}, has live cells outside the grid {grid}")));
            }
            self.warn(MOVED_ONTO_GRID);
        }
        if let Some(mentioned) = self.mentioned.take().filter(|mentioned| !self.has_rule && *mentioned != rule) {
            self.warn(&format!("the text mentions {mentioned}, but the pattern names no rule, so it runs as {rule}"));
        }
        if let Some(family) = self.rule.family().and_then(Family::suffix).filter(|_| self.drops_marks()) {
            let kind = if rule.states() == 2 { "two-state " } else { "" };
            let lost = if rule.is_history() { "colours and labels" } else { "trails and marks" };
            self.warn(&format!("this {family} pattern opens as {kind}{rule}: its {lost} were dropped"));
        }
        let snapshot = Snapshot { cells, rule, generation: self.generation };
        let replaced_rule = self.options.rule.map(|_| self.unknown_rule.unwrap_or_else(|| self.rule.in_full()));
        let mut warnings = Vec::new();
        for (line, warning) in self.warnings {
            warnings.push(line.map_or_else(String::new, |line| format!("line {line}: ")) + &warning);
        }
        Ok(Pattern { snapshot, about: self.about, warnings, replaced_rule })
    }
}

pub fn too_many_cells() -> Error {
    Error::new(Code::Limit, "the pattern is too large: only macrocell may hold more than 2^31 live cells")
}
