//! Where the universe ends. Passing any of these is an error, never a wrap.

use crate::{Code, Error, Rect, Result};

/// The last generation that a board can reach.
pub const MAX_GENERATION: u64 = i64::MAX as u64;

/// Cells lie within this distance of the origin, along each axis.
pub const MAX_COORDINATE: i64 = 1 << 60;

/// Every place where a cell may be.
pub const WORLD: Rect =
    Rect { west: -MAX_COORDINATE, north: -MAX_COORDINATE, east: MAX_COORDINATE + 1, south: MAX_COORDINATE + 1 };

/// The memory limit in bytes, unless another is given.
pub const DEFAULT_MEMORY: usize = 1 << 30;

/// The error for a cell beyond the coordinate limit.
pub fn past_coordinates() -> Error {
    Error::new(Code::Limit, "a cell would lie past the coordinate limit of ±2^60")
}

/// The error for a generation beyond the last.
pub fn past_generations() -> Error {
    Error::new(Code::Limit, "that is past the last generation, 2^63 - 1")
}

/// Fails for a cell beyond the coordinate limit.
pub fn check_cell(x: i64, y: i64) -> Result<()> {
    if WORLD.contains(x, y) { Ok(()) } else { Err(past_coordinates()) }
}
