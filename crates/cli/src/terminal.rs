//! Standard output and standard error. `println!` would panic on a closed pipe.

use std::io::{self, IsTerminal, Write};

use crate::failure::{Failure, Outcome};

/// Text for standard output. A file or a pipe gets it as it is.
pub fn print(text: &str) -> Outcome {
    if io::stdout().is_terminal() { print_bytes(harmless_lines(text).as_bytes()) } else { print_bytes(text.as_bytes()) }
}

pub fn print_bytes(bytes: &[u8]) -> Outcome {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.map_err(|error| Failure::io("write", "standard output", &error)),
    }
}

/// Labels and values, one pair a line.
pub fn print_table(rows: &[(&str, String)]) -> Outcome {
    print(&rows.iter().map(|(label, value)| format!("{label:<12}{value}\n")).collect::<String>())
}

/// One line on standard error, whatever `message` holds.
pub fn tell(label: &str, message: &str) {
    complain(&format!("{label}: {}\n", harmless(message)));
}

pub fn complain(lines: &str) {
    // There is nowhere left to report that this failed.
    let _ = io::stderr().write_all(harmless_lines(lines).as_bytes());
}

fn harmless_lines(text: &str) -> String {
    text.split('\n').map(harmless).collect::<Vec<_>>().join("\n")
}

/// With nothing that a terminal would obey, and nothing that reorders a line.
fn harmless(text: &str) -> String {
    let is_command = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(is_command, "\u{fffd}")
}
