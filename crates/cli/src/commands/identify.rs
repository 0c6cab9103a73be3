use quadlife_core::{EngineKind, Result, Universe, parse_generation};
use quadlife_insight::{Identifier, Identity, Job, Kind};
use serde_json::json;

use crate::failure::Outcome;
use crate::input::{Input, Threads};
use crate::meter::Meter;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  echo 'bo$2bo$3o!' | quadlife identify -
  quadlife identify pattern.rle --within 1e6 --json";

/// Says whether a pattern is a still life, an oscillator or a spaceship
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    threads: Threads,

    /// How many generations to wait for the pattern to come back
    #[arg(long, value_name = "N", value_parser = parse_generation, default_value = "10,000")]
    within: u64,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(&self) -> Outcome {
        self.threads.start();
        let life = self.input.start(&self.input.read()?, EngineKind::Auto)?;
        let Identity { kind, generations, dx, dy, apgcode } = identity(&life, self.within)?;
        if self.json {
            let period = (!matches!(kind, Kind::Dies | Kind::NotPeriodic)).then_some(generations);
            let object = json!({
                "kind": kind.name(), "period": period, "dx": dx, "dy": dy, "apgcode": apgcode,
                "generations": generations.to_string(),
            });
            return terminal::print(&format!("{object}\n"));
        }
        let label = match kind {
            Kind::Dies => "lifespan",
            Kind::NotPeriodic => "within",
            _ => "period",
        };
        let mut rows = vec![("kind", kind.name().into()), (label, generations.to_string())];
        rows.extend((kind == Kind::Spaceship).then(|| ("moves", format!("({dx}, {dy})"))));
        rows.extend(apgcode.map(|code| ("apgcode", code)));
        terminal::print_table(&rows)
    }
}

pub fn identity(life: &Universe, within: u64) -> Result<Identity> {
    let identifier = Identifier::new(life, within)?;
    let job = Job::new(life.options().memory_limit, async |effort| identifier.answer(effort).await);
    Meter::new("identifying", 0, within).finish(job)
}
