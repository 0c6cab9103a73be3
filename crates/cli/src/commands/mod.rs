//! Each command's options, help and work.

pub mod convert;
pub mod identify;
pub mod link;
pub mod render;
pub mod run;
