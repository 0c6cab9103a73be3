use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use quadlife_core::{Code, Error};

pub type Outcome<T = ()> = Result<T, Failure>;

/// The exit codes. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Usage = 2,
    Input = 3,
    Limit = 4,
    Io = 5,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self { status: Status::Usage, message: message.into() }
    }

    pub fn io(verb: &str, file: impl Display, error: &io::Error) -> Self {
        Self { status: Status::Io, message: format!("cannot {verb} {file}: {error}") }
    }

    #[must_use]
    pub fn about(self, file: impl Display) -> Self {
        Self { message: format!("{file}: {}", self.message), ..self }
    }

    #[must_use]
    pub fn adding(self, sentence: impl Display) -> Self {
        Self { message: format!("{}. {sentence}", self.message), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.code {
            Code::Argument => Status::Usage,
            Code::Format | Code::Rule | Code::UnknownRule | Code::Engine => Status::Input,
            Code::Limit | Code::Memory => Status::Limit,
        };
        Self { status, message: error.to_string() }
    }
}
