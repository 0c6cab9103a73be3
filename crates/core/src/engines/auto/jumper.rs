//! How `auto` makes HashLife's jumps: in the ordinary way, or as StreamLife does where that is cheaper.
//!
//! The two share their nodes, so changing between them costs nothing. As HashLife is tried against the tiles, so
//! StreamLife is tried against HashLife: with a [`Credit`] of twice the ordinary work so far. That is generous, since a
//! trial is given only where a survey has seen streams passing. Even if all of them fail, they cost under three times that work.

use super::credit::Credit;
use crate::Budget;
use crate::engines::hashlife::{BitLeaves, HashLife, Leaves};
use crate::engines::streamlife::Streams;
use crate::engines::{Engine, Stats};
use crate::memory::Full;

/// The ordinary work before the first survey: about a fiftieth of a second. Each later one waits for four times as much.
const FIRST_SURVEY: u64 = 1 << 19;

pub trait Jumper<L: Leaves>: Default {
    /// Works on one jump towards `goal`.
    fn work_on_jump(&mut self, hashlife: &mut HashLife<L>, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        hashlife.work_on_jump(goal, budget)
    }

    fn stats(&self, hashlife: &HashLife<L>) -> Stats {
        hashlife.stats()
    }
}

#[derive(Default)]
pub struct Ordinary;

impl<L: Leaves> Jumper<L> for Ordinary {}

/// When StreamLife may be tried.
#[derive(Default)]
pub struct Surveys {
    /// What ordinary jumps have cost and made since the last survey, and what they had cost before it.
    work: u64,
    generations: u64,
    earlier_work: u64,
}

impl Surveys {
    /// Notes some ordinary work. If a survey is due, it gives the credit that StreamLife would have.
    pub fn record(&mut self, work: u64, generations: u64) -> Option<Credit> {
        self.work += work;
        self.generations += generations;
        if generations == 0 || self.work < FIRST_SURVEY.max(3 * self.earlier_work) {
            return None;
        }
        let mut credit = Credit::default();
        credit.price = self.work / self.generations;
        *self = Self { earlier_work: self.earlier_work + self.work, ..Self::default() };
        credit.grant(2 * self.earlier_work, 0);
        Some(credit)
    }
}

#[derive(Default)]
pub struct TriesStreams {
    /// Only while StreamLife is at work.
    streams: Option<Streams>,
    credit: Credit,
    surveys: Surveys,
}

impl TriesStreams {
    fn jump_ordinarily(&mut self, hashlife: &mut HashLife, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let (spent, before) = (budget.spent(), hashlife.generation());
        hashlife.work_on_jump(goal, budget)?;
        if let Some(credit) = self.surveys.record(budget.spent() - spent, hashlife.generation() - before) {
            (self.streams, self.credit) = (Streams::if_passing(hashlife, budget), credit);
        }
        Ok(())
    }
}

impl Jumper<BitLeaves> for TriesStreams {
    fn work_on_jump(&mut self, hashlife: &mut HashLife, goal: u64, budget: &mut Budget) -> Result<(), Full> {
        let Some(streams) = &mut self.streams else { return self.jump_ordinarily(hashlife, goal, budget) };
        let (before, work) = (hashlife.generation(), &mut Budget::new(budget.left().min(self.credit.left())));
        let outcome = streams.work_on_jump(hashlife, goal, work);
        budget.spend(work.spent());
        self.credit.record(work.spent(), hashlife.generation() - before);
        // Where two trees do not fit in memory, one may.
        if let Some(streams) = self.streams.take_if(|_| outcome.is_err() || self.credit.left() == 0) {
            streams.leave(hashlife);
        }
        Ok(())
    }

    fn stats(&self, hashlife: &HashLife) -> Stats {
        self.streams.as_ref().map_or_else(|| hashlife.stats(), |streams| streams.stats(hashlife))
    }
}
