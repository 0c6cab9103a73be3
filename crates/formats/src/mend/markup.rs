//! HTML, forum tags, and strings from programs. Nothing here makes a text longer.

use quadlife_core::Result;

use crate::text::{self, split_while};
use crate::with_room;

/// Tags that do not start a line.
const INLINE: &str = "a b i u s em strong span font tt wbr mark small url color size";

/// Square brackets are common in prose and scripts, so only these names make a forum tag.
const FORUM: &str = "code quote pre spoiler rle tt b i u url color size font";

enum Markup {
    Character(char),
    Inline,
    Block,
    Break,
}

fn is_among(name: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(name.as_bytes()))
}

/// The markup that `text` starts with, and what follows it.
fn markup(text: &str) -> Option<(Markup, &str)> {
    let (open, close) = match text.bytes().next()? {
        b'&' => return entity(&text[1..]),
        b'<' => (b'<', b'>'),
        b'[' => (b'[', b']'),
        _ => return None,
    };
    let inside = text[1..].strip_prefix(['/', '!', '?']).unwrap_or(&text[1..]);
    let (name, rest) = split_while(inside, |c| c.is_ascii_alphanumeric() || c == '-');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-') {
        return None;
    }
    let is_tag = if open == b'[' { is_among(name, FORUM) } else { rest.starts_with([' ', '/', '>', '\n', '\r', '\t']) };
    if !is_tag {
        return None;
    }
    let end =
        rest.bytes().position(|byte| byte == open || byte == close).filter(|&end| rest.as_bytes()[end] == close)?;
    let kind = match name {
        _ if name.eq_ignore_ascii_case("br") => Markup::Break,
        _ if is_among(name, INLINE) => Markup::Inline,
        _ => Markup::Block,
    };
    Some((kind, &rest[end + 1..]))
}

fn entity(text: &str) -> Option<(Markup, &str)> {
    let (name, rest) = split_while(text, |c| c.is_ascii_alphanumeric() || c == '#');
    let rest = rest.strip_prefix(';')?;
    let character = match name {
        "nbsp" | "ensp" | "emsp" => ' ',
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "dollar" => '$',
        "excl" => '!',
        "equals" => '=',
        "minus" => '-',
        "hellip" => '…',
        _ => {
            let (digits, radix) = text::after(name, "#x").map_or((name.strip_prefix('#')?, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    };
    Some((Markup::Character(character), rest))
}

pub fn occurs_in(line: &str) -> bool {
    line.bytes().enumerate().any(|(at, byte)| matches!(byte, b'<' | b'[' | b'&') && markup(&line[at..]).is_some())
}

/// The text as a browser would show it, and whether it had HTML tags.
pub fn without_tags(mut text: &str) -> Result<(String, bool)> {
    let (mut plain, mut is_html) = (with_room(text.len())?, false);
    while let Some(c) = text.chars().next() {
        let (found, rest) = markup(text).unwrap_or((Markup::Character(c), &text[c.len_utf8()..]));
        text = rest;
        is_html |= c == '<' && !matches!(found, Markup::Character(_));
        match found {
            Markup::Character(c) => plain.push(c),
            Markup::Inline => {}
            Markup::Block if plain.is_empty() || plain.ends_with(['\n', '\r']) => {}
            // The source's own line end does for both: an empty line would be a row of dead cells.
            Markup::Block | Markup::Break => {
                plain.push('\n');
                text = &text[text::line_break(text.as_bytes())..];
            }
        }
    }
    Ok((plain, is_html))
}

/// Turns `\n` and `\r\n`, as written in JSON or a program, into line ends.
pub fn without_escaped_line_ends(mut text: &str) -> Result<String> {
    let mut plain = with_room(text.len())?;
    // The quotation marks would end up on different lines.
    text = super::without_quotation_marks(text);
    // A viewer script's labels use the same escape.
    let (mut escaped, script) =
        text.split_at(text::find(text, "[[").filter(|_| !text.starts_with('#')).unwrap_or(text.len()));
    while let Some(at) = text::find(escaped, "\\n") {
        plain.push_str(escaped[..at].strip_suffix("\\r").unwrap_or(&escaped[..at]));
        plain.push('\n');
        escaped = &escaped[at + 2..];
    }
    plain.push_str(escaped);
    plain.push_str(script);
    Ok(plain)
}
