//! Runs each `$` line of the manual in one folder, and expects the lines under it.

use std::path::Path;
use std::process::Command;

use crate::folder::{BINARY, Folder, text};

const MANUAL: &str = include_str!("../../../../docs/command-line.md");

#[test]
fn the_manuals_examples_print_what_it_shows() {
    let folder = Folder::new();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let blocks = MANUAL.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert_eq!(examples.len(), MANUAL.matches("\n$ ").count());
    assert!(!examples.is_empty());
    for example in examples {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", &path).current_dir(folder.path(""));
        let output = shell.output().unwrap();
        assert_eq!((output.status.code(), text(output.stdout).trim_end()), (Some(0), expected), "{line}");
    }
}
