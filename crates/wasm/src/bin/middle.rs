use quadlife_wasm as _;

fn main() {}
