//! What kind of trouble a diagnostic reports.

use cgt_runtime::Cause;

/// Declares each kind with its name.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)*) => {
        /// What went wrong, for a program to act on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* $kind,)*
        }

        impl ErrorKind {
            /// The field `kind` of an error in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// The text cannot be read.
    Syntax = "syntax",
    /// A name is unknown.
    Name = "name",
    /// A value is not of the kind that is due, or the arguments do not fit the parameters.
    Type = "type",
    /// The question has no meaning, like `1/0`.
    Domain = "domain",
    /// The answer exists but cannot be held, like √2.
    Unrepresentable = "unrepresentable",
    /// No rule proves an answer.
    Undecided = "undecided",
    /// A definition depends on itself.
    Unfinished = "unfinished",
    /// An `assert` failed, the program called `fail`, or a ruleset's claim is false.
    Assertion = "assertion",
    /// A file or a stream cannot be read or written.
    Io = "io",
    /// The user stopped the computation.
    Interrupt = "interrupt",
    /// The time or the steps ran out.
    TimeLimit = "time_limit",
    /// Memory ran out, or would have.
    MemoryLimit = "memory_limit",
    /// One thing is larger than a fixed limit.
    SizeLimit = "size_limit",
}

impl From<Cause> for ErrorKind {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Domain
            | Cause::Loopy
            | Cause::InfinitelyManyOptions
            | Cause::Host
            | Cause::HostLimit => Self::Domain,
            Cause::Unrepresentable => Self::Unrepresentable,
            Cause::Undecided => Self::Undecided,
            Cause::Unfinished => Self::Unfinished,
            Cause::Interrupt => Self::Interrupt,
            Cause::TimeLimit | Cause::StepLimit => Self::TimeLimit,
            Cause::MemoryLimit | Cause::StackLimit | Cause::ResultLimit | Cause::Full => {
                Self::MemoryLimit
            }
            Cause::SizeLimit => Self::SizeLimit,
        }
    }
}
