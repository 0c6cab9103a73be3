//! A pattern as a forum post.

use quadlife_core::{Rect, Result, Snapshot};

use crate::{About, Format, write};

/// How the post's viewer is to show it.
pub struct ForumView {
    /// The point in the middle of the view, in the board's own coordinates, and pixels a cell. Without it, the viewer
    /// fits the pattern.
    pub camera: Option<(f64, f64, f64)>,
    /// Generations a second.
    pub speed: f64,
    pub has_grid: bool,
}

/// A `[code]` block of RLE, with a viewer script.
pub fn forum_post(board: &Snapshot, name: Option<&str>, view: &ForumView) -> Result<String> {
    let mut script = Vec::new();
    if let Some((x, y, zoom)) = view.camera {
        let Rect { west, north, east, south } = board.cells.bounds().unwrap_or(Rect::square(0, 0, 0));
        let from_middle = |place: f64, first: i64, end: i64| (place - (first + end) as f64 / 2.0).round() as i64;
        // The viewer writes a zoom below one as a negative divisor.
        let zoom = if zoom < 1.0 { (-1.0 / zoom).max(-32.0) } else { zoom.min(64.0) };
        script.push(format!(
            "ZOOM {} X {} Y {}",
            (zoom * 100.0).round() / 100.0,
            from_middle(x, west, east),
            from_middle(y, north, south)
        ));
    }
    script.push(match view.speed {
        speed if speed > 60.0 => format!("STEP {}", (speed / 60.0).round().min(64.0)),
        speed => format!("GPS {}", speed.round().max(1.0)),
    });
    script.extend(view.has_grid.then(|| "GRID".into()));
    // In a name, brackets could close the block or open a script.
    let name = name.map(|name| name.replace('[', "(").replace(']', ")"));
    let about = About { name, author: None, comments: vec![format!("[[ {} ]]", script.join(" "))] };
    // Only a bounded grid, or an alternating background, makes a difference of the place or the generation.
    let cells = if board.rule.grid().is_bounded() { board.cells.clone() } else { board.cells.placed_at(0, 0)? };
    let generation = if board.rule.alternates() { board.generation % 2 } else { 0 };
    let text = write(&Snapshot { cells, rule: board.rule.clone(), generation }, &about, Format::Rle)?;
    Ok(format!("[code]{}\n[/code]\n", text.replace("[/", "[ /").trim_end()))
}
