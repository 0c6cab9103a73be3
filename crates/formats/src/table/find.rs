//! Works out how a table is written, by trying each layout on its first lines, and finds its first row.

use std::collections::BTreeMap;

use super::layout::{DELIMITERS, Layout, is_border, is_framed, is_gap};
use super::style::{Likeness, Style, Tally, is_vacant};
use crate::detect::FURTHEST_START;

use crate::sizes::{self, Sizes};
use crate::text::{self, Line, is_prose, lines, only, trim};
use crate::value::{self, Meaning, meaning, number};

pub struct Found {
    pub(super) style: Style,
    /// The offset of the first row.
    pub start: usize,
    pub is_one_row: bool,
}

pub fn find(text: &str, is_html: bool) -> Option<Found> {
    let mut sample = sample(text);
    let is_framed = sample.iter().filter(|line| is_framed(line.text)).map(|line| line.text.len()).sum::<usize>() * 2
        > sample.iter().filter(|line| !is_prose(line.text) && !is_border(line.text)).map(|line| line.text.len()).sum();
    sample.retain(|line| !(is_framed && is_border(line.text)));
    let first_rows = first_rows(&sample);
    // Tabs that only start lines are an indent.
    let is_used = |delimiter: &char| first_rows.iter().any(|line| line.trim_start_matches('\t').contains(*delimiter));
    let layouts = DELIMITERS.into_iter().filter(is_used).map(Layout::fields).chain([Layout::Words, Layout::Characters]);
    let styles = layouts.filter_map(|layout| fit(Style::new(layout, is_framed), &first_rows));
    // In a tie the earlier layout wins, since nearly any table can be taken for a picture.
    let (_, mut style) = styles.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    let first = first_row(&mut style, &sample, &first_rows)?;
    let (above, row) = (&sample[..first], sample[first]);
    let is_one_row = !above.iter().any(|line| sizes::in_line(line.text).is_some())
        && !sample[first + 1..].iter().any(|line| is_row(&mut style, line.text));
    // One row amid prose is more likely a rule across the page.
    let mut is_text = |line: &Line| !style.is_comment(line.text) && !is_row(&mut style, line.text);
    let has_prose =
        above.iter().any(&mut is_text) || sample[first..].iter().any(|line| is_text(line) && is_prose(line.text));
    let is_plainly_cells = !is_html && trim(row.text).len() > 1 && row.text.contains('O');
    let is_sound = style.likeness(row.text) == Likeness::Row;
    (!is_one_row || (is_sound && (!has_prose || is_plainly_cells))).then_some(Found {
        style,
        start: row.start,
        is_one_row,
    })
}

fn is_row(style: &mut Style, line: &str) -> bool {
    let is_underline = only(trim(style.inside(line)), b"-,; ");
    !style.is_comment(line) && !is_underline && style.likeness(line) != Likeness::Other
}

/// The lines in which a table may start, without those that can tell nothing.
fn sample(text: &str) -> Vec<Line<'_>> {
    let (mut sample, mut bytes) = (Vec::<Line>::new(), 0);
    let is_remark = |line: &str| value::is_comment(line) && !has_two_symbols(line);
    for line in lines(text, 0).filter(|line| !trim(line.text).is_empty() && !is_remark(line.text)).take(1 << 16) {
        // The start of a very long line speaks for the rest, and a line that only repeats those above adds nothing.
        let start = text::head(line.text, 1 << 14);
        let end = start.rfind(is_gap).filter(|_| start.len() < line.text.len()).unwrap_or(start.len());
        let line = Line { text: &start[..end], ..line };
        if sample.len() < 3 || sample[sample.len() - 3..].iter().any(|above| above.text != line.text) {
            bytes += line.text.len();
            sample.push(line);
        }
        if bytes > FURTHEST_START {
            break;
        }
    }
    sample
}

/// Whether a line that starts with `#` or `!` could be a row all the same. `#C` and `# x` could not.
fn has_two_symbols(line: &str) -> bool {
    let symbols = || line.chars().filter(|&c| !is_gap(c) && c != '|');
    let mark = symbols().next();
    let mut others = symbols().filter(|&c| Some(c) != mark);
    others
        .next()
        .is_none_or(|other| others.all(|c| c == other) && (!other.is_alphanumeric() || symbols().nth(2).is_some()))
}

/// The lines by which layouts are judged: not the sizes above the board, unless such lines are most of it.
fn first_rows<'a>(sample: &[Line<'a>]) -> Vec<&'a str> {
    let mut lines: Vec<&str> = sample.iter().map(|line| line.text).collect();
    let heading = lines.iter().take_while(|line| sizes::in_line(line).is_some() || is_prose(line)).count();
    let below = lines.split_off(heading);
    let bytes = |lines: &[&str]| {
        lines.iter().filter(|line| !is_prose(line) && !is_vacant(line)).map(|line| line.len()).sum::<usize>()
    };
    if bytes(&below) >= bytes(&lines) {
        lines.retain(|line| is_prose(line));
    }
    [lines, below].concat()
}

/// Fills in a style, and scores how well it explains the lines. `None` if it cannot be the right one.
fn fit(mut style: Style, lines: &[&str]) -> Option<(usize, Style)> {
    style.is_numbered = !style.layout.is_characters() && is_numbered(&mut style, lines);
    style.symbols = two_symbols(&mut style, lines).unwrap_or_default();
    gather_symbols(&mut style, lines);
    let (mut score, mut rows, mut unsplit_sizes) = (0, Vec::new(), 0);
    for &line in lines {
        let likeness = if style.is_comment(line) { Likeness::Other } else { style.likeness(line) };
        let tally = style.tally(line);
        let is_numbers = sizes::in_line(line).is_some() || (tally.values > 1 && tally.numbers == tally.filled);
        score += match likeness {
            Likeness::Row => 2,
            _ if is_numbers && (!style.layout.is_characters() || sizes::in_line(line).is_some()) => 2,
            Likeness::Damaged => 1,
            Likeness::Other => 0,
        };
        let is_size = likeness != Likeness::Row && sizes::in_line(line).is_some() && rows.is_empty();
        if likeness != Likeness::Other && !is_size {
            rows.push((line, tally));
        } else if is_numbers && tally.values == 1 {
            unsplit_sizes += line.len();
        }
    }
    let bytes = |is_split: bool| {
        rows.iter().filter(|(_, tally)| (tally.values > 1) == is_split).map(|(line, _)| line.len()).sum::<usize>()
    };
    let has_dead = style.symbols.iter().any(|symbol| matches!(meaning(symbol), Meaning::Dead | Meaning::Zero));
    let is_even = rows.iter().all(|(_, tally)| tally.values == rows[rows.len() / 2].1.values);
    let is_sound = match style.layout {
        Layout::Characters => true,
        // With no symbol for them, the spaces are the dead cells. `1.0` and `true` are never a picture, even in one column.
        Layout::Words => {
            let is_spelled_out =
                || rows.iter().any(|(line, tally)| tally.values == 1 && trim(line).chars().nth(1).is_some());
            let has_two_values = style.symbols.len() > 1;
            ((has_dead && (has_two_values || is_even)) || (has_two_values && is_even))
                && (bytes(true) > 0 || is_spelled_out())
        }
        // In Golly's pictures, a comma is a dead cell. Then rows have as many characters, and not as many commas.
        Layout::Fields(..) => {
            let is_picture = !has_dead && !is_even && rows.iter().all(|(line, _)| line.len() == rows[0].0.len());
            bytes(true) > bytes(false) + unsplit_sizes && !is_picture
        }
    };
    if has_dead && !style.layout.is_characters() {
        let rows = rows.iter().filter(|(line, _)| !is_vacant(line) && sizes::in_line(line).is_none_or(|n| n.len() > 2));
        let margins: Vec<_> =
            rows.map(|(line, _)| style.values(line).take_while(|value| value.is_empty()).count()).collect();
        style.margin = margins.into_iter().min().unwrap_or(0);
    }
    is_sound.then_some((score, style))
}

/// Whether the first values of most lines count up from 0 or 1.
fn is_numbered(style: &mut Style, lines: &[&str]) -> bool {
    let mut labels = Vec::new();
    for line in lines {
        let is_heading = style.is_column_labels(line) && labels.is_empty();
        let mut values = style.values(line);
        if let (Some(label), Some(_), false) = (values.next().and_then(text::natural), values.next(), is_heading) {
            labels.push(label);
        }
    }
    // A size may come first.
    (0..labels.len().min(3)).map(|skipped| &labels[skipped..]).any(|labels| {
        labels.len() >= 3 && labels[0] <= 1 && labels.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

/// The two symbols that most cells are drawn with, if one of them has no known meaning. One may be the blank.
fn two_symbols(style: &mut Style, lines: &[&str]) -> Option<Vec<String>> {
    let tallies: Vec<_> = lines.iter().map(|line| style.tally(line)).collect();
    let mut votes = BTreeMap::<[&str; 2], usize>::new();
    for (at, tally) in tallies.iter().enumerate() {
        let above = at.checked_sub(1).map(|above| &tallies[above]).filter(|above| above.values == tally.values);
        if style.layout.is_characters() && sizes::in_line(lines[at]).is_some() && tally.cells < tally.filled {
            continue;
        }
        let has_blanks = tally.has_blanks || (style.layout.is_characters() && lines[at].starts_with(' '));
        let mut pair = match (&tally.distinct[..], above.map(|above| &above.distinct[..])) {
            (&[a, b], _) => [a, b],
            // No row of a blinker has both symbols.
            (&[a], Some(&[b])) if a != b && !has_blanks => [a, b],
            (&[a], _) if has_blanks => ["", a],
            _ => continue,
        };
        pair.sort_unstable();
        *votes.entry(pair).or_default() += tally.values;
    }
    let is_known = |symbol: &str| symbol != "!" && meaning(symbol) != Meaning::Unknown;
    let known_votes: usize =
        votes.iter().filter(|(pair, _)| pair.iter().all(|symbol| is_known(symbol))).map(|(_, votes)| votes).sum();
    let (pair, most) = votes.into_iter().max_by_key(|&(_, votes)| votes)?;
    let is_drawn = |tally: &&Tally| tally.filled > 0 && tally.distinct.iter().all(|value| pair.contains(value));
    // A word that is made of cells, such as `OO`, is part of a picture.
    let is_symbol = |value: &str| {
        let is_cells = value.chars().all(|c| is_known(c.encode_utf8(&mut [0; 4])));
        let is_field = matches!(style.layout, Layout::Fields(..));
        is_known(value)
            || value.chars().nth(1).is_none()
            || (number(value).is_some() && (is_field || !is_cells || value.starts_with('-') || pair.contains(&"0")))
    };
    let has_hash = pair.contains(&"#") && !pair.contains(&"");
    let is_new = most > known_votes || (has_hash && most == known_votes);
    (is_new && tallies.iter().filter(is_drawn).count() >= 2 && pair.into_iter().all(is_symbol))
        .then(|| pair.into_iter().filter(|symbol| !symbol.is_empty()).map(String::from).collect())
}

/// Adds the symbols of known meaning that the rows have.
fn gather_symbols(style: &mut Style, lines: &[&str]) {
    // Lines that start with `#` are rows only where it is a cell elsewhere too, or nothing else is a live one.
    for starts_with_hash in [false, true] {
        if starts_with_hash && style.symbols.iter().any(|symbol| symbol != "#" && meaning(symbol) == Meaning::Alive) {
            break;
        }
        for line in lines.iter().filter(|line| trim(line).starts_with('#') == starts_with_hash) {
            let tally = style.tally(line);
            let is_drawn_in_hashes =
                || tally.distinct.iter().all(|&value| value == "#" || meaning(value) != Meaning::Alive);
            // An underline tells nothing, but `- - -` does.
            if tally.cells == tally.filled && !only(trim(line), b"-") && (!starts_with_hash || is_drawn_in_hashes()) {
                let new: Vec<_> =
                    tally.distinct.into_iter().filter(|value| !style.has(value)).map(String::from).collect();
                style.symbols.extend(new);
            }
        }
    }
}

/// The index in `sample` of the table's first row.
fn first_row(style: &mut Style, sample: &[Line], first_rows: &[&str]) -> Option<usize> {
    let body: Vec<&str> = first_rows.iter().copied().filter(|line| is_row(style, line)).collect();
    let (mut has_prose, mut sizes) = (false, 0);
    for (at, line) in sample.iter().enumerate() {
        if sizes < Sizes::MOST_LINES && is_size(style, line.text, &body, sizes == 0) {
            sizes += 1;
        } else if is_row(style, line.text) && !style.is_column_labels(line.text) {
            // Such as `***` between two paragraphs.
            let is_ornament = has_prose
                && (only(trim(line.text), b"*_ ") || trim(line.text).len() == 1)
                && sample.get(at + 1).is_some_and(|next| !is_row(style, next.text) && !is_vacant(next.text));
            if !is_ornament {
                return Some(at);
            }
        } else {
            has_prose |= !style.is_comment(line.text);
        }
    }
    None
}

/// Whether a line above the rows is numbers about the board. `10` could be either those or a row.
fn is_size(style: &mut Style, line: &str, rows: &[&str], is_first: bool) -> bool {
    let Some(numbers) = sizes::in_line(line) else { return false };
    let (tally, likeness) = (style.tally(line), style.likeness(line));
    let Some(last) = rows.last().map(|row| style.tally(row)) else { return true };
    if !style.layout.is_characters() {
        let is_as_wide = tally.filled == last.values;
        return likeness != Likeness::Row && (!is_as_wide || (is_first && tally.usual * 2 <= tally.filled));
    }
    let below = || rows.iter().filter(|&&row| row.as_ptr() > line.as_ptr());
    let longest = numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(0);
    // Rows that spell out their dead cells to the end are all as long.
    let is_padded =
        || below().any(|row| row.contains('0')) && below().rev().take(2).all(|row| trim(row).len() == last.values);
    let is_other_width = tally.values != last.values;
    let lacks = |digit: char| line.contains(digit) && !below().any(|row| row.contains(digit));
    match likeness {
        Likeness::Other => true,
        Likeness::Damaged => is_other_width || numbers.len() > 1,
        Likeness::Row if below().next().is_none() => false,
        Likeness::Row if below().all(|row| !text::any_of(row, b"01")) => true,
        Likeness::Row if numbers.len() > 1 => lacks('0') || is_padded(),
        Likeness::Row => is_other_width && (lacks('0') || (is_padded() && longest + 3 <= last.values)),
    }
}
