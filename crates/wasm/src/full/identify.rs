use quadlife_insight::Kind;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::universe::Universe;
use crate::convert::Result;
use crate::shapes::{shapes, to_js};
use crate::{Board, clock};

shapes! {
    pub struct Identity {
        #[tsify(type = r#""still life" | "oscillator" | "spaceship" | "dies" | "not periodic""#)]
        kind: &'static str,
        /// These three are `null` unless the pattern is periodic.
        period: Option<f64>,
        dx: Option<f64>,
        dy: Option<f64>,
        /// Also `null` where the pattern is too large for a code.
        apgcode: Option<String>,
        /// The generation at which no cell is left, if it dies.
        dies_at: Option<u64>,
        /// How many generations were looked at.
        generations: f64,
    }
}

/// Runs a copy of a pattern, a slice at a time, to see whether it comes back.
#[wasm_bindgen]
pub struct Identifier {
    inner: quadlife_insight::Identifier,
    first_generation: u64,
}

impl Identifier {
    fn new(universe: &quadlife_core::Universe, within: u64) -> Result<Self> {
        Ok(Self {
            inner: quadlife_insight::Identifier::new(universe, within)?,
            first_generation: universe.generation(),
        })
    }
}

#[wasm_bindgen]
impl Identifier {
    /// Works for about `millis`. Returns the answer, once there is one.
    pub fn work(&mut self, millis: f64) -> Result<Option<Ts<Identity>>> {
        let mut found = None;
        clock::work_for(millis, &mut |budget| {
            found = self.inner.work(budget)?;
            Ok(found.is_some())
        })?;
        Ok(found.map(|quadlife_insight::Identity { kind, generations, dx, dy, apgcode }| {
            let if_periodic = |number: f64| (!matches!(kind, Kind::Dies | Kind::NotPeriodic)).then_some(number);
            to_js(Identity {
                kind: kind.name(),
                period: if_periodic(generations as f64),
                dx: if_periodic(dx as f64),
                dy: if_periodic(dy as f64),
                apgcode,
                dies_at: (kind == Kind::Dies).then_some(self.first_generation + generations),
                generations: generations as f64,
            })
        }))
    }

    /// How many generations it has looked at.
    pub fn elapsed(&self) -> f64 {
        self.inner.elapsed() as f64
    }
}

#[wasm_bindgen]
impl Board {
    pub fn identifier(&self, within: u64) -> Result<Identifier> {
        Identifier::new(self.universe(), within)
    }
}

#[wasm_bindgen]
impl Universe {
    pub fn identifier(&self, within: u64) -> Result<Identifier> {
        Identifier::new(&self.inner, within)
    }
}
