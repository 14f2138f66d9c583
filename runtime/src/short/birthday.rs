//! The birthday of a value, which is the height of its canonical form, and the games born by a day.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Game, Games, Leaf, Options};
use crate::number::{Number, ordinal_add};
use crate::store::budget::descend;
use crate::{Error, Player, Result};

#[derive(Default)]
struct Birthdays(FxHashMap<Game, Number>);
crate::cache!(Birthdays);

impl Games {
    pub fn birthday(&mut self, game: Game) -> Result<Number> {
        let mut known = std::mem::take(self.cache::<Birthdays>());
        let birthday = self.birthday_with(game, &mut known);
        *self.cache() = known;
        birthday
    }

    fn birthday_with(&mut self, game: Game, known: &mut Birthdays) -> Result<Number> {
        if let Some(birthday) = known.0.get(&game) {
            return Ok(birthday.clone());
        }
        let birthday = match self.as_leaf(game) {
            Some(leaf) => self.leaf_birthday(leaf)?,
            None => descend(self, |games| -> Result<Number> {
                let mut latest = Number::ZERO;
                for player in Player::BOTH {
                    for index in games.span(game, player)? {
                        latest = latest.max(games.birthday_with(games.nodes.option(index), known)?);
                    }
                }
                Ok(latest + Number::ONE)
            })?,
        };
        known.0.insert(game, birthday.clone());
        Ok(birthday)
    }

    /// The form is that of k·↑ + ∗n with x at every tip.
    fn leaf_birthday(&self, leaf: &Leaf) -> Result<Number> {
        let height = leaf.last_nimber() + leaf.ups.abs();
        ordinal_add(&leaf.number.birthday(&self.budget)?, &height, &self.budget)
    }

    /// Every value born by the day, in printing order.
    pub fn born_by(&mut self, day: u64) -> Result<Vec<Game>> {
        if day > 3 {
            return Err(Error::limit("the limit is day 3: day 4 has more than 10^28 games"));
        }
        let mut born = vec![Game::ZERO];
        for _ in 0..day {
            let antichains = self.antichains(&born)?;
            let mut next = FxHashSet::default();
            for left in &antichains {
                for right in &antichains {
                    next.insert(self.braces([left.clone(), right.clone()])?);
                }
            }
            born = next.into_iter().collect();
        }
        self.sort(&mut born)?;
        Ok(born)
    }

    /// The sets of mutually confused games: any other set has a dominated member.
    fn antichains(&mut self, games: &[Game]) -> Result<Vec<Options>> {
        let mut antichains = vec![Options::new()];
        for &game in games {
            for index in 0..antichains.len() {
                let mut antichain = antichains[index].clone();
                if !self.any_at_least(Player::Left, &antichain, game)?
                    && !self.any_at_least(Player::Right, &antichain, game)?
                {
                    antichain.push(game);
                    antichains.push(antichain);
                }
            }
        }
        Ok(antichains)
    }
}
