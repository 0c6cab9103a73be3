//! One test program, since each would have to link the engines.

mod apgcodes;
mod archives;
mod arrays;
mod families;
mod forum;
mod golly;
mod library;
mod links;
mod lists;
mod ordinary;
mod other_programs;
mod pastes;
mod pasting;
mod reading;
mod refusals;
mod round_trips;
mod scripts;
mod support;
mod tables;
