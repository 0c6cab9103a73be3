//! What a pattern does in the end.

use quadlife_core::{Pastes, Result, Snapshot};

use crate::ash::Catalogue;
use crate::emitter::Emitter;
use crate::facts::Facts;
use crate::fate::{Fate, Patience};
use crate::identify::{edges, identify, without_idle_marks};
use crate::{Effort, Identity, Kind};

/// How many generations are looked at, unless someone says. The best known methuselahs settle within it.
pub const WITHIN: u64 = 50_000;

/// A pattern that has grown by this many cells is followed no further.
const MOST_GROWTH: u128 = 1 << 20;

/// Comparing every generation is dear, so only periods up to this are looked for before the pattern's fate.
const SHORT_PERIOD: u64 = 128;

/// The greatest population over some generations, and the first of them that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    pub population: u128,
    pub generation: u64,
}

impl Peak {
    /// From the board's own generation to `end`. It counts every one, since a peak may last for only one.
    async fn of(board: &Snapshot, pastes: &Pastes, end: u64, effort: &Effort) -> Result<Self> {
        let mut life = effort.start(board).await?;
        life.schedule(pastes.clone());
        let mut peak = Self { population: life.population(), generation: board.generation };
        for generation in board.generation + 1..=end {
            effort.advance(&mut life, generation).await?;
            let population = life.population();
            effort.spend(8 + population as usize / 64).await;
            if population > peak.population {
                peak = Self { population, generation };
            }
        }
        Ok(peak)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Analysis {
    /// It comes back just as it is now.
    Periodic {
        identity: Identity,
        facts: Option<Box<Facts>>,
    },
    /// No cell is left at this generation.
    Dies {
        at: u64,
        peak: Peak,
    },
    /// From this generation on it only repeats, apart from ships that fly clear.
    Settles {
        at: u64,
        population: u128,
        peak: Peak,
    },
    Emits(Emitter),
    /// None of those, as far as this generation.
    Open {
        until: u64,
        why: WhyOpen,
    },
}

/// Why an analysis stopped with no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyOpen {
    OutOfTime,
    TooLarge,
    /// A paste may still change the board later on.
    Pastes,
}

/// An analysis whose peak, if it needs one, has yet to be found.
enum Ending {
    /// It dies or settles.
    At {
        generation: u64,
        population: u128,
    },
    Other(Analysis),
}

/// The board as the last paste that changes it leaves it, or `board` itself if none does.
async fn after_last_change(board: &Snapshot, pastes: &Pastes, effort: &Effort) -> Result<Snapshot> {
    let mut changed = board.clone();
    if pastes.end() > board.generation {
        let mut life = effort.start(board).await?;
        while let Some(next) = pastes.next_after(life.generation()) {
            effort.advance(&mut life, next).await?;
            let before = effort.snapshot(&life).await?;
            effort.spend(4 * pastes.make(&mut life)?).await;
            let after = effort.snapshot(&life).await?;
            if after != before {
                changed = after;
            }
        }
    }
    Ok(changed)
}

impl Analysis {
    /// It looks at up to `within` generations, and a few periods more.
    pub async fn of(board: &Snapshot, within: u64, effort: &Effort) -> Result<Self> {
        Self::with_pastes(board, Pastes::default(), within, effort).await
    }

    /// For a board whose script may have pastes to come. Its fate is that of the board after the last paste
    /// that changes anything.
    pub async fn with_pastes(board: &Snapshot, pastes: Pastes, within: u64, effort: &Effort) -> Result<Self> {
        let until = Patience { generations: within, growth: MOST_GROWTH }.last(board);
        if pastes.end() > until {
            return Ok(Self::Open { until, why: WhyOpen::Pastes });
        }
        let start = after_last_change(board, &pastes, effort).await?;
        let is_waiting = start.generation > board.generation;
        let (at, population) = match Self::ending(&without_idle_marks(&start)?, within, effort).await? {
            Ending::Other(Self::Periodic { .. }) if is_waiting => (start.generation, start.live().population()),
            Ending::Other(analysis) => return Ok(analysis),
            Ending::At { generation, population } => (generation, population),
        };
        let peak = Peak::of(board, &pastes, at, effort).await?;
        let is_dead = population == 0 && !board.rule.fills_empty_space();
        Ok(if is_dead { Self::Dies { at, peak } } else { Self::Settles { at, population, peak } })
    }

    async fn ending(start: &Snapshot, within: u64, effort: &Effort) -> Result<Ending> {
        if let Some(ending) = Self::periodic(start, within.min(SHORT_PERIOD), effort).await? {
            return Ok(ending);
        }
        let patience = Patience { generations: within, growth: MOST_GROWTH };
        // In the other rules there is no telling objects apart, and only a cycle is looked for.
        let fate = Fate::of(start, patience, Catalogue::new(&start.rule).ok().as_mut(), effort).await?;
        if let Fate::Emits(emitter) = fate {
            return Ok(Ending::Other(Self::Emits(emitter)));
        }
        let Some(settled) = fate.first_settled(start, effort).await? else {
            let until = fate.generation();
            let why = if until < patience.last(start) { WhyOpen::TooLarge } else { WhyOpen::OutOfTime };
            return Ok(Ending::Other(Self::Open { until, why }));
        };
        let (generation, population) = (settled.generation, settled.live().population());
        let could_recur = match &fate {
            Fate::Ash { ash, .. } => ash.objects.iter().all(|object| object.keeps_pace_with(&ash.objects[0])),
            _ => true,
        };
        let is_worth_a_look = generation == start.generation && could_recur;
        let periodic = if is_worth_a_look { Self::periodic(start, within, effort).await? } else { None };
        Ok(periodic.unwrap_or(Ending::At { generation, population }))
    }

    /// `None` unless it comes back or dies within so many generations.
    async fn periodic(start: &Snapshot, within: u64, effort: &Effort) -> Result<Option<Ending>> {
        let identity = identify(start, within, effort).await?;
        Ok(match identity.kind {
            Kind::NotPeriodic => None,
            Kind::Dies => Some(Ending::At { generation: start.generation + identity.generations, population: 0 }),
            // A ship that is heading for a wall or a twisted edge will not stay a ship.
            Kind::Spaceship if !start.rule.is_same_after_slide(identity.dx, identity.dy) => None,
            kind => {
                // One that has a code does just what it would on the plane, where no edge cuts it in two.
                let mut alone = start.clone();
                if start.rule.grid().is_bounded() && identity.apgcode.is_some() {
                    (alone.cells, alone.rule) =
                        (edges::unrolled(&start.cells, start.rule.grid())?, start.rule.unbounded());
                }
                let facts = Facts::of(&alone, identity.generations, kind == Kind::Spaceship, effort).await?;
                Some(Ending::Other(Self::Periodic { identity, facts: facts.map(Box::new) }))
            }
        })
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic { identity, .. } => identity.kind.name(),
            Self::Dies { .. } => Kind::Dies.name(),
            Self::Settles { .. } => "settles",
            Self::Emits(emitter) => emitter.kind(),
            Self::Open { .. } => Kind::NotPeriodic.name(),
        }
    }

    /// Whether it holds for ever, and not only for as long as it was watched.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Emits(_) | Self::Open { .. })
    }

    /// The generation at which it has died or settled. Whatever is periodic had settled by `start`.
    pub fn end(&self, start: u64) -> Option<u64> {
        match *self {
            Self::Periodic { .. } => Some(start),
            Self::Dies { at, .. } | Self::Settles { at, .. } => Some(at),
            _ => None,
        }
    }

    /// From the generation that it was asked at until it died or settled.
    pub fn peak(&self) -> Option<Peak> {
        if let Self::Dies { peak, .. } | Self::Settles { peak, .. } = *self { Some(peak) } else { None }
    }

    /// Its period, or else how long after `start` it ended or was given up.
    pub fn generations(&self, start: u64) -> u64 {
        match *self {
            Self::Dies { at, .. } | Self::Settles { at, .. } | Self::Open { until: at, .. } => at - start,
            _ => self.period().unwrap_or(0),
        }
    }

    /// The generation at which no cell is left, if there is one.
    pub fn dies_at(&self) -> Option<u64> {
        if let Self::Dies { at, .. } = *self { Some(at) } else { None }
    }

    /// The generation from which it only repeats, if it had to get there first.
    pub fn settles_at(&self) -> Option<u64> {
        if let Self::Settles { at, .. } = *self { Some(at) } else { None }
    }

    /// Of the pattern, or of the gun, puffer or rake in it.
    pub fn period(&self) -> Option<u64> {
        match self {
            Self::Periodic { identity, .. } => Some(identity.generations),
            Self::Emits(emitter) => Some(emitter.period),
            _ => None,
        }
    }

    /// How far it moves in one period, if that has one answer.
    pub fn shift(&self) -> Option<(i64, i64)> {
        match self {
            Self::Periodic { identity, .. } => Some((identity.dx, identity.dy)),
            Self::Emits(emitter) => emitter.shift,
            _ => None,
        }
    }
}
