//! The way to a canonical form that a textbook takes (Siegel, II.2 and II.3), one step at a time.
//!
//! Every step keeps the value, so each is tested against the value that the store has already found.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::short::{Game, Games, Options};
use crate::{Player, Result};

pub struct Simplification {
    /// The options, each once and in printing order.
    pub start: [Vec<Game>; 2],
    pub steps: Vec<Step>,
    pub ending: Ending,
    pub value: Game,
}

pub struct Step {
    /// Whose options change.
    pub player: Player,
    pub change: Change,
    /// The options afterwards.
    pub sides: [Vec<Game>; 2],
}

pub enum Change {
    /// Options that are deleted, each with one that stays and is better.
    Dominated(Vec<[Game; 2]>),
    /// The opponent's reply is at least as good for him as the game, so its options replace the option.
    Reversed { option: Game, reply: Game, replacements: Vec<Game> },
    /// The reply is a number with infinitely many options, and `better` dominates them all.
    ReversedOut { option: Game, reply: Game, better: Game },
}

impl Change {
    /// Only a new option can make another one dominated.
    fn adds_options(&self) -> bool {
        matches!(self, Self::Reversed { replacements, .. } if !replacements.is_empty())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The value is the simplest number that is neither ≤ a Left option nor ≥ a Right one.
    Simplicity,
    /// Both players have the same options x + ∗a, x + ∗b, …, and the value is x + ∗mex(a, b, …).
    Mex,
    /// No option is dominated or reversible.
    Canonical,
    /// An option reverses through a nimber, plus a number, whose options are too many to follow.
    Wide { player: Player, option: Game, reply: Game },
    /// There are more steps than were asked for.
    Unfinished,
}

pub fn simplify(
    games: &mut Games,
    sides: [Options; 2],
    most_steps: usize,
) -> Result<Simplification> {
    let value = games.braces(sides.clone())?;
    let start = Player::try_both(|player| in_order(games, sides[player].iter().copied()))?;
    let mut work = Work { games, value, sides: start.clone(), steps: Vec::new() };
    let ending = loop {
        if work.fits_mex_rule() {
            break Ending::Mex;
        }
        let before = work.steps.len();
        if work.steps.last().is_none_or(|step| step.change.adds_options()) {
            Player::try_both(|player| work.delete_dominated(player))?;
        }
        if work.steps.len() == before
            && let Some(ending) = work.bypass_one()?
        {
            break ending;
        }
        if work.steps.len() > most_steps {
            work.steps.truncate(most_steps);
            break Ending::Unfinished;
        }
    };
    Ok(Simplification { start, steps: work.steps, ending, value })
}

fn in_order(games: &mut Games, options: impl IntoIterator<Item = Game>) -> Result<Vec<Game>> {
    let mut options = Vec::from_iter(IndexSet::<Game, FxBuildHasher>::from_iter(options));
    games.sort(&mut options).map(|()| options)
}

struct Work<'a> {
    games: &'a mut Games,
    value: Game,
    sides: [Vec<Game>; 2],
    steps: Vec<Step>,
}

impl Work<'_> {
    fn fits_mex_rule(&self) -> bool {
        let base = |&game: &Game| {
            self.games.as_leaf(game).filter(|leaf| leaf.ups.is_zero()).map(|leaf| &leaf.number)
        };
        let [left, right] = &self.sides;
        let first = left.first().and_then(base);
        left == right && first.is_some() && left.iter().all(|option| base(option) == first)
    }

    fn delete_dominated(&mut self, player: Player) -> Result<()> {
        let mut kept = Options::from_slice(&self.sides[player]);
        self.games.remove_dominated(player, &mut kept)?;
        let mut pairs = Vec::new();
        for option in self.sides[player].clone().into_iter().filter(|it| !kept.contains(it)) {
            pairs.push([option, self.as_good(player, &kept, option)?]);
        }
        if !pairs.is_empty() {
            self.record(player, Change::Dominated(pairs), kept)?;
        }
        Ok(())
    }

    /// One of the options that is at least as good as the game, where theory says that there is one.
    fn as_good(&mut self, player: Player, options: &[Game], game: Game) -> Result<Game> {
        for &option in options {
            if self.games.at_least(player, option, game)? {
                return Ok(option);
            }
        }
        unreachable!("some option is at least as good")
    }

    /// Bypasses a reversible option, or else says how the work ends.
    fn bypass_one(&mut self) -> Result<Option<Ending>> {
        let is_number = self.games.is_number(self.value);
        let mut ending = if is_number { Ending::Simplicity } else { Ending::Canonical };
        for player in Player::BOTH {
            for option in self.sides[player].clone() {
                let Some(reply) = self.reversing_reply(player, option)? else { continue };
                let mut others = self.sides[player].clone();
                others.retain(|&other| other != option);
                let leaf = self.games.as_leaf(reply);
                let is_wide = leaf.is_some_and(|leaf| leaf.is_wide());
                let is_endless = leaf.is_some_and(|it| it.is_number() && !it.number.is_dyadic());
                let change = if !is_wide && !is_endless {
                    let replacements = self.games.options(reply, player)?;
                    let replacements = in_order(self.games, replacements)?;
                    others.extend(&replacements);
                    Change::Reversed { option, reply, replacements }
                } else if is_number {
                    continue;
                } else if is_wide {
                    ending = Ending::Wide { player, option, reply };
                    continue;
                } else {
                    // The game is better than this number, so by number avoidance an option is as good.
                    let better = self.as_good(player, &others, reply)?;
                    Change::ReversedOut { option, reply, better }
                };
                return self.record(player, change, others).map(|()| None);
            }
        }
        Ok(Some(ending))
    }

    /// A number is left alone: if it is reversible, then it is dominated or the game is a number too.
    fn reversing_reply(&mut self, player: Player, option: Game) -> Result<Option<Game>> {
        if self.games.is_number(option) {
            return Ok(None);
        }
        let opponent = player.opponent();
        let replies = self.games.critical_options(option, opponent, [&[self.value], &[]])?;
        for reply in in_order(self.games, replies)? {
            if self.games.at_least(opponent, reply, self.value)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    fn record(
        &mut self,
        player: Player,
        change: Change,
        options: impl IntoIterator<Item = Game>,
    ) -> Result<()> {
        self.games.budget.tick()?;
        self.sides[player] = in_order(self.games, options)?;
        self.steps.push(Step { player, change, sides: self.sides.clone() });
        Ok(())
    }
}
