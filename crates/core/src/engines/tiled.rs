//! All that engines made of tiles have in common: loading, reading, editing and saving.

use super::mesh::{Key, Mesh, TileId};
use super::{CellStore, Engine};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Cells, Raster, Rect, Result, Rule, Tree};

/// How an engine keeps its tiles. From this alone it gets its [`CellStore`].
pub(crate) trait Tiles {
    /// A tile is `2^level` cells a side: 16 or 32.
    fn level(&self) -> u32;
    /// How far south-east of the tile grid this generation lies.
    fn stagger(&self) -> i64;
    fn mesh(&self) -> &Mesh;
    fn rows(&self, id: TileId) -> [u32; 32];
    /// Never fails for a tile that exists.
    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> std::result::Result<(), Full>;
    /// Drops the empty tiles, and all that is known of the others but their present cells. Only for `start_over`.
    fn forget_past(&mut self);

    fn tile_population(&self, id: TileId) -> u32 {
        Patch::of(0, 0, self.rows(id)).population()
    }

    fn count_cells(&mut self) -> u64 {
        self.mesh().ids().map(|id| u64::from(self.tile_population(id))).sum()
    }
}

/// An engine of tiles that `auto` can empty, and fill again from HashLife: `simd` for two states, and `planes` for more.
pub(super) trait Refillable: Engine {
    fn new(rule: &Rule, generation: u64, memory_limit: usize) -> Self;
    fn load(&mut self, cells: &Cells) -> Result<()>;
    /// Drops the cells and gives back their memory. The counters go on.
    fn clear(&mut self, generation: u64);
    fn set_memory_limit(&mut self, bytes: usize);
    fn tile_mesh(&self) -> &Mesh;
    /// The cells are in pieces that are numbered from 1 to just below this.
    fn pieces(&self) -> u32;
    /// The cells of a piece that are not in state 0.
    fn piece(&self, number: u32) -> Patch;
    /// As `toggle`, for cells that were in state 0.
    fn add(&mut self, patch: &Patch) -> std::result::Result<(), Full>;
}

impl dyn Tiles + '_ {
    pub fn load(&mut self, cells: &Tree) -> Result<()> {
        if cells.view().count_squares(self.level()) > self.mesh().most() as u64 {
            return Err(Full::Limit.into());
        }
        let (mut outcome, stagger) = (Ok(()), self.stagger());
        cells.shifted(-stagger, -stagger)?.view().patches(self.level(), Rect::EVERYWHERE, &mut |patch| {
            outcome = outcome.and_then(|()| self.flip_patch(patch, 0));
        });
        Ok(outcome?)
    }

    pub fn flip_patch(&mut self, patch: &Patch, stagger: i64) -> std::result::Result<(), Full> {
        patch.cut(self.level(), stagger).try_for_each(|(key, rows)| self.flip(key, &rows))
    }

    /// Leaves the engine as if it had just loaded these cells. Tiles are otherwise kept for what they held a
    /// generation ago, or because a change is due there, so without this an engine that is full could stay so for ever.
    pub fn start_over(&mut self) {
        self.forget_past();
        for id in 1..self.mesh().end() {
            if self.mesh().exists(id) && self.tile_population(id) != 0 {
                // Erasing a tile and drawing it again wakes all that reads it. The tile exists, so neither can fail.
                let (key, rows) = (self.mesh().key(id), self.rows(id));
                let _ = (self.flip(key, &rows), self.flip(key, &rows));
            }
        }
    }

    /// As `flip_patch`. If memory runs out while over a quarter of the tiles are empty, it calls `start_over` and tries again.
    fn edit(&mut self, patch: &Patch) -> std::result::Result<(), Full> {
        patch.cut(self.level(), self.stagger()).try_for_each(|(key, rows)| {
            self.flip(key, &rows).or_else(|full| {
                let empty = self.mesh().ids().filter(|&id| self.tile_population(id) == 0).count();
                if empty <= self.mesh().len() / 4 {
                    return Err(full);
                }
                self.start_over();
                self.flip(key, &rows)
            })
        })
    }

    /// The cells that a tile covers in this generation.
    pub fn square(&self, id: TileId) -> Rect {
        let ((x, y), level, stagger) = (self.mesh().key(id), self.level(), self.stagger());
        Rect::square((x << level) + stagger, (y << level) + stagger, 1 << level)
    }

    pub fn touching(&self, area: Rect, each: &mut dyn FnMut(TileId)) {
        self.mesh().within(area.moved(-self.stagger(), -self.stagger()).in_blocks(self.level()), each);
    }

    pub fn patch(&self, id: TileId) -> Patch {
        let square = self.square(id);
        Patch::of(square.west, square.north, self.rows(id))
    }

    pub fn each_patch(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        self.touching(area, &mut |id| {
            let patch = self.patch(id);
            if !patch.is_empty() {
                each(&patch);
            }
        });
    }

    fn extent(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        for id in self.mesh().ids() {
            if !all.is_some_and(|all| all.covers(self.square(id)))
                && let Some(bounds) = self.patch(id).bounds()
            {
                all = Some(all.map_or(bounds, |all| all.union(bounds)));
            }
        }
        all
    }
}

impl<T: Tiles> CellStore for T {
    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        <dyn Tiles>::each_patch(self, area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full> {
        <dyn Tiles>::edit(self, patch)
    }

    fn paint(&self, raster: &mut Raster) {
        let tiles: &dyn Tiles = self;
        tiles.touching(raster.area(), &mut |id| raster.add(&tiles.patch(id)));
    }

    fn population(&mut self) -> u128 {
        self.count_cells().into()
    }

    fn bounds(&self) -> Option<Rect> {
        <dyn Tiles>::extent(self)
    }

    fn to_cells(&self) -> Result<Cells> {
        Cells::gathered(&|area, each| self.patches(area, each), 1)
    }
}
