//! A board with a past. [`Board`] is what every embed has; [`Editor`] adds what only the page needs.

mod board;
mod chart;
mod editor;
mod history;
mod timeline;

pub use board::Board;
pub use chart::Chart;
pub use editor::Editor;
