//! Working on the selection, and on the cells in hand.

use quadlife_core::rule::cell;
use quadlife_core::{Cells, Code, Error, Rect, Result, Snapshot, Symmetry};
use quadlife_formats::{Pattern, changes_by_rule};

use super::{Editor, Gesture};
use crate::Change;
use crate::selection::{Layers, Selection};

/// Cells in hand, which are not yet part of the board.
pub struct Held {
    /// A pattern has its middle at the origin, and a lifted selection its corner.
    pub cells: Cells,
    pub is_lifted: bool,
}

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
        let rule = self.board.universe().rule().unbounded();
        Ok(Snapshot { cells: floating.moved(-area.west, -area.north)?, rule, generation: 0 })
    }

    /// The selection, or else the whole pattern, apart from the rest.
    fn layers(&mut self) -> Result<Layers> {
        if let Selection::Floating(layers) = &self.selection {
            return Ok(layers.clone());
        }
        let cells = self.board.present()?.cells;
        Layers::lift(&cells, self.selection().or(cells.bounds()).unwrap_or(Rect::square(0, 0, 0)))
    }

    pub(super) fn rework(&mut self, gesture: Gesture, make: impl FnOnce(Layers) -> Result<Layers>) -> Result<()> {
        let layers = make(self.layers()?)?;
        self.change(gesture, Change::Cells(layers.flattened(self.board.universe().rule())?))?;
        if self.selection().is_some() {
            self.selection = Selection::Floating(layers);
        }
        Ok(())
    }

    pub(super) fn turn(&mut self, gesture: Gesture, symmetry: Symmetry) -> Result<()> {
        let is_hexagonal = self.board.universe().rule().neighbours() == cell::HEXAGONAL;
        let symmetry = if is_hexagonal { among_hexagons(symmetry) } else { symmetry };
        match &mut self.held {
            Some(held) => held.cells = held.cells.turned(symmetry)?.centred()?,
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
        self.held = Some(Held { cells: held.cells.centred()?, is_lifted: false });
        self.selection = Selection::None;
        warnings.extend(changes_by_rule(&snapshot, &held));
        if its.without_history() != ours.without_history() {
            warnings.push(format!("this pattern is for {its}, and the board runs {ours}: “Open alone” keeps its rule"));
        }
        Ok((!warnings.is_empty()).then(|| warnings.join("\n")))
    }

    pub(super) fn place(&mut self, gesture: Gesture, x: i64, y: i64) -> Result<()> {
        let Some(held) = &self.held else { return Ok(()) };
        let floating = held.cells.moved(x, y)?;
        let Some(area) = floating.bounds() else { return Ok(()) };
        let layers = Layers { area, floating, beneath: self.board.present()?.cells };
        self.change(gesture, Change::Cells(layers.flattened(self.board.universe().rule())?))?;
        (self.held, self.selection) = (None, Selection::Floating(layers));
        Ok(())
    }
}
