//! Why a game has its value.

use cgt_runtime::form::{Aspect, Form, Host, Shape};
use cgt_runtime::infinite::limits::Explained;
use cgt_runtime::infinite::series::{OptionSet, Series, Solution};
use cgt_runtime::ruleset::data;
use cgt_runtime::short::{Game, Options};
use cgt_runtime::strategy::{Listing, Sum, finite_options};
use cgt_runtime::{Error, ErrorKind, Player, Result};
use cgt_stdlib::heaps::{self, Code, Effort};

use super::words::{self, MOST_ITEMS};
use super::{hackenbush, loopy, nim, steps};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

/// How many options stand for infinitely many.
const FIRST_OPTIONS: usize = 4;

pub fn value(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    if let Some(explanation) = of_series(machine, game)? {
        let mut lines = vec![explanation];
        if let Shape::Negative(_) = game.shape(machine.store())
            && let Ok(value) = game.value(machine)
        {
            lines.push(markup!(
                "so the negative is ${value}$",
                value = words::value(machine, value)?
            ));
        }
        return Ok(lines);
    }
    let value = match game.value_unless_loopy(machine) {
        Ok(Some(value)) => value,
        Ok(None) => return loopy::explain(machine, game),
        Err(error) if error.kind() == ErrorKind::Undecided => {
            return undecided(machine, game, &error);
        }
        Err(error) => return Err(error),
    };
    let drawing = hackenbush::explain(machine, game)?;
    let mut lines = opening(machine, game)?;
    if let Some(principles) = drawing {
        lines.splice(1.., principles);
    } else if let Some(heaps) = nim::heaps(machine, game)? {
        lines.extend(nim::sum(&heaps));
    } else if let Some(set) = game.downcast::<OptionSet>(machine.store()) {
        let solution = set.solution(machine)?;
        lines.extend(of_option_set(machine, solution)?);
    } else if let Some(sides) = finite_options(machine, game)? {
        lines.extend(by_options(machine, game, &sides)?);
    } else if let Some(reason) = of_leaf(machine, game, value)? {
        lines.extend(reason);
    } else if let Some(reason) = of_period(machine, game)? {
        lines.push(reason);
    } else {
        lines.push(markup!("its options cannot all be listed, so no steps are shown"));
    }
    lines.push(markup!("so $G = {value}$", value = words::value(machine, value)?));
    lines.dedup_by_key(|it| it.ascii());
    Ok(lines)
}

fn of_series(machine: &mut Machine, game: Form) -> Result<Option<Markup>> {
    if let Some(limit) = game.downcast::<Explained>(machine.store()) {
        return Ok(Some(proof(&limit.text, &limit.explanation)));
    }
    if let Some(series) = game.downcast::<Series>(machine.store()) {
        return Ok(Some(proof(&series.text, &series.explain(machine)?)));
    }
    let Shape::Negative(negative) = game.shape(machine.store()) else { return Ok(None) };
    Ok(of_series(machine, negative)?
        .map(|it| markup!("the game is the negative of this one: {it}", it)))
}

/// The runtime gives a proof as plain text, which starts with the call that made the game.
fn proof(call: &str, text: &str) -> Markup {
    match text.strip_prefix(call) {
        Some(rest) => markup!("{call}{rest}", call = Markup::code(call), rest),
        None => Markup::words(text),
    }
}

/// The heaps of a take-and-break game, if they have a period.
fn of_period(machine: &mut Machine, game: Form) -> Result<Option<Markup>> {
    let Some((code, _)) = data::<Code>(machine.store(), game) else { return Ok(None) };
    match heaps::period(machine.store(), &code, Effort::Short) {
        Err(error) if error.kind() == ErrorKind::Undecided => Ok(None),
        proof => {
            proof.map(|(period, theorem)| Some(super::period("Grundy value", period, theorem)))
        }
    }
}

/// What the game is, unless its braces will show that, and the values of its parts.
pub fn opening(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    let mut lines = Vec::new();
    let sum = Sum::of(machine, &[game])?;
    match game.shape(machine.store()) {
        Shape::Braces(_) | Shape::Canonical(_) | Shape::Reduced(_) | Shape::Signs(_) => {
            return Ok(lines);
        }
        _ => lines.push(markup!("$G = {sum}$", sum = words::sum(machine, &sum)?)),
    }
    let parts = if sum.0.len() > 1 { sum.0 } else { game.components_for(machine, Aspect::Value)? };
    if parts.len() > 1 && parts.iter().any(|part| part.as_canonical().is_none()) {
        let values = parts.iter().map(|part| part.value(machine).map(Form::from));
        let values = Sum(values.collect::<Result<_>>()?, sum.1);
        let values = words::sum(machine, &values)?;
        lines.push(markup!("the values of its parts add: $G = {values}$", values));
    }
    Ok(lines)
}

fn by_options(machine: &mut Machine, game: Form, sides: &[Vec<Form>; 2]) -> Result<Vec<Markup>> {
    let mut lines = Vec::new();
    let mut values = <[Options; 2]>::default();
    for player in Player::BOTH {
        let mut changed = Vec::new();
        for &option in &sides[player] {
            let value = option.value(machine)?;
            values[player].push(value);
            changed.extend((option != value.into()).then_some((option, value)));
        }
        if player == Player::Right && sides[0] == sides[1] {
            break;
        }
        let owner = if sides[0] == sides[1] { "each player".into() } else { player.to_string() };
        for &(option, value) in changed.iter().take(MOST_ITEMS) {
            let option = Sum::of(machine, &[option])?;
            let (option, value) = (words::sum(machine, &option)?, words::value(machine, value)?);
            if option.ascii() != value.ascii() {
                lines.push(markup!("- {owner}'s ${option} = {value}$", owner, option, value));
            }
        }
        let rest = words::left_out(changed.len());
        lines.extend(rest.map(|more| markup!("- {more} of {owner}'s", more, owner)));
    }
    if !lines.is_empty() {
        lines.insert(0, markup!("each option may be replaced by its value:"));
        if let Shape::Braces(_) | Shape::Signs(_) = game.shape(machine.store()) {
            let sides =
                Player::try_both(|player| words::list(machine, &sides[player], words::form))?;
            lines.insert(0, markup!("$G = {braces}$", braces = words::braces(sides)));
        }
    }
    lines.extend(steps::explain(machine, values)?);
    Ok(lines)
}

/// A number or a nimber whose options are too many to write.
fn of_leaf(machine: &mut Machine, game: Form, value: Game) -> Result<Option<[Markup; 2]>> {
    if !matches!(
        game.shape(machine.store()),
        Shape::Canonical(_) | Shape::Reduced(_) | Shape::Signs(_)
    ) {
        return Ok(None);
    }
    let Some(leaf) = machine.store().games.as_leaf(value).cloned() else { return Ok(None) };
    let sides = Player::try_both(|player| -> Result<_> {
        let options = Listing::new(machine, game, player)?.first(machine, FIRST_OPTIONS + 1)?;
        let shown =
            words::list(machine, &options[..options.len().min(FIRST_OPTIONS)], words::form)?;
        let dots =
            (options.len() > FIRST_OPTIONS).then(|| Markup::math([", ...", ", ...", r", \ldots"]));
        Ok(markup!("{shown}{dots}", shown, dots))
    })?;
    let reason = if leaf.is_number() {
        markup!(
            "its options are the numbers with which its sign expansion begins, and by the simplicity rule $G$ \
             is the simplest number between Left's and Right's"
        )
    } else {
        let [base, nimber] = words::number_and_nimber(machine, leaf)?;
        markup!(
            "both players can move to {base}each nimber before {nimber}, so the mex rule applies",
            base,
            nimber
        )
    };
    Ok(Some([markup!("$G = {braces}$", braces = words::braces(sides)), reason]))
}

fn of_option_set(machine: &mut Machine, solution: Solution) -> Result<Vec<Markup>> {
    Ok(match solution {
        Solution::Mex(_) => vec![markup!(
            "its infinitely many options are nimbers, apart from a number that they all share, and \
             the same nimber is the least one missing on both sides, so the mex rule applies (Theorem 14)"
        )],
        Solution::Simplicity(_) => vec![markup!(
            "it has infinitely many options, and some number fits between Left's and Right's; by the \
             simplicity rule, $G$ is the simplest that does (Theorem 14)"
        )],
        Solution::Domination(sides) => {
            let reason =
                "it has infinitely many options, but finitely many dominate the rest (Theorem 14)";
            [vec![Markup::words(reason)], steps::explain(machine, sides)?].concat()
        }
    })
}

fn undecided(machine: &mut Machine, game: Form, error: &Error) -> Result<Vec<Markup>> {
    let sum = Sum::of(machine, &[game])?;
    let mut lines = vec![markup!("$G = {sum}$", sum = words::sum(machine, &sum)?)];
    for &part in sum.0.iter().take(MOST_ITEMS) {
        lines.extend(of_series(machine, part)?);
    }
    lines.push(markup!("no steps are shown, since {reason}", reason = error.reason()));
    if lines.len() == 2 {
        lines.extend(error.notes().iter().map(|note| Markup::words(note)));
    }
    Ok(lines)
}
