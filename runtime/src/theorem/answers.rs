//! Answers for positions that are too large to play.
//!
//! Whether play or a theorem is quicker cannot be told beforehand, so they take turns. Play goes first, and has nearly all the
//! time unless it looks hopeless.

use num_bigint::{BigInt, BigUint};

use super::discovery::Theorem;
use super::position::{FIRST_TURN, HUGE_BITS, Position, few_summands, is_hopeless, unless_costly};
use super::rules::Question;
use crate::automatic::{EFFORT, UNITS_PER_STEP, Work};
use crate::store::budget::within_steps;
use crate::{Error, Form, Host, Outcome, Player, Result};

/// The steps that hopeless play gets when there is no theorem.
const LAST_TURN: u64 = 1 << 22;

/// Who wins, by `play` or by a theorem. `read` takes what is wanted from the outcome.
pub fn outcome<T>(
    host: &mut dyn Host,
    game: Form,
    question: Question,
    play: impl FnMut(&mut dyn Host) -> Result<T>,
    read: impl Fn(Outcome) -> T,
) -> Result<T> {
    let position = Position::of(host.store(), game)?;
    if question == Question::Normal
        && position.is_none()
        && let Some(sum) = with_nimbers(host, game)?
    {
        return sum.outcome(host).map(read);
    }
    take_turns(host, game, position, question, play, |_, theorem, heaps| {
        let winner = |first: Player| {
            Some(if theorem.lost[first].contains(heaps) { first.opponent() } else { first })
        };
        Ok(read(Outcome::from_winners(Player::BOTH.map(winner))))
    })
}

/// The Grundy value of an impartial game, by `play` or by a theorem.
pub fn grundy<T>(
    host: &mut dyn Host,
    game: Form,
    play: impl FnMut(&mut dyn Host) -> Result<T>,
    read: impl Fn(&mut dyn Host, BigInt) -> Result<T>,
) -> Result<T> {
    let position = Position::of(host.store(), game)?;
    take_turns(host, game, position, Question::Grundy, play, |host, theorem, heaps| {
        let value = theorem.grundy(heaps, &Work::new(host.budget(), EFFORT))?;
        read(host, value)
    })
}

fn take_turns<T>(
    host: &mut dyn Host,
    game: Form,
    position: Option<Position>,
    question: Question,
    mut play: impl FnMut(&mut dyn Host) -> Result<T>,
    read: impl Fn(&mut dyn Host, &Theorem, &[BigUint]) -> Result<T>,
) -> Result<T> {
    let Some(position) = position.filter(|it| !it.is_small()) else {
        return play(host);
    };
    if position.parts.iter().all(|it| it.0.is_read())
        && let Ok(Some(theorem)) = position.known_theorem(host, question)
    {
        return read(host, &theorem, &position.heaps());
    }
    let (mut turn, mut steps, mut is_beyond_play) = (FIRST_TURN, FIRST_TURN, None);
    let obstacle = loop {
        if let Some(answer) = unless_costly(host, steps, &mut play)? {
            return Ok(answer);
        }
        let is_beyond_play = match is_beyond_play {
            Some(known) => known,
            None => *is_beyond_play.insert(position.is_beyond_play(host, game)?),
        };
        let effort = if is_beyond_play { 1024 * turn } else { turn }.min(EFFORT);
        // Reading the rules is work too, and its effort is not counted otherwise.
        let allowance = if effort == EFFORT { u64::MAX } else { 4 * effort / UNITS_PER_STEP };
        let found = within_steps(host, allowance, |host| {
            position.rules(host).map(|_| position.theorem(host, question, effort))
        });
        match found {
            Ok(Some(Ok(theorem))) => return read(host, &theorem, &position.heaps()),
            Ok(Some(Err(error))) if effort == EFFORT => break error,
            Err(unread) => break unread,
            _ => turn *= 4,
        }
        // A table may still be quick where play looks hopeless, so it gets about as long as the theorem has had.
        steps = if position.has_heap_above(HUGE_BITS) { turn } else { turn.max(effort / 16) };
    };
    // It may be that the budget has run out.
    host.budget().tick()?;
    unless_hopeless(host, game, play, || obstacle)
}

/// The result of play, which is soon given up if that is hopeless. The error says why there is no theorem.
pub fn unless_hopeless<T>(
    host: &mut dyn Host,
    game: Form,
    play: impl FnOnce(&mut dyn Host) -> Result<T>,
    error: impl FnOnce() -> Error,
) -> Result<T> {
    if !is_hopeless(host, game)? {
        return play(host);
    }
    unless_costly(host, LAST_TURN, play)?
        .ok_or_else(|| error().with_note("the position is too large to play"))
}

/// An equal sum, if the game has a hopeless part beside one that is not played on heaps. Each such part gives way to its nimber.
fn with_nimbers(host: &mut dyn Host, game: Form) -> Result<Option<Form>> {
    let Some(mut parts) = few_summands(host.store(), game)?.filter(|it| it.len() > 1) else {
        return Ok(None);
    };
    let old = parts.clone();
    for part in &mut parts {
        if is_hopeless(host, *part)? {
            let error = || {
                Error::undecided("no theorem adds a partizan game on heaps to another kind of game")
            };
            *part = match part.searched_nimber(host)? {
                Some(nimber) => nimber.into(),
                None => unless_hopeless(host, *part, |host| part.canonical(host), error)?,
            };
        }
    }
    (parts != old).then(|| Form::sum_of(host.store(), &parts)).transpose()
}

/// Whether the first game is at least as good for the player as the second, if one is hopeless and a theorem says so.
/// That shows too that they are loopfree.
pub fn is_at_least(host: &mut dyn Host, player: Player, [g, h]: [Form; 2]) -> Result<Option<bool>> {
    if !is_hopeless(host, g)? && !is_hopeless(host, h)? {
        return Ok(None);
    }
    let negative = h.negate(host.store())?;
    let difference = Form::sum_of(host.store(), &[g, negative])?;
    let position @ Some(_) = Position::of(host.store(), difference)? else { return Ok(None) };
    let play = |host: &mut dyn Host| {
        [g, h].into_iter().try_for_each(|it| it.value_unless_loopy(host).map(drop)).map(|()| None)
    };
    take_turns(host, difference, position, Question::Normal, play, |_, theorem, heaps| {
        Ok(Some(theorem.lost[player.opponent()].contains(heaps)))
    })
}
