//! `naive` for the families: each cell, by the rule's own definition.

use super::square::{Around, Plane};
use super::stepper::{Step, Stepper};
use crate::memory::{self, Full};
use crate::rule::Family;
use crate::{Rect, Rule};

#[derive(Clone)]
pub struct CellByCell {
    rule: Rule,
    window: Rect,
    /// For Larger than Life: along each row of the window, how many cells so far are in state 1. Without these, one
    /// square could take a minute.
    running: Vec<u16>,
}

impl CellByCell {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), window: Rect::square(0, 0, 0), running: Vec::new() }
    }

    fn alive_west_of(&self, x: i64, y: i64) -> u32 {
        self.running[((y - self.window.north) * (self.window.width() + 1) + x - self.window.west) as usize].into()
    }

    fn next_state(&self, around: &Around<'_>, x: i64, y: i64) -> u8 {
        let Some(Family::Larger(larger)) = self.rule.family() else {
            return self
                .rule
                .next_state(std::array::from_fn(|i| around.state(x + i as i64 % 3 - 1, y + i as i64 / 3 - 1)));
        };
        let in_row = |dy| {
            self.alive_west_of(x + larger.reach(dy) + 1, y + dy) - self.alive_west_of(x - larger.reach(dy), y + dy)
        };
        let state = around.state(x, y);
        self.rule.decayed(state, larger.lives(state == 1, (-larger.range..=larger.range).map(in_row).sum()))
    }
}

impl Stepper for CellByCell {
    fn take_notes(&self, _: &mut [Plane]) {}

    fn prepare(&mut self, around: &Around<'_>, due: Rect) -> Result<u64, Full> {
        self.running.clear();
        if let Some(Family::Larger(larger)) = self.rule.family() {
            self.window = due.grown(larger.range);
            memory::reserve_lasting(&mut self.running, ((self.window.width() + 1) * self.window.height()) as usize)?;
            for y in self.window.north..self.window.south {
                let mut so_far = 0;
                self.running.push(0);
                self.running.extend((self.window.west..self.window.east).map(|x| {
                    so_far += u16::from(around.state(x, y) == 1);
                    so_far
                }));
            }
        }
        Ok(self.running.len() as u64 / 8)
    }

    fn step(&mut self, around: &Around<'_>, Step { square, .. }: Step<'_>, next: &mut [Plane]) -> u64 {
        next.fill(Plane::EMPTY);
        for (x, y) in square.cells() {
            let state = self.next_state(around, x, y);
            for (bit, plane) in next[..around.layout.state_planes].iter_mut().enumerate() {
                *plane.row_mut(y as usize % 32) |= u32::from(state >> bit & 1) << (x & 31);
            }
        }
        1024 * self.rule.file().map_or(1 + self.rule.range() as u64 / 8, |file| 1 + file.cost())
    }
}
