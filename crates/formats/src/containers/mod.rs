//! What a pattern's text may travel in, or together with.

pub mod attached;
pub mod compression;
pub mod zip;
