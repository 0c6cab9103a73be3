//! Formats that need their lines, after the line ends have become spaces. RLE does not need them.

fn is_only(word: &str, symbols: &str) -> bool {
    word.chars().all(|c| symbols.contains(c))
}

fn is_integer(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// The lines of a plaintext, Life 1.0x or macrocell file that is all on one. `None` for any other text.
pub fn split(line: &str) -> Option<String> {
    let line = line.trim();
    let words: Vec<&str> = line.split(' ').collect();
    let is_row: fn(&str) -> bool = |word| is_only(word, ".O*");
    let is_picture =
        line.contains('.') && words.iter().all(|word| is_row(word)) && words.iter().any(|row| row.len() > 1);
    // Which words are data, and how many numbers make a line.
    let (is_data, numbers_a_line): (fn(&str) -> bool, usize) = match () {
        _ if line.starts_with("[M2]") => (|word| is_only(word, ".*$") || is_integer(word), 5),
        _ if line.starts_with("#Life 1.06") => (|word| word.is_empty() || is_integer(word), 2),
        _ if line.starts_with("#Life 1.05") => (|word| is_only(word, ".*") || word == "#P" || is_integer(word), 0),
        _ if line.starts_with('!') || is_picture => (is_row, 0),
        _ => return None,
    };
    // The data is the tail of the line. Only Life 1.06's starts with a number: other numbers end a comment.
    let tail = words.iter().rposition(|word| !is_data(word)).map_or(0, |last| last + 1);
    let first_datum = tail + words[tail..].iter().take_while(|word| numbers_a_line != 2 && is_integer(word)).count();
    let (mut apart, mut numbers) = (String::from(words[0]), 0);
    for (place, word) in words.iter().enumerate().skip(1) {
        let starts_line = match is_integer(word) {
            _ if place < first_datum => word.starts_with(['#', '!']),
            true => {
                numbers += 1;
                numbers_a_line != 0 && numbers % numbers_a_line == 1
            }
            // Each space between rows was a line end, so an empty word is an empty row.
            false => true,
        };
        apart.extend([if starts_line { "\n" } else { " " }, word]);
    }
    Some(apart)
}
