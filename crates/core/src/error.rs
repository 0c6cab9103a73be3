use std::fmt;
use std::ops::{Deref, DerefMut};

/// What most calls here return.
pub type Result<T> = std::result::Result<T, Error>;

/// The kind of a failure. JavaScript sees it as a `LifeError`'s `code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// A file, a link or a stored board cannot be read.
    Format,
    /// A rule is misspelt, or does not suit what was asked of it.
    Rule,
    /// A rule's name is not known. It may be that of a rule file which was not supplied.
    UnknownRule,
    /// Something passes one of the [`limits`](crate::limits).
    Limit,
    /// The cells outgrow the memory limit.
    Memory,
    /// The caller asked for something impossible.
    Argument,
    /// An author's own engine has failed.
    Engine,
}

impl Code {
    /// As JavaScript sees it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Rule | Self::UnknownRule => "rule",
            Self::Limit => "limit",
            Self::Memory => "memory",
            Self::Argument => "argument",
            Self::Engine => "engine",
        }
    }
}

/// A failure. It is one pointer to its [`Details`], so that a `Result` is small and passing one on takes little code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// What an [`Error`] says. Its fields can be read straight from the error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// What kind of failure it is. Match on this, and not on the message.
    pub code: Code,
    /// For the person who caused the failure. It starts in lower case, and has no full stop.
    pub message: String,
    /// The line of the file at fault, from 1.
    pub line: Option<usize>,
    /// With [`Code::UnknownRule`], the name that a rule file would need in order to mend it.
    pub missing_rule: Option<String>,
}

impl Error {
    /// One that blames no line.
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details { code, message: message.into(), line: None, missing_rule: None }))
    }

    /// Blames `line`, unless a line is blamed already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Says in which `file` it was, for a failure in one of several.
    #[must_use]
    pub fn in_file(mut self, file: &str) -> Self {
        self.message = format!("{} (in {file})", self.message);
        self
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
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
