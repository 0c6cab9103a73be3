//! What `naive` does, in words.

use crate::Rect;
use crate::explain::{Recorder, Tone, counted, fate, state};
use crate::rule::cell;

/// `x` and `y` are from the corner of the block in hand.
pub fn look(recorder: &mut Recorder, (x, y): (i64, i64), neighbourhood: usize, lives: bool) {
    let block = recorder.place(0);
    let place = Rect::square(block.west + x, block.north + y, 1);
    let Some(mut substep) = recorder.begin("look", 1, place) else { return };
    let (is_alive, count) = (neighbourhood & cell::CENTRE != 0, (neighbourhood & cell::MOORE).count_ones());
    let (name, state, fate) = (substep.name((place.west, place.north)), state(is_alive), fate(is_alive, lives));
    if substep.rule().totals().is_some() {
        substep
            .says(format!("Cell {name} is {state} and has {}, so it {fate}.", counted(count.into(), "live neighbour")));
        substep.tags(place, count.to_string(), Tone::Plain);
    } else if substep.rule().has_b0() {
        let [now, next] = [is_alive, lives].map(|differs| if differs { "unlike" } else { "like" });
        substep.says(format!(
            "Under B0 only differences are stored: cell {name} is {now} the background, and will be {next} it."
        ));
    } else {
        substep.says(format!("Cell {name} is {state}, and with these cells around it the rule says that it {fate}."));
    }
    substep.reads(place.grown(1)).settles(place, &|_, _| lives).dull_if(neighbourhood == 0 && !lives);
}
