//! `RLE`, `PASTE`, and the commands that say when and how later pastes are made.

use quadlife_core::{Cells, Map, Paste, PasteMode, Rect};

use super::Origin;
use super::tokens::Tokens;
use crate::reader::Reader;
use crate::{ReadOptions, rle, text};

/// A script may hold a thousand pastes, and each has a forest of its own.
const MEMORY_EACH: usize = 1 << 20;

/// Those that may follow a paste's place. They are not supported, and a paste the wrong way round would be worse than none.
const TURNS: [&str; 7] = ["FLIP", "FLIPX", "FLIPY", "SWAPXY", "SWAPXYFLIP", "RCW", "RCCW"];

pub struct Paster<'a> {
    named: Map<&'a str, (Cells, Rect)>,
    /// Each is `None` after a command that was not understood, so that the pastes that it governs are passed over too.
    after: Option<u64>,
    mode: Option<PasteMode>,
}

impl<'a> Paster<'a> {
    pub fn new() -> Self {
        Self { named: Map::default(), after: Some(0), mode: Some(PasteMode::Or) }
    }

    /// `None` for a command that is not one of these, or has the wrong arguments.
    pub fn obey(
        &mut self,
        command: &str,
        tokens: &mut Tokens<'a>,
        origin: &Origin,
        pastes: &mut Vec<Paste>,
    ) -> Option<()> {
        match command {
            "RLE" => {
                let (name, cells) = (tokens.next()?, cells(tokens)?);
                // An offset or a turn would belong to every paste of it.
                if tokens.number().is_some() || has_turn(tokens) {
                    return None;
                }
                self.named.insert(name, cells);
            }
            "PASTET" => {
                self.after = tokens.natural().filter(|_| tokens.natural().is_none());
                self.after?;
            }
            "PASTEMODE" => {
                let modes = [
                    ("OR", PasteMode::Or),
                    ("COPY", PasteMode::Copy),
                    ("XOR", PasteMode::Xor),
                    ("AND", PasteMode::And),
                ];
                self.mode = modes.into_iter().find(|(name, _)| tokens.has(name)).map(|(_, mode)| mode);
                self.mode?;
            }
            "PASTE" => {
                let found = tokens.take(|name| self.named.get(name).cloned()).or_else(|| cells(tokens));
                // A name that is unknown may be spelt like a command.
                let Some((cells, area)) = found else { return tokens.next().and(None) };
                let (x, y) = tokens.clone().number().map_or(Some((0.0, 0.0)), |_| tokens.pair())?;
                let (x, y) = (origin.frame.west.saturating_add(x as i64), origin.frame.north.saturating_add(y as i64));
                let (generation, mode) = (origin.after(self.after?), self.mode.filter(|_| !has_turn(tokens))?);
                pastes.push(Paste { generation, cells: cells.moved(x, y).ok()?, area: area.moved(x, y), mode });
            }
            _ => return None,
        }
        Some(())
    }
}

fn has_turn(tokens: &mut Tokens) -> bool {
    TURNS.iter().any(|turn| tokens.has(turn))
}

/// RLE, with its box. It is one word, or several up to a `!`.
fn cells(tokens: &mut Tokens) -> Option<(Cells, Rect)> {
    let is_runs = |word: &&str| {
        word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o'..=b'y' | b'.' | b'$' | b'!'))
    };
    // A name, such as `P1`, may have only letters that are states too.
    let is_start = |word: &&str| is_runs(word) && (text::any_of(word, b"$!") || text::only(word, b"0123456789bo"));
    let is_more =
        |word: &&str| is_runs(word) && !text::is_digits(word) && !word.bytes().all(|byte| byte.is_ascii_uppercase());
    let first = tokens.take(|word| Some(word).filter(is_start))?;
    let (mut runs, mut ahead) = (first.to_string(), tokens.clone());
    while let Some(word) = ahead.take(|word| Some(word).filter(|word| !runs.ends_with('!') && is_more(word))) {
        runs.push_str(word);
    }
    if runs.ends_with('!') {
        *tokens = ahead;
    } else {
        runs.truncate(first.len());
    }
    let options = ReadOptions { rule: Some("/2/256"), memory_limit: MEMORY_EACH, ..ReadOptions::default() };
    let cells = rle::read_runs(&mut Reader::new(&options, &[]).ok()?, &runs, (0, 0)).ok()?;
    Some((cells, extent(&runs)))
}

/// With the dead cells that are written at the end of a row, which the cells' own bounds would leave out.
fn extent(runs: &str) -> Rect {
    let (mut count, mut x, mut width, mut height) = (0i64, 0i64, 0, 1i64);
    for byte in runs.bytes() {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b'$' => (x, height) = (0, height.saturating_add(std::mem::take(&mut count).max(1))),
            b'!' | b'p'..=b'y' => {}
            _ => x = x.saturating_add(std::mem::take(&mut count).max(1)),
        }
        width = width.max(x);
    }
    Rect::new(0, 0, width, height).intersection(Rect::EVERYWHERE)
}
