//! Netpbm's bitmaps, as text (`P1`) or as bytes (`P4`). A 1, which is black, is a live cell.

use quadlife_core::tree::RunBuilder;
use quadlife_core::{Cells, Result};

use crate::codecs::reader::{Kind, Reader};
use crate::malformed;
use crate::text::{self, blame};

pub struct Image<'a> {
    /// The digit after the `P`.
    variant: u8,
    width: u64,
    height: u64,
    /// All that follows the height.
    rest: &'a [u8],
}

/// Without the spaces and comments that it starts with.
fn skip_blanks(mut bytes: &[u8]) -> &[u8] {
    while let [b'#', comment @ ..] = bytes.trim_ascii_start() {
        bytes = &comment[comment.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(comment.len())..];
    }
    bytes.trim_ascii_start()
}

/// The number after some blanks, and what follows it.
fn number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let start = Some(skip_blanks(bytes)).filter(|start| start.len() < bytes.len())?;
    let (digits, rest) = start.split_at(start.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((u64::from(str::from_utf8(digits).ok()?.parse::<u32>().ok()?), rest))
}

pub fn starts_image(text: &str) -> bool {
    // A title such as `P2` may have a size and a picture below it.
    Image::parse(text.as_bytes()).is_some_and(|image| match image.variant {
        b'1' => matches!(skip_blanks(image.rest), [] | [b'0' | b'1', ..]),
        b'2' | b'3' => image.width * image.height > 0 && number(image.rest).is_some_and(|(most, _)| most > 1),
        _ => false,
    })
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Plaintext, text, start)?;
    let image = Image::parse(&text.as_bytes()[start..]).filter(|image| image.variant == b'1');
    let image = image.ok_or_else(|| blame(not_a_bitmap(), text, start))?;
    let mut rest = image.rest;
    let offset = |rest: &[u8]| text.len() - rest.len();
    let cells = image.cells(reader, |_, _| match skip_blanks(rest) {
        [bit @ (b'0' | b'1'), after @ ..] => {
            rest = after;
            Ok(*bit == b'1')
        }
        [] => Err(blame(image.cut_short(), text, offset(rest))),
        other => Err(blame(text::unexpected(text::split_word(&text[offset(other)..]).0, "PBM"), text, offset(other))),
    })?;
    if !skip_blanks(rest).is_empty() {
        reader.warn_at(text, offset(skip_blanks(rest)), &image.runs_over());
    }
    Ok(cells)
}

fn not_a_bitmap() -> quadlife_core::Error {
    malformed("this is a grey or coloured image, not a pattern: save it in black and white, as PBM")
}

impl<'a> Image<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let [b'P', variant @ b'1'..=b'6', rest @ ..] = bytes.trim_ascii_start() else { return None };
        let (width, rest) = number(rest)?;
        let (height, rest) = number(rest)?;
        Some(Self { variant: *variant, width, height, rest })
    }

    /// An image whose pixels are bytes. If those are all text, `P4` is more likely a title, meaning period 4.
    pub fn in_binary(bytes: &'a [u8]) -> Option<Self> {
        let is_text = |image: &Self| {
            str::from_utf8(image.rest).is_ok_and(|rest| !rest.contains(|c: char| c.is_control() && !c.is_whitespace()))
        };
        Self::parse(bytes)
            .filter(|image| image.variant >= b'4' && (!is_text(image) || image.rest.len() as u64 == image.bytes() + 1))
    }

    fn bytes(&self) -> u64 {
        self.width.div_ceil(8) * self.height
    }

    pub fn read(&self, reader: &mut Reader) -> Result<Cells> {
        if self.variant != b'4' {
            return Err(not_a_bitmap());
        }
        // One blank ends the header, and the next byte is pixels even if it is a blank too.
        let pixels =
            self.rest.get(1..).filter(|pixels| pixels.len() as u64 >= self.bytes()).ok_or_else(|| self.cut_short())?;
        let left_over = &pixels[self.bytes() as usize..];
        if !left_over.trim_ascii().is_empty() || (self.rest.starts_with(b"\r\n") && !left_over.is_empty()) {
            reader.warn(&self.runs_over());
        }
        self.cells(reader, |x, y| Ok(pixels[(y * self.width.div_ceil(8) + x / 8) as usize] << (x % 8) & 0x80 != 0))
    }

    /// Asks `is_black` about each pixel, in reading order.
    fn cells(&self, reader: &mut Reader, mut is_black: impl FnMut(u64, u64) -> Result<bool>) -> Result<Cells> {
        let mut builder = RunBuilder::new(reader.memory_limit());
        for y in (0..self.height).take_while(|_| self.width > 0) {
            for west in (0..self.width).step_by(32) {
                let mut columns = west..self.width.min(west + 32);
                let bits =
                    columns.try_fold(0, |bits, x| is_black(x, y).map(|black| bits | u32::from(black) << (x - west)))?;
                builder.bits(west as i64, y as i64, bits)?;
            }
        }
        let cells = builder.finish()?;
        if cells.population() * 4 > u128::from(self.width * self.height) * 3 && cells.population() > 9 {
            reader.warn("the black pixels were taken for the live cells, though they are most of the image");
        }
        reader.centred(cells)
    }

    fn cut_short(&self) -> quadlife_core::Error {
        malformed(format!("the image ends before its {}×{} pixels do: it was cut short", self.width, self.height))
    }

    fn runs_over(&self) -> String {
        format!("there is more after the image's {}×{} pixels, which was not read", self.width, self.height)
    }
}
