//! Larger than Life's neighbourhoods. Each is a weight for every cell in range, and is kept as rectangles of one weight,
//! since an engine can count the cells of a rectangle at once.
//!
//! ```text
//!     NN       N2       NB       N#       NH       N3          NL
//!   ..#..    ..#..    .#.#.    .#.#.    ###..    ..#..
//!   .###.    .###.    #.#.#    #####    ####.    ..#..      #####
//!   #####    #####    .###.    .###.    #####    ###..      #####     at range 1
//!   .###.    .###.    #.#.#    #####    .####    ...#.      .###.
//!   ..#..    ..#..    .#.#.    .#.#.    ..###    ....#
//! ```

use crate::{Rect, Symmetry};

/// Cells that each add `weight` to the count of the cell at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Measured from the cell in the centre.
    pub area: Rect,
    /// What each live cell in it adds to the count.
    pub weight: i32,
}

impl Block {
    /// Mirrored from north to south.
    #[must_use]
    pub fn upside_down(self) -> Self {
        Self { area: Rect { north: 1 - self.area.south, south: 1 - self.area.north, ..self.area }, ..self }
    }
}

/// What the cells stand for. Only triangles change how they are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tiling {
    Squares,
    Hexagons,
    Triangles,
}

#[derive(Clone, Debug)]
pub struct Shape {
    /// How far it reaches from its middle.
    pub range: i64,
    pub(super) tiling: Tiling,
    blocks: Vec<Block>,
    /// The turns and flips that leave it as it is.
    symmetries: Vec<Symmetry>,
    /// Whether a turn by 120° among hexagons does too.
    pub(in crate::rule) has_third_turn: bool,
}

impl Shape {
    /// `weight` is asked about each cell in range, by its place from the middle.
    pub(super) fn new(range: i64, tiling: Tiling, weight: &dyn Fn(i64, i64) -> i32) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        // By their first column, from the west: the blocks that reach down to the row above.
        let mut open = vec![usize::MAX; 2 * range as usize + 1];
        for dy in -range..=range {
            let (row, mut west): (Vec<i32>, _) = ((-range..=range).map(|dx| weight(dx, dy)).collect(), -range);
            for run in row.chunk_by(|a, b| a == b) {
                let (area, weight) = (Rect::new(west, dy, run.len() as i64, 1), run[0]);
                let above = &mut open[(west + range) as usize];
                match blocks.get_mut(*above) {
                    _ if weight == 0 => {}
                    Some(block) if (block.area.east, block.area.south, block.weight) == (area.east, dy, weight) => {
                        block.area.south += 1;
                    }
                    _ => {
                        *above = blocks.len();
                        blocks.push(Block { area, weight });
                    }
                }
                west = area.east;
            }
        }
        // The shapes that reach further than this are the named ones, which have the same symmetries at any range.
        let is_kept_by = |moved: &dyn Fn((i64, i64)) -> (i64, i64)| {
            let weight = |(x, y): (i64, i64)| if x.abs().max(y.abs()) <= range { weight(x, y) } else { 0 };
            Rect::square(0, 0, 1).grown(range.min(50)).cells().all(|cell| weight(cell) == weight(moved(cell)))
        };
        let symmetries = Symmetry::all().filter(|symmetry| is_kept_by(&|(x, y)| symmetry.apply(x, y, 0)));
        let symmetries = symmetries.take(if tiling == Tiling::Triangles { 1 } else { 8 }).collect();
        let has_third_turn = tiling == Tiling::Hexagons && is_kept_by(&crate::rule::third_turn);
        Self { range, tiling, blocks, symmetries, has_third_turn }
    }

    /// The shape that follows `N` in a rule, in lower case. The middle cell is always part of it.
    pub(super) fn named(letter: char, range: i64) -> Option<Self> {
        let (tiling, holds): (_, fn(i64, i64, i64) -> bool) = match letter {
            'm' => (Tiling::Squares, |_, _, _| true),
            'n' => (Tiling::Squares, |x, y, range| x.abs() + y.abs() <= range),
            // Nearer than the range plus a half.
            'c' => (Tiling::Squares, |x, y, range| x * x + y * y <= range * range + range),
            '2' => (Tiling::Squares, |x, y, range| x * x + y * y <= range * range),
            'b' => (Tiling::Squares, |x, y, _| (x + y) % 2 != 0),
            'd' => (Tiling::Squares, |x, y, _| (x + y) % 2 == 0),
            '+' => (Tiling::Squares, |x, y, _| x == 0 || y == 0),
            'x' => (Tiling::Squares, |x, y, _| x.abs() == y.abs()),
            '*' => (Tiling::Squares, |x, y, _| x == 0 || y == 0 || x.abs() == y.abs()),
            '#' => (Tiling::Squares, |x, y, _| x.abs() == 1 || y.abs() == 1),
            'h' => (Tiling::Hexagons, |x, y, range| (x - y).abs() <= range),
            'a' => (Tiling::Hexagons, |x, y, _| x == 0 || y == 0 || x == y),
            '3' => (Tiling::Hexagons, |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
            // A row of triangles has two for each step of the range.
            'l' => (Tiling::Triangles, |x, y, range| y.abs() <= range && x.abs() <= 2 * range - y.max(-1 - y)),
            'g' => {
                // Golly counts a live middle cell once more than its place weighs.
                let weight =
                    |x: i64, y: i64| (range + 1 - x.abs()) * (range + 1 - y.abs()) + i64::from((x, y) == (0, 0));
                return Some(Self::new(range, Tiling::Squares, &|x, y| weight(x, y) as i32));
            }
            _ => return None,
        };
        let reach = if tiling == Tiling::Triangles { 2 * range } else { range };
        Some(Self::new(reach, tiling, &|x, y| ((x, y) == (0, 0) || holds(x, y, range)).into()))
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Whether it is upside down for every other cell, as the triangles are: those whose x + y is odd.
    pub fn is_triangular(&self) -> bool {
        self.tiling == Tiling::Triangles
    }

    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        self.symmetries.contains(&symmetry)
    }

    /// The count if every cell of a weight above 0 lives.
    pub(super) fn greatest_count(&self) -> i32 {
        self.blocks.iter().map(|block| block.weight.max(0) * block.area.area() as i32).sum()
    }
}
