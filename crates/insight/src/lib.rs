//! What a pattern is, and what its engine is doing: analysis, the census, and the overlays' data.
//!
//! All of it is read from a universe on request, so the engines pay nothing while nobody looks.

pub mod analysis;
mod ash;
pub mod battery;
pub mod census;
pub mod collision;
mod emitter;
mod facts;
mod fate;
mod identify;
mod job;
pub mod names;
mod orbit;
pub mod origin;
pub mod overlays;
pub mod search;
mod shape;
pub mod timing;
pub mod words;

pub use analysis::Analysis;
pub use emitter::Emitter;
pub use facts::Facts;
pub use identify::{Identifier, Identity, Kind, identify};
pub use job::{Effort, Job};

/// What the inspector says about one place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    pub title: String,
    /// Labels and their values.
    pub rows: Vec<(String, String)>,
    pub verdict: String,
}

impl Inspection {
    fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    fn row(&mut self, label: &str, value: String) {
        self.rows.push((label.into(), value));
    }

    fn saying(self, verdict: &str) -> Self {
        Self { verdict: verdict.into(), ..self }
    }
}

fn fate(is_alive: bool, is_alive_next: bool) -> &'static str {
    match (is_alive, is_alive_next) {
        (false, false) => "It will stay dead.",
        (false, true) => "It will be born.",
        (true, false) => "It will die.",
        (true, true) => "It will survive.",
    }
}

/// An overlay with more shapes than this is a blur, and asks the reader to zoom in.
const MOST_SHAPES: usize = 40_000;
