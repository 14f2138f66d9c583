//! Atomic weight, which counts the ups in an infinitesimal (Siegel, II.7).
//!
//! G has atomic weight w when G − w·↑ lies strictly between ↓ + ☆ and ↑ + ☆, for a *remote star* ☆:
//! a nimber beyond all those in the game.

use rustc_hash::FxHashMap;

use super::{Game, Games, Leaf};
use crate::number::{Cut, Number, simplest_between};
use crate::{Error, Player, Result};

impl Games {
    /// Whether both players can move in every follower of the canonical form other than 0.
    pub fn is_dicotic(&self, game: Game) -> Result<bool> {
        Ok(self.leaves_of(&[game])?.iter().all(|leaf| leaf.number.is_zero()))
    }

    pub fn atomic_weight(&mut self, game: Game) -> Result<Game> {
        if !self.is_infinitesimal(game) {
            return Err(Error::domain("only an infinitesimal game has an atomic weight"));
        }
        let star = self.remote_star(game, 0)?;
        let weight = self.weigh(game, star, &mut FxHashMap::default())?;
        if self.is_dicotic(game)? || self.has_weight(game, weight)? {
            return Ok(weight);
        }
        Err(Error::undecided("the atomic weight calculus fails on this game, which is not dicotic"))
    }

    /// `ups`·↑ + ☆.
    pub fn remote_star(&mut self, game: Game, ups: i64) -> Result<Game> {
        let nimber =
            self.critical_nimbers(&[game])?.pop().unwrap_or(Number::ZERO) + Number::from(2);
        self.leaf(Leaf { number: Number::ZERO, ups: ups.into(), nimber })
    }

    /// The least nimber that is no follower of these canonical forms.
    pub fn least_absent_nimber(&mut self, games: &[Game]) -> Result<Game> {
        let size =
            |leaf: &Leaf| if leaf.number.is_zero() { leaf.last_nimber() } else { Number::ZERO };
        let greatest = self.leaves_of(games)?.into_iter().map(size).max();
        self.nimber(greatest.map_or(Number::ZERO, |size| size + Number::ONE))
    }

    /// The atomic weight calculus, which is a theorem for dicotic games.
    fn weigh(&mut self, game: Game, star: Game, known: &mut FxHashMap<Game, Game>) -> Result<Game> {
        if let Some(leaf) = self.as_leaf(game) {
            return self.number(leaf.ups.clone());
        }
        if let Some(&weight) = known.get(&game) {
            return Ok(weight);
        }
        let sides = self.map_options(game, |games, player, option| {
            let (weight, toll) =
                (games.weigh(option, star, known)?, games.integer(-2 * player.sign())?);
            games.add(weight, toll)
        })?;
        let mut weight = self.braces(sides.clone())?;
        if self.as_number(weight).is_some_and(Number::is_integer) {
            weight = match self.compare(game, star)?.and_then(Player::favoured_by) {
                None => Game::ZERO,
                Some(player) => self.farthest_integer(player, &sides[player.opponent()])?,
            };
        }
        known.insert(game, weight);
        Ok(weight)
    }

    /// The best integer for the player that none of the opponent's `options` is as good as for him.
    fn farthest_integer(&mut self, player: Player, options: &[Game]) -> Result<Game> {
        let section = self.best_section(player.opponent(), options).expect("not an integer");
        let bound = self.cut_of(section);
        let bound = if player == Player::Left { bound } else { -bound };
        // The simplest number above a positive cut is the first integer there, so translate first.
        let stop = self.stop_of(section).abs().floor(&self.budget)? + Number::from(2);
        let above = simplest_between(&bound.translate(&stop), &Cut::top(), &self.budget)?;
        let integer = self.number(above - stop - Number::ONE)?;
        self.signed(player, integer)
    }

    fn has_weight(&mut self, game: Game, weight: Game) -> Result<bool> {
        let ups = self.norton(weight, Game::UP)?;
        let rest = self.subtract(game, ups)?;
        let [high, low] = Player::try_both(|player| self.remote_star(rest, player.sign()))?;
        Ok(self.le(low, rest)? && self.le(rest, high)?)
    }
}
