use quadlife_core::tree::Run;
use quadlife_core::{Cells, Result, Tree, limits};

use crate::push_within;

/// Live cells, in any order.
pub struct CellList {
    runs: Vec<Run>,
    memory_limit: usize,
}

impl CellList {
    pub fn new(memory_limit: usize) -> Self {
        Self { runs: Vec::new(), memory_limit }
    }

    pub fn add(&mut self, x: i64, y: i64) -> Result<()> {
        limits::check_cell(x, y)?;
        match self.runs.last_mut() {
            Some(last) if last.y == y && last.x + last.length == x => last.length += 1,
            _ => push_within(&mut self.runs, Run { y, x, length: 1 }, self.memory_limit)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Cells> {
        Tree::from_runs(self.runs, self.memory_limit).map(Cells::from)
    }
}
