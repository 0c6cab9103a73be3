//! Where and when a script's numbers are measured from.

use quadlife_core::limits::MAX_GENERATION;
use quadlife_core::{Grid, Rect, Snapshot};

use crate::text;

const COMMENT: &str = "Script origin:";

/// The place and time that a script calls zero.
///
/// ```text
///   +-----------+     + the frame's corner, which labels, arrows and polygons are measured from
///   |     x     |     x its middle, which the camera is measured from
///   +-----------+
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The box.
    pub frame: Rect,
    /// What pastes are measured from. It is the frame's corner, except in RLE on a bounded grid.
    pub paste_corner: (i64, i64),
    /// The one that the script calls 0.
    pub generation: u64,
}

impl Default for Origin {
    fn default() -> Self {
        Self::new(Rect::square(0, 0, 1), 0)
    }
}

impl Origin {
    /// With pastes measured from the frame's corner.
    pub fn new(frame: Rect, generation: u64) -> Self {
        Self { frame, paste_corner: (frame.west, frame.north), generation }
    }

    /// The box of the board's cells, and its generation. The script in an [`About`](crate::About) is measured from this.
    pub fn of(board: &Snapshot) -> Self {
        Self::new(board.cells.bounds().unwrap_or(Self::default().frame), board.generation)
    }

    /// As LifeViewer measures a script in RLE whose runs cover `size`. `#CXRLE Pos` moves the cells, and not this.
    pub(crate) fn in_rle((width, height): (i64, i64), grid: &Grid, generation: u64) -> Self {
        match grid.is_bounded() {
            true => Self { paste_corner: (-(width / 2), -(height / 2)), generation, ..Self::default() },
            false => Self::new(Rect::new(0, 0, width.max(1), height.max(1)), generation),
        }
    }

    /// For cells that have all moved so far.
    #[must_use]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        let paste_corner = (self.paste_corner.0.saturating_add(dx), self.paste_corner.1.saturating_add(dy));
        Self { frame: self.frame.moved(dx, dy), paste_corner, ..self }
    }

    /// The frame's north-west cell.
    pub fn corner(&self) -> [f64; 2] {
        [self.frame.west as f64, self.frame.north as f64]
    }

    /// The frame's middle, which may lie between cells.
    pub fn middle(&self) -> [f64; 2] {
        let [west, north] = self.corner();
        [west + (self.frame.width() - 1) as f64 / 2.0, north + (self.frame.height() - 1) as f64 / 2.0]
    }

    /// The generation that the script means by so many.
    pub fn after(&self, generations: u64) -> u64 {
        self.generation.saturating_add(generations).min(MAX_GENERATION)
    }

    /// How links and the browser's storage keep it: `Script origin: x y width height generation`. The x and y are from
    /// the corner of the board's cells.
    pub(crate) fn comment(&self, board: &Snapshot) -> String {
        let (Self { frame, generation, .. }, corner) = (self, Self::of(board).frame);
        let (x, y) = (frame.west.saturating_sub(corner.west), frame.north.saturating_sub(corner.north));
        format!("{COMMENT} {x} {y} {} {} {generation}", frame.width(), frame.height())
    }

    /// The reverse of `comment`. Release 0.1.0 also put this in files, and ended it with `pasted` if the script's first
    /// pastes were among the cells. That is the second part of the answer.
    pub(crate) fn read(comment: &str, board: &Snapshot) -> Option<(Self, bool)> {
        let rest = comment.strip_prefix(COMMENT)?;
        let (rest, is_pasted) = rest.strip_suffix(" pasted").map_or((rest, false), |rest| (rest, true));
        let numbers: Vec<i64> = text::words(rest).map(text::integer).collect::<Option<_>>()?;
        let (&[x, y, width, height], rest) = numbers.split_first_chunk().filter(|_| numbers.len() <= 5)?;
        let generation = u64::try_from(rest.first().copied().unwrap_or(0)).ok()?;
        // Small enough that no sum of two overflows.
        let is_sane = numbers[..4].iter().all(|number| number.unsigned_abs() <= 1 << 61) && width >= 0 && height >= 0;
        let corner = Self::of(board).frame;
        is_sane.then(|| {
            (Self::new(Rect::new(x, y, width, height).moved(corner.west, corner.north), generation), is_pasted)
        })
    }
}
