//! A board that is written as an array, in JSON or in a program. It is read as the table or the list that it holds.

mod board;
mod literal;
mod node;
mod search;

use quadlife_core::{Cells, Result};

use crate::preamble::Kind;
use crate::reader::Reader;
use crate::sizes::Sizes;
use crate::text::{self, Line, blame, line_start, lines, trim};
use crate::{detect, malformed, rle};
use node::Node;

/// How many of a text's brackets are tried.
const MOST_TRIES: usize = 256;

/// `None` if the text has no array, or none that is its board.
pub fn read(reader: &mut Reader, text: &str) -> Result<Option<Cells>> {
    let opening = before_other_cells(detect::opening(text));
    // Each value is a node, in a list that may have room for as many again.
    let most_values = reader.memory_limit() / (2 * size_of::<Node>());
    let (mut end, mut lone_array) = (0, None);
    for _ in 0..MOST_TRIES {
        let Some(start) = starts(text, end, opening.len()).next() else { break };
        let literal;
        (literal, end) = literal::rewrite(text, start, most_values);
        let is_data = literal::holds_structure(&text[start..]);
        let root = match literal.and_then(|literal| Node::parse(&literal, text)) {
            Ok(root) => root,
            Err(error) if is_data => return Err(blame(error, text, end)),
            Err(_) => {
                // The array may lie within these brackets, as in Lisp. Long ones would take too long to read again.
                end = if end - start < 1 << 16 { start + 1 } else { end };
                continue;
            }
        };
        match search::search(&root) {
            Some(_) if is_heading(text, start, end) => break,
            Some(found) => return read_with_surroundings(reader, text, found, start, end).map(Some),
            None if is_data && trim(&text[..start]).is_empty() && trim(&text[end..]).is_empty() => {
                lone_array = Some(start)
            }
            None => {}
        }
    }
    let no_board = || malformed("the array holds no board: that is rows of two values, or pairs of x and y");
    lone_array.map_or(Ok(None), |start| Err(blame(no_board(), text, start)))
}

/// Brackets below a picture or RLE belong to its notes.
fn before_other_cells(text: &str) -> &str {
    let is_cells = |line: &str| rle::is_line_of_cells(line) || (line.len() > 1 && text::only(line, b".O*"));
    &text[..lines(text, 0).find(|line| is_cells(trim(line.text))).map_or(text.len(), |line| line.start)]
}

/// Whether an array is one line with plain rows below it, as `bounds = ((0, 0), (9, 9))` may be.
fn is_heading(text: &str, start: usize, end: usize) -> bool {
    let is_row =
        |line: &Line| text::only(line.text, b"0123456789.O*oXx#-_, \t") && text::any_of(line.text, b"0123456789.O*");
    text::line_end(text, start) >= end && lines(text, end).skip(1).take(8).filter(is_row).count() >= 2
}

/// The offsets from `from` to `until` at which an array may start.
fn starts(text: &str, from: usize, until: usize) -> impl Iterator<Item = usize> {
    let lines = lines(&text[..until], line_start(text, from.min(until))).filter(|line| !text::is_comment(line.text));
    let offsets = lines.flat_map(move |line| line.start.max(from)..line.start + line.text.len());
    offsets
        .filter(|&at| matches!(text.as_bytes()[at], b'[' | b'(' | b'{'))
        .take(1 << 12)
        .filter(|&at| literal::starts_at(text, at))
}

fn read_with_surroundings(
    reader: &mut Reader,
    text: &str,
    found: search::Found,
    start: usize,
    end: usize,
) -> Result<Cells> {
    let first_line = line_start(text, start);
    let sizes = Sizes::above(reader, Kind::Plaintext, text, first_line, |_, _| false)?;
    reader.pass_over(text, Line { text: &text[first_line..start], start: first_line });
    let cells = found.read(reader, text)?;
    let (width, height) = cells.bounds().map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    sizes.check(reader, text, &[width, height, cells.population() as i64], "the values of an array");
    let near = text::head(text, end + detect::FURTHEST_START);
    if let Some(at) = starts(text, end, near.len()).find(|&at| literal::holds_structure(&near[at..])) {
        reader.warn_at(text, at, "there is another array: only the first was read");
        return Ok(cells);
    }
    // The rest is the program, which is not kept as a comment on the pattern.
    for line in lines(near, end) {
        reader.pass_over(text, line);
        reader.look_for_rule(line.text);
    }
    Ok(cells)
}
