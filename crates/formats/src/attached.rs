//! Rule files that travel inside a pattern's file.
//!
//! In RLE one follows the closing `!`, as on the forums, or comes before the header. Macrocell has no end mark, so we
//! write each of its lines there as a comment.

use quadlife_core::rule::RuleText;

use crate::text::{self, lines, trim};
use crate::{mend, rle};

/// Starts each line of a rule file in macrocell.
pub const COMMENT: &str = "#T ";

pub struct Attached {
    /// The rest of the text, with every line under its old number.
    pub pattern: String,
    /// Each with the number of its first line.
    files: Vec<(usize, String)>,
}

/// `None` if there are none. A file that cannot be decoded is left for its reader to refuse.
pub fn find(bytes: &[u8]) -> Option<Attached> {
    let typed =
        bytes.contains(&b'@').then(|| mend::decode(bytes).ok()).flatten().filter(|text| text.contains("@RULE"))?;
    split(&typed).or_else(|| split(&mend::mend(&typed).ok()?.text))
}

pub fn split(text: &str) -> Option<Attached> {
    let first = lines(text, 0).find(|line| starts_file(trim(line.text).trim_start_matches(COMMENT)))?;
    let is_below_pattern = lines(&text[..first.start], 0).any(|line| {
        let line = trim(line.text);
        rle::starts_with_header(line) || (line.ends_with('!') && rle::resembles_cells(line, true))
    });
    let mut attached = Attached { pattern: crate::with_room(text.len() + 1).ok()?, files: Vec::new() };
    // While within a file: the prefix of its lines, and whether its table has begun.
    let mut within: Option<(&str, bool)> = None;
    for (number, line) in (1..).zip(lines(text, 0)) {
        let trimmed = trim(line.text);
        if let Some(prefix) =
            ["", COMMENT].into_iter().find(|prefix| trimmed.strip_prefix(prefix).is_some_and(starts_file))
        {
            if attached.files.len() == MOST_FILES {
                break;
            }
            within = Some((prefix, false));
            attached.files.push((number, String::new()));
        }
        // Above its table, a rule file may say anything, and show patterns too.
        let ends_file = || is_fence(trimmed) || (!is_below_pattern && starts_pattern(text, line.start));
        within = within.filter(|&(prefix, has_table)| {
            trimmed.starts_with(prefix) && !(has_table && prefix.is_empty() && ends_file())
        });
        match (&mut within, attached.files.last_mut()) {
            (Some((prefix, has_table)), Some((_, file))) => {
                file.extend([&trimmed[prefix.len()..], "\n"]);
                *has_table |= trimmed.starts_with("@TABLE") || trimmed.starts_with("@TREE");
            }
            _ => attached.pattern.push_str(line.text),
        }
        attached.pattern.push('\n');
    }
    Some(attached)
}

/// In one pattern's file or archive.
pub const MOST_FILES: usize = 256;

impl Attached {
    pub fn files(&self) -> impl Iterator<Item = RuleText<'_>> {
        self.files.iter().map(|(line, text)| RuleText { text, first_line: Some(*line) })
    }

    /// Whether there is nothing but rule files.
    pub fn lacks_pattern(&self) -> bool {
        text::first_past_comments(&self.pattern, 0).is_none()
    }
}

fn starts_file(line: &str) -> bool {
    line.strip_prefix("@RULE").is_some_and(|name| name.starts_with([' ', '\t']))
}

/// The end of a forum's or Markdown's block of code.
fn is_fence(line: &str) -> bool {
    line.starts_with("```") || text::after(line, "[/code]").is_some()
}

/// Whether a header starts here, or the comments that are a pattern's own.
fn starts_pattern(text: &str, at: usize) -> bool {
    let line = trim(&text[at..text::line_end(text, at)]);
    rle::starts_with_header(line) || line.starts_with("[M2]") || line.starts_with("#CXRLE") || line.starts_with("#N ")
}
