//! Inflating, within the limit on a file's size.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;
use quadlife_core::{Error, Result};

use crate::{LARGEST_FILE, malformed, out_of_memory, too_large};

/// The bytes inside, if these are gzip.
pub fn without_gzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let damaged = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => malformed("the gzip data ends early: the file was cut short"),
        _ => malformed("the gzip data is damaged"),
    };
    let mut bytes = Cow::Borrowed(bytes);
    // Twice, for a server that compresses a `.gz` again.
    for _ in 0..2 {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            bytes = inflate(&|| Box::new(MultiGzDecoder::new(&bytes[..])), damaged)?.into();
        }
    }
    Ok(bytes)
}

/// All that a decoder gives. Anything large is measured first, and then inflated again by a new decoder from `open`. So
/// data that swells past the limit is refused without taking the memory.
pub fn inflate<'a>(open: &dyn Fn() -> Box<dyn Read + 'a>, damaged: fn(io::Error) -> Error) -> Result<Vec<u8>> {
    const SMALL: u64 = 16 << 20;
    let (mut decoder, mut bytes) = (open().take(LARGEST_FILE as u64 + 1), Vec::new());
    (&mut decoder).take(SMALL).read_to_end(&mut bytes).map_err(damaged)?;
    let rest = io::copy(&mut decoder, &mut io::sink()).map_err(damaged)? as usize;
    if bytes.len() + rest > LARGEST_FILE {
        return Err(too_large());
    }
    if rest > 0 {
        bytes.try_reserve_exact(rest).map_err(|_| out_of_memory())?;
        bytes.clear();
        open().read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}
