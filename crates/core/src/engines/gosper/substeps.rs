//! What `gosper` does, in words.
//!
//! A node does not know where it lies, nor when: that is why it can be shared. So the narrator keeps track of both.

use super::cells::centred;
use super::nodes::{Node, Nodes};
use crate::explain::{Diagram, Explanation, NodeReport, Recorder, counted};
use crate::{Rect, Set};

/// An explanation describes no more nodes than this.
const MOST_REPORTED: usize = 20_000;

/// Any larger power of two is written as one.
const LARGEST_IN_FULL: i64 = 8192;

/// Where a square lies, and how many generations after the board's own.
#[derive(Clone, Copy)]
struct Place {
    square: Rect,
    ahead: u64,
}

impl Place {
    fn middle(self) -> Rect {
        self.square.grown(-self.square.width() / 4)
    }
}

/// A node whose result is being worked out.
#[derive(Clone, Copy)]
struct Miss {
    node: Node,
    place: Place,
    generations: u64,
    is_empty: bool,
}

pub struct Narrator {
    recorder: Recorder,
    /// From the root down.
    misses: Vec<Miss>,
    /// The squares whose turns are coming, the next one last.
    coming: Vec<Place>,
}

impl AsMut<Recorder> for Narrator {
    fn as_mut(&mut self) -> &mut Recorder {
        &mut self.recorder
    }
}

/// `Node 7 (8×8)`.
fn title(node: Node, square: Rect) -> String {
    match square.width() {
        side @ ..=LARGEST_IN_FULL => format!("Node {node} ({side}×{side})"),
        side => format!("Node {node} (2^{} cells wide)", side.ilog2()),
    }
}

/// `4 generations`, `2^20 generations`. The count is a power of two.
fn span(count: u64) -> String {
    if count <= LARGEST_IN_FULL as u64 {
        counted(count, "generation")
    } else {
        format!("2^{} generations", count.ilog2())
    }
}

impl Narrator {
    pub fn new(recorder: Recorder) -> Self {
        Self { recorder, misses: Vec::new(), coming: Vec::new() }
    }

    fn next_place(&mut self) -> Place {
        self.coming.pop().expect("the root, the nine and the four are each announced before their turns")
    }

    /// The miss in hand, and the depth of its parts.
    fn in_hand(&self) -> (Miss, u32) {
        (self.misses[self.misses.len() - 1], self.misses.len() as u32)
    }

    /// Announces `across` by `across` squares of this `side`, each of which overlaps the next by half.
    fn announce(&mut self, corner: Rect, side: i64, across: i64, ahead: u64) -> Vec<Rect> {
        let square = |(x, y)| Rect::square(corner.west + side / 2 * x, corner.north + side / 2 * y, side);
        let squares: Vec<_> = Rect::square(0, 0, across).cells().map(square).collect();
        self.coming.extend(squares.iter().rev().map(|&square| Place { square, ahead }));
        squares
    }

    pub fn tree(&mut self, nodes: &Nodes, root: Node, jump: u32) {
        let square = centred(nodes.level(root));
        self.coming.push(Place { square, ahead: 0 });
        let Some(mut substep) = self.recorder.begin("tree", 0, square) else { return };
        let (title, step) = (title(root, square), span(1 << jump));
        substep.says(format!(
            "{title} is the whole board, with room for {step} of growth, and equal squares in it are one node."
        ));
        substep.reads(square).shows(Diagram::Nodes(vec![root]));
    }

    pub fn hit(&mut self, nodes: &Nodes, node: Node, jump: u32, result: Node) {
        let place = self.next_place();
        let Some(mut substep) = self.recorder.begin("hit", self.misses.len() as u32, place.square) else { return };
        let (title, step) = (title(node, place.square), span(1 << jump));
        substep.says(format!("{title} has been met before, so its middle, {step} on, is in the cache: node {result}."));
        substep.reads(place.square).dull_if(nodes.population(node) == 0).shows(Diagram::Nodes(vec![node, result]));
        substep.settles_after(place.ahead + (1 << jump), place.middle(), &mut nodes.live_cells(result, place.middle()));
    }

    pub fn miss(&mut self, nodes: &Nodes, node: Node, jump: u32) {
        let (place, is_empty) = (self.next_place(), nodes.population(node) == 0);
        self.misses.push(Miss { node, place, generations: 1 << jump, is_empty });
        let Some(mut substep) = self.recorder.begin("miss", self.misses.len() as u32 - 1, place.square) else { return };
        let (title, step) = (title(node, place.square), span(1 << jump));
        substep.says(format!("{title} is not in the cache, so its middle, {step} on, must be worked out."));
        substep.reads(place.square).dull_if(is_empty).shows(Diagram::Nodes(vec![node]));
    }

    pub fn nine(&mut self, nine: [Node; 9]) {
        let (Miss { node, place, is_empty, .. }, depth) = self.in_hand();
        let squares = self.announce(place.square, place.square.width() / 2, 3, place.ahead);
        let Some(mut substep) = self.recorder.begin("nine", depth, place.square) else { return };
        substep.says(format!(
            "Take node {node} apart into nine squares of half its width, which overlap, and ask for the result of each."
        ));
        substep.dull_if(is_empty).shows(Diagram::Nodes(nine.into()));
        for square in squares {
            substep.reads(square);
        }
    }

    pub fn four(&mut self, four: [Node; 4]) {
        let (Miss { place, generations, is_empty, .. }, depth) = self.in_hand();
        let side = place.square.width();
        let so_far = generations.min(side as u64 / 8);
        let squares = self.announce(place.square.grown(-side / 8), side / 2, 2, place.ahead + so_far);
        let Some(mut substep) = self.recorder.begin("four", depth, place.square) else { return };
        let then = if so_far < generations {
            "whose results will go as far again"
        } else {
            "of which only the middles are needed"
        };
        let so_far = span(so_far);
        substep.says(format!("The nine results, {so_far} on, fit together into four squares that overlap, {then}."));
        substep.dull_if(is_empty).shows(Diagram::Nodes(four.into()));
        for square in squares {
            substep.reads(square);
        }
    }

    pub fn centre(&mut self, nodes: &Nodes, node: Node, centre: Node) {
        let place = self.next_place();
        let Some(mut substep) = self.recorder.begin("centre", self.misses.len() as u32, place.square) else { return };
        substep.says(format!("Node {node} has gone far enough, so its middle, node {centre}, is cut out as it is."));
        substep.reads(place.square).dull_if(nodes.population(node) == 0).shows(Diagram::Nodes(vec![node, centre]));
        substep.settles_after(place.ahead, place.middle(), &mut nodes.live_cells(centre, place.middle()));
    }

    pub fn answer(&mut self, nodes: &Nodes, answer: Node) {
        self.close("answer", "The four pieces join into", nodes, answer);
    }

    pub fn base(&mut self, nodes: &Nodes, result: Node) {
        self.close(
            "base",
            "At 4×4 cells the recursion ends: the rule itself steps the middle four, which make",
            nodes,
            result,
        );
    }

    /// The miss in hand has its result.
    fn close(&mut self, kind: &'static str, how: &str, nodes: &Nodes, result: Node) {
        let (Miss { node, place, generations, is_empty }, depth) = self.in_hand();
        self.misses.pop();
        let Some(mut substep) = self.recorder.begin(kind, depth, place.square) else { return };
        substep.says(format!("{how} node {result}, and that goes in the cache as the result of node {node}."));
        substep.reads(place.square).dull_if(is_empty).shows(Diagram::Nodes(vec![node, result]));
        substep.settles_after(place.ahead + generations, place.middle(), &mut nodes.live_cells(result, place.middle()));
    }

    /// Also describes the nodes that were named, and their parts.
    pub fn finish(self, nodes: &Nodes, has_arrived: bool) -> Explanation {
        let mut explanation = self.recorder.finish(has_arrived);
        let named = explanation.substeps.iter().flat_map(|substep| match &substep.diagram {
            Diagram::Nodes(named) => &named[..],
            _ => &[],
        });
        let (mut to_report, mut seen): (std::collections::VecDeque<Node>, _) =
            (named.copied().collect(), Set::default());
        while let Some(number) = to_report.pop_front().filter(|_| seen.len() < MOST_REPORTED) {
            let (level, quarters) = (nodes.level(number), nodes.quarters(number));
            if level > 0 && seen.insert(number) {
                explanation.nodes.push(NodeReport { number, level, quarters, population: nodes.population(number) });
                to_report.extend(quarters);
            }
        }
        explanation
    }
}
