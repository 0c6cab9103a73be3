//! How many threads are worth asking. With more threads than free cores, waking them all would only slow the rest.

/// Both are in the units of a budget: about two milliseconds, and about a tenth of a second.
const BETWEEN_REVIEWS: u64 = 1 << 16;
const BEFORE_ASKING_MORE: u64 = 1 << 22;

#[derive(Clone, Copy, Default)]
pub struct Turnout {
    size: usize,
    able: usize,
    /// The work until `able` is raised again.
    wait: u64,
    /// Totals since the last review.
    work: u64,
    jobs: usize,
    asked: usize,
    came: usize,
}

impl Turnout {
    pub fn new(size: usize) -> Self {
        Self { size, able: size, ..Self::default() }
    }

    /// How many threads are likely to come for the next job, which is this much `work`.
    pub fn expect(&mut self, work: u64) -> usize {
        if self.work >= BETWEEN_REVIEWS {
            let (able, wait) = match self.wait.saturating_sub(self.work) {
                _ if 4 * self.came < 3 * self.asked => ((self.came + self.jobs / 2) / self.jobs, BEFORE_ASKING_MORE),
                0 => (self.size.min(2 * self.able), 0),
                wait => (self.able, wait),
            };
            *self = Self { able, wait, ..Self::new(self.size) };
        }
        self.work += work;
        self.able
    }

    pub fn record(&mut self, asked: usize, came: usize) {
        self.jobs += 1;
        self.asked += asked;
        self.came += came;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean number asked, on a machine with so many free cores.
    fn asked(turnout: &mut Turnout, cores: usize) -> f64 {
        let job = |_| {
            let asked = turnout.expect(1000);
            if asked > 1 {
                turnout.record(asked, asked.min(cores));
            }
            asked
        };
        (0..100_000).map(job).sum::<usize>() as f64 / 100_000.0
    }

    #[test]
    fn it_follows_the_cores_that_are_free() {
        let mut turnout = Turnout::new(16);
        for cores in [16, 2, 1, 8, 16] {
            let asked = asked(&mut turnout, cores);
            assert!((0.9..1.1).contains(&(asked / cores as f64)), "{asked} asked, for {cores} cores");
        }
    }
}
