//! From bytes to a pattern.
//!
//! ```text
//!   bytes -> out of gzip or ZIP -> text -> rule files set apart -> ordinary? --yes--> its format's reader
//!                                                                     | no                  ^
//!                                                                  mended -> detect --------+--> guessed
//! ```

mod detect;
mod ordinary;

use std::borrow::Cow;

use quadlife_core::rule::RuleText;
use quadlife_core::{Cells, Result};

use crate::codecs::reader::Reader;
use crate::codecs::{macrocell, pbm, rle};
use crate::containers::attached::{self, Attached};
use crate::containers::compression::without_gzip;
use crate::containers::zip;
use crate::origin::Origin;
use crate::{LARGEST_FILE, Pattern, ReadOptions, malformed, text, too_large};

/// Reads the cells that start at an offset in a text.
type ReadCells = fn(&mut Reader, &str, usize) -> Result<Cells>;

/// Reads a pattern in any format, as it was saved or pasted, or by its name in the library.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    read_one_of(bytes, None, options)
}

/// The names of the patterns in a ZIP archive. Any other file has none.
pub fn patterns_in(bytes: &[u8]) -> Result<Vec<String>> {
    if zip::is_archive(bytes) { zip::Contents::of(bytes).map(|contents| contents.patterns()) } else { Ok(Vec::new()) }
}

/// As [`read`]. Of an archive that holds several patterns, it reads the one that is at place `chosen` in [`patterns_in`].
pub fn read_one_of(bytes: &[u8], chosen: Option<usize>, options: &ReadOptions) -> Result<Pattern> {
    let bytes = without_gzip(bytes)?;
    if !zip::is_archive(&bytes) {
        return read_unpacked(&bytes, options);
    }
    let file = zip::Contents::of(&bytes)?.unpack(chosen)?;
    let rule_files: Vec<String> = file.rule_files.iter().flat_map(|bytes| rule_file_text(bytes)).collect();
    let options = ReadOptions { rule_files: &[&rule_files, options.rule_files].concat(), ..*options };
    let pattern = without_gzip(&file.bytes).and_then(|bytes| read_unpacked(&bytes, &options));
    let mut pattern = pattern.map_err(|error| error.in_file(&format!("“{}”", file.name)))?;
    pattern.warnings.extend(file.warning);
    Ok(pattern)
}

impl ReadOptions<'_> {
    /// The memory limit is for the file and the cells together, and the cells exist twice while their tree is finished.
    fn for_file_of(&self, bytes: usize) -> Self {
        Self { memory_limit: self.memory_limit.saturating_sub(bytes) / 2, ..*self }
    }
}

fn read_unpacked(bytes: &[u8], options: &ReadOptions) -> Result<Pattern> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let options = &options.for_file_of(bytes.len());
    if let Some(image) = pbm::Image::in_binary(bytes) {
        let mut reader = Reader::new(options, &[])?;
        let cells = image.read(&mut reader)?;
        return reader.finish(cells);
    }
    let text = decode(bytes)?;
    let mut pattern = read_text(&text, options)?;
    if matches!(text, Cow::Owned(_)) && text.contains(char::REPLACEMENT_CHARACTER) {
        pattern
            .warnings
            .push("some of its letters are not UTF-8, and were replaced: save it as UTF-8 to keep them".into());
    }
    Ok(pattern)
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Pattern> {
    let Some(attached) = attached_to(text)?.filter(Attached::has_table) else {
        return read_among(text, options, &[]);
    };
    if attached.lacks_pattern() {
        return Err(malformed("this is a rule table, not a pattern: open it together with a pattern that names it"));
    }
    let pattern = read_among(&attached.pattern, options, &attached.files().collect::<Vec<_>>())?;
    let is_replaced = pattern.replaced_rule.as_deref().is_some_and(|rule| rule.contains("@RULE"));
    if is_replaced || pattern.snapshot.rule.definition().is_some() {
        return Ok(pattern);
    }
    // Rule files that the pattern does not name are prose like any other, and are kept as comments.
    Ok(read_among(text, options, &[]).ok().filter(|whole| whole.snapshot == pattern.snapshot).unwrap_or(pattern))
}

/// UTF-8, or UTF-16 if a byte order mark says so. Archives and other binary files are refused by name.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let archives: [&[u8]; 5] = [b"PK\x03\x04", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"];
    if archives.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(malformed(
            "this is an archive, not a pattern: unpack it first (only gzip and one ZIP open as they are)",
        ));
    }
    let from_utf16 = |units: &[u8], order: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().map(|&unit| order(unit)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, units @ ..] => from_utf16(units, u16::from_le_bytes).into(),
        [0xfe, 0xff, units @ ..] => from_utf16(units, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, utf8 @ ..] | utf8 => String::from_utf8_lossy(utf8),
    };
    let start = text::head(text.trim_end_matches('\0'), 1024);
    let controls = start.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    if start.contains('\0') || controls * 16 > start.len() || start.starts_with("%PDF") {
        return Err(malformed(
            "this is binary data, not a pattern: text must be UTF-8, or UTF-16 with a byte order mark",
        ));
    }
    Ok(text)
}

/// The rule files within a text, which may have been quoted along with its pattern.
fn attached_to(text: &str) -> Result<Option<Attached>> {
    if !text.contains("@RULE") {
        return Ok(None);
    }
    match attached::split(text)? {
        None => quadlife_guess::mend(text).map_or(Ok(None), |mended| attached::split(&mended.text)),
        found => Ok(found),
    }
}

fn read_among(text: &str, options: &ReadOptions, attached: &[RuleText<'_>]) -> Result<Pattern> {
    let mut reader = Reader::new(options, attached)?;
    let cells = match ordinary::find(text) {
        Some((read, start)) => read(&mut reader, text, start),
        None => detect::read(&mut reader, text),
    }?;
    finish(reader, cells)
}

/// Checks the cells against their rule, and carries out what the viewer script asks for at once.
fn finish(reader: Reader, cells: Cells) -> Result<Pattern> {
    let (origin, memory_limit) = (reader.script_origin, reader.memory_limit());
    let pattern = reader.finish(cells)?;
    let origin = origin.unwrap_or_else(|| Origin::of(&pattern.snapshot));
    pattern.settle_script(origin, memory_limit)
}

/// As [`read`], but only for RLE, `.cells` and macrocell in UTF-8 that need no mending. It gives `None` for all else,
/// so a program that calls only this links none of the other readers. [`read`] tries the same first, and the two agree.
pub fn read_ordinary(bytes: &[u8], options: &ReadOptions) -> Result<Option<Pattern>> {
    if bytes.len() > LARGEST_FILE {
        return Err(too_large());
    }
    let options = &options.for_file_of(bytes.len());
    let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains("@RULE")) else { return Ok(None) };
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let Some((read, start)) = ordinary::find(text) else { return Ok(None) };
    let mut reader = Reader::new(options, &[])?;
    let cells = read(&mut reader, text, start)?;
    // The rule that the caller has replaced may be of a family that this program leaves out.
    if reader.has_unknown_rule() { Ok(None) } else { finish(reader, cells).map(Some) }
}

/// Reads RLE or macrocell that a link or the browser's storage holds. It does no mending or guessing, which may change
/// over the years. The words are for [`Caption::from_stored`](crate::Caption::from_stored).
pub fn read_stored(text: &str, memory_limit: usize) -> Result<Pattern> {
    let attached = attached::split(text)?;
    let text = attached.as_ref().map_or(text, |attached| &attached.pattern);
    let files: Vec<_> = attached.iter().flat_map(Attached::files).collect();
    let options = ReadOptions { memory_limit, ..ReadOptions::default() };
    let mut reader = Reader::new(&options, &files)?;
    let first = text::lines(text, 0).find(|line| !line.text.starts_with('#'));
    let first = first.ok_or_else(|| malformed("there are only comments, and no cells"))?;
    let read = if first.text.starts_with("[M2]") { macrocell::read } else { rle::read };
    let cells = read(&mut reader, text, first.start)?;
    reader.finish(cells)
}

/// A rule file's text, as [`ReadOptions`] takes it.
pub fn rule_file_text(bytes: &[u8]) -> Result<String> {
    Ok(decode(bytes)?.into_owned())
}
