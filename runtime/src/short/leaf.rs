//! The games x + k·↑ + ∗n, which add and compare by arithmetic and so are never expanded.

use std::cmp::Ordering;

use super::{Game, Games, Options};
use crate::number::{Number, nim_sum};
use crate::{Error, Player, Result};

/// The game `number + ups·↑ + ∗nimber`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaf {
    pub number: Number,
    /// An integer.
    pub ups: Number,
    /// An ordinal.
    pub nimber: Number,
}

/// Past this many ups or this large a nimber, theory replaces a walk through the options.
const SMALL: u64 = 256;

impl Leaf {
    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.nimber.is_zero()
    }

    /// Whether the options are too many to try one by one.
    pub(crate) fn is_wide(&self) -> bool {
        self.ups.is_zero() && !is_small(&self.nimber)
    }

    /// Whether the followers are too many to visit one by one.
    pub(super) fn is_large(&self) -> bool {
        !is_small(&self.ups) || !is_small(&self.nimber)
    }

    /// The greatest m for which x + ∗m is a follower. In k·↑ + ∗n, Right's k moves lead to ∗n or ∗(n⊕1).
    pub(super) fn last_nimber(&self) -> Number {
        let is_odd = !self.ups.half().is_integer();
        let last = nim_sum(&self.nimber, &Number::from(i64::from(is_odd)));
        // The last up is then ↑∗ = {0, ∗ | 0}.
        if last.is_zero() && !self.ups.is_zero() { Number::ONE } else { last }
    }

    pub(super) fn with(&self, ups: Number, nimber: Number) -> Self {
        Self { number: self.number.clone(), ups, nimber }
    }

    /// How `self − other` compares with 0. Ups outweigh any nimber, except that ↑∗ ‖ 0.
    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        if self.number != other.number {
            return Some(self.number.cmp(&other.number));
        }
        let ups = &self.ups - &other.ups;
        let confused = match ups.to_i64() {
            Some(0) => self.nimber != other.nimber,
            Some(-1 | 1) => nim_sum(&self.nimber, &other.nimber) == Number::ONE,
            _ => false,
        };
        (!confused).then(|| ups.sign())
    }

    /// The leaf in which the player that the ups favour has `step` more of them, and a star more.
    pub(super) fn neighbour(&self, step: i64) -> Self {
        self.with(&self.ups + &Number::from(step), nim_sum(&self.nimber, &Number::ONE))
    }
}

fn is_small(count: &Number) -> bool {
    count.to_i64().is_some_and(|count| count.unsigned_abs() <= SMALL)
}

impl From<Number> for Leaf {
    fn from(number: Number) -> Self {
        Self { number, ups: Number::ZERO, nimber: Number::ZERO }
    }
}

impl Games {
    pub fn number(&mut self, number: Number) -> Result<Game> {
        self.leaf(number.into())
    }

    pub fn integer(&mut self, integer: i64) -> Result<Game> {
        self.number(integer.into())
    }

    /// ∗n, for an ordinal n.
    pub fn nimber(&mut self, nimber: Number) -> Result<Game> {
        if !nimber.is_ordinal() {
            let fault = if nimber.sign().is_lt() { "is negative" } else { "is not one" };
            return Err(Error::domain(format!("a nimber needs an ordinal, and {nimber} {fault}")));
        }
        self.leaf(Leaf { number: Number::ZERO, ups: Number::ZERO, nimber })
    }

    pub fn leaf(&mut self, leaf: Leaf) -> Result<Game> {
        if let Some(game) = self.nodes.find_leaf(&leaf) {
            return Ok(game);
        }
        let above = match leaf.compare(&leaf.number.clone().into()) {
            Some(Ordering::Equal) => [false, true],
            Some(order) => [order.is_gt(); 2],
            None => [true, false],
        };
        let sections = above.map(|above| self.section(&leaf.number, above));
        let marks = leaf.marks();
        self.budget.gauge().count_position();
        self.nodes.insert_leaf(leaf, (sections, marks))
    }

    #[inline]
    pub fn as_leaf(&self, game: Game) -> Option<&Leaf> {
        self.nodes.leaf(game)
    }

    pub fn as_number(&self, game: Game) -> Option<&Number> {
        self.as_leaf(game).filter(|leaf| leaf.is_number()).map(|leaf| &leaf.number)
    }

    /// n, if the game is ∗n.
    pub fn as_nimber(&self, game: Game) -> Option<&Number> {
        let leaf = self.as_leaf(game)?;
        (leaf.number.is_zero() && leaf.ups.is_zero()).then_some(&leaf.nimber)
    }

    /// Whether the canonical form has finitely many followers.
    pub fn is_short(&self, game: Game) -> Result<bool> {
        let leaves = self.leaves_of(&[game])?;
        Ok(leaves.iter().all(|leaf| leaf.number.is_dyadic() && leaf.nimber.is_integer()))
    }

    /// Whether the canonical form has exactly these options, each side sorted by id.
    pub(crate) fn has_options(&mut self, game: Game, sides: [&[Game]; 2]) -> Result<bool> {
        if let Some(leaf) = self.as_leaf(game)
            && (leaf.is_number() && !leaf.number.is_dyadic()
                || leaf.is_wide() && leaf.nimber != Number::from(sides[0].len() as i64))
        {
            return Ok(false);
        }
        self.span(game, Player::Left)?;
        Ok(self.nodes.has_sides(game, sides))
    }

    #[cold]
    pub(super) fn list_leaf_options(&mut self, game: Game) -> Result<()> {
        let leaf = self.as_leaf(game).expect("only a leaf has unlisted options").clone();
        let mut sides = Player::try_both(|player| self.leaf_options(&leaf, player))?;
        sides.iter_mut().for_each(|side| side.sort_unstable());
        self.nodes.list_options(game, [&sides[0], &sides[1]])
    }

    /// By translation these are x plus the options of k·↑ + ∗n, which is {0 | (k−1)·↑ + ∗(n⊕1)} for
    /// k > 0, except that ↑∗ = {0, ∗ | 0}.
    fn leaf_options(&mut self, leaf: &Leaf, player: Player) -> Result<Options> {
        let star = |n: i64| leaf.with(Number::ZERO, n.into());
        let leaves = match Player::favoured_by(leaf.ups.sign()) {
            None if leaf.is_number() => {
                if !leaf.number.is_dyadic() {
                    return Err(infinitely_many_followers(&leaf.number));
                }
                leaf.number.canonical_option(player).map(Leaf::from).into_iter().collect()
            }
            None => {
                if !leaf.nimber.is_integer() {
                    return Err(infinitely_many_followers(format_args!("*({})", leaf.nimber)));
                }
                let count = leaf.nimber.to_i64().unwrap_or(i64::MAX);
                self.budget.reserve(count as u64, 2 * size_of::<Leaf>())?;
                let option = |n| self.budget.tick().and_then(|()| self.leaf(star(n)));
                return (0..count).map(option).collect();
            }
            Some(favoured) if favoured != player => vec![leaf.neighbour(player.sign())],
            Some(_) if leaf.compare(&star(0)).is_none() => vec![star(0), star(1)],
            Some(_) => vec![star(0)],
        };
        leaves.into_iter().map(|leaf| self.leaf(leaf)).collect()
    }

    /// The leaf whose canonical form has these options, which are canonical, if it is not a nimber.
    pub(super) fn leaf_with_ups(&self, sides: [&[Game]; 2]) -> Option<Leaf> {
        Player::BOTH.into_iter().find_map(|player| {
            let &[reply] = sides[player.opponent()] else { return None };
            let reply = self.as_leaf(reply)?;
            let is = |game: Game, nimber: i64| {
                self.as_leaf(game).is_some_and(|leaf| *leaf == reply.with(0.into(), nimber.into()))
            };
            let fits = match *sides[player] {
                [a] => !reply.is_number() && player.view(reply.ups.sign()).is_ge() && is(a, 0),
                [a, b] => reply.is_number() && (is(a, 0) && is(b, 1) || is(a, 1) && is(b, 0)),
                _ => false,
            };
            fits.then(|| reply.neighbour(player.sign()))
        })
    }

    /// Ordinals that between them show every way in which a nimber can compare with these games.
    ///
    /// By induction, the j for which x + ∗j ≤ G (or ≥ G) form finitely many intervals, which start
    /// at 0 or beside the nimber of a leaf of G.
    pub(super) fn critical_nimbers(&self, games: &[Game]) -> Result<Vec<Number>> {
        let mut nimbers: Vec<Number> = vec![0.into(), 1.into(), 2.into()];
        for leaf in self.leaves_of(games)? {
            let pair = [leaf.nimber.clone(), nim_sum(&leaf.nimber, &Number::ONE)];
            nimbers.extend(pair.iter().map(|nimber| nimber + &Number::ONE));
            nimbers.extend(pair);
        }
        nimbers.sort();
        nimbers.dedup();
        Ok(nimbers)
    }

    /// Enough of the options of `game` to tell whether any is ≤ or ≥ a game built from `others`.
    #[inline]
    pub(crate) fn critical_options(
        &mut self,
        game: Game,
        player: Player,
        others: [&[Game]; 2],
    ) -> Result<Options> {
        let Some(leaf) = self.as_leaf(game).filter(|leaf| leaf.is_wide()).cloned() else {
            return self.options(game, player);
        };
        let nimbers = self.critical_nimbers(&others.concat())?;
        let smaller = nimbers.into_iter().filter(|nimber| *nimber < leaf.nimber);
        smaller.map(|nimber| self.leaf(leaf.with(Number::ZERO, nimber))).collect()
    }
}

fn infinitely_many_followers(game: impl std::fmt::Display) -> Error {
    let message = format!("this needs a short game, but {game} has infinitely many followers");
    Error::new(crate::Cause::InfinitelyManyOptions, message)
}
