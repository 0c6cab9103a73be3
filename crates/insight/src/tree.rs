//! HashLife's quadtree.

use quadlife_core::engines::Inside;
use quadlife_core::tree::{Id, LEAF_LEVEL, View};
use quadlife_core::{Rect, Universe};

use crate::Inspection;

/// A place where a node is used. Equal ids are one node, stored once.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub square: Rect,
    pub id: Id,
}

fn view(universe: &Universe) -> Option<View<'_>> {
    match universe.inside() {
        Inside::HashLife(engine) => Some(engine.view()),
        _ => None,
    }
}

/// The nodes that touch `area`, from the root down to the `finest` level. Empty squares have no node.
pub fn places(universe: &Universe, area: Rect, finest: u32) -> Vec<Place> {
    let Some(view) = view(universe) else { return Vec::new() };
    let corner = view.root.corner();
    let mut places = vec![Place { square: Rect::square(corner, corner, -2 * corner), id: view.root.id }];
    for level in (finest.max(LEAF_LEVEL)..view.root.level).rev() {
        view.squares(level, area, &mut |id, x, y| places.push(Place { square: Rect::square(x, y, 1 << level), id }));
        if places.len() > crate::MOST_SHAPES {
            break;
        }
    }
    places
}

/// `area` is what the reader can see.
pub fn inspect(universe: &Universe, x: i64, y: i64, area: Rect, finest: u32) -> Inspection {
    let seen = places(universe, area, finest);
    let finest_side = seen.last().map_or(0, |place| place.square.width());
    let Some(&Place { square, id }) =
        seen.iter().find(|place| place.square.width() == finest_side && place.square.contains(x, y))
    else {
        return Inspection::new(format!("Cell ({x}, {y})")).saying("Empty space has no node, and its future is known.");
    };
    let is_leaf = square.width() == 1 << LEAF_LEVEL;
    let mut found = Inspection::new(format!("{} {id}", if is_leaf { "Leaf" } else { "Node" }));
    found.row("Side", format!("{} cells", square.width()));
    found.row("Corner", format!("({}, {})", square.west, square.north));
    found.row("Places in view", seen.iter().filter(|place| place.id == id).count().to_string());
    found.saying(match view(universe) {
        _ if is_leaf => "Its cells are stored once, however many places use them.",
        Some(view) if view.has_result(id) => "Its future is in the cache, for every place that uses it.",
        _ => "Its future is not in the cache yet.",
    })
}
