//! What the page can ask about its board, its selection and the pattern in hand.

use std::cell::RefCell;
use std::rc::Rc;

use quadlife_core::{Cells, Code, Error, Snapshot};
use quadlife_editor::{Command, Layers};
use quadlife_insight::{Analysis, collision, origin, timing, words};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::convert::{Result, exact_area, read, visible_area};
use crate::full::inquiry::Inquiry;
use crate::full::questions;
use crate::shapes::{Lent, Point, Rect, shapes};

/// The answers that are cells. They stay here, for an edit or a picture to use.
#[derive(Default)]
pub struct Answers {
    pub retiming: Rc<RefCell<Option<Command>>>,
    /// What was arranged, and what it comes to.
    prospect: Rc<RefCell<Option<(Layers, Cells)>>>,
}

shapes! {
    /// Anything that whoever asked should be told.
    pub struct Retimed {
        note: Option<&'static str>,
    }

    pub struct Origin {
        name: String,
        generation: u64,
        /// Where it was then.
        place: Rect,
    }

    /// What would come of the board as it is arranged.
    pub struct Prospect {
        /// Such as `pond, clean, at generation 23`.
        summary: String,
        /// A word or two.
        brief: String,
        is_clean: bool,
        is_miss: bool,
    }

    /// The prospects of one lane, by how many generations the ship is advanced.
    pub struct Lane {
        offset: Point,
        phases: Vec<Prospect>,
    }

    pub struct Lanes(Vec<Lane>);
}

impl From<&collision::Outcome> for Prospect {
    fn from(outcome: &collision::Outcome) -> Self {
        Self {
            summary: outcome.summary.clone(),
            brief: outcome.brief.clone(),
            is_clean: outcome.is_clean,
            is_miss: outcome.is_miss(),
        }
    }
}

impl Board {
    fn board_or_selection(&mut self, is_whole: bool) -> Result<Snapshot> {
        Ok(if is_whole { self.owner.present() } else { self.editor()?.selected() }?)
    }

    fn arranged(&mut self, at: Option<Ts<Point>>) -> Result<Layers> {
        Ok(self.editor()?.arranged(at.map(|at| read(&at)?.cell()).transpose()?)?)
    }

    /// For looking ahead from.
    fn now_with(&self, cells: Cells) -> Result<Snapshot> {
        let generation = self.generation();
        if self.owner.board().caption().pastes().end() > generation {
            return Err(
                Error::new(Code::Argument, "there is no looking ahead while its script has a paste to come").into()
            );
        }
        Ok(Snapshot { cells, rule: self.universe().rule().clone(), generation })
    }
}

/// Unless they ask for the whole board, these are about the selection by itself. `at` is where the cells in hand are.
#[wasm_bindgen]
impl Board {
    pub fn analyse(&mut self, is_whole: bool, within: u64) -> Result<Inquiry> {
        let (now, pastes) = (self.board_or_selection(is_whole)?, self.owner.board().caption().pastes());
        let past = Some(self.owner.edit_shown()?).filter(|past| is_whole && past.generation < now.generation);
        Ok(Inquiry::new(self.universe(), async move |effort| {
            let (generation, pastes) = (now.generation, if is_whole { pastes } else { Default::default() });
            let found = Analysis::with_pastes(&now, pastes.clone(), within, effort).await?;
            let mut answer = questions::Analysis::of(&found, generation);
            // The board's whole life says when it ended, if it is over already, and may have had a higher peak.
            if let Some(past) = past.filter(|_| found.is_proved()) {
                let whole = Analysis::with_pastes(&past, pastes, within, effort).await?;
                let is_over = |&end: &u64| end > past.generation && found.end(generation) == Some(generation);
                let since = whole.end(past.generation).filter(is_over);
                let since = since.map(|end| ("since", format!("generation {}", words::grouped(end))));
                answer.rows.retain(|&(label, _)| label != "peak");
                answer.rows.splice(..0, since.into_iter().chain(whole.peak().map(|peak| peak.row())));
            }
            Ok(answer)
        }))
    }

    pub fn census(&mut self, is_whole: bool) -> Result<Inquiry> {
        let now = self.board_or_selection(is_whole)?;
        Ok(Inquiry::new(self.universe(), async |effort| questions::census(now, effort).await))
    }

    /// Of the pattern in hand, if there is one. The edit `retime` then makes it so.
    pub fn retime(&mut self, generations: i64) -> Result<Inquiry> {
        let (before, retiming) = (self.editor()?.subject()?, self.studio()?.answers.retiming.clone());
        Ok(Inquiry::new(self.universe(), async move |effort| {
            let (after, note) = timing::shifted(&before, generations, effort).await?;
            retiming.replace(Some(Command::Replace { before: before.cells, after }));
            Ok(Retimed { note })
        }))
    }

    /// Of the object in `area`.
    pub fn origin(&mut self, area: Ts<Rect>) -> Result<Inquiry> {
        let Rect { x, y, width, height } = read(&area)?;
        let (area, now) = (exact_area(x, y, width, height)?, self.owner.present()?);
        let (start, pastes) = (self.owner.edit_shown()?, self.owner.board().caption().pastes());
        Ok(Inquiry::new(self.universe(), async move |effort| {
            let origin::Origin { name, generation, place } =
                origin::Origin::of(&start, pastes, &now, area, effort).await?;
            Ok(Origin { name, generation, place: place.into() })
        }))
    }

    /// `readProspect` then has its cells.
    pub fn prospect(&mut self, at: Option<Ts<Point>>) -> Result<Inquiry> {
        let (layers, kept) = (self.arranged(at)?, self.studio()?.answers.prospect.clone());
        let board = self.now_with(layers.flattened(self.universe().rule())?)?;
        Ok(Inquiry::new(self.universe(), async move |effort| {
            let outcome = collision::Outcome::of(&board, effort).await?;
            kept.replace(Some((layers, outcome.cells.clone())));
            Ok(Prospect::from(&outcome))
        }))
    }

    pub fn lanes(&mut self, at: Option<Ts<Point>>) -> Result<Inquiry> {
        let Layers { floating, beneath, .. } = self.arranged(at)?;
        let board = self.now_with(beneath)?;
        let lane = |collision::Lane { offset: (x, y), phases }| Lane {
            offset: Point { x: x as f64, y: y as f64 },
            phases: phases.iter().map(Prospect::from).collect(),
        };
        Ok(Inquiry::new(self.universe(), async move |effort| {
            Ok(Lanes(collision::lanes(&board, &floating, effort).await?.into_iter().map(lane).collect()))
        }))
    }

    /// As `readCells`, for the last prospect. There is none once anything is arranged otherwise.
    #[wasm_bindgen(js_name = readProspect)]
    pub fn read_prospect(&mut self, at: Option<Ts<Point>>, area: Ts<Rect>, shrink: u32) -> Result<Option<Ts<Lent>>> {
        let Some((layers, cells)) = self.studio()?.answers.prospect.take() else { return Ok(None) };
        // A place that no pattern can be put at has none.
        if !self.arranged(at).is_ok_and(|now| now == layers) {
            return Ok(None);
        }
        let Rect { x, y, width, height } = read(&area)?;
        let raster = cells.live(self.universe().rule()).read(visible_area(x, y, width, height), shrink)?;
        self.studio()?.answers.prospect.replace(Some((layers, cells)));
        Lent::of(&raster, &mut self.quads).map(Some)
    }

    #[wasm_bindgen(js_name = selectedPopulation)]
    pub fn selected_population(&mut self) -> Result<u128> {
        Ok(self.editor()?.selected()?.live().population())
    }
}
