//! Working on the selection, and on the cells in hand.

use quadlife_core::rule::cell;
use quadlife_core::{
    Budget, Cells, Code, EngineKind, Error, Options, Progress, Rect, Result, Snapshot, Symmetry, Universe,
};
use quadlife_formats::{Pattern, changes_by_rule};

use super::{Editor, Gesture, Held};
use crate::Change;
use crate::selection::{Layers, PasteMode, Selection};

/// What stands in for a square's turn in a hexagonal rule, which has no north-east or south-west neighbour. Only a
/// half turn and the mirrors along the diagonals keep that so.
fn among_hexagons(symmetry: Symmetry) -> Symmetry {
    match symmetry {
        Symmetry { mirror_x, mirror_y, .. } if mirror_x == mirror_y => symmetry,
        Symmetry { swap_axes: true, .. } => Symmetry { swap_axes: false, mirror_x: true, mirror_y: true },
        Symmetry { mirror_y, .. } => Symmetry { swap_axes: true, mirror_x: mirror_y, mirror_y },
    }
}

impl Editor {
    /// The selection, or else the whole pattern, with its corner at the origin.
    pub fn copy(&mut self) -> Result<Snapshot> {
        let Layers { area, floating, .. } = self.layers()?;
        let (cells, rule) = (floating.moved(-area.west, -area.north)?, self.board.universe().rule().unbounded());
        self.last_copy = Some((floating, area));
        Ok(Snapshot { cells, rule, generation: 0 })
    }

    /// The selection, or else the whole pattern, alone and where it is.
    pub fn selected(&mut self) -> Result<Snapshot> {
        let (Layers { area, floating, mode, .. }, now) = (self.layers()?, self.board.present()?);
        // In these modes, some of the floating cells may not be on the board.
        let is_masked = matches!(mode, PasteMode::Xor | PasteMode::And);
        Ok(Snapshot { cells: if is_masked { now.cells.cropped(area)? } else { floating }, ..now })
    }

    /// The selection's area, grown to hold the larger phases of what it has selected.
    /// A side that cells keep leaving by, as a gun's gliders do, stays where it is.
    pub fn selection_with_phases(&mut self) -> Result<Rect> {
        /// Few oscillators swell by more cells than this on a side, or take longer to show it.
        const MOST_SWELLING: i64 = 8;
        const GENERATIONS: u64 = 256;
        let (area, cells) = (self.layers()?.area, self.selected()?);
        let options = Options { engine: EngineKind::Auto, ..self.board.universe().options() };
        let (mut alone, mut budget, mut swept) = (Universe::new(&cells, options)?, Budget::new(1 << 23), area);
        for goal in (1..=GENERATIONS).map(|ahead| cells.generation.saturating_add(ahead)) {
            if !matches!(alone.advance_to(goal, &mut budget), Ok(Progress::Arrived)) {
                break;
            }
            swept = alone.bounds().map_or(swept, |bounds| swept.union(bounds));
        }
        let side = |own: i64, reached: i64| if (own - reached).abs() <= MOST_SWELLING { reached } else { own };
        Ok(Rect {
            west: side(area.west, swept.west),
            north: side(area.north, swept.north),
            east: side(area.east, swept.east),
            south: side(area.south, swept.south),
        })
    }

    /// The pattern in hand, or else the cells that move with the selection.
    pub fn subject(&mut self) -> Result<Snapshot> {
        let Some(held) = self.held.as_ref().filter(|held| !held.is_lifted) else {
            return Ok(Snapshot { cells: self.layers()?.floating, ..self.board.present()? });
        };
        let (rule, generation) = (self.board.universe().rule().unbounded(), self.board.generation());
        Ok(Snapshot { cells: held.cells.clone(), rule, generation })
    }

    /// The board as it would be with the cells in hand put down `at` a place. With none in hand, as it is.
    pub fn arranged(&mut self, at: Option<(i64, i64)>) -> Result<Layers> {
        let Some((held, (x, y))) = self.held.as_ref().zip(at) else { return self.layers() };
        if held.is_lifted {
            let (dx, dy) = (x - held.home.0, y - held.home.1);
            return self.layers()?.moved(dx, dy);
        }
        let (area, mode) = (held.area(self.paste_mode).unwrap_or(Rect::square(0, 0, 0)), self.paste_mode);
        Layers { area, floating: held.cells.clone(), beneath: self.board.present()?.cells, mode }.moved(x, y)
    }

    /// The selection, or else the whole pattern, apart from the rest.
    pub(super) fn layers(&mut self) -> Result<Layers> {
        if let Selection::Floating(layers) = &self.selection {
            return Ok(Layers::clone(layers));
        }
        let cells = self.board.present()?.cells;
        Layers::lift(&cells, self.selection().or(cells.bounds()).unwrap_or(Rect::square(0, 0, 0)))
    }

    pub(super) fn rework(&mut self, gesture: Gesture, make: impl FnOnce(Layers) -> Result<Layers>) -> Result<()> {
        let layers = make(self.layers()?)?;
        self.change(gesture, Change::Cells(layers.flattened(self.board.universe().rule())?))?;
        if self.selection().is_some() {
            self.selection = Selection::Floating(Box::new(layers));
        }
        Ok(())
    }

    pub(super) fn turn(&mut self, gesture: Gesture, symmetry: Symmetry) -> Result<()> {
        let is_hexagonal = self.board.universe().rule().neighbours() == cell::HEXAGONAL;
        let symmetry = if is_hexagonal { among_hexagons(symmetry) } else { symmetry };
        match &mut self.held {
            Some(held) => (held.cells, held.frame) = (held.cells.turned(symmetry)?.centred()?, None),
            None => self.rework(gesture, |layers| layers.turned(symmetry))?,
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, gesture: Gesture, density: f64, seed: u64) -> Result<()> {
        let universe = self.board.universe();
        let (grid, memory_limit) = (universe.rule().grid().area(), universe.options().memory_limit);
        self.rework(gesture, |layers| {
            let area = layers.area.intersection(grid);
            if area.area() > 1 << 28 {
                let message = "that selection is too large to fill: the most is 16,384 cells square";
                return Err(Error::new(Code::Limit, message));
            }
            Ok(Layers { floating: quadlife_core::soup(area, density, seed, memory_limit)?.into(), ..layers })
        })
    }

    pub(super) fn hold(&mut self, Pattern { snapshot, mut warnings, .. }: Pattern) -> Result<Option<String>> {
        let (its, ours) = (snapshot.rule.unbounded(), self.board.universe().rule().unbounded());
        let held = snapshot.with_rule(ours.clone())?;
        if held.cells.is_empty() {
            let why = if snapshot.cells.is_empty() { String::new() } else { format!(" in {ours}: it is for {its}") };
            return Err(Error::new(Code::Argument, format!("that pattern has no live cells to place{why}")));
        }
        // The clipboard's text does not say where on the board it came from.
        self.held = Some(match &self.last_copy {
            Some((cells, area)) if cells.centred()? == held.cells.centred()? => Held::pattern(cells, Some(*area))?,
            _ => Held::pattern(&held.cells, None)?,
        });
        self.selection = Selection::None;
        warnings.extend(changes_by_rule(&snapshot, &held));
        if its.without_history() != ours.without_history() {
            warnings.push(format!("this pattern is for {its}, and the board runs {ours}: “Open alone” keeps its rule"));
        }
        Ok((!warnings.is_empty()).then(|| warnings.join("\n")))
    }

    pub(super) fn place(&mut self, gesture: Gesture, at: Option<(i64, i64)>) -> Result<()> {
        if self.held.is_none() {
            return Ok(());
        }
        let layers = self.arranged(at)?;
        self.put_down(gesture, layers)
    }

    fn put_down(&mut self, gesture: Gesture, layers: Layers) -> Result<()> {
        self.change(gesture, Change::Cells(layers.flattened(self.board.universe().rule())?))?;
        (self.held, self.selection) = (None, Selection::Floating(Box::new(layers)));
        Ok(())
    }

    pub(super) fn replace(&mut self, gesture: Gesture, before: &Cells, after: Cells) -> Result<()> {
        let refuse = |message: &str| Err(Error::new(Code::Argument, message));
        if self.subject()?.cells != *before {
            return refuse("the cells changed meanwhile, so that was not done");
        }
        match self.held.as_mut().filter(|held| !held.is_lifted) {
            Some(_) if after.is_empty() => return refuse("nothing is left of that pattern by then"),
            Some(held) => (held.cells, held.frame) = (after, None),
            None => self.rework(gesture, |layers| Ok(layers.holding(after)))?,
        }
        Ok(())
    }

    pub(super) fn aim(
        &mut self,
        gesture: Gesture,
        at: Option<(i64, i64)>,
        offset: (i64, i64),
        phase: u8,
    ) -> Result<()> {
        let (layers, board) = (self.arranged(at)?.moved(offset.0, offset.1)?, self.board.universe());
        let ship = Snapshot { cells: layers.floating.clone(), rule: board.rule().unbounded(), generation: 0 };
        let mut flight = Universe::new(&ship.without_history(), Default::default())?;
        flight.step(phase.into())?;
        let floating = flight.snapshot()?.cells;
        let area = floating.bounds().unwrap_or(layers.area);
        self.put_down(gesture, Layers { area, floating, mode: PasteMode::Or, ..layers })
    }
}
