//! Running a program on a symbolic index.
//!
//! To describe a sequence, its item is evaluated with a [`Value::Term`] for the index. The evaluator
//! is the ordinary one: operators on a term build a term, and comparisons answer as they would at
//! the first index while telling the probe for how long that lasts. Anything else that meets a term
//! fails, which makes the sequence opaque, so a term can never be mistaken for a plain value.

mod describe;
mod nested;
mod operators;
mod orbit;
mod transfinite;

use std::rc::Rc;

use cgt_runtime::Error;
use cgt_runtime::infinite::term::{NumberTerm, OrdinalProbe, OrdinalTerm, Probe, Separable, Term};
use cgt_runtime::store::budget::with_stack;

pub use self::describe::Shortcut;
use crate::diagnostic::Diagnostic;
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A term, with the run whose index it depends on.
pub enum Symbolic {
    Natural(Term, Rc<Probe>),
    /// It also depends on the index of the run that this one is inside.
    Nested(Separable, Rc<Probe>),
    /// The index runs over an interval of ordinals.
    Ordinal(OrdinalTerm, Rc<OrdinalProbe>),
}

impl From<Symbolic> for Value {
    fn from(symbolic: Symbolic) -> Self {
        Self::Term(Rc::new(symbolic))
    }
}

/// One reading of a sequence that is being described.
pub struct Run {
    probe: Rc<Probe>,
    /// That of the run that it is inside, if it may depend on both indices.
    outer: Option<Rc<Probe>>,
    /// Whether it failed for being such a reading, and not through any fault of the item.
    is_blocked: bool,
}

impl Machine {
    /// The error for something that a description cannot follow. `what` is a clause.
    #[cold]
    pub fn opaque(&mut self, what: &str) -> Diagnostic {
        if let Some(run) = &mut self.run {
            run.is_blocked = true;
        }
        Error::undecided(what).into()
    }

    /// Counts an effect, and refuses it while a sequence is being described or read.
    pub fn require_concrete(&mut self, what: &str) -> Result<()> {
        self.effects += 1;
        if self.run.is_some() || self.is_tentative { Err(self.opaque(what)) } else { Ok(()) }
    }

    /// Refuses values that hold a term.
    #[inline]
    pub fn reject_terms(&mut self, values: &[Value], what: &str) -> Result<()> {
        if self.run.is_some() && values.iter().any(holds_term) {
            Err(self.opaque(what))
        } else {
            Ok(())
        }
    }

    pub fn probe(&mut self) -> Result<Rc<Probe>> {
        let probe = self.run.as_ref().map(|run| run.probe.clone());
        probe.ok_or_else(|| self.opaque("the index is used outside its sequence"))
    }

    /// A game as a term of the run in progress.
    pub fn term(&mut self, value: &Value) -> Result<Term> {
        match value {
            Value::Term(symbolic)
                if let Symbolic::Natural(term, probe) = &**symbolic
                    && Rc::ptr_eq(probe, &self.probe()?) =>
            {
                Ok(term.clone())
            }
            Value::Term(_) => {
                Err(self.opaque("one infinite sequence depends on the index of another"))
            }
            _ => self.form(value).map(Term::Constant),
        }
    }

    pub fn number_term(&mut self, value: &Value) -> Result<NumberTerm> {
        let number = self.term(value)?.number_value(self)?;
        number.ok_or_else(|| self.opaque("a game that depends on the index is used as a number"))
    }

    /// The one value that holds a term.
    pub fn term_value(&mut self, term: Term) -> Result<Value> {
        Ok(match term {
            Term::Constant(form) => self.game(form),
            term => Symbolic::Natural(term, self.probe()?).into(),
        })
    }
}

fn holds_term(value: &Value) -> bool {
    with_stack(|| match value.contents() {
        Value::Term(_) => true,
        Value::List(items) | Value::Tuple(items) => items.iter().any(holds_term),
        Value::Map(map) => map.values().any(|(_, value)| holds_term(value)),
        _ => false,
    })
}
