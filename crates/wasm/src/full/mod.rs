//! What the embed build does without: files and links, questions, an author's engine, `engine.js` and the page's tools.

mod guest;
mod inquiry;
mod questions;
mod soups;
mod studio;
mod tables;
mod text;
mod universe;
