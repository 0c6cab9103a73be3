//! David Bell's dblife: a `.cells` picture with run counts, as in `3.O`.

use quadlife_core::{Cells, Result};

use crate::codecs::reader::{Kind, Reader};
use crate::codecs::{plaintext, rle};
use crate::text::{self, any_of, blame, lines, only};
use crate::with_room;

const ROW: &[u8] = b"0123456789.Oo*";

/// Whether a line moves dblife's cursor to the pattern's corner, as `1k3h@!` does.
fn is_cursor_line(line: &str) -> bool {
    line.strip_suffix("@!").is_some_and(|moves| only(moves, b"0123456789hjkl"))
}

/// Where the rows start. A count tells them from a picture that is drawn with `0` or `1`.
pub fn find(text: &str) -> Option<usize> {
    let first = text::first_past_comments(text, 0)?;
    let rows = || lines(text, first.start).map(|line| line.text.trim()).filter(|row| !row.starts_with('!'));
    let has_count = |row: &str| any_of(row, b"23456789") && any_of(row, b".Oo*") || row.contains("10");
    let is_counted = text[..first.start].contains('!')
        && rows().take_while(|row| only(row, ROW)).any(has_count)
        && rows().take_while(|row| only(row, ROW)).any(|row| any_of(row, b"Oo*"))
        && !text::is_digits(first.text.trim());
    (is_counted || is_cursor_line(first.text.trim())).then_some(first.start)
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Plaintext, text, start)?;
    let corner = plaintext::corner(reader, &text[..start]);
    let mut runs = with_room(2 * text.len() + 2)?;
    runs.extend(lines(&text[..start], 0).map(|_| '\n'));
    let mut lone_count = None;
    for line in lines(text, start) {
        let row = line.text.trim();
        let outcome = if row.starts_with('!') {
            reader.note(Kind::Plaintext, row)
        } else if row.is_empty() || (line.start == start && is_cursor_line(row)) {
            // Golly does not follow the cursor, and counts its line as a row.
            runs.push('$');
            Ok(())
        } else if only(row, ROW) {
            let cells = row.trim_end_matches(|c: char| c.is_ascii_digit());
            lone_count = lone_count.or((cells.len() < row.len()).then_some(line.start));
            runs.extend(cells.chars().map(|c| if matches!(c, 'O' | '*') { 'o' } else { c }));
            runs.push('$');
            reader.more_cells(text)
        } else {
            reader.not_cells(text, line, text::unexpected(row, "dblife"))
        };
        outcome.map_err(|error| blame(error, text, line.start))?;
        runs.push('\n');
    }
    if let Some(at) = lone_count {
        reader.warn_at(text, at, "the count that ends this row has nothing to repeat, and was not used");
    }
    let cells = rle::read_runs(reader, &runs, corner)?;
    reader.centred(cells)
}
