//! A figure as SVG, with the same geometry as its pixels.

use quadlife_core::{Result, Snapshot};

use crate::figure::{Figure, Span};

impl Figure {
    /// `title` may be anyone's text.
    pub fn svg(&self, board: &Snapshot, title: Option<&str>) -> Result<String> {
        let (width, height, scale) = (self.width(), self.height(), self.scale());
        let background = self.theme.background;
        let size = format!(r#"width="{width}" height="{height}""#);
        let mut lines = vec![format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" role="img" shape-rendering="crispEdges">"#
        )];
        lines.extend(title.map(|title| format!("<title>{}</title>", escaped(title))));
        lines.push(format!(r#"<rect {size} fill="{background}"/>"#));
        for (ink, paths) in self.colours(board).into_iter().zip(self.paths(board)?) {
            lines.extend(
                paths.iter().map(|path| format!(r#"<path fill="{ink}" transform="scale({scale})" d="{path}"/>"#)),
            );
        }
        if self.has_grid() {
            let across = (0..height).step_by(scale as usize).map(|y| format!("M0 {y}h{width}v1h-{width}z"));
            let down = (0..width).step_by(scale as usize).map(|x| format!("M{x} 0h1v{height}h-1z"));
            let path: String = across.chain(down).collect();
            lines.push(format!(r#"<path fill="{}" d="{path}"/>"#, self.theme.grid()));
        }
        Ok(lines.join("\n") + "\n</svg>\n")
    }

    /// For each state. There are several in a busy figure, since XML parsers limit an attribute's length.
    fn paths(&self, board: &Snapshot) -> Result<Vec<Vec<String>>> {
        let mut all: Vec<Vec<String>> = vec![Vec::new(); board.rule.states().into()];
        self.spans(board, |Span { column, row, length, state }| {
            let paths = &mut all[usize::from(state)];
            let outline = format!("M{column} {row}h{length}v1h-{length}z");
            match paths.last_mut() {
                Some(path) if path.len() < 1 << 16 => path.push_str(&outline),
                _ => paths.push(outline),
            }
        })?;
        Ok(all)
    }
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '\t' | '\n' | '\r' => safe.push(' '),
            // XML has no way to write these, even escaped.
            '\u{fffe}' | '\u{ffff}' => {}
            _ if c.is_control() => {}
            _ => safe.push(c),
        }
    }
    safe
}
