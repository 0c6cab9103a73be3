//! A reader for each format, and a writer for some. [`reader`] and [`output`] hold what they share.

pub mod dblife;
pub mod life;
pub mod macrocell;
pub mod mcell;
pub mod output;
pub mod pbm;
pub mod plaintext;
pub mod reader;
pub mod rle;
