//! What a rule has established about a series, in a form that can be shown.

use std::rc::Rc;

use super::NormalForm;
use super::truncate::Periodic;
use crate::form::Lazy;
use crate::infinite::real::Real;
use crate::infinite::term::rational;
use crate::number::{Number, Style};
use crate::short::{Game, Page};
use crate::store::error::if_decided;
use crate::{Host, Player, Result};

pub struct Proof {
    pub rule: &'static str,
    pub source: Source,
    /// The facts that met the hypotheses.
    pub facts: Vec<String>,
    pub conclusion: Conclusion,
    /// The player whose moves in the sum lead only from prefix to prefix of its value.
    pub(super) is_number_for: Option<Player>,
}

pub enum Conclusion {
    Value(Game),
    /// A number that is not known exactly.
    Real(Real),
    /// A number that is known term by term.
    NormalForm(Rc<NormalForm>),
    /// The sum is at least as good for the player as the bound, and perhaps strictly better.
    Bound {
        player: Player,
        bound: Game,
        is_strict: bool,
    },
    /// The sum compares with each short game as a long enough truncation does.
    Cutoff(Rc<Periodic>),
}

/// Where a rule is proved.
#[derive(Clone, Copy)]
pub enum Source {
    /// A statement of Lipparini's paper.
    Paper(&'static str),
    /// One of ours, by its number in `docs/proofs`.
    Theorem(u8),
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Paper(statement) => write!(f, "Lipparini, {statement}"),
            Self::Theorem(number) => write!(f, "derived; Theorem {number} in the manual's proofs"),
        }
    }
}

impl Proof {
    pub(crate) fn new(rule: &'static str, source: Source, conclusion: Conclusion) -> Self {
        Self { rule, source, facts: Vec::new(), conclusion, is_number_for: None }
    }

    #[must_use]
    pub(crate) fn because(mut self, fact: impl Into<String>) -> Self {
        self.facts.push(fact.into());
        self
    }

    /// The proof itself for Left. For Right, what it says of the series with every term negated.
    pub(super) fn signed(mut self, host: &mut dyn Host, side: Player) -> Result<Self> {
        if side == Player::Left {
            return Ok(self);
        }
        let games = &mut host.store().games;
        self.conclusion = match self.conclusion {
            Conclusion::Value(value) => Conclusion::Value(games.negate(value)?),
            Conclusion::Real(real) => Conclusion::Real(real.scaled(&rational(-1))),
            Conclusion::Bound { player, bound, is_strict } => Conclusion::Bound {
                player: player.opponent(),
                bound: games.negate(bound)?,
                is_strict,
            },
            Conclusion::Cutoff(_) | Conclusion::NormalForm(_) => {
                unreachable!("those rules are their own mirror images")
            }
        };
        self.is_number_for = self.is_number_for.map(Player::opponent);
        self.facts.insert(0, "negating every term negates the sum; for the negated terms:".into());
        Ok(self)
    }

    pub(crate) fn lines(&self, host: &mut dyn Host) -> Result<Vec<String>> {
        let mut lines = vec![format!("by the rule `{}` ({}):", self.rule, self.source)];
        lines.extend(self.facts.iter().map(|fact| format!("- {fact}")));
        lines.push(format!("so {}", self.conclusion.text(host)?));
        Ok(lines)
    }
}

impl Conclusion {
    pub(crate) fn number(host: &mut dyn Host, number: Number) -> Result<Self> {
        host.store().games.number(number).map(Self::Value)
    }

    pub(crate) fn real(host: &mut dyn Host, real: Real) -> Result<Self> {
        match real.as_exact() {
            Some(exact) => Self::number(host, exact.clone()),
            None => Ok(Self::Real(real)),
        }
    }

    /// A game plus perhaps a real, unless that is no number and is not known exactly.
    pub(super) fn sum(host: &mut dyn Host, game: Game, real: Option<Real>) -> Result<Option<Self>> {
        let (games, real) = (&mut host.store().games, real.unwrap_or(Number::ZERO.into()));
        Ok(match real.as_exact() {
            Some(exact) => {
                Some(Self::Value(games.number(exact.clone()).and_then(|it| games.add(game, it))?))
            }
            None => {
                games.as_number(game).map(|number| Self::Real(real.plus(&number.clone().into())))
            }
        })
    }

    pub(crate) fn is_value(&self) -> bool {
        matches!(self, Self::Value(_) | Self::Real(_))
    }

    pub(super) fn text(&self, host: &mut dyn Host) -> Result<String> {
        Ok(match self {
            Self::Value(value) => format!("its value is {}", brief(host, *value)?),
            Self::Real(real) => format!("its value is {}", real_text(host, real)?),
            Self::NormalForm(form) => {
                let mut page = Page::new(Style::Ascii);
                match if_decided(form.write(&mut page, host.budget()))? {
                    Some(()) => format!("its value is {}", page.text),
                    None => "its value is that normal form".into(),
                }
            }
            Self::Bound { player, bound, is_strict } => {
                let or_equal = if *is_strict { "" } else { "=" };
                format!("it is {}{or_equal} {}", [">", "<"][*player], brief(host, *bound)?)
            }
            Self::Cutoff(_) => "it can be compared with any short game".into(),
        })
    }
}

/// As much of a value as an explanation has room for.
pub fn brief(host: &mut dyn Host, value: Game) -> Result<String> {
    let mut page = Page::with_room(Style::Ascii, 120);
    host.store().games.write(value, &mut page)?;
    Ok(if page.is_full() { page.text + "..." } else { page.text })
}

pub fn real_text(host: &mut dyn Host, real: &Real) -> Result<String> {
    if let Some(exact) = real.as_exact() {
        return Ok(exact.to_string());
    }
    let mut page = Page::new(Style::Ascii);
    real.write(host, &mut page)?;
    Ok(page.text)
}
