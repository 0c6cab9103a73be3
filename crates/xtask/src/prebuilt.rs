//! Tools as their makers publish them, which saves minutes of compiling. Where one cannot be had, nothing is left behind.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::Shell;

/// A release's archive. `{version}` and `{target}` are filled in.
pub struct Release {
    pub program: &'static str,
    address: &'static str,
    /// The C library that its Linux build is for, on x86-64.
    libc: &'static str,
    windows_ending: &'static str,
}

pub const WASM_BINDGEN: Release = Release {
    program: "wasm-bindgen",
    address: "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/{version}/wasm-bindgen-{version}-{target}",
    libc: "musl",
    windows_ending: "tar.gz",
};

pub const TRUNK: Release = Release {
    program: "trunk",
    address: "https://github.com/trunk-rs/trunk/releases/download/v{version}/trunk-{target}",
    libc: "gnu",
    windows_ending: "zip",
};

impl Release {
    /// For this kind of machine.
    pub fn address(&self, version: &str) -> String {
        let (system, ending) = match (OS, ARCH) {
            ("macos", _) => ("apple-darwin".into(), "tar.gz"),
            ("windows", _) => ("pc-windows-msvc".into(), self.windows_ending),
            (_, "x86_64") => (format!("unknown-{OS}-{}", self.libc), "tar.gz"),
            _ => (format!("unknown-{OS}-gnu"), "tar.gz"),
        };
        format!(
            "{}.{ending}",
            self.address.replace("{version}", version).replace("{target}", &format!("{ARCH}-{system}"))
        )
    }
}

/// Makes `bin` the folder in the archive at `address` that holds `program`, once that runs and is the right version.
pub fn install(shell: &Shell, address: &str, program: &str, version: &str, bin: &Path) -> Result<()> {
    let scratch = bin.with_extension("download");
    fs::create_dir_all(&scratch)?;
    let outcome = unpack(shell, address, &scratch).and_then(|()| {
        let file = format!("{program}{EXE_SUFFIX}");
        let mut folders = fs::read_dir(&scratch)?.flatten().map(|entry| entry.path()).chain([scratch.clone()]);
        let folder = folders.find(|folder| folder.join(&file).is_file()).context("the archive lacks the program")?;
        let answer = std::process::Command::new(folder.join(file)).arg("--version").output()?;
        ensure!(
            String::from_utf8_lossy(&answer.stdout).split_whitespace().any(|word| word == version),
            "it is another version"
        );
        Ok(fs::rename(folder, bin)?)
    });
    // It is gone already if it became `bin`.
    let _ = fs::remove_dir_all(&scratch);
    outcome
}

fn unpack(shell: &Shell, address: &str, folder: &Path) -> Result<()> {
    let (archive, folder) = (folder.join("archive"), folder.to_string_lossy());
    let quick_to_fail = ["--fail", "--silent", "--location", "--connect-timeout", "10", "--max-time", "300"];
    shell.run("curl", &[&quick_to_fail[..], &["--output", &archive.to_string_lossy(), address]].concat())?;
    shell.run("tar", &["-xf", &archive.to_string_lossy(), "-C", &folder])?;
    Ok(fs::remove_file(archive)?)
}

#[cfg(unix)]
#[test]
fn only_a_whole_archive_with_the_right_version_is_installed() {
    use std::os::unix::fs::PermissionsExt;

    let (shell, home) = (Shell::new(), std::env::temp_dir().join(format!("quadlife-prebuilt-{}", std::process::id())));
    let program = home.join("tool-1.2/tool");
    fs::create_dir_all(home.join("tool-1.2")).unwrap();
    fs::write(&program, "#!/bin/sh\necho tool 1.2\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    shell
        .run("tar", &["-czf", &home.join("tool.tar.gz").to_string_lossy(), "-C", &home.to_string_lossy(), "tool-1.2"])
        .unwrap();
    let whole = fs::read(home.join("tool.tar.gz")).unwrap();

    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let site = format!("http://{}", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let (status, length) = match request.url() {
                "/whole" => (200, whole.len()),
                "/cut" => (200, whole.len() / 2),
                _ => (404, 0),
            };
            request.respond(tiny_http::Response::from_data(&whole[..length]).with_status_code(status)).unwrap();
        }
    });
    let bin = home.join("cache/bin");
    for (name, version, is_installed) in
        [("missing", "1.2", false), ("cut", "1.2", false), ("whole", "1.3", false), ("whole", "1.2", true)]
    {
        assert_eq!(
            install(&shell, &format!("{site}/{name}"), "tool", version, &bin).is_ok(),
            is_installed,
            "{name} {version}"
        );
        assert_eq!(
            (bin.join("tool").is_file(), fs::read_dir(home.join("cache")).unwrap().count()),
            (is_installed, is_installed.into())
        );
    }
    fs::remove_dir_all(home).unwrap();
}
