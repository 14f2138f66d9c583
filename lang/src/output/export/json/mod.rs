//! Values as JSON, on one line. Numbers are written as strings, because most readers would round
//! them to floating point.

mod reader;

use cgt_runtime::store::budget::{Budgeted, descend};
use rustc_hash::FxHashSet;

pub use self::reader::read;
use super::plain;
use crate::diagnostic::Diagnostic;
use crate::sequence::Length;
use crate::value::{Headings, Table, Value};
use crate::vm::{Machine, Result};

pub fn document(machine: &mut Machine, value: &Value) -> Result<String> {
    let mut writer = Writer(String::new());
    writer.value(machine, value)?;
    Ok(writer.0)
}

pub fn string(text: &str) -> String {
    // Some readers split their input into lines at these too.
    let breaks = ['\u{85}', '\u{2028}', '\u{2029}'];
    breaks.into_iter().fold(serde_json::Value::from(text).to_string(), |json, it| {
        json.replace(it, &format!("\\u{:04x}", u32::from(it)))
    })
}

struct Writer(String);

impl Writer {
    fn value(&mut self, machine: &mut Machine, value: &Value) -> Result<()> {
        machine.budget().reserve(self.0.len() as u64, 2)?;
        match value.contents() {
            Value::Unit => self.0 += "null",
            Value::Bool(truth) => self.0 += &truth.get().to_string(),
            _ if let Some(headings) = value.downcast() => {
                descend(machine, |machine| self.table(machine, value, headings))?;
            }
            Value::Map(map) => self.object(machine, map)?,
            Value::Tuple(_) | Value::List(_) | Value::Set(_) => self.array(machine, value)?,
            Value::Sequence(_) if !Length::of(value).is_endless() => self.array(machine, value)?,
            _ => self.0 += &string(&plain(machine, value)?),
        }
        Ok(())
    }

    fn array(&mut self, machine: &mut Machine, items: &Value) -> Result<()> {
        machine.require_room(&Length::of(items))?;
        self.0.push('[');
        let mut separator = "";
        machine.for_each(items, |machine, item| {
            self.0 += std::mem::replace(&mut separator, ",");
            descend(machine, |machine| self.value(machine, &item))
        })?;
        self.0.push(']');
        Ok(())
    }

    fn object(&mut self, machine: &mut Machine, map: &Table<(Value, Value)>) -> Result<()> {
        self.0.push('{');
        let mut names = FxHashSet::default();
        for (key, value) in map.values() {
            let name = string(&plain(machine, key)?);
            self.0 += &format!("{}{name}:", if names.is_empty() { "" } else { "," });
            if let Some(name) = names.replace(name) {
                return Err(Diagnostic::unplaced(format!("two keys would both be {name} in JSON"))
                    .with_help("`list(map)` gives the pairs, which JSON keeps apart"));
            }
            descend(machine, |machine| self.value(machine, value))?;
        }
        self.0.push('}');
        Ok(())
    }

    fn table(&mut self, machine: &mut Machine, cells: &Value, headings: &Headings) -> Result<()> {
        let list =
            |items: Option<&Vec<Value>>| items.map_or(Value::Unit, |it| Value::list(it.to_vec()));
        self.0 += "{\"rows\":";
        self.value(machine, &list(headings.rows.as_ref().map(|(labels, _)| labels)))?;
        self.0 += ",\"cols\":";
        self.value(machine, &list(headings.columns.as_ref()))?;
        self.0 += ",\"cells\":";
        self.array(machine, cells)?;
        self.0.push('}');
        Ok(())
    }
}
