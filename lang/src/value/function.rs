//! Functions as values.

use std::any::Any;
use std::ops::Deref;
use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;
use smallvec::SmallVec;

use super::Value;
use crate::ruleset::Maker;
use crate::signature::Signature;
use crate::tree::Lambda;
use crate::vm::native::Builtin;
use crate::vm::{Group, Machine, Result};

pub enum Function {
    Closure(Rc<Lambda>, Captures),
    /// A member of a `let rec` group.
    Member(Rc<Group>, usize),
    Native(&'static Builtin),
    /// What `ruleset` and its like give.
    Ruleset(Box<dyn Maker>),
    /// The impartial version of the games that a function makes.
    Impartial(Value),
    /// What a builtin applies to each item of a lazy sequence that it makes.
    Rust(Box<Unary>),
    Foreign(Box<dyn Foreign>),
}

/// A function of the program that holds the session, such as one written in Python. Like any other, it
/// must give the same result whenever it has the same arguments.
pub trait Foreign: Any {
    fn signature(&self) -> &Signature;

    /// Whether, as the moves of a ruleset, it tells the players apart.
    fn takes_player(&self) -> Result<bool>;

    fn call(&self, machine: &mut Machine, arguments: &[Value]) -> Result<Value>;
}

type Unary = dyn Fn(&mut Machine, Value) -> Result<Value>;

impl Function {
    pub fn rust(body: impl Fn(&mut Machine, Value) -> Result<Value> + 'static) -> Value {
        Self::Rust(Box::new(body)).into()
    }

    pub fn signature(&self) -> &Signature {
        static IMPARTIAL: Signature = Signature::open("impartial_version");
        static RUST: Signature = Signature::open("");
        match self {
            Self::Closure(lambda, _) => &lambda.signature,
            Self::Member(group, index) => &group.lambda(*index).signature,
            Self::Native(builtin) => &builtin.signature,
            Self::Ruleset(rules) => rules.signature(),
            Self::Impartial(_) => &IMPARTIAL,
            Self::Rust(_) => &RUST,
            Self::Foreign(function) => function.signature(),
        }
    }

    /// Its code, if it is written in the language.
    #[inline]
    pub fn lambda(&self) -> Option<&Lambda> {
        match self {
            Self::Closure(lambda, _) => Some(lambda),
            Self::Member(group, index) => Some(group.lambda(*index)),
            _ => None,
        }
    }

    /// What two values share just when they are the same function.
    pub(super) fn identity(&self) -> (*const (), usize) {
        match self {
            Self::Member(group, index) => (Rc::as_ptr(group).cast(), *index),
            Self::Native(builtin) => (std::ptr::from_ref(*builtin).cast(), 0),
            Self::Ruleset(rules) => (rules.address(), 0),
            _ => (std::ptr::from_ref(self).cast(), 0),
        }
    }
}

/// The values that a closure copied from where it was made.
#[derive(Clone)]
pub struct Captures(SmallVec<[Value; 3]>);

impl Deref for Captures {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl FromIterator<Value> for Captures {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Drop for Captures {
    fn drop(&mut self) {
        with_stack(|| self.0.clear());
    }
}
