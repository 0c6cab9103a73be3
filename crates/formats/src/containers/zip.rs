//! A ZIP archive that holds patterns, perhaps beside notes, scripts and rule files.

use flate2::bufread::DeflateDecoder;
use quadlife_core::rule::LARGEST_RULE_FILE;
use quadlife_core::{Code, Error, Result, excerpt};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::attached::{MOST_FILES, too_many_files};
use super::compression::inflate;
use crate::{LARGEST_FILE, malformed, too_large};

const MOST_ENTRIES: usize = 1 << 16;

/// Of an archive's patterns, in a message.
const MOST_NAMED: usize = 50;

pub struct File {
    /// Fit for a message.
    pub name: String,
    pub bytes: Vec<u8>,
    pub warning: Option<String>,
    /// The text of the rule files beside it.
    pub rule_files: Vec<Vec<u8>>,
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

fn damaged() -> Error {
    malformed("the ZIP archive is damaged, or was cut short")
}

/// An archive's list of files.
pub struct Contents<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    entries: Vec<Entry>,
}

struct Entry {
    role: Role,
    /// Fit for a message.
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

impl<'a> Contents<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() > LARGEST_FILE {
            return Err(too_large());
        }
        let (archive, mut entries) = (ZipArchive::from_slice(bytes).map_err(|_| damaged())?, Vec::new());
        for record in archive.entries() {
            let record = record.map_err(|_| damaged())?;
            if entries.len() == MOST_ENTRIES {
                return Err(Error::new(Code::Limit, "the ZIP archive holds more than the limit of 65,536 files"));
            }
            let path = String::from_utf8_lossy(record.file_path().as_bytes()).into_owned();
            // The end of a long path tells more than its start.
            let name = if path.len() > 48 { format!("…{}", crate::text::tail(&path, 47)) } else { path.clone() };
            entries.push(Entry {
                role: role(&path),
                name: excerpt(&name),
                place: record.wayfinder(),
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                checksum: record.crc32(),
            });
        }
        let contents = Self { archive, entries };
        if contents.all(Role::OfficeIndex).next().is_some() {
            return Err(malformed(
                "this is a spreadsheet or a document, not a pattern: save it as CSV or as plain text",
            ));
        }
        Ok(contents)
    }

    fn all(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    fn pattern_entries(&self) -> Vec<&Entry> {
        self.all(if self.all(Role::Pattern).next().is_some() { Role::Pattern } else { Role::MaybePattern }).collect()
    }

    /// Their names, fit for a message.
    pub fn patterns(&self) -> Vec<String> {
        self.pattern_entries().iter().map(|entry| entry.name.clone()).collect()
    }

    /// `chosen` is a place in `patterns`. An archive that has only one needs none.
    pub fn unpack(&self, chosen: Option<usize>) -> Result<File> {
        let patterns = self.pattern_entries();
        if patterns.len() > 1 && chosen.is_none() {
            let named: Vec<_> = patterns.iter().take(MOST_NAMED).map(|entry| format!("“{}”", entry.name)).collect();
            let (count, more) = (patterns.len(), if patterns.len() > MOST_NAMED { " and more" } else { "" });
            let names = named.join(", ");
            return Err(malformed(format!(
                "the ZIP archive holds {count} patterns, so unpack one of them: {names}{more}"
            )));
        }
        let entry = patterns.get(chosen.unwrap_or(0)).ok_or_else(|| malformed("the ZIP archive holds no pattern"))?;
        let script = self.all(Role::Script).next();
        let script = script.map(|script| format!("the archive's script “{}” was not run", script.name));
        let other = self.all(Role::MaybePattern).find(|_| entry.role == Role::Pattern && chosen.is_none());
        let other = other
            .map(|other| format!("of the archive's files, “{}” was read and “{}” was not", entry.name, other.name));
        let (rule_files, bytes) = (self.rule_files()?, extract(&self.archive, entry)?);
        Ok(File { name: entry.name.clone(), bytes, rule_files, warning: script.or(other) })
    }

    fn rule_files(&self) -> Result<Vec<Vec<u8>>> {
        if self.all(Role::RuleFile).count() > MOST_FILES {
            return Err(too_many_files());
        }
        let (mut files, mut room) = (Vec::new(), 4 * LARGEST_RULE_FILE);
        for entry in self.all(Role::RuleFile) {
            let too_much = || Error::new(Code::Limit, "the archive's rule files hold more than the limit of 64 MiB");
            // The pattern may not need it. If it does, it says that the file is missing.
            let bytes = match extract(&self.archive, entry) {
                Err(error) if error.code == Code::Format => continue,
                Err(error) if error.code == Code::Limit => return Err(too_much()),
                bytes => bytes?,
            };
            room = room.checked_sub(bytes.len()).ok_or_else(too_much)?;
            files.push(bytes);
        }
        Ok(files)
    }
}

fn extract(archive: &ZipSliceArchive<&[u8]>, entry: &Entry) -> Result<Vec<u8>> {
    if entry.is_encrypted {
        return Err(malformed("the ZIP archive needs a password: unpack it first"));
    }
    // The archive may understate the size, so inflating has a limit of its own.
    if entry.place.uncompressed_size_hint() > LARGEST_FILE as u64 {
        return Err(too_large());
    }
    let packed = archive.get_entry(entry.place).map_err(|_| damaged())?.data();
    let bytes = match entry.method {
        CompressionMethod::STORE => packed.to_vec(),
        CompressionMethod::DEFLATE => inflate(&|| Box::new(DeflateDecoder::new(packed)), |_| damaged())?,
        _ => return Err(malformed("the ZIP archive is compressed in a way that is not supported: unpack it first")),
    };
    if crc32fast::hash(&bytes) == entry.checksum { Ok(bytes) } else { Err(damaged()) }
}
