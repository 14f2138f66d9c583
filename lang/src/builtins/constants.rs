//! The names of players and outcomes, and `omega`.

use cgt_runtime::number::Number;
use cgt_runtime::{Outcome, Player};

use crate::value::Value;

pub struct Constant {
    pub topic: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    meaning: Meaning,
}

enum Meaning {
    Player(Player),
    Outcome(Outcome),
    Omega,
}

pub const CONSTANTS: &[Constant] = &[
    Constant {
        topic: "Named values",
        name: "omega",
        about: "The first infinite ordinal, {0, 1, 2, ... |}. It may be typed as `ω`.",
        example: "{omega |} # => omega+1",
        meaning: Meaning::Omega,
    },
    player(
        Player::Left,
        "Left",
        "The player who likes positive games.",
        "options({1|0}, Left) # => [1]",
    ),
    player(
        Player::Right,
        "Right",
        "The player who likes negative games.",
        "options({1|0}, Right) # => [0]",
    ),
    outcome(Outcome::L, "L", "Left wins, whoever starts.", "outcome(1) # => L"),
    outcome(Outcome::R, "R", "Right wins, whoever starts.", "outcome(-1) # => R"),
    outcome(Outcome::N, "N", "The next player wins.", "outcome(*) # => N"),
    outcome(Outcome::P, "P", "The previous player wins.", "outcome(0) # => P"),
    outcome(Outcome::D, "D", "A draw, whoever starts.", "outcome(dud) # => D"),
    outcome(
        Outcome::NHat,
        "NHat",
        "Left wins going first; otherwise a draw.",
        "outcome({0|dud}) # => NHat",
    ),
    outcome(
        Outcome::PHat,
        "PHat",
        "Left wins going second; otherwise a draw.",
        "outcome({dud|on}) # => PHat",
    ),
    outcome(
        Outcome::NCheck,
        "NCheck",
        "Right wins going first; otherwise a draw.",
        "outcome({dud|0}) # => NCheck",
    ),
    outcome(
        Outcome::PCheck,
        "PCheck",
        "Right wins going second; otherwise a draw.",
        "outcome({off|dud}) # => PCheck",
    ),
];

type Text = &'static str;

const fn player(player: Player, name: Text, about: Text, example: Text) -> Constant {
    Constant {
        topic: "Players and outcomes",
        name,
        about,
        example,
        meaning: Meaning::Player(player),
    }
}

const fn outcome(outcome: Outcome, name: Text, about: Text, example: Text) -> Constant {
    Constant {
        topic: "Players and outcomes",
        name,
        about,
        example,
        meaning: Meaning::Outcome(outcome),
    }
}

impl Constant {
    pub fn value(&self) -> Value {
        match self.meaning {
            Meaning::Player(player) => Value::from(player),
            Meaning::Outcome(outcome) => Value::outcome(outcome, None),
            Meaning::Omega => Number::omega().into(),
        }
    }
}
