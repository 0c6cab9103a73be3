//! The pattern that a command starts from, and the options that say how to read and run it.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::{Code, EngineKind, Options, Universe, crew};
use quadlife_formats::{Caption, LARGEST_FILE, Pattern, ReadOptions};

use crate::failure::{Failure, Outcome};
use crate::{rule_files, terminal};

#[derive(clap::Args)]
pub struct Input {
    /// A pattern in any format, gzipped or not; - is standard input
    file: PathBuf,

    /// Replaces the file's rule, as in B36/S23 or B3/S23:T40,30
    #[arg(long, value_name = "R", display_order = 100)]
    rule: Option<String>,

    /// A .rule file, or a folder of them, for a pattern that names a rule table; it may be repeated
    #[arg(long, value_name = "FILE_OR_FOLDER", display_order = 100)]
    rules: Vec<PathBuf>,

    /// The memory limit, in MiB
    #[arg(long, value_name = "MB", default_value_t = (DEFAULT_MEMORY >> 20) as u32, display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads work; the results are the same [default: one for each core]
    #[arg(long, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=crew::MOST_THREADS as i64))]
    threads: Option<u32>,
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, |threads| threads as usize)
    }

    pub fn start(&self) {
        crew::use_threads(self.count());
    }
}

impl Input {
    pub fn read(&self) -> Outcome<Pattern> {
        let name = if self.is_stdin() { "standard input".into() } else { self.file.display().to_string() };
        let (rule, rule_files) = (self.rule.as_deref(), &rule_files::read(&self.rules)?);
        let options = ReadOptions { rule, rule_files, memory_limit: self.memory_limit() };
        let read = || {
            let bytes = self.bytes().map_err(|error| Failure::io("read", &name, &error))?;
            quadlife_formats::read(&bytes, &options).map_err(|error| match error.code {
                Code::UnknownRule => {
                    Failure::from(error).about(&name).adding("Name the file or its folder with --rules")
                }
                _ => Failure::from(error).about(&name),
            })
        };
        // `--rule` may name a table that the pattern brings along, so it is known to be wrong only now.
        let pattern = read().map_err(|failure| match options.replacement(&[]) {
            Err(error) => Failure::usage(format!("invalid value for '--rule <R>': {error}")),
            Ok(_) => failure,
        })?;
        for warning in &pattern.warnings {
            terminal::tell("warning", &format!("{name}: {warning}"));
        }
        Ok(pattern)
    }

    pub fn start(&self, Pattern { snapshot, about, .. }: &Pattern, engine: EngineKind) -> Outcome<Universe> {
        let mut life = Universe::new(snapshot, Options { engine, memory_limit: self.memory_limit() })?;
        life.schedule(Caption::new(about.clone(), snapshot).pastes());
        Ok(life)
    }

    fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    pub fn memory_limit(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }

    /// Stops one byte past the limit: enough for the reader to refuse a stream that never ends.
    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.file)?) };
        let mut bytes = Vec::new();
        source.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[derive(clap::Args)]
pub struct EngineChoice {
    /// The algorithm; all give the same cells
    #[arg(long, value_name = "E", default_value = "auto", ignore_case = true, display_order = 100)]
    #[arg(value_parser = PossibleValuesParser::new(EngineKind::ALL.map(EngineKind::name)).try_map(|name| EngineKind::parse(&name)))]
    pub engine: EngineKind,
}
