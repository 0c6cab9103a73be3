//! HashLife's quadtree.

use std::cmp::Reverse;

use quadlife_core::engines::Inside;
use quadlife_core::tree::{EMPTY, Id, LEAF_LEVEL, View};
use quadlife_core::{Map, Rect, Universe};

use crate::Inspection;

/// A place where a node is used. Equal ids are one node, stored once.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub square: Rect,
    pub id: Id,
}

/// How one of the finest nodes in view is told from the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    /// From 1, in the order that a walk of the tree meets the nodes. Their ids would be too long to print on the board.
    pub number: usize,
    /// How many places in view use it.
    pub places: usize,
    /// No other node in view has the same.
    pub colour: Option<usize>,
}

fn view(universe: &Universe) -> Option<View<'_>> {
    match universe.inside() {
        Inside::HashLife(engine) => Some(engine.view()),
        Inside::StateHashLife(engine) => Some(engine.view()),
        _ => None,
    }
}

/// The nodes that touch `area`, from the root down to the `finest` level. Empty squares have no node.
pub fn places(universe: &Universe, area: Rect, finest: u32) -> Vec<Place> {
    let Some(view) = view(universe) else { return Vec::new() };
    let mut places = vec![Place { square: view.root.square(), id: view.root.id }];
    for level in (finest.max(LEAF_LEVEL)..view.root.level).rev() {
        view.squares(level, area, &mut |id, x, y| places.push(Place { square: Rect::square(x, y, 1 << level), id }));
        if places.len() > crate::MOST_SHAPES {
            break;
        }
    }
    places
}

fn finest_of(places: &[Place]) -> impl Iterator<Item = &Place> {
    let side = places.last().map(|place| place.square.width());
    places.iter().filter(move |place| Some(place.square.width()) == side && place.id != EMPTY)
}

/// Only a few `colours` can be told apart, so they go to the nodes that are used most.
pub fn labels(places: &[Place], colours: usize) -> Map<Id, Label> {
    let mut labels = Map::<Id, Label>::default();
    for place in finest_of(places) {
        let number = labels.len() + 1;
        labels.entry(place.id).or_insert(Label { number, places: 0, colour: None }).places += 1;
    }

    let mut is_taken = vec![false; colours];
    for _ in 0..colours {
        let plain = labels.iter_mut().filter(|(_, label)| label.colour.is_none());
        let Some((&id, label)) = plain.max_by_key(|(_, label)| (label.places, Reverse(label.number))) else { break };
        // Starting from its id, a node mostly keeps its colour from one frame to the next.
        let mut choices = (0..colours).map(|step| (id as usize + step) % colours);
        label.colour = choices.find(|&colour| !std::mem::replace(&mut is_taken[colour], true));
    }
    labels
}

/// `area` is what the reader can see.
pub fn inspect(universe: &Universe, x: i64, y: i64, area: Rect, finest: u32) -> Inspection {
    let (seen, cell) = (places(universe, area, finest), Inspection::new(format!("Cell ({x}, {y})")));
    let Some(&Place { square, id }) = finest_of(&seen).find(|place| place.square.contains(x, y)) else {
        let is_seen = area.contains(x, y);
        return cell.saying(if is_seen {
            "Empty space has no node, and its future is known."
        } else {
            "It is out of view."
        });
    };
    let (label, is_leaf) =
        (labels(&seen, 0)[&id], square.width() == 1 << LEAF_LEVEL && universe.rule().family().is_none());
    let mut found = Inspection::new(format!("{} {}", if is_leaf { "Leaf" } else { "Node" }, label.number));
    found.row("Side", format!("{} cells", square.width()));
    found.row("Corner", format!("({}, {})", square.west, square.north));
    found.row("Places in view", label.places.to_string());
    found.saying(match view(universe) {
        _ if is_leaf => "Its cells are stored once, however many places use them.",
        Some(view) if view.has_result(id) => "Its future is in the cache, for every place that uses it.",
        _ => "Its future is not in the cache yet.",
    })
}
