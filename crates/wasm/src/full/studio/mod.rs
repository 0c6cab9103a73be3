//! What only the page has: the editor and its questions, the soup search, the library's index and the GIF encoder.

mod catalogue;
mod editor;
mod gif;
mod owner;
mod questions;
mod search;

use questions::Answers;
