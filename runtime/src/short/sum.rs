//! The group of values: G + H = { Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ } and −G = { −Gᴿ | −Gᴸ }.

use std::hint::select_unpredictable;

use num_bigint::BigInt;
use num_traits::Signed;

use super::nodes::NONE;
use super::{Game, Games, Leaf, Options};
use crate::number::{Number, nim_sum};
use crate::store::budget::{descend, within_steps};
use crate::store::concurrent::Hashed;
use crate::{Error, Player, Result};

/// Two games in the order of their ids, and their sum.
pub(super) struct Sum([Game; 2], Game);

impl Hashed for Sum {
    fn hash(&self) -> u64 {
        hash(self.0)
    }
}

#[inline(always)]
fn hash([g, h]: [Game; 2]) -> u64 {
    (u64::from(g.0) << 32 | u64::from(h.0)).wrapping_mul(0xF135_7AEA_2E62_A9C5).rotate_left(32)
}

impl Games {
    #[inline]
    pub fn add(&mut self, g: Game, h: Game) -> Result<Game> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Game::ZERO {
            return Ok(h);
        }
        match self.sums.find(hash([g, h]), |it| it.0 == [g, h]) {
            Some(&Sum(_, sum)) => Ok(sum),
            None => self.add_and_remember(g, h),
        }
    }

    /// Starts to bring the sum, if it is known, into the processor's cache.
    #[inline]
    pub(crate) fn prefetch_sum(&self, g: Game, h: Game) {
        self.sums.prefetch(hash([g.min(h), g.max(h)]));
    }

    #[inline(never)]
    fn add_and_remember(&mut self, g: Game, h: Game) -> Result<Game> {
        let sum = self.add_afresh(g, h)?;
        self.sums.reserve()?;
        Ok(self.sums.insert(Sum([g, h], sum), |a, b| a.0 == b.0).1)
    }

    fn add_afresh(&mut self, g: Game, h: Game) -> Result<Game> {
        let (game, other) = match (self.as_leaf(g), self.as_leaf(h)) {
            (Some(g), Some(h)) => {
                return self.leaf(Leaf {
                    number: g.number.checked_add(&h.number, &self.budget)?,
                    ups: &g.ups + &h.ups,
                    nimber: nim_sum(&g.nimber, &h.nimber),
                });
            }
            (Some(_), None) => (h, g),
            _ => (g, h),
        };
        let sides = &mut <[Options; 2]>::default();
        for player in Player::BOTH {
            self.nodes.side(game, player).for_each(|option| self.prefetch_sum(option, other));
        }
        self.push_images(game, sides, |games, _, option| games.add(option, other))?;
        // The number translation theorem, which also keeps the form canonical.
        if self.is_number(other) {
            return self.intern(sides);
        }
        let large = self.as_leaf(other).filter(|leaf| leaf.is_large()).cloned();
        for player in Player::BOTH {
            if let Some(leaf) = &large {
                if self.outbids(player, game, other)? {
                    continue;
                }
                if leaf.is_wide() && !leaf.nimber.is_integer() {
                    return Err(Error::undecided("this sum may have infinitely many options"));
                }
            }
            for index in self.span(other, player)? {
                let sum = descend(self, |games| games.add(game, games.nodes.option(index)))?;
                sides[player].push(sum);
            }
        }
        self.simplify(sides)
    }

    /// Whether some move in `game` gains the player at least as much as every move in `leaf`, so
    /// that in their sum the moves in `leaf` are dominated.
    #[cold]
    fn outbids(&mut self, player: Player, game: Game, leaf: Game) -> Result<bool> {
        for option in self.options(game, player)? {
            let Some((goal, trials)) = self.bids(player, game, option, leaf)? else { continue };
            let mut wins = true;
            for trial in trials {
                wins = wins && self.at_least(player, trial, goal)?;
            }
            if wins {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A goal, and games that are all at least as good as it only if the move to `option` outbids
    /// `leaf`. No large leaf is added to `game` or its negative, since that is the sum being found.
    fn bids(
        &mut self,
        player: Player,
        game: Game,
        option: Game,
        leaf: Game,
    ) -> Result<Option<(Game, Options)>> {
        let mut trials = Options::new();
        if !self.as_leaf(leaf).is_some_and(Leaf::is_wide) {
            for rival in self.options(leaf, player)? {
                let change = self.subtract(leaf, rival)?;
                trials.push(descend(self, |games| games.add(option, change))?);
            }
            return Ok(Some((game, trials)));
        }
        // A move in a nimber changes it by a nimber other than 0.
        let (base, goal) = match self.as_leaf(option) {
            Some(base) => (base.clone(), game),
            None if self.leaves_of(&[game])?.into_iter().any(Leaf::is_large) => return Ok(None),
            None => (Number::ZERO.into(), self.subtract(game, option)?),
        };
        for nimber in self.critical_nimbers(&[goal])? {
            if nimber != base.nimber {
                trials.push(self.leaf(base.with(base.ups.clone(), nimber))?);
            }
        }
        Ok(Some((goal, trials)))
    }

    #[inline]
    pub fn negate(&mut self, game: Game) -> Result<Game> {
        match self.nodes[game].negative() {
            NONE => self.negate_afresh(game),
            negative => Ok(Game(negative)),
        }
    }

    fn negate_afresh(&mut self, game: Game) -> Result<Game> {
        let negative = match self.as_leaf(game) {
            Some(leaf) => {
                let nimber = leaf.nimber.clone();
                self.leaf(Leaf { number: -&leaf.number, ups: -&leaf.ups, nimber })?
            }
            None => {
                let [left, right] =
                    self.map_options(game, |games, _, option| games.negate(option))?;
                self.intern(&mut [right, left])?
            }
        };
        self.nodes[game].set_negative(negative);
        self.nodes[negative].set_negative(game);
        Ok(negative)
    }

    pub fn subtract(&mut self, g: Game, h: Game) -> Result<Game> {
        let negative = self.negate(h)?;
        self.add(g, negative)
    }

    /// The game as the player sees it: itself for Left, and its negative for Right.
    #[inline]
    pub fn signed(&mut self, player: Player, game: Game) -> Result<Game> {
        match select_unpredictable(player == Player::Left, game.0, self.nodes[game].negative()) {
            NONE => self.negate_afresh(game),
            id => Ok(Game(id)),
        }
    }

    /// The sum of `count` copies. Doubling takes few sums, but if the multiples keep growing, each has quadratic
    /// cost. So it takes turns with adding one copy at a time.
    pub fn multiple(&mut self, count: &BigInt, game: Game) -> Result<Game> {
        if let Some(leaf) = self.as_leaf(game) {
            let factor = Number::from(count.clone());
            return self.leaf(Leaf {
                number: leaf.number.checked_mul(&factor, &self.budget)?,
                ups: leaf.ups.checked_mul(&factor, &self.budget)?,
                nimber: if count.bit(0) { leaf.nimber.clone() } else { Number::ZERO },
            });
        }
        let doubled = |games: &mut Self| {
            (0..count.bits()).rev().try_fold(Game::ZERO, |half, bit| {
                let total = games.add(half, half)?;
                if count.magnitude().bit(bit) { games.add(total, game) } else { Ok(total) }
            })
        };
        let (mut left, mut total) = (u16::try_from(count.magnitude()).ok(), Game::ZERO);
        let mut steps = if left.is_some() { 1 << 14 } else { u64::MAX };
        while left != Some(0) {
            if let Some(whole) = within_steps(self, steps, doubled)? {
                total = whole;
                break;
            }
            within_steps(self, steps.saturating_mul(4), |games| {
                while let Some(copies @ 1..) = left {
                    (total, left) = (games.add(total, game)?, Some(copies - 1));
                }
                Ok::<_, Error>(())
            })?;
            steps = steps.saturating_mul(2);
        }
        if count.is_negative() { self.negate(total) } else { Ok(total) }
    }

    /// The most that the player can gain by a move: the maximal games among Gᴸ − G, or G − Gᴿ.
    pub fn incentives(&mut self, game: Game, player: Player) -> Result<Options> {
        let mut gains = self.options(game, player)?;
        for gain in &mut gains {
            let change = self.subtract(*gain, game)?;
            *gain = self.signed(player, change)?;
        }
        self.remove_dominated(Player::Left, &mut gains)?;
        Ok(gains)
    }

    /// The maximal incentives of both players.
    pub fn all_incentives(&mut self, game: Game) -> Result<Options> {
        let [mut gains, right] = Player::try_both(|player| self.incentives(game, player))?;
        gains.extend(right);
        self.remove_dominated(Player::Left, &mut gains)?;
        Ok(gains)
    }
}
