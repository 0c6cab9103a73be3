//! What `naive` does under a rule that has a family, in words.

use super::square::Around;
use crate::Rect;
use crate::explain::Recorder;

pub fn block(recorder: &mut Recorder, square: Rect) {
    let Some(mut substep) = recorder.begin("block", 0, square) else { return };
    let range = substep.rule().range();
    substep.says("Step the next block of 32×32 cells, which also reads a rim from those around it.".into());
    substep.reads(square.grown(range));
}

/// `x` and `y` are from the corner of a tile, which may be several blocks wide.
pub fn look(recorder: &mut Recorder, around: &Around<'_>, (x, y): (i64, i64), next: u8) {
    let block = recorder.place(0);
    let place = Rect::square(block.west + x % 32, block.north + y % 32, 1);
    let Some(mut substep) = recorder.begin("look", 1, place) else { return };
    let (rule, now, name) = (substep.rule().clone(), around.state(x, y), substep.name((place.west, place.north)));
    let outcome = if next == now { "keeps it so".into() } else { format!("puts it in state {next}") };
    substep.says(format!("Cell {name} is in state {now}, and with these cells around it the rule {outcome}."));
    substep.reads(place.grown(rule.range())).settles(place, &|_, _| next & rule.live_bits() != 0);
    substep.dull_if(now == 0 && next == 0);
}
