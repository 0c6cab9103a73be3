//! HTML's tags and entities, and a forum's tags.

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
    list.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// The name that `text` starts with, and what follows it. A name has letters, digits, and `mark`.
fn split_name(text: &str, mark: char) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != mark).unwrap_or(text.len()))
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
    let (name, rest) = split_name(inside, '-');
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
    let (name, rest) = split_name(text, '#');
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
            let (digits, radix) = name
                .strip_prefix('#')
                .map(|digits| digits.strip_prefix(['x', 'X']).map_or((digits, 10), |digits| (digits, 16)))?;
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
    };
    Some((Markup::Character(character), rest))
}

pub fn occurs_in(line: &str) -> bool {
    line.bytes().enumerate().any(|(at, byte)| matches!(byte, b'<' | b'[' | b'&') && markup(&line[at..]).is_some())
}

/// The text as a browser would show it, and whether it had HTML tags.
pub fn without_tags(mut text: &str) -> (String, bool) {
    let (mut plain, mut is_html) = (String::with_capacity(text.len()), false);
    while let Some(c) = text.chars().next() {
        let (found, rest) = markup(text).unwrap_or((Markup::Character(c), &text[c.len_utf8()..]));
        text = rest;
        is_html |= c == '<' && !matches!(found, Markup::Character(_));
        match found {
            Markup::Character(c) => plain.push(c),
            Markup::Inline => {}
            Markup::Block if plain.is_empty() || plain.ends_with('\n') => {}
            // The source's own line end does for both: an empty line would be a row of dead cells.
            Markup::Block | Markup::Break => {
                plain.push('\n');
                text = text.strip_prefix('\n').unwrap_or(text);
            }
        }
    }
    (plain, is_html)
}
