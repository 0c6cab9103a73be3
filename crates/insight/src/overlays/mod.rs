//! What each overlay draws, and what its inspector says about a place.

pub mod classics;
pub mod neighbours;
pub mod nibbles;
pub mod regions;
pub mod tracks;
pub mod tree;
