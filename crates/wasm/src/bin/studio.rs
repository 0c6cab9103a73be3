#[cfg(all(target_arch = "wasm32", feature = "full"))]
mod host;

use quadlife_wasm as _;

fn main() {
    console_error_panic_hook::set_once();
    #[cfg(all(target_arch = "wasm32", feature = "full"))]
    host::start();
}
