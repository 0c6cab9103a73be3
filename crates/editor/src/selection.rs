use quadlife_core::rule::history;
use quadlife_core::tree::Blend;
use quadlife_core::{Cells, Rect, Result, Rule, Snapshot, Symmetry, Tree};

/// What a floating selection does to the cells beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    Or,
    Copy,
    Xor,
    And,
}

/// A rectangle of the board, taken apart from the rest as two layers.
///
/// The board always has the cells of both. But while a selection floats, moving it over other cells and off again
/// leaves those cells where they were.
#[derive(Clone, PartialEq)]
pub struct Layers {
    pub area: Rect,
    pub floating: Cells,
    pub beneath: Cells,
    pub mode: PasteMode,
}

impl Layers {
    /// Lifts the cells that are in `area`.
    pub fn lift(cells: &Cells, area: Rect) -> Result<Self> {
        let floating = cells.cropped(area)?;
        Ok(Self { area, beneath: cells.without(floating.occupied())?, floating, mode: PasteMode::Or })
    }

    pub fn flattened(&self, rule: &Rule) -> Result<Cells> {
        let Self { floating, beneath, area, .. } = self;
        let covered = || beneath.occupied().cropped(*area);
        match self.mode {
            PasteMode::Or => self.laid_over(rule),
            PasteMode::Copy => beneath.without(&covered()?)?.under(floating),
            PasteMode::Xor => beneath.without(floating.occupied())?.under(&floating.without(beneath.live(rule))?),
            PasteMode::And => beneath.without(&covered()?.blended(floating.occupied(), Blend::Without)?),
        }
    }

    fn laid_over(&self, rule: &Rule) -> Result<Cells> {
        if !rule.is_history() {
            return self.beneath.under(&self.floating);
        }
        // A trail or a mark is an empty cell, and must not wipe out a live one.
        let solid = self.floating.live(rule).blended(&self.floating.in_state(history::BOUNDARY)?, Blend::Union)?;
        self.beneath.under(&self.floating.without(&self.beneath.live(rule).blended(&solid, Blend::Without)?)?)
    }

    pub fn moved(self, dx: i64, dy: i64) -> Result<Self> {
        Ok(Self { area: self.area.moved(dx, dy), floating: self.floating.moved(dx, dy)?, ..self })
    }

    /// With other floating cells, and an area that holds them.
    pub fn holding(self, floating: Cells) -> Self {
        let grown = |bounds: Rect| if bounds.overlaps(self.area) { bounds.union(self.area) } else { bounds };
        Self { area: floating.bounds().map_or(self.area, grown), floating, ..self }
    }

    /// About its middle.
    pub fn turned(self, symmetry: Symmetry) -> Result<Self> {
        let Rect { west, north, east, south } = self.area;
        let (width, height) = (self.area.width(), self.area.height());
        // Rounding towards zero, so that a turn and its opposite cancel.
        let slack = (width - height) / 2;
        let area = if symmetry.swap_axes { Rect::new(west + slack, north - slack, height, width) } else { self.area };
        // A tree turns about the origin, so see where that takes two opposite corners, and move them back.
        let (a, b) = (symmetry.apply(west, north, -1), symmetry.apply(east - 1, south - 1, -1));
        let floating = self.floating.turned(symmetry)?.moved(area.west - a.0.min(b.0), area.north - a.1.min(b.1))?;
        Ok(Self { area, floating, ..self })
    }
}

#[derive(Clone, Default)]
pub enum Selection {
    #[default]
    None,
    /// Whatever cells lie in this rectangle.
    Area(Rect),
    /// It has been moved or placed, and not yet dropped.
    Floating(Box<Layers>),
}

impl Selection {
    pub fn of(area: Option<Rect>) -> Self {
        area.filter(|area| !area.is_empty()).map_or(Self::None, Self::Area)
    }

    /// The cells that are seen in `area`. Where that reaches across a joined edge they lie on both sides of the grid, so
    /// they float, apart from whatever lies between them.
    pub fn across_edges(area: Rect, board: &Snapshot) -> Result<Self> {
        let grid = board.rule.grid();
        if grid.area().covers(area) {
            return Ok(Self::of(Some(area)));
        }
        let mut floating = Cells::default();
        for source in grid.laps().cells().map(|laps| grid.source_of(area, laps)).filter(|source| !source.is_empty()) {
            floating = floating.under(&board.cells.cropped(source)?)?;
        }
        let (area, beneath) = (floating.bounds().unwrap_or(area), board.cells.without(floating.occupied())?);
        Ok(Self::Floating(Box::new(Layers { area, floating, beneath, mode: PasteMode::Or })))
    }

    pub fn area(&self) -> Option<Rect> {
        match self {
            Self::None => None,
            Self::Area(area) => Some(*area),
            Self::Floating(layers) => Some(layers.area),
        }
    }

    /// The trees that it keeps alive.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        let layers = if let Self::Floating(layers) = self { Some(layers) } else { None };
        layers.into_iter().flat_map(|layers| layers.floating.trees().chain(layers.beneath.trees()))
    }
}
