use quadlife_core::{Result, parse_generation};
use quadlife_formats::{Caption, Pattern};
use quadlife_insight::analysis::WITHIN;
use quadlife_insight::{Analysis, Job};
use serde_json::json;

use crate::failure::Outcome;
use crate::input::{Input, Threads};
use crate::meter::Meter;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  echo 'gosper-glider-gun' | quadlife analyse -
  quadlife analyse acorn.rle --within 1e6 --json";

/// Says what a pattern does in the end: it repeats, dies, settles, or is a gun, a puffer or a rake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Analyse {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    threads: Threads,

    /// How many generations to look at
    #[arg(long, value_name = "N", value_parser = parse_generation, default_value_t = WITHIN)]
    within: u64,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub fn execute(&self) -> Outcome {
        self.threads.start();
        let pattern = self.input.read()?;
        let (found, start) = (analysis(&pattern, self.within, self.input.memory_limit())?, pattern.snapshot.generation);
        if !self.json {
            terminal::print(&format!("{}\n", found.summary(start)))?;
            return terminal::print_table(&found.rows());
        }
        let (dx, dy) = found.shift().unzip();
        // Generations and populations are strings, since a reader of JSON may round a large number.
        let text = |generation: Option<u64>| generation.map(|generation| generation.to_string());
        let object = json!({
            "kind": found.kind(), "period": found.period(), "dx": dx, "dy": dy, "apgcode": found.apgcode(), "name": found.name(),
            "diesAt": text(found.dies_at()), "settlesAt": text(found.settles_at()), "generations": found.generations(start).to_string(),
            "peak": found.peak().map(|peak| peak.population.to_string()),
            "peakAt": text(found.peak().map(|peak| peak.generation)),
            "isProved": found.is_proved(), "summary": found.summary(start), "rows": found.rows(),
        });
        terminal::print(&format!("{object}\n"))
    }
}

pub fn analysis(Pattern { snapshot, about, .. }: &Pattern, within: u64, memory_limit: usize) -> Result<Analysis> {
    let pastes = Caption::new(about.clone(), snapshot).pastes();
    let job = Job::new(memory_limit, async |effort| Analysis::with_pastes(snapshot, pastes, within, effort).await);
    Meter::new("analysing", 0, within).finish(job)
}
