//! Impartial games, and the arithmetic of nimbers.

use cgt_runtime::loopy::{self, Grundy, Infinity};
use cgt_runtime::number::{nim_power, nim_product};
use cgt_runtime::ruleset;
use smallvec::{SmallVec, smallvec};

use super::games::{is_impartial, mover};
use super::prelude::*;
use crate::operators::{Options, forgotten};

#[builtins("Impartial games")]
impl Builtins {
    /// The game in which both players have these options. Each argument is a game, or a sequence of
    /// games.
    ///
    /// impartial([0, *, *3]) # => *2
    fn impartial(call: &mut Call, options: Rest<Arg<Value>>) -> Result<Value> {
        let mut all = Options::default();
        options.0.iter().try_for_each(|item| item.blame(call.machine.splice(item, &mut all)))?;
        call.machine.with_options([all.clone(), all], [false; 2], call.span())
    }

    /// The Grundy value of an impartial game: the n for which it equals `*n`. A loopy game may have an
    /// `infinity` instead.
    /// Other words: nim_value, grundy_value, grundy_number, sprague_grundy, sg, sg_value, nim_number.
    ///
    /// grundy(*3 + *5) # => 6
    /// grundy({0, *, pass | 0, *, pass}) # => infinity(0, 1)
    fn grundy(machine: &mut Machine, g: Arg<Form>) -> Result<Value> {
        if !g.is_lazy(machine.store()) || g.blame(is_impartial(machine, *g))? {
            let searched = g.searched_nimber(machine)?;
            let Some(game) =
                g.blame(searched.map_or_else(|| g.value_unless_loopy(machine), |it| Ok(Some(it))))?
            else {
                return loopy::grundy(machine, *g)?.into_value(machine);
            };
            if let Some(size) = machine.store.games.as_nimber(game) {
                return Ok(size.clone().into());
            }
        }
        Err(g.mismatch(machine, "an impartial game"))
    }

    /// Smith's value for a loopy impartial game that equals no Nim heap. The arguments are the finite values
    /// of its options. The first player wins if 0 is among them, and otherwise the game is drawn.
    ///
    /// nim_sum(infinity(0, 1), 2) # => infinity(2, 3)
    fn infinity(ns: Operands<Ordinal>) -> Grundy {
        Grundy::Infinite(Infinity(ns.0.into_iter().map(|n| n.0).collect()))
    }

    /// How many moves a game lasts if the winner hurries and the loser delays. It is odd if the player
    /// wins going first, and `infinity()` for a draw. An impartial game needs no player.
    ///
    /// [remoteness(kayles(n)) for n in 0..5] # => [0, 1, 1, 3, 3, 5]
    fn remoteness(machine: &mut Machine, g: Arg<Form>, player: Option<Player>) -> Result<Grundy> {
        let g = played_in_full(machine, g)?;
        let first = mover(machine, &g, player)?;
        let length = g.blame(ruleset::remoteness(machine, *g, first))?;
        Ok(length.map_or(Grundy::Infinite(Infinity::default()), |it| {
            Grundy::Finite(i64::from(it).into())
        }))
    }

    /// How many moves a game lasts if the winner delays and the loser hurries. It is odd if the player wins going first.
    /// An impartial game needs no player.
    ///
    /// [suspense(kayles(n)) for n in 0..5] # => [0, 1, 1, 3, 3, 3]
    fn suspense(machine: &mut Machine, g: Arg<Form>, player: Option<Player>) -> Result<usize> {
        let g = played_in_full(machine, g)?;
        let is_loopfree = !g.is_loopy(machine)?;
        g.require(machine, is_loopfree, "a loopfree game")?;
        let first = mover(machine, &g, player)?;
        g.blame(ruleset::suspense(machine, *g, first)).map(|it| it as usize)
    }

    /// The least integer from 0 up that is not among the arguments, or in the one list.
    ///
    /// mex([0, 1, 3]) # => 2
    fn mex(ns: Operands<Ordinal>) -> Value {
        let mut is_present: SmallVec<[bool; 64]> = smallvec![false; ns.0.len()];
        for place in ns.0.iter().filter_map(|n| usize::try_from(n.0.to_i64()?).ok()) {
            is_present.get_mut(place).into_iter().for_each(|it| *it = true);
        }
        is_present.iter().take_while(|&&it| it).count().into()
    }

    /// The sum in binary without carrying. It adds the values of loopy games too.
    /// Other words: xor, nim_add, nim_addition, bit_xor.
    ///
    /// nim_sum(11, 5) # => 14
    fn nim_sum(ns: Operands<Grundy>) -> Grundy {
        ns.0.into_iter().fold(Grundy::Finite(Number::ZERO), Grundy::plus)
    }

    /// The product in the field of nimbers.
    /// Other words: nim_multiply, nim_mul, nim_multiplication.
    ///
    /// nim_product(2, 2) # => 3
    fn nim_product(budget: &Budget, ns: Operands<Ordinal>) -> Result<Number> {
        Ok(ns.0.iter().try_fold(Number::ONE, |product, n| nim_product(&product, &n.0, budget))?)
    }

    /// A power in the field of nimbers, by any integer. On nimbers, `*`, `/` and `^` work in that field.
    ///
    /// [nim_power(4, 3), (*4)^3, *2 * *3] # => [14, *14, *]
    fn nim_power(budget: &Budget, n: Ordinal, exponent: BigInt) -> Result<Number> {
        Ok(nim_power(&n.0, &exponent, budget)?)
    }
}

/// A game whose length of play is asked for, so that no sum inside it may have forgotten its parts.
fn played_in_full(machine: &mut Machine, g: Arg<Form>) -> Result<Arg<Form>> {
    let g = g.played(machine)?;
    if g.has_discarded_form(machine.store()) { g.blame(Err(forgotten())) } else { Ok(g) }
}

from_value! {
    Grundy = |machine, value| match &value {
        &Value::Int(word @ 0..) => Ok(Self::Finite(word.into())),
        Value::Game(game) if let Some(infinity) = game.get().downcast::<Infinity>(machine.store()) => {
            Ok(Self::Infinite(Infinity::clone(&infinity)))
        }
        _ => machine.ordinal(&value).map(Self::Finite),
    };
}

impl IntoValue for Grundy {
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        match self {
            Self::Finite(number) => Ok(number.into()),
            infinite => Ok(Value::game(infinite.form(machine.store())?)),
        }
    }
}
