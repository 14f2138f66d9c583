//! The options, outcome and birthday of a game, and its text.

use std::cell::RefCell;

use cgt_runtime::Outcome;
use cgt_runtime::infinite::limits::Explained;
use cgt_runtime::infinite::series::{Series, Summation, Turn};
use cgt_runtime::ruleset::candidate_options;
use cgt_runtime::theorem::{Question, unless_hopeless};
use indexmap::IndexSet;

use super::prelude::*;
use crate::notation;
use crate::resolve::{Given, resolve_closed};
use crate::source::NOTATION;

#[builtins("Games")]
impl Builtins {
    /// Who wins with best play: `L`, `R`, `N` (the next player) or `P` (the previous one). A loopy
    /// game may be drawn instead (`D`, `NHat`, `PHat`, `NCheck` or `PCheck`), unless
    /// `infinite_play` names a player who wins it. With `first`, it says only who wins when that player
    /// starts, as `L`, `R` or `D`, which can be far quicker. A scoring game is won by whoever ends ahead, and a tie is a draw.
    /// Other words: outcome_class, winner, who_wins, wins, is_win, is_winning, is_losing, is_p_position, is_n_position, solve.
    ///
    /// map([1, -1, *, 0], outcome) # => [L, R, N, P]
    /// outcome(dud, infinite_play = Right) # => R
    /// outcome(domineering(6, 6), first = Right) # => R
    fn outcome(
        machine: &mut Machine,
        g: Form,
        infinite_play: Option<Player>,
        first: Option<Player>,
    ) -> Result<Outcome> {
        if infinite_play.is_some() {
            g.require_last_move(machine.store())?;
        }
        let outcome = match first {
            Some(first) => Outcome::from_winners([g.winner(machine, first)?; 2]),
            None => g.outcome(machine)?,
        };
        Ok(infinite_play.map_or(outcome, |winner| outcome.with_draws_for(winner)))
    }

    /// The other player.
    ///
    /// opponent(Left) # => Right
    fn opponent(player: Player) -> Value {
        Value::from(player.opponent())
    }

    /// The player's options in the form of `g`. With no player, Left's and then Right's, each once.
    /// Other words: moves, legal_moves, children, successors.
    ///
    /// options({1, * | *, -1}, Right) # => [-1, *]
    /// options({1 | 0}) # => [1, 0]
    fn options(machine: &mut Machine, g: Form, player: Option<Player>) -> Result<Value> {
        if let Some(player) = player {
            return options(machine, g, player);
        }
        let sides = Player::try_both(|player| g.legal_options(machine, player))?;
        list(machine, sides.into_iter().flatten().collect::<IndexSet<_>>())
    }

    /// Left's options in the form of `g`, dominated ones included. If they are infinitely many,
    /// they are a lazy sequence.
    ///
    /// len(left_options({0, 1 |})) # => 2
    /// take(left_options(omega), 3) # => [0, 1, 2]
    fn left_options(machine: &mut Machine, g: Form) -> Result<Value> {
        options(machine, g, Player::Left)
    }

    /// Right's options in the form of `g`, dominated ones included.
    ///
    /// right_options(3/4) # => [1]
    fn right_options(machine: &mut Machine, g: Form) -> Result<Value> {
        options(machine, g, Player::Right)
    }

    /// The options from which the player wins, with the opponent to move. In a series, where she
    /// chooses an index, it is a lazy sequence of those that are proved to win. An impartial game needs no player.
    /// Other words: best_move, winning_move, strategy, optimal_move.
    ///
    /// winning_moves({0, * | 1}, Left) # => [0]
    /// winning_moves(*2 + *3 + *4) # => [*2 + *3 + *]
    fn winning_moves(
        machine: &mut Machine,
        g: Arg<Form>,
        player: Option<Player>,
        infinite_play: Option<Player>,
    ) -> Result<Value> {
        let g = g.played(machine)?;
        let player = mover(machine, &g, player)?;
        if g.has_payoff(machine.store()) {
            infinite_play.map_or(Ok(()), |_| g.require_last_move(machine.store()))?;
            super::scores::require_turn(machine, &g, player)?;
            return moves_won_by(machine, g, player, None, Some(player)).into_value(machine);
        }
        let is_ordinary = Turn::of(machine.store(), *g, player).is_some();
        let is_series = is_ordinary || Turn::require_ordinary(machine.store(), *g).is_err();
        if is_series && g.is_endless(machine, player)? {
            return winning_choices(machine, *g, player);
        }
        if let Some(moves) =
            super::theorems::proved_winning_moves(machine, &g, player, Question::Normal)?
        {
            return Ok(moves);
        }
        moves_won_by(machine, g, player, infinite_play, Some(player)).into_value(machine)
    }

    /// The options from which best play goes on for ever, with the opponent to move.
    ///
    /// drawing_moves({-1, dud | 0}, Left) # => [dud]
    fn drawing_moves(
        machine: &mut Machine,
        g: Arg<Form>,
        player: Option<Player>,
    ) -> Result<Vec<Value>> {
        let g = g.played(machine)?;
        let player = mover(machine, &g, player)?;
        moves_won_by(machine, g, player, None, None)
    }

    /// The game and every form that can be reached from it, nearest first.
    /// Other words: subpositions, positions.
    ///
    /// followers(^) # => [^, 0, *]
    fn followers(machine: &mut Machine, g: Form) -> Result<Value> {
        let followers = g.followers(machine)?;
        list(machine, followers)
    }

    /// The simplest form with the value of `g`: no option is dominated or reversible.
    /// Other words: canonical_form, simplify, simplified, simplest_form, value, game_value, eval, evaluate.
    ///
    /// [{*|*} === 0, canonical({*|*}) === 0] # => [false, true]
    fn canonical(machine: &mut Machine, g: OrTerm<Form>) -> Result<Value> {
        match g {
            OrTerm::Plain(game) => game.canonical(machine).into_value(machine),
            OrTerm::Term(term) => match machine.term(&term) {
                Ok(term) => term
                    .canonical(machine)
                    .map_err(Into::into)
                    .and_then(|it| machine.term_value(it)),
                // The index runs over ordinals.
                Err(_) => machine.add(&term, &Value::Int(0)),
            },
        }
    }

    /// The form of `g` as text. Printing shows only its value.
    ///
    /// form({* | *}) # => "{*|*}"
    fn form(machine: &mut Machine, g: Arg<Value>) -> Result<String> {
        if !g.is_iterable() {
            g.to::<Form>(machine)?;
        }
        machine.form_text(&g)
    }

    /// Reads a game in the notation that books and other tools print, LaTeX included. There, things
    /// side by side are added.
    /// Other words: from_string, from_latex, read_game.
    ///
    /// parse("2*3") == 2 + *3 # => true
    fn parse(machine: &mut Machine, text: Arg<Text>) -> Result<Value> {
        parsed(machine, &text).map_err(|error| machine.files_read.locate(error, &text))
    }

    /// The day on which the value of `g` is born: the height of its canonical form.
    /// Other words: day, born, height, depth.
    ///
    /// map([0, *, ^, 3/8, {*|*}], birthday) # => [0, 1, 2, 4, 0]
    fn birthday(games: &mut Games, g: Game) -> Result<Number> {
        Ok(games.birthday(g)?)
    }

    /// The height of the game tree of the form of `g`.
    ///
    /// formal_birthday({*|*}) # => 2
    fn formal_birthday(machine: &mut Machine, g: Form) -> Result<Number> {
        Ok(g.formal_birthday(machine)?)
    }

    /// The number of moves in the game tree of the form of `g`, with nothing shared.
    ///
    /// tree_size(*2) # => 8
    fn tree_size(machine: &mut Machine, g: Form) -> Result<Number> {
        Ok(g.tree_size(machine)?)
    }

    /// Every value born by the day, which is at most 3.
    /// Other words: born_on, games_by_day.
    ///
    /// [len(born_by(n)) for n in 0..2] # => [1, 4, 22]
    fn born_by(games: &mut Games, day: usize) -> Result<Vec<Game>> {
        Ok(games.born_by(day as u64)?)
    }
}

pub fn moves_won_by(
    machine: &mut Machine,
    game: Arg<Form>,
    mover: Player,
    infinite_play: Option<Player>,
    winner: Option<Player>,
) -> Result<Vec<Value>> {
    let mut moves = Vec::new();
    for option in candidate_options(machine, *game, mover, false)? {
        if option.winner(machine, mover.opponent())?.or(infinite_play) == winner {
            moves.push(machine.move_in_sum(option)?);
        }
    }
    Ok(moves)
}

fn winning_choices(machine: &mut Machine, game: Form, player: Player) -> Result<Value> {
    let wins = |machine: &mut Machine, game: Form, player| match game.is_at_least(
        machine,
        player,
        Form::ZERO,
    ) {
        Err(error) if error.kind() == cgt_runtime::ErrorKind::Undecided => Ok(false),
        verdict => Ok(verdict?),
    };
    if wins(machine, game, player.opponent())? {
        return Ok(Value::list(Vec::new()));
    }
    let series = game.unsigned(machine.store()).0.downcast::<Series>(machine.store());
    let is_series = series.is_some_and(|it| it.summation == Summation::Ordinary);
    let indices = Sequence::new(machine, Kind::Range { start: Value::Int(0), end: None })?;
    let moves =
        option_by_rounds(game, player, move |machine, option| wins(machine, option, player));
    let moves = Sequence::new(machine, Kind::Map(indices, moves))?;
    // In an ordinary sum a larger first index is never worse, so one winning move makes infinitely many.
    if is_series && machine.item_at(&moves, &Value::Int(0))?.is_some() {
        return Ok(moves);
    }
    Sequence::new(machine, Kind::Filter(moves, Function::rust(|_, _| Ok(true.into()))))
}

fn options(machine: &mut Machine, game: Form, player: Player) -> Result<Value> {
    let game = if game.downcast::<Explained>(machine.store()).is_some() {
        game.plain(machine)?
    } else {
        game
    };
    let count = game.option_count(machine.store(), player)?.filter(|count| !count.is_integer());
    let (end, option) = match count {
        Some(count) => (Some(count.into()), option_by_index(game, player)),
        None if !game.has_payoff(machine.store()) && game.is_endless(machine, player)? => {
            (None, option_by_rounds(game, player, |_, _| Ok(true)))
        }
        None => return game.legal_options(machine, player).into_value(machine),
    };
    let indices = Sequence::new(machine, Kind::Range { start: Value::Int(0), end })?;
    Sequence::new(machine, Kind::Map(indices, option))
}

fn option_by_index(game: Form, player: Player) -> Value {
    Function::rust(move |machine, index| {
        let index = machine.ordinal(&index)?;
        game.option_at(machine.store(), player, &index).into_value(machine)
    })
}

/// How many rounds in a row may have no option that is kept.
const BARREN_ROUNDS: usize = 64;

/// The function from an index to an option that is kept, which takes as many rounds of options as it needs.
fn option_by_rounds(
    game: Form,
    player: Player,
    keeps: impl Fn(&mut Machine, Form) -> Result<bool> + 'static,
) -> Value {
    let listed = RefCell::new((0, Vec::new()));
    Function::rust(move |machine, index| {
        let index = usize::try_from(machine.natural(&index)?).unwrap_or(usize::MAX);
        let mut barren = 0;
        loop {
            if let Some(&option) = listed.borrow().1.get(index) {
                return Ok(machine.game(option));
            }
            let (round, mut kept) = (listed.borrow().0, Vec::new());
            let options = game.options_in_round(machine, player, round)?;
            for &option in &options {
                kept.extend(keeps(machine, option)?.then_some(option));
            }
            barren = if kept.is_empty() { barren + usize::from(!options.is_empty()) } else { 0 };
            if barren == BARREN_ROUNDS {
                let why = format!(
                    "no move with one of the next {BARREN_ROUNDS} indices is proved to win"
                );
                return Err(cgt_runtime::Error::undecided(why).into());
            }
            let (rounds, known) = &mut *listed.borrow_mut();
            kept.into_iter().try_for_each(|option| machine.push(known, option))?;
            *rounds += 1;
        }
    })
}

/// The player who is to move. An impartial game needs none, as both have the same moves.
pub fn mover(machine: &mut Machine, game: &Arg<Form>, player: Option<Player>) -> Result<Player> {
    match player {
        Some(player) => Ok(player),
        None if game.has_payoff(machine.store()) => Err(game
            .error("in a game with a score or a goal, the player has to be named")
            .with_help("add `Left` or `Right` after the game")),
        None if game.blame(is_impartial(machine, **game))? => Ok(Player::Left),
        None => Err(game
            .error("this game is partizan, so the argument `player` is missing")
            .with_help("add `Left` or `Right` after the game")),
    }
}

/// Rules that tell the players apart may still give them the same moves, but only play can show it.
pub fn is_impartial(machine: &mut Machine, game: Form) -> cgt_runtime::Result<bool> {
    let error = || {
        cgt_runtime::Error::undecided("the rules take a player, so the game may be partizan")
            .with_note("`outcome` needs no player, and `winning_moves` takes one")
    };
    match game.is_impartial_by_rules(machine.store()) {
        true => Ok(true),
        false => unless_hopeless(machine, game, |host| game.is_impartial(host), error),
    }
}

fn parsed(machine: &mut Machine, text: &Arg<Text>) -> Result<Value> {
    let located = |error| notation::locate(&error, text);
    let source = notation::has_dots(text).then(|| machine.sources.add(NOTATION, None, text));
    let expr = text.blame(
        notation::read(text, source.unwrap_or_default(), machine.budget()).map_err(located),
    )?;
    let node =
        text.blame(resolve_closed(&expr.into(), machine, Given::default(), &[]).map_err(located))?;
    // The error's places are in the text, which is no source.
    text.blame(machine.run(&node).map_err(|error| {
        let mut unplaced = Diagnostic::unplaced(&error.message).of_kind(error.kind);
        unplaced.help.clone_from(&error.help);
        error.notes.iter().fold(unplaced, Diagnostic::with_note)
    }))
}
