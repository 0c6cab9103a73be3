//! The numbers that programs write above a board: its size, its number of cells, or how long to run it.

use quadlife_core::{Result, excerpt};

use crate::preamble::Kind;
use crate::reader::Reader;
use crate::text::{self, Line, blame, lines, trim};

/// The numbers in a line such as `30`, `30 20`, `30,20,5` or `30x20`.
pub fn in_line(line: &str) -> Option<Vec<i64>> {
    const MOST: usize = 6;
    let line = trim(line);
    // A table's row that starts with a blank.
    if line.starts_with([',', ';', '|']) {
        return None;
    }
    let number =
        |field: &str| text::integer(field).filter(|_| field == "0" || (!field.starts_with('0') && field.len() < 8));
    let mut fields = text::fields(line);
    let numbers: Option<Vec<i64>> = fields.by_ref().take(MOST).map(number).collect();
    let product = || {
        let (width, height) = line.split_once(['x', 'X', '×'])?;
        let (width, height) = (number(trim(width))?, number(trim(height))?);
        (width.min(height) > 0 && width.max(height) > 1).then(|| vec![width, height])
    };
    numbers.filter(|numbers| !numbers.is_empty() && fields.next().is_none()).or_else(product)
}

/// The lines of numbers above a board.
#[derive(Default)]
pub struct Sizes<'a> {
    lines: Vec<(Line<'a>, Vec<i64>)>,
}

impl<'a> Sizes<'a> {
    /// More lines than this are not a heading.
    pub const MOST_LINES: usize = 6;

    /// Reads all that is above `start`. Lines that `is_taken` are left to the caller.
    pub fn above(
        reader: &mut Reader,
        kind: Kind,
        text: &'a str,
        start: usize,
        mut is_taken: impl FnMut(&mut Reader, Line) -> bool,
    ) -> Result<Self> {
        let mut sizes = Self::default();
        for line in lines(&text[..start], 0) {
            if trim(line.text).is_empty() || is_taken(reader, line) {
                continue;
            }
            match in_line(line.text) {
                // A web page has stray numbers all over it.
                Some(numbers) if numbers.len() == 1 && !reader.keeps_prose => {}
                Some(numbers) if sizes.lines.len() < Self::MOST_LINES => sizes.lines.push((line, numbers)),
                _ => {
                    reader.pass_over(text, line);
                    reader.note(kind, trim(line.text)).map_err(|error| blame(error, text, line.start))?;
                }
            }
        }
        Ok(sizes)
    }

    pub fn numbers(&self) -> Vec<i64> {
        self.lines.iter().flat_map(|(_, numbers)| numbers).copied().collect()
    }

    /// Warns of a line with a number that is none of the board's `figures`: it may have been cells, or the board cut.
    pub fn check(&self, reader: &mut Reader, text: &str, figures: &[i64], board: &str) {
        if let Some((line, _)) = self.lines.iter().find(|(_, numbers)| numbers.iter().any(|n| !figures.contains(n))) {
            let numbers = excerpt(trim(line.text));
            let warning =
                format!("“{numbers}” was taken for a size or a setting, and not for cells: there follow {board}");
            reader.warn_at(text, line.start, &warning);
        }
    }
}
