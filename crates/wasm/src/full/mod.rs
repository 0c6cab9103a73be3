//! What a plain embed does without.

mod guest;
pub mod inquiry;
mod overlays;
pub mod questions;
pub mod records;
mod script;
pub mod soups;
mod states;
mod tables;
mod text;
mod universe;
