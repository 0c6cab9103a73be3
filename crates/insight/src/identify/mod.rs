//! Whether a pattern comes back, and how soon.
//!
//! On a bounded grid, the pattern also runs on the plane. If it comes back there and the grid agrees, the edges made no
//! difference, and it is the object that it would be anywhere. Otherwise only what it does on the grid counts, and it
//! has no apgcode, since a code names an object of the plane.
//!
//! Every state has to come back, except in a History rule, where only the live cells do.

pub(crate) mod edges;

use quadlife_core::rule::history;
use quadlife_core::{Budget, Cells, Code, EngineKind, Error, Options, Progress, Result, Snapshot, Universe};
use quadlife_formats::apgcode::{self, Orientations};

use crate::Effort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    /// It did not come back to its first shape in the generations that were tried.
    NotPeriodic,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["still life", "oscillator", "spaceship", "dies", "not periodic"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    /// The period; or how many generations it took to die; or how many were tried.
    pub generations: u64,
    /// How far it moves in a period.
    pub dx: i64,
    pub dy: i64,
    /// Missing for patterns that are not periodic, or only because of their grid, or have more states, a rule
    /// table or triangles, or are too large for a code to be of use.
    pub apgcode: Option<String>,
}

/// A copy of a pattern, running.
struct Run {
    start: Snapshot,
    copy: Universe,
}

impl Run {
    fn new(start: Snapshot, options: Options) -> Result<Self> {
        let copy = Universe::new(&start, Options { engine: EngineKind::Auto, ..options })?;
        Ok(Self { copy, start: start.without_history() })
    }

    /// How far its bounds have moved, if they are of the size that they were.
    fn drift(&self) -> Result<Option<(i64, i64)>> {
        let now = if self.copy.rule().is_history() { self.cells()?.bounds() } else { self.copy.bounds() };
        let Some((then, now)) = self.start.cells.bounds().zip(now) else {
            return Ok((now.is_none() && self.start.cells.is_empty()).then_some((0, 0)));
        };
        Ok(Some((now.west - then.west, now.north - then.north)).filter(|&(dx, dy)| then.moved(dx, dy) == now))
    }

    fn has_moved_by(&self, (dx, dy): (i64, i64)) -> Result<bool> {
        Ok(self.cells()?.moved(-dx, -dy)? == self.start.cells)
    }

    /// How far it has moved, if it has its first shape.
    fn shift(&self) -> Result<Option<(i64, i64)>> {
        let Some(drift) = self.drift()? else { return Ok(None) };
        Ok(self.has_moved_by(drift)?.then_some(drift))
    }

    fn cells(&self) -> Result<Cells> {
        Ok(self.copy.snapshot()?.without_history().cells)
    }
}

/// Runs a copy of a pattern until it comes back, in slices.
pub struct Identifier {
    run: Run,
    /// For a bounded grid: the ways that the pattern might lie on the plane, while each keeps the grid's population.
    on_the_plane: Vec<Run>,
    within: u64,
    /// Once the period is known, the copy goes round again to find the shortest code among its phases.
    found: Option<Identity>,
    code: Option<String>,
    orientations: Orientations,
}

impl Identifier {
    /// The most phases times cells for which a code is worked out, or a slide across a grid is looked for.
    const EFFORT: u128 = 1 << 22;

    pub fn new(universe: &Universe, within: u64) -> Result<Self> {
        if let Some(generation) = universe.next_paste() {
            let message = format!("its script has a paste to come at generation {generation}: identify it from there");
            return Err(Error::new(Code::Argument, message));
        }
        let (start, options) = (without_idle_marks(&universe.snapshot()?)?, universe.options());
        let orientations = Orientations::of(&start.rule);
        let mut on_the_plane = Vec::new();
        let needs_its_grid = start.rule.fills_empty_space() || start.rule.is_history() || start.rule.is_triangular();
        if start.rule.grid().is_bounded() && !needs_its_grid {
            // As it stands, too, since its parts may be nearer across an edge and yet belong together on this side.
            let mut ways = vec![edges::unrolled(&start.cells, start.rule.grid())?, start.cells.clone()];
            ways.dedup();
            for cells in ways {
                on_the_plane.push(Run::new(Snapshot { cells, rule: start.rule.unbounded(), ..start }, options)?);
            }
        }
        Ok(Self { run: Run::new(start, options)?, on_the_plane, within, found: None, code: None, orientations })
    }

    /// How many generations it has looked at.
    pub fn elapsed(&self) -> u64 {
        self.run.copy.generation() - self.run.start.generation
    }

    /// The answer, or `None` if the budget was spent first.
    pub fn work(&mut self, budget: &mut Budget) -> Result<Option<Identity>> {
        loop {
            let (elapsed, population) = (self.elapsed(), self.run.copy.population());
            let ended = |kind| Some(Identity { kind, generations: elapsed, dx: 0, dy: 0, apgcode: None });
            match &self.found {
                None if population == 0 && !self.run.start.rule.fills_empty_space() => return Ok(ended(Kind::Dies)),
                None if elapsed >= self.within => return Ok(ended(Kind::NotPeriodic)),
                Some(found)
                    if elapsed >= 2 * found.generations
                        || self.run.start.rule.grid().is_bounded()
                        || self.run.copy.rule().states() > 2
                        || self.run.start.rule.file().is_some()
                        || self.run.start.rule.is_triangular()
                        || (population + 64) * u128::from(found.generations) > Self::EFFORT =>
                {
                    let whole_lap = elapsed >= 2 * found.generations;
                    let prefix = apgcode::prefix(found.generations, found.kind == Kind::Spaceship, population);
                    let apgcode = self.code.as_ref().filter(|_| whole_lap).map(|code| format!("{prefix}_{code}"));
                    return Ok(Some(Identity { apgcode, ..found.clone() }));
                }
                _ => {}
            }
            if self.step(budget)? == Progress::Paused {
                return Ok(None);
            }
            if self.found.is_some() {
                budget.spend(2000 + 16 * population as u64);
                self.consider_phase()?;
            } else {
                self.found = self.recurrence(budget)?.map(|(dx, dy)| periodic(self.elapsed(), dx, dy));
            }
        }
    }

    fn step(&mut self, budget: &mut Budget) -> Result<Progress> {
        let goal = self.run.copy.goal_after(1)?;
        for Run { copy, .. } in self.on_the_plane.iter_mut().chain([&mut self.run]) {
            if copy.generation() < goal {
                if copy.advance_to(goal, budget)? == Progress::Paused {
                    return Ok(Progress::Paused);
                }
                let stats = copy.stats();
                budget.spend(8 + (stats.quads_awake + stats.quads_asleep) / 16);
            }
        }
        Ok(Progress::Arrived)
    }

    /// How far the pattern has moved, if it has come back.
    fn recurrence(&mut self, budget: &mut Budget) -> Result<Option<(i64, i64)>> {
        let population = self.run.copy.population();
        self.on_the_plane.retain_mut(|plane| plane.copy.population() == population);
        // Where the background alternates, an odd generation is the negative of what its cells suggest.
        let is_comparable = !self.run.start.rule.alternates() || self.elapsed().is_multiple_of(2);
        if !is_comparable || population != self.run.start.cells.population() {
            return Ok(None);
        }
        let shift =
            if self.run.start.rule.grid().is_bounded() { self.recurrence_on_a_grid(budget) } else { self.run.shift() };
        // Boundary cells stay behind, so what has moved is not as it was, and may yet run into one.
        // Nor is a triangle that now points the other way.
        let rule = self.run.copy.rule();
        let is_as_it_was = |dx, dy| !rule.is_history() && (!rule.is_triangular() || rule.is_same_after_slide(dx, dy));
        Ok(shift?.filter(|&(dx, dy)| (dx, dy) == (0, 0) || is_as_it_was(dx, dy)))
    }

    fn recurrence_on_a_grid(&mut self, budget: &mut Budget) -> Result<Option<(i64, i64)>> {
        let (grid, population) = (*self.run.start.rule.grid(), self.run.start.cells.population());
        let agrees =
            |plane: &Run| -> Result<bool> { Ok(edges::rolled_up(&plane.cells()?, &grid)? == self.run.cells()?) };
        for (i, plane) in self.on_the_plane.iter().enumerate() {
            if let Some(shift) = plane.shift()?
                && agrees(plane)?
            {
                self.run = std::mem::take(&mut self.on_the_plane).swap_remove(i);
                return Ok(Some(shift));
            }
        }
        if self.run.drift()? == Some((0, 0)) && self.run.has_moved_by((0, 0))? {
            return Ok(Some((0, 0)));
        }
        if (population + 64) * u128::from(self.elapsed()) > Self::EFFORT {
            return Ok(None);
        }
        budget.spend(16 * population as u64);
        // While the plane agrees, a slide is only a coincidence of separate objects.
        for plane in &self.on_the_plane {
            if agrees(plane)? {
                return Ok(None);
            }
        }
        edges::slide(
            &self.run.start.cells,
            &self.run.cells()?,
            &grid,
            self.elapsed().saturating_mul(self.run.start.rule.range() as u64),
        )
    }

    /// Does all its work as part of a job.
    pub async fn answer(mut self, effort: &Effort) -> Result<Identity> {
        let slice = |budget: &mut Budget| {
            let found = self.work(budget);
            effort.report(self.elapsed());
            found
        };
        effort.slices(slice).await
    }

    fn consider_phase(&mut self) -> Result<()> {
        if self.run.start.rule.alternates() && !self.run.copy.generation().is_multiple_of(2) {
            return Ok(());
        }
        self.orientations.improve(&mut self.code, self.run.cells()?.occupied())
    }
}

/// Identifies a board as part of a job.
pub async fn identify(start: &Snapshot, within: u64, effort: &Effort) -> Result<Identity> {
    Identifier::new(&effort.start(start).await?, within)?.answer(effort).await
}

/// Of all History's marks, only boundary cells make a difference. With none of those, it is a two-state board.
pub(crate) fn without_idle_marks(board: &Snapshot) -> Result<Snapshot> {
    let is_idle = board.rule.is_history() && board.cells.in_state(history::BOUNDARY)?.is_empty();
    Ok(if is_idle { board.without_history() } else { board.clone() })
}

fn periodic(generations: u64, dx: i64, dy: i64) -> Identity {
    let kind = match generations {
        _ if (dx, dy) != (0, 0) => Kind::Spaceship,
        1 => Kind::StillLife,
        _ => Kind::Oscillator,
    };
    Identity { kind, generations, dx, dy, apgcode: None }
}
