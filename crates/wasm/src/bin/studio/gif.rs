use quadlife_picture::GifWriter;
use quadlife_wasm::convert::Result;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Gif(GifWriter);

#[wasm_bindgen]
impl Gif {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u16, height: u16) -> Result<Gif> {
        Ok(Self(GifWriter::new(width, height)?))
    }

    #[wasm_bindgen(js_name = addFrame)]
    pub fn add_frame(&mut self, rgba: &[u8], hundredths: u16) -> Result<()> {
        Ok(self.0.add_frame(rgba, hundredths)?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.finish()?)
    }
}
