/// Populations seen along the timeline, thinned so that they stay few. A long timeline gives its first generations
/// more room than its last, so samples are kept at even ratios as well as at even distances.
#[derive(Default)]
pub struct Chart {
    samples: Vec<(u64, u128)>,
}

impl Chart {
    const MOST: usize = 600;

    /// Generation and population, in order.
    pub fn samples(&self) -> &[(u64, u128)] {
        &self.samples
    }

    pub(crate) fn add(&mut self, generation: u64, population: u128) {
        match self.samples.binary_search_by_key(&generation, |sample| sample.0) {
            Ok(place) => self.samples[place].1 = population,
            Err(place) => self.samples.insert(place, (generation, population)),
        }
        if self.samples.len() > Self::MOST {
            let (first, last) = (self.samples[0], self.samples[self.samples.len() - 1]);
            let width = (last.0 - first.0).div_ceil(Self::MOST as u64 / 2);
            self.samples.pop();
            let quarter_octave = |after: u64| (4.0 * (after as f64 + 1.0).log2()) as u32;
            self.samples.dedup_by_key(|sample| ((sample.0 - first.0) / width, quarter_octave(sample.0 - first.0)));
            self.samples.push(last);
        }
    }

    /// Where a run from `now` to `goal` should stop next, so that the chart shows the way there and not just the ends.
    pub(crate) fn next_stop(&self, earliest: u64, now: u64, goal: u64) -> u64 {
        // On longer runs, so many stops would cost HashLife its speed.
        const LONGEST_CHARTED: u64 = 1 << 20;
        const STOPS: u64 = 200;
        let span = goal.saturating_sub(earliest);
        let is_charted = self.samples.last().is_some_and(|last| last.0 >= goal);
        let spacing = (span / STOPS).next_power_of_two();
        if goal <= now || is_charted || span > LONGEST_CHARTED { goal } else { goal.min((now / spacing + 1) * spacing) }
    }

    /// Keeps only what lies in `generations`.
    pub(crate) fn keep(&mut self, generations: std::ops::Range<u64>) {
        self.samples.retain(|sample| generations.contains(&sample.0));
    }
}
