//! The natural limit: the game whose options are those that all late items have, as forms.

use num_bigint::BigInt;

use super::Finding;
use super::strand::{Strand, strands, unknown_options};
use super::string::common_prefix;
use crate::form::if_finite;
use crate::infinite::sequence::Description;
use crate::infinite::series::{every, some};
use crate::infinite::term::Term;
use crate::short::Leaf;
use crate::{Form, Host, Player, Result};

const SOURCE: &str = "5.2, the natural limit, and Theorem 17 in the manual's proofs";
pub const CONSTANT: &str = "the sequence is eventually constant";
pub const PREFIXES: &str =
    "the options of the items are their prefixes, and those that last make the string limit";

pub fn natural_limit(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    if let Some(form) = eventual_constant(items) {
        return Ok(Finding::new(form, SOURCE, CONSTANT));
    }
    let (_, strands) = strands(host, items, &mut BigInt::default())?;
    if let Some(form) = of_prefixes(host, &strands)? {
        return Ok(Finding::new(form, SOURCE, PREFIXES));
    }
    let constants = |side: Vec<Term>| side.iter().filter_map(Term::as_constant).collect();
    let limits = strands.into_iter().map(|strand| match strand {
        Strand::Prefixes(form) => Ok(form),
        Strand::Options(sides) => Form::braces(host.store(), sides.map(constants)),
    });
    let limits = limits.collect::<Result<Vec<_>>>()?;
    let sides = Player::try_both(|player| shared_options(host, &limits, player))?;
    let [left, right] = sides.each_ref().map(Vec::len);
    let facts = format!("all late items share {left} of Left's options and {right} of Right's");
    Ok(Finding::new(Form::braces(host.store(), sides)?, SOURCE, facts))
}

pub fn eventual_constant(items: &Description) -> Option<Form> {
    let first = items.tail.first()?.as_constant()?;
    items.tail.iter().all(|term| term.as_constant() == Some(first)).then_some(first)
}

/// The limit, if the strands are all sign forms, or all Nim heaps beside one number, or only one.
pub fn of_prefixes(host: &mut dyn Host, strands: &[Strand]) -> Result<Option<Form>> {
    let forms = strands
        .iter()
        .map(|strand| if let Strand::Prefixes(form) = strand { Some(*form) } else { None });
    let Some(forms) = forms.collect::<Option<Vec<_>>>() else { return Ok(None) };
    if let [form] = forms[..] {
        return Ok(Some(form));
    }
    let store = host.store();
    let leaves = forms.iter().map(|form| {
        store.games.as_leaf(form.known_value(store).filter(|_| !form.is_lazy(store))?).cloned()
    });
    let Some(leaves) = leaves.collect::<Option<Vec<Leaf>>>() else { return Ok(None) };
    if leaves.iter().all(Leaf::is_number) {
        let common = common_prefix(leaves.iter().map(|leaf| &leaf.number), &store.games.budget)?;
        return Form::sign_form(store, common).map(Some);
    }
    let are_heaps = leaves.iter().all(|leaf| !leaf.is_number() && leaf.number == leaves[0].number);
    let least = leaves.into_iter().min_by(|a, b| a.nimber.cmp(&b.nimber)).filter(|_| are_heaps);
    least.map(|leaf| Form::leaf(store, leaf)).transpose()
}

fn shared_options(host: &mut dyn Host, forms: &[Form], player: Player) -> Result<Vec<Form>> {
    let lists =
        forms.iter().map(|form| if_finite(form.moves(host, player))).collect::<Result<Vec<_>>>()?;
    let mut shared = Vec::new();
    for &option in lists.iter().flatten().next().ok_or_else(unknown_options)? {
        let is_in = |(&form, list): (&Form, &Option<Vec<Form>>)| match list {
            Some(list) => some(list, |&other| option.is_same_form(host, other)),
            None => is_numbered_option(host, form, player, option),
        };
        if every(forms.iter().zip(&lists), is_in)? {
            // Positions of different sequences share only their form.
            let is_position = option.has_position(host.store());
            shared.push(if is_position { option.explicit(host)? } else { option });
        }
    }
    Ok(shared)
}

/// Whether a form is among the infinitely many options of a number or a nimber.
fn is_numbered_option(
    host: &mut dyn Host,
    form: Form,
    player: Player,
    option: Form,
) -> Result<bool> {
    let count = form.option_count(host.store(), player)?.ok_or_else(unknown_options)?;
    let (whole, value) = (form.value(host)?, option.value(host)?);
    let games = &host.store().games;
    let Some(leaf) = games.as_leaf(value) else { return Ok(false) };
    let index = match games.is_number(whole) {
        true => leaf.number.rank(player, &games.budget)?,
        false => leaf.nimber.clone(),
    };
    Ok(index < count && form.option_at(host.store(), player, &index)?.is_same_form(host, option)?)
}
