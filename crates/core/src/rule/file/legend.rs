//! `@COLORS` and `@NAMES`. They change no cell, so a line that makes no sense is passed over, as it is in Golly.

use super::RuleText;
use crate::excerpt;

/// Each has an item for every state.
#[derive(Debug)]
pub struct Legend {
    pub colours: Vec<Option<[u8; 3]>>,
    pub names: Vec<Option<String>>,
}

impl Legend {
    pub fn read(file: &RuleText<'_>, states: u16) -> Self {
        let states = usize::from(states);
        let lines = |heading| file.section(&[heading]).into_iter().flat_map(|(_, lines)| lines).map(|(_, line)| line);
        let (mut colours, mut names) = (vec![None; states], vec![None; states]);
        for line in lines("@COLORS") {
            let numbers: Vec<u8> = line.split_whitespace().map_while(|word| word.parse().ok()).take(6).collect();
            match numbers[..] {
                // A gradient, from state 1 to the last.
                [r0, g0, b0, r1, g1, b1] => {
                    for (step, colour) in colours[1..].iter_mut().enumerate() {
                        let part = step as f32 / (states - 2).max(1) as f32;
                        let between = |(from, to): (u8, u8)| f32::from(from) * (1.0 - part) + f32::from(to) * part;
                        *colour = Some([(r0, r1), (g0, g1), (b0, b1)].map(|ends| between(ends).round() as u8));
                    }
                }
                [state, red, green, blue, ..] if usize::from(state) < states => {
                    colours[usize::from(state)] = Some([red, green, blue]);
                }
                _ => {}
            }
        }
        for (state, name) in lines("@NAMES").filter_map(|line| line.split_once([' ', '\t'])) {
            if let Some(place) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
                *place = Some(excerpt(name.trim()));
            }
        }
        Self { colours, names }
    }
}
