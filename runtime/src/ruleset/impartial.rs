//! The impartial version of a game, in which either player may make any move of either player.

use super::clicks::{Ways, ways};
use super::{AnyPosition, Ruleset, data, position};
use crate::form::{Diagram, Shape};
use crate::short::{Game, Page};
use crate::{Form, Host, Player, Result, Store};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Impartial;

pub fn impartial_version(store: &mut Store, game: Form) -> Result<Form> {
    game.require_finished(store)?;
    let game = original(store, game.resolved(store));
    position(store, &Impartial, game)
}

/// The game of which this is the impartial version, or else the game itself.
pub fn original(store: &Store, game: Form) -> Form {
    data::<Impartial>(store, game).map_or(game, |(_, original)| original)
}

impl Ruleset for Impartial {
    type Position = Form;

    fn may_loop(&self) -> bool {
        true
    }

    fn moves(
        &self,
        host: &mut dyn Host,
        game: &Form,
        _: Player,
        options: &mut Vec<Form>,
    ) -> Result<()> {
        options.extend(Player::try_both(|player| game.moves(host, player))?.into_iter().flatten());
        Ok(())
    }

    fn write(&self, host: &mut dyn Host, game: &Form, page: &mut Page) -> Result<()> {
        page.push("impartial_version(");
        game.write_form(host, page)?;
        page.push(")");
        Ok(())
    }

    fn diagram(&self, host: &mut dyn Host, game: &Form) -> Result<Option<Diagram>> {
        game.diagram(host)
    }

    fn clicks(
        &self,
        host: &mut dyn Host,
        game: &Form,
        _: Player,
        options: &[Form],
    ) -> Result<Option<Ways>> {
        let both = Player::try_both(|player| ways(host, *game, player))?;
        let place = |(option, clicks)| Some((options.iter().position(|&it| it == option)?, clicks));
        Ok(Some(both.into_iter().flatten().filter_map(place).collect()))
    }

    fn is_impartial(&self, _: &Form) -> bool {
        true
    }

    fn split(&self, host: &mut dyn Host, game: &Form, parts: &mut Vec<Form>) -> Result<()> {
        game.components(host).map(|components| parts.extend(components))
    }

    /// A game and its negative have the same impartial version.
    fn key(&self, host: &mut dyn Host, part: Form) -> Result<(Form, Player)> {
        match part.shape(host.store()) {
            Shape::Negative(game) => Ok((game, Player::Left)),
            _ => Ok((part, Player::Left)),
        }
    }

    /// A position is played by its own rules, and none of its followers is stored. Only a loopy one is played here.
    fn shortcut(&self, host: &mut dyn Host, key: &Form) -> Result<Option<Game>> {
        let position = key.request::<dyn AnyPosition>(host.store());
        position.map_or(Ok(None), |position| position.value_of_version(host, true))
    }
}
