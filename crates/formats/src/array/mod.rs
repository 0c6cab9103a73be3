//! A board that is written as an array, in JSON or in a program. It is read as the table or the list that it holds.

mod board;
mod literal;
mod node;
mod search;

use quadlife_core::{Result, Tree};

use crate::preamble::Kind;
use crate::reader::Reader;
use crate::sizes::Sizes;
use crate::text::{self, Line, blame, line_start, lines, trim};
use crate::{detect, malformed, rle};
use node::Node;

/// How many of a text's brackets are tried. Each try may read all the rest.
const MOST_TRIES: usize = 16;

/// `None` if the text has no array, or none that is its board.
pub fn read(reader: &mut Reader, text: &str) -> Result<Option<Tree>> {
    let opening = before_other_cells(detect::opening(text));
    // Each value is a node, in a list that may have room for as many again.
    let most_values = reader.memory_limit() / (2 * size_of::<Node>());
    let (mut from, mut is_only_data) = (0, false);
    for _ in 0..MOST_TRIES {
        let Some(start) = next_start(text, from, opening.len()) else { break };
        from = start + 1;
        let Some(literal) = literal::rewrite(text, start, most_values)? else { continue };
        from = literal.end;
        let is_data = literal::holds_structure(&text[start..]);
        let root = match Node::parse(&literal, text) {
            Err(_) if !is_data => continue,
            root => root?,
        };
        drop(literal);
        let Some(found) = search::search(&root) else {
            is_only_data = is_data && trim(&text[..start]).is_empty() && trim(&text[from..]).is_empty();
            continue;
        };
        let sizes = Sizes::above(reader, Kind::Plaintext, text, line_start(text, start), |_, _| false)?;
        let line = line_start(text, start);
        reader.pass_over(text, Line { text: &text[line..start], start: line });
        let cells = found.read(reader, text)?;
        sizes.check(reader, text, &[], "the rows of an array");
        read_tail(reader, text, from);
        return Ok(Some(cells));
    }
    if is_only_data {
        let message = "the array holds no board: that is rows of two values, or pairs of x and y";
        return Err(blame(malformed(message), text, text.len() - text::trim_start(text).len()));
    }
    Ok(None)
}

/// Brackets below a picture or RLE belong to its notes.
fn before_other_cells(text: &str) -> &str {
    let is_cells = |line: &str| rle::is_line_of_cells(line) || (line.len() > 1 && text::only(line, b".O*"));
    &text[..lines(text, 0).find(|line| is_cells(trim(line.text))).map_or(text.len(), |line| line.start)]
}

fn next_start(text: &str, from: usize, until: usize) -> Option<usize> {
    let brackets = (from..until).filter(|&at| matches!(text.as_bytes()[at], b'[' | b'(' | b'{'));
    brackets.take(1 << 12).find(|&at| literal::starts_at(text, at))
}

fn read_tail(reader: &mut Reader, text: &str, end: usize) {
    let has_rows = |&at: &usize| literal::holds_structure(&text[at..]);
    let mut starts =
        std::iter::successors(next_start(text, end, text.len()), |at| next_start(text, at + 1, text.len()));
    if let Some(at) = starts.by_ref().take(MOST_TRIES).find(has_rows) {
        return reader.warn_at(text, at, "there is another array: only the first was read");
    }
    // The rest is the program, which is no comment on the pattern.
    for line in lines(text::head(text, end + detect::FURTHEST_START), end) {
        reader.pass_over(text, line);
        reader.look_for_rule(line.text);
    }
}
