//! Cells as plain bits or bytes, in the same shape whichever engine they came from.

pub mod patch;
pub mod raster;
pub mod state_raster;
