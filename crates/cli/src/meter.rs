//! Long work in slices, with a progress bar on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quadlife_core::{Budget, Progress, Result, Universe};

/// Draws on standard error only if that is a terminal, and clears its line when dropped.
pub struct Meter {
    bar: ProgressBar,
    first: u64,
}

impl Meter {
    /// Quick work shows no bar at all.
    const QUIET_SPELL: Duration = Duration::from_millis(300);

    /// For work from generation `first` to generation `last`.
    pub fn new(verb: &str, first: u64, last: u64) -> Self {
        let template = format!("{verb} [{{bar:20}}] {{percent}}% {{elapsed}} {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is fixed").progress_chars("=> ");
        Self { bar: ProgressBar::new(last - first).with_style(style).with_finish(ProgressFinish::AndClear), first }
    }

    /// Some tens of milliseconds of work.
    pub fn slice() -> Budget {
        Budget::new(1 << 21)
    }

    pub fn show(&self, generation: u64) {
        if self.bar.elapsed() > Self::QUIET_SPELL {
            self.bar.set_position(generation - self.first);
            self.bar.set_message(format!("generation {generation}"));
        }
    }

    pub fn advance(&self, life: &mut Universe, goal: u64) -> Result<()> {
        loop {
            let progress = life.advance_to(goal, &mut Self::slice())?;
            self.show(life.generation());
            if progress == Progress::Arrived {
                return Ok(());
            }
        }
    }
}
