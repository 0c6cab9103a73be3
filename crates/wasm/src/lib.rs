//! The boundary with JavaScript. Only `www/src/engine` and the worker call it.

mod board;
mod clock;
pub mod convert;
#[cfg(feature = "full")]
mod full;
mod pattern;

pub use board::Board;
pub use clock::work_for;
pub use pattern::Pattern;
