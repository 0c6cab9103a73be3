//! Working on the selection, and on the cells in hand.

use quadlife_core::{Cells, Code, Error, Rect, Result, Snapshot};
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
        self.change(gesture, Change::Cells(layers.flattened()?))?;
        if self.selection().is_some() {
            self.selection = Selection::Floating(layers);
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
            return Err(Error::new(Code::Argument, "that pattern has no live cells to place"));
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
        self.change(gesture, Change::Cells(layers.flattened()?))?;
        (self.held, self.selection) = (None, Selection::Floating(layers));
        Ok(())
    }
}
