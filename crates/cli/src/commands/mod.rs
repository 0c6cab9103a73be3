//! Each command's options, help and work.

pub mod analyse;
pub mod census;
pub mod convert;
pub mod identify;
pub mod link;
pub mod render;
pub mod run;
pub mod search;
