//! Terminals, signals, permissions and special files.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::folder::{BINARY, ENDLESS, Folder, text};

/// Starts a command that writes to a terminal, and returns the terminal's other end too.
fn on_a_terminal(folder: &Folder, arguments: &str) -> (Child, File) {
    let size = nix::pty::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = nix::pty::openpty(&size, None).unwrap();
    let mut command = folder.command(arguments);
    command.env("TERM", "xterm").env_remove("NO_COLOR").stdin(Stdio::null());
    command.stdout(terminal.slave.try_clone().unwrap()).stderr(terminal.slave);
    (command.spawn().unwrap(), terminal.master.into())
}

/// What is shown up to `ending`, or until the command ends.
fn shown_until(screen: &mut File, ending: &str) -> String {
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(ending.as_bytes()) && screen.read_exact(&mut byte).is_ok() {
        shown.extend(byte);
    }
    text(shown)
}

/// Presses Ctrl-C once the progress bar shows. Returns what the terminal shows after that.
fn interrupted(folder: &Folder, arguments: &str, bar: &str) -> String {
    let (mut child, mut screen) = on_a_terminal(folder, arguments);
    assert!(shown_until(&mut screen, bar).ends_with(bar));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    let shown = shown_until(&mut screen, "the end of its output");
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGINT as i32), "{shown}");
    shown
}

/// The number that follows `words`.
fn number_after(shown: &str, words: &str) -> u64 {
    let (_, rest) = shown.split_once(words).unwrap_or_else(|| panic!("{shown}"));
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

#[test]
fn ctrl_c_saves_the_board_that_a_run_reached_beside_its_output() {
    let folder = Folder::new();
    folder.put("old.rle", "precious");
    let shown = interrupted(&folder, &format!("run {ENDLESS} -o old.rle"), "running [");
    let reached = number_after(&shown, "The run reached generation ");
    folder.ok(&format!("run glider.rle --gens {reached} -o right.mc"));
    assert_eq!(folder.pattern(&format!("old.gen{reached}.mc")), folder.pattern("right.mc"));
    assert_eq!(folder.bytes("old.rle"), b"precious");
}

#[test]
fn ctrl_c_prints_what_a_search_has_found_and_where_to_go_on() {
    let folder = Folder::new();
    let shown = interrupted(&folder, "search --soups 1e12 --seed 500 --side 6 --threads 2", "searching [");
    let done = number_after(&shown, "Go on with --seed ") - 500;
    let whole = folder.ok(&format!("search --soups {done} --seed 500 --side 6"));
    assert!(done > 0 && shown.replace("\r\n", "\n").contains(&whole), "{shown}");
}

#[test]
fn a_terminal_gets_only_text() {
    let folder = Folder::new();
    folder.put("named.rle", "#N a\u{1b}[2Jb\n#C c\u{7}\u{9b}d\u{202e}\nx = 3, y = 1\n3o!");
    for (arguments, ending, code) in
        [("convert named.rle -", "3o!", 0), ("render named.rle -o - --format png", "output", 2)]
    {
        let (mut child, mut screen) = on_a_terminal(&folder, arguments);
        let shown = shown_until(&mut screen, ending);
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(shown.ends_with(ending) && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = Folder::new();
    folder.put("line.rle", "x = 9000, y = 1\n9000o!");
    folder.put("old.cells", "precious");
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -c 0; ulimit -f 1; exec "$0" convert line.rle old.cells"#, BINARY]);
    assert!(!shell.current_dir(folder.path("")).output().unwrap().status.success());
    assert_eq!(folder.names(), ["glider.rle", "line.rle", "old.cells"]);
    assert_eq!(folder.bytes("old.cells"), b"precious");
}

#[test]
fn a_new_file_has_ordinary_permissions_and_an_old_one_keeps_its_own() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.ok("convert glider.rle a.rle");
    assert_eq!(mode("a.rle"), mode("glider.rle"));
    fs::set_permissions(folder.path("a.rle"), Permissions::from_mode(0o640)).unwrap();
    folder.ok("convert glider.rle a.rle");
    assert_eq!(mode("a.rle"), 0o640);
}

#[test]
fn links_and_named_pipes_are_written_through() {
    let folder = Folder::new();
    symlink("real.rle", folder.path("link.rle")).unwrap();
    folder.ok("convert glider.rle link.rle");
    assert!(folder.path("link.rle").is_symlink());

    assert!(Command::new("mkfifo").arg(folder.path("pipe.rle")).status().unwrap().success());
    let mut child = folder.command("convert glider.rle pipe.rle").spawn().unwrap();
    assert_eq!(folder.bytes("pipe.rle"), folder.bytes("real.rle"));
    assert!(child.wait().unwrap().success());
    assert!(fs::metadata(folder.path("pipe.rle")).unwrap().file_type().is_fifo());
}

#[test]
fn endless_input_is_read_only_to_the_limit() {
    assert!(Folder::new().complaint("identify /dev/zero", 4).contains("256 MiB"));
}
