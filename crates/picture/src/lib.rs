//! Pictures of a board: PNG, SVG and animated GIF. No I/O: each is handed back as bytes.
//!
//! ```
//! use quadlife_core::{Snapshot, Tree};
//! use quadlife_picture::{Figure, Style};
//!
//! let blinker = Snapshot::of(Tree::from_cells([(0, 0), (1, 0), (2, 0)])?);
//! let figure = Figure::fit(blinker.cells.bounds(), &Style::default())?;
//! assert_eq!((figure.width(), figure.height()), (40, 24));
//! assert!(figure.svg(&blinker, Some("Blinker"))?.contains("<title>Blinker</title>"));
//! # Ok::<(), quadlife_core::Error>(())
//! ```

mod figure;
mod gif_writer;
mod pixels;
mod quantise;
mod style;
mod svg;

pub use figure::Figure;
pub use gif_writer::GifWriter;
pub use style::{Colour, Style, Theme};
