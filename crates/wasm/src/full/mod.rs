//! What a plain embed does without.

mod guest;
mod identify;
mod overlays;
pub mod records;
mod script;
mod states;
mod tables;
mod text;
mod universe;
