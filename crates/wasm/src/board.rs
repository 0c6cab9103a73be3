use quadlife_core::{EngineKind, Options, Progress, Raster, Rule};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, coordinate, exact};
use crate::{Pattern, clock};

#[wasm_bindgen]
pub struct Board {
    #[wasm_bindgen(skip)]
    pub inner: quadlife_editor::Board,
    /// JavaScript paints from a view on these.
    quads: Vec<u8>,
    #[cfg(feature = "full")]
    pub(crate) watch: crate::full::Watch,
}

impl Board {
    /// `[x, y, columns, rows, address]` of the raster's packed quads, which last until the next call.
    pub fn lend(&mut self, raster: &Raster) -> Result<Vec<f64>> {
        raster.pack_quads(&mut self.quads)?;
        let [columns, rows, address] =
            [raster.width() / 8, raster.height() / 8, self.quads.as_ptr() as usize].map(|number| number as f64);
        Ok(vec![raster.area().west as f64, raster.area().north as f64, columns, rows, address])
    }
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: Pattern, engine: &str, memory_limit: usize) -> Result<Board> {
        let options = Options { engine: EngineKind::parse(engine)?, memory_limit };
        let inner = quadlife_editor::Board::new(pattern.0.snapshot, pattern.0.about, options)?;
        Ok(Self {
            inner,
            quads: Vec::new(),
            #[cfg(feature = "full")]
            watch: Default::default(),
        })
    }

    pub fn load(&mut self, pattern: Pattern, engine: &str) -> Result<()> {
        Ok(self.inner.load(pattern.0.snapshot, pattern.0.about, EngineKind::parse(engine)?)?)
    }

    pub fn generation(&self) -> u64 {
        self.inner.universe().generation()
    }

    pub fn earliest(&self) -> u64 {
        self.inner.earliest()
    }

    pub fn start(&self) -> u64 {
        self.inner.start_generation()
    }

    pub fn population(&mut self) -> u128 {
        self.inner.universe_mut().population()
    }

    pub fn rule(&self) -> String {
        self.inner.universe().rule().to_string()
    }

    #[wasm_bindgen(js_name = setRule)]
    pub fn set_rule(&mut self, rule: &str) -> Result<()> {
        let rule = Rule::parse(rule)?;
        if rule != *self.inner.universe().rule() {
            self.inner.replace(self.inner.universe().snapshot()?.with_rule(rule)?)?;
        }
        Ok(())
    }

    /// Width and height; 0 is infinite.
    pub fn grid(&self) -> Vec<f64> {
        let grid = self.inner.universe().rule().grid();
        vec![grid.width() as f64, grid.height() as f64]
    }

    pub fn engine(&self) -> String {
        self.inner.universe().options().engine.name().into()
    }

    pub fn working(&self) -> String {
        self.inner.universe().stats().working.name().into()
    }

    #[wasm_bindgen(js_name = setEngine)]
    pub fn set_engine(&mut self, engine: &str) -> Result<()> {
        Ok(self.inner.universe_mut().set_engine(EngineKind::parse(engine)?)?)
    }

    /// In the order of `COUNTERS` in `www/src/engine/wasm.ts`.
    pub fn counters(&self) -> Vec<f64> {
        let stats = self.inner.universe().stats();
        let quads = [stats.quads_stepped, stats.quads_skipped, stats.quads_awake, stats.quads_asleep];
        let tree = [stats.cache_hits, stats.cache_misses, stats.nodes, stats.collections];
        [stats.bytes].iter().chain(&quads).chain(&tree).map(|&count| count as f64).collect()
    }

    /// The name and the author, empty if unknown, and then the comments.
    pub fn about(&self) -> Vec<String> {
        let about = &self.inner.about;
        [&about.name, &about.author]
            .map(|text| text.clone().unwrap_or_default())
            .into_iter()
            .chain(about.comments.iter().cloned())
            .collect()
    }

    /// With `strict`, fails rather than round a coordinate.
    pub fn bounds(&self, strict: bool) -> Result<Option<Vec<f64>>> {
        let bounds = self.inner.universe().bounds();
        if let Some(bounds) = bounds.filter(|_| strict) {
            for number in
                [bounds.west, bounds.north, bounds.east - 1, bounds.south - 1, bounds.width(), bounds.height()]
            {
                exact(number)?;
            }
        }
        Ok(bounds.map(convert::numbers))
    }

    /// Works towards `goal` for about `millis`.
    pub fn seek(&mut self, goal: u64, millis: f64) -> Result<()> {
        Ok(clock::work_for(millis, &mut |budget| Ok(self.inner.seek(goal, budget)? == Progress::Arrived))?)
    }

    #[wasm_bindgen(js_name = getCell)]
    pub fn get_cell(&self, x: f64, y: f64) -> Result<bool> {
        Ok(self.inner.universe().get(coordinate(x)?, coordinate(y)?))
    }

    #[wasm_bindgen(js_name = drawLine)]
    pub fn draw_line(&mut self, x0: f64, y0: f64, x1: f64, y1: f64, alive: bool) -> Result<()> {
        Ok(self.inner.draw_line((coordinate(x0)?, coordinate(y0)?), (coordinate(x1)?, coordinate(y1)?), alive)?)
    }

    /// With `strict`, refuses an area that is not exact.
    #[wasm_bindgen(js_name = readCells)]
    pub fn read_cells(&mut self, area: &[f64], shrink: u32, strict: bool) -> Result<Vec<f64>> {
        let area = if strict { convert::rect(area)? } else { convert::visible(area) };
        self.lend(&self.inner.universe().read(area, shrink)?)
    }

    /// The starting point, or the present generation. Macrocell holds any board.
    #[wasm_bindgen(js_name = toMacrocell)]
    pub fn to_macrocell(&mut self, of_start: bool) -> Result<String> {
        let snapshot = if of_start { self.inner.start()? } else { self.inner.universe().snapshot()? };
        Ok(quadlife_formats::write_macrocell(&snapshot, &self.inner.about)?)
    }
}
