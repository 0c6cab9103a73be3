mod film;
mod look;

use std::path::PathBuf;

use clap::ValueEnum;
use quadlife_core::{Universe, parse_generation};
use quadlife_formats::Pattern;
use quadlife_picture::Figure;

use crate::destination::Destination;
use crate::failure::{Failure, Outcome};
use crate::input::{EngineChoice, Input, Threads};
use crate::meter::Meter;
use film::Film;
use look::Look;

const EXAMPLES: &str = "\
Examples:
  quadlife render glider.rle -o glider.svg --cell 24 --grid
  quadlife render acorn.rle -o acorn.png --gens 5206 --theme dark
  quadlife render acorn.rle -o acorn.gif --frames 100 --step 2 --fps 20";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Picture {
    Png,
    Svg,
    Gif,
}

/// Draws a pattern as PNG, SVG or animated GIF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    threads: Threads,

    /// Ends in .png, .svg or .gif; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The format, whatever the extension
    #[arg(long, value_name = "F", value_enum, ignore_case = true)]
    format: Option<Picture>,

    /// How many generations to run before the picture, or before a GIF's first frame
    #[arg(long, value_name = "N", value_parser = parse_generation, default_value = "0")]
    gens: u64,

    #[command(flatten)]
    choice: EngineChoice,

    #[command(flatten)]
    look: Look,

    #[command(flatten)]
    film: Film,
}

impl Render {
    pub fn execute(&self) -> Outcome {
        self.threads.start();
        let picture = self.picture()?;
        // Options that leave no room even for one cell fail now, and not after the run.
        Figure::fit(None, &self.look.style())?;
        let destination = Destination::check(&self.output, picture != Picture::Svg)?;
        let pattern = self.input.read()?;
        if picture == Picture::Gif {
            return destination.write(&self.film.gif(&mut self.run(&pattern)?, &self.look)?);
        }
        let board = if self.gens == 0 { pattern.snapshot } else { self.run(&pattern)?.snapshot()? };
        let figure = self.look.fit(board.cells.bounds())?;
        match picture {
            Picture::Svg => destination.write_text(&figure.svg(&board, pattern.about.name.as_deref())?),
            _ => destination.write(&figure.png(&board)?),
        }
    }

    fn picture(&self) -> Outcome<Picture> {
        let named = self.output.extension().and_then(|extension| Picture::from_str(extension.to_str()?, true).ok());
        let picture = self.format.or(named).ok_or_else(|| {
            Failure::usage("the name gives no format: end it in .png, .svg or .gif, or use --format")
                .about(self.output.display())
        })?;
        if picture != Picture::Gif && self.film != Film::default() {
            return Err(Failure::usage("--frames, --step and --fps are only for a GIF"));
        }
        Ok(picture)
    }

    fn run(&self, pattern: &Pattern) -> Outcome<Universe> {
        let mut life = self.input.start(pattern, self.choice.engine)?;
        let goal = life.goal_after(self.gens)?;
        let outcome = Meter::new("running", life.generation(), goal).advance(&mut life, goal);
        outcome.map_err(|error| {
            Failure::from(error).adding(format!("The run reached generation {}", life.generation()))
        })?;
        Ok(life)
    }
}
