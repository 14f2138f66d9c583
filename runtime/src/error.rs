//! Why a computation gave no answer. Errors carry no source positions; an evaluator adds those.

use std::any::Any;
use std::fmt;

/// The result of a computation that may be refused or cut short.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A computation's reason for giving no answer. It is one word wide, so that hot loops return it in
/// a register.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    notes: Vec<String>,
    cause: Option<Box<dyn Any>>,
}

/// The broad reason for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question has no meaning, like `1/0` or the temperature of a loopy game.
    Domain,
    /// The answer exists but cannot be held, like ε₀ or √2.
    Unrepresentable,
    /// No rule proves an answer.
    Undecided,
    /// A game was used before its recursive definition was complete.
    Unfinished,
    /// The budget ran out, or the user interrupted.
    Limit,
    /// The caller's own code failed while the runtime was calling it.
    Host,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details { kind, message, notes: Vec::new(), cause: None }))
    }

    /// The broad reason.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Further sentences: what is known all the same, or what to try.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

#[doc(hidden)]
impl Error {
    #[cold]
    pub fn domain(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Domain, message.into())
    }

    /// `what` is a noun phrase.
    #[cold]
    pub fn unrepresentable(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unrepresentable, format!("{what} cannot be represented"))
    }

    #[cold]
    pub fn undecided(why: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Undecided, format!("undecided: {why}"))
    }

    #[cold]
    pub fn unfinished() -> Self {
        Self::new(ErrorKind::Unfinished, "this definition depends on itself".into())
            .with_note("a game that is still being defined can only be an option, inside braces")
    }

    #[cold]
    pub fn loopy() -> Self {
        Self::domain("this needs a loopfree game, but the game is loopy")
    }

    /// The message names the limit, and has the word "limit" in it unless the user interrupted.
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    /// Carries the caller's own error through the runtime, to be taken out by [`Error::into_cause`].
    #[cold]
    pub fn host(message: impl Into<String>, cause: impl Any) -> Self {
        let mut error = Self::new(ErrorKind::Host, message.into());
        error.0.cause = Some(Box::new(cause));
        error
    }

    pub fn into_cause<T: Any>(mut self) -> Result<T, Self> {
        match self.0.cause.take_if(|cause| cause.is::<T>()).and_then(|cause| cause.downcast().ok())
        {
            Some(cause) => Ok(*cause),
            None => Err(self),
        }
    }

    /// The message, without the word "undecided" before it.
    pub fn reason(&self) -> &str {
        self.0.message.trim_start_matches("undecided: ")
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }
}

/// The answer, or `None` if no rule proves one. Any other error is passed on.
pub(crate) fn if_decided<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Undecided => Ok(None),
        result => result.map(Some),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
