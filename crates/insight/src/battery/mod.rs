//! Trying an author's engine on many patterns, and shrinking the first that it gets wrong.

mod cases;

use quadlife_core::engines::guest::{self, Build, GridKind};
use quadlife_core::{Code, Difference, EngineKind, Error, Options, Rect, Result, Rule, Snapshot, Tree, Universe};

/// The smallest failure that was found.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What the pattern that it was shrunk from tests.
    pub case: &'static str,
    pub start: Snapshot,
    pub generation: u64,
    /// The generations that were asked for at a time.
    pub stride: u64,
    /// How the cells were wrong, or else what the engine threw.
    pub fault: Result<Difference>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub patterns: usize,
    pub failure: Option<Failure>,
}

/// A rule that explodes is followed only this far.
const LARGEST_POPULATION: u128 = 4000;

/// On the infinite plane, no cell is further than `reach` from the origin along either axis.
pub fn check(build: &Build, grids: &[GridKind], rule: &Rule, reach: i64) -> Result<Report> {
    if let Some(why) = guest::refusal_on(grids, rule) {
        return Err(Error::new(Code::Rule, format!("{rule} cannot be checked, {why}")));
    }
    if !(16..=1 << 52).contains(&reach) {
        return Err(Error::new(Code::Argument, "reach must be from 16 to 2^52"));
    }
    let grid = rule.grid().is_bounded().then(|| rule.grid().area());
    let trial = Trial { build, rule, allowed: grid.unwrap_or(Rect::square(0, 0, 1).grown(reach)) };
    let mut cases = grid.map_or_else(|| cases::on_the_plane(reach), cases::on_a_grid)?;
    let empty = Snapshot { rule: rule.clone(), ..Snapshot::default() };
    cases.extend(cases::jumps(trial.allowed, build(&empty).is_ok_and(|program| program.can_jump()))?);
    for (tried, case) in cases.iter().enumerate() {
        if let Some(failure) = trial.run((case.name, case.stride), case.cells.clone(), case.generations)? {
            return Ok(Report { patterns: tried + 1, failure: Some(trial.shrink(failure)?) });
        }
    }
    Ok(Report { patterns: cases.len(), failure: None })
}

struct Trial<'a> {
    build: &'a Build,
    rule: &'a Rule,
    allowed: Rect,
}

fn reference(start: &Snapshot) -> Result<Universe> {
    Universe::new(start, Options { engine: EngineKind::Naive, ..Options::default() })
}

impl Trial<'_> {
    fn run(&self, (case, stride): (&'static str, u64), cells: Tree, generations: u64) -> Result<Option<Failure>> {
        let start = Snapshot { cells: cells.into(), rule: self.rule.clone(), generation: 0 };
        let (mut reference, program) = (reference(&start)?, (self.build)(&start));
        for generation in (0..=generations).step_by(stride as usize) {
            reference.step(generation - reference.generation())?;
            let right = reference.snapshot()?;
            let is_outside = right.cells.bounds().is_some_and(|bounds| !self.allowed.covers(bounds));
            if is_outside || (right.cells.population() > LARGEST_POPULATION && generation > 1) {
                break;
            }
            let given = program.clone().and_then(|program| {
                let mut left = stride.min(generation);
                while left > 0 {
                    left -= program.run(left)?;
                }
                Tree::from_cells(program.cells()?)
            });
            if given.as_ref() != Ok(right.live()) {
                let fault = given.and_then(|given| Difference::between(right.live(), &given));
                return Ok(Some(Failure { case, start, generation, stride, fault }));
            }
        }
        Ok(None)
    }

    fn shrink(&self, mut failure: Failure) -> Result<Failure> {
        loop {
            match self
                .started_later(&failure)?
                .map_or_else(|| self.with_fewer_cells(&failure), |later| Ok(Some(later)))?
            {
                Some(smaller) => failure = smaller,
                None => return Ok(failure),
            }
        }
    }

    /// The same failure from just before it. A mistake in what an engine remembers needs a longer run up.
    fn started_later(&self, failure: &Failure) -> Result<Option<Failure>> {
        for run_up in (0..).map(|power| failure.stride << power).take_while(|&run_up| run_up < failure.generation) {
            let mut later = reference(&failure.start)?;
            later.step(failure.generation - run_up)?;
            if let Some(sooner) = self.run((failure.case, failure.stride), later.snapshot()?.live().clone(), run_up)? {
                return Ok(Some(sooner));
            }
        }
        Ok(None)
    }

    /// Tries it without each half of its cells, then without each quarter, and so on.
    fn with_fewer_cells(&self, failure: &Failure) -> Result<Option<Failure>> {
        let cells: Vec<_> = failure.start.live().cells()?.collect();
        let lengths = std::iter::successors(Some(cells.len().div_ceil(2)), |length| Some(length / 2));
        for length in lengths.take_while(|&length| length > 0) {
            for first in (0..cells.len()).step_by(length) {
                let kept = Tree::from_cells(cells[..first].iter().chain(cells.iter().skip(first + length)).copied())?;
                if let Some(smaller) = self.run((failure.case, failure.stride), kept, failure.generation)? {
                    return Ok(Some(smaller));
                }
            }
        }
        Ok(None)
    }
}
