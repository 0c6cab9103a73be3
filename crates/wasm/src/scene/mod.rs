//! What a picture of a board needs besides its live cells: states, overlays, substeps and the viewer script.

mod overlays;
pub mod records;
mod script;
mod states;
pub mod substeps;
