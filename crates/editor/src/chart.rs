/// Populations seen along the timeline, thinned so that they stay few and evenly spread.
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
            self.samples.dedup_by_key(|sample| (sample.0 - first.0) / width);
            self.samples.push(last);
        }
    }

    /// Keeps only what lies in `generations`.
    pub(crate) fn keep(&mut self, generations: std::ops::Range<u64>) {
        self.samples.retain(|sample| generations.contains(&sample.0));
    }
}
