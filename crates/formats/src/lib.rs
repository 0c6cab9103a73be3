#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod apgcode;
mod caption;
mod codecs;
mod containers;
mod format;
mod forum;
pub mod library;
pub mod link;
mod origin;
mod pattern;
mod reading;
pub mod script;
mod soups;
mod text;
mod writing;

use quadlife_core::{Code, Error, Result};

pub use caption::Caption;
pub use format::Format;
pub use forum::{ForumView, forum_post};
pub use pattern::{About, Pattern, ReadOptions, changes_by_rule};
pub use reading::{patterns_in, read, read_one_of, read_ordinary, read_stored, rule_file_text};
pub use soups::soup_fragment;
pub use writing::{write, write_macrocell};

/// The most bytes in a file, read or written, after decompression.
pub const LARGEST_FILE: usize = 256 << 20;

#[cold]
fn malformed(message: impl Into<String>) -> Error {
    Error::new(Code::Format, message)
}

fn too_large() -> Error {
    Error::new(Code::Limit, "the file holds more than the limit of 256 MiB")
}

fn out_of_memory() -> Error {
    Error::new(Code::Memory, "the pattern does not fit within the memory limit")
}

/// Pushes onto a list whose length the input decides.
fn push_within<T>(items: &mut Vec<T>, item: T, memory_limit: usize) -> Result<()> {
    if items.len() >= memory_limit / size_of::<T>() || items.try_reserve(1).is_err() {
        return Err(out_of_memory());
    }
    items.push(item);
    Ok(())
}

/// An empty string that will take `length` bytes without growing.
fn with_room(length: usize) -> Result<String> {
    let mut text = String::new();
    text.try_reserve_exact(length).map_err(|_| out_of_memory())?;
    Ok(text)
}

/// A table with a zero for each id up to `last`.
fn zeros_by_id(last: u32) -> Result<Vec<u32>> {
    let mut table = Vec::new();
    table.try_reserve_exact(last as usize + 1).map_err(|_| out_of_memory())?;
    table.resize(last as usize + 1, 0);
    Ok(table)
}
