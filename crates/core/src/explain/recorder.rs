//! Taking an engine's notes down as substeps.

use std::panic::Location;

use super::{Diagram, Explanation, Extent, Settled, Substep, Tag, Tone, Wanted};
use crate::{Budget, Rect, Rule};

/// An engine is given this much work to explain a step: about a second's.
const MOST_WORK: u64 = 1 << 21;

/// For each substep that may be kept, so may this many settled cells. A jump of `gosper` can settle billions.
const CELLS_FOR_EACH_SUBSTEP: usize = 16;

/// Whoever watches an engine step. `Teller` is what a note is given to write with.
pub(crate) trait Observer<Teller = Recorder> {
    /// Tells of the line above this call. `tell` is called only if somebody is watching.
    #[track_caller]
    fn note(&mut self, tell: impl FnOnce(&mut Teller));
}

/// The observer of an ordinary run.
pub(crate) struct Unobserved;

impl<Teller> Observer<Teller> for Unobserved {
    #[inline(always)]
    fn note(&mut self, _: impl FnOnce(&mut Teller)) {}
}

impl<Teller: AsMut<Recorder>> Observer<Teller> for Teller {
    fn note(&mut self, tell: impl FnOnce(&mut Teller)) {
        self.as_mut().source = Location::caller();
        tell(self);
    }
}

/// Keeps the substeps that are wanted. It also hides a bounded grid's margin, which engines take for part of the board.
pub struct Recorder {
    wanted: Wanted,
    rule: Rule,
    /// The board's, which on a bounded grid may be ahead of its engine's.
    generation: u64,
    /// Where the note in hand stands.
    source: &'static Location<'static>,
    /// The place of the latest substep at each depth, whether or not it was kept.
    places: Vec<Rect>,
    substeps: Vec<Substep>,
    extent: Extent,
    /// How many more settled cells may be listed. `None` once a substep has had to go without its own.
    cells_left: Option<usize>,
}

impl AsMut<Self> for Recorder {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Recorder {
    pub(crate) fn new(wanted: Wanted, rule: Rule, generation: u64) -> Self {
        let (source, extent) = (Location::caller(), Extent::Whole);
        let cells_left = Some(wanted.most.saturating_mul(CELLS_FOR_EACH_SUBSTEP));
        Self { wanted, rule, generation, source, places: Vec::new(), substeps: Vec::new(), extent, cells_left }
    }

    /// The work that an engine may spend on its step.
    pub(crate) fn budget() -> Budget {
        Budget::new(MOST_WORK)
    }

    /// The place of the latest substep at this depth. Code that steps one block need not know where that lies.
    pub(crate) fn place(&self, depth: u32) -> Rect {
        self.places[depth as usize]
    }

    /// Starts a substep, unless it is not wanted.
    pub(crate) fn begin(&mut self, kind: &'static str, depth: u32, place: Rect) -> Option<Draft<'_>> {
        self.places.resize(depth as usize, place);
        self.places.push(place);
        if self.is_full() && self.extent == Extent::Whole {
            self.narrow();
        }
        if self.extent == Extent::Cut || !place.overlaps(self.area()) {
            return None;
        }
        if self.is_full() {
            self.extent = Extent::Cut;
            return None;
        }
        self.substeps.push(Substep {
            kind,
            text: String::new(),
            depth,
            place,
            reads: Vec::new(),
            settled: None,
            file: self.source.file(),
            line: self.source.line() - 1,
            is_dull: false,
            tags: Vec::new(),
            diagram: Diagram::Unchanged,
        });
        Some(Draft(self))
    }

    fn is_full(&self) -> bool {
        self.substeps.len() >= self.wanted.most
    }

    /// Where substeps are still kept from.
    fn area(&self) -> Rect {
        let narrowed = self.wanted.area.filter(|_| self.extent != Extent::Whole);
        self.rule.grid().area().intersection(narrowed.unwrap_or(Rect::EVERYWHERE))
    }

    /// Gives up on the whole board, and drops what lies outside the wanted area.
    fn narrow(&mut self) {
        self.extent = Extent::InArea;
        let area = self.area();
        self.substeps.retain(|substep| substep.place.overlaps(area));
    }

    /// `has_arrived` is false if the engine's budget ran out.
    pub(crate) fn finish(self, has_arrived: bool) -> Explanation {
        let extent = if has_arrived { self.extent } else { Extent::Cut };
        Explanation { substeps: self.substeps, extent, has_all_cells: self.cells_left.is_some(), nodes: Vec::new() }
    }
}

/// The substep that was last begun.
pub(crate) struct Draft<'a>(&'a mut Recorder);

impl Draft<'_> {
    fn substep(&mut self) -> &mut Substep {
        self.0.substeps.last_mut().expect("a draft is made only for a substep that was kept")
    }

    pub fn rule(&self) -> &Rule {
        &self.0.rule
    }

    /// A cell, as a sentence names it.
    pub fn name(&self, (x, y): (i64, i64)) -> String {
        let is_in_margin = !self.rule().grid().area().contains(x, y);
        format!(
            "({x}, {y}){}",
            if is_in_margin { ", in a margin past the edge that is cleared afterwards," } else { "" }
        )
    }

    pub fn says(&mut self, text: String) -> &mut Self {
        self.substep().text = text;
        self
    }

    /// What lies past a joined edge is read from the other side of the grid.
    pub fn reads(&mut self, area: Rect) -> &mut Self {
        let grid = *self.0.rule.grid();
        let parts = grid.laps().cells().map(|laps| grid.source_of(area, laps));
        self.substep().reads.extend(parts.filter(|part| !part.is_empty()));
        self
    }

    /// It has decided every cell of `area` for the next generation. `lives` is asked about each, from the area's corner.
    pub fn settles(&mut self, area: Rect, lives: &dyn Fn(i64, i64) -> bool) -> &mut Self {
        self.settles_after(1, area, &mut area.cells().filter(|&(x, y)| lives(x - area.west, y - area.north)))
    }

    /// As `settles`, for so many generations ahead, and with a list of the cells that live.
    pub fn settles_after(&mut self, ahead: u64, area: Rect, live: &mut dyn Iterator<Item = (i64, i64)>) -> &mut Self {
        let (area, room) = (area.intersection(self.0.rule.grid().area()), self.0.cells_left.unwrap_or(0));
        let cells: Vec<_> = live.filter(|&(x, y)| area.contains(x, y)).take(room + 1).collect();
        self.0.cells_left = self.0.cells_left.and_then(|left| left.checked_sub(cells.len()));
        if cells.len() <= room && !area.is_empty() {
            self.substep().settled = Some(Settled { area, generation: self.0.generation + ahead, cells });
        }
        self
    }

    pub fn dull_if(&mut self, is_dull: bool) -> &mut Self {
        self.substep().is_dull = is_dull;
        self
    }

    /// Tags an area for this substep alone.
    pub fn tags(&mut self, area: Rect, text: String, tone: Tone) -> &mut Self {
        self.substep().tags.push(Tag { area, text, tone, stays: false });
        self
    }

    /// Tags an area from now on.
    pub fn leaves_tag(&mut self, area: Rect, text: String, tone: Tone) -> &mut Self {
        self.substep().tags.push(Tag { area, text, tone, stays: true });
        self
    }

    pub fn shows(&mut self, diagram: Diagram) -> &mut Self {
        self.substep().diagram = diagram;
        self
    }
}
