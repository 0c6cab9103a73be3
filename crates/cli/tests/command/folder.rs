use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use quadlife_formats::{Pattern, ReadOptions};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_quadlife");
pub const GLIDER: &str = "#N Glider\nbo$2bo$3o!\n";

/// Would run for years, so a test that ends has not waited for it.
pub const ENDLESS: &str = "glider.rle --engine naive --gens 1e15";

/// A working folder that starts with `glider.rle`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.put("glider.rle", GLIDER);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn pattern(&self, name: &str) -> Pattern {
        quadlife_formats::read(&self.bytes(name), &ReadOptions::default()).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Spaces part the arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    /// Standard output, of a command that succeeds with nothing to warn of.
    pub fn ok(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert_eq!((status.code(), text(stderr).as_str()), (Some(0), ""), "{arguments}");
        text(stdout)
    }

    /// Standard error, of a command that prints nothing else and exits with `code`.
    pub fn complaint(&self, arguments: &str, code: i32) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let stderr = text(stderr);
        assert_eq!((status.code(), text(stdout).as_str()), (Some(code), ""), "{arguments}: {stderr}");
        stderr
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }
}

pub fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}
