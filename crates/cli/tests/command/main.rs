//! Tests of the real binary, each in a folder of its own.

mod failures;
mod folder;
#[cfg(unix)]
mod manual;
mod patterns;
mod pictures;
#[cfg(unix)]
mod unix;
