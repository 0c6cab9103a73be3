//! Classic patterns, by name.
//!
//! ```
//! let acorn = quadlife_formats::library::open("acorn")?;
//! assert_eq!(acorn.snapshot.cells.population(), 7);
//! # Ok::<(), quadlife_core::Error>(())
//! ```

mod behaviour;
mod classics;
mod extras;

use quadlife_core::{Cells, Code, Error, HAS_STATES, Result, excerpt};

pub use behaviour::Behaviour;

use crate::reader::Reader;
use crate::{About, Pattern, ReadOptions, apgcode, rle, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What `pattern=` takes. Links hold these, so an id never changes, and nor do its cells.
    pub id: &'static str,
    pub name: &'static str,
    pub category: &'static str,
    pub discoverer: Option<&'static str>,
    pub year: Option<u16>,
    /// A sentence about it. Its figures are in `behaviour`, where tests can check them.
    pub blurb: &'static str,
    /// Prints as a sentence.
    pub behaviour: Behaviour,
    pub rule: &'static str,
    /// With no header.
    pub rle: &'static str,
}

/// Category by category.
pub fn entries() -> impl Iterator<Item = Entry> {
    all().copied()
}

fn all() -> impl Iterator<Item = &'static Entry> {
    classics::CLASSICS.iter().chain(if HAS_STATES { extras::EXTRAS } else { &[] })
}

/// The pattern with this id, name or apgcode. Case, spaces and punctuation in a name do not matter.
pub fn open(name_or_apgcode: &str) -> Result<Pattern> {
    if let Some(pattern) = open_by_name(name_or_apgcode)? {
        return Ok(pattern);
    }
    let options = ReadOptions::default();
    let mut reader = Reader::new(&options, &[])?;
    let cells =
        apgcode::read(&mut reader, text::trim(name_or_apgcode), 0).map_err(|error| Error { line: None, ..error })?;
    reader.finish(cells)
}

/// As [`open`], but gives `None` for an apgcode, and for a name that this build lacks, like [`read_common`](crate::read_common).
pub fn open_by_name(name: &str) -> Result<Option<Pattern>> {
    let (name, options) = (text::trim(name), ReadOptions::default());
    let entry = match exact(name) {
        Some(entry) => entry,
        None if !HAS_STATES || apgcode::find(name).is_some() => return Ok(None),
        None => return Err(missing(name)),
    };
    let mut reader = Reader::new(&options, &[])?;
    let cells = read(&mut reader, entry)?;
    reader.finish(cells).map(Some)
}

/// The entry that a whole text names, if it could be a name at all.
pub(crate) fn named_by(text: &str) -> Option<Result<&'static Entry>> {
    let name = text::trim(text);
    let is_name = name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || " -_'’()/".contains(c));
    is_name.then(|| exact(name).ok_or_else(|| missing(name)))
}

pub(crate) fn read(reader: &mut Reader, entry: &Entry) -> Result<Cells> {
    reader.set_rule(entry.rule)?;
    reader.about = entry.about();
    // With no header to give its size, RLE would start at a bounded grid's corner.
    reader.position = Some((0, 0));
    rle::read(reader, entry.rle, 0)
}

impl Entry {
    fn about(&self) -> About {
        let author = self.discoverer.map(|who| self.year.map_or(who.into(), |year| format!("{who}, {year}")));
        About { name: Some(self.name.into()), author, comments: vec![self.blurb.into(), self.behaviour.to_string()] }
    }
}

fn exact(name: &str) -> Option<&'static Entry> {
    let wanted = letters(name);
    all().find(|entry| letters(entry.id) == wanted || letters(entry.name) == wanted)
}

fn missing(name: &str) -> Error {
    let wanted = letters(name);
    let mut nearest = (usize::MAX, "");
    for entry in all() {
        for known in [entry.id, entry.name].map(letters) {
            // Part of a long name is a nearer miss than its count of edits says.
            let is_part = wanted.len() >= 3 && text::holds(&known, &wanted);
            let distance = edits(known.as_bytes(), wanted.as_bytes()) * if is_part { 1 } else { 16 };
            if distance < nearest.0 {
                nearest = (distance, entry.id);
            }
        }
    }
    let message = format!("the library has no pattern “{}”: the nearest is “{}”", excerpt(name), nearest.1);
    Error::new(Code::Argument, message)
}

fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).take(64).map(|c| c.to_ascii_lowercase()).collect()
}

/// Levenshtein distance.
fn edits(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for &letter in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, &other) in to.iter().enumerate() {
            let best = (diagonal + usize::from(letter != other)).min(row[i] + 1).min(row[i + 1] + 1);
            diagonal = std::mem::replace(&mut row[i + 1], best);
        }
    }
    row[to.len()]
}
