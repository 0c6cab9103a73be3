//! A table has a value for each cell: a picture, or a grid from a spreadsheet.

use quadlife_core::Result;
use quadlife_core::tree::RunBuilder;

use crate::layout::{Layout, fields, is_gap, unframed};
use crate::legend::Legend;
use crate::rows::{Kind, Line, Rows, numbers_in};
use crate::value::spelling;
use crate::{Guess, malformed};

/// How many of the first rows are sizes: numbers that are not shaped like the model, or have a digit that it cannot.
fn count_sizes(rows: &Rows) -> usize {
    let shape = |line: &str| (fields(line).count(), fields(line).next().map(str::len));
    let (model, last) = (rows.model(), rows.sample.len() - 1);
    let is_ones = |line: &str| line.chars().all(|c| c == '1' || is_gap(c));
    let is_size = |(place, line): (usize, &Line)| {
        let is_used_below = |digit: char| rows.sample[place + 1..].iter().any(|row| row.text.contains(digit));
        let has_new_digit = line.text.chars().any(|c| ('2'..='9').contains(&c) && !is_used_below(c));
        numbers_in(line.text).is_some_and(|numbers| match model.contains(|c: char| c.is_ascii_digit()) {
            false => numbers != [0] || !rows.sample.iter().any(|row| row.text.len() > 1 && row.text.contains('0')),
            true if numbers.contains(&0) || (is_ones(line.text) && is_ones(model)) => false,
            true => has_new_digit || shape(line.text) != shape(model),
        })
    };
    rows.sample[..last].iter().enumerate().take(6).take_while(|&row| is_size(row)).count()
}

/// Spaces part the values if the rows have as many words as the model, and more than one symbol. Otherwise they are a
/// picture's dead cells.
fn layout(rows: &Rows) -> Layout {
    let words = |row: &str| unframed(row).split_whitespace().count();
    let mut symbols = rows.sample.iter().flat_map(|row| unframed(row.text).chars()).filter(|&c| !is_gap(c));
    let has_two_symbols = symbols.next().is_some_and(|first| symbols.any(|other| other != first));
    let alike = rows.sample.iter().filter(|row| words(row.text) == words(rows.model())).count();
    // With blank dead cells, a row may have no delimiter of its own.
    let mut layouts = [rows.model()].into_iter().chain(rows.sample.iter().map(|row| row.text)).map(Layout::of_fields);
    match layouts.find(|&layout| layout != Layout::Words) {
        Some(Layout::Fields(',')) if has_dead_commas(rows) => Layout::Picture,
        Some(fields) => fields,
        None if has_two_symbols && words(rows.model()) > 1 && 2 * alike > rows.sample.len() => Layout::Words,
        None => Layout::Picture,
    }
}

/// In Golly's pictures a comma is a dead cell. Then the rows have as many characters, and not as many commas.
fn has_dead_commas(rows: &Rows) -> bool {
    let is_even = |measure: fn(&str) -> usize| rows.sample.iter().all(|row| measure(row.text) == measure(rows.model()));
    is_even(str::len) && !is_even(|row| row.matches(',').count())
}

/// Whether labels count up from 0 or 1, as a data frame numbers its rows and columns.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> = labels.map(|label| label.parse().ok()).collect();
    numbers.is_some_and(|all| all.len() >= 3 && all[0] <= 1 && all.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}

/// A terminal's characters are tall, so programs print each cell twice, or with a space after it.
fn has_two_characters_a_cell(rows: &Rows) -> bool {
    let indent = |row: &Line| row.text.chars().take_while(|&c| c == ' ').count();
    let cells = |row: &Line| row.text.trim().chars().collect::<Vec<_>>();
    let all_pairs = |holds: fn(&[char]) -> bool| rows.sample.iter().all(|row| cells(row).chunks(2).all(holds));
    // Patterns made of blocks have their rows twice as well.
    let is_blocks = rows.sample.chunks_exact(2).all(|pair| pair[0].text == pair[1].text);
    let is_large = rows.sample.len() >= 3 && rows.sample.iter().any(|row| row.text.chars().count() >= 5);
    let is_aligned = rows.sample.iter().all(|row| indent(row) % 2 == indent(&rows.sample[0]) % 2);
    let is_spaced = all_pairs(|pair| matches!(pair, [_] | [_, ' ']));
    is_large && is_aligned && (is_spaced || (!is_blocks && all_pairs(|pair| matches!(pair, [a, b] if a == b))))
}

pub fn read(mut rows: Rows<'_>, memory_limit: usize) -> Result<Guess<'_>> {
    if rows.sample.len() > 1 && counts_up(fields(rows.sample[0].text)) {
        rows.drop_heading();
    }
    rows.take_sizes(count_sizes(&rows));
    let (layout, mut guess) = (layout(&rows), rows.notes()?);
    let is_picture = layout == Layout::Picture;
    let has_labels = !is_picture && counts_up(rows.sample.iter().filter_map(|row| layout.values(row.text).next()));
    let values = |row| layout.values(row).skip(has_labels.into()).map(spelling);
    let all_rows = || rows.body().filter(|&(_, kind)| kind == Kind::Row).map(|(line, _)| line);

    // No row can tell alone which value lives, so a first pass only counts them.
    let indent =
        |row: &Line<'_>| layout.values(row.text).skip(has_labels.into()).take_while(|it| it.is_empty()).count();
    let (margin, width) = (all_rows().map(|row| indent(&row)).min().unwrap_or(0), values(rows.model()).count());
    let (mut legend, mut widest, mut first_blank) = (Legend::default(), 0, None);
    for row in all_rows() {
        let (mut length, mut filled) = (0, 0);
        for (place, value) in values(row.text).enumerate().skip(margin).filter(|(_, value)| !value.is_empty()) {
            legend.count(value, row.number)?;
            (length, filled) = (place + 1 - margin, filled + 1);
        }
        widest = widest.max(length);
        first_blank = first_blank.or((filled < length).then_some(row.number));
    }
    legend.has_blanks = first_blank.is_some();
    let reading = legend.reading()?;
    if let Some(line) = first_blank.filter(|_| reading.has_dead_value) {
        let cause = if is_picture { "the rows are indented unevenly, or have spaces" } else { "a value is missing" };
        return Err(malformed(format!("{cause}, so it is unclear where the cells belong")).at_line(line));
    }
    guess.warnings.extend(reading.warning);

    // In a `.cells` file, and where dead cells are blank, an empty line is plainly a dead row.
    let is_cells_file = rows.above.iter().any(|line| line.text.trim_start().starts_with('!'));
    let mut warns_of_gaps = reading.has_dead_value && !is_cells_file;
    let (mut builder, mut y, mut height, mut gap) = (RunBuilder::new(memory_limit), 0, 0, None);
    for (line, kind) in rows.body().filter(|(_, kind)| matches!(kind, Kind::Row | Kind::Empty | Kind::Vacant)) {
        gap = gap.or((kind == Kind::Empty).then_some(line.number));
        y += 1;
        if kind != Kind::Row {
            continue;
        }
        let length = values(line.text).count();
        match gap.take() {
            Some(gap) if !is_picture => {
                return Err(malformed("this empty line may part two boards: take it out, or fill it in").at_line(gap));
            }
            Some(gap) if std::mem::take(&mut warns_of_gaps) => {
                guess.warnings.push((gap, "this empty line was read as a row of dead cells".into()));
            }
            _ if !is_picture && reading.has_dead_value && length != width => {
                return Err(
                    malformed(format!("this row has {length} values, where others have {width}")).at_line(line.number)
                );
            }
            _ => {}
        }
        for (x, _) in (0..).zip(values(line.text).skip(margin)).filter(|(_, value)| reading.alive.contains(value)) {
            builder.run(x, y as i64 - 1, 1).map_err(|error| error.at_line(line.number))?;
        }
        height = y;
    }
    guess.cells = builder.finish()?;

    let first = rows.sample[0].number;
    if is_picture && has_two_characters_a_cell(&rows) {
        let warning = "the picture may have two characters for each cell, but each character was read as a cell";
        guess.warnings.push((first, warning.into()));
    } else if height.min(widest) == 1 && height.max(widest) >= 9 && reading.has_dead_value && !is_cells_file {
        guess
            .warnings
            .push((first, "the values make a single row or column: if they are a grid, part its rows".into()));
    } else if has_labels && width == 2 {
        let warning =
            "the first column was taken for row numbers: if these are x, y and a state, give them that heading";
        guess.warnings.push((first, warning.into()));
    }
    let figures = [widest, width, height, y, guess.cells.population() as usize];
    guess.warnings.extend(rows.doubt_in_sizes(&figures, &format!("{height} rows of {widest}")));
    Ok(guess)
}
