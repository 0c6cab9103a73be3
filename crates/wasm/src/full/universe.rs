//! A bare universe, with no past and no undo: what `engine.js` and the race run.

use quadlife_core::explain::{Extent, Wanted};
use quadlife_core::{Cells, Code, EngineKind, Error, Options, Progress, StateRuns, crew};
use quadlife_formats::{Caption, Format};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, coordinate, exact, exact_area};
use crate::scene::records::Run;
use crate::scene::substeps::Substep;
use crate::shapes::{Counters, Lent, Rect, to_js};
use crate::{Pattern, clock};

/// Each becomes a JavaScript object, with a sentence.
const MOST_SUBSTEPS: usize = 1 << 18;

#[wasm_bindgen]
pub struct Universe {
    pub(crate) inner: quadlife_core::Universe,
    pub(crate) caption: Caption,
    /// JavaScript reads a view on these.
    quads: Vec<u8>,
}

#[wasm_bindgen]
impl Universe {
    #[wasm_bindgen(constructor)]
    pub fn new(pattern: Pattern, engine: &str, memory_limit: usize) -> Result<Universe> {
        let quadlife_formats::Pattern { snapshot, about, .. } = pattern.read;
        let mut inner =
            quadlife_core::Universe::new(&snapshot, Options { engine: EngineKind::parse(engine)?, memory_limit })?;
        let caption = Caption::new(about, &snapshot);
        inner.schedule(caption.pastes());
        Ok(Self { inner, caption, quads: Vec::new() })
    }

    pub fn step(&mut self, generations: u64) -> Result<()> {
        Ok(self.inner.step(generations)?)
    }

    /// Works towards `goal` for about `millis`, on one thread unless it `is_helped`.
    pub fn seek(&mut self, goal: u64, millis: f64, is_helped: bool) -> Result<()> {
        let mut work =
            || clock::work_for(millis, &mut |budget| Ok(self.inner.advance_to(goal, budget)? == Progress::Arrived));
        Ok(if is_helped { work() } else { crew::alone(work) }?)
    }

    pub fn explain(&self, generations: u64) -> Result<Vec<Ts<Substep>>> {
        let explanation = self.inner.explain(generations, Wanted { most: MOST_SUBSTEPS, area: None })?;
        if explanation.extent != Extent::Whole || !explanation.has_all_cells {
            let why = "that step is too large to explain: the limit is 262,144 substeps, and 4,194,304 settled cells";
            return Err(Error::new(Code::Limit, why).into());
        }
        let reads = explanation.substeps.iter().flat_map(|substep| &substep.reads);
        for number in reads.flat_map(|area| [area.west, area.north, area.east, area.south]) {
            exact(number)?;
        }
        Ok(explanation.substeps.into_iter().map(|substep| to_js(substep.into())).collect())
    }

    pub fn generation(&self) -> u64 {
        self.inner.generation()
    }

    pub fn population(&mut self) -> u128 {
        self.inner.population()
    }

    pub fn rule(&self) -> String {
        self.inner.rule().to_string()
    }

    #[wasm_bindgen(unchecked_return_type = "EngineName")]
    pub fn engine(&self) -> String {
        self.inner.options().engine.name().into()
    }

    #[wasm_bindgen(unchecked_return_type = "Exclude<EngineName, 'auto'>")]
    pub fn working(&self) -> String {
        self.inner.stats().working.name().into()
    }

    #[wasm_bindgen(js_name = setEngine)]
    pub fn set_engine(&mut self, engine: &str) -> Result<()> {
        Ok(self.inner.set_engine(EngineKind::parse(engine)?)?)
    }

    pub fn counters(&self) -> Ts<Counters> {
        to_js(self.inner.stats().into())
    }

    /// Fails rather than round a coordinate.
    pub fn bounds(&self) -> Result<Option<Ts<Rect>>> {
        let Some(bounds) = self.inner.bounds() else { return Ok(None) };
        for number in [bounds.west, bounds.north, bounds.east - 1, bounds.south - 1, bounds.width(), bounds.height()] {
            exact(number)?;
        }
        Ok(Some(to_js(bounds.into())))
    }

    #[wasm_bindgen(js_name = getCell)]
    pub fn get_cell(&self, x: f64, y: f64) -> Result<bool> {
        Ok(self.inner.get(coordinate(x)?, coordinate(y)?))
    }

    #[wasm_bindgen(js_name = setCell)]
    pub fn set_cell(&mut self, x: f64, y: f64, alive: bool) -> Result<()> {
        Ok(self.inner.set(coordinate(x)?, coordinate(y)?, alive)?)
    }

    #[wasm_bindgen(js_name = readCells)]
    pub fn read_cells(&mut self, x: f64, y: f64, width: f64, height: f64, shrink: u32) -> Result<Ts<Lent>> {
        Lent::of(&self.inner.read(exact_area(x, y, width, height)?, shrink)?, &mut self.quads)
    }

    pub fn states(&self) -> u16 {
        self.inner.rule().states()
    }

    #[wasm_bindgen(js_name = getState)]
    pub fn get_state(&self, x: f64, y: f64) -> Result<u8> {
        Ok(self.inner.state(coordinate(x)?, coordinate(y)?))
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, x: f64, y: f64, state: f64) -> Result<()> {
        if f64::from(state as u8) != state {
            let message = format!("a state must be a whole number from 0 to {}", self.states() - 1);
            return Err(Error::new(Code::Argument, message).into());
        }
        Ok(self.inner.set_state(coordinate(x)?, coordinate(y)?, state as u8)?)
    }

    /// Those of every state, or else of the cells that count as alive.
    pub fn runs(&self, has_states: bool) -> Result<RunReader> {
        let now = self.inner.snapshot()?;
        Ok(RunReader(if has_states { now.cells } else { Cells::from(now.live().clone()) }.runs()?))
    }

    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, format: &str) -> Result<String> {
        let (format, now) = (Format::parse(format)?, self.inner.snapshot()?);
        Ok(quadlife_formats::write(&now, &self.caption.beside(&now), format)?)
    }
}

/// The runs of cells that a board had when it was asked.
#[wasm_bindgen]
pub struct RunReader(StateRuns);

#[wasm_bindgen]
impl RunReader {
    /// The next few thousand, as `Run` records. Empty at the end.
    pub fn more(&mut self) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        for (run, state) in self.0.by_ref().take(4096) {
            exact(run.x + run.length - 1)?;
            numbers.extend(
                Run { x: exact(run.x)?, y: exact(run.y)?, length: run.length as f64, state: state.into() }.numbers(),
            );
        }
        Ok(numbers)
    }
}
