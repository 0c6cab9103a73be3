//! The boundary with JavaScript. Only `www/src/engine` and the worker call it.
//!
//! Nothing about a value's shape is written twice: `shapes` and `records` generate the TypeScript for what crosses.

mod board;
mod clock;
mod convert;
#[cfg(feature = "full")]
mod full;
mod owner;
mod pattern;
mod shapes;
#[cfg(feature = "studio")]
mod studio;

pub use board::Board;
pub use pattern::Pattern;
