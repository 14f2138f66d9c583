//! Temperature theory (Siegel, II.5).
//!
//! G *cooled* by t is Gₜ = { Gᴸₜ − t | Gᴿₜ + t }, until that is infinitely near a number: the *mean*.
//! The t at which it happens is the *temperature*, and the *thermograph* plots the stops of Gₜ.

mod bound;
mod trajectory;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::number::Number;
use crate::short::{Game, Games};
use crate::store::budget::descend;
use crate::{Error, Player, Result};
pub use bound::{Bound, MOST_SUMMANDS};
use trajectory::Trajectory;

/// The stops of Gₜ for t ≥ 0, or for t ≥ −1.
#[derive(Debug)]
pub struct Thermograph {
    /// Each player's stop, negated for Right so that one rule serves both.
    walls: [Trajectory; 2],
    /// Where the walls meet.
    mast_base: Number,
}

#[derive(Default)]
struct Thermographs {
    known: FxHashMap<Game, Rc<Thermograph>>,
    /// Whether they start at −1, where only the integers are frozen.
    are_deep: bool,
}
crate::cache!(Thermographs, |it| 200 * it.known.len());

impl Thermograph {
    /// The corners (t, stop) of a wall, upward. Above the last one it is the mast.
    pub fn wall(&self, player: Player) -> Vec<(Number, Number)> {
        let corners = self.walls[player].corners();
        corners.map(|(t, x)| (t, x.signed(player))).collect()
    }

    pub(crate) fn mean(&self) -> Number {
        self.walls[Player::Left].at(&self.mast_base)
    }
}

impl Games {
    pub fn thermograph(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        let mut known = std::mem::take(self.cache::<Thermographs>());
        let thermograph = self.thermograph_with(game, &mut known);
        *self.cache() = known;
        thermograph
    }

    /// The thermograph from t = −1 up. It visits every follower, so the game has to be short.
    pub fn deep_thermograph(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        self.thermograph_with(game, &mut Thermographs { are_deep: true, ..Thermographs::default() })
    }

    fn thermograph_with(&mut self, game: Game, memo: &mut Thermographs) -> Result<Rc<Thermograph>> {
        if let Some(thermograph) = memo.known.get(&game) {
            return Ok(thermograph.clone());
        }
        let (floor, is_frozen) = match memo.are_deep {
            true => (-Number::ONE, self.as_number(game).is_some_and(Number::is_integer)),
            false => (Number::ZERO, self.is_numberish(game)),
        };
        let thermograph = Rc::new(if is_frozen {
            let stop = self.stop(game, Player::Left);
            let walls = [stop.clone(), -stop].map(|stop| Trajectory::constant(floor.clone(), stop));
            Thermograph { walls, mast_base: floor }
        } else {
            let scaffolds = descend(self, |games| {
                Player::try_both(|player| games.scaffold(game, player, memo))
            })?;
            let mast_base = scaffolds[0].meeting(&scaffolds[1]);
            Thermograph { walls: scaffolds.map(|wall| wall.frozen_at(&mast_base)), mast_base }
        });
        memo.known.insert(game, thermograph.clone());
        Ok(thermograph)
    }

    /// The best stop that the player can reach at each temperature, after paying for the move.
    fn scaffold(
        &mut self,
        game: Game,
        player: Player,
        memo: &mut Thermographs,
    ) -> Result<Trajectory> {
        let mut least: Option<Trajectory> = None;
        for option in self.options(game, player)? {
            self.budget.tick()?;
            let reply = &self.thermograph_with(option, memo)?.walls[player.opponent()];
            least = Some(least.map_or_else(|| reply.clone(), |least| least.min(reply)));
        }
        Ok(least.expect("only an integer has a side with no move").negated_and_taxed())
    }

    pub fn mean(&mut self, game: Game) -> Result<Number> {
        Ok(self.thermograph(game)?.mean())
    }

    /// An integer, finite or not, has temperature −1, and one that is m/2ᵏ more has −1/2ᵏ. Any other
    /// number has options as near as one likes, and so gets the limit of those temperatures, 0.
    pub fn temperature(&mut self, game: Game) -> Result<Number> {
        let Some(number) = self.as_number(game) else {
            return Ok(self.thermograph(game)?.mast_base.clone());
        };
        let fraction = number - &number.floor(&self.budget)?;
        Ok(match fraction.to_rational() {
            Some(rational) if fraction.is_dyadic() => {
                Number::from(-crate::number::Rational::from(rational.denom().clone()).recip())
            }
            _ => Number::ZERO,
        })
    }

    pub fn cool(&mut self, game: Game, by: &Number) -> Result<Game> {
        if *by <= -Number::ONE {
            return Err(Error::domain("a game can be cooled only by more than -1"));
        }
        let tax = self.number(-by)?;
        self.transform(game, &[tax], &|games, game| {
            if by.is_zero() {
                return Ok(Some(game));
            }
            // Only a number freezes below 0.
            if by.sign().is_lt() {
                return Ok(
                    (games.is_number(game) && *by > games.temperature(game)?).then_some(game)
                );
            }
            let thermograph = games.thermograph(game)?;
            (*by > thermograph.mast_base).then(|| games.number(thermograph.mean())).transpose()
        })
    }

    /// The game cooled by its own temperature.
    pub fn freeze(&mut self, game: Game) -> Result<Game> {
        let thermograph = self.thermograph(game)?;
        self.cool(game, &thermograph.mast_base)
    }
}
