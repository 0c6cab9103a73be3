//! MCell files: settings on `#` lines, and RLE on those that start with `#L`.

use quadlife_core::{Code, Error, Result, Tree, excerpt};

use crate::reader::Reader;
use crate::text::{self, Line, after, blame, lines, split_while, trim};
use crate::{malformed, rle, with_room};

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

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Tree> {
    let (mut settings, mut runs) = (Settings::default(), with_room(text.len() + 1)?);
    for line in lines(text, 0) {
        let trimmed = trim(line.text);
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
    if settings.set_rule(reader, text)? {
        runs = without_ages(&runs)?;
    }
    let cells = rle::read_runs(reader, &runs, (0, 0))?;
    match cells.bounds() {
        // As Golly does it, which takes no account of a blank margin.
        Some(bounds) if settings.board.is_some() => cells.moved(-(bounds.width() / 2), -(bounds.height() / 2)),
        _ => reader.centred(cells),
    }
}

/// In the game Life, states above 1 only colour a live cell by its age. They go up from `A`, and then from `aA`.
fn without_ages(runs: &str) -> Result<String> {
    let mut plain = with_room(runs.len())?;
    let mut symbols = runs.chars().peekable();
    while let Some(symbol) = symbols.next() {
        let is_prefixed = matches!(symbol, 'a'..='j') && symbols.next_if(|next| matches!(next, 'A'..='X')).is_some();
        plain.push(if is_prefixed || matches!(symbol, 'A'..='X') { 'o' } else { symbol });
    }
    Ok(plain)
}

impl<'a> Settings<'a> {
    fn read(&mut self, reader: &mut Reader, text: &str, line: Line<'a>) -> Result<()> {
        let (key, value) = split_while(&trim(line.text)[1..], |c| c.is_ascii_alphabetic());
        let value = Line { text: trim(value), ..line };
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
                    sides.and_then(|(width, height)| text::natural(trim(width)).zip(text::natural(trim(height))));
                self.board = Some(size.ok_or_else(|| malformed("#BOARD needs a size, such as 100x80"))?);
            }
            "WRAP" => self.wraps = value.text != "0",
            "DIV" => reader.warn("MCell's diversities (#DIV), which add cells as it runs, were dropped"),
            "MCELL" | "RULE" | "SPEED" | "CCOLORS" | "COLORING" | "PALETTE" => {}
            _ if key.starts_with('L') && line.text.contains('$') => reader.warn_unread(text, line),
            _ => reader.remark(trim(line.text)),
        }
        Ok(())
    }

    /// Says whether the game is Life.
    fn set_rule(&self, reader: &mut Reader, text: &str) -> Result<bool> {
        let game = self.game.filter(|game| !game.text.eq_ignore_ascii_case("Life"));
        let (rule, at) = match (self.golly_rule, game) {
            (Some(rule), _) => (rule.text, rule.start),
            // Other games' rules can look like Life's, and mean something else.
            (None, Some(game)) if !game.text.eq_ignore_ascii_case("Generations") => {
                let message = format!("MCell's game “{}” is not supported, only its game Life", excerpt(game.text));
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
        Ok(game.is_none() && self.golly_rule.is_none())
    }
}
