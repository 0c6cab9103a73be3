//! How many threads are worth asking. With more threads than free cores, waking them all would only slow the rest.

/// In the units of a budget: about ten milliseconds, which is long enough for the system to find a woken thread a core.
const BETWEEN_REVIEWS: u64 = 1 << 18;

/// After each poor turnout in a row, twice as many reviews pass before more threads are asked again, up to this.
const LONGEST_WAIT: u32 = 32;

#[derive(Clone, Copy, Default)]
pub struct Turnout {
    size: usize,
    able: usize,
    /// The reviews until `able` is raised again, and how many that will be after the next poor turnout.
    wait: u32,
    next_wait: u32,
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
            self.review();
        }
        self.work += work;
        self.able
    }

    fn review(&mut self) {
        let (able, wait, next_wait) = match self.wait {
            _ if 3 * self.came < 2 * self.asked => {
                ((self.came + self.jobs / 2) / self.jobs, self.next_wait, LONGEST_WAIT.min(2 * self.next_wait + 1))
            }
            0 if self.able == self.size => (self.able, 0, 0),
            0 => (self.size.min(2 * self.able), 0, self.next_wait),
            wait => (self.able, wait - 1, self.next_wait),
        };
        *self = Self { able, wait, next_wait, ..Self::new(self.size) };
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
