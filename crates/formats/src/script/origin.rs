//! Where and when a script's numbers are measured from.

use quadlife_core::{Rect, Snapshot};

use crate::text;

const COMMENT: &str = "Script origin:";

/// The pattern as it was first read. Running it or drawing on it changes its box and its generation, and must not move
/// the script with them. So this travels as a first comment: `Script origin: x y width height generation pasted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Marks and pastes are measured from its corner, and the camera from its middle.
    pub frame: Rect,
    pub generation: u64,
    /// Whether the script's first pastes are among the cells, so that its later ones are to be made too.
    pub is_pasted: bool,
}

impl Origin {
    /// What holds for a board that has no such comment.
    pub fn implied(board: &Snapshot) -> Self {
        Self { frame: board.cells.bounds().unwrap_or(Rect::square(0, 0, 0)), generation: 0, is_pasted: false }
    }

    pub fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.frame.west as f64 + x, self.frame.north as f64 + y)
    }

    pub fn middle(&self) -> (f64, f64) {
        self.place(((self.frame.width() - 1) as f64 / 2.0, (self.frame.height() - 1) as f64 / 2.0))
    }

    pub fn after(&self, generations: u64) -> u64 {
        self.generation.saturating_add(generations).min(quadlife_core::limits::MAX_GENERATION)
    }

    /// Its x and y are from the corner of the board's cells, since not every format keeps a position.
    pub fn comment(&self, board: &Snapshot) -> String {
        let (Self { frame, generation, is_pasted }, corner) = (self, Self::implied(board).frame);
        let (x, y) = (frame.west.saturating_sub(corner.west), frame.north.saturating_sub(corner.north));
        let pasted = if *is_pasted { " pasted" } else { "" };
        format!("{COMMENT} {x} {y} {} {} {generation}{pasted}", frame.width(), frame.height())
    }

    /// The last two parts may be absent.
    pub fn read(comment: &str, board: &Snapshot) -> Option<Self> {
        let rest = comment.strip_prefix(COMMENT)?;
        let (rest, is_pasted) = rest.strip_suffix(" pasted").map_or((rest, false), |rest| (rest, true));
        let numbers: Vec<i64> = text::words(rest).map(text::integer).collect::<Option<_>>()?;
        let (&[x, y, width, height], rest) = numbers.split_first_chunk().filter(|_| numbers.len() <= 5)?;
        let generation = u64::try_from(rest.first().copied().unwrap_or(0)).ok()?;
        // Small enough that no sum of two overflows.
        let is_sane = numbers[..4].iter().all(|number| number.unsigned_abs() <= 1 << 61) && width >= 0 && height >= 0;
        let corner = Self::implied(board).frame;
        is_sane.then(|| Self {
            frame: Rect::new(x, y, width, height).moved(corner.west, corner.north),
            generation,
            is_pasted,
        })
    }
}
