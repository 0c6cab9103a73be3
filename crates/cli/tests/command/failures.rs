use quadlife_core::{Options, Universe};

use crate::folder::{ENDLESS, Folder};

#[test]
fn each_failure_has_its_exit_code_and_changes_no_file() {
    let folder = Folder::new();
    folder.put("bad.rle", "x = 3, y = 3\nbo$2b?$3o!\n");
    folder.put("old.rle", "precious");
    for (arguments, code, cause) in [
        ("run glider.rle", 2, "--gens"),
        ("run glider.rle --gens -1", 2, "not a generation"),
        ("run glider.rle --gens 1 --engine steam", 2, "hashlife"),
        ("run glider.rle --gens 1 --json -o -", 2, "standard output"),
        ("render glider.rle -o a.png --frames 2", 2, "GIF"),
        ("link glider.rle --base a#b", 2, "#"),
        ("convert bad.rle old.rle", 3, "bad.rle: line 2"),
        ("run glider.rle --gens 1 --rule B2a/S --engine nibble -o old.rle", 3, "simd"),
        ("run glider.rle --gens 2^63 -o old.rle", 4, "last generation"),
        ("render glider.rle -o a.gif --step 2^62", 4, "last generation"),
        ("convert missing.rle old.rle", 5, "missing.rle"),
    ] {
        let complaint = folder.complaint(arguments, code);
        assert!(complaint.contains(cause), "{arguments}: {complaint}");
    }
    assert_eq!(folder.names(), ["bad.rle", "glider.rle", "old.rle"]);
    assert_eq!(folder.bytes("old.rle"), b"precious");
}

#[test]
fn the_output_is_checked_before_the_run() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.rle")).unwrap();
    for (command, output, code, cause) in [
        ("run", "a.png", 2, "no format"),
        ("run", "a.gz", 2, "no format"),
        ("run", "nowhere/a.rle", 5, "nowhere/a.rle"),
        ("run", "folder.rle", 5, "folder.rle"),
        ("run", "a.rle/", 5, "directory"),
        ("render", "a.jpg", 2, "no format"),
        ("render", "a.png --margin 9999", 2, "margin"),
        ("render", "nowhere/a.gif", 5, "nowhere/a.gif"),
    ] {
        let complaint = folder.complaint(&format!("{command} {ENDLESS} -o {output}"), code);
        assert!(complaint.contains(cause), "{output}: {complaint}");
    }
}

#[test]
fn a_run_that_meets_a_limit_loses_nothing() {
    for engine in ["auto", "simd", "quicklife", "hashlife"] {
        let folder = Folder::new();
        folder.put("seeds.rle", "x = 7, y = 3, rule = B2/S\nbo$3bo$2o2b3o!");
        folder.put("old.rle", "precious");
        let complaint =
            folder.complaint(&format!("run seeds.rle --gens 1e6 --memory 1 --engine {engine} -o old.rle"), 4);
        let saved = folder.pattern(complaint.split_whitespace().last().unwrap()).snapshot;
        assert!(saved.generation > 0 && complaint.contains(&format!("reached generation {},", saved.generation)));
        assert_eq!(folder.bytes("old.rle"), b"precious");

        let mut life = Universe::new(&folder.pattern("seeds.rle").snapshot, Options::default()).unwrap();
        life.step(saved.generation).unwrap();
        assert!(life.snapshot().unwrap() == saved, "{engine}");
    }
}

#[test]
fn a_rescue_replaces_no_file() {
    let folder = Folder::new();
    folder.put("acorn.rle", "bo$3bo$2o2b3o!");
    folder.put("a.gen1000000.mc", "precious");
    folder.complaint("run acorn.rle --gens 1e6 -o a.cells.gz", 4);
    assert_eq!(folder.bytes("a.gen1000000.mc"), b"precious");
    assert_eq!(folder.pattern("a.gen1000000-2.mc").snapshot.cells.population(), 633);
}

#[test]
fn messages_hold_no_control_characters() {
    let folder = Folder::new();
    folder.put("bad.rle", "x = 1, y = 1, rule = \u{1b}[2J\no!");
    for (arguments, code) in
        [("identify a\u{1b}[2J\n\u{9b}.rle", 5), ("identify bad.rle", 3), ("identify --\u{7}\r", 2)]
    {
        let complaint = folder.complaint(arguments, code);
        assert!(!complaint.contains(|c: char| c.is_control() && c != '\n'), "{complaint:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    for arguments in
        ["--help", "run glider.rle --gens 1", "convert glider.rle -", "render glider.rle -o - --format png"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}
