use quadlife_core::{Budget, EngineKind, Options, Progress, Result, Snapshot, Symmetry, Tree, Universe};
use quadlife_formats::apgcode;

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
    /// Missing for patterns that are not periodic, or too large for a code to be of use.
    pub apgcode: Option<String>,
}

/// Runs a copy of a pattern until it comes back, in slices.
pub struct Identifier {
    start: Snapshot,
    copy: Universe,
    within: u64,
    /// Once the period is known, the copy goes round again to find the shortest code among its phases.
    found: Option<Identity>,
    code: Option<String>,
    symmetries: Vec<Symmetry>,
}

impl Identifier {
    /// The most phases times cells for which a code is worked out.
    const CODE_EFFORT: u128 = 1 << 22;

    pub fn new(universe: &Universe, within: u64) -> Result<Self> {
        let (start, options) = (universe.snapshot()?, Options { engine: EngineKind::Auto, ..universe.options() });
        let symmetries = Symmetry::all().filter(|&symmetry| start.rule.has_symmetry(symmetry)).collect();
        Ok(Self { copy: Universe::new(&start, options)?, start, within, found: None, code: None, symmetries })
    }

    /// How many generations it has looked at.
    pub fn elapsed(&self) -> u64 {
        self.copy.generation() - self.start.generation
    }

    /// The answer, or `None` if the budget was spent first.
    pub fn work(&mut self, budget: &mut Budget) -> Result<Option<Identity>> {
        loop {
            let (elapsed, population) = (self.elapsed(), self.copy.population());
            let ended = |kind| Some(Identity { kind, generations: elapsed, dx: 0, dy: 0, apgcode: None });
            match &self.found {
                None if population == 0 => return Ok(ended(Kind::Dies)),
                None if elapsed >= self.within => return Ok(ended(Kind::NotPeriodic)),
                Some(found)
                    if elapsed >= 2 * found.generations
                        || (population + 64) * u128::from(found.generations) > Self::CODE_EFFORT =>
                {
                    let whole_lap = elapsed >= 2 * found.generations;
                    let apgcode =
                        self.code.as_ref().filter(|_| whole_lap).map(|code| prefixed(found, population, code));
                    return Ok(Some(Identity { apgcode, ..found.clone() }));
                }
                _ => {}
            }
            if self.copy.advance_to(self.copy.goal_after(1)?, budget)? == Progress::Paused {
                return Ok(None);
            }
            let stats = self.copy.stats();
            budget.spend(8 + (stats.quads_awake + stats.quads_asleep) / 16);
            if self.found.is_some() {
                budget.spend(2000 + 16 * population as u64);
                self.consider_phase()?;
            } else {
                self.found = self.recurrence()?;
            }
        }
    }

    fn recurrence(&mut self) -> Result<Option<Identity>> {
        // Where the background alternates, an odd generation is the negative of what its cells suggest.
        let is_comparable = !self.start.rule.alternates() || self.elapsed().is_multiple_of(2);
        if !is_comparable || self.copy.population() != self.start.cells.population() {
            return Ok(None);
        }
        let Some((then, now)) = self.start.cells.bounds().zip(self.copy.bounds()) else { return Ok(None) };
        let (dx, dy) = (now.west - then.west, now.north - then.north);
        // A shape that reappears on the far side of a bounded grid has not moved that far.
        let is_too_fast = dx.unsigned_abs().max(dy.unsigned_abs()) > self.elapsed();
        if is_too_fast || then.moved(dx, dy) != now || self.copy.snapshot()?.cells.moved(-dx, -dy)? != self.start.cells
        {
            return Ok(None);
        }
        let kind = match self.elapsed() {
            _ if (dx, dy) != (0, 0) => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        Ok(Some(Identity { kind, generations: self.elapsed(), dx, dy, apgcode: None }))
    }

    /// The canonical code is the shortest over all phases and orientations, and then the first in ASCII order.
    fn consider_phase(&mut self) -> Result<()> {
        let cells: Tree = self.copy.snapshot()?.cells.placed_at(0, 0)?;
        if self.start.rule.alternates() && !self.copy.generation().is_multiple_of(2) {
            return Ok(());
        }
        for &symmetry in &self.symmetries {
            if let Some(code) = apgcode::encode(&cells.turned(symmetry)?)
                && self.code.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best))
            {
                self.code = Some(code);
            }
        }
        Ok(())
    }
}

fn prefixed(identity: &Identity, population: u128, code: &str) -> String {
    match identity.kind {
        Kind::StillLife => format!("xs{}_{code}", population as u64),
        Kind::Oscillator => format!("xp{}_{code}", identity.generations),
        _ => format!("xq{}_{code}", identity.generations),
    }
}
