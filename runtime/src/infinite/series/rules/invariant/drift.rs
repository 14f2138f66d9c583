//! How high an endless sequence of games D₁, D₂, … gets, after some game is added to each.

use crate::infinite::real::Real;
use crate::infinite::sequence::magnitude;
use crate::number::{Cut, Number, simplest_between};
use crate::short::Game;
use crate::{Error, Host, Player, Result};

/// The most copies of an infinitesimal that are added up to see whether they pass an ordinal.
const MOST_COPIES: usize = 64;

#[derive(Clone)]
pub enum Drift {
    /// The highest of them is 0.
    Zero,
    /// They are reals that tend to this one from below.
    Limit(Real),
    /// Both their stops tend to this cut, which is closed under sums, like that above the integers.
    Gap(Cut),
    /// They get at least as high as so many copies of the step, and stay below the bound.
    Infinitesimal { step: Game, copies: usize, bound: Cut },
}

impl Drift {
    /// That of the multiples of a game that is comparable with 0, if its stops have the same order.
    pub fn of_multiples(host: &mut dyn Host, step: Game) -> Result<Option<Self>> {
        let games = &mut host.store().games;
        let [left, right] = Player::BOTH.map(|first| games.stop(step, first));
        Ok(if games.le(step, Game::ZERO)? {
            Some(Self::Zero)
        } else if left.is_zero() {
            Some(Self::Infinitesimal { step, copies: MOST_COPIES, bound: Cut::above(left) })
        } else {
            (!right.is_zero() && magnitude(&left) == magnitude(&right)).then(|| {
                Self::Gap(Cut::beside(Number::ZERO, Player::Left, Cut::above(magnitude(&left))))
            })
        })
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Zero)
    }

    /// A cut that is below each number that is ≥ every `start` + Dⱼ. Unless the drift is
    /// infinitesimal, it is below no other ordinal.
    pub fn cut(&self, host: &mut dyn Host, start: Game) -> Result<Cut> {
        let games = &host.store().games;
        let stop = games.stop(start, Player::Left);
        Ok(match self {
            Self::Zero | Self::Infinitesimal { .. } => games.cut(start, Player::Left),
            Self::Gap(gap) => gap.translate(&stop),
            Self::Limit(limit) => match limit.plus(&stop.into()) {
                ref limit if let Some(exact) = limit.as_exact() => past_monad(exact, Player::Right),
                limit => Cut::above(limit.floor(&games.budget)?),
            },
        })
    }

    /// The least ordinal that is ≥ every `start` + Dⱼ.
    pub fn ceiling(&self, host: &mut dyn Host, mut start: Game) -> Result<Number> {
        let Self::Infinitesimal { step, copies, bound } = self else {
            return simplest_between(&self.cut(host, start)?, &Cut::top(), host.budget());
        };
        let bound = bound.translate(&host.store().games.stop(start, Player::Left));
        let most = simplest_between(&bound, &Cut::top(), host.budget())?;
        for _ in 0..=*copies {
            if Self::Zero.ceiling(host, start)? == most {
                return Ok(most);
            }
            start = host.store().games.add(start, *step)?;
        }
        Err(Error::undecided(
            "it is not known whether the infinitesimals ever add up past an integer",
        ))
    }

    /// Whether every `start` + Dⱼ is ≤ `bound`.
    pub fn stays_under(&self, host: &mut dyn Host, start: Game, bound: Game) -> Result<bool> {
        let games = &mut host.store().games;
        let excess = games.subtract(start, bound)?;
        match self {
            // This may be known where the limit is too near some other integer to be rounded.
            Self::Limit(limit) if limit.as_exact().is_none() => Ok(limit
                .plus(&games.stop(excess, Player::Left).into())
                .sign(&games.budget)?
                .is_lt()),
            _ => Ok(self.ceiling(host, excess)?.is_zero()),
        }
    }
}

/// The cut just past the numbers that are infinitely near x, on the side that the player likes.
pub fn past_monad(x: &Number, player: Player) -> Cut {
    Cut::beside(x.clone(), player, Cut::below(Number::ZERO))
}
