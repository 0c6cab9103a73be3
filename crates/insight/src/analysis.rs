//! What a pattern does in the end.

use std::sync::Arc;

use quadlife_core::{Paste, Result, Snapshot};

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
    },
    /// From this generation on it only repeats, apart from ships that fly clear.
    Settles {
        at: u64,
        population: u128,
    },
    Emits(Emitter),
    /// None of those, as far as this generation.
    Open {
        until: u64,
        is_too_large: bool,
    },
}

impl Analysis {
    /// It looks at up to `within` generations, and a few periods more.
    pub async fn of(board: &Snapshot, within: u64, effort: &Effort) -> Result<Self> {
        let start = without_idle_marks(board)?;
        if let Some(periodic) = Self::periodic(&start, within.min(SHORT_PERIOD), effort).await? {
            return Ok(periodic);
        }
        let patience = Patience { generations: within, growth: MOST_GROWTH };
        // In the other rules there is no telling objects apart, and only a cycle is looked for.
        let fate = Fate::of(&start, patience, Catalogue::new(&start.rule).ok().as_mut(), effort).await?;
        if let Fate::Emits(emitter) = fate {
            return Ok(Self::Emits(emitter));
        }
        let Some(settled) = fate.first_settled(&start, effort).await? else {
            let until = fate.generation();
            return Ok(Self::Open { until, is_too_large: until < patience.last(&start) });
        };
        let (at, population) = (settled.generation, settled.live().population());
        if population == 0 && !start.rule.fills_empty_space() {
            return Ok(Self::Dies { at });
        }
        let could_recur = match &fate {
            Fate::Ash { ash, .. } => ash.objects.iter().all(|object| object.keeps_pace_with(&ash.objects[0])),
            _ => true,
        };
        let periodic =
            if at == start.generation && could_recur { Self::periodic(&start, within, effort).await? } else { None };
        Ok(periodic.unwrap_or(Self::Settles { at, population }))
    }

    /// For a board whose script may have pastes to come. Only the board after the last says anything of its fate.
    pub async fn with_pastes(
        board: &Snapshot,
        pastes: Option<Arc<[Paste]>>,
        within: u64,
        effort: &Effort,
    ) -> Result<Self> {
        let last = pastes.iter().flat_map(|pastes| pastes.iter()).map(|paste| paste.generation).max();
        let Some(last) = last.filter(|&last| last > board.generation) else {
            return Self::of(board, within, effort).await;
        };
        let mut life = effort.start(board).await?;
        life.schedule(pastes);
        effort.advance(&mut life, last).await?;
        Ok(match Self::of(&effort.snapshot(&life).await?, within, effort).await? {
            Self::Periodic { .. } => Self::Settles { at: last, population: life.population() },
            other => other,
        })
    }

    async fn periodic(start: &Snapshot, within: u64, effort: &Effort) -> Result<Option<Self>> {
        let identity = identify(start, within, effort).await?;
        Ok(match identity.kind {
            Kind::NotPeriodic => None,
            Kind::Dies => Some(Self::Dies { at: start.generation + identity.generations }),
            // It has only not reached a wall or a twist yet.
            Kind::Spaceship if !start.rule.grid().is_same_after_slide(identity.dx, identity.dy) => None,
            kind => {
                // One that has a code does just what it would on the plane, where no edge cuts it in two.
                let mut alone = start.clone();
                if start.rule.grid().is_bounded() && identity.apgcode.is_some() {
                    (alone.cells, alone.rule) =
                        (edges::unrolled(&start.cells, start.rule.grid())?, start.rule.unbounded());
                }
                let facts = Facts::of(&alone, identity.generations, kind == Kind::Spaceship, effort).await?;
                Some(Self::Periodic { identity, facts: facts.map(Box::new) })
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
            Self::Dies { at } | Self::Settles { at, .. } => Some(at),
            _ => None,
        }
    }

    /// Its period, or else how long after `start` it ended or was given up.
    pub fn generations(&self, start: u64) -> u64 {
        match *self {
            Self::Dies { at } | Self::Settles { at, .. } | Self::Open { until: at, .. } => at - start,
            _ => self.motion().map_or(0, |(period, _)| period),
        }
    }

    /// The period, and how far it moves in that time if that has one answer.
    pub fn motion(&self) -> Option<(u64, Option<(i64, i64)>)> {
        match self {
            Self::Periodic { identity, .. } => Some((identity.generations, Some((identity.dx, identity.dy)))),
            Self::Emits(emitter) => Some((emitter.period, emitter.shift)),
            _ => None,
        }
    }
}
