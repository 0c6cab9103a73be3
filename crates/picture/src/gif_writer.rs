use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use quadlife_core::{Code, Error, Result};

use crate::quantise::{Indexed, Rgb, channels, quantise};

/// No pixel has this colour. It is stored as transparent.
const UNCHANGED: Rgb = 1 << 24;

/// Builds an animated GIF that loops for ever. Each frame stores only what changed.
pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    height: usize,
    /// The last frame as it was given. Empty before the first.
    shown: Vec<Rgb>,
    /// Whether the GIF holds `shown` exactly. If it may have lost colours, the next frame is stored whole.
    is_exact: bool,
}

impl GifWriter {
    const MOST_PIXELS: usize = 1 << 26;
    const MOST_BYTES: usize = 256 << 20;

    pub fn new(width: u16, height: u16) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::new(Code::Argument, "a GIF must be at least one pixel wide and high"));
        }
        if usize::from(width) * usize::from(height) > Self::MOST_PIXELS {
            return Err(Error::new(Code::Limit, "a GIF may have as many pixels as 8192x8192 at most"));
        }
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, width: width.into(), height: height.into(), shown: Vec::new(), is_exact: false })
    }

    /// Adds a frame of four bytes a pixel, as a canvas gives them, to be shown for `hundredths` of a second.
    /// Alpha is ignored. Up to 256 colours are kept exactly; of more, the commonest are.
    pub fn add_frame(&mut self, rgba: &[u8], hundredths: u16) -> Result<()> {
        if rgba.len() != 4 * self.width * self.height {
            return Err(Error::new(Code::Argument, "a frame must have four bytes for each of the GIF's pixels"));
        }
        if self.encoder.get_ref().len() > Self::MOST_BYTES {
            return Err(Error::new(
                Code::Limit,
                "the GIF outgrows the limit of 256 MiB: use fewer frames or smaller ones",
            ));
        }
        let pixels: Vec<Rgb> = rgba.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect();
        let (columns, rows) = self.changed(&pixels);
        let crop = |whole: &[Rgb]| {
            rows.clone().map(|row| &whole[row * self.width..][columns.clone()]).collect::<Vec<_>>().concat()
        };
        let part = crop(&pixels);
        let changes = if self.is_exact { only_changes(&part, &crop(&self.shown)) } else { None };
        let Indexed { table, indices } = changes.unwrap_or_else(|| quantise(&part));
        let frame = Frame {
            delay: hundredths,
            dispose: DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(table.iter().copied().flat_map(channels).collect()),
            transparent: table.iter().position(|&colour| colour == UNCHANGED).map(|index| index as u8),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failed)?;
        self.shown = pixels;
        self.is_exact = table.len() < 256;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        if self.shown.is_empty() {
            return Err(Error::new(Code::Argument, "a GIF needs at least one frame"));
        }
        self.encoder.into_inner().map_err(failed)
    }

    /// The columns and rows to draw again. A GIF has no empty frame, so at least one pixel.
    fn changed(&self, pixels: &[Rgb]) -> (Range<usize>, Range<usize>) {
        if !self.is_exact {
            return (0..self.width, 0..self.height);
        }
        let (mut west, mut east, mut north, mut south) = (self.width, 0, self.height, 0);
        for (y, (now, before)) in pixels.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate() {
            let differs = |&x: &usize| now[x] != before[x];
            if now != before {
                west = (0..west).find(differs).unwrap_or(west);
                east = (east..self.width).rfind(differs).map_or(east, |x| x + 1);
                (north, south) = (north.min(y), y + 1);
            }
        }
        if south == 0 { (0..1, 0..1) } else { (west..east, north..south) }
    }
}

/// `now` with holes where `before` may show through, if that is exact and has fewer runs to compress.
/// It wins where most cells are still, and loses in a young soup.
fn only_changes(now: &[Rgb], before: &[Rgb]) -> Option<Indexed> {
    let edges = |pixels: &[Rgb]| pixels.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let holed: Vec<Rgb> =
        now.iter().zip(before).map(|(&now, &before)| if now == before { UNCHANGED } else { now }).collect();
    (edges(&holed) < edges(now)).then(|| quantise(&holed)).filter(|indexed| indexed.table.len() < 256)
}

fn failed(error: EncodingError) -> Error {
    Error::new(Code::Memory, format!("the GIF cannot be written: {error}"))
}
