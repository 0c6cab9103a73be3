//! Running programs from the project's root, with a `PATH` that set-up can extend.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Shell {
    pub root: PathBuf,
    path: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    /// Rust's tools come from somewhere other than the toolchain that started us.
    other_toolchain: bool,
}

impl Shell {
    pub fn new() -> Self {
        // Read at run time, since a target folder may be shared between checkouts.
        let manifest =
            env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
        let root = manifest.ancestors().nth(2).unwrap_or(Path::new(".")).to_owned();
        let path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        Self { root, path, variables: Vec::new(), other_toolchain: false }
    }

    pub fn prefer(&mut self, folder: PathBuf) {
        self.path.insert(0, folder);
    }

    pub fn use_toolchain(&mut self, folder: PathBuf) {
        self.prefer(folder);
        self.other_toolchain = true;
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.push((name, value.into()));
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
        let candidates = self
            .path
            .iter()
            .flat_map(|folder| endings.iter().map(move |ending| folder.join(format!("{program}{ending}"))));
        candidates.into_iter().find(|file| file.is_file())
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Result<Command> {
        let mut command = Command::new(self.find(program).with_context(|| format!("{program} is not installed"))?);
        command.args(arguments).current_dir(&self.root).env("PATH", env::join_paths(&self.path)?);
        command.envs(self.variables.iter().cloned());
        // Cargo describes this very package to us, and build scripts that watch those names would run again.
        let is_ours = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
            command.env_remove(name);
        }
        if self.other_toolchain {
            for name in ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
                command.env_remove(name);
            }
        }
        Ok(command)
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Result<()> {
        let line = format!("{program} {}", arguments.join(" "));
        eprintln!("$ {line}");
        ensure!(self.command(program, arguments)?.status()?.success(), "`{line}` failed");
        Ok(())
    }

    /// Prints the program's output only when it ends, so that another can run beside it.
    pub fn run_buffered(&self, program: &str, arguments: &[&str]) -> Result<()> {
        let line = format!("{program} {}", arguments.join(" "));
        let output = self.command(program, arguments)?.output()?;
        eprintln!("$ {line}\n{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
        ensure!(output.status.success(), "`{line}` failed");
        Ok(())
    }

    /// For downloads that hang where there is no network.
    pub fn succeeds_within(&self, seconds: u64, program: &str, arguments: &[&str]) -> bool {
        let Some(mut child) = self.command(program, arguments).ok().and_then(|mut command| command.spawn().ok()) else {
            return false;
        };
        let deadline = Instant::now() + Duration::from_secs(seconds);
        while Instant::now() < deadline {
            if let Ok(Some(status)) = child.try_wait() {
                return status.success();
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        let _ = child.kill();
        let _ = child.wait();
        false
    }

    /// What the program prints, if it succeeds.
    pub fn read(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let output = self.command(program, arguments).ok()?.stderr(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
