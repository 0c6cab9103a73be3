//! What painting needs of a board with more than two states.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::convert::{Result, visible_area};
use crate::shapes::Lent;

#[wasm_bindgen]
impl Board {
    /// As `readCells`, but with a state in place of each bit, and all of them in reading order.
    #[wasm_bindgen(js_name = readStates)]
    pub fn read_states(&mut self, x: f64, y: f64, width: f64, height: f64, shrink: u32) -> Result<Ts<Lent>> {
        let raster = self.universe().read_states(visible_area(x, y, width, height), shrink)?;
        let area = raster.area();
        self.quads = raster.into_states();
        Ok(Lent::covering(area, shrink, &self.quads))
    }

    /// One for each state. All these colours are pixels of an `ImageData`, with red in the low byte.
    pub fn colours(&self, background: u32, cell: u32) -> Vec<u32> {
        let [background, cell] = [background, cell].map(|pixel| [0, 8, 16].map(|shift| (pixel >> shift) as u8));
        let colours = self.universe().rule().colours(background, cell);
        colours.into_iter().map(|[red, green, blue]| u32::from_le_bytes([red, green, blue, u8::MAX])).collect()
    }
}
