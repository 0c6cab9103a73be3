//! Rewriting a script for another [`Origin`], so that it goes on meaning the same.
//!
//! A board that has run or been edited has another box and another generation, and a viewer measures a script from
//! those. So the numbers in the script change, and what lies in the past is taken out. All other words stay as they are.
//!
//! ```text
//!   at generation 0     [[ PASTE 2o$2o! 9 0  PASTET 30 PASTE 3o! 0 9  STOP 50  GRID ]]
//!   at generation 20    [[ STOP 30  GRID ]]  [[ PASTET 10 PASTE 3o! 0 9 ]]
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::tokens::Tokens;
use super::{Origin, Script, pastes};

/// What some of a script's words depend on. Times are as they were written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Measure {
    /// A mark's x or y. `axis` is 0 for x. Without a `drift` of its own, it has the script's.
    FromCorner {
        axis: usize,
        value: f64,
        drift: Option<(f64, f64)>,
    },
    /// The camera's. Only the starting view drifts.
    FromMiddle {
        axis: usize,
        value: f64,
        drifts: bool,
    },
    Time(u64),
    /// A command that is replaced by `then` once so many generations have passed.
    Expires {
        after: u64,
        then: &'static str,
    },
    /// A command that says what to paste, or when or how.
    Pasting,
    /// `RLE`, which gives some cells this name.
    Naming(String),
    /// A command that was not carried out, and that must not be where the file goes next.
    Refused,
}

/// Each with where it lies in the script's text.
pub(super) type Measures = Vec<(Range<usize>, Measure)>;

impl Script {
    /// `comments` are what this script was read from, at the origin `from`. Pastes up to `to`'s generation count as made.
    pub(crate) fn rewritten(&self, comments: &[String], from: &Origin, to: &Origin) -> Vec<String> {
        let elapsed = i128::from(to.generation) - i128::from(from.generation);
        let left: Vec<_> = self.pastes.iter().filter_map(|command| command.left_at(to.generation + 1)).collect();
        let is_same_origin = (from.paste_corner, from.generation) == (to.paste_corner, to.generation);
        let keeps_pastes = left == self.pastes && (is_same_origin || left.is_empty());
        let names_used: quadlife_core::Set<&str> = left.iter().map(|command| &*command.source).collect();

        let shifted = |value: f64, axis: usize, zeros: [[f64; 2]; 2], drift: Option<(f64, f64)>| {
            let drifted = drift.map_or(0.0, |(dx, dy)| [dx, dy][axis] * elapsed as f64);
            let by = zeros[0][axis] - zeros[1][axis] + drifted;
            // Adding zero turns -0 into 0.
            (by != 0.0).then(|| (((value + by) * 1e4).round() / 1e4 + 0.0).to_string())
        };
        let replacement = |measure: &Measure| match *measure {
            Measure::FromCorner { axis, value, drift } => {
                shifted(value, axis, [from.corner(), to.corner()], drift.or(self.drift))
            }
            Measure::FromMiddle { axis, value, drifts } => {
                shifted(value, axis, [from.middle(), to.middle()], self.drift.filter(|_| drifts))
            }
            Measure::Time(time) => (elapsed != 0).then(|| (i128::from(time) - elapsed).max(0).to_string()),
            Measure::Expires { after, then } => (elapsed >= i128::from(after).max(1)).then(|| then.into()),
            Measure::Pasting => (!keeps_pastes).then(String::new),
            Measure::Naming(ref name) => (!keeps_pastes && !names_used.contains(name.as_str())).then(String::new),
            Measure::Refused => Some(String::new()),
        };
        let edits = self.measures.iter().filter_map(|(place, measure)| Some((place.clone(), replacement(measure)?)));
        let mut comments = edited(comments, edits.collect());
        if !keeps_pastes {
            comments.extend(pastes::write(&left, to));
        }
        comments
    }

    /// Of the `comments` that this script was read from, only the commands that have to do with pastes.
    pub(crate) fn only_pastes(&self, comments: &[String]) -> Vec<String> {
        let text = comments.join(" ");
        let commands =
            self.measures.iter().filter(|(_, measure)| matches!(measure, Measure::Pasting | Measure::Naming(_)));
        let words: Vec<&str> = commands.map(|(place, _)| &text[place.clone()]).collect();
        if self.pastes.is_empty() { Vec::new() } else { pastes::wrapped(&format!("[[ {} ]]", words.join(" "))) }
    }
}

/// Replaces the tokens in each range with a text. An edit within another's range gives way to it.
fn edited(comments: &[String], mut edits: Vec<(Range<usize>, String)>) -> Vec<String> {
    if edits.is_empty() {
        return comments.to_vec();
    }
    edits.sort_unstable_by_key(|(place, _)| (place.start, Reverse(place.end)));
    let (text, mut edits) = (comments.join("\n"), edits.into_iter().peekable());
    let (mut tokens, mut new_text, mut copied_to, mut edited_to) = (Tokens::new(&text), String::new(), 0, 0);
    while let Some(token) = tokens.next() {
        let mut new_token = "".into();
        while let Some((place, replacement)) = edits.next_if(|(place, _)| place.start <= tokens.last.start) {
            if place.start >= edited_to {
                (new_token, edited_to) = (replacement, place.end);
            }
        }
        if tokens.last.start < edited_to {
            let gap = &text[copied_to..tokens.last.start];
            new_text += if new_token.is_empty() { gap.trim_end_matches(' ') } else { gap };
            new_text += &new_token;
            // A quoted text may span lines, and each line must stay opposite its old self.
            new_text.extend(token.matches('\n'));
            copied_to = tokens.last.end;
        }
    }
    new_text += &text[copied_to..];
    let is_emptied = |old: &str, new: &str| old != new && ["", "[[]]"].contains(&new.replace(' ', "").as_str());
    let lines = text.split('\n').zip(new_text.split('\n'));
    lines.filter(|(old, new)| !is_emptied(old, new)).map(|(_, new)| new.into()).collect()
}
