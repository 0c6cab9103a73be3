//! Choosing a writer, and refusing what its format cannot hold.

use quadlife_core::{Result, Snapshot};

use crate::codecs::output::Output;
use crate::codecs::{life, macrocell, plaintext, rle};
use crate::origin::Origin;
use crate::{About, Format, LARGEST_FILE, malformed};

/// The text of a file that reads back as this board.
pub fn write(snapshot: &Snapshot, about: &About, format: Format) -> Result<String> {
    let mut out = Output::new(LARGEST_FILE);
    match format {
        _ if !format.holds_states() && (snapshot.cells.has_states() || snapshot.rule.definition().is_some()) => {
            let lacked = if snapshot.cells.has_states() { "more than two states" } else { "a rule table" };
            let otherwise = match snapshot.rule.is_history() {
                true => format!(", or give the rule {} to drop the trail and marks", snapshot.rule.without_history()),
                false => String::new(),
            };
            Err(malformed(format!("the {} format cannot hold {lacked}: use rle or mc{otherwise}", format.name())))
        }
        Format::Macrocell if snapshot.rule.larger().is_some() => {
            Err(malformed("Golly cannot open Larger than Life from the mc format: use rle"))
        }
        Format::Rle => {
            let ours = Origin::of(snapshot);
            let size = (ours.frame.width(), ours.frame.height());
            let theirs = Origin::in_rle(size, snapshot.rule.grid(), snapshot.generation);
            rle::write(&mut out, snapshot, &about.remeasured(&ours, &theirs), rle::LINE_WIDTH)
        }
        Format::Cells => plaintext::write(&mut out, snapshot, about),
        Format::Life106 => life::write(&mut out, snapshot, about),
        Format::Macrocell => macrocell::write(&mut out, snapshot, about),
    }?;
    Ok(out.finish())
}

/// Macrocell for [`read_stored`](crate::read_stored). Unlike [`write()`], it takes any rule, even one that Golly would refuse there.
pub fn write_macrocell(snapshot: &Snapshot, about: &About) -> Result<String> {
    let mut out = Output::new(LARGEST_FILE);
    macrocell::write(&mut out, snapshot, about)?;
    Ok(out.finish())
}
