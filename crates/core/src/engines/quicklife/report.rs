//! The engine's state, read out for people.

use super::{Activity, Phase, Quad3State, QuickLife, SOURCES};
use crate::Rect;
use crate::engines::tiled::Tiles;

/// What the `regions` overlay shows of one Quad4.
#[derive(Clone, Copy, Debug)]
pub struct Quad4Report {
    /// The cells that it covers in this generation.
    pub square: Rect,
    /// The list that it is on.
    pub list: Activity,
    /// NW, NE, SW, SE.
    pub quads: [Quad3Report; 4],
}

/// What it shows of one Quad3.
#[derive(Clone, Copy, Debug)]
pub struct Quad3Report {
    /// The cells that it covers now.
    pub square: Rect,
    /// What is known of its regions.
    pub state: Quad3State,
    /// Which of the regions that it reads are active, in the order of `SOURCES`.
    pub active_sources: [bool; 4],
    /// Whether the next tick will compute it.
    pub will_step: bool,
}

impl QuickLife {
    /// Describes each Quad4 that touches `area`.
    pub fn report(&self, area: Rect, each: &mut dyn FnMut(&Quad4Report)) {
        let (tiles, phase): (&dyn Tiles, Phase) = (self, self.phase());
        tiles.touching(area, &mut |id| {
            let (square, list) = (tiles.square(id), self.lists.of(id));
            let quads = std::array::from_fn(|i| {
                let from_near_corner = phase.pick(i, 3 - i);
                let (_, states) = self.surroundings(id, phase).sources(from_near_corner % 2, from_near_corner / 2);
                let active_sources: [bool; 4] = std::array::from_fn(|source| states[source].is_active(SOURCES[source]));
                Quad3Report {
                    square: Rect::square(square.west + i as i64 % 2 * 8, square.north + i as i64 / 2 * 8, 8),
                    state: states[0],
                    active_sources,
                    will_step: list == Activity::Active && active_sources.contains(&true),
                }
            });
            each(&Quad4Report { square, list, quads });
        });
    }
}
