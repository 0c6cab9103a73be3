use quadlife_core::{Code, Error};
use quadlife_picture::GifWriter;
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
pub struct Gif(
    /// `None` once it is finished.
    Option<GifWriter>,
);

fn finished() -> Error {
    Error::new(Code::Argument, "the GIF is finished")
}

#[wasm_bindgen]
impl Gif {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u16, height: u16) -> Result<Gif> {
        Ok(Self(Some(GifWriter::new(width, height)?)))
    }

    #[wasm_bindgen(js_name = addFrame)]
    pub fn add_frame(&mut self, rgba: &[u8], hundredths: u16) -> Result<()> {
        Ok(self.0.as_mut().ok_or_else(finished)?.add_frame(rgba, hundredths)?)
    }

    pub fn finish(&mut self) -> Result<Vec<u8>> {
        Ok(self.0.take().ok_or_else(finished)?.finish()?)
    }
}
