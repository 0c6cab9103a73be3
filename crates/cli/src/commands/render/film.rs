//! A run as an animated GIF.

use quadlife_core::{Rect, Result, Universe, parse_generation};
use quadlife_insight::{Identity, Kind};
use quadlife_picture::GifWriter;

use super::look::Look;
use crate::commands::identify::identity;
use crate::meter::Meter;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "GIF")]
pub struct Film {
    /// How many frames [default: one period of an oscillator, or else 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    frames: Option<u64>,

    /// Generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_generation)]
    step: Option<u64>,

    /// Frames a second, from 1 to 50 [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: Option<u16>,
}

impl Film {
    const USUAL_FRAMES: u64 = 60;
    const LONGEST_LOOP: u64 = 200;

    /// Runs twice, first to measure, since keeping every frame's cells could take any amount of memory.
    pub fn gif(&self, life: &mut Universe, look: &Look) -> Result<Vec<u8>> {
        let (start, frames) = (life.snapshot()?, self.frames.unwrap_or_else(|| self.frames_for(life)));
        let mut bounds = None;
        self.each_frame("measuring", life, frames, |life| {
            bounds = bounds.into_iter().chain(life.bounds()).reduce(Rect::union);
            Ok(())
        })?;

        life.restore(&start)?;
        let (figure, fps) = (look.fit(bounds)?, self.fps.unwrap_or(10));
        let mut writer = GifWriter::new(figure.width() as u16, figure.height() as u16)?;
        self.each_frame("drawing", life, frames, |life| {
            writer.add_frame(&figure.rgba(&life.snapshot()?)?, (100 + fps / 2) / fps)
        })?;
        writer.finish()
    }

    /// An oscillator loops without a jump.
    fn frames_for(&self, life: &Universe) -> u64 {
        match identity(life, Self::LONGEST_LOOP) {
            Ok(Identity { kind: Kind::Oscillator, generations: period, .. }) => {
                (1..period).find(|frames| (frames * (self.step() % period)).is_multiple_of(period)).unwrap_or(period)
            }
            _ => Self::USUAL_FRAMES,
        }
    }

    fn step(&self) -> u64 {
        self.step.unwrap_or(1)
    }

    fn each_frame(
        &self,
        verb: &str,
        life: &mut Universe,
        frames: u64,
        mut each: impl FnMut(&Universe) -> Result<()>,
    ) -> Result<()> {
        let (first, last) = (life.generation(), life.goal_after(self.step().saturating_mul(frames - 1))?);
        let meter = Meter::new(verb, first, last);
        (0..frames).try_for_each(|frame| {
            meter.advance(life, first + frame * self.step())?;
            each(life)
        })
    }
}
