//! Code travels as its text, with the values of its free names. So a later release can read it too.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{damaged, statement};
use crate::resolve::{Given, resolve_closed};
use crate::sequence::{Kind, Sequence};
use crate::tree::{Free, Generator, Lambda, NodeKind, Origin, Place};
use crate::value::{Captures, Function, Value};
use crate::vm::{Group, Machine, Result};

/// Its parts are the values of the names, and then the source of a comprehension.
#[derive(Clone, Serialize, Deserialize)]
pub struct Code {
    /// A statement.
    text: String,
    names: Vec<(String, Meaning)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Meaning {
    Local,
    RecursiveValue,
    Global,
    /// In version 1, a global that was written in braces.
    Braces,
}

impl Code {
    pub fn of_closure(
        machine: &Machine,
        lambda: &Lambda,
        captures: &[Value],
    ) -> (Self, Vec<Value>) {
        let opening = if lambda.name.is_some() { "(let " } else { "(" };
        let text = [opening, machine.sources.text(lambda.origin.span), ")"].concat();
        Self::new(&text, &lambda.origin, captures)
    }

    pub fn of_group(machine: &Machine, group: &Group) -> (Self, Vec<Value>) {
        let text = format!("(let rec {})", machine.sources.text(group.code.origin.span));
        Self::new(&text, &group.code.origin, group.captures())
    }

    /// Its source has been evaluated, and is left out of the text.
    pub fn of_comprehension(
        machine: &Machine,
        code: &Generator,
        source: &Value,
        captures: &[Value],
    ) -> (Self, Vec<Value>) {
        let [before, after] = code.around_source().map(|span| machine.sources.text(span));
        let (code, mut parts) = Self::new(&format!("({before}[]{after})"), &code.origin, captures);
        parts.push(source.clone());
        (code, parts)
    }

    fn new(text: &str, origin: &Origin, captures: &[Value]) -> (Self, Vec<Value>) {
        let free = origin.free.iter().map(|(name, free)| {
            let (meaning, value) = match *free {
                Free::Captured { index, is_recursive_value: false } => {
                    (Meaning::Local, &captures[index])
                }
                Free::Captured { index, .. } => (Meaning::RecursiveValue, &captures[index]),
                Free::Global(ref global) if global.is_written_as_game.get() => {
                    (Meaning::Braces, global.value())
                }
                Free::Global(ref global) => (Meaning::Global, global.value()),
            };
            ((name.to_string(), meaning), value.clone())
        });
        let (names, parts) = free.unzip();
        (Self { text: text.replace("\r\n", "\n"), names }, parts)
    }

    /// A later version has no need to say how a global was written.
    pub fn forget_braces(&mut self) {
        let braces = self.names.iter_mut().filter(|it| it.1 == Meaning::Braces);
        braces.for_each(|it| it.1 = Meaning::Global);
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.text.split(|c: char| !c.is_ascii_alphabetic()).any(|it| it == word)
    }

    /// Makes the closure, the group or the sequence, and runs none of it.
    pub fn load(&self, machine: &mut Machine, parts: &[Value]) -> Result<Value> {
        let (values, rest) =
            parts.split_at_checked(self.names.len()).ok_or_else(|| damaged(machine))?;
        let (mut given, mut locals, mut frame) = (Given::default(), Vec::new(), Vec::new());
        for ((name, meaning), value) in self.names.iter().zip(values) {
            let name = Rc::from(name.as_str());
            if let Meaning::Global | Meaning::Braces = meaning {
                let is_game = *meaning == Meaning::Braces && value.plain_number().is_some();
                let value = if is_game { Value::game(machine.form(value)?) } else { value.clone() };
                given.insert(name, machine.new_global(value));
            } else {
                locals.push((name, *meaning == Meaning::RecursiveValue));
                frame.push(value);
            }
        }
        let source = machine.sources.add_copy(&self.text);
        let resolved = statement(machine, source)
            .and_then(|it| resolve_closed(&it, machine, given, &locals).ok());
        let node = resolved.ok_or_else(|| damaged(machine))?;
        let mut node = &node;
        if let NodeKind::Block(statements, _) = &node.kind
            && let [only] = &statements[..]
        {
            node = only;
        }
        if let NodeKind::Let(binding) = &node.kind {
            node = &binding.1;
        }
        let capture = |places: &[Place]| -> Captures {
            let local = |place: &Place| {
                if let Place::Local(slot) = *place { frame.get(slot) } else { None }
            };
            places.iter().filter_map(local).map(|&value| value.clone()).collect()
        };
        Ok(match (&node.kind, rest) {
            (NodeKind::Lambda(lambda, places), []) => {
                Function::Closure(lambda.clone(), capture(places)).into()
            }
            (NodeKind::LetRec(code, _), []) => {
                Function::Member(Group::new(code.clone(), capture(&code.captures)).into(), 0).into()
            }
            (NodeKind::Generator(code), [source]) => {
                let (source, captures) = (source.clone(), capture(&code.captures));
                Sequence::new(
                    machine,
                    Kind::Comprehension { source, code: code.clone(), captures },
                )?
            }
            _ => return Err(damaged(machine)),
        })
    }
}
