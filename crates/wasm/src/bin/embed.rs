//! The embed build: what a post downloads. It is built without the `full` feature.

use quadlife_wasm as _;

/// It is a smaller download than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {}
