//! What a pattern is.

use quadlife_core::Snapshot;
use quadlife_insight::{self as insight, Effort, Identifier, Kind};
use wasm_bindgen::prelude::*;

use super::inquiry::Inquiry;
use super::universe::Universe;
use crate::Board;
use crate::convert::Result;
use crate::shapes::{Rect, shapes};

shapes! {
    pub struct Identity {
        #[tsify(type = r#""still life" | "oscillator" | "spaceship" | "dies" | "not periodic""#)]
        kind: &'static str,
        /// These three are `null` unless the pattern is periodic.
        period: Option<f64>,
        dx: Option<f64>,
        dy: Option<f64>,
        /// Also `null` where the pattern is too large for a code.
        apgcode: Option<String>,
        /// The generation at which no cell is left, if it dies.
        dies_at: Option<u64>,
        /// How many generations were looked at.
        generations: f64,
    }

    pub struct Identified {
        identity: Identity,
        /// The same as a sentence.
        words: String,
    }

    pub struct Analysis {
        #[tsify(type = r#"Identity["kind"] | "gun" | "puffer" | "rake" | "settles""#)]
        kind: &'static str,
        /// These three are `null` unless the pattern, or its engine, is periodic.
        period: Option<f64>,
        dx: Option<f64>,
        dy: Option<f64>,
        apgcode: Option<String>,
        /// What it is known as.
        name: Option<&'static str>,
        dies_at: Option<u64>,
        /// The generation from which it only repeats, apart from ships that fly clear.
        settles_at: Option<u64>,
        /// If it dies or settles: the greatest population from now until then, and the first generation that has it.
        peak: Option<u128>,
        peak_at: Option<u64>,
        /// The period, the lifespan, or else how many generations were looked at.
        generations: f64,
        /// Whether it holds for ever, and not only for as long as it was watched.
        is_proved: bool,
        /// Such as `period 30 gun, one glider south-east`.
        summary: String,
        /// The rest that is known, as labels and values.
        pub(crate) rows: Vec<(&'static str, String)>,
    }

    /// All the objects of one kind.
    pub struct Tally {
        /// `null` for the lumps that are part of no object, whose name is `unsettled`.
        apgcode: Option<String>,
        name: Option<&'static str>,
        count: f64,
        /// The first thousand.
        places: Vec<Rect>,
    }

    pub struct Census {
        generation: u64,
        /// The commonest first.
        tallies: Vec<Tally>,
        /// The box around all but the ships.
        without_ships: Option<Rect>,
    }
}

pub(crate) fn identify(life: &quadlife_core::Universe, within: u64) -> Result<Inquiry> {
    let (identifier, start) = (Identifier::new(life, within)?, life.generation());
    Ok(Inquiry::new(life, async move |effort| {
        let found = identifier.answer(effort).await?;
        let (words, insight::Identity { kind, generations, dx, dy, apgcode }) = (found.in_words(start), found);
        let if_periodic = |number: f64| (!matches!(kind, Kind::Dies | Kind::NotPeriodic)).then_some(number);
        let identity = Identity {
            kind: kind.name(),
            period: if_periodic(generations as f64),
            dx: if_periodic(dx as f64),
            dy: if_periodic(dy as f64),
            apgcode,
            dies_at: (kind == Kind::Dies).then_some(start + generations),
            generations: generations as f64,
        };
        Ok(Identified { identity, words })
    }))
}

impl Analysis {
    /// The pattern was at generation `start` when it was asked about.
    pub(crate) fn of(found: &insight::Analysis, start: u64) -> Self {
        Self {
            kind: found.kind(),
            period: found.period().map(|period| period as f64),
            dx: found.shift().map(|(dx, _)| dx as f64),
            dy: found.shift().map(|(_, dy)| dy as f64),
            apgcode: found.apgcode().map(String::from),
            name: found.name(),
            dies_at: found.dies_at(),
            settles_at: found.settles_at(),
            peak: found.peak().map(|peak| peak.population),
            peak_at: found.peak().map(|peak| peak.generation),
            generations: found.generations(start) as f64,
            is_proved: found.is_proved(),
            summary: found.summary(start),
            rows: found.rows(),
        }
    }
}

pub(crate) async fn census(board: Snapshot, effort: &Effort) -> quadlife_core::Result<Census> {
    let found = insight::census::Census::take(&board, effort).await?;
    let tally = |tally: &insight::census::Tally| Tally {
        apgcode: tally.apgcode.as_deref().map(String::from),
        name: tally.name,
        count: tally.places.len() as f64,
        places: tally.places.iter().take(1000).map(|&place| place.into()).collect(),
    };
    Ok(Census {
        generation: board.generation,
        tallies: found.tallies.iter().map(tally).collect(),
        without_ships: found.without_ships.map(Rect::from),
    })
}

#[wasm_bindgen]
impl Board {
    /// Its answer is `Identified`.
    pub fn identify(&self, within: u64) -> Result<Inquiry> {
        identify(self.universe(), within)
    }
}

/// The answers are `Identified`, `Analysis` and `Census`.
#[wasm_bindgen]
impl Universe {
    pub fn identify(&self, within: u64) -> Result<Inquiry> {
        identify(&self.inner, within)
    }

    pub fn analyse(&self, within: u64) -> Result<Inquiry> {
        let (now, pastes) = (self.inner.snapshot()?, self.caption.pastes());
        Ok(Inquiry::new(&self.inner, async move |effort| {
            Ok(Analysis::of(&insight::Analysis::with_pastes(&now, pastes, within, effort).await?, now.generation))
        }))
    }

    pub fn census(&self) -> Result<Inquiry> {
        let now = self.inner.snapshot()?;
        Ok(Inquiry::new(&self.inner, async |effort| census(now, effort).await))
    }
}
