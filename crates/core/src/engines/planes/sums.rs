//! Larger than Life: neighbours are counted from a [`SummedArea`], and then cells decay as in Generations.
//!
//! A square neighbourhood is one rectangle, so its range costs next to nothing. A diamond or a circle is a stack of them.

use std::ops::RangeInclusive;

use bytemuck::cast;
use wide::{CmpGt, i16x8, i32x4};

use super::decay::{decay, note_alive};
use super::square::{Around, Plane, SQUARE_LEVEL};
use super::stepper::{Step, Stepper};
use super::summed_area::{Counts, MOST_CELLS, SummedArea, pieces};
use crate::Rect;
use crate::kernel::unroll;
use crate::memory::Full;
use crate::rule::Larger;

/// Counts that may pass 16 bits. For each eight cells, it has the even ones' and then the odd ones'.
type WideCounts = [[i32x4; 2]; 4];

const LOW_HALVES: i32x4 = i32x4::new([0xffff; 4]);

/// The least and the most of a range of counts, in every lane.
#[derive(Clone, Copy)]
struct Limits {
    narrow: [i16x8; 2],
    wide: [i32x4; 2],
}

fn limits(ranges: &[RangeInclusive<u32>]) -> Vec<Limits> {
    let ends = ranges.iter().map(|range| [*range.start(), *range.end()]);
    ends.map(|ends| Limits {
        narrow: ends.map(|end| i16x8::splat(end as i16)),
        wide: ends.map(|end| i32x4::splat(end as i32)),
    })
    .collect()
}

#[derive(Clone)]
pub struct Sums {
    range: i64,
    states: u16,
    /// The neighbourhood of cell (0, 0), in groups of rectangles. A group's count fits in 16 bits.
    groups: Vec<Vec<Rect>>,
    /// Below this many live cells in range, no cell lives.
    fewest: i32,
    birth: Vec<Limits>,
    survival: Vec<Limits>,
    table: SummedArea,
    cost_of_a_row: u64,
}

impl Sums {
    pub fn new(rule: &Larger) -> Self {
        let mut rectangles: Vec<Rect> = Vec::new();
        for dy in -rule.range..=rule.range {
            let row = Rect::new(-rule.reach(dy), dy, 2 * rule.reach(dy) + 1, 1);
            match rectangles.last_mut() {
                Some(last) if last.west == row.west => last.south = row.south,
                _ => rectangles.push(row),
            }
        }
        let mut groups: Vec<Vec<Rect>> = Vec::new();
        for piece in rectangles.into_iter().flat_map(pieces) {
            match groups.last_mut() {
                Some(group)
                    if group.iter().chain([&piece]).map(|each| each.area()).sum::<u128>() <= MOST_CELLS as u128 =>
                {
                    group.push(piece);
                }
                _ => groups.push(vec![piece]),
            }
        }
        let fewest = rule.birth.iter().chain(&rule.survival).map(|counts| *counts.start() as i32).min();
        let cost_of_a_row = 1 + groups.iter().map(Vec::len).sum::<usize>() as u64 / 4;
        Self {
            range: rule.range,
            states: rule.states,
            birth: limits(&rule.birth),
            survival: limits(&rule.survival),
            groups,
            fewest: fewest.unwrap_or(i32::MAX),
            table: SummedArea::default(),
            cost_of_a_row,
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
    #[inline(never)]
    fn row(&self, x: i64, y: i64, alive: u32) -> u32 {
        let Self { birth, survival, .. } = self;
        if let [group] = &self.groups[..] {
            let counts = self.counts(group, x, y);
            return (within(&counts, birth) & !alive) | (within(&counts, survival) & alive);
        }
        let mut all = [[i32x4::ZERO; 2]; 4];
        for group in &self.groups {
            let counts = self.counts(group, x, y);
            unroll!(I in [0, 1, 2, 3] {
                let pairs: i32x4 = cast(counts[I]);
                all[I] = [all[I][0] + (pairs & LOW_HALVES), all[I][1] + (pairs >> 16)];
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

    fn step(&mut self, around: &Around<'_>, Step { square, .. }: Step<'_>, next: &mut [Plane]) -> u64 {
        let now = around.square(square.west >> SQUARE_LEVEL, square.north >> SQUARE_LEVEL);
        let (alive, mut would_live, mut cost) = (&now[now.len() - 1], Plane::EMPTY, now.len() as u64);
        // Most of a bug's surroundings have too few cells in range to be worth counting one by one.
        for north in (square.north..square.south).step_by(8) {
            if self.table.count(Rect { north, south: north + 8, ..square }.grown(self.range)) >= self.fewest {
                for y in north..north + 8 {
                    *would_live.row_mut(y as usize % 32) = self.row(square.west, y, alive.row(y as usize % 32));
                }
                cost += 4 * self.cost_of_a_row;
            }
        }
        decay(now, &would_live, self.states, next);
        cost
    }
}
