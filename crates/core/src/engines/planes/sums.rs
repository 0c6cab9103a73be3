//! Larger than Life: neighbours are counted from a [`SummedArea`], and then cells decay as in Generations.
//!
//! A square neighbourhood is one rectangle, so its range costs next to nothing. Any other shape is several.

use bytemuck::cast;
use wide::{CmpGt, i16x8, i32x4};

use super::decay::{decay, note_alive};
use super::square::{Around, Plane, SQUARE_LEVEL};
use super::stepper::{Step, Stepper, is_upside_down};
use super::summed_area::{Counts, MOST_CELLS, SummedArea, pieces};
use crate::kernel::unroll;
use crate::memory::Full;
use crate::rule::{self, Block, Larger};
use crate::{Grid, Rect};

/// Counts that may pass 16 bits. For each eight cells, it has the even ones' and then the odd ones'.
type WideCounts = [[i32x4; 2]; 4];

const LOW_HALVES: i32x4 = i32x4::new([0xffff; 4]);

/// The least and the most of a range of counts, in every lane.
#[derive(Clone, Copy)]
struct Limits {
    narrow: [i16x8; 2],
    wide: [i32x4; 2],
}

fn limits(counts: &rule::Counts) -> Vec<Limits> {
    let ends = counts.ranges().iter().map(|range| [*range.start(), *range.end()]);
    ends.map(|ends| Limits {
        narrow: ends.map(|end| i16x8::splat(end.min(i16::MAX.into()) as i16)),
        wide: ends.map(i32x4::splat),
    })
    .collect()
}

/// Rectangles of one weight, with so few cells that their count fits in 16 bits.
#[derive(Clone)]
struct Group {
    weight: i32,
    pieces: Vec<Rect>,
    cells: u128,
}

fn grouped(blocks: impl Iterator<Item = Block>) -> Vec<Group> {
    let (mut blocks, mut groups): (Vec<Block>, Vec<Group>) = (blocks.collect(), Vec::new());
    blocks.sort_by_key(|block| block.weight);
    for Block { area, weight } in blocks {
        for piece in pieces(area) {
            match groups.last_mut() {
                Some(group) if group.weight == weight && group.cells + piece.area() <= MOST_CELLS as u128 => {
                    group.pieces.push(piece);
                    group.cells += piece.area();
                }
                _ => groups.push(Group { weight, pieces: vec![piece], cells: piece.area() }),
            }
        }
    }
    groups
}

/// What one generation does with a count.
#[derive(Clone)]
struct Phase {
    birth: Vec<Limits>,
    survival: Vec<Limits>,
    /// Below this many live cells in range, no cell lives.
    fewest: i32,
}

#[derive(Clone)]
pub struct Sums {
    range: i64,
    states: u16,
    /// The neighbourhood of cell (0, 0).
    groups: Vec<Group>,
    /// Among triangles, the same upside down.
    flipped: Option<Vec<Group>>,
    grid: Grid,
    phases: [Phase; 2],
    table: SummedArea,
    cost_of_a_row: u64,
}

impl Sums {
    pub fn new(rule: &Larger, grid: &Grid) -> Self {
        let blocks = || rule.shape.blocks().iter().copied();
        let heaviest = blocks().map(|block| block.weight).fold(1, i32::max);
        let phase = |rule::Transitions { birth, survival }: &rule::Transitions| {
            let least = birth.ranges().iter().chain(survival.ranges()).map(|counts| *counts.start()).min();
            let fewest = least.map_or(i32::MAX, |least| (least + heaviest - 1) / heaviest);
            Phase { birth: limits(birth), survival: limits(survival), fewest }
        };
        let (groups, is_triangular) = (grouped(blocks()), rule.shape.is_triangular());
        let pieces = groups.iter().map(|group| group.pieces.len() as u64).sum::<u64>() << u32::from(is_triangular);
        Self {
            range: rule.shape.range,
            states: rule.states,
            groups,
            flipped: is_triangular.then(|| grouped(blocks().map(Block::upside_down))),
            grid: *grid,
            phases: rule.phases.each_ref().map(phase),
            table: SummedArea::default(),
            cost_of_a_row: 1 + pieces / 4,
        }
    }

    #[inline(always)]
    fn counts(&self, group: &[Rect], x: i64, y: i64) -> Counts {
        let mut counts = [i16x8::ZERO; 4];
        for &Rect { west, north, east, south } in group {
            self.table
                .add_counts(Rect { west: west + x, north: north + y, east: east + x, south: south + y }, &mut counts);
        }
        counts
    }

    /// Which of 32 cells, from (`x`, `y`) eastward, would live.
    #[inline(always)]
    fn row(&self, phase: &Phase, x: i64, y: i64, alive: u32) -> u32 {
        const EVERY_OTHER: u32 = 0x5555_5555;
        let upright = self.row_by(&self.groups, phase, x, y, alive);
        let Some(flipped) = &self.flipped else { return upright };
        let are_flipped = if is_upside_down(x, y, &self.grid) { EVERY_OTHER } else { !EVERY_OTHER };
        (upright & !are_flipped) | (self.row_by(flipped, phase, x, y, alive) & are_flipped)
    }

    /// The same, if all had the neighbourhood that `groups` make up.
    #[inline(never)]
    fn row_by(&self, groups: &[Group], Phase { birth, survival, .. }: &Phase, x: i64, y: i64, alive: u32) -> u32 {
        if let [Group { weight: 1, pieces, .. }] = groups {
            let counts = self.counts(pieces, x, y);
            return (within(&counts, birth) & !alive) | (within(&counts, survival) & alive);
        }
        let mut all = [[i32x4::ZERO; 2]; 4];
        for group in groups {
            let (counts, weight) = (self.counts(&group.pieces, x, y), i32x4::splat(group.weight));
            unroll!(I in [0, 1, 2, 3] {
                let pairs: i32x4 = cast(counts[I]);
                all[I] = [all[I][0] + (pairs & LOW_HALVES) * weight, all[I][1] + (pairs >> 16) * weight];
            });
        }
        (within_wide(&all, birth) & !alive) | (within_wide(&all, survival) & alive)
    }
}

/// A bit for each count that lies in any of `ranges`.
#[inline(always)]
fn within(counts: &Counts, ranges: &[Limits]) -> u32 {
    let mut cells = 0;
    for &Limits { narrow: [least, most], .. } in ranges {
        let mut outside = 0;
        unroll!(I in [0, 1, 2, 3] {
            outside |= ((least.cmp_gt(counts[I]) | counts[I].cmp_gt(most)).move_mask() as u32) << (8 * I);
        });
        cells |= !outside;
    }
    cells
}

fn within_wide(counts: &WideCounts, ranges: &[Limits]) -> u32 {
    let mut cells = 0;
    for &Limits { wide: [least, most], .. } in ranges {
        let mut outside = 0;
        unroll!(I in [0, 1, 2, 3] {
            let [even, odd] = counts[I];
            let (even, odd) = (least.cmp_gt(even) | even.cmp_gt(most), least.cmp_gt(odd) | odd.cmp_gt(most));
            outside |= (cast::<_, i16x8>((even & LOW_HALVES) | odd << 16).move_mask() as u32) << (8 * I);
        });
        cells |= !outside;
    }
    cells
}

impl Stepper for Sums {
    fn take_notes(&self, square: &mut [Plane]) {
        note_alive(square);
    }

    fn prepare(&mut self, around: &Around<'_>, due: Rect) -> Result<u64, Full> {
        Ok(self.table.fill(around, around.layout.state_planes, due.grown(self.range))? as u64 / 128)
    }

    fn step(&mut self, around: &Around<'_>, Step { square, phase, .. }: Step<'_>, next: &mut [Plane]) -> u64 {
        let phase = &self.phases[phase];
        let now = around.square(square.west >> SQUARE_LEVEL, square.north >> SQUARE_LEVEL);
        let (alive, mut would_live, mut cost) = (&now[now.len() - 1], Plane::EMPTY, now.len() as u64);
        // Most of a bug's surroundings have too few cells in range to be worth counting one by one.
        for north in (square.north..square.south).step_by(8) {
            if self.table.count(Rect { north, south: north + 8, ..square }.grown(self.range)) >= phase.fewest {
                for y in north..north + 8 {
                    *would_live.row_mut(y as usize % 32) = self.row(phase, square.west, y, alive.row(y as usize % 32));
                }
                cost += 4 * self.cost_of_a_row;
            }
        }
        decay(now, &would_live, self.states, next);
        cost
    }
}
