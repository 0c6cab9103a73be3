//! A board's cells through time: the pattern as it was opened, and every edit since.
//!
//! An edit is kept as what it did, and not as the command that did it. So replaying a log needs no pen, selection or
//! undo history, and a stroke takes the same room on a board of any size.
//!
//! ```text
//!   generation   0               20            20            900
//!   entries      Snapshot ------ Dots -------- Dots -------- Snapshot
//!                as opened       a stroke      another       a new rule
//!                         \ run /                     \ run /
//! ```
//!
//! The cells at any generation are the last snapshot at or before it, run forward, with each dot set on the way.

use std::ops::RangeInclusive;
use std::sync::Arc;

use quadlife_core::tree::Blend;
use quadlife_core::{Cells, Code, Error, Map, Result, Snapshot, Tree};

/// One cell that an edit put in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dot {
    pub generation: u64,
    pub x: i64,
    pub y: i64,
    pub state: u8,
}

impl Dot {
    /// What setting one costs, in a [`Budget`](quadlife_core::Budget)'s units.
    pub const WORK: u64 = 64;
}

#[derive(Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "each entry has an allocation of its own already")]
pub(crate) enum Entry {
    /// All the cells, and the rule. It needs nothing from the entries before it.
    Snapshot(Snapshot),
    /// In the order in which they were set, and never empty.
    Dots(Vec<Dot>),
}

impl Entry {
    pub fn generations(&self) -> RangeInclusive<u64> {
        match self {
            Self::Snapshot(snapshot) => snapshot.generation..=snapshot.generation,
            Self::Dots(dots) => dots[0].generation..=dots[dots.len() - 1].generation,
        }
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        if let Self::Snapshot(snapshot) = self { Some(snapshot) } else { None }
    }

    fn dots(&self) -> &[Dot] {
        if let Self::Dots(dots) = self { dots } else { &[] }
    }

    fn edits(&self) -> impl Iterator<Item = Edit<'_>> {
        self.snapshot().map(Edit::Snapshot).into_iter().chain(self.dots().iter().map(Edit::Dot))
    }
}

/// A snapshot or a single dot. Two logs are compared by these, since they may part their dots into entries differently.
#[derive(PartialEq)]
enum Edit<'a> {
    Snapshot(&'a Snapshot),
    Dot(&'a Dot),
}

impl Edit<'_> {
    fn generation(self) -> u64 {
        match self {
            Self::Snapshot(snapshot) => snapshot.generation,
            Self::Dot(dot) => dot.generation,
        }
    }
}

/// In order of generation, and the first is a snapshot. Clones share their entries, which are replaced and never
/// altered. So undo steps are cheap, and storage finds what has changed by comparing pointers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Log(Vec<Arc<Entry>>);

impl Log {
    /// An entry is stored whole each time that it grows, so it must stay short. But storage pays for each entry too.
    const DOTS_IN_AN_ENTRY: usize = 128;

    pub fn new(opened: Snapshot) -> Self {
        Self(vec![Arc::new(Entry::Snapshot(opened))])
    }

    /// `None` if the entries are out of order, or do not start with a snapshot.
    pub fn of(entries: Vec<Arc<Entry>>) -> Option<Self> {
        let is_in_order = entries.windows(2).all(|pair| pair[0].generations().end() <= pair[1].generations().start());
        (is_in_order && entries.first()?.snapshot().is_some()).then_some(Self(entries))
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.0
    }

    pub fn snapshots(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        self.0.iter().filter_map(|entry| entry.snapshot())
    }

    pub fn bytes(&self) -> usize {
        let bytes = |entry: &Entry| entry.snapshot().map_or(size_of_val(entry.dots()), |all| all.cells.bytes());
        self.0.iter().map(|entry| bytes(entry)).sum()
    }

    /// The first generation that it knows.
    pub fn earliest(&self) -> u64 {
        *self.0[0].generations().start()
    }

    /// The generation of the last edit.
    pub fn latest(&self) -> u64 {
        *self.0[self.0.len() - 1].generations().end()
    }

    /// The entries that start at or before `generation`.
    fn up_to(&self, generation: u64) -> &[Arc<Entry>] {
        &self.0[..self.0.partition_point(|entry| *entry.generations().start() <= generation)]
    }

    /// The snapshot that `generation` follows from.
    pub fn snapshot_before(&self, generation: u64) -> Result<&Snapshot> {
        self.up_to(generation).iter().rev().find_map(|entry| entry.snapshot()).ok_or_else(|| {
            let message =
                format!("generation {generation} is before {}, the first that this board knows", self.earliest());
            Error::new(Code::Argument, message)
        })
    }

    /// The generation of the last edit at or before `generation`, which must be one that it knows.
    pub fn edit_before(&self, generation: u64) -> u64 {
        let entry = self.up_to(generation).last().unwrap_or(&self.0[0]);
        let dot = entry.dots().iter().rfind(|dot| dot.generation <= generation);
        dot.map_or(*entry.generations().start(), |dot| dot.generation)
    }

    /// The dots of `generation` and all later ones, in order.
    pub fn dots_from(&self, generation: u64) -> impl Iterator<Item = &Dot> {
        let first = self.0.partition_point(|entry| *entry.generations().end() < generation);
        self.0[first..].iter().flat_map(|entry| entry.dots()).skip_while(move |dot| dot.generation < generation)
    }

    /// The latest cells, at or before `generation`, that can be had without running: a snapshot, with the dots of its
    /// own generation.
    pub fn cells_before(&self, generation: u64) -> Result<Snapshot> {
        let snapshot = self.snapshot_before(generation)?;
        let mut dots = self.dots_from(snapshot.generation).take_while(|dot| dot.generation == snapshot.generation);
        let Some(first) = dots.next() else { return Ok(snapshot.clone()) };
        // Of two dots on one cell, the map keeps the later.
        let states: Map<_, _> = [first].into_iter().chain(dots).map(|dot| ((dot.x, dot.y), dot.state)).collect();
        let covered = Tree::from_cells(states.keys().copied())?;
        let cells = snapshot.cells.without(&covered)?.under(&Cells::from_states(&Vec::from_iter(states))?)?;
        Ok(Snapshot { cells, ..snapshot.clone() })
    }

    /// The first generation at which the two may have other cells. `u64::MAX` if there is none.
    pub fn first_difference(&self, other: &Self) -> u64 {
        let same = self.0.iter().zip(&other.0).take_while(|(ours, theirs)| ours == theirs).count();
        let [mut ours, mut theirs] = [self, other].map(|log| log.0[same..].iter().flat_map(|entry| entry.edits()));
        loop {
            match [ours.next(), theirs.next()] {
                [Some(one), Some(other)] if one == other => {}
                differing => return differing.into_iter().flatten().map(Edit::generation).min().unwrap_or(u64::MAX),
            }
        }
    }

    /// Forgets the edits of `generation` and after.
    fn forget_from(&mut self, generation: u64) {
        let kept = self.0.partition_point(|entry| *entry.generations().end() < generation);
        let straddling = self.0.get(kept).map_or(&[][..], |entry| entry.dots());
        let earlier: Vec<Dot> = straddling.iter().copied().filter(|dot| dot.generation < generation).collect();
        self.0.truncate(kept);
        self.0.extend((!earlier.is_empty()).then(|| Arc::new(Entry::Dots(earlier))));
    }

    /// Starts a new future from `now`.
    pub fn add_snapshot(&mut self, now: Snapshot) {
        self.forget_from(now.generation);
        self.0.push(Arc::new(Entry::Snapshot(now)));
    }

    /// Starts a new future from some dots, which are all of one generation.
    pub fn add_dots(&mut self, dots: &[Dot]) {
        let Some(first) = dots.first() else { return };
        self.forget_from(first.generation + 1);
        let unfilled = self.0.pop_if(|last| (1..Self::DOTS_IN_AN_ENTRY).contains(&last.dots().len()));
        let dots = [unfilled.as_ref().map_or(&[][..], |entry| entry.dots()), dots].concat();
        self.0.extend(dots.chunks(Self::DOTS_IN_AN_ENTRY).map(|dots| Arc::new(Entry::Dots(dots.into()))));
    }

    /// Forgets all before its second snapshot, unless that lies after `present`. Says whether it did.
    pub fn forget_oldest(&mut self, present: u64) -> bool {
        let second = self.up_to(present).iter().skip(1).position(|entry| entry.snapshot().is_some());
        second.map(|second| self.0.drain(..=second)).is_some()
    }
}

/// The dots that turn `before` into `after`, or `None` if they are so many that a snapshot would serve better.
pub(crate) fn dots_between(before: &Cells, after: &Cells, generation: u64) -> Result<Option<Vec<Dot>>> {
    const MOST_DOTS: u128 = 1024;
    let (mut changed, empty) = (Tree::default(), Tree::default());
    for bit in 0..before.planes().len().max(after.planes().len()) {
        let [old, new] = [before, after].map(|cells| cells.planes().get(bit).unwrap_or(&empty));
        for (one, other) in [(old, new), (new, old)] {
            changed = changed.blended(&one.blended(other, Blend::Without)?, Blend::Union)?;
            if changed.population() > MOST_DOTS {
                return Ok(None);
            }
        }
    }
    let only_changed = after.planes().iter().map(|plane| plane.blended(&changed, Blend::Both));
    let filled = Cells::from_planes(only_changed.collect::<Result<_>>()?)?;
    let emptied = changed.blended(filled.occupied(), Blend::Without)?.cells()?.map(|cell| (cell, 0));
    Ok(Some(emptied.chain(filled.states()?).map(|((x, y), state)| Dot { generation, x, y, state }).collect()))
}
