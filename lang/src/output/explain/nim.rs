//! Nim-sums, in binary.

use cgt_runtime::form::Aspect;
use cgt_runtime::short::Game;
use cgt_runtime::{Form, Host, Result};

use super::words::MOST_ITEMS;
use crate::markup::{Markup, markup};
use crate::vm::Machine;

/// The Grundy values of the components, if there are a few, and all are nimbers that fit a word.
pub fn heaps(machine: &mut Machine, game: Form) -> Result<Option<Vec<i64>>> {
    let parts = game.components_for(machine, Aspect::Value)?;
    if !(2..=MOST_ITEMS).contains(&parts.len()) {
        return Ok(None);
    }
    let values =
        parts.into_iter().map(|it| it.value_unless_loopy(machine)).collect::<Result<Vec<_>>>()?;
    let size = |value: Option<Game>| machine.store().games.as_nimber(value?)?.to_i64();
    Ok(values
        .into_iter()
        .map(size)
        .collect::<Option<Vec<_>>>()
        .filter(|sizes| sizes.iter().any(|&it| it > 0)))
}

pub fn sum(heaps: &[i64]) -> Vec<Markup> {
    let width = heaps.iter().map(|heap| format!("{heap:b}").len()).max().unwrap_or(1);
    let total = heaps.iter().fold(0, |total, heap| total ^ heap);
    let row = |heap: i64| {
        let digits = format!("{heap:0width$b}");
        markup!("- {digits} is {heap}", digits = Markup::math([&digits; 3]), heap)
    };
    let mut lines = vec![markup!("nimbers add in binary, without carrying:")];
    lines.extend(heaps.iter().copied().map(row));
    lines.push(markup!(
        "{total}, the nim-sum: it has a $1$ in each column that has an odd number of them",
        total = row(total)
    ));
    lines
}
