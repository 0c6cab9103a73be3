//! A ZIP archive that holds one pattern, perhaps beside notes, scripts and rule files.

use quadlife_core::rule::LARGEST_RULE_FILE;
use quadlife_core::{Code, Error, Result, excerpt};
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use crate::attached::MOST_FILES;
use crate::deflate::{self, Inflater};
use crate::{LARGEST_FILE, malformed, rule_file_text, too_large};

pub struct File {
    /// Fit for a message.
    pub name: String,
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
    /// The text of the rule files beside it.
    pub rule_files: Vec<String>,
}

/// What a file's name says of it. The content decides a pattern's format, but trying each file would take too long.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Pattern,
    /// Such as `board.txt`, which counts only if no file is plainly a pattern.
    MaybePattern,
    Script,
    RuleFile,
    /// What marks a spreadsheet or a document, which is a ZIP archive too.
    OfficeIndex,
    Other,
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn role(path: &str) -> Role {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    let is_about = ["readme", "licence", "license", "copying"].iter().any(|word| name.contains(word));
    match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
        _ if name == "[content_types].xml" || name == "mimetype" => Role::OfficeIndex,
        // A folder, or what macOS keeps beside each file.
        _ if name.is_empty() || name.starts_with('.') || is_about => Role::Other,
        "rle" | "mc" | "cells" | "lif" | "life" | "l" | "mcl" | "pbm" | "gz" => Role::Pattern,
        "lua" | "py" | "pl" => Role::Script,
        "rule" => Role::RuleFile,
        "table" | "tree" | "colors" | "icons" | "htm" | "html" | "md" | "png" | "gif" | "jpg" | "pdf" => Role::Other,
        _ => Role::MaybePattern,
    }
}

fn path(entry: &ZipFileHeaderRecord) -> String {
    String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned()
}

fn damaged() -> Error {
    malformed("the ZIP archive is damaged, or was cut short")
}

pub fn unpack(bytes: &[u8]) -> Result<File> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    // Two of each other role are enough to choose by, however many there are.
    let mut entries: Vec<(Role, ZipFileHeaderRecord)> = Vec::new();
    for entry in archive.entries().take(1 << 16) {
        let entry = entry.map_err(|_| damaged())?;
        let role = role(&path(&entry));
        if entries.iter().filter(|(other, _)| *other == role).count()
            < if role == Role::RuleFile { MOST_FILES } else { 2 }
        {
            entries.push((role, entry));
        }
    }
    let all = |wanted: Role| entries.iter().filter(move |(role, _)| *role == wanted).map(|(_, entry)| entry);
    let name = |entry| excerpt(&path(entry));
    if all(Role::OfficeIndex).next().is_some() {
        return Err(malformed("this is a spreadsheet or a document, not a pattern: save it as CSV or as plain text"));
    }
    let role = if all(Role::Pattern).next().is_some() { Role::Pattern } else { Role::MaybePattern };
    match all(role).collect::<Vec<_>>()[..] {
        [] => Err(malformed("the ZIP archive holds no pattern")),
        [entry] => {
            let script =
                all(Role::Script).next().map(|script| format!("the archive's script “{}” was not run", name(script)));
            let other = all(Role::MaybePattern).find(|_| role == Role::Pattern);
            let other = other.map(|other| {
                format!("of the archive's files, “{}” was read and “{}” was not", name(entry), name(other))
            });
            let (mut rule_files, mut room) = (Vec::new(), 4 * LARGEST_RULE_FILE);
            for entry in all(Role::RuleFile) {
                let too_much =
                    || Error::new(Code::Limit, "the archive's rule files hold more than the limit of 64 MiB");
                // The pattern may not need it. If it does, it says that the file is missing.
                let bytes = match extract(&archive, entry) {
                    Err(error) if error.code == Code::Format => continue,
                    bytes => bytes?,
                };
                room = room.checked_sub(bytes.len()).ok_or_else(too_much)?;
                rule_files.extend(rule_file_text(&bytes));
            }
            Ok(File { name: name(entry), bytes: extract(&archive, entry)?, rule_files, warning: script.or(other) })
        }
        [first, second, ..] => Err(malformed(format!(
            "the ZIP archive holds several patterns, such as “{}” and “{}”: unpack it, and open one",
            name(first),
            name(second)
        ))),
    }
}

fn extract(archive: &ZipSliceArchive<&[u8]>, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>> {
    if entry.flags().is_encrypted() {
        return Err(malformed("the ZIP archive needs a password: unpack it first"));
    }
    // The archive may understate the size, so inflating has a limit of its own.
    if entry.uncompressed_size_hint() > LARGEST_FILE as u64 {
        return Err(too_large());
    }
    let packed = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?.data();
    let bytes = match entry.compression_method() {
        CompressionMethod::STORE => deflate::collect(&|sink| sink.take(packed)),
        CompressionMethod::DEFLATE => deflate::collect(&|sink| Inflater::new().inflate(packed, sink).map(drop)),
        _ => return Err(malformed("the ZIP archive is compressed in a way that is not supported: unpack it first")),
    };
    let bytes = bytes.map_err(|error| if error.code == Code::Format { damaged() } else { error })?;
    if crc32fast::hash(&bytes) == entry.crc32() { Ok(bytes) } else { Err(damaged()) }
}
