//! A session as another programming language uses it, with values that cross as they are.

use std::rc::Rc;

use cgt_runtime::store::budget::Budgeted;
use serde::{Deserialize, Serialize};

use super::Session;
pub use crate::diagnostic::Diagnostic;
use crate::diagnostic::{ErrorKind, Report};
use crate::operators::Options;
use crate::parallel::parcel::{Parcel, Stock};
use crate::resolve::{Given, resolve_closed};
pub use crate::sequence::{Cursor, Length, Reach};
use crate::source::Span;
use crate::syntax;
use crate::syntax::ast::{Comparison, Operator};
use crate::tree::CallSite;
pub use crate::value::{Foreign, Function, Language, Table, Value};
use crate::vm::Slots;
use crate::vm::names::Names;
use crate::vm::world::Answer;
pub use crate::vm::{Machine, Result};

const PICKLE_VERSION: u32 = 2;

/// The stored form of a value.
#[derive(Serialize, Deserialize)]
struct Pickle<T> {
    cgt_pickle: u32,
    value: T,
}

#[doc(hidden)]
impl Session {
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// A session with no library. A foreign function swaps its machine for the running one, and so can
    /// call back.
    pub fn borrower() -> Self {
        let twin = || Self::borrower().machine;
        Self { is_lent: true, ..Self::around(Machine::new(Rc::new(()), Names::default(), twin)) }
    }

    /// The value of one expression that sees the library, and none of the user's names.
    pub fn evaluate_closed(&mut self, code: &str) -> Result<Value> {
        let machine = &mut self.machine;
        let source = machine.sources.add("<closed>", None, code);
        let (program, faults) = syntax::parse(code, source, machine.budget());
        let ([statement], []) = (&program.statements[..], &faults[..]) else {
            let fault = faults.into_iter().next();
            return Err(fault.unwrap_or_else(|| Diagnostic::unplaced("expected one expression")));
        };
        let node = resolve_closed(statement, machine, Given::default(), &[])?;
        machine.run(&node)
    }

    /// Runs a program that alone sees these names, and gives its last result.
    pub fn evaluate_with(
        &mut self,
        code: &str,
        names: Vec<(String, Value)>,
    ) -> Result<Value, Report> {
        let (has_names, before) = (!names.is_empty(), self.history.len());
        let given =
            names.into_iter().map(|(name, value)| (name.into(), self.machine.new_global(value)));
        let (given, source) = (given.collect(), self.machine.sources.add("<code>", None, code));
        let steps = self.compile(source, given)?.steps;
        let result = self.execute_for_result(steps);
        self.history.has_foreign_names |= has_names && self.history.len() > before;
        Ok(result?.map(|(value, _)| value).unwrap_or_default())
    }
}

impl Machine {
    /// Calls a function. The last arguments have these names.
    pub fn call_with(
        &mut self,
        function: &Value,
        mut arguments: Slots,
        names: &[String],
    ) -> Result<Value> {
        let span = Span::NOWHERE;
        self.statement = span;
        let site = (!names.is_empty()).then(|| CallSite::foreign(span, arguments.len(), names));
        self.call(function, &mut arguments, site.as_ref())
    }

    /// Applies an operator, as the language spells it. Here `==` lets values of different kinds differ.
    pub fn binary(&mut self, operator: &str, a: Value, b: Value) -> Result<Value> {
        self.statement = Span::NOWHERE;
        let mut compare = |comparison| self.holds(comparison, &a, &b).map(Value::from);
        match operator {
            "<" => compare(Comparison::Less),
            "<=" => compare(Comparison::LessOrEqual),
            ">" => compare(Comparison::Greater),
            ">=" => compare(Comparison::GreaterOrEqual),
            "==" => self.is_match(&a, &b).map(Value::from),
            "+" => self.operate(Operator::Add, a, b),
            "-" => self.operate(Operator::Subtract, a, b),
            "*" => self.operate(Operator::Multiply, a, b),
            "/" => self.operate(Operator::Divide, a, b),
            "%" => self.operate(Operator::Remainder, a, b),
            "div" => self.operate(Operator::FloorDivide, a, b),
            "^" => self.power(&a, &b),
            "[]" => self.index(&a, &b, [&Span::NOWHERE; 2]),
            "{|}" => {
                let mut sides = <[Options; 2]>::default();
                [a, b]
                    .iter()
                    .zip(&mut sides)
                    .try_for_each(|(items, side)| self.splice(items, side))?;
                self.with_options(sides, [false; 2], None)
            }
            _ => panic!("there is no operator `{operator}`"),
        }
    }

    pub fn as_answer(&mut self, value: Value) -> Answer<'_> {
        Answer { machine: self, value, is_verbatim: false }
    }
}

#[doc(hidden)]
impl Answer<'_> {
    pub fn value(&self) -> &Value {
        &self.value
    }
}

/// Turns values into text that any later release reads, and back.
pub struct Pickler;

impl Pickler {
    /// The text, and the functions that must go with it.
    pub fn write(machine: &mut Machine, value: &Value) -> Result<(String, Vec<Value>)> {
        let (value, guests) = Stock::pack_with_guests(machine, value)?;
        let text = serde_json::to_string(&Pickle { cgt_pickle: PICKLE_VERSION, value });
        Ok((text.expect("a parcel has no map"), guests))
    }

    pub fn read(machine: &mut Machine, text: &str, guests: &[Value]) -> Result<Value> {
        let fault = match serde_json::from_str::<Pickle<serde::de::IgnoredAny>>(text) {
            Ok(pickle) if pickle.cgt_pickle > PICKLE_VERSION => "comes from a later version of cgt",
            _ if let Ok(pickle) = serde_json::from_str::<Pickle<Parcel>>(text) => {
                return pickle.value.unpack(machine, guests);
            }
            _ => "is damaged",
        };
        Err(Diagnostic::unplaced(format!("this pickle {fault}")).of_kind(ErrorKind::Io))
    }
}
