//! MCell files: settings on `#` lines, and RLE on those that start with `#L`.

use quadlife_core::{Cells, Code, Error, Result, excerpt};

use crate::codecs::reader::Reader;
use crate::codecs::rle;
use crate::text::{self, Line, after, blame, lines, split_while};
use crate::{malformed, with_room};

/// The rules of MCell's game “Rules table” that are read.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
const WIREWORLD: &str = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

#[derive(Default)]
struct Settings<'a> {
    game: Option<Line<'a>>,
    /// A long rule takes several lines.
    rule: String,
    rule_at: usize,
    /// Golly's own name for the rule, which outranks the game and the rule.
    golly_rule: Option<Line<'a>>,
    board: Option<(u64, u64)>,
    wraps: bool,
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    let (mut settings, mut runs) = (Settings::default(), with_room(text.len() + 1)?);
    for line in lines(text, 0) {
        let trimmed = line.text.trim();
        match after(trimmed, "#L").filter(|runs| runs.starts_with([' ', '\t']) || runs.is_empty()) {
            Some(more) if line.start > start => runs.push_str(more),
            _ if trimmed.starts_with('#') => {
                settings.read(reader, text, line).map_err(|error| blame(error, text, line.start))?
            }
            _ if line.start > start
                && (rle::resembles_cells(trimmed, true) || !text::is_prose(trimmed))
                && !trimmed.is_empty() =>
            {
                return Err(blame(
                    malformed("an MCell file's cells are on lines that start with #L"),
                    text,
                    line.start,
                ));
            }
            _ => reader.prose(trimmed),
        }
        runs.push('\n');
    }
    let has_ages = settings.set_rule(reader, text)?;
    if settings.has_marks() {
        // Marked on, marked off and start have other numbers there.
        let renumbered = |symbol| match symbol {
            'E' => 'C',
            'H' => 'D',
            'C' => 'E',
            _ => symbol,
        };
        runs = runs.chars().map(renumbered).collect();
    }
    let cells = rle::read_runs(reader, &as_rle(&runs, has_ages, reader.states())?, (0, 0))?;
    match cells.bounds() {
        // As Golly does it, which takes no account of a blank margin.
        Some(bounds) if settings.board.is_some() => cells.moved(-(bounds.width() / 2), -(bounds.height() / 2)),
        _ => reader.centred(cells),
    }
}

/// States go up from `A`, and then from `aA`, where RLE has `pA`. In a game of two states, those above 1 only colour a
/// live cell by its age.
fn as_rle(runs: &str, has_ages: bool, states: u16) -> Result<String> {
    let mut plain = with_room(runs.len())?;
    for (at, symbol) in runs.char_indices() {
        let is_prefix = matches!(symbol, 'a'..='j')
            && (has_ages || states > 25)
            && runs[at + 1..].trim_start().starts_with(|letter| matches!(letter, 'A'..='X'));
        match symbol {
            _ if is_prefix && has_ages => {}
            _ if is_prefix => plain.push(char::from(symbol as u8 - b'a' + b'p')),
            'A'..='X' if has_ages => plain.push('o'),
            _ => plain.push(symbol),
        }
    }
    Ok(plain)
}

impl<'a> Settings<'a> {
    fn read(&mut self, reader: &mut Reader, text: &str, line: Line<'a>) -> Result<()> {
        let (key, value) = split_while(&line.text.trim()[1..], |c| c.is_ascii_alphabetic());
        let value = Line { text: value.trim(), ..line };
        match text::head(key, 10).to_ascii_uppercase().as_str() {
            "GAME" => self.game = Some(value),
            "GOLLY" => self.golly_rule = Some(value),
            "RULE" if self.rule.len() < 1000 => {
                self.rule.push_str(text::head(value.text, 1000));
                self.rule_at = line.start;
            }
            "BOARD" => {
                let sides = value.text.split_once(['x', 'X']);
                let size =
                    sides.and_then(|(width, height)| text::natural(width.trim()).zip(text::natural(height.trim())));
                self.board = Some(size.ok_or_else(|| malformed("#BOARD needs a size, such as 100x80"))?);
            }
            "WRAP" => self.wraps = value.text != "0",
            "DIV" => reader.warn("MCell's diversities (#DIV), which add cells as it runs, were dropped"),
            "MCELL" | "RULE" | "SPEED" | "CCOLORS" | "COLORING" | "PALETTE" => {}
            _ if key.starts_with('L') && line.text.contains('$') => reader.warn_unread(text, line),
            _ => reader.remark(line.text.trim()),
        }
        Ok(())
    }

    /// Whether its rule is the longer form of HistoricalLife, which goes on to the marked states.
    fn has_marks(&self) -> bool {
        self.golly_rule.is_none() && self.rule.strip_prefix(HISTORICAL_LIFE).is_some_and(|more| more.starts_with(','))
    }

    /// Says whether the file's states are only ages.
    fn set_rule(&self, reader: &mut Reader, text: &str) -> Result<bool> {
        let game = self.game.filter(|game| !game.text.eq_ignore_ascii_case("Life"));
        let is_game = |name| game.is_some_and(|game| game.text.eq_ignore_ascii_case(name));
        let (rule, at) = match (self.golly_rule, game) {
            (Some(rule), _) => (rule.text, rule.start),
            (None, Some(_)) if is_game("Rules table") && self.rule == WIREWORLD => ("WireWorld", self.rule_at),
            (None, _) if self.rule == LIFE => ("B3/S23", self.rule_at),
            (None, _) if self.rule == HISTORICAL_LIFE || self.has_marks() => ("LifeHistory", self.rule_at),
            // Other games' rules can look like Life's, and mean something else.
            (None, Some(game)) if !is_game("Generations") && !is_game("Larger than Life") => {
                let known = "Life, Generations and Larger than Life";
                let message = format!("MCell's game “{}” is not supported, only {known}", excerpt(game.text));
                return Err(blame(Error::new(Code::Rule, message), text, game.start));
            }
            _ if self.rule.is_empty() => ("B3/S23", 0),
            _ => (self.rule.as_str(), self.rule_at),
        };
        let grid = match self.board {
            Some((width, height)) if !rule.contains(':') => {
                format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' })
            }
            _ => String::new(),
        };
        reader.set_rule(&format!("{}{grid}", text::head(rule, 1000))).map_err(|error| blame(error, text, at))?;
        Ok(reader.states() == 2 && !is_game("Generations") && self.golly_rule.is_none())
    }
}
