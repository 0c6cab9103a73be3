use std::path::PathBuf;

use quadlife_core::{Progress, Rect, Universe, parse_generation};
use quadlife_formats::{Caption, Format, Pattern};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::input::{EngineChoice, Input, Threads};
use crate::interrupt::Interrupt;
use crate::meter::Meter;
use crate::pattern_file::{PatternFile, parse_format};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  quadlife run acorn.rle --gens 5206
  quadlife run acorn.rle --gens 2^30 --memory 4096 -o later.mc.gz --json
  echo 'bo$2bo$3o!' | quadlife run - --gens 4 -o -

If a limit or Ctrl-C stops a run, OUT is left alone and the board reached is saved beside it.";

/// Runs a pattern, and prints its generation, population, rule and bounds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    threads: Threads,

    /// How many generations to run, as in 1000, 1,000,000, 1e9 or 2^30
    #[arg(long, value_name = "N", value_parser = parse_generation, allow_negative_numbers = true)]
    gens: u64,

    /// Saves the result: .rle, .cells, .lif or .mc, and perhaps .gz; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// rle, cells, life106 or mc, whatever the extension
    #[arg(long, value_name = "F", value_parser = parse_format, requires = "output")]
    format: Option<Format>,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: EngineChoice,
}

impl Run {
    pub fn execute(&self) -> Outcome {
        self.threads.start();
        let file = self.output.as_deref().map(|path| PatternFile::check(path, self.format)).transpose()?;
        let takes_stdout = file.as_ref().is_some_and(PatternFile::is_stdout);
        if takes_stdout && self.json {
            return Err(Failure::usage("--json and -o - cannot share standard output: name a file"));
        }
        let pattern = self.input.read()?;
        let mut life = self.input.start(&pattern, self.choice.engine)?;
        let Pattern { snapshot, about, .. } = pattern;
        let caption = Caption::new(about, &snapshot);
        drop(snapshot);

        let (first, goal) = (life.generation(), life.goal_after(self.gens)?);
        match run_and_save(&mut life, goal, file.as_ref(), &caption) {
            Ok(()) if takes_stdout => Ok(()),
            Ok(()) => self.report(&mut life),
            Err(failure) => {
                // A run that got nowhere has nothing that its input lacks.
                let file = file.filter(|_| life.generation() > first);
                Err(failure.adding(salvage(&mut life, file.as_ref(), &caption)))
            }
        }
    }

    fn report(&self, life: &mut Universe) -> Outcome {
        let (generation, population) = (life.generation().to_string(), life.population().to_string());
        let (rule, bounds) = (life.rule().to_string(), life.bounds());
        if self.json {
            let bounds = bounds.map(|b| json!({ "x": b.west, "y": b.north, "width": b.width(), "height": b.height() }));
            let object = json!({ "generation": generation, "population": population, "rule": rule, "bounds": bounds });
            return terminal::print(&format!("{object}\n"));
        }
        let place = |b: Rect| format!("{}x{} at ({}, {})", b.width(), b.height(), b.west, b.north);
        let bounds = bounds.map_or("none".into(), place);
        terminal::print_table(&[
            ("generation", generation),
            ("population", population),
            ("rule", rule),
            ("bounds", bounds),
        ])
    }
}

fn run_and_save(life: &mut Universe, goal: u64, file: Option<&PatternFile>, caption: &Caption) -> Outcome {
    let interrupt = Interrupt::listen()?;
    if Meter::new("running", life.generation(), goal).advance_until(life, goal, &interrupt)? == Progress::Paused {
        return Err(Interrupt::failure());
    }
    let Some(file) = file else { return Ok(()) };
    let end = life.snapshot()?;
    file.write(&end, &caption.beside(&end))
}

/// Keeps what a failed run reached, and says so.
fn salvage(life: &mut Universe, file: Option<&PatternFile>, caption: &Caption) -> String {
    let reached = format!("The run reached generation {}, with population {}", life.generation(), life.population());
    let rescue = |file: &PatternFile| {
        let end = life.snapshot()?;
        file.rescue(&end, &caption.beside(&end))
    };
    match file.map(rescue) {
        None => reached,
        Some(Ok(path)) => format!("{reached}, and that board is saved in {}", path.display()),
        Some(Err(failure)) => format!("{reached}, but that board is not saved: {}", failure.message),
    }
}
