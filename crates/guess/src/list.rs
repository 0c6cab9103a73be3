//! A list has a live cell on each line: `3 4`, `(3, 4)`, or CSV under a heading such as `row,col,alive`.

use quadlife_core::tree::CellList;
use quadlife_core::{Result, excerpt};

use crate::layout::{Layout, fields, is_gap, unframed};
use crate::rows::{Kind, Line, Rows, numbers_in};
use crate::value::{Meaning, meaning, whole_number};
use crate::{Guess, malformed};

/// Which of a row's values are its cell's.
pub struct Columns {
    x: usize,
    y: usize,
    state: Option<usize>,
    count: usize,
    /// The name of a column that might have mattered, such as `generation`.
    unused: Option<String>,
}

/// Whether a name such as `Row`, `cell_x` or `posY` has one of `words` in it.
fn has_word(name: &str, words: &str) -> bool {
    let mut spaced = String::new();
    for c in name.chars().take(40) {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    // A title has commas too, as in `one cell per line, 20x20`.
    spaced.split_whitespace().count() <= 2
        && spaced.split(' ').any(|word| words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

impl Columns {
    const PAIR: Self = Self { x: 0, y: 1, state: None, count: 2, unused: None };

    /// `None` unless just one name is for x, and one for y.
    pub fn named(names: &[&str]) -> Option<Self> {
        let places = |words: &'static str| (0..names.len()).filter(move |&place| has_word(names[place], words));
        let only = |words| places(words).next().filter(|_| places(words).count() == 1);
        let (x, y) = (only("x c col column")?, only("y r row line")?);
        let state = places("alive live living state value on active status").next();
        let is_used = |place| [Some(x), Some(y), state].contains(&Some(place));
        let only_counts = |name: &str| name.is_empty() || has_word(name, "id index unnamed");
        let unused = (0..names.len()).find(|&place| !is_used(place) && !only_counts(names[place]));
        (x != y).then(|| Self { x, y, state, count: names.len(), unused: unused.map(|place| excerpt(names[place])) })
    }

    /// The cell that a row gives, if it lives.
    fn live_cell(&self, row: &str) -> Result<Option<(i64, i64)>> {
        let mut values: Vec<&str> = Layout::of_fields(row).values(row).take(self.count + 64).collect();
        if values.iter().skip(self.count).any(|value| !value.is_empty()) {
            return Err(malformed(format!("there are more values than the {} that a cell has here", self.count)));
        }
        values.resize(self.count, "");
        let cell = (coordinate(values[self.x])?, coordinate(values[self.y])?);
        match self.state.map(|place| (values[place], meaning(values[place]))) {
            None | Some((_, Meaning::Alive)) => Ok(Some(cell)),
            Some((_, Meaning::Dead)) => Ok(None),
            Some((state, _)) => Err(malformed(format!("“{}” is neither a live state nor a dead one", excerpt(state)))),
        }
    }
}

fn coordinate(value: &str) -> Result<i64> {
    match whole_number(value) {
        Some(1..) if value.ends_with(".000") || value.ends_with(",000") => {
            Err(malformed(format!("“{value}” may be a thousand times what it seems: write it with digits only")))
        }
        Some(coordinate) => Ok(coordinate),
        None if value.is_empty() => Err(malformed("there is one coordinate, where a cell needs two")),
        None => Err(malformed(format!("“{}” is not a coordinate, which is a whole number", excerpt(value)))),
    }
}

fn pair(row: &str) -> Option<(i64, i64)> {
    Columns::PAIR.live_cell(row).ok().flatten()
}

/// The last line above the rows that names x and y, and as many columns as a row has. NumPy writes it as a comment.
fn heading<'a>(rows: &Rows<'a>) -> Option<(Line<'a>, Columns)> {
    let width = |row: &str| Layout::of_fields(row).values(row).count();
    rows.above.iter().rev().take(100).filter(|line| line.text.len() < 1000).find_map(|&line| {
        let names = line.text.trim_start_matches('#');
        let columns = Columns::named(&Layout::of_fields(names).values(names).collect::<Vec<_>>())?;
        rows.sample.iter().any(|row| width(row.text) == columns.count).then_some((line, columns))
    })
}

/// Whether the pairs have only two values between them. They could then be the rows of a table two cells wide.
fn are_bits(pairs: &[(i64, i64)]) -> bool {
    pairs.len() > 1 && pairs.iter().all(|&(x, y)| matches!((x, y), (0 | 1, 0 | 1)))
}

pub fn is_list(rows: &Rows) -> bool {
    let pairs: Vec<_> = rows.sample.iter().filter_map(|row| pair(row.text)).collect();
    // A picture that is drawn with `1` and spaces has such rows as `11 1`.
    let is_ones =
        rows.sample.len() > 1 && rows.sample.iter().all(|row| row.text.chars().all(|c| c == '1' || is_gap(c)));
    // A list has no cell twice. The first pair may be a table's size.
    let cells = pairs.get(1..).unwrap_or_default();
    let is_table = are_bits(cells) && (1..pairs.len()).any(|place| pairs[..place].contains(&pairs[place]));
    let has_pairs = pair(rows.model()).is_some() || 2 * pairs.len() > rows.sample.len();
    heading(rows).is_some() || (has_pairs && !is_ones && !is_table)
}

pub fn read(mut rows: Rows<'_>, memory_limit: usize) -> Result<Guess<'_>> {
    let heading = heading(&rows);
    // Up to the last of the first few lines that is not a pair: `20 20`, and then `5`, are a size and a count.
    let is_setting = |row: &Line| heading.is_none() && numbers_in(row.text).is_some() && pair(row.text).is_none();
    let first_few = &rows.sample[..(rows.sample.len() / 2).min(3)];
    let sizes = first_few.iter().rposition(is_setting).filter(|&last| last < 2 || is_setting(&first_few[0]));
    rows.take_sizes(sizes.map_or(0, |last| last + 1));

    let mut guess = Guess { is_list: true, ..rows.notes()? };
    if let Some(note) = guess.notes.iter().find(|note| fields(note).take(2).filter_map(whole_number).count() == 2) {
        return Err(malformed(format!(
            "“{}” may be a cell, or only words: put words on a line of their own",
            excerpt(note)
        )));
    }
    let columns = heading.as_ref().map_or(&Columns::PAIR, |(_, columns)| columns);
    let (mut cells, mut count, mut last) = (CellList::new(memory_limit), 0, rows.sample[0]);
    for (row, _) in rows.body().filter(|&(_, kind)| kind == Kind::Row) {
        let added = columns.live_cell(row.text).and_then(|cell| cell.map_or(Ok(()), |(x, y)| cells.add(x, y)));
        added.map_err(|error| error.at_line(row.number))?;
        (count, last) = (count + 1, row);
    }
    guess.cells = cells.finish()?;
    guess.warnings.extend(rows.doubt_in_sizes(&[count], &format!("{count} pairs")));
    match heading {
        Some((line, Columns { x, y, unused, .. })) => {
            guess.notes.retain(|note| note.as_ptr() != line.text.as_ptr());
            let is_swapped = y < x && line.text.starts_with('#');
            let swapped = is_swapped.then(|| "this comment was taken for a heading, so y was read before x".into());
            let unused = unused.map(|name| format!("the column “{name}” was not used"));
            guess.warnings.extend(swapped.or(unused).map(|warning| (line.number, warning)));
        }
        None => guess.warnings.extend(doubt_in_pairs(&rows, last, sizes.is_some())),
    }
    Ok(guess)
}

/// A size above bare pairs, or a mark that ends them, is written just as a cell is.
fn doubt_in_pairs(rows: &Rows, last: Line, has_sizes: bool) -> Option<(usize, String)> {
    let pairs = || rows.body().filter(|&(_, kind)| kind == Kind::Row).filter_map(|(row, _)| pair(row.text));
    let (first, (a, b)) = (rows.sample[0], pairs().next()?);
    let may_be = |line: Line, what: &str| {
        Some((line.number, format!("“{}” was read as a cell, but it may {what}", excerpt(line.text.trim()))))
    };
    let holds_the_rest = |(width, height)| pairs().skip(1).all(|(x, y)| x.abs() <= width && y.abs() <= height);
    let names =
        rows.above.last().filter(|line| unframed(line.text).split(',').filter(|name| name.len() == 1).count() == 2);
    if let Some(line) = names {
        Some((line.number, "these names do not say which column is x, so the first was taken for it".into()))
    } else if are_bits(&pairs().take(5).collect::<Vec<_>>()) {
        Some((first.number, "the pairs were read as x and y, though they could be a table two cells wide".into()))
    } else if rows.sample.len() < 3 || has_sizes {
        None
    } else if pair(last.text) == Some((-1, -1)) && pairs().filter(|&(x, y)| x < 0 || y < 0).count() == 1 {
        may_be(last, "only mark the end")
    } else if a.min(b) > 0 && (holds_the_rest((a, b)) || holds_the_rest((b, a))) {
        may_be(first, "be the board's size")
    } else {
        None
    }
}
