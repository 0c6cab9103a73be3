//! The formats that can be written.

use quadlife_core::{Code, Error, Result, excerpt};

/// The formats that can be written. More can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Run-length encoding, the usual one.
    Rle,
    /// Plaintext: a picture in `.` and `O`.
    Cells,
    /// A live cell on each line.
    Life106,
    /// A quadtree, for vast patterns that repeat.
    Macrocell,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Rle, Self::Cells, Self::Life106, Self::Macrocell];

    /// By name.
    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::new(Code::Argument, format!("unknown format “{}”: use rle, cells, life106 or mc", excerpt(name)))
        })
    }

    /// As [`Self::parse`] takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
        }
    }

    /// Whether it has a place for more than two states, and for a rule file.
    pub fn holds_states(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        if self == Self::Life106 { "lif" } else { self.name() }
    }

    /// The dot is optional, and case does not matter.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.trim_start_matches('.').to_ascii_lowercase().as_str() {
            "lif" | "life" => Some(Self::Life106),
            "txt" => Some(Self::Cells),
            other => Self::parse(other).ok(),
        }
    }
}
