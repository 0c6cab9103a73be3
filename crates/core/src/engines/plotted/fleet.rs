//! All the plotted gliders of one heading.
//!
//! They fly in formation, so an index of where they were at generation 0 serves for every generation: to find those in
//! an area, move the area back by as far as they have flown.

use super::glider::{Glider, Heading};
use super::lookout::CLEARANCE;
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Map, Rect};

/// The index has squares of `2^SQUARE_LEVEL` cells a side.
const SQUARE_LEVEL: u32 = 7;

#[derive(Clone)]
pub struct Fleet {
    heading: Heading,
    /// The foremost first. Each has the index of the one before it in its square, so that a square's gliders are a linked list.
    gliders: Vec<(Glider, Option<u32>)>,
    /// The index of each square's last glider.
    squares: Map<(i64, i64), u32>,
    /// The box around them all in generations 0 to 3, mirrored.
    boxes: [Option<Rect>; 4],
}

impl Fleet {
    /// With the room that the list and the index keep spare.
    pub const BYTES_PER_GLIDER: usize = 96;

    pub fn new(heading: Heading) -> Self {
        Self { heading, gliders: Vec::new(), squares: Map::default(), boxes: [None; 4] }
    }

    pub fn len(&self) -> usize {
        self.gliders.len()
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Full> {
        self.gliders.try_reserve(more)?;
        Ok(self.squares.try_reserve(more)?)
    }

    /// It must be behind all the others.
    pub fn add(&mut self, glider: Glider) {
        let before = self.squares.insert(square_of(glider), self.len() as u32);
        self.gliders.push((glider, before));
        self.widen_boxes(glider);
    }

    /// Keeps only the foremost so many.
    pub fn truncate(&mut self, len: usize) {
        if len == self.len() {
            return;
        }
        for (glider, before) in self.gliders.drain(len..).rev() {
            match before {
                Some(before) => self.squares.insert(square_of(glider), before),
                None => self.squares.remove(&square_of(glider)),
            };
        }
        self.boxes = [None; 4];
        (0..len).for_each(|index| self.widen_boxes(self.gliders[index].0));
    }

    fn widen_boxes(&mut self, glider: Glider) {
        for (generation, all) in (0..).zip(&mut self.boxes) {
            let own = glider.mirrored_box(generation);
            *all = Some(all.map_or(own, |all| all.union(own)));
        }
    }

    pub fn patch(&self, index: usize, generation: u64) -> Patch {
        self.gliders[index].0.patch(self.heading, generation)
    }

    /// Shows `each` the gliders that touch `area`.
    pub fn patches(&self, generation: u64, area: Rect, each: &mut dyn FnMut(&Patch)) {
        let Some(area) = self.bounds(generation).map(|all| all.intersection(area)) else { return };
        let (area, flown) = (self.heading.mirror_area(area), (generation / 4) as i64);
        let mut show = |glider: Glider| {
            if glider.mirrored_box(generation).overlaps(area) {
                each(&glider.patch(self.heading, generation));
            }
        };
        // A glider's cells lie within 5 of its origin.
        let squares = area.moved(-flown, -flown).grown(5).in_blocks(SQUARE_LEVEL);
        if squares.area() >= self.len() as u128 {
            return self.gliders.iter().for_each(|&(glider, _)| show(glider));
        }
        for square in squares.cells() {
            let mut next = self.squares.get(&square).copied();
            while let Some((glider, before)) = next.map(|index| self.gliders[index as usize]) {
                show(glider);
                next = before;
            }
        }
    }

    pub fn bounds(&self, generation: u64) -> Option<Rect> {
        let flown = (generation / 4) as i64;
        Some(self.heading.mirror_area(self.boxes[(generation % 4) as usize]?.moved(flown, flown)))
    }

    /// The box of the glider at `index`, unless that is well beyond `front`.
    pub fn area_if_near(&self, index: usize, front: i64, generation: u64) -> Option<Rect> {
        let (glider, _) = self.gliders[index];
        (glider.rear(generation) < front + CLEARANCE).then(|| self.heading.mirror_area(glider.mirrored_box(generation)))
    }
}

fn square_of(glider: Glider) -> (i64, i64) {
    (glider.origin.0 >> SQUARE_LEVEL, glider.origin.1 >> SQUARE_LEVEL)
}
