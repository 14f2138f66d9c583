//! The impartial games on heaps that have a sequence of Grundy values, as a program names them.

use std::rc::Rc;

use cgt_runtime::Host;
use cgt_runtime::infinite::term::{Family, RealTerm, Term};
use cgt_runtime::ruleset::{HeapGame, Period, Theorem};
use cgt_stdlib::heaps::{self, Code, Effort, Set, Subtraction};
use num_bigint::BigInt;

use super::HeapRules;
use crate::theorem::{period, undecided_if_too_large};
use crate::value::{Function, Value};
use crate::vm::native::{FromValue, from_value};
use crate::vm::{Machine, Result};

pub enum ImpartialHeaps {
    Nim,
    Subtraction(Subtraction),
    TakeAndBreak(Code),
    Own(HeapRules),
}

impl ImpartialHeaps {
    pub fn grundy(&self, machine: &mut Machine, heap: u64) -> Result<u64> {
        Ok(match self {
            Self::Nim => heap,
            Self::Subtraction(game) => game.term(machine.store(), heap)?,
            Self::TakeAndBreak(code) => heaps::grundy(machine.store(), code, heap)?,
            Self::Own(rules) => rules.grundy(machine, heap)?,
        })
    }

    pub fn period(&self, machine: &mut Machine, effort: Effort) -> Result<(Period, Theorem)> {
        Ok(match self {
            Self::Nim => heaps::period(machine.store(), &Code::parse("0.[3]")?, effort)?,
            Self::Subtraction(game) => game.period(machine.store(), effort, false)?,
            Self::TakeAndBreak(code) => heaps::period(machine.store(), code, effort)?,
            Self::Own(rules) => period(machine, rules, effort).map_err(undecided_if_too_large)?,
        })
    }

    /// The position on heaps that depend on an index. Past the preperiod, a proved period gives its value.
    pub fn member(&self, machine: &mut Machine, heaps: Vec<Value>) -> Result<Value> {
        let (Period { start, length, saltus }, _) = self.period(machine, Effort::Short)?;
        let mut value = Value::Int(0);
        for heap in heaps {
            let beyond = machine.subtract(&heap, &start.into())?;
            let grundy = if !heap.is_term() {
                let heap = u64::from_value(machine, heap)?;
                BigInt::from(self.grundy(machine, heap)?).into()
            } else if machine.is_less(&heap, &Value::Int(0))?
                || machine.is_less(&beyond, &Value::Int(0))?
            {
                return Err(machine.opaque(&format!("the period starts only at a heap of {start}")));
            } else {
                let periods = machine.divide(&beyond, &length.into())?;
                let periods = machine.on_real_term(&periods, RealTerm::floor)?;
                let passed = machine.multiply(&periods, &length.into())?;
                let place = machine.subtract(&heap, &passed)?;
                let place = u64::from_value(machine, place)?;
                let rise = machine.multiply(&periods, &BigInt::from(saltus).into())?;
                let first = BigInt::from(self.grundy(machine, place)?).into();
                machine.add(&first, &rise)?
            };
            let nimber = machine.nimber(&grundy)?;
            value = machine.add(&value, &nimber)?;
        }
        let value = machine.term(&value)?;
        machine.term_value(Term::Member(Family::Impartial(value.into())))
    }

    pub fn rules(self) -> Result<Rc<dyn HeapGame>> {
        Ok(match self {
            Self::Nim => Rc::new(Code::parse("0.[3]")?),
            Self::Subtraction(game) => Rc::new(game),
            Self::TakeAndBreak(code) => Rc::new(code),
            Self::Own(rules) => Rc::new(rules),
        })
    }
}

pub fn own_rules(value: &Value) -> Option<&HeapRules> {
    let Value::Function(function) = value else { return None };
    let Function::Ruleset(rules) = &**function else { return None };
    (&**rules as &dyn std::any::Any).downcast_ref()
}

pub struct Positive(pub u64);

from_value! {
    Positive = |machine, value| match machine.as_number(&value)? {
        Some(n) if n.is_integer() && n.sign().is_gt() => u64::from_value(machine, value).map(Self),
        _ => Err(machine.mismatch("a positive integer", &value)),
    };
    Set = |machine, value| match value.is_list() {
        true => Ok(Self::new(Vec::<Positive>::from_value(machine, value)?.iter().map(|n| n.0).collect())),
        false => Err(machine.mismatch("a list", &value)),
    };
    Code = |machine, value| match &value {
        Value::String(text) => code(text),
        _ => Err(machine.mismatch("a code in quotes, such as \"0.77\"", &value)),
    };
    ImpartialHeaps = |machine, value| match &value {
        Value::String(name) if name.as_str() == "nim" => Ok(Self::Nim),
        Value::String(text) => code(text).map(Self::TakeAndBreak),
        _ if let Some(rules) = own_rules(&value) => match rules.is_impartial() {
            true => Ok(Self::Own(rules.clone())),
            false => Err(machine.mismatch("an impartial game", &value)),
        },
        _ if value.is_list() => Set::from_value(machine, value).map(Subtraction::impartial).map(Self::Subtraction),
        _ => Err(machine.mismatch("a string such as \"0.77\" or \"kayles\", or a subtraction set", &value)),
    };
}

fn code(text: &str) -> Result<Code> {
    const NAMES: &str = r#"the codes with names are "kayles", "dawsons_kayles" and "grundys_game""#;
    Ok(match text {
        "kayles" => Code::kayles(),
        "dawsons_kayles" => Code::dawsons_kayles(),
        "grundys_game" => Code::grundys_game(),
        _ if text.starts_with(char::is_alphabetic) => {
            Code::parse(text).map_err(|error| error.with_note(NAMES))?
        }
        _ => Code::parse(text)?,
    })
}
