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
mod deflate;
mod detect;
mod format;
mod gzip;
pub mod library;
mod life;
pub mod link;
mod macrocell;
mod mend;
mod output;
mod plaintext;
mod preamble;
mod reader;
mod rle;
pub mod script;
mod text;

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::{Code, Error, Result, Rule, Snapshot};

use detect::Kind;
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

/// Reads a pattern in any format, as it was saved or pasted.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    read_unzipped(&gzip::unwrap(bytes)?, options)
}

/// As [`read`], for a build that has no room for gzip.
pub fn read_unzipped(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let mended = mend::mend(bytes)?;
    let (kind, start) = detect::detect(&mended.text, mended.is_html)?;
    let mut reader = Reader::new(options);
    reader.keeps_prose = !mended.is_html;
    let read = match kind {
        Kind::Rle => rle::read,
        Kind::Plaintext => plaintext::read,
        Kind::Life => life::read,
        Kind::Macrocell => macrocell::read,
        Kind::Apgcode => apgcode::read,
    };
    let cells = read(&mut reader, &mended.text, start)?;
    reader.finish(cells)
}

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

/// A table with a zero for each id up to `last`.
fn zeros_by_id(last: u32) -> Result<Vec<u32>> {
    let mut table = Vec::new();
    table.try_reserve_exact(last as usize + 1).map_err(|_| out_of_memory())?;
    table.resize(last as usize + 1, 0);
    Ok(table)
}
