//! What only the page has: the editor, the library's index and the GIF encoder.

mod catalogue;
mod editor;
mod gif;
