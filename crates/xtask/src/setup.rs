//! Getting the tools. What is on `PATH` comes first; the rest goes in the user's cache, for every clone to share.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::prebuilt::{self, Release};
use crate::shell::Shell;

const TARGET: &str = "wasm32-unknown-unknown";

fn cache() -> Result<PathBuf> {
    let folder = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let base = folder("XDG_CACHE_HOME")
        .or_else(|| folder("LOCALAPPDATA"))
        .or_else(|| folder("HOME").map(|home| home.join(".cache")));
    Ok(base.context("there is no cache folder: set XDG_CACHE_HOME")?.join("quadlife"))
}

fn installing(what: &str) {
    eprintln!("Installing {what}. This happens once.");
}

pub fn for_building(shell: &mut Shell) -> Result<()> {
    ensure!(shell.find("npm").is_some(), "Quadlife needs Node 20 or later, with npm");
    wasm_target(shell)?;
    // Built already, which saves minutes; and Trunk could fetch wasm-opt only with direct access to the internet.
    if ["trunk", "wasm-opt"].iter().any(|program| shell.find(program).is_none()) {
        let tools = cache()?.join("conda-tools");
        if !tools.join("bin/trunk").is_file() && shell.find("micromamba").is_some() {
            conda_install(shell, &tools, &["trunk", "binaryen"])?;
        }
        shell.prefer(tools.join("bin"));
    }
    if shell.find("trunk").is_none() {
        install(shell, &prebuilt::TRUNK, "trunk", "0.21.14", &["--locked"])?;
    }
    let lock = fs::read_to_string(shell.root.join("Cargo.lock"))?;
    let entry = lock.lines().skip_while(|&line| line != r#"name = "wasm-bindgen""#).nth(1);
    let version = entry.and_then(|line| line.split('"').nth(1)).context("Cargo.lock lacks wasm-bindgen")?;
    if shell.read("wasm-bindgen", &["--version"]).is_none_or(|found| found.split(' ').nth(1) != Some(version)) {
        install(shell, &prebuilt::WASM_BINDGEN, "wasm-bindgen-cli", version, &[])?;
    }
    node_packages(shell)
}

fn wasm_target(shell: &mut Shell) -> Result<()> {
    let has_target = |shell: &Shell| {
        shell
            .read("rustc", &["--print=target-libdir", "--target", TARGET])
            .is_some_and(|folder| Path::new(&folder).is_dir())
    };
    let conda = cache()?.join("conda");
    if has_target(shell) {
        return Ok(());
    }
    if !conda.join("bin/rustc").is_file() {
        installing("Rust's wasm target");
        // Wait long for rustup only if there is no other way.
        let has_conda = shell.find("micromamba").is_some();
        if shell.succeeds_within(if has_conda { 60 } else { 900 }, "rustup", &["target", "add", TARGET])
            && has_target(shell)
        {
            return Ok(());
        }
        ensure!(
            has_conda,
            "`rustup target add {TARGET}` failed. Where rustup cannot download, install micromamba and try again."
        );
        conda_install(shell, &conda, &["rust=1.96", "rust-std-wasm32-unknown-unknown"])?;
    }
    shell.use_toolchain(conda.join("bin"));
    Ok(())
}

fn conda_install(shell: &Shell, prefix: &Path, packages: &[&str]) -> Result<()> {
    installing(&format!("{} from conda-forge", packages.join(" and ")));
    let place = ["create", "--yes", "--quiet", "--prefix", &prefix.to_string_lossy(), "--channel", "conda-forge"];
    shell.run("micromamba", &[&place, packages].concat())
}

/// Takes the makers' own build, or else compiles `package`.
fn install(shell: &mut Shell, release: &Release, package: &str, version: &str, options: &[&str]) -> Result<()> {
    let program = release.program;
    let root = cache()?.join(format!("{program}-{version}"));
    let bin = root.join("bin");
    if !bin.join(format!("{program}{}", env::consts::EXE_SUFFIX)).is_file() {
        installing(&format!("{program} {version}"));
        if let Err(error) = prebuilt::install(shell, &release.address(version), program, version, &bin) {
            eprintln!("No ready-made {program} could be had ({error}). Compiling it takes a few minutes.");
            let root = root.to_string_lossy();
            shell.run("cargo", &[&["install", package, "--version", version, "--root", &root], options].concat())?;
        }
    }
    shell.prefer(bin);
    Ok(())
}

fn node_packages(shell: &Shell) -> Result<()> {
    let modified = |file: &str| fs::metadata(shell.root.join(file)).and_then(|found| found.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        installing("the npm packages");
        // Without scripts, since this package's own `prepare` is what may have called us.
        shell.run("npm", &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    }
    Ok(())
}

/// Installs Debian's package for each program that is missing. Says how, if that takes rights that we lack.
fn system_programs(shell: &Shell, wanted: &[(&str, &str)]) -> Result<()> {
    let missing: Vec<&str> =
        wanted.iter().filter(|(program, _)| shell.find(program).is_none()).map(|&(_, package)| package).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if shell.find("apt-get").is_none() || shell.read("id", &["-u"]).as_deref() != Some("0") {
        bail!("missing programs. On Debian: sudo apt-get install {}", missing.join(" "));
    }
    installing(&missing.join(", "));
    shell.run("apt-get", &["update", "-qq"])?;
    shell.run("env", &[&["DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq"], &missing[..]].concat())
}

fn chromium(shell: &mut Shell) -> Result<()> {
    let find =
        |shell: &Shell| ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| shell.find(name));
    let mut browser = env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| find(shell));
    if browser.is_none() && system_programs(shell, &[("chromium", "chromium")]).is_ok() {
        browser = find(shell);
    }
    match browser {
        Some(browser) => shell.set("CHROMIUM", browser),
        None => shell.run("npx", &["playwright", "install", "chromium"])?,
    }
    Ok(())
}

/// The headless shell is Chromium without its windows. It opens a page in half the time, and the tests open hundreds.
fn prefer_headless_shell(shell: &mut Shell) {
    const HEADLESS: &str = "chromium-headless-shell";
    if env::var_os("CHROMIUM").is_none()
        && system_programs(shell, &[(HEADLESS, HEADLESS)]).is_ok()
        && let Some(browser) = shell.find(HEADLESS)
    {
        shell.set("CHROMIUM", browser);
    }
}

/// Without root, Debian's package is unpacked into the cache.
fn golly(shell: &mut Shell) -> Result<()> {
    let Err(error) = system_programs(shell, &[("bgolly", "golly")]) else { return Ok(()) };
    let (folder, is_debian) = (cache()?.join("golly"), shell.find("apt-get").is_some());
    if is_debian && !folder.join("usr/games/bgolly").is_file() && !folder.join("usr/bin/bgolly").is_file() {
        installing("Golly");
        fs::create_dir_all(&folder)?;
        let unpack = r#"cd "$0" && apt-get download -qq golly && dpkg --extract golly_*.deb . && rm golly_*.deb"#;
        shell.run("sh", &["-c", unpack, &folder.to_string_lossy()]).context(error.to_string())?;
    }
    shell.prefer(folder.join("usr/games"));
    shell.prefer(folder.join("usr/bin"));
    if env::var_os("GOLLY_RULES").is_none() {
        shell.set("GOLLY_RULES", folder.join("usr/share/golly/Rules/"));
    }
    shell.find("bgolly").map(drop).ok_or(error)
}

pub fn for_testing(shell: &mut Shell) -> Result<()> {
    for (program, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell.read("cargo", &[program, "--version"]).is_none() {
            shell.run("rustup", &["component", "add", component])?;
        }
    }
    chromium(shell)?;
    prefer_headless_shell(shell);
    if let Err(error) = golly(shell) {
        ensure!(env::var_os("CI").is_none(), error);
        eprintln!("The tests that need Golly will be skipped: {error}");
    }
    let peers = [
        ("firefox-esr", "firefox-esr"),
        ("WebKitWebDriver", "webkit2gtk-driver"),
        ("xvfb-run", "xvfb"),
        ("xauth", "xauth"),
    ];
    match system_programs(shell, &peers) {
        Err(error) if env::var_os("CI").is_none() => {
            eprintln!("The tests that need Firefox or WebKit will be skipped: {error}")
        }
        outcome => outcome?,
    }
    if let Err(error) = system_programs(shell, &[("hugo", "hugo")]) {
        ensure!(env::var_os("CI").is_none(), error);
        eprintln!("The test that needs Hugo will be skipped: {error}");
    }
    Ok(())
}

pub fn for_benchmarks(shell: &mut Shell) -> Result<()> {
    chromium(shell)?;
    golly(shell)?;
    system_programs(shell, &[("time", "time")])
}
