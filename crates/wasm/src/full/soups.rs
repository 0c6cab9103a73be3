//! Random patterns.

use quadlife_core::SoupSymmetry;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::text::Reading;
use crate::Pattern;
use crate::convert::{Result, coordinate, exact_area, read};
use crate::shapes::shapes;

shapes! {
    /// A kind of soup. Each seed gives one.
    #[derive(serde::Deserialize)]
    pub struct Recipe {
        pub width: f64,
        pub height: f64,
        pub density: f64,
        /// It has none by default.
        #[serde(default)]
        #[tsify(optional)]
        pub symmetry: Option<String>,
    }
}

pub(crate) fn soup_from(recipe: &Ts<Recipe>) -> Result<quadlife_core::Soup> {
    let Recipe { width, height, density, symmetry } = read(recipe)?;
    let area = exact_area(0.0, 0.0, width, height)?;
    let symmetry = symmetry.map(|name| SoupSymmetry::parse_for(&name, area.width(), area.height()));
    let symmetry = symmetry.transpose()?.unwrap_or_default();
    Ok(quadlife_core::Soup { width: area.width(), height: area.height(), density, symmetry })
}

#[wasm_bindgen]
impl Pattern {
    /// If it `is_titled`, its name and comment say how to make it again.
    pub fn soup(recipe: Ts<Recipe>, seed: u64, is_titled: bool, reading: Ts<Reading>) -> Result<Pattern> {
        let (soup, reading) = (soup_from(&recipe)?, read(&reading)?);
        let options = reading.options();
        let snapshot = soup.board(seed, &options.replacement(&[])?.unwrap_or_default(), options.memory_limit)?;
        let about = if is_titled { quadlife_formats::About::of_soup(&soup, seed) } else { Default::default() };
        Ok(quadlife_formats::Pattern { snapshot, about, ..Default::default() }.into())
    }

    /// Puts it in the middle of a square of still blocks.
    #[wasm_bindgen(js_name = amidBlocks)]
    pub fn amid_blocks(mut self, side: f64, memory_limit: usize) -> Result<Pattern> {
        let cells = &mut self.read.snapshot.cells;
        *cells = quadlife_core::amid_blocks(cells.occupied(), coordinate(side)?, memory_limit)?.into();
        Ok(self)
    }
}
