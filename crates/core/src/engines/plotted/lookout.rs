//! Finding the gliders of one heading that have escaped.
//!
//! It goes through the tiles from the outside in, until it has met the foremost cell that is no part of a lone glider.
//! That is the front. A glider that is near the front might yet be wrecked, so the front moves out to it, and so on:
//!
//! ```text
//!   reach ->     # # # # g     g     g                  g   g       g
//!                      ^ front       ^ front in the end     escaped
//! ```

use std::collections::BinaryHeap;

use super::glider::{Cell, Glider, Heading};
use crate::engines::CellStore;
use crate::engines::simd::Simd;
use crate::engines::tiled::Tiles;
use crate::memory::{self, Full};
use crate::{Budget, Patch, Rect};

/// How far beyond the front a glider must be. Cells whose reach differs by 5 share no neighbour, and in odd generations
/// the front may be a little nearer.
pub const CLEARANCE: i64 = 8;

/// A glider is lone if its box has so many empty cells all round. Two such gliders never touch, whatever their phases.
const ELBOW_ROOM: i64 = 5;

/// The foremost first.
pub fn escaped(engine: &Simd, heading: Heading, work: &mut Budget) -> Result<Vec<Glider>, Full> {
    let (tiles, generation): (&dyn Tiles, _) = (engine, engine.generation());
    let mut outermost = Vec::new();
    memory::reserve(&mut outermost, tiles.mesh().len())?;
    // A tile's reach is its place's, scaled. It needs to be only an upper bound, so the stagger is always allowed for.
    let (mesh, overhang) = (tiles.mesh(), heading.front(Rect::square(0, 0, Patch::SIDE + 1)));
    outermost.extend(mesh.ids().map(|id| (Patch::SIDE * heading.reach(mesh.key(id)) + overhang, id)));
    work.spend(4 + outermost.len() as u64);
    let mut outermost = BinaryHeap::from(outermost);

    // Each lone glider is listed under its rear, negated, so that the hindmost comes off the heap first.
    let (mut front, mut lone, mut hindmost) = (i64::MIN, Vec::new(), BinaryHeap::new());
    while let Some((_, id)) = outermost.pop().filter(|&(reach, _)| reach > front) {
        let (tile, mut around) = (tiles.patch(id), None);
        work.spend(4);
        for (y, mut row) in (tile.y..).zip(tile.rows) {
            while row != 0 {
                let bit = heading.foremost(row);
                let cell = (tile.x + i64::from(bit), y);
                row ^= 1 << bit;
                if heading.reach(cell) <= front {
                    break;
                }
                let around = around.get_or_insert_with(|| Surroundings::of(engine, tiles.square(id), work));
                work.spend(1);
                match around.lone_glider(cell, heading, generation) {
                    None => front = heading.reach(cell),
                    // A glider is met once for each of its cells, and listed only for its leader.
                    Some(glider) if glider.is_led_by(cell, heading, generation) => {
                        hindmost.try_reserve(1)?;
                        hindmost.push((-glider.rear(generation), lone.len() as u32));
                        memory::push(&mut lone, glider)?;
                    }
                    Some(_) => {}
                }
            }
        }
    }

    while let Some(&(negated, _)) = hindmost.peek().filter(|&&(negated, _)| -negated < front.saturating_add(CLEARANCE))
    {
        front = front.max(4 - negated);
        hindmost.pop();
    }
    let mut escaped = Vec::new();
    memory::reserve(&mut escaped, hindmost.len())?;
    escaped.extend(std::iter::from_fn(|| hindmost.pop()).map(|(_, index)| lone[index as usize]));
    escaped.reverse();
    Ok(escaped)
}

/// A tile's cells, with those for `MARGIN` all round.
struct Surroundings {
    corner: Cell,
    rows: [u64; 48],
}

impl Surroundings {
    const MARGIN: i64 = 8;

    fn of(engine: &Simd, tile: Rect, work: &mut Budget) -> Self {
        let area = tile.grown(Self::MARGIN);
        let mut rows = [0; 48];
        engine.patches(area, &mut |patch| {
            for y in patch.y.max(area.north)..area.south.min(patch.y + 32) {
                let bits = u128::from(patch.rows[(y - patch.y) as usize]) << (patch.x - area.west + 32);
                rows[(y - area.north) as usize] |= (bits >> 32) as u64;
            }
        });
        work.spend(32);
        Self { corner: (area.west, area.north), rows }
    }

    /// The rows of a small `area`, with its west cells in bit 0.
    fn rows(&self, area: Rect) -> impl Iterator<Item = u64> {
        let area = area.moved(-self.corner.0, -self.corner.1);
        self.rows[area.north as usize..area.south as usize]
            .iter()
            .map(move |row| row >> area.west & ((1 << area.width()) - 1))
    }

    fn population(&self, area: Rect) -> u32 {
        self.rows(area).map(u64::count_ones).sum()
    }

    /// The one that `cell` is a part of.
    fn lone_glider(&self, (x, y): Cell, heading: Heading, generation: u64) -> Option<Glider> {
        // All of a glider is within two cells of each of its cells.
        let near = Some(Rect::square(x, y, 1).grown(2)).filter(|&near| self.population(near) == 5)?;
        let west = near.west + i64::from(self.rows(near).fold(0, |all, row| all | row).trailing_zeros());
        let north = near.north + self.rows(near).position(|row| row != 0)? as i64;
        let area = Some(Rect::square(west, north, 3)).filter(|area| self.population(area.grown(ELBOW_ROOM)) == 5)?;
        Glider::within(area, heading, generation, |(x, y)| self.population(Rect::square(x, y, 1)) == 1)
    }
}
