//! Formats that need their lines, after the line ends have become spaces. RLE does not need them.

use quadlife_core::Result;

use crate::text::{self, after, integer, offset_in, only, trim, words};
use crate::{macrocell, with_room};

/// The lines of a plaintext, Life 1.0x or macrocell file that is all on one. `None` for any other text.
pub fn split(line: &str) -> Result<Option<String>> {
    let line = trim(line);
    let is_row: fn(&str) -> bool = |word| only(word, b".O*");
    // Which words are data, and how many numbers make a line.
    let (is_data, group): (fn(&str) -> bool, usize) = if macrocell::is_first_line(line) {
        (|word| only(word, b".*$") || text::is_digits(word), 5)
    } else if after(line, "#Life 1.06").is_some() {
        (|word| integer(word).is_some(), 2)
    } else if after(line, "#Life 1.05").is_some() {
        (|word| only(word, b".*") || word == "#P" || integer(word).is_some(), 0)
    } else if line.starts_with('!')
        || (line.contains('.') && words(line).all(is_row) && words(line).any(|row| row.len() > 1))
    {
        (is_row, 0)
    } else {
        return Ok(None);
    };
    // The data is the tail of the line. Only Life 1.06's starts with a number: other numbers end a comment.
    let mut data_start = line.len();
    for word in words(line) {
        if !is_data(word) {
            data_start = line.len();
        } else if group == 2 || integer(word).is_none() {
            data_start = data_start.min(offset_in(line, word));
        }
    }
    let mut apart = with_room(line.len())?;
    let (mut numbers, mut end) = (0, 0);
    for word in words(line) {
        let start = offset_in(line, word);
        let starts_line = match integer(word) {
            _ if start < data_start => word.starts_with(['#', '!']),
            Some(_) => {
                numbers += 1;
                group != 0 && numbers % group == 1
            }
            None => true,
        };
        // Each space between rows was a line end, so two of them mark an empty row.
        for _ in end..start {
            apart.push(if starts_line { '\n' } else { ' ' });
        }
        apart.push_str(word);
        end = start + word.len();
    }
    Ok(Some(apart))
}
