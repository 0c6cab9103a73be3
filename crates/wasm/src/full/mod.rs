//! What a plain embed does without.

mod headless;
mod insight;
mod text;

pub use insight::Watch;
