//! Which of a table's values stand for the live cells.

use quadlife_core::{Error, Result, excerpt};

use crate::malformed;
use crate::value::{Meaning, meaning};

/// Black on a light page, but the page itself on a dark one.
const BLACK_SQUARE: &str = "⬛";

/// These are taken for reply marks, quotes or underlines, so a picture that is drawn with one has lost cells.
const NEVER_CELLS: &str = "=!>/|`'\"";

/// One of the values that a table has, other than the blank.
struct Symbol<'a> {
    spelling: &'a str,
    count: u64,
    first_line: usize,
}

/// The values that a table has.
#[derive(Default)]
pub struct Legend<'a> {
    symbols: Vec<Symbol<'a>>,
    /// Whether blanks lie among the values, and so may be the dead cells.
    pub has_blanks: bool,
}

/// What a legend comes to.
pub struct Reading<'a> {
    pub alive: Vec<&'a str>,
    /// Whether the dead cells have a value, and are not just left blank.
    pub has_dead_value: bool,
    pub warning: Option<(usize, String)>,
}

impl Symbol<'_> {
    fn refusal(&self) -> Error {
        let shown = excerpt(self.spelling);
        let fault = if self.is(Meaning::Unknown) { "neither a live cell nor a dead one" } else { "a value too many" };
        malformed(format!("“{shown}” is {fault}: a board has two values")).at_line(self.first_line)
    }

    fn is(&self, wanted: Meaning) -> bool {
        meaning(self.spelling) == wanted
    }
}

impl<'a> Legend<'a> {
    pub fn count(&mut self, spelling: &'a str, line: usize) -> Result<()> {
        match self.symbols.iter_mut().find(|symbol| symbol.spelling == spelling) {
            Some(symbol) => symbol.count += 1,
            None => self.symbols.push(Symbol { spelling, count: 1, first_line: line }),
        }
        // Only a `.cells` file has a third value, since it may mix `O` and `*`.
        let is_cells_file = || self.symbols.iter().all(|symbol| [".", "O", "*"].contains(&symbol.spelling));
        match self.symbols.len() > 2 && !is_cells_file() {
            true => Err(self.symbols.iter().rfind(|it| it.is(Meaning::Unknown)).unwrap_or(&self.symbols[2]).refusal()),
            false => Ok(()),
        }
    }

    pub fn reading(&self) -> Result<Reading<'a>> {
        use Meaning::{Alive, Dead, Unknown};
        if let Some(lost) = self.symbols.iter().find(|symbol| NEVER_CELLS.contains(symbol.spelling)) {
            return Err(lost.refusal());
        }
        let sure =
            |alive: Vec<&'a str>| Reading { has_dead_value: alive.len() < self.symbols.len(), alive, warning: None };
        let guessed = |alive: &Symbol<'a>| {
            let warning = format!("“{}” was taken for the live cells", excerpt(alive.spelling));
            Reading { warning: Some((alive.first_line, warning)), ..sure(vec![alive.spelling]) }
        };
        let (first, second) = match &self.symbols[..] {
            [only] if only.is(Dead) && self.has_blanks => return Ok(guessed(only)),
            [only] if only.is(Dead) => {
                return Ok(Reading {
                    warning: Some((only.first_line, "every cell is dead".into())),
                    ..sure(Vec::new())
                });
            }
            [only] if only.is(Alive) || self.has_blanks => return Ok(sure(vec![only.spelling])),
            [only] => return Err(only.refusal()),
            [first, second] => (first, second),
            _ => return Ok(sure(vec!["O", "*"])),
        };
        // Each rule says whether `alive` lives beside `dead`. The first that holds either way round decides.
        let either_way = |holds: fn(&Symbol, &Symbol) -> bool| {
            [(first, second), (second, first)]
                .into_iter()
                .find(|(alive, dead)| holds(alive, dead))
                .map(|(alive, _)| alive)
        };
        let on_a_dark_page = either_way(|alive, dead| {
            dead.spelling == BLACK_SQUARE && (alive.is(Unknown) || (alive.count >= 3 && dead.count >= 3 * alive.count))
        });
        let plainly = either_way(|alive, dead| {
            let is_mark = alive.is(Unknown) && !alive.spelling.contains(char::is_alphanumeric);
            (dead.is(Dead) && (alive.is(Alive) || is_mark)) || (alive.spelling == "0" && dead.spelling == ".")
        });
        let probably =
            either_way(|alive, dead| (alive.is(Unknown) && dead.is(Dead)) || (alive.is(Alive) && dead.is(Unknown)));
        match (on_a_dark_page, plainly, probably) {
            (Some(alive), _, _) => Ok(guessed(alive)),
            (None, Some(alive), _) => Ok(sure(vec![alive.spelling])),
            // With blanks for the dead cells, the second value is a third.
            (None, None, Some(_)) if self.has_blanks => Err(if first.is(Unknown) { first } else { second }.refusal()),
            (None, None, Some(alive)) => Ok(guessed(alive)),
            (None, None, None) => {
                let (one, other) = (excerpt(first.spelling), excerpt(second.spelling));
                let message =
                    format!("it is unclear whether “{one}” or “{other}” is the live cell: write dead cells as “.”");
                Err(malformed(message).at_line(second.first_line))
            }
        }
    }
}
