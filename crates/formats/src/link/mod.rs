//! Links, format 1. They are stored data: whatever this has ever written, it must always read.
//!
//! The value of `p` is an RLE or macrocell file, deflated, behind its CRC-32, in base 62.

mod base62;
mod fragment;

use quadlife_core::{Code, Error, Result, Snapshot};

pub use fragment::{parse_fragment, write_fragment};

use crate::deflate::{self, Inflater};
use crate::output::Output;
use crate::{About, Caption, Pattern, macrocell, malformed, read_stored, rle};

/// The most characters that `pack` writes.
pub const LONGEST: usize = 32_000;

const CRC_BYTES: usize = 4;
const MOST_DEFLATED: usize = LONGEST / 11 * 8 - CRC_BYTES;

/// Longer text seldom deflates enough, and finding that out must be quick: links follow edits.
const LONGEST_TEXT: usize = 2 << 20;

/// Below this many bytes, macrocell has too little to gain to be worth a try.
const SHORT_ENOUGH: usize = 1000;

/// The value of `p`: letters and digits only.
pub fn pack(snapshot: &Snapshot, about: &About) -> Result<String> {
    let about = &Caption::new(about.clone(), snapshot).to_stored(snapshot);
    let deflated = |write: &dyn Fn(&mut Output) -> Result<()>, most: usize| {
        let mut out = Output::new(LONGEST_TEXT);
        write(&mut out).ok()?;
        deflate::deflate(out.finish().as_bytes(), most)
    };
    let mut best = None;
    if snapshot.cells.population() <= 2 * LONGEST_TEXT as u128 {
        best = deflated(&|out| rle::write(out, snapshot, about, usize::MAX), MOST_DEFLATED);
    }
    let to_beat = best.as_ref().map_or(MOST_DEFLATED, Vec::len);
    // A node's numbers hardly deflate, so each costs more than a byte.
    if to_beat > SHORT_ENOUGH && snapshot.cells.nodes() < to_beat {
        best = deflated(&|out| macrocell::write(out, snapshot, about), to_beat).or(best);
    }
    let best = best.ok_or_else(|| Error::new(Code::Limit, "the pattern is too large for a link: save it as a file"))?;
    Ok(base62::encode(&[&crc32fast::hash(&best).to_le_bytes()[..], &best].concat()))
}

pub fn unpack(p: &str, memory_limit: usize) -> Result<Pattern> {
    let deflated = checked(p)?;
    let inflated = deflate::collect(&|sink| match Inflater::new().inflate(&deflated, sink) {
        Ok([]) => Ok(()),
        Err(error) if error.code != Code::Format => Err(error),
        _ => Err(cut()),
    })?;
    let Pattern { snapshot, about, .. } = read_stored(str::from_utf8(&inflated).map_err(|_| cut())?, memory_limit)?;
    let warnings = Caption::new(about.clone(), &snapshot).script().warning().into_iter().collect();
    let about = Caption::from_stored(about, &snapshot).beside(&snapshot);
    Ok(Pattern { snapshot, about, warnings, replaced_rule: None })
}

/// The deflated bytes, if their checksum holds.
fn checked(p: &str) -> Result<Vec<u8>> {
    // Mail wraps links, and sentences add punctuation. The checksum makes it safe to overlook both.
    let mut bytes = base62::decode(&mut p.bytes().filter(u8::is_ascii_alphanumeric)).ok_or_else(cut)?;
    match bytes.split_at_checked(CRC_BYTES) {
        Some((crc, rest @ [_, ..])) if crc == crc32fast::hash(rest).to_le_bytes() => Ok(bytes.split_off(CRC_BYTES)),
        _ => Err(cut()),
    }
}

fn cut() -> Error {
    malformed("this link was cut short or damaged: ask for the whole of it again")
}
