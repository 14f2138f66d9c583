//! The stable interface: what a Rust program can do with a [`Store`].

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::number::{Number, Style};
use crate::ruleset::{Ruleset, position};
use crate::short::Page;
use crate::{Budget, Form, Host, Outcome, Player, Result, Store};

/// Making games.
impl Store {
    /// The limits on this store's computations.
    pub fn budget(&self) -> &Budget {
        &self.games.budget
    }

    /// The number `numerator / denominator`. It is an error if the denominator is 0.
    pub fn number(&mut self, numerator: i64, denominator: i64) -> Result<Form> {
        let number = Number::from(numerator).checked_div(&denominator.into(), self.budget())?;
        Form::number(self, number)
    }

    /// The nimber ∗`size`.
    pub fn nimber(&mut self, size: u64) -> Result<Form> {
        Form::nimber(self, Number::dyadic(size.into(), 0))
    }

    /// The game { `left` | `right` }, with just these options.
    pub fn braces(&mut self, left: &[Form], right: &[Form]) -> Result<Form> {
        Form::braces(self, [left.to_vec(), right.to_vec()])
    }

    /// The canonical form of a position, in the game in which `moves` lists a player's options.
    ///
    /// Positions may come back, which makes the game loopy, but there must be finitely many.
    pub fn solve<P: Clone + Eq + Hash + 'static>(
        &mut self,
        start: P,
        moves: impl Fn(&P, Player) -> Vec<P> + 'static,
    ) -> Result<Form> {
        position(self, &Moves(Rc::new(moves)), start)?.canonical(self)
    }

    /// A game whose value is the disjunctive sum `g + h`.
    pub fn add(&mut self, g: Form, h: Form) -> Result<Form> {
        g.plus(self, h)
    }

    /// The game with the players' roles exchanged.
    pub fn negate(&mut self, game: Form) -> Result<Form> {
        game.negate(self)
    }
}

/// Questions about games.
impl Store {
    /// The simplest form with the same value. Equal loopfree games give equal ids.
    pub fn canonical(&mut self, game: Form) -> Result<Form> {
        game.canonical(self)
    }

    /// The player's options in this form. It is an error if there are infinitely many.
    pub fn options(&mut self, game: Form, player: Player) -> Result<Vec<Form>> {
        game.options(self, player)
    }

    /// How the values compare, or `None` if they are confused.
    pub fn compare(&mut self, g: Form, h: Form) -> Result<Option<Ordering>> {
        g.compare(self, h)
    }

    /// Who wins. Infinite play is a draw.
    pub fn outcome(&mut self, game: Form) -> Result<Outcome> {
        game.outcome(self)
    }

    /// The mean value of a loopfree game, which is a number.
    pub fn mean(&mut self, game: Form) -> Result<Form> {
        let mean = game.value(self).and_then(|value| self.games.mean(value))?;
        Form::number(self, mean)
    }

    /// The temperature of a loopfree game, which is a number.
    pub fn temperature(&mut self, game: Form) -> Result<Form> {
        let temperature = game.value(self).and_then(|value| self.games.temperature(value))?;
        Form::number(self, temperature)
    }

    /// The value under its usual name, in ASCII that the `cgt` language reads back.
    pub fn text(&mut self, game: Form) -> Result<String> {
        let mut page = Page::with_room(Style::Ascii, self.budget().memory_limit() / 2);
        game.write(self, &mut page)?;
        self.budget().reserve(page.text.len() as u64, 2)?;
        Ok(page.text)
    }
}

/// A ruleset that is just a function, and is equal only to itself.
#[derive(Clone)]
struct Moves<P>(Rc<ListMoves<P>>);

type ListMoves<P> = dyn Fn(&P, Player) -> Vec<P>;

impl<P> PartialEq for Moves<P> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<P> Eq for Moves<P> {}

impl<P> Hash for Moves<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).addr().hash(state);
    }
}

impl<P: Clone + Eq + Hash + 'static> Ruleset for Moves<P> {
    type Position = P;

    fn may_loop(&self) -> bool {
        true
    }

    fn moves(&self, _: &mut dyn Host, at: &P, player: Player, options: &mut Vec<P>) -> Result<()> {
        options.extend((self.0)(at, player));
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, _: &P, page: &mut Page) -> Result<()> {
        page.push("<position>");
        Ok(())
    }

    /// Each serves one call of `solve`.
    fn supersedes(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_position_that_comes_back_has_a_loopy_value() {
        let store = &mut Store::default();
        // Left may stop the game, and Right may only wait.
        let moves =
            |&is_live: &bool, player| Vec::from_iter(is_live.then_some(player == Player::Right));
        let game = store.solve(true, moves).unwrap();
        assert_eq!(store.text(game).unwrap(), "over");
        assert_eq!(store.temperature(game).unwrap_err().kind(), ErrorKind::Domain);
    }

    #[test]
    fn a_game_without_end_meets_the_budget() {
        let store = &mut Store::default();
        store.budget().set_step_limit(10_000);
        assert_eq!(store.solve(0, |n, _| vec![n + 1]).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(store.number(1, 0).unwrap_err().kind(), ErrorKind::Domain);
    }
}
