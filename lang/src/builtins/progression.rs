//! How the three games before some dots go on.

use cgt_runtime::misere::universe_of;
use cgt_runtime::store::budget::descend;

use super::prelude::*;
use crate::operators::Options;

/// The items after these three, if they make a progression. It is one of forms, since a series can tell equal games apart.
pub fn continuation(machine: &mut Machine, forms: [Form; 3]) -> Result<Option<Value>> {
    let [a, b, c] = forms;
    if a.is_same_form(machine, b)? && b.is_same_form(machine, c)? {
        let item = machine.game(a);
        return Sequence::new(machine, Kind::Repeat(item)).map(Some);
    }
    if universe_of(machine.store(), &forms)?.is_some() {
        return Err(Diagnostic::unplaced(
            "misere values make no progression: they cannot be subtracted",
        ));
    }
    let values = [a.value(machine)?, b.value(machine)?, c.value(machine)?];
    for (form, value) in forms.into_iter().zip(values) {
        if !form.is_same_form(machine, value.into())? {
            return descend(machine, |machine| by_options(machine, forms));
        }
    }
    let sizes = values.map(|value| machine.store.games.as_nimber(value).cloned());
    let canonical = values.map(|value| machine.game(value.into()));
    match (by_values(machine, canonical)?, sizes) {
        (None, [Some(a), Some(b), Some(c)]) if a < b => {
            let nimber = Function::rust(|machine, size| machine.nimber(&size));
            let sizes = by_values(machine, [a, b, c].map(Value::from))?;
            sizes.map(|sizes| Sequence::new(machine, Kind::Map(sizes, nimber))).transpose()
        }
        (later, _) => Ok(later),
    }
}

/// What follows three canonical forms that are not all equal.
fn by_values(machine: &mut Machine, [a, b, c]: [Value; 3]) -> Result<Option<Value>> {
    let (step, next) = (machine.subtract(&b, &a)?, machine.subtract(&c, &b)?);
    if machine.is_match(&a, &b)? {
        return Ok(None);
    }
    if machine.is_match(&step, &next)? {
        let fourth = machine.add(&c, &step)?;
        return machine.arithmetic(fourth, step).map(Some);
    }
    if [&a, &b, &c].iter().any(|it| it.as_form().is_some()) || matches!(a, Value::Int(0)) {
        return Ok(None);
    }
    let ratio = machine.divide(&b, &a)?;
    let (third, fourth) = (machine.multiply(&b, &ratio)?, machine.multiply(&c, &ratio)?);
    machine
        .is_match(&third, &c)?
        .then(|| machine.geometric(Value::Int(0), fourth, ratio))
        .transpose()
}

/// What follows three games in braces, if each player has no option in any, or one in each, and those make a progression.
fn by_options(machine: &mut Machine, forms: [Form; 3]) -> Result<Option<Value>> {
    if forms.iter().any(|form| form.is_lazy(machine.store())) {
        return Ok(None);
    }
    let mut sides = [None, None];
    for player in Player::BOTH {
        let [a, b, c] = forms.map(|form| form.options(machine, player));
        sides[player] = match (&a?[..], &b?[..], &c?[..]) {
            ([], [], []) => None,
            (&[a], &[b], &[c]) if let Some(later) = continuation(machine, [a, b, c])? => {
                Some(later)
            }
            _ => return Ok(None),
        };
    }
    let braces = move |machine: &mut Machine, index: Value| {
        let mut options = <[Options; 2]>::default();
        for (side, options) in sides.iter().zip(&mut options) {
            if let Some(option) =
                side.as_ref().map(|it| machine.item_at(it, &index)).transpose()?.flatten()
            {
                machine.splice(&option, options)?;
            }
        }
        machine.with_options(options, [false; 2], None)
    };
    machine.by_index(braces).map(Some)
}
