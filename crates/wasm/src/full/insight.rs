//! Overlays and `identify`. Marks cross as flat records of numbers; `undefined` means too many to show.

use quadlife_insight::{Identifier, Inspection, neighbours, nibbles, regions, tracks, tree};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, numbers, visible};
use crate::{Board, clock};

/// What looking at a board keeps between calls.
#[derive(Default)]
pub struct Watch {
    tracker: tracks::Tracker,
    identifier: Option<Identifier>,
}

#[wasm_bindgen]
impl Board {
    /// Records of eight: x, y, side, list, and for each Quad3 its state byte, plus 256 if it will be stepped.
    pub fn regions(&self, area: &[f64]) -> Option<Vec<f64>> {
        let mut records = Vec::new();
        for mark in regions::marks(self.inner.universe(), visible(area))? {
            records.extend_from_slice(&numbers(mark.square)[..3]);
            records.push(f64::from(mark.list as u8));
            records.extend(mark.quads.map_or([0.0; 4], |quads| {
                quads.map(|quad| f64::from(u16::from(quad.state.0) | u16::from(quad.will_step) << 8))
            }));
        }
        Some(records)
    }

    /// Records of four: x, y, side and id. The root comes first, and the finest level last.
    pub fn nodes(&self, area: &[f64], finest: u32) -> Vec<f64> {
        let marks = tree::marks(self.inner.universe(), visible(area), finest);
        marks
            .iter()
            .flat_map(|mark| {
                [mark.square.west, mark.square.north, mark.square.width(), mark.id.into()].map(|number| number as f64)
            })
            .collect()
    }

    /// The sixteen final sums of the word that holds a cell, west first.
    pub fn sums(&self, x: f64, y: f64) -> Option<Vec<u8>> {
        let cell = visible(&[x, y, 1.0, 1.0]);
        nibbles::working(self.inner.universe(), cell.west, cell.north)
            .map(|working| (0..16).map(|i| (working.sums[7] << (4 * i) >> 60) as u8).collect())
    }

    /// A byte for each cell: its live neighbours, plus 16 if it is alive, plus 32 if it will be.
    pub fn census(&self, area: &[f64]) -> Result<Option<Vec<u8>>> {
        Ok(neighbours::census(self.inner.universe(), visible(area))?)
    }

    /// Records of seven: x, y, width, height, dx, dy and period.
    pub fn ships(&mut self, area: &[f64]) -> Result<Option<Vec<f64>>> {
        let record = |ship: &tracks::Ship| {
            numbers(ship.bounds).into_iter().chain([ship.motion.dx as f64, ship.motion.dy as f64, ship.period() as f64])
        };
        Ok(self
            .watch
            .tracker
            .ships(self.inner.universe(), visible(area))?
            .map(|ships| ships.iter().flat_map(record).collect()))
    }

    /// The title, the verdict, and then labels and values in turn. `finest` is for `tree`, and `forecast` for `tracks`.
    pub fn inspect(
        &mut self,
        overlay: &str,
        x: f64,
        y: f64,
        area: &[f64],
        finest: u32,
        forecast: u64,
    ) -> Result<Vec<String>> {
        let (universe, area, cell) = (self.inner.universe(), visible(area), visible(&[x, y, 1.0, 1.0]));
        let (x, y) = (cell.west, cell.north);
        let Inspection { title, rows, verdict } = match overlay {
            "regions" => regions::inspect(universe, x, y),
            "nibbles" => nibbles::inspect(universe, x, y),
            "tree" => tree::inspect(universe, x, y, area, finest),
            "tracks" => self.watch.tracker.inspect(universe, (x, y), area, forecast)?,
            _ => neighbours::inspect(universe, x, y)?,
        };
        Ok([(title, verdict)].into_iter().chain(rows).flat_map(|(label, value)| [label, value]).collect())
    }

    /// Starts identifying the board as it is now, or with no argument gives up.
    #[wasm_bindgen(js_name = startIdentifying)]
    pub fn start_identifying(&mut self, within: Option<u64>) -> Result<()> {
        self.watch.identifier = within.map(|within| Identifier::new(self.inner.universe(), within)).transpose()?;
        Ok(())
    }

    /// Works for about `millis`. Returns kind, generations, dx, dy and apgcode; until it is done, the kind is empty.
    pub fn identify(&mut self, millis: f64) -> Result<Vec<String>> {
        let Some(mut identifier) = self.watch.identifier.take() else { return Ok(Vec::new()) };
        let mut found = None;
        clock::work_for(millis, &mut |budget| {
            found = identifier.work(budget)?;
            Ok(found.is_some())
        })?;
        let Some(found) = found else {
            return Ok(vec![String::new(), self.watch.identifier.insert(identifier).elapsed().to_string()]);
        };
        Ok(vec![
            found.kind.name().into(),
            found.generations.to_string(),
            found.dx.to_string(),
            found.dy.to_string(),
            found.apgcode.unwrap_or_default(),
        ])
    }
}
