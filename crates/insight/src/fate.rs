//! Running a board until nothing new happens.
//!
//! The population is sampled as it runs. Only when the samples repeat, or grow by equal steps, are the cells looked at.

use quadlife_core::{Cells, Result, Snapshot, Universe};

use crate::Effort;
use crate::ash::{Ash, Catalogue};
use crate::emitter::Emitter;

/// Generations between samples. The commonest periods divide it, and it is even, for rules whose background alternates.
const STRIDE: u64 = 12;

/// In samples. A longer period is found only if the whole board comes back.
const LONGEST_LAG: usize = 256;

pub enum Fate {
    /// At `generation`, it is objects that never meet.
    Ash {
        ash: Ash,
        generation: u64,
    },
    /// At `generation`, it has a shape that it has again `lap` later.
    Cycle {
        generation: u64,
        lap: u64,
    },
    Emits(Emitter),
    /// It was followed as far as `generation`.
    Open {
        generation: u64,
    },
}

/// How far to follow a board.
#[derive(Clone, Copy)]
pub struct Patience {
    pub generations: u64,
    /// It is given up once it has grown by so many cells.
    pub growth: u128,
}

impl Patience {
    /// The last generation that is looked at.
    pub fn last(self, start: &Snapshot) -> u64 {
        start.generation.saturating_add(self.generations).min(quadlife_core::limits::MAX_GENERATION)
    }
}

/// The shortest lag, in samples, over which the population has lately changed by equal steps; and the step.
fn rhythm(populations: &[i128]) -> Option<(usize, i128)> {
    let gain = |lag: usize, ago: usize| {
        let at = populations.len().checked_sub(1 + ago + lag)?;
        Some(populations[at + lag] - populations[at])
    };
    let is_steady = |&(lag, step): &(usize, i128)| step >= 0 && (1..=lag + 1).all(|ago| gain(lag, ago) == Some(step));
    (1..=LONGEST_LAG).map_while(|lag| Some((lag, gain(lag, 0)?))).find(is_steady)
}

/// The cells, wherever they are, if their place makes no difference.
fn outline(board: &Snapshot) -> Result<Cells> {
    let cells = board.without_history().cells;
    let Some(bounds) = cells.bounds().filter(|_| !board.rule.grid().is_bounded() && !board.rule.is_history()) else {
        return Ok(cells);
    };
    // A triangle must go on pointing the same way.
    cells.placed_at(i64::from(!board.rule.is_same_after_slide(bounds.west, bounds.north)), 0)
}

/// Brent's way to find a cycle: compare each sample with one that is kept, and keep another whenever the time doubles.
struct Kept {
    generation: u64,
    population: u128,
    outline: Cells,
}

impl Kept {
    async fn of(life: &mut Universe, effort: &Effort) -> Result<Self> {
        let outline = outline(&effort.snapshot(life).await?)?;
        Ok(Self { generation: life.generation(), population: life.population(), outline })
    }
}

impl Fate {
    /// Without a catalogue, only a cycle can be found.
    pub async fn of(
        start: &Snapshot,
        patience: Patience,
        catalogue: Option<&mut Catalogue>,
        effort: &Effort,
    ) -> Result<Self> {
        let mut catalogue = catalogue.filter(|_| !start.rule.grid().is_bounded());
        let mut life = effort.start(start).await?;
        let last = patience.last(start);
        let (mut kept, mut populations, mut next_look) = (Kept::of(&mut life, effort).await?, Vec::new(), 0);
        loop {
            let (generation, population) = (life.generation(), life.population());
            let elapsed = generation - start.generation;
            effort.report(elapsed);
            effort.spend(32 + population as usize / 64).await;
            if population > start.cells.population().saturating_add(patience.growth) {
                return Ok(Self::Open { generation });
            }
            if populations.len() > 4 * LONGEST_LAG {
                populations.drain(..LONGEST_LAG);
            }
            populations.push(population as i128);

            let rhythm =
                if generation == last { Some((1, 0)) } else { rhythm(&populations).filter(|_| elapsed >= next_look) };
            if let Some(((lag, step), catalogue)) =
                rhythm.zip(catalogue.as_deref_mut()).filter(|_| population <= Ash::MOST_CELLS)
            {
                let now = effort.snapshot(&life).await?;
                if step == 0 {
                    let ash = Ash::of(now.live(), catalogue, effort).await?;
                    if ash.is_settled(effort).await {
                        return Ok(Self::Ash { ash, generation });
                    }
                } else if let Some(emitter) = Emitter::find(&now, lag as u64 * STRIDE, last, catalogue, effort).await? {
                    return Ok(Self::Emits(emitter));
                }
                // Looking costs far more than running.
                next_look = elapsed + elapsed / 8 + 1;
            }

            let lap = generation - kept.generation;
            let is_comparable =
                lap > 0 && population == kept.population && (lap.is_multiple_of(2) || !start.rule.alternates());
            if is_comparable && Kept::of(&mut life, effort).await?.outline == kept.outline {
                return Ok(Self::Cycle { generation: kept.generation, lap });
            }
            if lap >= (elapsed / 2).max(4 * STRIDE) {
                kept = Kept::of(&mut life, effort).await?;
            }
            if generation == last {
                return Ok(Self::Open { generation });
            }
            effort.advance(&mut life, last.min(generation + STRIDE)).await?;
        }
    }

    /// How far it was followed.
    pub fn generation(&self) -> u64 {
        match *self {
            Self::Ash { generation, .. } | Self::Cycle { generation, .. } | Self::Open { generation } => generation,
            Self::Emits(ref emitter) => emitter.observed_to,
        }
    }

    /// The generation by which it is known to have settled.
    pub fn settled_by(&self) -> Option<u64> {
        matches!(self, Self::Ash { .. } | Self::Cycle { .. }).then(|| self.generation())
    }

    /// The board at the first generation from which it does as it ends up doing.
    pub async fn first_settled(&self, start: &Snapshot, effort: &Effort) -> Result<Option<Snapshot>> {
        let Some(known) = self.settled_by() else { return Ok(None) };
        let mut settled = self.some_beginning(start, known, effort).await?;
        // A board that is in its cycle stays in it. But one that looks like its ash may not go on so: a ship can pass near
        // enough to strike a spark off an oscillator, and leave both as they were.
        //
        //   looks like the ash   yes yes yes no  no  yes yes yes
        //                        ^ halving finds this    ^ settled
        //
        // That needs two objects to be near, so every generation is looked at until the last two have parted.
        let Self::Ash { ash, .. } = self else { return Ok(Some(settled)) };
        let parted = ash.encounters(effort).await.iter().map(|&(_, until)| until).fold(f64::NEG_INFINITY, f64::max);
        let parted = known.saturating_add_signed((parted + 2.0).min(0.0) as i64);
        if settled.generation >= parted {
            return Ok(Some(settled));
        }
        let (mut life, mut has_strayed) = (effort.start(&settled).await?, false);
        while life.generation() < parted || has_strayed {
            let next = life.generation() + 1;
            effort.advance(&mut life, next).await?;
            effort.spend(8 + life.population() as usize).await;
            let had_strayed = std::mem::replace(&mut has_strayed, !ash.is_on(&mut life, next as i64 - known as i64));
            if had_strayed && !has_strayed {
                settled = effort.snapshot(&life).await?;
            }
        }
        Ok(Some(settled))
    }

    /// By halving: a board that looks as it ends up, where the one before it does not. It does so at `known`.
    async fn some_beginning(&self, start: &Snapshot, mut known: u64, effort: &Effort) -> Result<Snapshot> {
        if self.has_begun(start, effort).await? {
            return Ok(start.clone());
        }
        let mut before = start.clone();
        while known - before.generation > 1 {
            let middle = effort.after(&before, (known - before.generation) / 2).await?;
            if self.has_begun(&middle, effort).await? { known = middle.generation } else { before = middle }
        }
        effort.after(&before, 1).await
    }

    async fn has_begun(&self, board: &Snapshot, effort: &Effort) -> Result<bool> {
        match self {
            Self::Ash { ash, generation } => {
                effort.spend(4 * board.cells.population() as usize).await;
                Ok(ash.after(board.generation as i64 - *generation as i64)? == *board.live())
            }
            Self::Cycle { lap, .. } => Ok(outline(&effort.after(board, *lap).await?)? == outline(board)?),
            _ => Ok(false),
        }
    }
}
