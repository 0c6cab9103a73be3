//! The overlays' data, for the area that can be seen. `undefined` means too much to show.
//!
//! Places are given from the corner of that area. Far from the origin, a JavaScript number cannot tell one cell's own
//! coordinate from its neighbour's. An area comes as x, y, width and height, and a cell as x and y.

use quadlife_core::Overlay;
use quadlife_core::limits::WORLD;
use quadlife_insight::overlays::{classics, neighbours, nibbles, regions, streams, tracks, tree};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::records::{Node, Ship, Stored, Tile, WILL_STEP};
use crate::Board;
use crate::convert::{LifeError, Result, visible_area};
use crate::shapes::{Lent, Rect, shapes, to_js};

shapes! {
    /// What the inspector says about one place.
    pub struct Inspection {
        title: String,
        verdict: String,
        /// Labels and their values.
        rows: Vec<(String, String)>,
        /// For rows of nibbles: the one under the probe.
        column: Option<u8>,
    }
}

/// What can be seen.
struct Seen {
    /// As it was asked for. It may reach beyond the world.
    asked: Rect,
    area: quadlife_core::Rect,
}

impl Seen {
    fn new(area: &[f64]) -> Result<Self> {
        let &[x, y, width, height] = area else { return Err(wrong_length()) };
        let asked = Rect { x, y, width, height };
        Ok(Self { area: visible_area(asked.x, asked.y, asked.width, asked.height), asked })
    }

    fn measure(&self, rect: quadlife_core::Rect) -> Rect {
        let from = |corner: f64, cell: i64| (i128::from(cell) - corner as i128) as f64;
        Rect { x: from(self.asked.x, rect.west), y: from(self.asked.y, rect.north), ..rect.into() }
    }
}

fn wrong_length() -> LifeError {
    quadlife_core::Error::new(quadlife_core::Code::Argument, "an area is four numbers, and a cell is two").into()
}

/// `None` beyond the world.
fn cell_at(point: &[f64]) -> Result<Option<(i64, i64)>> {
    let &[x, y] = point else { return Err(wrong_length()) };
    Ok(Some((x as i64, y as i64)).filter(|&(x, y)| WORLD.contains(x, y)))
}

#[wasm_bindgen]
impl Board {
    /// `Tile` records.
    pub fn tiles(&self, area: &[f64]) -> Result<Option<Vec<f64>>> {
        let seen = Seen::new(area)?;
        let record = |tile: regions::Tile| {
            let Rect { x, y, width: side, .. } = seen.measure(tile.square);
            let [nw, ne, sw, se] = tile.quads.map_or([0.0; 4], |quads| {
                quads.map(|quad| f64::from(u16::from(quad.state.0) + if quad.will_step { WILL_STEP } else { 0 }))
            });
            let (list, quads) = (f64::from(tile.list as u8), tile.quads.is_some().into());
            Tile { x, y, side, list, quads, nw, ne, sw, se }.numbers()
        };
        Ok(regions::tiles(self.universe(), seen.area).map(|tiles| tiles.into_iter().flat_map(record).collect()))
    }

    /// `Node` records. The root comes first, and the `finest` level last.
    pub fn nodes(&self, area: &[f64], finest: u32, colours: usize) -> Result<Vec<f64>> {
        let seen = Seen::new(area)?;
        let places = tree::places(self.universe(), seen.area, finest);
        let labels = tree::labels(&places, colours);
        // Measured from a corner that is far away, a near side would be rounded.
        let near = seen.area.grown(seen.area.width().max(seen.area.height()));
        let record = |place: &tree::Place| {
            let Rect { x, y, width, height } = seen.measure(place.square.intersection(near));
            let label = labels.get(&place.id).copied().unwrap_or_default();
            let (number, colour) = (label.number as f64, label.colour.map_or(0.0, |colour| colour as f64 + 1.0));
            Node { x, y, width, height, level: place.square.width().ilog2().into(), number, colour }.numbers()
        };
        Ok(places.iter().filter(|place| place.square.overlaps(seen.area)).flat_map(record).collect())
    }

    /// The sixteen final sums of the word that holds a cell, west first. A cell outside the grid has -1.
    pub fn sums(&self, cell: &[f64]) -> Result<Option<Vec<i8>>> {
        let sums = cell_at(cell)?.and_then(|(x, y)| nibbles::sums(self.universe(), x, y));
        Ok(sums.map(|sums| sums.map(|sum| sum.map_or(-1, |sum| sum as i8)).into()))
    }

    /// A byte for each cell: its live neighbours, plus `ALIVE` and `ALIVE_NEXT` where they hold.
    pub fn neighbours(&self, area: &[f64]) -> Result<Option<Vec<u8>>> {
        let Seen { asked: Rect { x, y, width, height }, area } = Seen::new(area)?;
        // The rows must be as long as was asked, even where they cross the end of the world.
        let whole = quadlife_core::Rect::new(x as i64, y as i64, width as i64, height as i64);
        Ok(if area.is_empty() { Some(Vec::new()) } else { neighbours::census(self.universe(), whole)? })
    }

    /// `Stored` records.
    pub fn stored(&self, area: &[f64]) -> Result<Option<Vec<f64>>> {
        let seen = Seen::new(area)?;
        let record = |((x, y), classics::Stored { is_alive, is_visited, count, change }): ((i64, i64), _)| {
            let (place, Rect { x, y, .. }) =
                (x.rem_euclid(3) as f64, seen.measure(quadlife_core::Rect::square(x, y, 1)));
            let (alive, visited) = (is_alive.into(), is_visited.into());
            Stored { x, y, alive, visited, count: count.into(), change: change.into(), place }.numbers()
        };
        // A triplet's frame may start two cells out of view.
        Ok(classics::stored(self.universe(), seen.area.grown(2))
            .map(|cells| cells.into_iter().flat_map(record).collect()))
    }

    /// As `readCells`, but only the cells of StreamLife's second tree.
    #[wasm_bindgen(js_name = readBackward)]
    pub fn read_backward(&mut self, x: f64, y: f64, width: f64, height: f64, shrink: u32) -> Result<Ts<Lent>> {
        Lent::of(&streams::backward(self.universe(), visible_area(x, y, width, height), shrink)?, &mut self.quads)
    }

    /// `Ship` records.
    pub fn ships(&mut self, area: &[f64]) -> Result<Option<Vec<f64>>> {
        let seen = Seen::new(area)?;
        let record = |ship: tracks::Ship| {
            let Rect { x, y, width, height } = seen.measure(ship.bounds);
            let (dx, dy, plotted) = (ship.motion.dx as f64, ship.motion.dy as f64, ship.is_plotted.into());
            let periods =
                ship.stops_after.map_or(f64::INFINITY, |generations| generations as f64 / ship.period() as f64);
            Ship { x, y, width, height, dx, dy, periods, plotted }.numbers()
        };
        let ships = self.tracker.ships(self.owner.board().universe(), seen.area)?;
        Ok(ships.map(|ships| ships.into_iter().flat_map(record).collect()))
    }

    /// `finest` is for `tree`, and `forecast` for `tracks`.
    pub fn inspect(
        &mut self,
        overlay: &str,
        cell: &[f64],
        area: &[f64],
        finest: u32,
        forecast: u64,
    ) -> Result<Ts<Inspection>> {
        let (universe, overlay, area) =
            (self.owner.board().universe(), Overlay::parse(overlay)?, Seen::new(area)?.area);
        let Some((x, y)) = cell_at(cell)? else {
            let verdict = "No cell can lie this far out.".into();
            return Ok(to_js(Inspection { title: String::new(), verdict, rows: Vec::new(), column: None }));
        };
        let quadlife_insight::Inspection { title, rows, verdict } = match overlay {
            Overlay::Candidates | Overlay::Bytes | Overlay::Triplets => classics::inspect(universe, x, y),
            // Its engine is asked directly.
            Overlay::Own => Default::default(),
            Overlay::Streams => streams::inspect(universe, x, y)?,
            Overlay::Regions => regions::inspect(universe, x, y),
            Overlay::Nibbles => nibbles::inspect(universe, x, y),
            Overlay::Tree => tree::inspect(universe, x, y, area, finest),
            Overlay::Tracks => self.tracker.inspect(universe, (x, y), area, forecast)?,
            Overlay::Neighbours | Overlay::Changes => neighbours::inspect(universe, x, y)?,
        };
        let column = (overlay == Overlay::Nibbles).then_some(x.rem_euclid(16) as u8);
        Ok(to_js(Inspection { title, verdict, rows, column }))
    }
}
