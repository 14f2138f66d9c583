//! Atomic weights and uptimals.
//!
//! For a base G = {0 | H}, such as ↑ = {0 | ∗}, the sum G + G² + … + Gⁿ is G^[n] = {G^[n−1] | H}.

use cgt_runtime::form::Compound;
use cgt_runtime::infinite::term::{Family, RealTerm, Term};
use cgt_runtime::loopy::is_stopper;
use num_traits::Zero;

use super::prelude::*;
use crate::syntax::ast::Rational;

#[builtins("Infinitesimals")]
impl Builtins {
    /// How many ups an infinitesimal is worth, beside a remote star. With a weight of 2 or more,
    /// Left wins.
    /// Other words: aw, uppitiness.
    ///
    /// map([^^*, *5, {^^ | vv}], atomic_weight) # => [2, 0, *]
    fn atomic_weight(games: &mut Games, g: Arg<Game>) -> Result<Game> {
        g.blame(games.atomic_weight(*g))
    }

    /// The nth power of up, which some tools print as `^<n>`. Each is positive, and infinitesimal
    /// beside the one before. Another base must have the form `{0 | h}`. For any other exponent from 1 up,
    /// such as 3/2 or `on`, it is `{0 | h : (1 - n)}`.
    /// Other words: pow.
    ///
    /// map([2, on], up_power) # => [{0|v*}, uponth]
    fn up_power(
        machine: &mut Machine,
        n: OrTerm<Exponent>,
        base: Option<Arg<Game>>,
    ) -> Result<Value> {
        let n = match n {
            OrTerm::Plain(n) => n,
            OrTerm::Term(n) => {
                let n = machine.on_real_term(&n, RealTerm::require_integer)?;
                if base.is_some() || machine.is_less(&n, &Value::Int(1))? {
                    return Err(
                        machine.opaque("this power of an infinitesimal may not be positive")
                    );
                }
                return machine.term_value(Term::Member(Family::Dicotic(Player::Left)));
            }
        };
        let reply = reply(machine.store(), base.as_deref().copied())?;
        let reply = reply.ok_or_else(|| {
            base.expect("up has one").mismatch(machine, "a game of the form {0 | h}")
        })?;
        let games = &mut machine.store.games;
        let power: Form = match n {
            Exponent::Natural(0) => games.negate(reply)?.into(),
            Exponent::Natural(n) => {
                let sums = sums(games, reply, n)?;
                games.subtract(sums[n], sums[n - 1])?.into()
            }
            Exponent::OnePlus(rest) => {
                let branch = rest.negate(machine.store())?;
                let reply =
                    Form::from(reply).compound(machine.store(), Compound::Ordinal, branch)?;
                Form::braces(machine.store(), [vec![Form::ZERO], vec![reply]])?
                    .canonical(machine)?
            }
        };
        power.into_value(machine)
    }

    /// The sum of the first n powers of up, which some tools print as `^[n]`. For a base that has no
    /// powers, or an exponent such as 3/2 or `on`, it is `base : (n - 1)`.
    /// Other words: pow_to.
    ///
    /// map([2, on], up_sum) # => [{^|*}, upon]
    fn up_sum(machine: &mut Machine, n: Exponent, base: Option<Game>) -> Result<Form> {
        let branch = match (n, reply(machine.store(), base)?) {
            (Exponent::Natural(0), _) => return Ok(Form::ZERO),
            (Exponent::Natural(n), Some(reply)) => {
                return Ok(sums(&mut machine.store.games, reply, n)?[n].into());
            }
            (Exponent::Natural(n), None) => {
                Form::number(machine.store(), BigInt::from(n - 1).into())?
            }
            (Exponent::OnePlus(rest), _) => rest,
        };
        let base = Form::from(base.unwrap_or(Game::UP));
        Ok(base.compound(machine.store(), Compound::Ordinal, branch)?.canonical(machine)?)
    }

    /// What `{0^n | g}` means: `{0 || 0 | g}` for 2, and so on, so that Right needs n moves to reach `g`. It is the
    /// value of a blocked corridor in Go. For `Right` it is `{g | 0^n}`.
    ///
    /// corridor(2, -1) # => tiny(1)
    /// {1 | 0^3} === {1 | 0 || 0 ||| 0} # => true
    fn corridor(
        machine: &mut Machine,
        n: usize,
        g: Unfinished,
        player: Option<Player>,
    ) -> Result<Form> {
        machine.budget().reserve(n as u64, size_of::<[Vec<Form>; 2]>())?;
        (0..n).try_fold(g.0, |inner, _| {
            machine.budget().tick()?;
            let sides = player.unwrap_or(Player::Left).arrange(vec![Form::ZERO], vec![inner]);
            Ok(Form::braces(machine.store(), sides)?)
        })
    }

    /// The sum of multiples of the powers of up. The multiples are a list of integers, or the
    /// digits of a decimal between -1 and 1.
    ///
    /// uptimal(0.21) == ^^ + up_power(2) # => true
    /// uptimal([1, -1]) == ^ - up_power(2) # => true
    fn uptimal(games: &mut Games, digits: Digits) -> Result<Game> {
        let sums = sums(games, Game::STAR, digits.0.len())?;
        let mut total = Game::ZERO;
        for (digit, pair) in digits.0.iter().zip(sums.windows(2)).filter(|it| !it.0.is_zero()) {
            let power = games.subtract(pair[1], pair[0])?;
            let term = games.multiple(digit, power)?;
            total = games.add(total, term)?;
        }
        Ok(total)
    }

    /// A remote star for `g`: the least nimber that is no follower of its canonical form.
    /// Other words: remote_star.
    ///
    /// map([^, *4], far_star) # => [*2, *5]
    fn far_star(machine: &mut Machine, g: Arg<Form>) -> Result<Game> {
        let simplest = g.blame(g.canonical(machine))?;
        let parts = g.blame(cgt_runtime::loopy::loopfree_parts(machine, simplest))?;
        Ok(machine.store.games.least_absent_nimber(&parts)?)
    }
}

enum Exponent {
    Natural(usize),
    OnePlus(Form),
}

/// The H of a base {0 | H}, which by default is ↑.
fn reply(store: &mut Store, base: Option<Game>) -> Result<Option<Game>> {
    let [left, right] =
        Player::try_both(|player| store.games.options(base.unwrap_or(Game::UP), player))?;
    Ok(if let ([Game::ZERO], &[reply]) = (&left[..], &right[..]) { Some(reply) } else { None })
}

struct Digits(Vec<BigInt>);

from_value! {
    Exponent = |machine, value| {
        let number = machine.as_number(&value)?;
        if !value.is_game() || number.as_ref().is_some_and(Number::is_integer) {
            return usize::from_value(machine, value).map(Self::Natural);
        }
        let rest = machine.subtract(&value, &Value::Int(1))?;
        let rest = machine.form(&rest)?.canonical(machine)?;
        // A loopy exponent may fall short of 1 by an infinitesimal.
        let is_numeric = number.is_some() || rest.as_canonical().is_none() && is_stopper(machine, rest)?;
        if is_numeric && rest.stop(machine, Player::Right)?.is_at_least(machine, Player::Left, Form::ZERO)? {
            return Ok(Self::OnePlus(rest));
        }
        Err(machine.mismatch("a natural number, or a number or stopper from 1 up", &value))
    };
    Digits = |machine, value| match value.is_game() {
        true => decimal_places(machine, &value).map(Self),
        false => Vec::from_value(machine, value).map(Self),
    };
}

/// G^[0], G^[1], …, G^[n].
fn sums(games: &mut Games, reply: Game, n: usize) -> Result<Vec<Game>> {
    games.budget().reserve(n as u64, 64)?;
    let mut sums = vec![Game::ZERO];
    for index in 0..n {
        games.budget().tick()?;
        sums.push(games.braces([sums[index], reply].map(|option| [option].into_iter().collect()))?);
    }
    Ok(sums)
}

fn decimal_places(machine: &mut Machine, value: &Value) -> Result<Vec<BigInt>> {
    let fraction = machine.number(value)?.to_rational().filter(|it| it.trunc().is_zero());
    if let Some(mut rest) = fraction {
        let mut digits = Vec::new();
        // A decimal that ends has fewer places than its denominator has bits.
        for _ in 0..rest.denom().bits() {
            machine.budget().tick()?;
            if rest.is_zero() {
                return Ok(digits);
            }
            rest *= Rational::from(BigInt::from(10));
            digits.push(rest.to_integer());
            rest = rest.fract();
        }
    }
    Err(machine.mismatch("a list of integers, or a decimal between -1 and 1", value))
}
