use std::sync::atomic::{AtomicU64, Ordering};

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::{Result, Rule, Soup, SoupSymmetry, parse_generation};
use quadlife_formats::soup_fragment;
use quadlife_insight::search::{self, Find, Haul};
use serde_json::{Value, json};

use super::census::counted;
use super::link::page_at;
use crate::failure::{Failure, Outcome};
use crate::input::Threads;
use crate::interrupt::Interrupt;
use crate::meter::Meter;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  quadlife search --soups 1e5
  quadlife search --symmetry D8 --side 31 --rule B36/S23 --seed 5000 --json

Ctrl-C prints what has been found so far, and the seed to go on from.";

/// Runs random soups, and prints their census, the longest lived and the rare finds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Search {
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = parse_generation, default_value = "1000")]
    soups: u64,

    /// The first one's seed; the others count on from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A soup's width and height
    #[arg(long, value_name = "CELLS", default_value_t = 16, value_parser = clap::value_parser!(i64).range(1..=256))]
    side: i64,

    /// A soup's height, if that is not --side
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(i64).range(1..=256))]
    height: Option<i64>,

    /// The share of its cells that live, from 0 to 1
    #[arg(long, value_name = "D", default_value_t = 0.5)]
    density: f64,

    /// C1, C2, C4, D2+, D2x, D4+, D4x or D8; or Catagolue's name, such as D4_+1, if the size suits it
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: String,

    /// Any two-state 3x3 rule, other than B0 without S8
    #[arg(long, value_name = "R", value_parser = Rule::parse, default_value = "B3/S23")]
    rule: Rule,

    /// Where you host the page, for the links
    #[arg(long, value_name = "URL", value_parser = page_at, default_value = "index.html")]
    base: String,

    #[command(flatten)]
    threads: Threads,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn execute(&self) -> Outcome {
        self.soup().map_err(|error| Failure::usage(format!("invalid value for '--symmetry <S>': {error}")))?;
        let haul = self.haul(&Interrupt::listen()?)?;
        terminal::print(&if self.json { format!("{}\n", self.as_json(&haul)?) } else { self.as_text(&haul)? })?;
        if haul.soups < self.soups {
            let (seed, left) = (self.next_seed(&haul), self.soups - haul.soups);
            return Err(Interrupt::failure().adding(format!("Go on with --seed {seed} --soups {left}")));
        }
        Ok(())
    }

    fn next_seed(&self, haul: &Haul) -> u64 {
        self.seed.wrapping_add(haul.soups)
    }

    fn soup(&self) -> Result<Soup> {
        let (width, height) = (self.side, self.height.unwrap_or(self.side));
        let symmetry = SoupSymmetry::parse_for(&self.symmetry, width, height)?;
        Ok(Soup { width, height, density: self.density, symmetry })
    }

    /// Each thread takes the next soup whenever it is free. Every soup that is taken is finished, so an interrupt leaves
    /// no gap in the seeds.
    fn haul(&self, interrupt: &Interrupt) -> Result<Haul> {
        let (taken, meter) = (AtomicU64::new(0), Meter::counting("soup", "searching", 0, self.soups));
        let part = || -> Result<Haul> {
            let mut search = search::Search::new(self.soup()?, &self.rule, DEFAULT_MEMORY)?;
            let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < self.soups);
            while !interrupt.is_pressed()
                && let Some(number) = next()
            {
                // A failure ends the other threads too.
                search
                    .run(self.seed.wrapping_add(number))
                    .inspect_err(|_| taken.store(self.soups, Ordering::Relaxed))?;
                meter.show(number);
            }
            search.haul()
        };
        std::thread::scope(|scope| {
            let (threads, mut sum): (Vec<_>, _) =
                ((0..self.threads.count()).map(|_| scope.spawn(part)).collect(), Haul::default());
            for thread in threads {
                sum.add(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(sum)
        })
    }

    fn link(&self, seed: u64) -> Result<String> {
        Ok(format!("{}#{}", self.base, soup_fragment(&self.soup()?, seed, &self.rule, DEFAULT_MEMORY)?))
    }

    fn as_json(&self, haul: &Haul) -> Result<Value> {
        let find = |Find { apgcode, name, count, seed }: &Find| {
            Ok(
                json!({ "apgcode": apgcode, "name": name, "count": count, "seed": seed.to_string(), "link": self.link(*seed)? }),
            )
        };
        let lived = |&(lifespan, seed): &(u64, u64)| {
            Ok(json!({ "lifespan": lifespan, "seed": seed.to_string(), "link": self.link(seed)? }))
        };
        Ok(json!({
            "soups": haul.soups,
            "nextSeed": self.next_seed(haul).to_string(),
            "census": haul.finds.iter().map(find).collect::<Result<Value>>()?,
            "longest": haul.longest.iter().map(lived).collect::<Result<Value>>()?,
            "rare": haul.rare().map(find).collect::<Result<Value>>()?,
        }))
    }

    fn as_text(&self, haul: &Haul) -> Result<String> {
        let line = |find: &Find| counted(find.count, find.apgcode.as_deref(), find.name.as_deref());
        let mut lines = vec![format!("Census of {} soups", haul.soups)];
        lines.extend(haul.finds.iter().map(line));
        lines.push("\nLongest lived".into());
        for &(lifespan, seed) in &haul.longest {
            lines.push(format!("{lifespan:>8}  seed {seed}  {}", self.link(seed)?));
        }
        lines.push("\nRare finds".into());
        for find in haul.rare() {
            lines.push(format!("{}  seed {}  {}", line(find), find.seed, self.link(find.seed)?));
        }
        Ok(lines.join("\n") + "\n")
    }
}
