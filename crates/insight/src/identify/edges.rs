//! Patterns that lie across the joined edges of a grid.

use quadlife_core::tree::Blend;
use quadlife_core::{Cells, Grid, Map, Rect, Result, Set, Tree};

type Cell = (i64, i64);

/// Larger patterns are left as they stand.
const MOST_CELLS: u128 = 1 << 16;

/// Finding the nearest of the loose parts takes time in the square of the cells.
pub const MOST_CELLS_TO_SEARCH: usize = 1 << 11;

/// The pattern as it would lie on the plane, with the parts that edges have cut off put back beside the rest.
pub fn unrolled(cells: &Cells, grid: &Grid) -> Result<Cells> {
    if cells.population() > MOST_CELLS {
        return Ok(cells.clone());
    }
    let (all, states): (Vec<Cell>, Map<Cell, u8>) = (cells.occupied().cells()?.collect(), cells.states()?.collect());
    let (mut left, mut placed): (Set<Cell>, Vec<Cell>) = (all.iter().copied().collect(), Vec::new());
    let (mut bounds, mut next) = (None, 0);
    for &cell in &all {
        while left.contains(&cell) {
            let nearest = bounds.filter(|_| all.len() <= MOST_CELLS_TO_SEARCH).and_then(|bounds| {
                let images = left.iter().flat_map(|&cell| images(grid, cell));
                images.min_by_key(|&image| (distance(bounds, image), image))
            });
            let mut take = |(x, y): Cell| grid.seen_at(x, y).is_some_and(|cell| left.remove(&cell));
            placed.extend(Some(nearest.unwrap_or(cell)).filter(|&first| take(first)));
            // Cells within two of each other share a neighbour, so they stay together.
            while let Some(place) = placed.get(next).map(|&(x, y)| Rect::square(x, y, 1)) {
                (bounds, next) = (Some(place.union(bounds.unwrap_or(place))), next + 1);
                placed.extend(place.grown(2).cells().filter(|&near| take(near)));
            }
        }
    }
    let with_state = |(x, y): Cell| Some(((x, y), states[&grid.seen_at(x, y)?]));
    Cells::from_states(&placed.into_iter().filter_map(with_state).collect::<Vec<_>>())
}

/// The cells, and around them what is seen within `depth` across the edges.
pub fn with_margin(cells: &Tree, grid: &Grid, depth: i64) -> Result<Tree> {
    let (reach, mut margin) = (grid.area().grown(depth), Vec::new());
    for laps in grid.laps().cells().filter(|&laps| laps != (0, 0)) {
        let source = grid.source_of(reach, laps);
        if !source.is_empty() {
            margin.extend(cells.cropped(source)?.cells()?.map(|cell| grid.image(cell, laps)));
        }
    }
    cells.blended(&Tree::from_cells(margin)?, Blend::Union)
}

/// The reverse of `unrolled`. Cells that are beyond a wall are lost.
pub fn rolled_up(cells: &Cells, grid: &Grid) -> Result<Cells> {
    if cells.bounds().is_none_or(|bounds| grid.area().covers(bounds)) {
        return Ok(cells.clone());
    }
    Cells::from_states(
        &cells.states()?.filter_map(|((x, y), state)| Some((grid.seen_at(x, y)?, state))).collect::<Vec<_>>(),
    )
}

/// Of the places where an unrolled object is seen, the one whose middle is on the grid.
pub fn nearest_copy(place: Rect, grid: &Grid) -> Rect {
    let (x, y) = (place.west + place.width() / 2, place.north + place.height() / 2);
    let Some(seen) = grid.seen_at(x, y).filter(|&seen| seen != (x, y)) else { return place };
    // Past a twisted edge the copy is mirrored, so its corners are carried across one by one.
    let back = grid.laps().cells().find(|&laps| grid.image((x, y), laps) == seen);
    let Some(back) = back else { return place.moved(seen.0 - x, seen.1 - y) };
    let corners = [(place.west, place.north), (place.east - 1, place.south - 1)].map(|corner| grid.image(corner, back));
    Rect::square(corners[0].0, corners[0].1, 1).union(Rect::square(corners[1].0, corners[1].1, 1))
}

/// The shortest slide across the grid, of at most `reach` cells each way, that takes `from` to `to`. They have one
/// population. There is none if two are as short, since then the pattern has gone no more one way than the other.
pub fn slide(from: &Cells, to: &Cells, grid: &Grid, reach: u64) -> Result<Option<Cell>> {
    let (mut from, to): (Vec<(Cell, u8)>, Map<Cell, u8>) = (from.states()?.collect(), to.states()?.collect());
    let Some(&(first, _)) = from.first() else { return Ok(None) };
    let length = |(dx, dy): Cell| i128::from(dx).pow(2) + i128::from(dy).pow(2);
    let slides = to.keys().flat_map(|&cell| images(grid, cell)).map(|(x, y)| (x - first.0, y - first.1));
    let slides = slides.filter(|&(dx, dy)| grid.is_same_after_slide(dx, dy));
    let mut slides: Vec<Cell> = slides.filter(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= reach).collect();
    slides.sort_unstable_by_key(|&slide| length(slide));
    for as_short in slides.chunk_by(|&a, &b| length(a) == length(b)) {
        let mut fitting = as_short.iter().copied().filter(|&(dx, dy)| {
            let lands = |&((x, y), state): &(Cell, u8)| {
                grid.seen_at(x + dx, y + dy).is_some_and(|cell| to.get(&cell) == Some(&state))
            };
            // A cell that spoils one slide is likely to spoil the next, so it is tried first.
            from.iter().position(|cell| !lands(cell)).inspect(|&spoiler| from.swap(0, spoiler)).is_none()
        });
        if let Some(slide) = fitting.next() {
            return Ok(fitting.next().is_none().then_some(slide));
        }
    }
    Ok(None)
}

fn images(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    grid.laps().cells().map(move |laps| grid.image(cell, laps))
}

fn distance(from: Rect, (x, y): Cell) -> i64 {
    (from.west - x).max(x + 1 - from.east).max(from.north - y).max(y + 1 - from.south)
}
