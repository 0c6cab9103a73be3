//! How blocks come and go, in words.

use crate::Rect;
use crate::engines::mesh::Key;
use crate::explain::{Diagram, Recorder, Tone};

fn square((column, row): Key) -> Rect {
    Rect::square(16 * column, 16 * row, 16)
}

fn stored(blocks: usize) -> Diagram {
    Diagram::Lists(vec![("blocks stored", blocks)])
}

pub fn drop(recorder: &mut Recorder, key: Key, blocks: usize) {
    let Some(mut substep) = recorder.begin("drop", 0, square(key)) else { return };
    substep.says("This block has no live cell, so it is freed: empty space is not stored.".into());
    substep.reads(square(key)).shows(stored(blocks));
}

pub fn grow(recorder: &mut Recorder, from: Key, key: Key, blocks: usize) {
    let Some(mut substep) = recorder.begin("grow", 0, square(key)) else { return };
    substep.says("A cell could be born just outside this block, so an empty block is added there.".into());
    substep.reads(square(from)).leaves_tag(square(key), String::new(), Tone::Listed).shows(stored(blocks));
}

pub fn block(recorder: &mut Recorder, key: Key, blocks: usize) {
    let Some(mut substep) = recorder.begin("block", 0, square(key)) else { return };
    substep.says("Step the next block of 16×16 cells, which also reads a rim of one cell from those around it.".into());
    substep.reads(square(key).grown(1)).leaves_tag(square(key), String::new(), Tone::Plain).shows(stored(blocks));
}
