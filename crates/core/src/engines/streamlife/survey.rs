//! Telling whether HashLife's work is going on streams that pass each other.
//!
//! The nodes that it has made most lately are the ones that its cache lacked. If many of those hold nothing but things
//! that drift, and hold them going both ways, then StreamLife would have had no need of them.

use super::drift::Headings;
use super::pairs::{BASE_LEVEL, Stepper};
use crate::engines::hashlife::Stop;
use crate::tree::{EMPTY, Id};

/// Smaller nodes seldom hold both streams, and larger ones take long to look through.
const LEVELS: std::ops::RangeInclusive<u32> = 7..=10;

/// The sample is one node in every `STRIDE` of the latest.
const SAMPLE: u32 = 256;
const STRIDE: usize = 61;

/// Streams are passing if so many parts in a hundred of the sample show that.
const LEAST_PERCENT: u32 = 20;

impl Stepper<'_> {
    pub fn are_streams_passing(&mut self) -> Result<bool, Stop> {
        let (mut sampled, mut passing) = (0, 0);
        for id in (1..self.hashlife.forest.len() as Id).rev().step_by(STRIDE).take(4 * SAMPLE as usize) {
            let level = self.hashlife.forest.level(id);
            if LEVELS.contains(&level) && sampled < SAMPLE {
                let seen = self.headings_within(id, level)?;
                sampled += 1;
                passing += u32::from(seen.is_some_and(|seen| seen.axis_against(seen).is_some()));
            }
        }
        Ok(100 * passing > LEAST_PERCENT * sampled)
    }

    /// The headings of all the squares in a node that plainly have one. `None` if anything in it does not drift.
    fn headings_within(&mut self, id: Id, level: u32) -> Result<Option<Headings>, Stop> {
        if id == EMPTY || level == BASE_LEVEL {
            let Headings(bits) = self.headings(id, level)?;
            return Ok((bits != 0).then_some(Headings(if bits.is_power_of_two() { bits } else { 0 })));
        }
        let mut all = 0;
        for child in self.hashlife.forest.children(id) {
            self.hashlife.spend(1);
            let Some(Headings(bits)) = self.headings_within(child, level - 1)? else { return Ok(None) };
            all |= bits;
        }
        Ok(Some(Headings(all)))
    }
}
