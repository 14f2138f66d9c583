//! A result that has been shown, in another format.

use cgt_lang::foreign::{Diagnostic, Machine, Value};
use cgt_lang::{Format, Report, Session};
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Export {
    Text,
    Latex,
    Svg,
    Csv,
}

/// The value may come from a second run, so it is held against the first line of what was shown.
pub fn export(
    session: &mut Session,
    value: Option<Value>,
    shown: &str,
    export: Export,
) -> Result<String, Report> {
    let lost = || Diagnostic::unplaced("the program did not give this result again; run it anew");
    let value = value.ok_or_else(lost)?;
    let mut answer = session.machine().as_answer(value.clone());
    let view = answer.view()?.parse::<serde_json::Value>().unwrap_or_default();
    let is_document = matches!(&value, Value::String(text) if text.trim_end() == shown.trim_end());
    if !is_document
        && view["text"].as_str().and_then(|it| it.lines().next()) != shown.lines().next()
    {
        return Err(lost().into());
    }
    match export {
        Export::Text => answer.render(Format::Text),
        Export::Latex => answer.render(Format::Latex),
        Export::Svg => answer.render(Format::Svg),
        Export::Csv => csv(session.machine(), value).map_err(|fault| session.report(fault)),
    }
}

/// A plain list is a column, and any other value is one cell.
fn csv(machine: &mut Machine, value: Value) -> Result<String, Diagnostic> {
    let row = |item: Value| if item.is_list() { item } else { Value::list(vec![item]) };
    let rows = match &value {
        Value::Dyn(_) if value.kind() == "a table" => value,
        _ if value.is_list() => Value::list(machine.list(&value)?.into_iter().map(row).collect()),
        _ => Value::list(vec![row(value)]),
    };
    let csv = machine.library_value("csv").unwrap_or_default();
    let (table, mut text) = (machine.apply(&csv, [rows])?, String::new());
    machine.append_text(&mut text, &table).map(|()| text)
}
