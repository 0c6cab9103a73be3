//! The full build: `engine.js`, the page, and any embed that needs more than the embed build has.

#[cfg(target_arch = "wasm32")]
mod host;

use quadlife_wasm as _;

fn main() {
    console_error_panic_hook::set_once();
    #[cfg(target_arch = "wasm32")]
    host::start();
}
