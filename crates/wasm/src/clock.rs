//! Turning the engines' budgets into milliseconds.

use quadlife_core::{Budget, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A window's, a worker's or Node's.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// Calls `slice` until it says that it is done, or `millis` have passed.
pub fn work_for(millis: f64, slice: &mut dyn FnMut(&mut Budget) -> Result<bool>) -> Result<()> {
    /// About half a millisecond.
    const BETWEEN_LOOKS: u64 = 1 << 14;
    let now = || PERFORMANCE.with(web_sys::Performance::now);
    let deadline = now() + millis;
    while !slice(&mut Budget::new(BETWEEN_LOOKS))? && now() < deadline {}
    Ok(())
}
