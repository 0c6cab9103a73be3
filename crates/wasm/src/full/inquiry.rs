//! A question that is being worked on.

use quadlife_insight::{Effort, Job};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::clock;
use crate::convert::Result;
use crate::shapes::to_js;

/// It works on a copy, so its board may go on meanwhile. Freeing it cancels it.
#[wasm_bindgen]
pub struct Inquiry(Job<'static, JsValue>);

impl Inquiry {
    /// It may use as much memory as the universe that it is `about`.
    pub(crate) fn new<T: Tsify + serde::Serialize>(
        about: &quadlife_core::Universe,
        answer: impl AsyncFnOnce(&Effort) -> quadlife_core::Result<T> + 'static,
    ) -> Self {
        let work = async |effort: &Effort| Ok(to_js(answer(effort).await?).js_value());
        Self(Job::new(about.options().memory_limit, work))
    }
}

#[wasm_bindgen]
impl Inquiry {
    /// Works for about `millis`. Returns the answer, or else `undefined`. After an answer or an error it can only be freed.
    pub fn work(&mut self, millis: f64) -> Result<JsValue> {
        let mut found = None;
        clock::work_for(millis, &mut |budget| {
            found = self.0.work(budget)?;
            Ok(found.is_some())
        })?;
        Ok(found.unwrap_or_default())
    }

    /// How many generations it has looked at.
    pub fn progress(&self) -> f64 {
        self.0.progress() as f64
    }
}
