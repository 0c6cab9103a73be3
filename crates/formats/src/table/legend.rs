//! Which of a table's values are the live cells.

use quadlife_core::{Error, excerpt};

use crate::malformed;
use crate::value::Meaning::{self, Alive, Dead, Unknown, Zero};

/// One of the values that a table has, other than the blank.
pub struct Symbol {
    pub spelling: String,
    pub meaning: Meaning,
    pub count: u64,
    /// The offset of the first row that has it.
    pub at: usize,
}

/// How the symbols lie.
#[derive(Clone, Copy)]
pub struct Spread {
    /// Whether there are blanks among them, which can stand for the dead cells.
    pub has_blanks: bool,
    /// Whether some rows have more of them than others.
    pub is_uneven: bool,
}

pub struct Legend<'a> {
    pub alive: Vec<&'a Symbol>,
    /// Why that was a guess, if it was.
    pub doubt: Option<String>,
}

/// Black on a light page, and the page itself on a dark one.
const BLACK_SQUARE: &str = "⬛";

/// A symbol of unknown meaning must be one of only two, or there is no telling what it is.
pub fn third_value(symbols: &[Symbol], has_blanks: bool) -> Option<(Error, usize)> {
    let stray = symbols.iter().rfind(|symbol| symbol.meaning == Unknown)?;
    let blanks_are_a_value = has_blanks && !symbols.iter().any(Symbol::is_dead);
    (symbols.len() + usize::from(blanks_are_a_value) > 2).then(|| {
        let message = format!("“{}” is neither a live cell nor a dead one: a board has two values", stray.shown());
        (malformed(message), stray.at)
    })
}

impl Symbol {
    fn is_dead(&self) -> bool {
        matches!(self.meaning, Dead | Zero)
    }

    fn shown(&self) -> String {
        excerpt(&self.spelling)
    }

    /// How strongly it suggests life, beside another that might as well. In `XOX`, the `O` stands for a zero.
    fn liveliness(&self) -> u8 {
        match (self.spelling.as_str(), self.meaning) {
            (BLACK_SQUARE, _) => 0,
            ("o", _) => 3,
            ("O", _) => 4,
            (_, Alive) => 5,
            ("A" | "a" | "L" | "l" | "T" | "t" | "Y" | "y", _) => 2,
            _ => 1,
        }
    }
}

impl<'a> Legend<'a> {
    /// For symbols that have no [`third_value`].
    pub fn of(symbols: &'a [Symbol], spread: Spread) -> Self {
        let is_full = !spread.has_blanks && !spread.is_uneven;
        match symbols {
            [only] if only.is_dead() && spread.has_blanks && spread.is_uneven => Self::guess(only, "the blanks"),
            [a, b] if a.is_dead() != b.is_dead() => {
                let (alive, dead) = if a.is_dead() { (b, a) } else { (a, b) };
                Self::against_dead(alive, dead)
            }
            [a, b] if (a.meaning == Dead && b.meaning == Dead) || a.meaning == Unknown || b.meaning == Unknown => {
                Self::either(a, b)
            }
            // A `.cells` file may mix these two.
            [a, b] if matches!([&*a.spelling, &*b.spelling], ["O", "*"] | ["*", "O"]) => Self::as_known(symbols),
            [a, b] if a.meaning == Alive && is_full => Self::either(a, b),
            _ => Self::as_known(symbols),
        }
    }

    fn guess(alive: &'a Symbol, dead: &str) -> Self {
        Self {
            alive: vec![alive],
            doubt: Some(format!("“{}” was taken for the live cells, and {dead} for the dead", alive.shown())),
        }
    }

    fn guess_between(alive: &'a Symbol, dead: &Symbol) -> Self {
        Self::guess(alive, &format!("“{}”", dead.shown()))
    }

    /// One of the two is known as a dead cell.
    fn against_dead(alive: &'a Symbol, dead: &'a Symbol) -> Self {
        if alive.spelling == BLACK_SQUARE && alive.count > dead.count {
            let is_background = dead.count >= 3 && alive.count >= 3 * dead.count;
            return if is_background { Self::guess_between(dead, alive) } else { Self::guess_between(alive, dead) };
        }
        // Unlike `+`, a word or a number may mean something else, such as that a value is missing.
        if alive.meaning == Unknown && (alive.count > 2 * dead.count || alive.spelling.contains(char::is_alphanumeric))
        {
            return Self::guess_between(alive, dead);
        }
        Self { alive: vec![alive], doubt: None }
    }

    /// Neither is known as the other's opposite. On most boards, the live cells are by far the fewer.
    fn either(a: &'a Symbol, b: &'a Symbol) -> Self {
        let (fewer, more) = if a.count <= b.count { (a, b) } else { (b, a) };
        let is_plainly_fewer = fewer.count >= 3 && more.count >= 2 * fewer.count;
        if is_plainly_fewer || fewer.liveliness() >= more.liveliness() {
            Self::guess_between(fewer, more)
        } else {
            Self::guess_between(more, fewer)
        }
    }

    fn as_known(symbols: &'a [Symbol]) -> Self {
        let zero_lives =
            symbols.iter().any(|symbol| symbol.meaning == Dead) && symbols.iter().all(|symbol| symbol.spelling != "1");
        let alive: Vec<_> =
            symbols.iter().filter(|symbol| !symbol.is_dead() || (symbol.meaning == Zero && zero_lives)).collect();
        let doubt = match alive[..] {
            [] => Some("every cell is dead".into()),
            [_] => None,
            [a, b, ..] => Some(format!("both “{}” and “{}” were taken for live cells", a.shown(), b.shown())),
        };
        Self { alive, doubt }
    }
}
