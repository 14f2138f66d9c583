//! Positions and moves by number, for a front end that keeps the course of a match or a tree itself.

use cgt_runtime::strategy::{Convention, EFFORT, LAST_INDEX, Menu, Move, Place, Sum, attempt};
use cgt_runtime::{Form, Player};
use serde_json::{Value as Json, json};

use super::{best_move, board, playable, starting_position, view};
use crate::diagnostic::Diagnostic;
use crate::output::explain::words;
use crate::session::Session;
use crate::vm::{Machine, Result};

/// The steps for one comparison, or one value, in a tree.
const GLANCE: u64 = 2_000_000;

#[derive(Default)]
pub struct Arena {
    positions: Vec<Sum>,
    /// Each with the number of its position.
    moves: Vec<(usize, Move)>,
}

impl Arena {
    pub fn start(&mut self, session: &mut Session, code: &str, is_misere: bool) -> Result<Json> {
        let sum = starting_position(session, code, is_misere)?;
        self.position(session.machine(), sum)
    }

    /// The position after a move.
    pub fn make(&mut self, machine: &mut Machine, number: usize) -> Result<Json> {
        let (from, choice) = self.moves.get(number).ok_or_else(forgotten)?;
        let after = self.positions[*from].after(machine, choice)?;
        let after = playable(machine, &after)?;
        self.position(machine, after)
    }

    fn position(&mut self, machine: &mut Machine, sum: Sum) -> Result<Json> {
        let parts = sum.0.iter().map(|&part| board::part(machine, part, true));
        let parts = parts.collect::<cgt_runtime::Result<Vec<_>>>()?;
        let is_misere = sum.1 == Convention::Misere;
        self.positions.push(sum);
        Ok(json!({"id": self.positions.len() - 1, "parts": parts, "isMisere": is_misere}))
    }

    fn sum(&self, position: usize) -> Result<Sum> {
        self.positions.get(position).cloned().ok_or_else(forgotten)
    }

    /// The first `count` moves, with this index in any series.
    pub fn moves(
        &mut self,
        machine: &mut Machine,
        position: usize,
        player: Player,
        index: usize,
        count: usize,
    ) -> Result<Json> {
        let mut menu = Menu::new(machine, &self.sum(position)?, player, index.min(LAST_INDEX))?;
        let mut moves = Vec::new();
        while moves.len() < count
            && let Some(choice) = menu.get(machine, moves.len())?
        {
            moves.push(self.describe(machine, position, choice)?);
        }
        Ok(json!({
            "hasMore": menu.count() != Some((moves.len() as i64).into()),
            "moves": moves,
            "index": menu.places().filter_map(Place::chosen_index).min(),
        }))
    }

    fn describe(&mut self, machine: &mut Machine, position: usize, choice: Move) -> Result<Json> {
        let described = json!({
            "id": self.moves.len(),
            "part": choice.place.part,
            "words": view::movement(machine, &self.positions[position], &choice)?,
            "option": board::part(machine, choice.option, false)?,
        });
        self.moves.push((position, choice));
        Ok(described)
    }

    pub fn advice(
        &mut self,
        machine: &mut Machine,
        position: usize,
        player: Player,
    ) -> Result<Json> {
        let advice = best_move(machine, &self.sum(position)?, player, EFFORT)?;
        Ok(json!({
            "prospects": view::prospects(&advice, player),
            "doubt": advice.doubt.as_ref().map(words::doubt),
            "move": advice.choice.map(|choice| self.describe(machine, position, choice)).transpose()?,
        }))
    }

    /// Who wins when the player starts: a player, `"draw"`, or null if that is not known.
    pub fn winner(&self, machine: &mut Machine, position: usize, first: Player) -> Result<Json> {
        winner(machine, &self.sum(position)?, first)
    }

    /// The same after each of these moves of the player's.
    pub fn winners(&self, machine: &mut Machine, moves: &[usize], player: Player) -> Result<Json> {
        self.afters(machine, moves)?
            .iter()
            .map(|sum| winner(machine, sum, player.opponent()))
            .collect()
    }

    fn afters(&self, machine: &mut Machine, moves: &[usize]) -> Result<Vec<Sum>> {
        let after = |&number: &usize| {
            let (from, choice) = self.moves.get(number).ok_or_else(forgotten)?;
            Ok(self.positions[*from].after(machine, choice)?)
        };
        moves.iter().map(after).collect()
    }

    /// For each of the player's moves from a position: the value that it leaves, a move that dominates
    /// it, and a reply that reverses it. Both notions are for loopfree games.
    pub fn judge(
        &self,
        machine: &mut Machine,
        position: usize,
        moves: &[usize],
        player: Player,
    ) -> Result<Json> {
        let whole = value(machine, &self.sum(position)?)?;
        let afters = self.afters(machine, moves)?;
        let values = afters.iter().map(|sum| value(machine, sum)).collect::<Result<Vec<_>>>()?;
        let mut verdicts = Vec::new();
        for (place, (after, own)) in afters.iter().zip(&values).enumerate() {
            let (Some(own), Some(whole)) = (*own, whole) else {
                verdicts.push(
                    json!({"value": own.map(|own| words::form_text(machine, own)).transpose()?}),
                );
                continue;
            };
            // Of equal options, the first is kept.
            let mut better = None;
            for (other, &rival) in values.iter().enumerate() {
                if let Some(rival) = rival.filter(|&rival| rival != own || other < place)
                    && rival.is_at_least(machine, player, own)?
                {
                    better = Some(words::form_text(machine, rival)?);
                    break;
                }
            }
            let reply = reversing(machine, after, player.opponent(), whole)?;
            let reply = reply.map(|reply| words::form_text(machine, reply)).transpose()?;
            verdicts.push(json!({"value": words::form_text(machine, own)?, "dominatedBy": better, "reversesThrough": reply}));
        }
        Ok(verdicts.into())
    }
}

/// The value of a reply that is at least as good for the replier as the game was.
fn reversing(
    machine: &mut Machine,
    option: &Sum,
    replier: Player,
    game: Form,
) -> Result<Option<Form>> {
    let found = attempt(machine, GLANCE, |machine| {
        let mut menu = Menu::new(machine, option, replier, 0)?;
        for number in 0..LAST_INDEX {
            let Some(reply) = menu.get(machine, number)? else { break };
            let reply = Form::from(option.after(machine, &reply)?.form(machine)?.value(machine)?);
            if reply.is_at_least(machine, replier, game)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    });
    Ok(found?.ok().flatten())
}

/// The value in normal play, if the game is loopfree and that comes quickly.
fn value(machine: &mut Machine, sum: &Sum) -> Result<Option<Form>> {
    if sum.1 == Convention::Misere {
        return Ok(None);
    }
    let value = attempt(machine, GLANCE, |machine| sum.form(machine)?.value_unless_loopy(machine))?;
    Ok(value.ok().flatten().map(Form::from))
}

fn winner(machine: &mut Machine, sum: &Sum, first: Player) -> Result<Json> {
    let winner = attempt(machine, EFFORT, |machine| sum.winner(machine, first))?.ok();
    Ok(winner.map(|winner| winner.map_or("draw".into(), |it| it.to_string())).into())
}

fn forgotten() -> Diagnostic {
    Diagnostic::unplaced("this position was lost when the engine stopped; start again")
}
