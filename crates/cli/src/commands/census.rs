use quadlife_core::{Code, EngineKind, Error, parse_generation};
use quadlife_insight::analysis::WITHIN;
use quadlife_insight::{Job, census};
use serde_json::{Value, json};

use super::analyse::analysis;
use crate::failure::Outcome;
use crate::input::{Input, Threads};
use crate::meter::Meter;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  quadlife census ash.rle
  echo 'b2o$2o$bo!' | quadlife census - --settle --json";

/// Counts a pattern's objects, the commonest first
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    threads: Threads,

    /// Runs it until it has settled first
    #[arg(long)]
    settle: bool,

    /// How many generations to wait for that
    #[arg(long, value_name = "N", value_parser = parse_generation, default_value_t = WITHIN, requires = "settle")]
    within: u64,

    /// Prints one JSON array
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn execute(&self) -> Outcome {
        self.threads.start();
        let (pattern, memory_limit) = (self.input.read()?, self.input.memory_limit());
        let mut life = self.input.start(&pattern, EngineKind::Auto)?;
        if self.settle {
            let (found, start) = (analysis(&pattern, self.within, memory_limit)?, life.generation());
            let refusal = || Error::new(Code::Limit, format!("it was not seen to settle: {}", found.summary(start)));
            let end = found.end(start).ok_or_else(refusal)?;
            Meter::new("running", start, end).advance(&mut life, end)?;
        }
        let board = life.snapshot()?;
        let found = Job::new(memory_limit, async |effort| census::Census::take(&board, effort).await).finish()?;
        if self.json {
            let object = |tally: &census::Tally| json!({ "apgcode": tally.apgcode.as_deref(), "name": tally.name, "count": tally.places.len() });
            return terminal::print(&format!("{}\n", found.tallies.iter().map(object).collect::<Value>()));
        }
        let line =
            |tally: &census::Tally| counted(tally.places.len() as u64, tally.apgcode.as_deref(), tally.name) + "\n";
        terminal::print(&found.tallies.iter().map(line).collect::<String>())
    }
}

pub fn counted(count: u64, apgcode: Option<&str>, name: Option<&str>) -> String {
    format!("{count:>8}  {:<20}  {}", apgcode.unwrap_or("-"), name.unwrap_or_default()).trim_end().into()
}
