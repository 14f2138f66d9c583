//! The sign and the value of a game term. Each answer is the one for n = 0, and holds for as long as the
//! probe says.

use std::cmp::Ordering;

use super::{Combination, Family, NumberTerm, Probe, RealTerm, Term, not_closed, rational};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Budget, Form, Host, Player, Result};

impl Term {
    /// Whether it is at least as good for the player as 0.
    pub(crate) fn favours(
        &self,
        host: &mut dyn Host,
        player: Player,
        probe: &Probe,
    ) -> Result<bool> {
        match self {
            Self::Constant(form) => {
                let value = form.value(host)?;
                host.store().games.at_least(player, value, Game::ZERO)
            }
            Self::Formula(formula) => Ok(player.view(formula.sign(probe, host.budget())?).is_ge()),
            Self::Member(Family::Dicotic(winner)) => Ok(*winner == player),
            Self::Member(Family::Series(value)) => value.favours(host, player, probe),
            Self::Braces(sides) => {
                for option in &sides[player.opponent()] {
                    if option.favours(host, player.opponent(), probe)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => {
                let sign = self.combination(host)?.sign(host, probe)?;
                Ok(sign.is_some_and(|sign| player.view(sign).is_ge()))
            }
        }
    }

    pub(crate) fn is_zero(&self, host: &mut dyn Host, probe: &Probe) -> Result<bool> {
        Ok(Player::try_both(|player| self.favours(host, player, probe))? == [true; 2])
    }

    /// A term of the same value, which is a canonical form if we can find that.
    pub(crate) fn simplified(&self, host: &mut dyn Host, probe: &Probe) -> Result<Self> {
        let sides = match self {
            Self::Constant(form) => return Ok(Self::Constant(form.value(host)?.into())),
            Self::Braces(sides) => sides,
            _ => return Ok(if_decided(self.canonical(host))?.unwrap_or_else(|| self.clone())),
        };
        if if_decided(self.is_zero(host, probe))? == Some(true) {
            return Ok(Self::Constant(Form::ZERO));
        }
        let sides = Player::try_both(|player| {
            sides[player]
                .iter()
                .map(|option| option.simplified(host, probe))
                .collect::<Result<Vec<_>>>()
        })?;
        let mut best = [None::<NumberTerm>, None];
        for (player, option) in
            Player::BOTH.into_iter().flat_map(|it| sides[it].iter().map(move |option| (it, option)))
        {
            let Some(number) = option.number_value(host)? else {
                return Ok(Self::Braces(sides.clone()));
            };
            let gain = best[player].as_ref().map(|best| order(&number, best, probe, host.budget()));
            if gain.transpose()?.is_none_or(|gain| player.view(gain).is_gt()) {
                best[player] = Some(number);
            }
        }
        match best {
            [Some(left), Some(right)] if left.minus(&right, host.budget())?.is_zero() => {
                Self::number(host, left)?.plus(host, &Self::Constant(Game::STAR.into()))
            }
            _ => match if_decided(between(&best, probe, host.budget()))?.flatten() {
                Some(number) => Self::number(host, number),
                None => Ok(Self::Braces(sides)),
            },
        }
    }

    /// Whether two terms are provably the same form.
    pub(crate) fn is_same(&self, other: &Self, budget: &Budget) -> bool {
        let same =
            |a: &NumberTerm, b: &NumberTerm| a.minus(b, budget).is_ok_and(|gap| gap.is_zero());
        let all_same = |a: &[Self], b: &[Self]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b, budget))
        };
        match (self, other) {
            (Self::Constant(a), Self::Constant(b)) => a == b,
            (Self::Number(a), Self::Number(b)) | (Self::SignForm(a), Self::SignForm(b)) => {
                same(a, b)
            }
            (Self::Combination(a), Self::Combination(b)) => {
                same(&a.number, &b.number)
                    && a.multiples == b.multiples
                    && a.nimbers.len() == b.nimbers.len()
                    && a.nimbers.iter().zip(&b.nimbers).all(|(a, b)| same(a, b))
            }
            (Self::Braces(a), Self::Braces(b)) => a.iter().zip(b).all(|(a, b)| all_same(a, b)),
            _ => false,
        }
    }
}

fn order(a: &NumberTerm, b: &NumberTerm, probe: &Probe, budget: &Budget) -> Result<Ordering> {
    a.minus(b, budget)?.sign(probe, budget)
}

/// The simplest number between the best options, where 0 is not, if it is the next ordinal or half an odd integer.
fn between(
    best: &[Option<NumberTerm>; 2],
    probe: &Probe,
    budget: &Budget,
) -> Result<Option<NumberTerm>> {
    let one = NumberTerm::from(RealTerm::from(rational(1)));
    for player in Player::BOTH {
        let seen = |x: &NumberTerm| x.scaled(&rational(player.sign()));
        let (Some(low), high) =
            (best[player].as_ref().map(seen), best[player.opponent()].as_ref().map(seen))
        else {
            continue;
        };
        if low.sign(probe, budget)?.is_lt() {
            continue;
        }
        let floor = match low.as_real() {
            Some(real) => real.floor(probe, budget)?.into(),
            None if low.is_ordinal(probe, budget)? => low.clone(),
            None => return Ok(None),
        };
        for step in [one.clone(), one.scaled(&rational(2).recip())] {
            let number = floor.plus(&step, budget)?;
            let is_below =
                high.as_ref().map(|high| order(&number, high, probe, budget)).transpose()?;
            if order(&low, &number, probe, budget)?.is_lt() && is_below.is_none_or(Ordering::is_lt)
            {
                return Ok(Some(seen(&number)));
            }
        }
    }
    Ok(None)
}

impl Combination {
    /// How it compares with 0, where `None` is confusion.
    fn sign(&self, host: &mut dyn Host, probe: &Probe) -> Result<Option<Ordering>> {
        let games = &mut host.store().games;
        let number = self.number.sign(probe, &games.budget)?;
        if number.is_ne() && self.multiples.iter().all(|&(game, _)| games.is_infinitesimal(game)) {
            return Ok(Some(number));
        }
        let mut signs = vec![Some(number)];
        for (game, count) in &self.multiples {
            let (own, count) =
                (games.compare(*game, Game::ZERO)?, count.sign(probe, &games.budget)?);
            signs.push(if count.is_eq() {
                Some(count)
            } else {
                own.map(|it| if count.is_lt() { it.reverse() } else { it })
            });
        }
        let has_nimber = match &self.nimbers[..] {
            [] => false,
            [size] => size.sign(probe, &games.budget)?.is_ne(),
            [a, b] => order(a, b, probe, &games.budget)?.is_ne(),
            _ => true,
        };
        signs.retain(|sign| *sign != Some(Ordering::Equal));
        signs.dedup();
        match (&signs[..], has_nimber, &self.multiples[..]) {
            ([], false, _) => Ok(Some(Ordering::Equal)),
            ([], true, _) if self.nimbers.len() <= 2 => Ok(None),
            (&[Some(sign)], false, _) => Ok(Some(sign)),
            // Two ups outweigh any nimber.
            (&[Some(sign)], true, [(Game::UP, count)])
                if count
                    .times(count, &games.budget)?
                    .minus(&rational(2).into(), &games.budget)?
                    .sign(probe, &games.budget)?
                    .is_gt() =>
            {
                Ok(Some(sign))
            }
            _ => Err(not_closed("the sign of this sum")),
        }
    }
}
