//! Golly's macrocell format: a quadtree, a node a line. It is read and written as a tree, never expanded.

mod read;
mod states;
mod write;

pub use read::read;
pub use write::write;

use crate::text::after;

/// Whether a trimmed line is a macrocell file's first. Golly's forerunner wrote `[M1]`, over the same nodes.
pub fn is_first_line(line: &str) -> bool {
    after(line, "[M2]").or(after(line, "[M1]")).is_some()
}

/// The file's leaves are 8×8 quads, held here in a `u64`: a byte a row, north first, with bit 0 the west cell.
const QUAD_LEVEL: u32 = 3;

/// Golly's root lies this many rows south of a centred one.
const ROOT_OFFSET: i64 = 1;

/// Starts each line of a rule file that travels in a macrocell file.
pub const RULE_FILE_LINE: &str = "#T ";
