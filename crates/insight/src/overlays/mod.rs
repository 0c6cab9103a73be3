//! What each overlay draws, and what its inspector says about a place.

pub mod classics;
pub mod neighbours;
pub mod nibbles;
mod paths;
pub mod regions;
pub mod streams;
pub mod tracks;
pub mod tree;
