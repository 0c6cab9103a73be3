//! What the names of a list's columns, or of an object's keys, say that their values are.

use quadlife_core::{Result, excerpt};

use crate::malformed;
use crate::value::{self, Meaning};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    X,
    Y,
    State,
    /// It only counts the rows.
    Number,
    Other,
}

impl Column {
    /// Takes such names as `x`, `Row`, `cell_x`, `posY` and `is alive`.
    pub fn named(name: &str) -> Self {
        let mut spaced = String::new();
        for c in name.chars().take(40) {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphabetic() { c } else { ' ' });
        }
        let is_blank = !name.contains(char::is_alphanumeric);
        let is_size = name.split_once('x').is_some_and(|(width, _)| width.trim_end().ends_with(char::is_numeric));
        let name = spaced.to_lowercase();
        let has = |words: &str| name.split(' ').any(|word| words.split(' ').any(|known| known == word));
        match (has("x col column") || name == "c", has("y row line") || name == "r") {
            // A title has commas too, as in `one cell per line, 20x20`.
            _ if is_size || has("of per") || name.split_whitespace().count() > 3 => Self::Other,
            (true, false) => Self::X,
            (false, true) => Self::Y,
            _ if has("alive live living state value on active status") => Self::State,
            _ if has("id index unnamed") || is_blank => Self::Number,
            _ => Self::Other,
        }
    }
}

/// Which of a row's values are its cell's.
#[derive(Clone, Copy)]
pub struct Columns {
    pub x: usize,
    pub y: usize,
    pub state: Option<usize>,
}

impl Columns {
    /// `None` unless there is just one column for x, and one for y.
    pub fn of(columns: &[Column]) -> Option<Self> {
        let only = |wanted: Column| {
            let mut places = (0..columns.len()).filter(|&at| columns[at] == wanted);
            places.next().filter(|_| places.next().is_none())
        };
        Some(Self {
            x: only(Column::X)?,
            y: only(Column::Y)?,
            state: columns.iter().position(|&column| column == Column::State),
        })
    }

    /// The cell that a row's values give, if it lives.
    pub fn live_cell<V: AsRef<str>>(&self, values: &[V]) -> Result<Option<(i64, i64)>> {
        let value = |column: usize| values.get(column).map_or("", AsRef::as_ref);
        let cell = (coordinate(value(self.x))?, coordinate(value(self.y))?);
        let Some(state) = self.state.map(value) else { return Ok(Some(cell)) };
        match value::meaning(value::spelling(state)) {
            Meaning::Alive => Ok(Some(cell)),
            Meaning::Dead | Meaning::Zero => Ok(None),
            Meaning::Blank => Err(malformed("this cell's state is missing")),
            Meaning::Unknown => Err(malformed(format!("“{}” is neither a live state nor a dead one", excerpt(state)))),
        }
    }
}

fn coordinate(value: &str) -> Result<i64> {
    value::coordinate(value).ok_or_else(|| match value {
        "" => malformed("there is one coordinate, where a cell needs two"),
        _ => malformed(format!("“{}” is not a coordinate, which is a whole number", excerpt(value))),
    })
}
