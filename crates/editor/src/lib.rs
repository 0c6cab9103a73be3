//! A board, and all that can be done to it.
//!
//! - A [`Document`] is the whole board as a plain value. Undo, storage, recovery and the hand-over between builds
//!   all carry one. `log.rs` explains how it holds its cells, and `stored.rs` how it is written.
//! - A [`Board`] is a document that runs. Every embed has one. Its document changes only through [`Board::apply`],
//!   and moves through time only by [`Board::seek`].
//! - An [`Editor`] owns a board, and adds what only the page needs: undo, a selection, and checkpoints.

mod board;
mod chart;
mod checker;
mod checkpoints;
mod document;
mod editor;
mod history;
mod log;
mod pen;
mod runner;
mod selection;
mod stored;

pub use board::{Board, Change, Past};
pub use chart::Chart;
pub use document::Document;
pub use editor::{Command, Editor, Gesture, Held};
pub use pen::Pen;
pub use runner::Watch;
pub use selection::{Layers, PasteMode};
pub use stored::Changes;
