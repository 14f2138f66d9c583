//! Making tables.

use cgt_runtime::store::budget::Budgeted;

use crate::diagnostic::Diagnostic;
use crate::print::Layout;
use crate::value::{Headings, Table, Value, ValueKey};
use crate::vm::{Machine, Result};

/// The table whose cells are a function of the headings of their row and column.
pub fn tabulate(
    machine: &mut Machine,
    [rows, columns]: [&[Value]; 2],
    corner: Value,
    cell: impl Fn(&mut Machine, usize, usize) -> Result<Value>,
) -> Result<Value> {
    machine.budget().reserve(rows.len() as u64, size_of_val(columns))?;
    let mut lines = Vec::new();
    for row in 0..rows.len() {
        lines.push(
            (0..columns.len()).map(|column| cell(machine, row, column)).collect::<Result<_>>()?,
        );
    }
    let [rows, columns] = [rows, columns].map(<[Value]>::to_vec);
    Ok(table(lines, Headings { columns: Some(columns), rows: Some((rows, corner)) }))
}

/// The table of some rows, which are all lists of one length, or all maps. The header picks from
/// maps, and is otherwise all of their keys.
pub fn of_rows(machine: &mut Machine, rows: &Value, header: Option<Vec<Value>>) -> Result<Value> {
    let rows = machine.list(rows)?;
    let (lines, header) = match rows.first().map(Value::contents) {
        Some(Value::Map(_)) => records(machine, &rows, header)?,
        _ => (lists(machine, &rows, header.as_ref().map(Vec::len))?, header),
    };
    Ok(table(lines, Headings { columns: header, rows: None }))
}

/// The layout of a table, or of anything that [`of_rows`] takes.
pub fn layout(machine: &mut Machine, value: &Value) -> Result<Layout> {
    if let Some(layout) = Layout::of_table(value) {
        return Ok(layout);
    }
    if !value.is_iterable() || matches!(value, Value::String(_)) {
        return Err(machine.mismatch("a table or a list of rows", value));
    }
    let table = of_rows(machine, value, None)?;
    layout(machine, &table)
}

/// Whether a value is a table, or a list of lists or tuples that all have one length.
pub(super) fn is_rectangular(value: &Value) -> bool {
    let Value::List(rows) = value.contents() else { return false };
    let length = |row: &Value| match row {
        Value::List(cells) | Value::Tuple(cells) => cells.len(),
        _ => 0,
    };
    let width = rows.first().map_or(0, length);
    value.downcast::<Headings>().is_some()
        || width > 0 && rows.iter().all(|row| length(row) == width)
}

type Lines = Vec<Vec<Value>>;

fn table(lines: Lines, headings: Headings) -> Value {
    Value::dynamic(headings, Value::list(lines.into_iter().map(Value::list).collect()))
}

fn lists(machine: &mut Machine, rows: &[Value], header: Option<usize>) -> Result<Lines> {
    let mut lines = Lines::new();
    for (index, row) in rows.iter().enumerate() {
        if !matches!(
            row.contents(),
            Value::List(_) | Value::Tuple(_) | Value::Sequence(_) | Value::Set(_)
        ) {
            let error = machine.mismatch("a row of cells", row);
            return Err(error.with_help("`[[x] for x in xs]` is a column, and `[xs]` a row"));
        }
        let cells = machine.list(row)?;
        machine.budget().reserve(rows.len() as u64, cells.len() * size_of::<Value>())?;
        let width = header.or(lines.first().map(Vec::len)).unwrap_or(cells.len());
        if cells.len() != width {
            let model = if header.is_some() { "the header" } else { "row 0" };
            return Err(Diagnostic::unplaced(format!(
                "row {index} has length {}, but {model} has length {width}",
                cells.len()
            ))
            .with_help("`()` is an empty cell"));
        }
        lines.push(cells);
    }
    Ok(lines)
}

fn records(
    machine: &mut Machine,
    rows: &[Value],
    header: Option<Vec<Value>>,
) -> Result<(Lines, Option<Vec<Value>>)> {
    let (mut maps, mut keys) = (Vec::new(), Table::default());
    for row in rows {
        machine.budget().tick()?;
        let Value::Map(map) = row.contents() else {
            return Err(machine.mismatch("a map, like row 0", row));
        };
        for (key, (given, _)) in map.iter() {
            let key = machine.filed(&keys, key.clone())?;
            keys.insert(key, given.clone());
        }
        maps.push(map);
    }
    let header = header.unwrap_or_else(|| keys.values().cloned().collect());
    let wanted =
        header.iter().map(|heading| machine.key_in(&keys, heading)).collect::<Result<Vec<_>>>()?;
    if let Some(place) = wanted.iter().position(|key| !keys.contains_key(key)) {
        let key = machine.brief(&header[place]);
        return Err(Diagnostic::unplaced(format!("no row has the key {key}")));
    }
    machine.budget().reserve(rows.len() as u64, header.len() * size_of::<Value>())?;
    let lines = maps.iter().map(|map| {
        let cell = |key: &ValueKey| {
            Ok(map.get(&machine.filed(map, key.clone())?).map_or(Value::Unit, |it| it.1.clone()))
        };
        wanted.iter().map(cell).collect()
    });
    Ok((lines.collect::<Result<_>>()?, Some(header)))
}
