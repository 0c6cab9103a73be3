//! Turning the engines' budgets into milliseconds.

use quadlife_core::{Budget, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A window's, a worker's or Node's.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// Calls `slice` until it says that it is done, or `millis` have passed. Returns the work that it spent.
pub fn work_for(millis: f64, slice: &mut dyn FnMut(&mut Budget) -> Result<bool>) -> Result<u64> {
    /// About half a millisecond.
    const BETWEEN_LOOKS: u64 = 1 << 14;
    let now = || PERFORMANCE.with(web_sys::Performance::now);
    let (deadline, mut work) = (now() + millis, 0);
    loop {
        let mut budget = Budget::new(BETWEEN_LOOKS);
        let is_done = slice(&mut budget)?;
        work += budget.spent();
        if is_done || now() >= deadline {
            return Ok(work);
        }
    }
}
