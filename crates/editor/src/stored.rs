//! A document as a list of texts. The browser's storage holds this list, a new worker is given it when the old one
//! dies, and a hand-over carries it. It is stored data: docs/stored-data.md describes it. It must open for ever.
//!
//! ```text
//!   0    [M2] … #N Glider …        the caption, in a macrocell file that has no cells
//!   1    [{"cell":"4 5"}]          the marks
//!   2    [M2] … .*$..*$***$ …      the log's first entry: a snapshot, as macrocell
//!   3    20 7 -3 1                 dots, a line each: generation, x, y, state
//!        20 8 -3 1
//! ```
//!
//! The generation and the engine travel beside the list, as a link's settings do.

use std::fmt::Write;
use std::sync::Arc;

use quadlife_core::limits::MAX_GENERATION;
use quadlife_core::{Code, EngineKind, Error, Result, Snapshot};
use quadlife_formats::{About, Caption, Pattern, read_stored, write_macrocell};

use crate::Document;
use crate::log::{Dot, Entry, Log};

/// The place of the log's first entry.
const FIRST_ENTRY: usize = 2;

/// What turns one document's texts into another's.
#[derive(Debug, PartialEq, Eq)]
pub struct Changes {
    /// Of the new list.
    pub length: usize,
    /// Each text that is new, with its place.
    pub texts: Vec<(usize, String)>,
}

impl Document {
    /// Writes only what differs from `before`. With no `before`, that is every text.
    pub fn changes_since(&self, before: Option<&Self>) -> Result<Changes> {
        // With no `..`, a new field cannot be forgotten here.
        let Self { log, caption, marks, generation: _, engine: _ } = self;
        let mut texts = Vec::new();
        if before.is_none_or(|before| !Arc::ptr_eq(&before.caption, caption)) {
            let no_cells = Snapshot::default();
            texts.push((0, write_macrocell(&no_cells, &caption.to_stored(&no_cells))?));
        }
        if before.is_none_or(|before| before.marks != *marks) {
            texts.push((1, String::from(&**marks)));
        }
        for (place, entry) in log.entries().iter().enumerate() {
            if before.and_then(|before| before.log.entries().get(place)).is_none_or(|old| !Arc::ptr_eq(old, entry)) {
                texts.push((FIRST_ENTRY + place, write_entry(entry)?));
            }
        }
        Ok(Changes { length: FIRST_ENTRY + log.entries().len(), texts })
    }

    /// The document is at its last snapshot, so opening it runs nothing.
    pub fn from_texts(texts: &[String], memory_limit: usize) -> Result<Self> {
        let read_macrocell = |text| read_stored(text, memory_limit);
        let [caption, marks, entries @ ..] = texts else { return Err(damaged()) };
        let Pattern { about, snapshot, .. } = read_macrocell(caption)?;
        let caption = Arc::new(Caption::from_stored(about, &snapshot));
        let mut read = Vec::new();
        for text in entries {
            read.push(Arc::new(match text.starts_with("[M2]") {
                true => Entry::Snapshot(read_macrocell(text)?.snapshot),
                false => read_dots(text).ok_or_else(damaged)?,
            }));
        }
        let log = Log::of(read).ok_or_else(damaged)?;
        let generation = log.snapshot_before(u64::MAX)?.generation;
        Ok(Self { log, generation, caption, marks: marks.as_str().into(), engine: EngineKind::Auto })
    }
}

fn write_entry(entry: &Entry) -> Result<String> {
    match entry {
        Entry::Snapshot(snapshot) => write_macrocell(snapshot, &About::default()),
        Entry::Dots(dots) => Ok(dots.iter().fold(String::new(), |mut text, Dot { generation, x, y, state }| {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{generation} {x} {y} {state}");
            text
        })),
    }
}

fn read_dots(text: &str) -> Option<Entry> {
    let read_dot = |line: &str| {
        let [generation, x, y, state] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        let generation = generation.parse().ok().filter(|&generation| generation <= MAX_GENERATION)?;
        Some(Dot { generation, x: x.parse().ok()?, y: y.parse().ok()?, state: state.parse().ok()? })
    };
    let dots: Vec<Dot> = text.lines().map(read_dot).collect::<Option<_>>()?;
    (!dots.is_empty() && dots.is_sorted_by_key(|dot| dot.generation)).then_some(Entry::Dots(dots))
}

fn damaged() -> Error {
    Error::new(Code::Format, "this stored board is damaged")
}
