//! The rule files that `--rules` names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use quadlife_core::rule::LARGEST_RULE_FILE;

use crate::failure::{Failure, Outcome};

/// The text of each file, and of each `.rule` file in each folder.
pub fn read(paths: &[PathBuf]) -> Outcome<Vec<String>> {
    let mut texts = Vec::new();
    for path in paths {
        let unread = |path: &Path, error| Failure::io("read", path.display(), &error);
        for file in files_at(path).map_err(|error| unread(path, error))? {
            let bytes = bytes(&file).map_err(|error| unread(&file, error))?;
            texts.push(
                quadlife_formats::rule_file_text(&bytes).map_err(|error| Failure::from(error).about(file.display()))?,
            );
        }
    }
    Ok(texts)
}

fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.is_file() && file.extension().is_some_and(|end| end.eq_ignore_ascii_case("rule")));
    files.sort();
    Ok(files)
}

/// Stops just past the limit, which is enough for the file to be refused if a pattern names it.
fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_RULE_FILE as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}
