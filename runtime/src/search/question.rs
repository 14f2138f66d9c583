//! How values and the search take turns.

use super::searcher::Searcher;
use super::worker::Task;
use crate::form::{Aspect, if_finite};
use crate::number::Number;
use crate::ruleset::stack::Traits;
use crate::short::{Game, Games};
use crate::store::budget::within_turn;
use crate::{Cause, Error, Form, Host, Player, Result, loopy};

const FIRST_TURN: u64 = 1 << 14;
/// About what a stored game takes, with its share of the sums and comparisons.
const BYTES_PER_GAME: usize = 256;

/// Who wins a difference G − H. A later question about it goes on from where the last one stopped.
pub struct Question {
    games: [Form; 2],
    goal: Goal,
    /// For G and for H, the summands whose values are not known, and the sum of the others.
    unknown: [Vec<Form>; 2],
    known: [Game; 2],
    /// The steps for the next turn at the values, and those that the search has until then.
    turn: u64,
    credit: u64,
    searcher: Option<Searcher>,
    /// The greatest size of a position whose value was known at the last turn.
    largest_solved: u32,
    is_loopy: bool,
    /// See [`Task::pressure`].
    pressure: u32,
    most_weight: Option<usize>,
}

/// What a question is a way to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Outcome,
    /// A comparison or a stop.
    Order,
    /// The value of an impartial game. The limits on values hold for it.
    Nimber,
    /// A value that may well be too complex to guess. The limits hold here too.
    Guess,
}

impl Question {
    /// A question about one game.
    pub fn new(host: &mut dyn Host, game: Form) -> Result<Self> {
        Self::with(host, [game, Form::ZERO], Goal::Outcome)
    }

    pub(super) fn with(host: &mut dyn Host, games: [Form; 2], goal: Goal) -> Result<Self> {
        let mut summands = |game: Form| {
            if game == Form::ZERO { Ok(Vec::new()) } else { game.summands(host.store()) }
        };
        Ok(Self {
            games,
            goal,
            unknown: [summands(games[0])?, summands(games[1])?],
            known: [Game::ZERO; 2],
            turn: FIRST_TURN,
            credit: 0,
            searcher: None,
            largest_solved: 0,
            is_loopy: false,
            pressure: 0,
            most_weight: None,
        })
    }

    /// Whether the player wins moving first, or `None` if that is left to the theory of loopy games.
    pub fn first_wins(&mut self, host: &mut dyn Host, player: Player) -> Result<Option<bool>> {
        unless_loopy(self.first_wins_beside(host, Game::ZERO, player))
    }

    /// Whether G is at least as good as H for the player, or `None` likewise.
    pub fn is_at_least(
        host: &mut dyn Host,
        player: Player,
        games: [Form; 2],
    ) -> Result<Option<bool>> {
        let wins = Self::with(host, games, Goal::Order)?.first_wins(host, player.opponent())?;
        Ok(wins.map(|wins| !wins))
    }

    /// The value of G, if it has been worked out on the way.
    pub(super) fn value(&self) -> Option<Game> {
        self.unknown[0].is_empty().then_some(self.known[0])
    }

    /// Whether the player wins G − H + `beside`, moving first.
    pub(super) fn first_wins_beside(
        &mut self,
        host: &mut dyn Host,
        beside: Game,
        first: Player,
    ) -> Result<bool> {
        let mut can_search = true;
        loop {
            let mut refusal = None;
            if self.credit == 0 && (self.has_room(host) || !can_search) {
                refusal = self.seek_values(host)?;
            }
            refusal
                .take_if(|_| matches!(self.goal, Goal::Nimber | Goal::Guess))
                .map_or(Ok(()), Err)?;
            let games = &mut host.store().games;
            let (g, h) = (self.known[0], games.subtract(self.known[1], beside)?);
            if self.unknown.iter().all(Vec::is_empty) {
                return Ok(!games.at_least(first, h, g)?);
            }
            let task = Task {
                rest: games.subtract(g, h)?,
                first,
                is_misere: false,
                pressure: self.pressure,
            };
            let mut searcher = self.searcher.take().map_or_else(|| self.new_searcher(host), Ok)?;
            if self.credit == 0 {
                self.credit = self.share(&host.store().games, &searcher, beside)?;
                self.turn = self.turn.saturating_mul(2);
            }
            let (before, credit) = (host.budget().steps_left(), std::mem::take(&mut self.credit));
            let found = searcher.first_wins(host, task, credit);
            self.searcher = Some(searcher);
            // A search fails on a game with infinitely many options, which may still have a value.
            match (if_finite(found)?, refusal) {
                (Some(Some(wins)), _) => {
                    self.credit = credit.saturating_sub(before - host.budget().steps_left());
                    return Ok(wins);
                }
                (Some(None), _) => {}
                (None, None) => can_search = false,
                (None, Some(refusal)) => return Err(refusal),
            }
        }
    }

    fn new_searcher(&mut self, host: &mut dyn Host) -> Result<Searcher> {
        for unknown in self.unknown.iter_mut().filter(|_| self.turn == FIRST_TURN) {
            *unknown = Form::sum_of(host.store(), unknown)?.components_for(host, Aspect::Value)?;
            unknown.retain(|&part| part != Form::ZERO);
        }
        let mut parts = self.unknown[0].clone();
        for part in &self.unknown[1] {
            parts.push(part.negate(host.store())?);
        }
        Searcher::new(host, &parts, false)
    }

    /// The steps that the search deserves after this turn at the values. It is an error if it has no business here.
    fn share(&mut self, games: &Games, searcher: &Searcher, beside: Game) -> Result<u64> {
        let traits = searcher.traits();
        if self.goal == Goal::Guess && traits.iter().any(|it| it.may_loop) {
            return Err(Error::loopy());
        }
        // If twice the work solves much larger positions, as on many strips, then values will soon be done.
        let largest = traits.iter().map(|it| it.largest_solved).max().unwrap_or(0);
        let before = std::mem::replace(&mut self.largest_solved, largest);
        let is_polynomial = before > 0 && largest >= before + (before / 10).max(4);
        let is_rest_simple = self.known.iter().all(|&known| games.as_leaf(known).is_some());
        let sixteenths = match (&traits[..], self.goal) {
            _ if is_polynomial => 1,
            ([only], Goal::Guess) if only.has_margins => 16,
            (_, Goal::Guess) => 8,
            // Each node costs a sum with the other side of the comparison, which may be large.
            (_, Goal::Order) if !is_rest_simple => 8,
            ([only], _) if only.has_margins => 2048,
            ([only], _) if only.has_sizes => 128,
            (all, _) if all.iter().all(|it| it.has_sizes) => 16,
            (all, _) => share_by_cost(searcher.steps, all),
        };
        // A large nimber needs options with all the smaller ones, and then a search saves little.
        let halvings =
            games.as_nimber(beside).and_then(Number::to_i64).map_or(0, |size| (size / 2).min(5));
        let sixteenths = (sixteenths >> halvings).max(1);
        // A step of the search takes time in proportion to the number of parts.
        Ok((self.turn / 16).saturating_mul(sixteenths) / (1 + traits.len() as u64 / 64))
    }

    /// Whether there is memory for more values.
    fn has_room(&mut self, host: &mut dyn Host) -> bool {
        if let Some(searcher) = self.searcher.as_ref().filter(|_| self.goal != Goal::Guess) {
            let table = searcher.traits().iter().map(|it| it.weight).max().unwrap_or(0);
            let weight = table.saturating_add(host.store().count().saturating_mul(BYTES_PER_GAME));
            let limit = host.budget().memory_limit();
            let most = self.most_weight.get_or_insert(weight.saturating_add(limit / 6));
            if weight > *most || host.budget().is_crowded() {
                *most = weight.saturating_add(limit / 32);
                (self.pressure, self.searcher) = (self.pressure + 1, None);
            }
        }
        self.pressure == 0
    }

    /// Takes a turn at the unknown values. One that is past a limit is left to the search, and its error is
    /// the result. Once a part is found to be loopy, the turn goes to retrograde analysis.
    fn seek_values(&mut self, host: &mut dyn Host) -> Result<Option<Error>> {
        // Half is shared out equally. The rest is pooled, since one part may solve all the others on its way.
        let (mut pool, mut refusal) = (self.turn / 2, None);
        let share = pool / self.unknown.iter().map(Vec::len).sum::<usize>().max(1) as u64;
        for (unknown, known) in self.unknown.iter_mut().zip(&mut self.known) {
            for index in (0..unknown.len()).rev() {
                let before = host.budget().steps_left();
                let total = within_turn(host, share + pool, |host| {
                    let value = unknown[index].value(host)?;
                    host.store().games.add(*known, value)
                });
                pool = pool.saturating_sub(before.saturating_sub(host.budget().steps_left()));
                match total {
                    Ok(Some(total)) => {
                        (*known, self.searcher, _) = (total, None, unknown.remove(index))
                    }
                    Ok(None) => {}
                    Err(error) if error.is_too_large() => refusal = Some(error),
                    Err(error) if error.cause() == Cause::Loopy && self.goal == Goal::Outcome => {
                        self.is_loopy = true
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        if self.is_loopy
            && within_turn(host, self.turn / 8, |host| loopy::outcome(host, self.games[0]))?
                .is_some()
        {
            return Err(Error::loopy());
        }
        Ok(refusal)
    }
}

/// The share of the search in sixteenths, for rules that give it no help. Its own work for an option is small beside
/// that of costly rules, whose results it keeps, and large beside that of cheap ones.
fn share_by_cost(steps: u64, traits: &[Traits]) -> u64 {
    let options: u64 = traits.iter().map(|it| it.options).sum();
    steps.checked_div(options).map_or(2, |cost| (cost / 2).clamp(1, 128))
}

pub(super) fn unless_loopy<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.cause() == Cause::Loopy => Ok(None),
        result => result.map(Some),
    }
}
