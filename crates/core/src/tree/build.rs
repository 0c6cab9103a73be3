//! Building a tree from north to south, in time and memory that follow the number of runs, not of cells.

use super::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Root, Tree};
use crate::limits::{self, WORLD};
use crate::memory::{self, Full};
use crate::{Code, Error, Result};

/// The level of a root that covers the world.
const TOP: u32 = 62;

/// Added to coordinates, so that they count from that root's corner.
const BIAS: i64 = 1 << (TOP - 1);

/// Columns `start..end` of a band all hold `value`: an id, or 16 cells of one row.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: i64,
    pub end: i64,
    pub value: u32,
}

/// Adds a span east of the others.
#[inline(always)]
pub(super) fn extend(band: &mut Vec<Span>, span: Span) -> std::result::Result<(), Full> {
    match band.last_mut() {
        _ if span.value == 0 => {}
        Some(last) if last.end == span.start && last.value == span.value => last.end = span.end,
        _ => memory::push(band, span)?,
    }
    Ok(())
}

/// The value at `column`, and the column where that value ends. Drops the spans west of it.
#[inline]
fn read(band: &mut &[Span], column: i64) -> (u32, i64) {
    while let [first, rest @ ..] = *band {
        if column < first.end {
            return if column < first.start { (0, first.start) } else { (first.value, first.end) };
        }
        *band = rest;
    }
    (0, i64::MAX)
}

/// Takes bands of leaves. Two bands of one level make one of the next, like carries in a counter.
struct BandBuilder {
    forest: Forest,
    /// For each level, a band that waits for its southern partner, with its row.
    waiting: Vec<Option<(i64, Vec<Span>)>>,
    row: i64,
    leaves: Vec<Span>,
}

impl BandBuilder {
    fn new(memory_limit: usize) -> Self {
        Self { forest: Forest::new(memory_limit), waiting: vec![None; TOP as usize + 1], row: 0, leaves: Vec::new() }
    }

    /// Adds `count` equal leaves eastward from a leaf's `column` and `row`, in reading order.
    fn add(&mut self, column: i64, row: i64, count: i64, leaf: Leaf) -> Result<()> {
        let (start, row) = (column + (BIAS >> LEAF_LEVEL), row + (BIAS >> LEAF_LEVEL));
        if row != self.row {
            self.close_band()?;
            self.row = row;
        }
        let value = self.forest.find_leaf(leaf)?;
        Ok(extend(&mut self.leaves, Span { start, end: start + count, value })?)
    }

    fn close_band(&mut self) -> Result<()> {
        let leaves = std::mem::take(&mut self.leaves);
        if leaves.is_empty() { Ok(()) } else { self.carry(LEAF_LEVEL, self.row, leaves) }
    }

    fn carry(&mut self, level: u32, row: i64, band: Vec<Span>) -> Result<()> {
        let mut north = Vec::new();
        match self.waiting[level as usize].take() {
            Some((waiting_row, waiting)) if waiting_row + 1 == row => north = waiting,
            Some((waiting_row, waiting)) => self.pair(level, waiting_row, &waiting, &[])?,
            None => {}
        }
        if row % 2 == 1 {
            return self.pair(level, row, &north, &band);
        }
        self.waiting[level as usize] = Some((row, band));
        Ok(())
    }

    fn pair(&mut self, level: u32, row: i64, mut north: &[Span], mut south: &[Span]) -> Result<()> {
        let mut parents = Vec::new();
        let mut start = 0;
        while !(north.is_empty() && south.is_empty()) {
            let ((nw, north_until), (sw, south_until)) = (read(&mut north, 2 * start), read(&mut south, 2 * start));
            let (ne, se) = (read(&mut north, 2 * start + 1).0, read(&mut south, 2 * start + 1).0);
            let end = (north_until.min(south_until) / 2).max(start + 1);
            extend(&mut parents, Span { start, end, value: self.forest.join([nw, ne, sw, se])? })?;
            start = end;
        }
        self.carry(level + 1, row / 2, parents)
    }

    fn finish(mut self) -> Result<Tree> {
        self.close_band()?;
        for level in LEAF_LEVEL..TOP {
            if let Some((row, band)) = self.waiting[level as usize].take() {
                self.pair(level, row, &band, &[])?;
            }
        }
        let id: Id = self.waiting[TOP as usize].take().map_or(EMPTY, |(_, band)| band[0].value);
        self.forest.freeze(Root { id, level: TOP })
    }
}

/// Takes live cells in reading order.
pub struct RunBuilder {
    bands: BandBuilder,
    /// The sixteen rows of the band in hand.
    rows: [Vec<Span>; 16],
    y: i64,
    /// The leaf column in hand, and row `y`'s cells in it so far.
    column: i64,
    bits: u32,
}

impl RunBuilder {
    /// `memory_limit` is in bytes.
    pub fn new(memory_limit: usize) -> Self {
        Self { bands: BandBuilder::new(memory_limit), rows: Default::default(), y: i64::MIN, column: i64::MIN, bits: 0 }
    }

    /// Adds `length` live cells eastward from (`x`, `y`).
    #[inline]
    pub fn run(&mut self, x: i64, y: i64, length: i64) -> Result<()> {
        if length <= 32 {
            return self.bits(x, y, ((1u64 << length.max(0)) - 1) as u32);
        }
        limits::check_cell(x, y)?;
        limits::check_cell(x.saturating_add(length - 1), y)?;
        let (first_whole, last) = ((x >> 4) + 1, (x + length) >> 4);
        self.word(x >> 4, y, 0xffff << (x & 15) & 0xffff)?;
        self.close_word()?;
        extend(&mut self.rows[y as usize % 16], Span { start: first_whole, end: last, value: 0xffff })?;
        self.word(last, y, (1 << ((x + length) & 15)) - 1)
    }

    /// Adds up to 32 cells, with bit 0 at (`x`, `y`).
    pub fn bits(&mut self, x: i64, y: i64, bits: u32) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        let (first, last) = (x.saturating_add(bits.trailing_zeros().into()), x.saturating_add(bits.ilog2().into()));
        if !WORLD.contains(first, y) || last >= WORLD.east {
            return Err(limits::past_coordinates());
        }
        let (mut column, mut rest) = (x >> 4, u64::from(bits) << (x & 15));
        while rest != 0 {
            if rest & 0xffff != 0 {
                self.word(column, y, rest as u32 & 0xffff)?;
            }
            (column, rest) = (column + 1, rest >> 16);
        }
        Ok(())
    }

    #[inline]
    fn word(&mut self, column: i64, y: i64, bits: u32) -> Result<()> {
        if (y, column) != (self.y, self.column) {
            if (y, column) < (self.y, self.column) {
                return Err(Error::new(Code::Argument, "cells must be added in reading order"));
            }
            self.close_word()?;
            if y >> 4 != self.y >> 4 {
                self.close_band()?;
            }
            (self.y, self.column) = (y, column);
        }
        self.bits |= bits;
        Ok(())
    }

    #[inline]
    fn close_word(&mut self) -> Result<()> {
        let span = Span { start: self.column, end: self.column + 1, value: std::mem::take(&mut self.bits) };
        Ok(extend(&mut self.rows[self.y as usize % 16], span)?)
    }

    fn close_band(&mut self) -> Result<()> {
        let mut rows = self.rows.each_ref().map(Vec::as_slice);
        let mut column = i64::MIN;
        while column != i64::MAX {
            let found = rows.each_mut().map(|row| read(row, column));
            let until = found.iter().fold(i64::MAX, |until, &(_, end)| until.min(end));
            let leaf = Leaf::from_rows(|y| found[y].0 as u16);
            if leaf != Leaf::default() {
                self.bands.add(column, self.y >> 4, until - column, leaf)?;
            }
            column = until;
        }
        self.rows.iter_mut().for_each(Vec::clear);
        Ok(())
    }

    /// The cells that were added.
    pub fn finish(mut self) -> Result<Tree> {
        self.close_word()?;
        self.close_band()?;
        self.bands.finish()
    }
}

/// Gathers live cells that come in any order.
pub struct CellList {
    runs: Vec<super::Run>,
    memory_limit: usize,
}

impl CellList {
    /// `memory_limit` is in bytes.
    pub fn new(memory_limit: usize) -> Self {
        Self { runs: Vec::new(), memory_limit }
    }

    /// A cell may be added twice.
    pub fn add(&mut self, x: i64, y: i64) -> Result<()> {
        crate::limits::check_cell(x, y)?;
        let is_full = self.runs.len() >= self.memory_limit / size_of::<super::Run>();
        match self.runs.last_mut() {
            Some(last) if last.y == y && last.x + last.length == x => last.length += 1,
            _ if is_full => return Err(crate::Full::Limit.into()),
            _ => crate::memory::push(&mut self.runs, super::Run { y, x, length: 1 })?,
        }
        Ok(())
    }

    /// The cells that were added.
    pub fn finish(self) -> Result<Tree> {
        Tree::from_runs(self.runs, self.memory_limit)
    }
}
