//! Which lines of a text are the board's rows, and which are only notes or sizes.

use quadlife_core::{Result, excerpt};

use crate::layout::{DELIMITERS, fields, is_gap, unframed};
use crate::value::{Meaning, is_known_symbol, meaning, number};
use crate::{Guess, malformed, offset};

/// So many rows are looked at to choose the model. It is enough that the middle one is never a size.
const SAMPLE: usize = 15;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Row,
    /// Nothing at all. Between rows, it may be a dead row or may part two boards.
    Empty,
    /// Only delimiters or dashes: a dead row, if it lies between others.
    Vacant,
    /// The top of a frame, the rule below a heading, or a program's closing brackets.
    Border,
    Comment,
    Prose,
}

pub struct Rows<'a> {
    text: &'a str,
    marks: Marks,
    /// The lines above the first row, and the first few rows.
    pub above: Vec<Line<'a>>,
    pub sample: Vec<Line<'a>>,
    /// The lines of numbers that have been taken off the top of `sample`.
    sizes: Vec<Line<'a>>,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

/// Whether a line has no more than two symbols. `#C`, `Hi` and `P2` are words, and do not count.
fn has_two_symbols(line: &str) -> bool {
    let symbols = || unframed(line).chars().filter(|&c| !is_gap(c) && c != '"');
    let first = symbols().next();
    let second = symbols().find(|&c| Some(c) != first);
    let is_short_word = symbols().nth(2).is_none()
        && matches!((first, second), (Some('#'), Some('A'..='Z' | 'a'..='z')) | (Some('A'..='Z' | 'a'..='z'), Some('A'..='Z' | 'a'..='z' | '2'..='9')));
    !is_short_word && symbols().all(|c| [first, second].contains(&Some(c)))
}

/// Whether most of a line's fields are values. A row with a stray value is still a row, so that it is refused and not lost.
fn looks_like_values(line: &str) -> bool {
    let is_drawn = |field: &str| 2 * field.chars().filter(|&c| is_known_symbol(c)).count() > field.chars().count();
    let is_value = |field: &&str| is_drawn(field) || number(field).is_some() || meaning(field) != Meaning::Unknown;
    let has =
        |words: &[&str]| fields(line).take(64).any(|field| words.iter().any(|word| word.eq_ignore_ascii_case(field)));
    let (values, all) = (fields(line).take(64).filter(is_value).count(), fields(line).take(64).count());
    let has_damaged_number = || {
        has(&["nan", "na", "null", "none", "?"])
            || line.starts_with('#')
            || fields(line).all(|field| field.contains(char::is_numeric))
    };
    let is_half_a_pair = || (values, all) == (1, 2) && has_damaged_number();
    // In the heading `x,y,alive`, two of the three names are also values.
    (2 * values > all && (values == all || !has(&["y"]))) || (is_half_a_pair() && line.contains(DELIMITERS))
}

/// What the rest of a text says about two marks that may be cells, or may not.
#[derive(Clone, Copy)]
struct Marks {
    /// Whether `#` is a live cell, so that any line of cells may start with it.
    has_hashes: bool,
    /// Whether rows lie between bars, so that `+---+` is the top of their frame.
    has_bars: bool,
}

fn kind(line: &str, Marks { has_hashes, has_bars }: Marks) -> Kind {
    let trimmed = line.trim();
    let is_drawn_in =
        |symbols: &str| trimmed.chars().all(|c| symbols.contains(c) || ('\u{2500}'..='\u{257f}').contains(&c));
    let is_frame =
        has_bars && is_drawn_in("+-=|:_ ") && ["+--", "-|-", "-|:", "- | -"].iter().any(|it| trimmed.contains(it));
    // A spreadsheet's error, such as `#N/A`, may start a row.
    let starts_with_value = || trimmed.split_once(DELIMITERS).is_some_and(|(first, _)| !first.contains(' '));
    let is_hash_row =
        || has_two_symbols(line) && (has_hashes || (trimmed.contains(['.', 'O', '0']) && !trimmed.contains(' ')));
    match trimmed.chars().next() {
        None if !line.contains('\t') => Kind::Empty,
        Some(_) if is_frame || is_drawn_in("=") => Kind::Border,
        _ if unframed(line).chars().all(|c| is_gap(c) || c == '-') => Kind::Vacant,
        _ if is_drawn_in("\"'()[]{};,") => Kind::Border,
        Some('#') if is_hash_row() || (starts_with_value() && looks_like_values(line)) => Kind::Row,
        Some('#' | '!') => Kind::Comment,
        _ if looks_like_values(line) || has_two_symbols(line) => Kind::Row,
        _ => Kind::Prose,
    }
}

/// The numbers in a line such as `30`, `30 20` or `30x20`.
pub fn numbers_in(line: &str) -> Option<Vec<u32>> {
    let parts = fields(line).flat_map(|field| field.split(['x', '×'])).filter(|part| !part.is_empty());
    let number = |part: &str| part.parse().ok().filter(|_| part.len() < 8 && (part == "0" || !part.starts_with('0')));
    parts
        .take(7)
        .map(number)
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| (1..7).contains(&numbers.len()) && !line.starts_with([',', ';']))
}

impl<'a> Rows<'a> {
    pub fn find(text: &'a str, furthest_start: usize) -> Option<Self> {
        let opening = lines(text).take_while(|line| offset(text, line.text) < furthest_start);
        let has_bars = opening.clone().take(1000).any(|line| line.text.trim_start().starts_with('|'));
        let rows = |has_hashes| {
            opening
                .clone()
                .filter(move |line| kind(line.text, Marks { has_hashes, has_bars }) == Kind::Row)
                .take(SAMPLE)
        };
        // `#` is a cell if it is one in mid-row, or if nothing else could be a live one.
        let is_blank_or_size = |line: Line| {
            numbers_in(line.text).is_some_and(|numbers| !numbers.contains(&0))
                || fields(line.text).all(|field| field.split_inclusive(|_| true).all(|it| meaning(it) == Meaning::Dead))
        };
        let is_sized_picture = rows(true).any(|line| line.text.len() > 1 && line.text.trim().starts_with('#'));
        let has_hashes =
            rows(false).any(|line| line.text.contains('#')) || (is_sized_picture && rows(false).all(is_blank_or_size));
        let sample: Vec<Line> = rows(has_hashes).collect();
        let first = sample.first()?.number;
        let above = opening.clone().take(first - 1).collect();
        // One row amid prose is more likely a rule across the page, or a stray number.
        let has_prose = || {
            opening
                .clone()
                .any(|line| kind(line.text, Marks { has_hashes, has_bars }) == Kind::Prose && line.text.len() > 3)
        };
        let is_ornament = sample.len() == 1 && !sample[0].text.contains(['O', ',']) && has_prose();
        (!is_ornament).then_some(Self { text, marks: Marks { has_hashes, has_bars }, above, sample, sizes: Vec::new() })
    }

    /// The row that shows how all are written.
    pub fn model(&self) -> &'a str {
        self.sample[self.sample.len() / 2].text
    }

    /// Says that the first `count` rows of the sample are numbers about the board, and no part of it.
    pub fn take_sizes(&mut self, count: usize) {
        self.sizes.extend(self.sample.drain(..count));
    }

    /// Says that the first row of the sample is only a heading.
    pub fn drop_heading(&mut self) {
        self.sample.remove(0);
    }

    /// The lines from the first row on.
    pub fn body(&self) -> impl Iterator<Item = (Line<'a>, Kind)> + use<'a> {
        let marks = self.marks;
        lines(self.text).skip(self.sample[0].number - 1).map(move |line| (line, kind(line.text, marks)))
    }

    /// A guess with no cells yet, but with the notes. Prose between rows is refused: it may part two boards.
    pub fn notes(&self) -> Result<Guess<'a>> {
        let (start, mut notes, mut prose) = (self.sample[0], Vec::new(), None::<Line>);
        for line in lines(self.text) {
            match (kind(line.text, self.marks), prose) {
                (Kind::Comment, _) => notes.push(line.text),
                (Kind::Prose, _) => {
                    notes.push(line.text);
                    prose = prose.or(Some(line).filter(|line| line.number > start.number));
                }
                (Kind::Row, Some(Line { number, text })) => {
                    let text = excerpt(text.trim());
                    let message = format!("“{text}” comes between cells, so it is unclear where the pattern ends");
                    return Err(malformed(message).at_line(number));
                }
                _ => {}
            }
        }
        Ok(Guess { start: offset(self.text, start.text), notes, ..Guess::default() })
    }

    /// Warns of a size that is none of the board's `figures`: it may have been cells, or the board may be cut short.
    pub fn doubt_in_sizes(&self, figures: &[usize], board: &str) -> Option<(usize, String)> {
        let is_explained = |&number: &u32| number == 0 || figures.contains(&(number as usize));
        let line =
            self.sizes.iter().find(|line| !numbers_in(line.text).unwrap_or_default().iter().all(is_explained))?;
        let numbers = excerpt(line.text.trim());
        Some((
            line.number,
            format!("“{numbers}” was taken for a size or a setting, and not for cells: there follow {board}"),
        ))
    }
}
