//! The boundary with JavaScript. Only `www/src/shared/engine` and the worker call it.
//!
//! Nothing about a value's shape is written twice: `shapes` and `records` generate the TypeScript for what crosses.
//!
//! The two builds differ only in whether `full` is linked, with the features that it turns on in the other crates.
#![cfg_attr(not(feature = "full"), allow(dead_code, reason = "some of what is shared has its only caller in `full`"))]

mod board;
mod clock;
mod convert;
#[cfg(feature = "full")]
mod full;
mod owner;
mod pattern;
mod scene;
mod shapes;

pub use board::Board;
pub use pattern::Pattern;
