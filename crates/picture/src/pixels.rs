//! A figure as pixels: for a GIF's frame, and as PNG.

use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};
use quadlife_core::{Code, Error, Result, Snapshot};

use crate::figure::{Figure, Span};

impl Figure {
    /// A frame for [`crate::GifWriter`].
    pub fn rgba(&self, board: &Snapshot) -> Result<Vec<u8>> {
        let palette: Vec<_> = self.palette(board).into_iter().map(|[r, g, b]| [r, g, b, u8::MAX]).collect();
        Ok(self.inks(board)?.into_iter().flat_map(|ink| palette[usize::from(ink)]).collect())
    }

    pub fn png(&self, board: &Snapshot) -> Result<Vec<u8>> {
        let (palette, mut inks) = (self.palette(board), self.inks(board)?);
        let is_packed = palette.len() <= 4;
        if is_packed {
            let pack = |four: &[u8]| four.iter().zip([6, 4, 2, 0]).fold(0, |byte, (ink, shift)| byte | ink << shift);
            inks = inks.chunks(self.width() as usize).flat_map(|row| row.chunks(4).map(pack)).collect();
        }

        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(if is_packed { BitDepth::Two } else { BitDepth::Eight });
        encoder.set_palette(palette.concat());
        // Filters predict shades, and these bytes are indices.
        encoder.set_filter(Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&inks).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(file)
    }

    /// The states, and then the grid's lines. With 256 states there is no place for those, so they are background.
    fn palette(&self, board: &Snapshot) -> Vec<[u8; 3]> {
        self.colours(board).into_iter().chain([self.theme.grid()]).take(256).map(|colour| colour.0).collect()
    }

    /// For each pixel, its place in the palette.
    fn inks(&self, board: &Snapshot) -> Result<Vec<u8>> {
        let (width, scale) = (self.width() as usize, self.scale() as usize);
        let mut inks = vec![0; width * self.height() as usize];
        self.spans(board, |Span { column, row, length, state }| {
            for y in row as usize * scale..(row as usize + 1) * scale {
                inks[y * width + column as usize * scale..][..length as usize * scale].fill(state);
            }
        })?;
        if self.has_grid() {
            let line = u8::try_from(board.rule.states()).unwrap_or(0);
            for (y, row) in inks.chunks_mut(width).enumerate() {
                let gap = if y % scale == 0 { 1 } else { scale };
                row.iter_mut().step_by(gap).for_each(|ink| *ink = line);
            }
        }
        Ok(inks)
    }
}

fn failed(error: EncodingError) -> Error {
    Error::new(Code::Memory, format!("the PNG cannot be written: {error}"))
}
