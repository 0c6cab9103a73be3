use std::path::PathBuf;

use quadlife_formats::Format;

use crate::failure::Outcome;
use crate::input::Input;
use crate::pattern_file::{PatternFile, parse_format};

const EXAMPLES: &str = "\
Examples:
  quadlife convert acorn.rle acorn.mc.gz
  quadlife convert acorn.rle - --format cells";

/// Writes a pattern in another format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    #[command(flatten)]
    input: Input,

    /// Ends in .rle, .cells, .lif or .mc, and perhaps .gz; - is standard output
    out: PathBuf,

    /// rle, cells, life106 or mc, whatever the extension
    #[arg(long, value_name = "F", value_parser = parse_format)]
    format: Option<Format>,
}

impl Convert {
    pub fn execute(&self) -> Outcome {
        let file = PatternFile::check(&self.out, self.format)?;
        let pattern = self.input.read()?;
        file.write(&pattern.snapshot, &pattern.about)
    }
}
