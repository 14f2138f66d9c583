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
    cause: Cause,
    message: String,
    notes: Vec<String>,
    /// The caller's own error, if that is the cause.
    carried: Option<Box<dyn Any + Send + Sync>>,
}

/// The broad reason for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question has no meaning, like `1/0` or the temperature of a loopy game.
    Domain,
    /// The answer exists but cannot be held, like ε₀.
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

/// The exact reason for an [`Error`]. It refines [`ErrorKind`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Domain,
    /// A loopfree game is due.
    Loopy,
    /// A list of the options is due, and they are infinitely many.
    InfinitelyManyOptions,
    Unrepresentable,
    Undecided,
    Unfinished,
    Interrupt,
    TimeLimit,
    StepLimit,
    MemoryLimit,
    StackLimit,
    /// One result alone would pass the memory limit, so it was not begun.
    ResultLimit,
    /// One thing is larger than a fixed limit of ours.
    SizeLimit,
    /// Threads have to stop, so that a table that they share can grow. Whatever started them starts them again.
    Full,
    Host,
    /// The caller's own code met a limit on memory or size.
    HostLimit,
}

impl Error {
    /// The broad reason.
    pub fn kind(&self) -> ErrorKind {
        use Cause::*;
        match self.cause() {
            Domain | Loopy | InfinitelyManyOptions => ErrorKind::Domain,
            Unrepresentable => ErrorKind::Unrepresentable,
            Undecided => ErrorKind::Undecided,
            Unfinished => ErrorKind::Unfinished,
            Interrupt | TimeLimit | StepLimit | MemoryLimit => ErrorKind::Limit,
            StackLimit | ResultLimit | SizeLimit | Full => ErrorKind::Limit,
            Host | HostLimit => ErrorKind::Host,
        }
    }

    /// Further sentences: what is known all the same, or what to try.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

#[doc(hidden)]
impl Error {
    #[cold]
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self(Box::new(Details { cause, message: message.into(), notes: Vec::new(), carried: None }))
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// Whether one method met a limit while the budget still lasts, so that another may be tried.
    pub fn is_too_large(&self) -> bool {
        matches!(self.cause(), Cause::StackLimit | Cause::ResultLimit | Cause::SizeLimit)
    }

    #[cold]
    pub fn domain(message: impl Into<String>) -> Self {
        Self::new(Cause::Domain, message)
    }

    /// `what` is a noun phrase.
    #[cold]
    pub fn unrepresentable(what: impl fmt::Display) -> Self {
        Self::new(Cause::Unrepresentable, format!("{what} cannot be represented"))
    }

    #[cold]
    pub fn undecided(why: impl fmt::Display) -> Self {
        Self::new(Cause::Undecided, format!("undecided: {why}"))
    }

    #[cold]
    pub fn unfinished() -> Self {
        Self::new(Cause::Unfinished, "this definition depends on itself")
            .with_note("a game that is still being defined can only be an option, inside braces")
    }

    #[cold]
    pub fn loopy() -> Self {
        Self::new(Cause::Loopy, "this needs a loopfree game, but the game is loopy")
    }

    /// A fixed limit on the size of one thing. The message names it, with the word "limit".
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Cause::SizeLimit, message)
    }

    /// Carries the caller's own error through the runtime, to be taken out by [`Error::into_host`].
    #[cold]
    pub fn host(message: impl Into<String>, own: impl Any + Send + Sync) -> Self {
        let mut error = Self::new(Cause::Host, message);
        error.0.carried = Some(Box::new(own));
        error
    }

    #[must_use]
    pub fn with_cause(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub fn into_host<T: Any>(mut self) -> Result<T, Self> {
        match self.0.carried.take_if(|own| own.is::<T>()).and_then(|own| own.downcast().ok()) {
            Some(own) => Ok(*own),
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
#[doc(hidden)]
pub fn if_decided<T>(result: Result<T>) -> Result<Option<T>> {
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
