//! Classic patterns, by name.
//!
//! ```
//! let acorn = quadlife_formats::library::open("acorn")?;
//! assert_eq!(acorn.snapshot.cells.population(), 7);
//! # Ok::<(), quadlife_core::Error>(())
//! ```

mod behaviour;
mod classics;
#[cfg(feature = "families")]
mod extras;

use quadlife_core::{Cells, Code, Error, Result, excerpt};

pub use behaviour::Behaviour;

use crate::codecs::reader::Reader;
use crate::codecs::rle;
use crate::{About, Pattern, ReadOptions, apgcode};

/// One pattern of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What `pattern=` takes. Links hold these, so an id never changes, and nor do its cells.
    pub id: &'static str,
    /// As people write it.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub category: &'static str,
    /// Who found it, if that is known.
    pub discoverer: Option<&'static str>,
    /// When.
    pub year: Option<u16>,
    /// A sentence about it. Its figures are in `behaviour`, where tests can check them.
    pub blurb: &'static str,
    /// Prints as a sentence.
    pub behaviour: Behaviour,
    /// The rule that it runs in.
    pub rule: &'static str,
    /// With no header.
    pub rle: &'static str,
}

/// Category by category.
pub fn entries() -> impl Iterator<Item = Entry> {
    all().copied()
}

/// The entries that need the `families` feature.
#[cfg(feature = "families")]
pub fn extras() -> impl Iterator<Item = Entry> {
    extras::EXTRAS.iter().copied()
}

fn all() -> impl Iterator<Item = &'static Entry> {
    SHELVES.iter().copied().flatten()
}

static SHELVES: &[&[Entry]] = &[
    classics::CLASSICS,
    #[cfg(feature = "families")]
    extras::EXTRAS,
];

/// The pattern with this id, name or apgcode. Case, spaces and punctuation in a name do not matter.
pub fn open(name_or_apgcode: &str) -> Result<Pattern> {
    let name = name_or_apgcode.trim();
    if let Some(pattern) = open_by_name(name)? {
        return Ok(pattern);
    }
    apgcode::find(name).ok_or_else(|| missing(name))?;
    let options = ReadOptions::default();
    let mut reader = Reader::new(&options, &[])?;
    let cells = apgcode::read(&mut reader, name, 0).map_err(|error| Error::new(error.code, &error.message))?;
    reader.finish(cells)
}

/// As [`open`], but gives `None` for all but the library's own ids and names.
pub fn open_by_name(name: &str) -> Result<Option<Pattern>> {
    let (Some(entry), options) = (exact(name), ReadOptions::default()) else { return Ok(None) };
    let mut reader = Reader::new(&options, &[])?;
    let cells = read(&mut reader, entry)?;
    reader.finish(cells).map(Some)
}

/// The entry that a whole text names, if it could be a name at all.
pub(crate) fn named_by(text: &str) -> Option<Result<&'static Entry>> {
    let name = text.trim();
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
            let is_part = wanted.len() >= 3 && known.contains(&wanted);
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
