//! All that engines made of tiles have in common: loading, reading, editing and saving.

use super::mesh::{Key, Mesh, TileId};
use super::{Engine, Inside, Stats};
use crate::memory::{self, Full};
use crate::patch::Patch;
use crate::tree::{BandBuilder, LEAF_LEVEL, Leaf};
use crate::{Budget, Raster, Rect, Result, Tree};

pub(crate) trait Tiles {
    /// A tile is `2^level` cells a side: 16 or 32.
    fn level(&self) -> u32;
    /// How far south-east of the tile grid this generation lies.
    fn stagger(&self) -> i64;
    fn mesh(&self) -> &Mesh;
    fn rows(&self, id: TileId) -> [u32; 32];
    /// Never fails for a tile that exists.
    fn flip(&mut self, key: Key, rows: &[u32; 32]) -> std::result::Result<(), Full>;

    fn tile_population(&self, id: TileId) -> u32 {
        self.rows(id).iter().map(|row| row.count_ones()).sum()
    }

    fn now(&self) -> u64;
    fn run(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full>;
    fn counters(&self) -> Stats;
    fn as_inside(&self) -> Inside<'_>;
}

impl dyn Tiles + '_ {
    pub fn load(&mut self, cells: &Tree) -> Result<()> {
        if cells.view().count_squares(self.level()) > self.mesh().most() as u64 {
            return Err(Full.into());
        }
        let (mut outcome, stagger) = (Ok(()), self.stagger());
        cells.shifted(-stagger, -stagger)?.view().patches(self.level(), Rect::EVERYWHERE, &mut |patch| {
            outcome = outcome.and_then(|()| self.flip_patch(patch, 0));
        });
        Ok(outcome?)
    }

    fn flip_patch(&mut self, patch: &Patch, stagger: i64) -> std::result::Result<(), Full> {
        patch.cut(self.level(), stagger).try_for_each(|(key, rows)| self.flip(key, &rows))
    }

    /// The cells that a tile covers in this generation.
    pub fn square(&self, id: TileId) -> Rect {
        let ((x, y), level, stagger) = (self.mesh().key(id), self.level(), self.stagger());
        Rect::square((x << level) + stagger, (y << level) + stagger, 1 << level)
    }

    pub fn touching(&self, area: Rect, each: &mut dyn FnMut(TileId)) {
        self.mesh().within(area.moved(-self.stagger(), -self.stagger()).in_blocks(self.level()), each);
    }

    fn patch(&self, id: TileId) -> Patch {
        let square = self.square(id);
        Patch { x: square.west, y: square.north, rows: self.rows(id) }
    }

    fn each_patch(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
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

    fn save(&self) -> Result<Tree> {
        let mut tiles = Vec::new();
        memory::reserve(&mut tiles, self.mesh().len())?;
        tiles.extend(self.mesh().ids().map(|id| (self.mesh().key(id), id)));
        tiles.sort_unstable_by_key(|&((column, row), _)| (row, column));
        let (mut builder, leaves) = (BandBuilder::new(usize::MAX), 1 << (self.level() - LEAF_LEVEL));
        // The builder wants leaves in reading order, so each row of tiles is walked once for each row of leaves in it.
        for band in tiles.chunk_by(|((_, row), _), ((_, next_row), _)| row == next_row) {
            for (down, &((column, row), id)) in (0..leaves).flat_map(|down| band.iter().map(move |tile| (down, tile))) {
                let rows = self.rows(id);
                for across in 0..leaves {
                    let leaf = Leaf::from_rows(|y| (rows[16 * down as usize + y] >> (16 * across)) as u16);
                    builder.add(column * leaves + across, row * leaves + down, 1, leaf)?;
                }
            }
        }
        builder.finish()?.shifted(self.stagger(), self.stagger())
    }
}

impl<T: Tiles> Engine for T {
    fn generation(&self) -> u64 {
        self.now()
    }

    fn advance(&mut self, goal: u64, budget: &mut Budget) -> std::result::Result<(), Full> {
        self.run(goal, budget)
    }

    fn patches(&self, area: Rect, each: &mut dyn FnMut(&Patch)) {
        <dyn Tiles>::each_patch(self, area, each);
    }

    fn toggle(&mut self, patch: &Patch) -> std::result::Result<(), Full> {
        let stagger = self.stagger();
        <dyn Tiles>::flip_patch(self, patch, stagger)
    }

    fn paint(&self, raster: &mut Raster) {
        <dyn Tiles>::each_patch(self, raster.area(), &mut |patch| raster.add(patch));
    }

    fn population(&mut self) -> u128 {
        self.mesh().ids().map(|id| u64::from(self.tile_population(id))).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        <dyn Tiles>::extent(self)
    }

    fn to_tree(&self) -> Result<Tree> {
        <dyn Tiles>::save(self)
    }

    fn stats(&self) -> Stats {
        self.counters()
    }

    fn inside(&self) -> Inside<'_> {
        self.as_inside()
    }
}
