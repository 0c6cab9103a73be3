//! Reading a tree from north to south: the reverse of building it.

use super::build::Span;
use super::{EMPTY, Id, LEAF_LEVEL, Tree, View};
use crate::{Code, Error, Result, memory};

/// Live cells side by side, eastward from (`x`, `y`). Runs sort into reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// Its row.
    pub y: i64,
    /// Its west cell.
    pub x: i64,
    /// How many cells it has.
    pub length: i64,
}

/// A row of squares of one level, with their `start` and `end` in cells.
struct Band {
    level: u32,
    y: i64,
    squares: Vec<Span>,
}

/// A tree's runs, each as long as it can be.
pub struct Runs {
    tree: Tree,
    /// Bands not yet opened, the northmost last.
    pending: Vec<Band>,
    leaves: Band,
    /// The place in `leaves`: the row, the span, and the first cell not yet read.
    row: usize,
    span: usize,
    x: i64,
}

impl Runs {
    pub(super) fn new(tree: Tree) -> Result<Self> {
        const MOST_SPANS: u64 = 1 << 23;
        let widest = widest_band(tree.view(), tree.root.id, tree.root.level, &mut tree.view().zeros_by_id()?) / 2;
        if tree.population > 1 << 31 || widest > MOST_SPANS {
            return Err(Error::new(Code::Limit, "the pattern has too many cells to list: save it as macrocell"));
        }
        // An iterator cannot fail. It holds a band, that band's two halves, and narrower bands above them.
        memory::check_room(4 * widest as usize * size_of::<Span>())?;
        let (root, corner) = (tree.root, tree.root.corner());
        let whole =
            Band { level: root.level, y: corner, squares: vec![Span { start: corner, end: -corner, value: root.id }] };
        let leaves = Band { level: LEAF_LEVEL, y: 0, squares: Vec::new() };
        Ok(Self { tree, pending: vec![whole], leaves, row: 16, span: 0, x: i64::MIN })
    }

    fn open_next_band(&mut self) -> Option<()> {
        loop {
            let band = self.pending.pop()?;
            if band.level == LEAF_LEVEL {
                (self.leaves, self.row) = (band, 0);
                return Some(());
            }
            for south in [1, 0] {
                let squares = self.half_of(&band, south);
                if !squares.is_empty() {
                    self.pending.push(Band {
                        level: band.level - 1,
                        y: band.y + ((south as i64) << (band.level - 1)),
                        squares,
                    });
                }
            }
        }
    }

    fn half_of(&self, band: &Band, south: usize) -> Vec<Span> {
        let half = 1 << (band.level - 1);
        let mut squares: Vec<Span> = Vec::new();
        let mut add = |start: i64, end: i64, value: u32| match squares.last_mut() {
            _ if value == EMPTY => {}
            Some(last) if last.end == start && last.value == value => last.end = end,
            _ => squares.push(Span { start, end, value }),
        };
        for &Span { mut start, end, value } in &band.squares {
            let children = self.tree.view().children(value);
            let (west, east) = (children[2 * south], children[2 * south + 1]);
            if west == east {
                add(start, end, west);
                continue;
            }
            while start < end {
                add(start, start + half, west);
                add(start + half, start + 2 * half, east);
                start += 2 * half;
            }
        }
        squares
    }

    /// The next live cells in this row, as far as the end of their leaf or of a stretch of full leaves.
    fn peek_piece(&mut self) -> Option<(i64, i64)> {
        loop {
            let span = self.leaves.squares.get(self.span)?;
            let bits = self.tree.view().leaf(span.value).row(self.row);
            self.x = self.x.max(span.start);
            if bits == 0 || self.x >= span.end {
                self.span += 1;
                continue;
            }
            match bits >> (self.x & 15) {
                _ if bits == u16::MAX => return Some((self.x, span.end)),
                0 => self.x = (self.x | 15) + 1,
                rest => {
                    let start = self.x + i64::from(rest.trailing_zeros());
                    return Some((start, start + i64::from((rest >> rest.trailing_zeros()).trailing_ones())));
                }
            }
        }
    }
}

impl Iterator for Runs {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        loop {
            if self.row == 16 {
                self.open_next_band()?;
            }
            if let Some((x, mut end)) = self.peek_piece() {
                self.x = end;
                while let Some((_, further)) = self.peek_piece().filter(|&(start, _)| start == end) {
                    (end, self.x) = (further, further);
                }
                return Some(Run { y: self.leaves.y + self.row as i64, x, length: end - x });
            }
            (self.row, self.span, self.x) = (self.row + 1, 0, i64::MIN);
        }
    }
}

/// Twice the most spans that a band of this square can need, plus one if every band is a single span from side to side.
fn widest_band(view: View<'_>, id: Id, level: u32, known: &mut [u64]) -> u64 {
    const SOLID: u64 = 3;
    if id == EMPTY || level == LEAF_LEVEL {
        return if id == EMPTY { 0 } else { SOLID };
    }
    if known[id as usize] == 0 {
        let [nw, ne, sw, se] = view.children(id);
        let [north, south] = [(nw, ne), (sw, se)].map(|(west, east)| {
            let widths = [west, east].map(|child| widest_band(view, child, level - 1, known));
            if west == east && widths[0] == SOLID { SOLID } else { (widths[0] & !1) + (widths[1] & !1) }
        });
        let solid = [north, south].iter().all(|&half| half == 0 || half == SOLID);
        known[id as usize] = if solid { SOLID } else { north.max(south) & !1 };
    }
    known[id as usize]
}
