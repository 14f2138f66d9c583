//! The ways to play several games together, and products of games.

use cgt_runtime::form::Compound;
use cgt_runtime::infinite::limits::{
    infinite_compound, side_sum_of_integers, transfinite_compound,
};

use super::limits::limit;
use super::prelude::*;
use crate::sequence::is_transfinite;

#[builtins("Compounds")]
impl Builtins {
    /// The sum that keeps its form: a player moves in one of the games. Like every compound, it
    /// takes the games or one list of them.
    /// Other words: add, plus, game_sum.
    ///
    /// [disjunctive(*, *) : *, (* + *) : *] # => [*2, *]
    fn disjunctive(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Value> {
        let form = compound(call, Compound::Disjunctive, &games.0)?;
        if !form.has_discarded_form(call.store())
            || games.0.iter().any(|it| Length::of(it).is_endless())
        {
            return Ok(call.machine.game(form));
        }
        let Operands::<Value>(games) = Operands::of(call.machine, &games.0)?;
        call.machine.sum_of(form, &Vec::from_iter(&games))
    }

    /// A player moves in all of the games.
    ///
    /// conjunctive(*5, *6) # => *5
    fn conjunctive(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Form> {
        compound(call, Compound::Conjunctive, &games.0)
    }

    /// A player moves in one or more of the games.
    ///
    /// selective(*5, *6) # => *11
    fn selective(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Form> {
        compound(call, Compound::Selective, &games.0)
    }

    /// A player moves in each of the games that is not over.
    ///
    /// continued_conjunctive(*, *) # => *
    fn continued_conjunctive(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Form> {
        compound(call, Compound::ContinuedConjunctive, &games.0)
    }

    /// A move in one game annihilates all the games after it. For two, this is `g : h`.
    /// Other words: colon.
    ///
    /// ordinal_sum(1, -1, 1) # => 3/4
    fn ordinal_sum(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Form> {
        compound(call, Compound::Ordinal, &games.0)
    }

    /// The games are played one after another, each until it is over. An infinite sequence is
    /// played the other way, down from an index that the first player chooses.
    ///
    /// sequential(*, *) # => 0
    fn sequential(call: &mut Call, games: Rest<Arg<Value>>) -> Result<Form> {
        compound(call, Compound::Sequential, &games.0)
    }

    /// Left's move in a game annihilates those before it, and Right's annihilates those after it.
    /// An infinite sequence runs the other way, from index 0 up, and `below` gives the games at the
    /// indices -1, -2, ...
    ///
    /// side_sum(1, 1) # => 2
    /// side_sum(repeat(1), below = [-1, -1]) # => omega-2
    fn side_sum(
        call: &mut Call,
        games: Rest<Arg<Value>>,
        below: Option<Arg<Iterable>>,
    ) -> Result<Form> {
        let Some(below) = below else { return compound(call, Compound::Side, &games.0) };
        let [above] = &games.0[..] else {
            return Err(below.error("`below` goes with one infinite sequence"));
        };
        let lower = below.blame(call.machine.describe_whole(&below))??;
        let text = call.machine.closed_text(call.span(), |machine| {
            let [above, below] =
                [above.given(), below.given()].map(|it| machine.as_code(std::slice::from_ref(it)));
            format!("side_sum({above}, below = {below})")
        });
        above.blame(limit(text, call.machine, above, |host, upper| {
            side_sum_of_integers(host, upper, &lower)
        }))
    }

    /// Norton's product: `g` copies of the unit, where `g` need not be an integer. Unlike the
    /// compounds, it reads only values, and gives a canonical form.
    /// Other words: norton_product, norton_multiply.
    ///
    /// norton(1/2, ^) # => {^^*|v*}
    fn norton(games: &mut Games, g: Game, unit: Game) -> Result<Game> {
        Ok(games.norton(g, unit)?)
    }

    /// Conway's product. It multiplies numbers and nimbers; for other games it depends on their
    /// forms. It keeps its own form, in which each option is a disjunctive sum of three products.
    ///
    /// conway_product(*2, *2) # => *3
    /// [conway_product(1/2, 2), conway_product(1/2, 2) : 1] # => [1, 5/4]
    fn conway_product(machine: &mut Machine, g: Form, h: Form) -> Result<Form> {
        Ok(g.conway_product(machine, h)?)
    }
}

fn compound(call: &mut Call, rule: Compound, games: &[Arg<Value>]) -> Result<Form> {
    if let [games] = games
        && games.is_iterable()
        && Length::of(games).is_endless()
    {
        let text = call.closed_text(games);
        if is_transfinite(games) {
            let pieces = call.machine.describe_pieces(games)??;
            return Ok(transfinite_compound(call.machine, rule, &pieces)?
                .into_form(call.machine, &text)?);
        }
        return limit(text, call.machine, games, |host, items| {
            infinite_compound(host, rule, items)
        });
    }
    let mut games = Operands::of(call.machine, games)?.0.into_iter().map(|Unfinished(game)| game);
    let first = match games.next() {
        Some(first) => first,
        None if rule != Compound::Conjunctive => Form::ZERO,
        None => return Err(Diagnostic::unplaced("a conjunctive compound of no games never ends")),
    };
    Ok(games.try_fold(first, |whole, game| whole.compound(call.machine.store(), rule, game))?)
}
