//! `naive` for the families: each cell, by the rule's own definition.

use super::square::{Around, Plane};
use super::stepper::{Step, Stepper, is_upside_down};
use super::substeps;
use crate::explain::{Observer, Recorder, Unobserved};
use crate::memory::{self, Full};
use crate::rule::Block;
use crate::{Rect, Rule};

#[derive(Clone)]
pub struct CellByCell {
    rule: Rule,
    window: Rect,
    /// For Larger than Life: along each row of the window, the weight of the cells so far. Without these, one square
    /// could take a minute.
    running: Vec<u16>,
}

impl CellByCell {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), window: Rect::square(0, 0, 0), running: Vec::new() }
    }

    fn weight_west_of(&self, x: i64, y: i64) -> i32 {
        self.running[((y - self.window.north) * (self.window.width() + 1) + x - self.window.west) as usize].into()
    }

    fn next_state(&self, around: &Around<'_>, x: i64, y: i64, phase: usize) -> u8 {
        let Some(larger) = self.rule.larger() else {
            return self
                .rule
                .next_state(std::array::from_fn(|i| around.state(x + i as i64 % 3 - 1, y + i as i64 / 3 - 1)));
        };
        let is_flipped = larger.shape.is_triangular() && is_upside_down(x, y, self.rule.grid());
        let in_block = |&block: &Block| {
            let Rect { west, north, east, south } = if is_flipped { block.upside_down() } else { block }.area;
            let in_row = |dy| self.weight_west_of(x + east, y + dy) - self.weight_west_of(x + west, y + dy);
            block.weight * (north..south).map(in_row).sum::<i32>()
        };
        let (state, count) = (around.state(x, y), larger.shape.blocks().iter().map(in_block).sum());
        self.rule.decayed(state, larger.phases[phase].lives(state == 1, count))
    }

    fn step_cells(&self, around: &Around<'_>, step: Step<'_>, next: &mut [Plane], observer: &mut impl Observer) -> u64 {
        next.fill(Plane::EMPTY);
        for (x, y) in step.square.cells() {
            let state = self.next_state(around, x, y, step.phase);
            observer.note(|recorder| substeps::look(recorder, around, (x, y), state));
            for (bit, plane) in next[..around.layout.state_planes].iter_mut().enumerate() {
                *plane.row_mut(y as usize % 32) |= u32::from(state >> bit & 1) << (x & 31);
            }
        }
        let blocks = self.rule.larger().map_or(0, |larger| larger.shape.blocks().len() as u64);
        1024 * self.rule.file().map_or(1 + (self.rule.range() as u64).max(blocks) / 8, |file| 1 + file.cost())
    }
}

impl Stepper for CellByCell {
    fn take_notes(&self, _: &mut [Plane]) {}

    fn prepare(&mut self, around: &Around<'_>, due: Rect) -> Result<u64, Full> {
        self.running.clear();
        if let Some(larger) = self.rule.larger() {
            self.window = due.grown(larger.shape.range);
            memory::reserve_lasting(&mut self.running, ((self.window.width() + 1) * self.window.height()) as usize)?;
            for y in self.window.north..self.window.south {
                let mut so_far = 0;
                self.running.push(0);
                self.running.extend((self.window.west..self.window.east).map(|x| {
                    so_far += u16::from(larger.weight_of(around.state(x, y)));
                    so_far
                }));
            }
        }
        Ok(self.running.len() as u64 / 8)
    }

    fn step(&mut self, around: &Around<'_>, step: Step<'_>, next: &mut [Plane]) -> u64 {
        self.step_cells(around, step, next, &mut Unobserved)
    }

    fn explain(&mut self, around: &Around<'_>, step: Step<'_>, next: &mut [Plane], recorder: &mut Recorder) -> u64 {
        self.step_cells(around, step, next, recorder)
    }
}
