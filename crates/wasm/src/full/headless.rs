//! The calls that only `engine.js` and the page make.

use quadlife_core::Snapshot;
use quadlife_core::tree::Runs;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, coordinate, exact};
use crate::pattern::parse_rule;
use crate::{Board, Pattern};

#[wasm_bindgen]
impl Pattern {
    /// Placed as a file of that size would be: from the origin, or in the middle of a bounded grid.
    pub fn soup(
        width: f64,
        height: f64,
        density: f64,
        seed: u64,
        rule: Option<String>,
        memory_limit: usize,
    ) -> Result<Pattern> {
        let (rule, mut area) = (parse_rule(rule)?.unwrap_or_default(), convert::rect(&[0.0, 0.0, width, height])?);
        if rule.grid().is_bounded() {
            area = area.moved(-(area.width() / 2), -(area.height() / 2));
        }
        let snapshot = Snapshot { cells: quadlife_core::soup(area, density, seed, memory_limit)?, rule, generation: 0 };
        Ok(Self(quadlife_formats::Pattern { snapshot, ..Default::default() }))
    }
}

#[wasm_bindgen]
impl Board {
    /// Steps without a pause, and without the timeline.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        Ok(self.inner.universe_mut().step(generations)?)
    }

    /// Without the timeline.
    #[wasm_bindgen(js_name = setCell)]
    pub fn set_cell(&mut self, x: f64, y: f64, alive: bool) -> Result<()> {
        Ok(self.inner.universe_mut().set(coordinate(x)?, coordinate(y)?, alive)?)
    }

    pub fn runs(&self) -> Result<RunReader> {
        Ok(RunReader(self.inner.universe().snapshot()?.cells.runs()?))
    }
}

/// The runs of live cells that a board had when it was asked.
#[wasm_bindgen]
pub struct RunReader(Runs);

#[wasm_bindgen]
impl RunReader {
    /// The next few thousand, as x, y and length in turn. Empty at the end.
    pub fn more(&mut self) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        for run in self.0.by_ref().take(4096) {
            exact(run.x + run.length - 1)?;
            numbers.extend([exact(run.x)?, exact(run.y)?, run.length as f64]);
        }
        Ok(numbers)
    }
}
