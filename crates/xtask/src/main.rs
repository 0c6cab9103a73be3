//! `cargo xtask`: every command installs what it lacks first.

mod prebuilt;
mod serve;
mod setup;
mod shell;

use std::process::ExitCode;
use std::{env, thread};

use anyhow::{Result, bail};

use crate::shell::Shell;

const USAGE: &str = "\
cargo xtask serve [--port N]   Build, and serve the page on loopback
cargo xtask build              Write the static site and the package's files to dist/
cargo xtask test               Formatting, linters, type check, and native, wasm and browser tests
cargo xtask bench [SUITE...]   Measure beside Golly. Suites: playing step jump flagships rules families threads auto
                               search engines scale load browser link storage. With --folder DIR, flagships also
                               runs the patterns there.";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let shell = &mut Shell::new();
    match arguments[..] {
        ["build"] => build(shell),
        ["serve"] => build(shell).and_then(|()| serve::serve(&shell.root.join("dist"), None)),
        ["serve", "--port", port] => {
            let port = port.parse()?;
            build(shell).and_then(|()| serve::serve(&shell.root.join("dist"), Some(port)))
        }
        ["test"] => test(shell),
        ["bench", ref suites @ ..] => bench(shell, suites),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown command\n\n{USAGE}"),
    }
}

fn build(shell: &mut Shell) -> Result<()> {
    setup::for_building(shell)?;
    // By custom any value turns colour off, but Trunk takes only `true` or `false`.
    if let Some(value) = env::var_os("NO_COLOR") {
        shell.set("NO_COLOR", (!value.is_empty()).to_string());
    }
    // Trunk fetches wasm-opt only if it is missing, and otherwise need not look for updates.
    let offline = shell.find("wasm-opt").map(|_| "--offline");
    shell.run("cargo", &["fetch", "--locked"])?;
    let mut trunk = shell.clone();
    trunk.set("CARGO_ENCODED_RUSTFLAGS", shipping_flags().join("\x1f"));
    trunk.run("trunk", &["build"].into_iter().chain(offline).collect::<Vec<_>>())
}

/// A panic's message names its source file, which for a library is in the builder's home folder. These flags keep that
/// folder's name out of what is published. Cargo then ignores the flags in `.cargo/config.toml`, so the one that
/// turns on wasm's vector instructions is given again here.
fn shipping_flags() -> Vec<String> {
    let folders =
        ["HOME", "USERPROFILE", "CARGO_HOME", "RUSTUP_HOME"].into_iter().filter_map(|name| env::var(name).ok());
    let hidden = folders.filter(|folder| !folder.is_empty()).map(|folder| format!("--remap-path-prefix={folder}=~"));
    hidden.chain(["-Ctarget-feature=+simd128".into()]).collect()
}

fn test(shell: &mut Shell) -> Result<()> {
    // Whatever is missing is found out before the long part.
    setup::for_building(shell)?;
    setup::for_testing(shell)?;
    build(shell)?;
    const WASM: &str = "--target=wasm32-unknown-unknown";
    shell.run("cargo", &["fmt", "--all", "--check"])?;
    shell.run("cargo", &["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"])?;
    for build in ["--no-default-features", "--all-targets"] {
        shell.run("cargo", &["clippy", "--package=quadlife-wasm", build, WASM, "--", "-D", "warnings"])?;
    }
    shell.run("cargo", &["fmt", "--manifest-path=fuzz/Cargo.toml", "--check"])?;
    shell
        .run("cargo", &["clippy", "--manifest-path=fuzz/Cargo.toml", "--target-dir=target", "--", "-D", "warnings"])?;
    shell.run("npm", &["run", "lint"])?;
    shell.run("npm", &["run", "typecheck"])?;
    // Each test that runs Golly or reads its files has it in its name, or in its module's.
    let skipped: &[&str] = if shell.find("bgolly").is_some() { &[] } else { &["--", "--skip", "golly"] };
    // Rust's tests and Node's run at once, since each alone often leaves a core idle.
    thread::scope(|scope| {
        let node = scope.spawn(|| shell.run_buffered("npm", &["run", "test:node"]));
        shell.run("cargo", &[&["test", "--workspace"], skipped].concat())?;
        node.join().expect("running a program does not panic")
    })?;
    shell.run("cargo", &["test", "--package=quadlife-wasm", WASM])?;
    shell.run("npm", &["run", "test:browser"])
}

fn bench(shell: &mut Shell, suites: &[&str]) -> Result<()> {
    build(shell)?;
    setup::for_benchmarks(shell)?;
    shell.run("cargo", &["build", "--release", "--package=quadlife"])?;
    shell.run("node", &[&["bench/main.mjs"], suites].concat())
}
