use quadlife_core::{Cells, Rect};

use crate::presentation::Presentation;
use crate::{About, script, text};

/// Starts the comment that holds a script's origin: x and y from the corner of the cells, then width and height.
const ORIGIN: &str = "Script origin:";

/// A pattern's words, kept beside cells that may change.
///
/// A script's places are measured from the box around the pattern as it was first read. Running or drawing changes
/// that box, and the labels must not move with it. So the first box is remembered, and is written as one more comment
/// whenever it differs from the box around the cells being written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    about: About,
    /// `None` if the script names no place.
    origin: Option<Rect>,
}

fn bounds(cells: &Cells) -> Rect {
    cells.bounds().unwrap_or(Rect::square(0, 0, 0))
}

impl Caption {
    /// For words that were read together with `cells`.
    pub fn new(mut about: About, cells: &Cells) -> Self {
        if !script::read(&about.comments).has_places() {
            return Self { about, origin: None };
        }
        let (mut origin, corner) = (bounds(cells), bounds(cells));
        if let Some(written) = about.comments.first().and_then(|comment| read_origin(comment)) {
            about.comments.remove(0);
            origin = written.moved(corner.west, corner.north);
        }
        Self { about, origin: Some(origin) }
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// The words to write with `cells`, so that reading both gives this caption again.
    pub fn beside(&self, cells: &Cells) -> About {
        let (mut about, corner) = (self.about.clone(), bounds(cells));
        if let Some(origin) = self.origin.filter(|&origin| origin != corner) {
            let (x, y) = (origin.west.saturating_sub(corner.west), origin.north.saturating_sub(corner.north));
            about.comments.insert(0, format!("{ORIGIN} {x} {y} {} {}", origin.width(), origin.height()));
        }
        about
    }

    /// Other words, whose places are measured as this caption's were; or from `cells`, if it had none.
    #[must_use]
    pub fn reworded(&self, about: About, cells: &Cells) -> Self {
        let fresh = Self::new(about, cells);
        Self { origin: fresh.origin.map(|origin| self.origin.unwrap_or(origin)), ..fresh }
    }

    /// For cells that have all moved.
    #[must_use]
    pub fn moved(&self, dx: i64, dy: i64) -> Self {
        Self { about: self.about.clone(), origin: self.origin.map(|origin| origin.moved(dx, dy)) }
    }

    pub fn presentation(&self) -> Presentation {
        Presentation::new(script::read(&self.about.comments), self.origin.unwrap_or(Rect::square(0, 0, 0)))
    }
}

fn read_origin(comment: &str) -> Option<Rect> {
    // Small enough that no sum of two overflows.
    let number = |word| text::integer(word).filter(|number| number.unsigned_abs() <= 1 << 61);
    let numbers: Vec<i64> = text::words(comment.strip_prefix(ORIGIN)?).map(number).collect::<Option<_>>()?;
    let [x, y, width, height] = numbers[..] else { return None };
    (width >= 0 && height >= 0).then(|| Rect::new(x, y, width, height))
}
