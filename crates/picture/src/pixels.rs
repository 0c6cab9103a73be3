//! A figure as pixels: for a GIF's frame, and as PNG.

use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};
use quadlife_core::{Code, Error, Result, Tree};

use crate::figure::{Figure, Span};

const BACKGROUND: u8 = 0;
const CELL: u8 = 1;
const LINE: u8 = 2;

impl Figure {
    /// A frame for [`crate::GifWriter`].
    pub fn rgba(&self, cells: &Tree) -> Result<Vec<u8>> {
        let palette = self.palette().map(|[r, g, b]| [r, g, b, u8::MAX]);
        Ok(self.inks(cells)?.into_iter().flat_map(|ink| palette[usize::from(ink)]).collect())
    }

    pub fn png(&self, cells: &Tree) -> Result<Vec<u8>> {
        let pack = |four: &[u8]| four.iter().zip([6, 4, 2, 0]).fold(0, |byte, (ink, shift)| byte | ink << shift);
        let inks = self.inks(cells)?;
        let packed: Vec<u8> = inks.chunks(self.width() as usize).flat_map(|row| row.chunks(4).map(pack)).collect();

        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Two);
        encoder.set_palette(self.palette().concat());
        // Filters predict shades, and these bytes are indices.
        encoder.set_filter(Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&packed).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(file)
    }

    fn palette(&self) -> [[u8; 3]; 3] {
        [self.theme.background.0, self.theme.cells.0, self.theme.grid().0]
    }

    /// For each pixel, its place in the palette.
    fn inks(&self, cells: &Tree) -> Result<Vec<u8>> {
        let (width, scale) = (self.width() as usize, self.scale() as usize);
        let mut inks = vec![BACKGROUND; width * self.height() as usize];
        self.spans(cells, |Span { column, row, length }| {
            for y in row as usize * scale..(row as usize + 1) * scale {
                inks[y * width + column as usize * scale..][..length as usize * scale].fill(CELL);
            }
        })?;
        if self.has_grid() {
            for (y, row) in inks.chunks_mut(width).enumerate() {
                let gap = if y % scale == 0 { 1 } else { scale };
                row.iter_mut().step_by(gap).for_each(|ink| *ink = LINE);
            }
        }
        Ok(inks)
    }
}

fn failed(error: EncodingError) -> Error {
    Error::new(Code::Memory, format!("the PNG cannot be written: {error}"))
}
