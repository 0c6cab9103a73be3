//! Rule files that travel inside a pattern's file.
//!
//! In RLE one follows the closing `!`, as on the forums, or comes before the header. Macrocell has no end mark, so we
//! write each of its lines there as a comment.

use quadlife_core::rule::RuleText;
use quadlife_core::{Code, Error, Result};

use crate::codecs::macrocell::RULE_FILE_LINE;
use crate::codecs::rle;
use crate::text::{self, lines};

pub struct Attached {
    /// The rest of the text, with every line under its old number.
    pub pattern: String,
    /// Each with the number of its first line.
    files: Vec<(usize, String)>,
}

/// `None` if the text has no rule file.
pub fn split(text: &str) -> Result<Option<Attached>> {
    let Some(first) = lines(text, 0).find(|line| starts_file(line.text.trim().trim_start_matches(RULE_FILE_LINE)))
    else {
        return Ok(None);
    };
    let is_below_pattern = lines(&text[..first.start], 0).any(|line| {
        let line = line.text.trim();
        rle::starts_with_header(line) || (line.ends_with('!') && rle::resembles_cells(line, true))
    });
    let mut attached = Attached { pattern: crate::with_room(text.len() + 1)?, files: Vec::new() };
    // While within a file: the prefix of its lines, and whether its table has begun.
    let mut within: Option<(&str, bool)> = None;
    let mut comments_end = 0;
    for (number, line) in (1..).zip(lines(text, 0)) {
        let trimmed = line.text.trim();
        if let Some(prefix) =
            ["", RULE_FILE_LINE].into_iter().find(|prefix| trimmed.strip_prefix(prefix).is_some_and(starts_file))
        {
            if attached.files.len() == MOST_FILES {
                return Err(too_many_files());
            }
            within = Some((prefix, false));
            attached.files.push((number, String::new()));
        }
        // Above its table, a rule file may say anything, and show patterns too.
        let mut ends_file = || {
            is_fence(trimmed)
                || (!is_below_pattern && is_header(trimmed))
                || starts_caption(text, line.start, &mut comments_end)
        };
        within = within.filter(|&(prefix, has_table)| {
            trimmed.starts_with(prefix) && !(has_table && prefix.is_empty() && ends_file())
        });
        match (&mut within, attached.files.last_mut()) {
            (Some((prefix, has_table)), Some((_, file))) => {
                let (kept, is_closed) = trimmed.strip_suffix("[/code]").map_or((trimmed, false), |kept| (kept, true));
                file.extend([&kept[prefix.len()..], "\n"]);
                *has_table |= trimmed.starts_with("@TABLE") || trimmed.starts_with("@TREE");
                within = within.filter(|&(_, has_table)| !(has_table && is_closed));
            }
            _ => attached.pattern.push_str(line.text),
        }
        attached.pattern.push('\n');
    }
    Ok(Some(attached))
}

/// In one pattern's file or archive.
pub const MOST_FILES: usize = 256;

pub fn too_many_files() -> Error {
    Error::new(Code::Limit, "it holds more than the limit of 256 rule files")
}

impl Attached {
    pub fn files(&self) -> impl Iterator<Item = RuleText<'_>> {
        self.files.iter().map(|(line, text)| RuleText { text, first_line: Some(*line) })
    }

    /// Without one, a line that starts with `@RULE` says nothing about how the pattern runs.
    pub fn has_table(&self) -> bool {
        self.files().any(|file| file.has_table())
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

fn is_header(line: &str) -> bool {
    rle::starts_with_header(line) || line.starts_with("[M2]")
}

/// Whether the pattern's own comments start here: one such as `#N` or `#C`, with no more of the rule file after it.
///
/// `looked_to` keeps a long run of comments from being looked through once for each of them.
fn starts_caption(text: &str, at: usize, looked_to: &mut usize) -> bool {
    let tag = text::words(&text[at..text::line_end(text, at)]).next().unwrap_or("");
    if at < *looked_to || !["#N", "#O", "#C", "#CXRLE", "#P", "#R"].contains(&tag) {
        return false;
    }
    let next = lines(text, at).find(|line| !line.text.trim().is_empty() && !line.text.trim().starts_with('#'));
    *looked_to = next.map_or(text.len(), |line| line.start);
    next.is_none_or(|line| is_header(line.text.trim()) || is_fence(line.text.trim()))
}
