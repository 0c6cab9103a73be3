//! The overlays' data, for the area that can be seen. `undefined` means too much to show.

use quadlife_core::Overlay;
use quadlife_insight::{neighbours, nibbles, regions, tracks, tree};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::records::{Node, Ship, Tile, WILL_STEP};
use crate::Board;
use crate::convert::{Result, read, visible_area};
use crate::shapes::{Point, Rect, shapes, to_js};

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

fn seen(area: Ts<Rect>) -> Result<quadlife_core::Rect> {
    let Rect { x, y, width, height } = read(&area)?;
    Ok(visible_area(x, y, width, height))
}

fn cell_at(point: Ts<Point>) -> Result<(i64, i64)> {
    let Point { x, y } = read(&point)?;
    let cell = visible_area(x, y, 1.0, 1.0);
    Ok((cell.west, cell.north))
}

#[wasm_bindgen]
impl Board {
    /// `Tile` records.
    pub fn tiles(&self, area: Ts<Rect>) -> Result<Option<Vec<f64>>> {
        let record = |tile: regions::Tile| {
            let Rect { x, y, width: side, .. } = tile.square.into();
            let [nw, ne, sw, se] = tile.quads.map_or([0.0; 4], |quads| {
                quads.map(|quad| f64::from(u16::from(quad.state.0) + if quad.will_step { WILL_STEP } else { 0 }))
            });
            let (list, quads) = (f64::from(tile.list as u8), tile.quads.is_some().into());
            Tile { x, y, side, list, quads, nw, ne, sw, se }.numbers()
        };
        Ok(regions::tiles(self.universe(), seen(area)?).map(|tiles| tiles.into_iter().flat_map(record).collect()))
    }

    /// `Node` records. The root comes first, and the `finest` level last.
    pub fn nodes(&self, area: Ts<Rect>, finest: u32) -> Result<Vec<f64>> {
        let record = |place: tree::Place| {
            let Rect { x, y, width: side, .. } = place.square.into();
            Node { x, y, side, id: place.id.into() }.numbers()
        };
        Ok(tree::places(self.universe(), seen(area)?, finest).into_iter().flat_map(record).collect())
    }

    /// The sixteen final sums of the word that holds a cell, west first.
    pub fn sums(&self, cell: Ts<Point>) -> Result<Option<Vec<u8>>> {
        let (x, y) = cell_at(cell)?;
        let working = nibbles::working(self.universe(), x, y);
        Ok(working.map(|working| (0..16).map(|i| (working.sums[7] << (4 * i) >> 60) as u8).collect()))
    }

    /// A byte for each cell: its live neighbours, plus `ALIVE` and `ALIVE_NEXT` where they hold.
    pub fn neighbours(&self, area: Ts<Rect>) -> Result<Option<Vec<u8>>> {
        Ok(neighbours::census(self.universe(), seen(area)?)?)
    }

    /// `Ship` records.
    pub fn ships(&mut self, area: Ts<Rect>) -> Result<Option<Vec<f64>>> {
        let record = |ship: tracks::Ship| {
            let Rect { x, y, width, height } = ship.bounds.into();
            Ship { x, y, width, height, dx: ship.motion.dx as f64, dy: ship.motion.dy as f64 }.numbers()
        };
        let ships = self.tracker.ships(self.owner.board().universe(), seen(area)?)?;
        Ok(ships.map(|ships| ships.into_iter().flat_map(record).collect()))
    }

    /// `finest` is for `tree`, and `forecast` for `tracks`.
    pub fn inspect(
        &mut self,
        overlay: &str,
        cell: Ts<Point>,
        area: Ts<Rect>,
        finest: u32,
        forecast: u64,
    ) -> Result<Ts<Inspection>> {
        let (universe, overlay, (x, y), area) =
            (self.owner.board().universe(), Overlay::parse(overlay)?, cell_at(cell)?, seen(area)?);
        let quadlife_insight::Inspection { title, rows, verdict } = match overlay {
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
