fn main() {
    // Each helper thread is an instance of the module, and has to be given a stack of its own.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg-bin=quadlife-engine=--export=__stack_pointer");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
