//! Pictures of a board: PNG, SVG and animated GIF. No I/O: each is handed back as bytes.

mod gif_writer;
mod quantise;

pub use gif_writer::GifWriter;
