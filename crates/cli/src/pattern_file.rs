//! A pattern file to be written: its place, its format and its compression.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use quadlife_core::Snapshot;
use quadlife_formats::{About, Format};

use crate::destination::{Destination, is_stdout};
use crate::failure::{Failure, Outcome};

pub struct PatternFile {
    destination: Destination,
    format: Format,
    is_gzipped: bool,
}

impl PatternFile {
    /// The format follows the extension, unless one is given.
    pub fn check(path: &Path, format: Option<Format>) -> Outcome<Self> {
        let (inner, is_gzipped) = without_gz(path);
        let named = inner.extension().and_then(|extension| Format::from_extension(extension.to_str()?));
        let format = format.or(named).or(is_stdout(path).then_some(Format::Rle)).ok_or_else(|| {
            Failure::usage("the name gives no format: end it in .rle, .cells, .lif or .mc, or use --format")
                .about(path.display())
        })?;
        Ok(Self { destination: Destination::check(path, is_gzipped)?, format, is_gzipped })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.destination, Destination::Stdout)
    }

    pub fn write(&self, snapshot: &Snapshot, about: &About) -> Outcome {
        let text = quadlife_formats::write(snapshot, about, self.format)?;
        if !self.is_gzipped {
            return self.destination.write_text(&text);
        }
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        self.destination.write(&packed.map_err(|error| Failure::io("compress", "the pattern", &error))?)
    }

    /// Saves a board that cannot go in this file under a new name beside it, and returns that name.
    /// It is macrocell, which holds any board, unless Golly could not open that.
    pub fn rescue(&self, snapshot: &Snapshot, about: &About) -> Outcome<PathBuf> {
        let stem = match &self.destination {
            Destination::File(path) => without_gz(path).0,
            _ => "quadlife".into(),
        };
        let generation = snapshot.generation;
        let extension = if snapshot.rule.larger().is_some() { "rle" } else { "mc" };
        let mut path = stem.with_extension(format!("gen{generation}.{extension}"));
        let mut copy = 1;
        while path.symlink_metadata().is_ok() {
            copy += 1;
            path = stem.with_extension(format!("gen{generation}-{copy}.{extension}"));
        }
        Self::check(&path, None)?.write(snapshot, about)?;
        Ok(path)
    }
}

fn without_gz(path: &Path) -> (PathBuf, bool) {
    let is_gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    (if is_gzipped { path.with_extension("") } else { path.into() }, is_gzipped)
}

/// A format's name, or its extension.
pub fn parse_format(name: &str) -> quadlife_core::Result<Format> {
    Format::from_extension(name).map_or_else(|| Format::parse(name), Ok)
}
