//! Properties of a game tree, as opposed to its value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Aspect, Form, Lazy, Shape};
use crate::number::Number;
use crate::short::{Game, Games};
use crate::store::budget::descend;
use crate::{Host, Player, Result, Store};

#[doc(hidden)]
impl Form {
    /// The number of edges in the game tree, with nothing shared.
    pub fn tree_size(self, host: &mut dyn Host) -> Result<Number> {
        self.value(host)?;
        self.tree_size_with(host, &mut FxHashMap::default())
    }

    fn tree_size_with(
        self,
        host: &mut dyn Host,
        known: &mut FxHashMap<Self, Number>,
    ) -> Result<Number> {
        let shape = self.shape(host.store());
        if let Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game) = shape {
            let games = &host.store().games;
            match (games.as_number(game), games.as_nimber(game)) {
                (Some(x), _) if x.is_integer() && !matches!(shape, Shape::Signs(_)) => {
                    return Ok(x.abs());
                }
                (_, Some(n)) if n.is_integer() => {
                    return Ok(Number::from(3).pow(n, &games.budget)? - Number::ONE);
                }
                _ => {}
            }
        }
        if let Some(size) = known.get(&self) {
            return Ok(size.clone());
        }
        let mut size = Number::ZERO;
        for player in Player::BOTH {
            for option in self.options(host, player)? {
                size =
                    size + Number::ONE + descend(host, |host| option.tree_size_with(host, known))?;
            }
        }
        Ok(known.entry(self).or_insert(size).clone())
    }

    /// Whether a summand is impartial without a look at its followers.
    pub fn is_impartial_by_rules(self, store: &Store) -> bool {
        match self.unsigned(store).0.shape(store) {
            Shape::Lazy(game) => game.0.is_impartial(),
            shape => {
                matches!(shape, Shape::Canonical(game) if store.games.as_nimber(game).is_some())
            }
        }
    }

    /// Whether the players have the same options in every follower.
    pub fn is_impartial(self, host: &mut dyn Host) -> Result<bool> {
        if self.summands(host.store())?.iter().all(|it| it.is_impartial_by_rules(host.store())) {
            return Ok(true);
        }
        // Comparing forms needs their values, and this spares most partizan positions the cost.
        if !self.is_dicotic(host)? {
            return Ok(false);
        }
        let canonical = |games: &Games, game| Ok(games.as_nimber(game).is_some());
        self.everywhere(host, &canonical, &|host, sides| {
            for player in Player::BOTH {
                let others = &sides[player.opponent()];
                let shared = FxHashSet::from_iter(others);
                for option in sides[player].iter().filter(|option| !shared.contains(option)) {
                    if !option.is_among(host, others)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })
    }

    fn is_among(self, host: &mut dyn Host, forms: &[Self]) -> Result<bool> {
        for &form in forms {
            if self.is_same_form(host, form)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether in every follower both players can move, or neither.
    pub fn is_dicotic(self, host: &mut dyn Host) -> Result<bool> {
        let check = |host: &mut dyn Host, form: Self| {
            Ok(form.is_sum_of(host.store(), |kind| kind.is_dicotic())?
                || form.everywhere(host, &Games::is_dicotic, &|_, [left, right]| {
                    Ok(left.is_empty() == right.is_empty())
                })?)
        };
        // A sum of dicotic games is dicotic, and they have far fewer followers.
        let parts = self.summands(host.store())?;
        for &part in &parts {
            if !check(host, part)? {
                return if parts.len() > 1 { check(host, self) } else { Ok(false) };
            }
        }
        Ok(true)
    }

    /// Whether some run of moves never ends.
    pub fn is_loopy(self, host: &mut dyn Host) -> Result<bool> {
        let is_loopy =
            !self.is_loopfree_by_rules(host.store())? && self.value_unless_loopy(host)?.is_none();
        self.confirm(host, Aspect::Cycles).map(|()| is_loopy)
    }

    /// Whether it is known to have no cycle, without a look at its followers.
    pub(crate) fn is_loopfree_by_rules(self, store: &mut Store) -> Result<bool> {
        self.is_sum_of(store, |kind| kind.is_loopfree())
    }

    /// Whether it is a sum of positions whose kinds all pass a test.
    fn is_sum_of(self, store: &mut Store, test: fn(&dyn Lazy) -> bool) -> Result<bool> {
        let passes = |store: &Store, part: &Self| matches!(part.unsigned(store).0.shape(store), Shape::Lazy(kind) if test(&*kind.0));
        Ok(self.has_position(store) && self.summands(store)?.iter().all(|part| passes(store, part)))
    }

    /// Whether the player has no move in any follower.
    pub fn is_dead_end(self, host: &mut dyn Host, player: Player) -> Result<bool> {
        let canonical = |games: &Games, game| Ok(is_end(games, game, player));
        self.everywhere(host, &canonical, &|_, sides| Ok(sides[player].is_empty()))
    }

    /// Whether a player who has no move in a follower never has one again, as in every canonical form.
    pub fn is_dead_ending(self, host: &mut dyn Host) -> Result<bool> {
        self.everywhere(host, &|_, _| Ok(true), &|host, sides| {
            for player in Player::BOTH.into_iter().filter(|&player| sides[player].is_empty()) {
                for option in &sides[player.opponent()] {
                    let stays = match option.shape(host.store()) {
                        Shape::Canonical(game) => is_end(&host.store().games, game, player),
                        _ => !option.has_move(host, player)?,
                    };
                    if !stays {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })
    }

    /// Whether the options of every follower pass a test, which `canonical` decides for whole
    /// canonical forms.
    fn everywhere(
        self,
        host: &mut dyn Host,
        canonical: &dyn Fn(&Games, Game) -> Result<bool>,
        test: Test,
    ) -> Result<bool> {
        self.require_finished(host.store())?;
        let mut seen = FxHashSet::from_iter([self]);
        let mut pending = vec![self];
        while let Some(form) = pending.pop() {
            let passes = match form.shape(host.store()) {
                Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game) => {
                    canonical(&host.store().games, game)?
                }
                _ => {
                    let sides = Player::try_both(|player| form.moves(host, player))?;
                    pending.extend(sides.iter().flatten().filter(|&&option| seen.insert(option)));
                    test(host, sides)?
                }
            };
            if !passes {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether the player has no move in a canonical form, which is then an ordinal of her opponent's.
fn is_end(games: &Games, game: Game, player: Player) -> bool {
    let is_theirs = |x: &Number| Player::favoured_by(x.sign()) != Some(player);
    games.as_number(game).is_some_and(|x| is_theirs(x) && x.abs().is_ordinal())
}

type Test<'a> = &'a dyn Fn(&mut dyn Host, [Vec<Form>; 2]) -> Result<bool>;
