//! Where a result goes.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};
use crate::{replace, terminal};

pub enum Destination {
    Stdout,
    /// A device or a named pipe, which must be written to and not replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    /// Finds out now, before any long work, whether `path` can be written.
    pub fn check(path: &Path, is_binary: bool) -> Outcome<Self> {
        if is_stdout(path) {
            if is_binary && io::stdout().is_terminal() {
                return Err(Failure::usage("this format is not text: name a file, or redirect standard output"));
            }
            return Ok(Self::Stdout);
        }
        if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Ok(Self::Stream(path.into()));
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(cannot_write(path, &io::ErrorKind::IsADirectory.into()));
        }
        replace::check(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self::File(path.into()))
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome {
        match self {
            Self::Stdout => terminal::print_bytes(bytes),
            Self::Stream(path) => fs::write(path, bytes).map_err(|error| cannot_write(path, &error)),
            Self::File(path) => replace::replace(path, bytes).map_err(|error| cannot_write(path, &error)),
        }
    }

    pub fn write_text(&self, text: &str) -> Outcome {
        if let Self::Stdout = self { terminal::print(text) } else { self.write(text.as_bytes()) }
    }
}

pub fn is_stdout(path: &Path) -> bool {
    matches!(path.to_str(), Some("-" | "/dev/stdout"))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io("write", path.display(), error)
}
