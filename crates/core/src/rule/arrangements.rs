//! An isotropic rule as a list of pictures, each of which gives birth or not, and survival or not.

use super::cell::{self, CENTRE};
use super::letters::Conditions;
use super::{Family, Rule, parse};

/// Some live neighbours, in any of their turns and mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// How many neighbours live.
    pub count: usize,
    /// There is none for a count that has only one arrangement, nor on the von Neumann neighbourhood.
    pub letter: Option<u8>,
    /// One example, as bits of [`cell`].
    pub cells: usize,
    /// Whether a dead cell among them is born.
    pub gives_birth: bool,
    /// Whether a live one survives.
    pub gives_survival: bool,
}

impl Rule {
    /// Empty for a rule that B and S with letters cannot spell.
    pub fn arrangements(&self) -> Vec<Arrangement> {
        let is_lettered = [cell::MOORE, cell::HEXAGONAL, cell::VON_NEUMANN].contains(&self.neighbours);
        if !is_lettered || matches!(self.family(), Some(Family::Larger(_) | Family::File(_) | Family::VonNeumann(_))) {
            return Vec::new();
        }
        let (most, mut all) = (self.neighbours.count_ones() as usize, Vec::new());
        for count in 0..=most {
            let mut add = |letter, cells: usize| {
                let (gives_birth, gives_survival) = (self.table.get(cells), self.table.get(cells | CENTRE));
                all.push(Arrangement { count, letter, cells, gives_birth, gives_survival });
            };
            let letters = Conditions::none(self.neighbours).letters(count);
            for &(letter, fewer) in letters {
                add(Some(letter), if 2 * count > most { self.neighbours ^ fewer } else { fewer });
            }
            if letters.is_empty() {
                add(None, (0..9).rev().map(|bit| 1 << bit).filter(|bit| bit & self.neighbours != 0).take(count).sum());
            }
        }
        if self.two_state(&all).table == self.table { all } else { Vec::new() }
    }

    /// A rule of the same family and grid, with other `arrangements`. `None` if they have B0 and the family cannot.
    pub fn with_arrangements(&self, arrangements: &[Arrangement]) -> Option<Self> {
        let rule = Self { grid: self.grid, ..self.two_state(arrangements) };
        match self.family() {
            None => Some(rule),
            Some(&Family::Generations { states }) => (!rule.table.get(0)).then(|| rule.decaying(states)),
            Some(Family::Super) => rule.with_more_states(Family::Super),
            Some(Family::Investigator) => rule.with_more_states(Family::Investigator),
            Some(_) => rule.with_history(),
        }
    }

    fn two_state(&self, arrangements: &[Arrangement]) -> Self {
        let side = |gives: fn(&&Arrangement) -> bool| {
            let mut conditions = Conditions::none(self.neighbours);
            for Arrangement { count, letter, .. } in arrangements.iter().filter(gives) {
                // Each letter came from the list for its count, so none is refused.
                let _ = conditions.add(*count, letter.as_slice(), false);
            }
            conditions
        };
        parse::from_conditions(&side(|each| each.gives_birth), &side(|each| each.gives_survival), self.neighbours)
    }
}
