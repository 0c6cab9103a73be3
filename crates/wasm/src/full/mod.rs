//! What a plain embed does without.

mod identify;
mod overlays;
pub mod records;
mod tables;
mod text;
mod universe;
