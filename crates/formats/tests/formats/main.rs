//! One test program, since each would have to link the engines.

mod apgcodes;
mod golly;
mod library;
mod links;
mod pasting;
mod reading;
mod refusals;
mod round_trips;
mod scripts;
mod support;
