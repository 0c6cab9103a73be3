//! Links, format 1. They are stored data: whatever this has ever written, it must always read.
//!
//! The value of `p` is an RLE or macrocell file, deflated, behind its CRC-32, in base 62.

mod base62;
mod fragment;

use std::io::Read;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use quadlife_core::{Code, Error, Result, Snapshot};

pub use fragment::{parse_fragment, write_fragment};

use crate::codecs::output::Output;
use crate::codecs::{macrocell, rle};
use crate::containers::compression::inflate;
use crate::{About, Caption, Pattern, malformed, read_stored};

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
        deflate(out.finish().as_bytes(), most)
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

/// `None` as soon as the result would pass `most` bytes.
fn deflate(bytes: &[u8], most: usize) -> Option<Vec<u8>> {
    // The default level: the best one searches long chains, and RLE has so few letters that every chain is long.
    let (encoder, mut packed) = (DeflateEncoder::new(bytes, Compression::default()), Vec::new());
    encoder.take(most as u64 + 1).read_to_end(&mut packed).ok()?;
    (packed.len() <= most).then_some(packed)
}

/// The reverse of [`pack`]. `memory_limit` is in bytes, for the cells.
pub fn unpack(p: &str, memory_limit: usize) -> Result<Pattern> {
    let deflated = checked(p)?;
    let inflated = inflate(&|| Box::new(DeflateDecoder::new(&deflated[..])), |_| cut())?;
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
