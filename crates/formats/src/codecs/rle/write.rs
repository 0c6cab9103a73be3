//! Writing RLE as Golly does.

use quadlife_core::tree::{EMPTY, Id, LEAF_LEVEL, View};
use quadlife_core::{Rect, Result, Snapshot};

use crate::codecs::output::{Output, Prefixes};
use crate::{About, zeros_by_id};

pub const LINE_WIDTH: usize = 70;

pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About, line_width: usize) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    let (bounds, view) = (cells.bounds().unwrap_or(Rect::square(0, 0, 0)), cells.occupied().view());
    let runs = cells.runs()?;
    // A small tree can hold a vast file, and that should not take seconds to find out.
    out.expect(fewest_bytes(view, view.root.id, view.root.level, &mut zeros_by_id(view.root.id)?).into())?;
    // Golly honours this line only ahead of every comment.
    if (bounds.west, bounds.north, *generation) != (0, 0, 0) || rule.grid().is_bounded() {
        out.push(&format!("#CXRLE Pos={},{}", bounds.west, bounds.north))?;
        if *generation != 0 {
            out.push(&format!(" Gen={generation}"))?;
        }
        out.push("\n")?;
    }
    out.about(about, &Prefixes::HASHES)?;
    out.push(&format!("x = {}, y = {}, rule = {rule}\n", bounds.width(), bounds.height()))?;

    let mut line_start = out.len();
    let mut item = |count: i64, tag: &str| {
        let length = if count > 1 { count.ilog10() as usize + 1 + tag.len() } else { count as usize * tag.len() };
        if out.len() - line_start + length > line_width {
            out.push("\n")?;
            line_start = out.len();
        }
        match count {
            0 => Ok(()),
            1 => out.push(tag),
            _ => out.number(count, tag.as_bytes()[0]).and_then(|()| out.push(&tag[1..])),
        }
    };
    let (mut x, mut y) = (bounds.west, bounds.north);
    let tags: Vec<String> = (0..rule.states()).map(|state| tag(state as u8, rule.states())).collect();
    for (run, state) in runs {
        if run.y != y {
            item(run.y - y, "$")?;
            x = bounds.west;
        }
        item(run.x - x, &tags[0])?;
        item(run.length, &tags[usize::from(state)])?;
        (x, y) = (run.x + run.length, run.y);
    }
    item(1, "!")?;
    out.push("\n")?;
    rule.definition().map_or(Ok(()), |definition| out.push(definition))
}

fn tag(state: u8, states: u16) -> String {
    match state {
        _ if states == 2 => ["b", "o"][usize::from(state)].into(),
        0 => ".".into(),
        _ => {
            let (high, low) = ((state - 1) / 24, (state - 1) % 24);
            (high > 0).then_some(b'o' + high).into_iter().chain([b'A' + low]).map(char::from).collect()
        }
    }
}

/// Each change between dead and alive within a leaf's row costs a letter, and a count if the run is longer than one.
fn fewest_bytes(view: View, id: Id, level: u32, known: &mut [u32]) -> u32 {
    if id != EMPTY && known[id as usize] == 0 {
        let bytes = if level == LEAF_LEVEL {
            let changes = (0..16).map(|y| view.leaf(id).row(y)).map(|row| (row ^ row >> 1) & 0x7fff);
            changes.map(|changes| changes.count_ones() + (changes & !(changes << 1) & !1).count_ones() / 2).sum()
        } else {
            let quarters = view.children(id).map(|child| fewest_bytes(view, child, level - 1, known));
            quarters.into_iter().fold(0, u32::saturating_add)
        };
        known[id as usize] = bytes.saturating_add(1);
    }
    known[id as usize].saturating_sub(1)
}
