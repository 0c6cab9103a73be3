use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure. JavaScript sees it as a `LifeError`'s `code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Format,
    Rule,
    Limit,
    Memory,
    Argument,
    /// An author's own engine has failed.
    Engine,
    /// A plain embed's build has to leave this to the full one. Nobody else ever sees it.
    Lacking,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Rule => "rule",
            Self::Limit => "limit",
            Self::Memory => "memory",
            Self::Argument => "argument",
            Self::Engine => "engine",
            Self::Lacking => "lacking",
        }
    }
}

/// A failure, with a message written for the person who caused it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: Code,
    pub message: String,
    /// The line of the file at fault, from 1.
    pub line: Option<usize>,
}

impl Error {
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None }
    }

    pub fn lacking() -> Self {
        Self::new(Code::Lacking, String::new())
    }

    /// Blames `line`, unless a line is blamed already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A user's text, short enough for a message and with nothing that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 48;
    let is_command = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown: String = text.chars().take(MOST).map(|c| if is_command(c) { '\u{fffd}' } else { c }).collect();
    if text.chars().nth(MOST).is_some() {
        shown.push('…');
    }
    shown
}
