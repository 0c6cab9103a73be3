//! A pattern's cells with their states: a tree for each bit of a state.

use std::iter::Peekable;
use std::sync::Arc;

use crate::tree::{Blend, Forest, Run, Runs, StateView};
use crate::{Rect, Result, Rule, StateRaster, Symmetry, Tree};

/// Cells in any of 256 states. Clones are cheap, and two states cost no more than their one [`Tree`].
///
/// Plane `k` holds the cells whose state has bit `k` set. So moving, turning and cropping work a plane at a time.
#[derive(Clone, Debug, Default, Eq)]
pub struct Cells {
    /// The cells that are not in state 0.
    occupied: Tree,
    /// There are none while all those are in state 1. The last is never empty.
    planes: Option<Arc<[Tree]>>,
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.planes() == other.planes()
    }
}

/// In state 1.
impl From<Tree> for Cells {
    fn from(occupied: Tree) -> Self {
        Self { occupied, planes: None }
    }
}

impl Cells {
    /// Plane `i` has the cells whose state has bit `i`.
    pub fn from_planes(mut planes: Vec<Tree>) -> Result<Self> {
        planes.truncate(planes.iter().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1));
        let [first, rest @ ..] = &planes[..] else { return Ok(Self::default()) };
        let occupied = rest.iter().try_fold(first.clone(), |all, plane| all.blended(plane, Blend::Union))?;
        Ok(Self { occupied, planes: (!rest.is_empty()).then(|| planes.into()) })
    }

    /// Each cell must come only once.
    pub fn from_states(cells: &[((i64, i64), u8)]) -> Result<Self> {
        let plane =
            |bit: u8| Tree::from_cells(cells.iter().filter(|(_, state)| state >> bit & 1 != 0).map(|&(cell, _)| cell));
        Self::from_planes((0..8).map(plane).collect::<Result<_>>()?)
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> &Tree {
        &self.occupied
    }

    /// At least one.
    pub fn planes(&self) -> &[Tree] {
        self.planes.as_deref().unwrap_or(std::slice::from_ref(&self.occupied))
    }

    /// Whether any cell is in a state above 1.
    pub fn has_states(&self) -> bool {
        self.planes().len() > 1
    }

    /// The cells that `rule` counts as alive.
    pub fn live(&self, rule: &Rule) -> &Tree {
        if rule.is_history() { &self.planes()[0] } else { &self.occupied }
    }

    /// How many are not in state 0.
    pub fn population(&self) -> u128 {
        self.occupied.population()
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.occupied.is_empty()
    }

    /// The box around the cells that are not in state 0.
    pub fn bounds(&self) -> Option<Rect> {
        self.occupied.bounds()
    }

    /// All that it keeps alive.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.planes().iter().chain(self.has_states().then_some(&self.occupied))
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.trees().map(Tree::bytes).sum()
    }

    /// About how many distinct squares it has.
    pub fn nodes(&self) -> usize {
        self.planes().iter().map(Tree::nodes).fold(0, usize::max)
    }

    /// The runs of each state but 0, in reading order.
    pub fn runs(&self) -> Result<StateRuns> {
        let runs = |plane: &Tree| Ok(plane.runs()?.peekable());
        Ok(StateRuns(self.planes().iter().map(runs).collect::<Result<_>>()?))
    }

    /// Each cell that is not in state 0, in reading order.
    pub fn states(&self) -> Result<impl Iterator<Item = ((i64, i64), u8)> + use<>> {
        Ok(self.runs()?.flat_map(|(run, state)| (run.x..run.x + run.length).map(move |x| ((x, run.y), state))))
    }

    fn each_plane(&self, change: &dyn Fn(&Tree) -> Result<Tree>) -> Result<Self> {
        match self.has_states() {
            true => Self::from_planes(self.planes().iter().map(change).collect::<Result<_>>()?),
            false => change(&self.occupied).map(Self::from),
        }
    }

    /// The same cells, so far east and south.
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self> {
        self.each_plane(&|plane| plane.moved(dx, dy))
    }

    /// The same shape with its bounds' north-west corner at (`x`, `y`).
    pub fn placed_at(&self, x: i64, y: i64) -> Result<Self> {
        let bounds = self.bounds().unwrap_or(Rect::square(x, y, 0));
        self.moved(x.saturating_sub(bounds.west), y.saturating_sub(bounds.north))
    }

    /// The same shape around the origin, where a bounded grid of its size would be.
    pub fn centred(&self) -> Result<Self> {
        let bounds = self.bounds().unwrap_or(Rect::square(0, 0, 0));
        self.placed_at(-(bounds.width() / 2), -(bounds.height() / 2))
    }

    /// As [`Tree::turned`]. A state that stands for a direction stays as it is.
    pub fn turned(&self, symmetry: Symmetry) -> Result<Self> {
        self.each_plane(&|plane| plane.turned(symmetry))
    }

    /// The cells that lie in `area`.
    pub fn cropped(&self, area: Rect) -> Result<Self> {
        self.each_plane(&|plane| plane.cropped(area))
    }

    /// With `cleared` in state 0.
    pub fn without(&self, cleared: &Tree) -> Result<Self> {
        self.each_plane(&|plane| plane.blended(cleared, Blend::Without))
    }

    /// With `top`'s cells, wherever those are not in state 0.
    pub fn under(&self, top: &Self) -> Result<Self> {
        let (rest, empty) = (self.without(top.occupied())?, Tree::default());
        let union = |bit: usize| {
            rest.planes().get(bit).unwrap_or(&empty).blended(top.planes().get(bit).unwrap_or(&empty), Blend::Union)
        };
        Self::from_planes((0..rest.planes().len().max(top.planes().len())).map(union).collect::<Result<_>>()?)
    }

    /// The cells whose state is `least` or more. `least` is not 0.
    pub fn at_least(&self, least: u16) -> Result<Tree> {
        if least >> self.planes().len() != 0 {
            return Ok(Tree::default());
        }
        // From the low bits up, each plane overrules the comparison so far wherever it differs from `least`'s bit.
        let lowest = least.trailing_zeros() as usize;
        (lowest + 1..self.planes().len()).try_fold(self.planes()[lowest].clone(), |so_far, bit| {
            so_far.blended(&self.planes()[bit], if least >> bit & 1 == 0 { Blend::Union } else { Blend::Both })
        })
    }

    /// The cells that are in `state`, which is not 0.
    pub fn in_state(&self, state: u8) -> Result<Tree> {
        self.at_least(state.into())?.blended(&self.at_least(u16::from(state) + 1)?, Blend::Without)
    }

    /// What `to` can hold of cells that were made for `from`. History's marks mean nothing to another rule.
    pub fn converted(&self, from: &Rule, to: &Rule) -> Result<Self> {
        if !self.has_states() {
            return Ok(self.clone());
        }
        if from.is_history() && !to.is_history() {
            return Ok(self.live(from).clone().into());
        }
        let lacking = self.at_least(if to.is_history() && !from.is_history() { 2 } else { to.states() })?;
        match lacking.is_empty() {
            true => Ok(self.clone()),
            // From Super to History, a coloured cell loses its colour and not its life.
            false if from.is_history() => Self::from(self.live(from).clone()).under(&self.without(&lacking)?),
            false => self.without(&lacking),
        }
    }
}

/// Each plane's runs, laid over one another.
pub struct StateRuns(Vec<Peekable<Runs>>);

impl Iterator for StateRuns {
    type Item = (Run, u8);

    fn next(&mut self) -> Option<(Run, u8)> {
        let mut first = self.0.iter_mut().filter_map(|runs| runs.peek().copied()).min()?;
        // It ends where another plane's run begins.
        for run in self.0.iter_mut().filter_map(Peekable::peek).filter(|run| run.y == first.y && run.x > first.x) {
            first.length = first.length.min(run.x - first.x);
        }
        let mut state = 0;
        for (bit, runs) in self.0.iter_mut().enumerate() {
            if let Some(run) = runs.peek_mut().filter(|run| (run.y, run.x) == (first.y, first.x)) {
                (run.x, run.length, state) = (run.x + first.length, run.length - first.length, state | 1 << bit);
                runs.next_if(|run| run.length == 0);
            }
        }
        Some((first, state))
    }
}

impl Cells {
    /// A picture of `area`, one state for each square of `2^shrink` cells a side.
    pub fn read_states(&self, area: Rect, shrink: u32, rule: &Rule) -> Result<StateRaster> {
        let mut raster = StateRaster::covering(area, shrink, rule)?;
        if self.has_states() {
            let mut forest = Forest::new(usize::MAX);
            let root = forest.zip(self, 0)?;
            StateView(forest.view(root)).paint(&mut raster);
        } else {
            self.occupied().read(area, shrink)?.live_cells().for_each(|(x, y)| raster.add(x, y, 1));
        }
        Ok(raster)
    }
}
