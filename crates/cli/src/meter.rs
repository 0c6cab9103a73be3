//! Long work in slices, with a progress bar on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quadlife_core::{Budget, Progress, Result, Universe};
use quadlife_insight::Job;

use crate::interrupt::Interrupt;

/// Draws on standard error only if that is a terminal, and clears its line when dropped.
pub struct Meter {
    bar: ProgressBar,
    first: u64,
    /// What it counts.
    unit: &'static str,
}

impl Meter {
    /// Quick work shows no bar at all.
    const QUIET_SPELL: Duration = Duration::from_millis(300);

    /// For work from generation `first` to generation `last`.
    pub fn new(verb: &str, first: u64, last: u64) -> Self {
        Self::counting("generation", verb, first, last)
    }

    pub fn counting(unit: &'static str, verb: &str, first: u64, last: u64) -> Self {
        let template = format!("{verb} [{{bar:20}}] {{percent}}% {{elapsed}} {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is fixed").progress_chars("=> ");
        Self {
            bar: ProgressBar::new(last - first).with_style(style).with_finish(ProgressFinish::AndClear),
            first,
            unit,
        }
    }

    /// Some tens of milliseconds of work.
    pub fn slice() -> Budget {
        Budget::new(1 << 21)
    }

    pub fn show(&self, reached: u64) {
        if self.bar.elapsed() > Self::QUIET_SPELL {
            self.bar.set_position(reached - self.first);
            self.bar.set_message(format!("{} {reached}", self.unit));
        }
    }

    pub fn finish<T>(&self, mut job: Job<T>) -> Result<T> {
        loop {
            match job.work(&mut Self::slice())? {
                Some(answer) => return Ok(answer),
                None => self.show(job.progress()),
            }
        }
    }

    pub fn advance(&self, life: &mut Universe, goal: u64) -> Result<()> {
        self.advance_until(life, goal, &Interrupt::default()).map(drop)
    }

    pub fn advance_until(&self, life: &mut Universe, goal: u64, interrupt: &Interrupt) -> Result<Progress> {
        while !interrupt.is_pressed() {
            let progress = life.advance_to(goal, &mut Self::slice())?;
            self.show(life.generation());
            if progress == Progress::Arrived {
                return Ok(progress);
            }
        }
        Ok(Progress::Paused)
    }
}
