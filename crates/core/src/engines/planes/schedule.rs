//! Which squares a generation has to step.
//!
//! Each generation is written over the one before last. Where all that a square reads is as it was two generations
//! ago, what lies there is right already. So still lifes and blinkers sleep, and only changes wake anything.
//!
//! A generation has three parts, and may pause anywhere. It wakes the tiles around each change, drops the tiles that
//! have fallen asleep empty, and steps. Only waking can run out of memory for tiles, and no cell has moved by then.

use super::part::Part;
use super::square::{Around, Plane, SQUARE_LEVEL, Vectors, difference, union};
use super::stepper::{Step, Stepper};
use super::{Planes, substeps};
use crate::budget::never_inlined;
use crate::engines::EngineKind;
use crate::engines::mesh::{NOWHERE, TileId, beside};
use crate::explain::{Observer, Recorder};
use crate::memory::{self, Full};
use crate::{Budget, Patch, Rect};

/// Tiles that one call wakes or steps. A browser can switch to optimised code only between calls.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Status {
    /// What differs from two generations ago, and has yet to wake its readers.
    changed: Part,
    /// What this generation has to step.
    due: Part,
    /// What did not follow from the last generation. The one after next cannot be assumed to repeat it.
    edited: Part,
}

impl Status {
    const IDLE: Self = Self { changed: Part::NONE, due: Part::NONE, edited: Part::NONE };
}

#[derive(Clone, Default)]
pub struct Schedule {
    tiles: Vec<Status>,
    /// The tiles that have a `changed` part in this generation, and those that will have in the next.
    changed: Vec<TileId>,
    changing: Vec<TileId>,
    /// The tiles that have a `due` part, and those that had in the last generation.
    due: Vec<TileId>,
    were_due: Vec<TileId>,
    /// How many of `due` have been stepped, and how many squares of the next.
    tiles_done: usize,
    squares_done: u32,
    /// Whether any cell has been edited since the engine last started over.
    may_start_over: bool,
}

impl Schedule {
    pub const BYTES_PER_TILE: usize = size_of::<(Status, [TileId; 4])>();

    pub fn reserve(&mut self, tiles: usize) -> Result<(), Full> {
        let lists = [&mut self.changed, &mut self.changing, &mut self.due, &mut self.were_due];
        lists.into_iter().try_for_each(|list| memory::reserve_lasting(list, tiles))?;
        memory::reserve_lasting(&mut self.tiles, tiles)
    }

    pub fn add(&mut self, id: TileId) {
        self.tiles.resize(self.tiles.len().max(id as usize + 1), Status::IDLE);
    }

    /// About how many tiles the next generation will step.
    pub fn awake(&self) -> usize {
        self.changed.len().max(self.due.len())
    }

    pub fn note_edit(&mut self, id: TileId, part: Part) {
        self.may_start_over = true;
        let status = &mut self.tiles[id as usize];
        status.edited.widen(part);
        if status.changed.widen(part) {
            self.changed.push(id);
        }
    }

    /// For an edit in the middle of a generation. The tiles stepped so far have lost the past that they would be
    /// compared with, so they count as edited throughout.
    pub fn start_generation_again(&mut self, tile: Part) {
        for &id in &self.due[..self.tiles_done + usize::from(self.squares_done > 0)] {
            self.tiles[id as usize] = Status { changed: Part::NONE, due: tile, edited: tile };
        }
        self.changing.clear();
        (self.tiles_done, self.squares_done) = (0, 0);
    }
}

impl Planes {
    /// Whether every generation from now on is one of the two that are stored.
    pub(crate) fn is_asleep(&self) -> bool {
        self.schedule.awake() == 0
    }

    pub(super) fn will_step(&self, id: TileId) -> bool {
        let is_woken_by = |(place, other): (i64, TileId)| {
            let (dx, dy) = ((place % 3 - 1) << self.layout.level, (place / 3 - 1) << self.layout.level);
            let reach = self.schedule.tiles[other as usize].changed.rect().moved(dx, dy).grown(self.rule.range());
            !self.schedule.changed.is_empty() && reach.overlaps(self.layout.tile().rect())
        };
        !self.schedule.tiles[id as usize].due.is_none() || (0..).zip(self.mesh.around(id)).any(is_woken_by)
    }

    pub(super) fn run(
        &mut self,
        goal: u64,
        budget: &mut Budget,
        mut recorder: Option<&mut Recorder>,
    ) -> Result<(), Full> {
        while self.generation < goal && !budget.is_spent() {
            budget.spend(1);
            if !self.schedule.changed.is_empty() {
                never_inlined(|| self.wake_some(budget)).or_else(|full| self.start_over(full))?;
            } else if !self.schedule.were_due.is_empty() {
                never_inlined(|| self.drop_some(budget));
            } else if self.schedule.tiles_done < self.schedule.due.len() {
                never_inlined(|| self.step_some(budget, recorder.as_deref_mut()))?;
            } else {
                self.finish_generation(goal);
            }
        }
        Ok(())
    }

    fn wake_some(&mut self, budget: &mut Budget) -> Result<(), Full> {
        let range = self.rule.range() as i16;
        for _ in 0..BATCH {
            let Some(&id) = self.schedule.changed.last() else { break };
            self.wake_readers(id, range)?;
            self.schedule.changed.pop();
            budget.spend(1);
        }
        Ok(())
    }

    #[inline(always)]
    fn wake_readers(&mut self, id: TileId, range: i16) -> Result<(), Full> {
        let (reach, level) = (self.schedule.tiles[id as usize].changed.grown(range), self.layout.level);
        let around = self.mesh.around(id);
        for dy in reach.north >> level..((reach.south - 1) >> level) + 1 {
            for dx in reach.west >> level..((reach.east - 1) >> level) + 1 {
                let reader = match around[(4 + 3 * dy + dx) as usize] {
                    NOWHERE => self.obtain(beside(self.mesh.key(id), (dx.into(), dy.into())))?,
                    reader => reader,
                };
                let due = &mut self.schedule.tiles[reader as usize].due;
                // A tile of one square is stepped whole.
                let is_woken = match level {
                    SQUARE_LEVEL => std::mem::replace(due, self.layout.tile()).is_none(),
                    _ => due.widen(reach.moved(-dx << level, -dy << level).within(1 << level)),
                };
                if is_woken {
                    self.schedule.due.push(reader);
                }
            }
        }
        self.schedule.tiles[id as usize].changed = Part::NONE;
        Ok(())
    }

    fn drop_some(&mut self, budget: &mut Budget) {
        for _ in 0..4 * BATCH {
            let Some(id) = self.schedule.were_due.pop() else { break };
            if self.schedule.tiles[id as usize].due.is_none() {
                if self.is_tile_empty(id, 0) && self.is_tile_empty(id, 1) {
                    self.mesh.remove(id);
                }
                budget.spend(2);
            }
        }
    }

    /// Goes on as if the present cells had just been loaded, if that frees many tiles. They are otherwise kept for what
    /// they held a generation ago, so an engine that was full could stay so after its cells had been erased.
    pub(super) fn start_over(&mut self, full: Full) -> Result<(), Full> {
        let is_empty = |engine: &Self, id| engine.is_tile_empty(id, engine.phase());
        if !std::mem::take(&mut self.schedule.may_start_over)
            || self.rule.fills_empty_space()
            || self.mesh.ids().filter(|&id| is_empty(self, id)).count() <= self.mesh.len() / 2
        {
            return Err(full);
        }
        let Schedule { tiles, changed, changing, due, were_due, tiles_done, squares_done, .. } = &mut self.schedule;
        [changed, changing, due, were_due].into_iter().for_each(Vec::clear);
        (*tiles_done, *squares_done) = (0, 0);
        tiles.fill(Status::IDLE);
        for id in 1..self.mesh.end() {
            match self.mesh.exists(id) {
                true if is_empty(self, id) => self.mesh.remove(id),
                true => {
                    let (phase, planes) = (self.phase(), self.layout.tile_planes());
                    let squares = self.stores[phase][id as usize * planes..][..planes]
                        .chunks_exact_mut(self.layout.square_planes());
                    squares.for_each(|square| self.stepper.take_notes(square));
                    self.schedule.note_edit(id, self.layout.tile());
                }
                false => {}
            }
        }
        self.schedule.may_start_over = false;
        Ok(())
    }

    fn is_tile_empty(&self, id: TileId, phase: usize) -> bool {
        let (layout, planes) = (self.layout, self.layout.tile_planes());
        let mut squares = self.stores[phase][id as usize * planes..][..planes].chunks_exact(layout.square_planes());
        squares.all(|square| union(&square[..layout.state_planes]).is_empty())
    }

    fn step_some(&mut self, budget: &mut Budget, mut recorder: Option<&mut Recorder>) -> Result<(), Full> {
        let fills_empty_space = self.rule.fills_empty_space();
        for _ in 0..BATCH {
            let Some(&id) = self.schedule.due.get(self.schedule.tiles_done).filter(|_| !budget.is_spent()) else {
                break;
            };
            budget.spend(1 + self.step_square(id, fills_empty_space, recorder.as_deref_mut())?);
        }
        Ok(())
    }

    /// Steps the next of a tile's due squares, and says what that cost.
    #[inline(always)]
    fn step_square(
        &mut self,
        id: TileId,
        fills_empty_space: bool,
        recorder: Option<&mut Recorder>,
    ) -> Result<u64, Full> {
        let (layout, is_even) = (self.layout, self.phase() == 0);
        let (schedule, fresh, [even, odd]) = (&mut self.schedule, &mut self.fresh[..], &mut self.stores);
        let (now, next) = if is_even { (even, odd) } else { (odd, even) };
        let around = Around { store: now, layout, tiles: self.mesh.around(id) };
        let status = &mut schedule.tiles[id as usize];
        let (squares, done) = (status.due.rect().in_blocks(SQUARE_LEVEL), schedule.squares_done);
        let (mut cost, mut place) = (0, (squares.west, squares.north));
        if done == 0 {
            cost += self.stepper.prepare(&around, squares.in_cells(SQUARE_LEVEL))?;
        } else {
            place = (place.0 + i64::from(done) % squares.width(), place.1 + i64::from(done) / squares.width());
        }
        let (x, y, stored) = (place.0 << SQUARE_LEVEL, place.1 << SQUARE_LEVEL, &mut next[layout.square(id, place)]);
        let square = Rect { west: x, north: y, east: x + 32, south: y + 32 };
        let step = Step { square, before: stored, phase: usize::from(!is_even) };
        let corner = || beside((self.mesh.key(id).0 << layout.level, self.mesh.key(id).1 << layout.level), (x, y));
        cost += match recorder {
            None => self.stepper.step(&around, step, fresh),
            Some(recorder) => explain_square(self.stepper.as_mut(), &around, step, corner(), fresh, recorder),
        };
        if fills_empty_space {
            crop(fresh, self.rule.grid().area().moved(-corner().0, -corner().1));
        }

        let mut changed = difference(&stored[..layout.state_planes], fresh);
        if self.kind == EngineKind::Naive {
            changed = changed.or(union(fresh));
        }
        let mut is_first_change =
            changed.rough_bounds().is_some_and(|part| status.changed.widen(part.moved(x as i16, y as i16)));
        if !status.edited.is_none() {
            self.stepper.take_notes(fresh);
            is_first_change |= status.changed.widen(status.edited);
        }
        if is_first_change {
            schedule.changing.push(id);
        }
        for bit in 0..stored.len().min(fresh.len()) {
            Vectors::of(&fresh[bit]).store(&mut stored[bit]);
        }

        let is_last = place == (squares.east - 1, squares.south - 1);
        (schedule.tiles_done, schedule.squares_done) =
            if is_last { (schedule.tiles_done + 1, 0) } else { (schedule.tiles_done, done + 1) };
        self.squares_stepped += 1;
        Ok(cost)
    }

    fn finish_generation(&mut self, goal: u64) {
        let generations = if self.is_asleep() { goal - self.generation } else { 1 };
        let squares = (self.quads(self.mesh.len()) / 16).saturating_mul(generations);
        self.squares_stepped_or_skipped = self.squares_stepped_or_skipped.saturating_add(squares);
        self.generation += generations;
        let Schedule { tiles, changed, changing, due, were_due, tiles_done, .. } = &mut self.schedule;
        due.iter().for_each(|&id| (tiles[id as usize].due, tiles[id as usize].edited) = (Part::NONE, Part::NONE));
        std::mem::swap(changed, changing);
        std::mem::swap(due, were_due);
        *tiles_done = 0;
    }
}

/// Steps the square that has this `corner` on the board, in slow motion.
#[cold]
fn explain_square(
    stepper: &mut dyn Stepper,
    around: &Around<'_>,
    step: Step<'_>,
    corner: (i64, i64),
    next: &mut [Plane],
    observer: &mut Recorder,
) -> u64 {
    let square = Rect::square(corner.0, corner.1, 32);
    observer.note(|recorder| substeps::block(recorder, square));
    stepper.explain(around, step, next, observer)
}

/// Clears what lies outside `kept`, which is measured from the square's corner.
fn crop(square: &mut [Plane], kept: Rect) {
    let mask = Plane::from_rows(&Patch::of(0, 0, [u32::MAX; 32]).within(kept).rows);
    square.iter_mut().for_each(|plane| Vectors::of(plane).and(Vectors::of(&mask)).store(plane));
}
