//! The gzip container (RFC 1952).

use std::borrow::Cow;

use quadlife_core::Result;

use crate::deflate::{self, DAMAGED, ENDS_EARLY, Inflater, Sink};
use crate::malformed;

pub const MAGIC: &[u8] = &[0x1f, 0x8b];

/// The bytes inside, if these are gzip.
pub fn unwrap(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut bytes = Cow::Borrowed(bytes);
    // Twice, for a server that compresses a `.gz` again.
    for _ in 0..2 {
        if bytes.starts_with(MAGIC) {
            bytes = Cow::Owned(deflate::collect(&|sink| members(&bytes, sink))?);
        }
    }
    Ok(bytes)
}

fn members(mut rest: &[u8], sink: &mut Sink) -> Result<()> {
    let mut inflater = Inflater::new();
    while rest.starts_with(MAGIC) {
        let start = sink.total;
        rest = inflater.inflate(after_header(rest).ok_or_else(|| malformed(ENDS_EARLY))?, sink)?;
        let (trailer, next) = rest.split_at_checked(8).ok_or_else(|| malformed(ENDS_EARLY))?;
        let length = (sink.total - start) as u32;
        let is_sound = !sink.is_whole() || trailer[..4] == crc32fast::hash(&sink.bytes[start..]).to_le_bytes();
        if !is_sound || trailer[4..] != length.to_le_bytes() {
            return Err(malformed("the gzip data is damaged: its checksum is wrong"));
        }
        rest = next;
    }
    // Padding is harmless. Anything else may be a member that has lost its start.
    if rest.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) { Ok(()) } else { Err(malformed(DAMAGED)) }
}

fn after_header(member: &[u8]) -> Option<&[u8]> {
    const HEADER_CRC: u8 = 2;
    const EXTRA: u8 = 4;
    const NAME: u8 = 8;
    const COMMENT: u8 = 16;
    let (flags, mut rest) = (*member.get(3)?, member.get(10..)?);
    if flags & EXTRA != 0 {
        rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
    }
    for field in [NAME, COMMENT] {
        if flags & field != 0 {
            rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
        }
    }
    if flags & HEADER_CRC != 0 { rest.get(2..) } else { Some(rest) }
}
