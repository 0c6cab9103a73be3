//! The common LifeViewer commands in a pattern's comments, such as `[[ ZOOM 8 AUTOSTART ]]`.
//!
//! This finds the commands and checks their arguments. [`Presentation`](crate::presentation::Presentation) says what they mean.

use crate::text::{self, is_digits, split_while, trim_start};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each name at most once: `zoom` (negative n is 1/n), `x` and `y` (from the pattern's middle), `autoplay`,
    /// `grid` and `follow` (`on` or `off`), `gps`, `step`, `stop`, `loop`, `track` (`dx dy`) and `theme`.
    pub attributes: Vec<(&'static str, String)>,
    pub labels: Vec<Label>,
    /// Each of `background`, `alive` and `grid` at most once.
    pub colours: Vec<(&'static str, [u8; 3])>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub x: String,
    pub y: String,
    pub zoom: String,
    pub text: String,
}

const MOST_LABELS: usize = 1000;

const COLOUR_NAMES: [(&str, [u8; 3]); 12] = [
    ("black", [0, 0, 0]),
    ("white", [255, 255, 255]),
    ("gray", [128, 128, 128]),
    ("grey", [128, 128, 128]),
    ("red", [255, 0, 0]),
    ("green", [0, 128, 0]),
    ("lime", [0, 255, 0]),
    ("blue", [0, 0, 255]),
    ("yellow", [255, 255, 0]),
    ("cyan", [0, 255, 255]),
    ("magenta", [255, 0, 255]),
    ("orange", [255, 165, 0]),
];

/// The settings for the start. Unknown commands, and all that follow a waypoint, are passed over.
pub fn read(comments: &[String]) -> Script {
    if !cfg!(feature = "scripts") {
        return Script::default();
    }
    let joined = comments.join(" ");
    let (mut script, mut tokens) = (Script::default(), Tokens { rest: &joined, in_script: false });
    while let Some(command) = tokens.next() {
        match command.to_ascii_uppercase().as_str() {
            "T" if tokens.take(is_decimal).is_some() => break,
            "PAUSE" | "POI" => break,
            command => drop(script.obey(command, &mut tokens)),
        }
    }
    script
}

impl Script {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }

    /// Whether it names any place on the board.
    pub fn has_places(&self) -> bool {
        !self.labels.is_empty() || self.get("x").is_some() || self.get("y").is_some()
    }

    /// `None` where the arguments are not what the command needs.
    fn obey(&mut self, command: &str, tokens: &mut Tokens) -> Option<()> {
        match command {
            "ZOOM" | "Z" => self.set("zoom", tokens.take(|word| is_decimal(word) && is_not_zero(word))?),
            "X" => self.set("x", tokens.take(is_decimal)?),
            "Y" => self.set("y", tokens.take(is_decimal)?),
            "AUTOSTART" => self.set("autoplay", tokens.switch()),
            "GRID" => self.set("grid", tokens.switch()),
            "AUTOFIT" => self.set("follow", tokens.switch()),
            "GPS" => {
                self.set("gps", tokens.take(|word| is_decimal(word) && is_not_zero(word) && !word.starts_with('-'))?)
            }
            "STEP" => self.set("step", tokens.take(is_count)?),
            "STOP" | "LOOP" => {
                let name = if command == "STOP" { "stop" } else { "loop" };
                match tokens.switch() {
                    "off" => self.attributes.retain(|(known, _)| *known != name),
                    _ => self.set(name, tokens.take(is_count)?),
                }
            }
            "TRACK" | "TRACKLOOP" => {
                let period = if command == "TRACK" { None } else { Some(tokens.take(is_count)?) };
                self.set("track", &[tokens.take(is_speed)?, tokens.take(is_speed)?].join(" "));
                self.set("loop", period?);
            }
            "THEME" => {
                let is_name = |word: &str| word.len() <= 32 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
                self.set("theme", &tokens.take(is_name)?.to_ascii_lowercase());
            }
            "COLOR" | "COLOUR" => {
                let (element, colour) = (tokens.next()?, tokens.colour()?);
                let name =
                    ["background", "alive", "grid"].into_iter().find(|name| name.eq_ignore_ascii_case(element))?;
                self.colours.retain(|(known, _)| *known != name);
                self.colours.push((name, colour));
            }
            "LABEL" if self.labels.len() < MOST_LABELS => {
                let (x, y, zoom) = (tokens.take(is_decimal)?, tokens.take(is_decimal)?, tokens.take(is_decimal)?);
                // A range of zooms, and FIXED, may come before the text.
                while tokens.take(|word| is_decimal(word) || word.eq_ignore_ascii_case("FIXED")).is_some() {}
                let text = unquoted(tokens.take(|word| word.starts_with('"'))?);
                self.labels.push(Label { x: x.into(), y: y.into(), zoom: zoom.into(), text });
            }
            // These take a name, which may be spelt like a command.
            "RLE" | "PASTE" | "RECIPE" | "INITIAL" | "LINEAR" | "BEZIER" => drop(tokens.next()),
            _ => {}
        }
        Some(())
    }

    fn set(&mut self, name: &'static str, value: &str) {
        self.attributes.retain(|(known, _)| *known != name);
        self.attributes.push((name, value.into()));
    }
}

/// The words and quoted strings between `[[` and `]]`.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    in_script: bool,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<&'a str> {
        loop {
            if !self.in_script {
                self.rest = &self.rest[text::find(self.rest, "[[")? + 2..];
            }
            let rest = trim_start(self.rest);
            self.in_script = !rest.starts_with("]]");
            let length = match rest.bytes().next()? {
                b'"' => quoted_length(rest),
                b']' => 1,
                _ => split_while(rest, |c| !c.is_whitespace() && c != ']' && c != '"').0.len(),
            };
            self.rest = &rest[length..];
            if self.in_script {
                return Some(&rest[..length]);
            }
        }
    }

    /// The next token, only if it `fits`.
    fn take(&mut self, fits: fn(&str) -> bool) -> Option<&'a str> {
        let mut ahead = self.clone();
        let token = ahead.next().filter(|token| fits(token))?;
        *self = ahead;
        Some(token)
    }

    fn switch(&mut self) -> &'static str {
        if self.take(|word| word.eq_ignore_ascii_case("OFF")).is_some() { "off" } else { "on" }
    }

    /// `255 128 0`, `#ff8000` or `Orange`.
    fn colour(&mut self) -> Option<[u8; 3]> {
        let named =
            |word: &str| COLOUR_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|entry| entry.1);
        if let Some(colour) = self.clone().next().and_then(named) {
            self.next();
            return Some(colour);
        }
        let is_hex = |word: &str| {
            word.len() == 7 && word.starts_with('#') && word.bytes().skip(1).all(|byte| byte.is_ascii_hexdigit())
        };
        if let Some(hex) = self.take(is_hex) {
            let [_, red, green, blue] = u32::from_str_radix(&hex[1..], 16).ok()?.to_be_bytes();
            return Some([red, green, blue]);
        }
        let mut channel = || u8::try_from(text::natural(self.take(is_digits)?)?).ok();
        Some([channel()?, channel()?, channel()?])
    }
}

/// With both quotation marks.
fn quoted_length(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    });
    end.map_or(text.len(), |end| end + 1)
}

fn unquoted(token: &str) -> String {
    let (mut text, mut chars) = (String::new(), token[1..].chars());
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        text.extend(if c == '\\' { chars.next().map(|c| if c == 'n' { '\n' } else { c }) } else { Some(c) });
    }
    text
}

/// Short enough to be finite.
fn is_decimal(word: &str) -> bool {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (whole, rest) = split_while(unsigned, |c| c.is_ascii_digit());
    word.len() <= 32 && rest.strip_prefix('.').map_or(rest.is_empty() && !whole.is_empty(), is_digits)
}

fn is_not_zero(word: &str) -> bool {
    text::any_of(word, b"123456789")
}

fn is_count(word: &str) -> bool {
    word.len() <= 18 && is_digits(word) && is_not_zero(word)
}

fn is_speed(word: &str) -> bool {
    let (above, below) = split_while(word, |c| c != '/');
    is_decimal(above) && (below.is_empty() || is_count(&below[1..]))
}
