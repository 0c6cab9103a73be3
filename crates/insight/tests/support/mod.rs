use quadlife_core::{Budget, Snapshot, Universe};
use quadlife_insight::analysis::WITHIN;
use quadlife_insight::census::Census;
use quadlife_insight::{Analysis, Effort, Job};

/// In small slices, as the page does it.
pub fn ask<T>(question: impl AsyncFnOnce(&Effort) -> quadlife_core::Result<T>) -> quadlife_core::Result<T> {
    let mut job = Job::new(1 << 28, question);
    std::iter::repeat_with(|| job.work(&mut Budget::new(5000)).transpose()).flatten().next().unwrap()
}

pub fn open(text: &str) -> Snapshot {
    quadlife_formats::read(text.as_bytes(), &Default::default()).unwrap().snapshot
}

pub fn after(start: &Snapshot, generations: u64) -> Snapshot {
    let mut life = Universe::new(start, Default::default()).unwrap();
    life.step(generations).unwrap();
    life.snapshot().unwrap()
}

pub fn analyse(board: &Snapshot) -> Analysis {
    ask(async |effort| Analysis::of(board, WITHIN, effort).await).unwrap()
}

pub fn census(board: &Snapshot) -> Census {
    ask(async |effort| Census::take(board, effort).await).unwrap()
}

pub fn listed(board: &Snapshot) -> String {
    let counts = census(board).tallies.into_iter().map(|it| format!("{} {}", it.places.len(), it.name.unwrap_or("?")));
    counts.collect::<Vec<_>>().join(", ")
}

pub fn with(board: &Snapshot, text: &str, x: i64, y: i64) -> Snapshot {
    Snapshot { cells: board.cells.under(&open(text).cells.moved(x, y).unwrap()).unwrap(), ..board.clone() }
}
