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
mod caption;
mod dblife;
mod deflate;
mod detect;
mod format;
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
pub mod presentation;
mod reader;
mod rle;
pub mod script;
mod sizes;
mod table;
mod text;
mod value;
mod zip;

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::{Code, Error, Result, Rule, Snapshot, Tree};

pub use caption::Caption;
pub use format::Format;
use output::Output;
use reader::Reader;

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
    pub replaced_rule: Option<String>,
}

/// What to tell someone whose cells [`Snapshot::with_rule`] has moved.
pub const MOVED_ONTO_GRID: &str = "the pattern lay partly outside its grid, and was moved to the middle";

impl Pattern {
    /// The same cells under another rule.
    pub fn under(mut self, rule: Rule) -> Result<Self> {
        let snapshot = self.snapshot.with_rule(rule)?;
        if snapshot.cells.bounds() != self.snapshot.cells.bounds() {
            self.warnings.push(MOVED_ONTO_GRID.into());
        }
        Ok(Self { replaced_rule: Some(self.snapshot.rule.to_string()), snapshot, ..self })
    }
}

/// The words that travel with a pattern. They are anyone's text: never show them as markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// Replaces the file's rule, even one that is unknown.
    pub rule: Option<Rule>,
    /// In bytes, for the cells. The file's own text is on top of it.
    pub memory_limit: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, memory_limit: DEFAULT_MEMORY }
    }
}

/// Reads a pattern in any format, as it was saved or pasted, or by its name in the library.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    let bytes = gzip::unwrap(bytes)?;
    if !zip::is_archive(&bytes) {
        return read_unpacked(&bytes, options);
    }
    let file = zip::unpack(&bytes)?;
    let pattern = gzip::unwrap(&file.bytes).and_then(|bytes| read_unpacked(&bytes, options));
    let mut pattern =
        pattern.map_err(|error| Error { message: format!("{} (in “{}”)", error.message, file.name), ..error })?;
    pattern.warnings.extend(file.warning);
    Ok(pattern)
}

fn read_unpacked(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    if let Some(pattern) = read_common(bytes, options)? {
        return Ok(pattern);
    }
    let mut reader = Reader::new(options);
    let cells = detect::read(&mut reader, bytes)?;
    reader.finish(cells)
}

/// As [`read`], but gives `None` for all but RLE, `.cells` and macrocell that need no mending. A plain embed's build
/// calls this, and the linker leaves the other readers out. `read` starts with it, so the two never disagree.
pub fn read_common(bytes: &[u8], options: &ReadOptions) -> Result<Option<Pattern>> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let Some((read, text, start)) = ordinary::find(bytes) else { return Ok(None) };
    let mut reader = Reader::new(options);
    let cells = read(&mut reader, text, start)?;
    reader.finish(cells).map(Some)
}

/// Reads the cells that start at an offset in a text.
type ReadCells = fn(&mut Reader, &str, usize) -> Result<Tree>;

/// The text of a file that reads back as this board.
pub fn write(snapshot: &Snapshot, about: &About, format: Format) -> Result<String> {
    let mut out = Output::new(LARGEST_FILE);
    match format {
        Format::Rle => rle::write(&mut out, snapshot, about, rle::LINE_WIDTH),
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
