//! A pattern as a forum post.

use quadlife_core::{Options, Result, Snapshot, Universe};

use crate::script::{Origin, Script};
use crate::{About, Caption, Format, write};

/// The longest step that every edition of LifeViewer takes.
const LONGEST_STEP: u64 = 64;

/// How the post's viewer is to show it.
pub struct ForumView {
    /// The point in the middle of the view, in the board's own coordinates, and pixels a cell. Without it, the viewer
    /// fits the pattern.
    pub camera: Option<(f64, f64, f64)>,
    /// Generations a second.
    pub speed: f64,
    /// The generations in a step.
    pub stride: u64,
    /// Whether lines are drawn between the cells.
    pub has_grid: bool,
}

impl ForumView {
    fn script(&self, origin: &Origin) -> String {
        let mut commands = Vec::new();
        if let Some((x, y, zoom)) = self.camera {
            // The viewer writes a zoom below one as a negative divisor.
            let zoom = if zoom < 1.0 { (-1.0 / zoom).max(-32.0) } else { zoom.min(64.0) };
            // A script's whole numbers are the middles of cells, and the camera's are their corners.
            let from_middle = |place: f64, axis: usize| (place - 0.5 - origin.middle()[axis]).round() as i64;
            commands.push(format!(
                "ZOOM {} X {} Y {}",
                (zoom * 100.0).round() / 100.0,
                from_middle(x, 0),
                from_middle(y, 1)
            ));
        }
        // With `STEP`, the viewer takes 60 steps a second. The stride matters more than the speed, since it decides
        // which phases are seen.
        let stride = self.stride.clamp(1, LONGEST_STEP);
        let strides = ((self.speed / 60.0 / stride as f64).round() as u64).clamp(1, LONGEST_STEP / stride);
        commands.push(match stride * strides {
            1 => format!("GPS {}", self.speed.round().clamp(1.0, 60.0)),
            step => format!("STEP {step}"),
        });
        commands.extend(self.has_grid.then(|| "GRID".into()));
        format!("[[ {} ]]", commands.join(" "))
    }
}

/// A `[code]` block of RLE, with the board's name, a viewer script for this view, and any pastes that are to come.
pub fn forum_post(board: &Snapshot, caption: &Caption, view: &ForumView, memory_limit: usize) -> Result<String> {
    let mut board = board.clone();
    // The viewer starts every pattern on a dead background, which such a rule has only in even generations.
    if board.rule.alternates() && board.generation % 2 == 1 {
        let mut life = Universe::new(&board, Options { memory_limit, ..Options::default() })?;
        life.schedule(caption.pastes());
        life.step(1)?;
        board = life.snapshot()?;
    }
    let origin = Origin::of(&board);
    let mut comments = vec![view.script(&origin)];
    let words = caption.beside(&board).comments;
    comments.extend(Script::read(&words, &origin).only_pastes(&words));
    // In a name, brackets could close the block or open a script.
    let name = caption.about().name.as_ref().map(|name| name.replace('[', "(").replace(']', ")"));

    let (dx, dy) = (-origin.frame.west, -origin.frame.north);
    if !board.rule.grid().is_bounded() {
        // Triangles point up and down by turns, so they may have to start a cell further on.
        board.cells = board.cells.moved(dx + i64::from(!board.rule.is_same_after_slide(dx, dy)), dy)?;
    }
    let text = write(&Snapshot { generation: 0, ..board }, &About { name, author: None, comments }, Format::Rle)?;
    Ok(format!("[code]{}\n[/code]\n", text.replace("[/", "[ /").trim_end()))
}
