//! Values as they were when checkpoints and pickles had version 1. The digest of such a checkpoint was taken from them.

use super::Recipe;
use crate::sequence::{Kind, Length};
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A period was packed without its proof, and a small `all_grids` was a list. A sum had no parts, and braces could give a number.
pub fn plain(machine: &mut Machine, value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Tuple(parts) if parts.reason().is_some() => Value::tuple(parts.to_vec()),
        Value::Sequence(sequence)
            if let Kind::Family(family) = sequence.kind()
                && let ("all_grids", Length::Exactly(Value::Int(..=65_536))) =
                    (family.call.0, &family.length) =>
        {
            Value::list(machine.list(value)?)
        }
        _ => value.as_form().map_or_else(|| value.clone(), |form| machine.game(form)),
    })
}

/// The games whose positions printed as just their edges, even with a lone vertex 0.
const ON_GRAPHS: [&str; 4] = ["col([(", "snort([(", "node_kayles([(", "arc_kayles([("];

/// A graph with a lone vertex 0 was made without its order, which it now needs. This gives the recipe with it.
pub fn upgraded(recipe: &Recipe, parts: &mut [Value]) -> Option<Recipe> {
    match (recipe, parts) {
        (Recipe::Expression(code), []) => order_in(code).map(|order| {
            Recipe::Expression(format!("{}, {:?})", &code[..code.len() - 1], ".".repeat(order)))
        }),
        (Recipe::Call(name), [edges, order @ Value::Unit, ..]) if name == "graph" => {
            *order = order_of(edges)?.into();
            Some(recipe.clone())
        }
        _ => None,
    }
}

/// The inverse of [`upgraded`].
pub fn downgrade(recipe: &mut Recipe, parts: &mut [Value]) {
    match (&*recipe, parts) {
        (Recipe::Expression(code), []) if let Some((call, letters)) = code.split_once(", \"") => {
            let short = format!("{call})");
            if order_in(&short).is_some_and(|order| letters == ".".repeat(order) + "\")") {
                *recipe = Recipe::Expression(short);
            }
        }
        (Recipe::Call(name), [edges, order, ..]) if name == "graph" => {
            if matches!((order_of(edges), &order), (Some(least), Value::Int(given)) if least as i64 == *given)
            {
                *order = Value::Unit;
            }
        }
        _ => {}
    }
}

fn order_in(code: &str) -> Option<usize> {
    let edges = ON_GRAPHS.iter().find_map(|call| code.strip_prefix(call))?.strip_suffix(")])")?;
    let ends = edges.split(['(', ')', ',', ' ']).filter(|it| !it.is_empty());
    order_above(ends.map(|end| end.parse().ok()))
}

fn order_of(edges: &Value) -> Option<usize> {
    let Value::List(edges) = edges else { return None };
    let ends = edges
        .iter()
        .flat_map(|it| if let Value::Tuple(edge) = it { &edge[..] } else { &[] }.iter().take(2));
    order_above(ends.map(|end| if let Value::Int(end) = *end { end.try_into().ok() } else { None }))
}

/// The order that some ends imply, if all are numbers and none is 0.
fn order_above(mut ends: impl Iterator<Item = Option<u32>>) -> Option<usize> {
    let last = ends.try_fold(0, |last, end| {
        end.filter(|end| (1..=1 << 24).contains(end)).map(|end| end.max(last))
    })?;
    (last > 0).then_some(last as usize + 1)
}
