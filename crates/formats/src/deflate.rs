//! Raw deflate, for gzip, ZIP and links.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use quadlife_core::Result;

use crate::{LARGEST_FILE, malformed, out_of_memory, too_large};

/// Inflated bytes. Past `room` they are only counted.
pub struct Sink {
    pub bytes: Vec<u8>,
    pub total: usize,
    room: usize,
}

impl Sink {
    /// Whether no byte has been thrown away.
    pub fn is_whole(&self) -> bool {
        self.total == self.bytes.len()
    }

    pub fn take(&mut self, bytes: &[u8]) -> Result<()> {
        self.total += bytes.len();
        if self.total > LARGEST_FILE {
            return Err(too_large());
        }
        if self.total <= self.room {
            self.bytes.try_reserve(bytes.len()).map_err(|_| out_of_memory())?;
            self.bytes.extend_from_slice(bytes);
        }
        Ok(())
    }
}

/// All that `fill` inflates. Anything large is measured first and then inflated again, so that data which
/// swells past the limit is refused without taking the memory.
pub fn collect(fill: &dyn Fn(&mut Sink) -> Result<()>) -> Result<Vec<u8>> {
    let mut sink = Sink { bytes: Vec::new(), total: 0, room: 16 << 20 };
    fill(&mut sink)?;
    if !sink.is_whole() {
        sink = Sink { bytes: Vec::new(), total: 0, room: sink.total };
        sink.bytes.try_reserve_exact(sink.room).map_err(|_| out_of_memory())?;
        fill(&mut sink)?;
    }
    Ok(sink.bytes)
}

pub const ENDS_EARLY: &str = "the gzip data ends early: the file was cut short";
pub const DAMAGED: &str = "the gzip data is damaged";

/// Inflates streams, one after another.
pub struct Inflater {
    state: Box<DecompressorOxide>,
    window: Vec<u8>,
}

impl Inflater {
    pub fn new() -> Self {
        Self { state: Box::default(), window: vec![0; 1 << 16] }
    }

    /// Inflates the stream that `input` starts with, and returns what follows it.
    pub fn inflate<'a>(&mut self, mut input: &'a [u8], sink: &mut Sink) -> Result<&'a [u8]> {
        self.state.init();
        let mut at = 0;
        loop {
            let (status, read, written) = decompress(&mut self.state, input, &mut self.window, at, 0);
            input = &input[read..];
            sink.take(&self.window[at..at + written])?;
            at = (at + written) % self.window.len();
            match status {
                TINFLStatus::Done => return Ok(input),
                TINFLStatus::HasMoreOutput => {}
                TINFLStatus::FailedCannotMakeProgress => return Err(malformed(ENDS_EARLY)),
                _ => return Err(malformed(DAMAGED)),
            }
        }
    }
}

/// `None` as soon as the result would pass `most` bytes.
pub fn deflate(bytes: &[u8], most: usize) -> Option<Vec<u8>> {
    // The default level: the best one searches long chains, and RLE has so few letters that every chain is long.
    let mut state = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(6, -15, 0)));
    let mut packed = vec![0; most];
    let (status, _, written) = compress(&mut state, bytes, &mut packed, TDEFLFlush::Finish);
    packed.truncate(written);
    (status == TDEFLStatus::Done).then_some(packed)
}
