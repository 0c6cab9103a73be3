use quadlife_core::{EngineKind, Overlay, Progress};
use quadlife_editor::{Change, Document, Past, Pen, Watch};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, coordinate, visible_area};
use crate::owner::{Owner, Plain};
use crate::shapes::{Changes, Lent, Rect, Status, to_js};
use crate::{Pattern, clock};

/// As a pen, this stands for the marking pen. A lower number is a state.
pub const MARKER: u16 = 256;

/// An element's board. A `gesture` says which undo step a call belongs to, where there is undo.
#[wasm_bindgen]
pub struct Board {
    pub(crate) owner: Box<dyn Owner>,
    /// JavaScript paints from a view on these.
    pub(crate) quads: Vec<u8>,
    /// The document as `changes` last wrote it.
    written: Option<Document>,
    pub(crate) tracker: quadlife_insight::overlays::tracks::Tracker,
}

impl Board {
    pub(crate) fn of(owner: impl Owner) -> Self {
        Self { owner: Box::new(owner), quads: Vec::new(), written: None, tracker: Default::default() }
    }

    pub(crate) fn universe(&self) -> &quadlife_core::Universe {
        self.owner.board().universe()
    }
}

pub(crate) fn document(pattern: &Pattern, engine: &str) -> Result<Document> {
    let engine = EngineKind::parse(engine)?;
    Ok(pattern.stored.clone().map_or_else(|| Document::new(pattern.read.clone(), engine), |stored| stored.on(engine)))
}

#[wasm_bindgen]
impl Board {
    /// `present` is the cells of a later generation to go on from, if they are known.
    #[wasm_bindgen(constructor)]
    pub fn new(
        id: String,
        pattern: &Pattern,
        engine: &str,
        memory_limit: usize,
        present: Option<Pattern>,
    ) -> Result<Board> {
        let present = present.map(|present| present.read.snapshot);
        let board = quadlife_editor::Board::new(document(pattern, engine)?, present, Past::Forgotten, memory_limit)?;
        Ok(Self::of(Plain { board, id }))
    }

    pub fn open(&mut self, gesture: u32, id: String, pattern: &Pattern, engine: &str) -> Result<()> {
        Ok(self.owner.open(gesture, id, document(pattern, engine)?)?)
    }

    /// `path` is x and y in turn. Without `alive`, the path gets the opposite of its first cell. Returns what it got.
    pub fn draw(&mut self, gesture: u32, path: &[f64], alive: Option<bool>, pen: Option<u16>) -> Result<bool> {
        let cell = |point: &[f64]| Ok((coordinate(point[0])?, coordinate(point[1])?));
        let path: Vec<_> = path.chunks_exact(2).map(cell).collect::<Result<_>>()?;
        let pen = match pen {
            None => Pen::Plain,
            Some(MARKER) => Pen::Marker,
            Some(state) => Pen::State(state as u8),
        };
        let is_bare = |&(x, y): &(i64, i64)| !pen.has_inked(self.universe().state(x, y), self.universe().rule());
        let alive = alive.unwrap_or_else(|| path.first().is_some_and(is_bare));
        self.owner.change(gesture, Change::Draw { path, pen, alive })?;
        Ok(alive)
    }

    /// Changes both or neither. Returns a notice, if there is one.
    pub fn configure(&mut self, gesture: u32, rule: Option<String>, engine: Option<String>) -> Result<Option<String>> {
        let rule = rule.map(|rule| self.universe().rule().parse_after(&rule)).transpose()?;
        let engine = engine.as_deref().map(EngineKind::parse).transpose()?;
        Ok(self.owner.change(gesture, Change::Configure { rule, engine })?)
    }

    /// Works towards `goal` for about `millis`, and says whether it is there, or has been stopped by a check.
    pub fn seek(&mut self, gesture: u32, goal: u64, millis: f64) -> Result<bool> {
        clock::work_for(millis, &mut |budget| Ok(self.owner.seek(gesture, goal, budget)? == Progress::Arrived))?;
        Ok(self.generation() == goal || self.owner.board().difference().is_some())
    }

    /// Runs on the engine that an overlay or slow motion needs, if the document allows that, and beside a reference if
    /// `is_checked`.
    pub fn watch(&mut self, overlay: Option<String>, is_slow: bool, is_checked: bool) -> Result<()> {
        let overlay = overlay.as_deref().map(Overlay::parse).transpose()?;
        Ok(self.owner.watch(Watch { overlay, is_slow }, is_checked)?)
    }

    pub fn generation(&self) -> u64 {
        self.owner.board().generation()
    }

    pub fn population(&mut self) -> u128 {
        self.owner.population()
    }

    pub fn revision(&self) -> u32 {
        self.owner.board().revision()
    }

    pub fn status(&mut self) -> Ts<Status> {
        let (population, board) = (self.owner.population(), self.owner.board());
        let (rule, stats) = (board.universe().rule(), board.universe().stats());
        to_js(Status {
            id: self.owner.id().into(),
            revision: board.revision(),
            generation: board.generation(),
            population,
            start: board.start(),
            earliest: board.earliest(),
            rule: rule.to_string(),
            states: rule.states(),
            is_history: rule.is_history(),
            grid: rule.grid().is_bounded().then(|| rule.grid().area().into()),
            engine: board.engine().name(),
            working: stats.working.name(),
            counters: stats.into(),
            overlay_fault: board.overlay_fault(),
        })
    }

    pub fn name(&self) -> Option<String> {
        self.owner.board().caption().about().name.clone()
    }

    /// With `is_live`, History's trail and marks are left out.
    pub fn bounds(&self, is_live: bool) -> Option<Ts<Rect>> {
        let universe = self.universe();
        let live = (is_live && universe.rule().is_history()).then(|| universe.snapshot().ok()?.live().bounds());
        live.flatten().or_else(|| universe.bounds()).map(|bounds| to_js(bounds.into()))
    }

    #[wasm_bindgen(js_name = readCells)]
    pub fn read_cells(&mut self, x: f64, y: f64, width: f64, height: f64, shrink: u32) -> Result<Ts<Lent>> {
        Lent::of(&self.universe().read(visible_area(x, y, width, height), shrink)?, &mut self.quads)
    }

    /// How the document's texts differ from those of the last call. With `is_whole`, or after a failure, it gives all.
    pub fn changes(&mut self, is_whole: bool) -> Result<Ts<Changes>> {
        let (before, document) = (self.written.take().filter(|_| !is_whole), self.owner.board().document());
        let quadlife_editor::Changes { length, texts } = document.changes_since(before.as_ref())?;
        self.written = Some(document.clone());
        Ok(to_js(Changes {
            length: length as u32,
            texts: texts.into_iter().map(|(at, text)| (at as u32, text)).collect(),
        }))
    }

    /// The present cells, as macrocell.
    #[wasm_bindgen(js_name = savePresent)]
    pub fn save_present(&mut self) -> Result<String> {
        Ok(quadlife_formats::write_macrocell(&self.owner.present()?, &Default::default())?)
    }
}
