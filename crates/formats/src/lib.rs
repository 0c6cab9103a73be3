//! Pattern files, apgcodes, links, viewer scripts and the pattern library.
//!
//! ```
//! use quadlife_formats::{Format, ReadOptions, read, write};
//!
//! let glider = read(b"> bo$2bo$3o!", &ReadOptions::default())?;
//! assert_eq!(write(&glider.snapshot, &glider.about, Format::Cells)?, ".O.\n..O\nOOO\n");
//! # Ok::<(), quadlife_core::Error>(())
//! ```

pub mod apgcode;
mod array;
mod attached;
mod caption;
mod dblife;
mod deflate;
mod detect;
mod format;
mod forum;
mod gzip;
pub mod library;
mod life;
pub mod link;
mod list;
mod macrocell;
mod mcell;
mod mend;
mod ordinary;
mod output;
mod pbm;
mod plaintext;
mod preamble;
mod reader;
mod rle;
pub mod script;
mod sizes;
mod soups;
mod table;
mod text;
mod value;
mod zip;

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::rule::RuleText;
use quadlife_core::{Cells, Code, Error, HAS_STATES, Result, Rule, Snapshot};

use attached::Attached;
pub use caption::Caption;
pub use format::Format;
pub use forum::{ForumView, forum_post};
use output::Output;
use reader::Reader;
pub use soups::soup_fragment;

/// The most bytes in a file, read or written, after decompression.
pub const LARGEST_FILE: usize = 256 << 20;

/// All that a file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub snapshot: Snapshot,
    pub about: About,
    /// What was guessed or left out in reading it.
    pub warnings: Vec<String>,
    /// The pattern's own rule, where the caller has replaced it. It is text, since it may be one that we cannot run.
    /// Its definition goes with it.
    pub replaced_rule: Option<String>,
}

const MOVED_ONTO_GRID: &str = "the pattern lay partly outside its grid, and was moved to the middle";

/// What to tell someone whose cells [`Snapshot::with_rule`] has changed, a line each.
pub fn changes_by_rule(before: &Snapshot, after: &Snapshot) -> Option<String> {
    let is_moved = |kept: &Cells| kept.bounds() != after.cells.bounds();
    let kept = before.cells.converted(&before.rule, &after.rule).ok().filter(|kept| *kept != before.cells);
    let Some(kept) = kept.filter(|_| HAS_STATES) else {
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
/// A viewer script in the comments is measured from [`Origin::of`](script::Origin::of) the board that they are read or
/// written with. A [`Caption`] keeps that so while a board changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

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

    fn parse_rule(&self, text: &str, attached: &[RuleText<'_>]) -> Result<Rule> {
        if !HAS_STATES {
            return Rule::parse_among(text, &[]);
        }
        let files: Vec<_> =
            attached.iter().copied().chain(self.rule_files.iter().map(|text| RuleText::whole(text))).collect();
        Rule::parse_among(text, &files)
    }
}

/// Reads a pattern in any format, as it was saved or pasted, or by its name in the library.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    read_one_of(bytes, None, options)
}

/// The names of the patterns in a ZIP archive. Any other file has none.
pub fn patterns_in(bytes: &[u8]) -> Result<Vec<String>> {
    if zip::is_archive(bytes) { zip::Contents::of(bytes).map(|contents| contents.patterns()) } else { Ok(Vec::new()) }
}

/// As [`read`]. Of an archive that holds several patterns, it reads the one that is at place `chosen` in [`patterns_in`].
pub fn read_one_of(bytes: &[u8], chosen: Option<usize>, options: &ReadOptions) -> Result<Pattern> {
    let bytes = gzip::unwrap(bytes)?;
    if !zip::is_archive(&bytes) {
        return read_unpacked(&bytes, options);
    }
    let file = zip::Contents::of(&bytes)?.unpack(chosen)?;
    let options = ReadOptions { rule_files: &[&file.rule_files, options.rule_files].concat(), ..*options };
    let pattern = gzip::unwrap(&file.bytes).and_then(|bytes| read_unpacked(&bytes, &options));
    let mut pattern =
        pattern.map_err(|error| Error { message: format!("{} (in “{}”)", error.message, file.name), ..error })?;
    pattern.warnings.extend(file.warning);
    Ok(pattern)
}

fn read_unpacked(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let Some(attached) = attached::find(bytes)?.filter(Attached::has_table) else {
        return read_among(bytes, options, &[]);
    };
    if attached.lacks_pattern() {
        return Err(malformed("this is a rule table, not a pattern: open it together with a pattern that names it"));
    }
    let pattern = read_among(attached.pattern.as_bytes(), options, &attached.files().collect::<Vec<_>>())?;
    let is_replaced = pattern.replaced_rule.as_deref().is_some_and(|rule| rule.contains("@RULE"));
    if is_replaced || pattern.snapshot.rule.definition().is_some() {
        return Ok(pattern);
    }
    // Rule files that the pattern does not name are prose like any other, and are kept as comments.
    Ok(read_among(bytes, options, &[]).ok().filter(|whole| whole.snapshot == pattern.snapshot).unwrap_or(pattern))
}

fn read_among(bytes: &[u8], options: &ReadOptions, attached: &[RuleText<'_>]) -> Result<Pattern> {
    let mut reader = Reader::new(options, attached)?;
    let cells = match ordinary::find(bytes) {
        Some((read, text, start)) => read(&mut reader, text, start),
        None => detect::read(&mut reader, bytes),
    };
    let (cells, origin) = (cells?, reader.script_origin);
    let pattern = reader.finish(cells)?;
    let origin = origin.unwrap_or_else(|| script::Origin::of(&pattern.snapshot));
    pattern.settle_script(origin, options.memory_limit)
}

/// Reads RLE or macrocell that a link or the browser's storage holds. It does no mending or guessing, which may change
/// over the years. The words are for [`Caption::from_stored`].
pub fn read_stored(text: &str, memory_limit: usize) -> Result<Pattern> {
    let attached = attached::split(text)?;
    let text = attached.as_ref().map_or(text, |attached| &attached.pattern);
    let files: Vec<_> = attached.iter().flat_map(Attached::files).collect();
    let options = ReadOptions { memory_limit, ..ReadOptions::default() };
    let mut reader = Reader::new(&options, &files)?;
    let first = text::lines(text, 0).find(|line| !line.text.starts_with('#'));
    let first = first.ok_or_else(|| malformed("there are only comments, and no cells"))?;
    let read = if first.text.starts_with("[M2]") { macrocell::read } else { rle::read };
    let cells = read(&mut reader, text, first.start)?;
    reader.finish(cells)
}

/// As [`read`], but gives `None` for all but RLE, `.cells` and macrocell that need no mending. A plain embed's build
/// calls this, and the linker leaves the other readers out. `read` tries the same first, so the two never disagree.
pub fn read_common(bytes: &[u8], options: &ReadOptions) -> Result<Option<Pattern>> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let Some((read, text, start)) = ordinary::find(bytes).filter(|(_, text, _)| !text.contains("@RULE")) else {
        return Ok(None);
    };
    let mut reader = Reader::new(options, &[])?;
    let cells = read(&mut reader, text, start)?;
    reader.finish(cells).map(Some)
}

/// A rule file in any encoding, as [`ReadOptions`] takes it.
pub fn rule_file_text(bytes: &[u8]) -> Result<String> {
    Ok(mend::decode(bytes)?.into_owned())
}

/// Reads the cells that start at an offset in a text.
type ReadCells = fn(&mut Reader, &str, usize) -> Result<Cells>;

/// The text of a file that reads back as this board.
pub fn write(snapshot: &Snapshot, about: &About, format: Format) -> Result<String> {
    let mut out = Output::new(LARGEST_FILE);
    match format {
        _ if !format.holds_states() && (snapshot.cells.has_states() || snapshot.rule.definition().is_some()) => {
            let lacked = if snapshot.cells.has_states() { "more than two states" } else { "a rule table" };
            let otherwise = match snapshot.rule.is_history() {
                true => format!(", or give the rule {} to drop the trail and marks", snapshot.rule.without_history()),
                false => String::new(),
            };
            Err(malformed(format!("the {} format cannot hold {lacked}: use rle or mc{otherwise}", format.name())))
        }
        Format::Macrocell if snapshot.rule.larger().is_some() => {
            Err(malformed("Golly cannot open Larger than Life from the mc format: use rle"))
        }
        Format::Rle => {
            let ours = script::Origin::of(snapshot);
            let size = (ours.frame.width(), ours.frame.height());
            let theirs = script::Origin::in_rle(size, snapshot.rule.grid(), snapshot.generation);
            rle::write(&mut out, snapshot, &about.remeasured(&ours, &theirs), rle::LINE_WIDTH)
        }
        Format::Cells => plaintext::write(&mut out, snapshot, about),
        Format::Life106 => life::write(&mut out, snapshot, about),
        Format::Macrocell => macrocell::write(&mut out, snapshot, about),
    }?;
    Ok(out.finish())
}

/// As [`write()`], for a build that has room for one writer.
pub fn write_macrocell(snapshot: &Snapshot, about: &About) -> Result<String> {
    let mut out = Output::new(LARGEST_FILE);
    macrocell::write(&mut out, snapshot, about)?;
    Ok(out.finish())
}

#[cold]
fn malformed(message: impl Into<String>) -> Error {
    Error::new(Code::Format, message)
}

fn too_large() -> Error {
    Error::new(Code::Limit, "the file holds more than the limit of 256 MiB")
}

fn out_of_memory() -> Error {
    Error::new(Code::Memory, "the pattern does not fit within the memory limit")
}

/// Pushes onto a list whose length the input decides.
fn push_within<T>(items: &mut Vec<T>, item: T, memory_limit: usize) -> Result<()> {
    if items.len() >= memory_limit / size_of::<T>() || items.try_reserve(1).is_err() {
        return Err(out_of_memory());
    }
    items.push(item);
    Ok(())
}

/// An empty string that will take `length` bytes without growing.
fn with_room(length: usize) -> Result<String> {
    let mut text = String::new();
    text.try_reserve_exact(length).map_err(|_| out_of_memory())?;
    Ok(text)
}

/// A table with a zero for each id up to `last`.
fn zeros_by_id(last: u32) -> Result<Vec<u32>> {
    let mut table = Vec::new();
    table.try_reserve_exact(last as usize + 1).map_err(|_| out_of_memory())?;
    table.resize(last as usize + 1, 0);
    Ok(table)
}
