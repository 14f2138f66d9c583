//! One player's options, reduced to finitely many and the sections of the rest.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::infinite::sequence::{Piece, last_step, magnitude, within_reach};
use crate::infinite::series::sections::{never_improves, sections};
use crate::infinite::term::{OrdinalTerm, Term, not_closed};
use crate::number::{Cut, Number};
use crate::short::{Games, Options};
use crate::{Form, Host, Player, Result};

/// Rounds of a family that are taken beyond need, since they may settle what its sections leave open.
const SPARE_ROUNDS: u8 = 8;

pub struct Side {
    player: Player,
    pub options: Options,
    remainders: Vec<Remainder>,
}

/// Infinitely many options. For Left, these are suprema of their sections.
struct Remainder {
    /// Of the sections where the opponent moves first: at least and at most.
    reply: [Cut; 2],
    /// Of the sections where the player moves again: at most.
    peak: Cut,
}

impl Side {
    pub fn new(
        host: &mut dyn Host,
        player: Player,
        forms: &[Form],
        pieces: &[&Piece],
    ) -> Result<Self> {
        let options = forms.iter().map(|form| form.value(host)).collect::<Result<_>>()?;
        let mut side = Self { player, options, remainders: Vec::new() };
        for piece in pieces {
            match piece {
                Piece::Block(block) => block.closed_terms().try_for_each(|term| match term {
                    (term, Some(rounds)) => side.add_stretch(host, term, rounds),
                    (term, None) => side.add_tail(host, term),
                })?,
                Piece::Interval { term, start, end } => {
                    side.add_interval(host, term, start, end)?
                }
            }
        }
        Ok(side)
    }

    fn add_first(&mut self, host: &mut dyn Host, term: &Term, count: &BigInt) -> Result<()> {
        (0..within_reach(count)?).try_for_each(|n| self.add_at(host, term, &n.into()))
    }

    fn add_at(&mut self, host: &mut dyn Host, term: &Term, n: &BigInt) -> Result<()> {
        host.budget().tick()?;
        let term = if let Term::Member(_) = term { &term.canonical(host)? } else { term };
        self.options.push(term.at(host, n)?.value(host)?);
        Ok(())
    }

    /// Where a term is monotone, its first or its last value dominates the others.
    fn add_stretch(&mut self, host: &mut dyn Host, term: &Term, rounds: BigInt) -> Result<()> {
        for player in Player::BOTH {
            let mut from = BigInt::zero();
            if rounds.bits() > 6 && never_improves(host, term, player, &mut from)? && from < rounds
            {
                self.add_first(host, term, &(from + 1u8))?;
                return self.add_at(host, term, &(rounds - 1u8));
            }
        }
        self.add_first(host, term, &rounds)
    }

    fn add_tail(&mut self, host: &mut dyn Host, term: &Term) -> Result<()> {
        let (player, mut from) = (self.player, BigInt::zero());
        if never_improves(host, term, player, &mut from)? {
            return self.add_first(host, term, &(from + 1u8));
        }
        from.set_zero();
        let sections = sections(host, term, &mut from)?;
        for section in &sections {
            section.stop.trend(&mut from, host.budget())?;
        }
        from += SPARE_ROUNDS;
        let reply = sections[player.opponent()].best(player, &from, host.budget())?;
        let [_, peak] = sections[player].best(player, &from, host.budget())?;
        // Numbers that keep improving are all dominated by later ones.
        let is_number = matches!(term, Term::Number(_) | Term::SignForm(_));
        self.add_first(host, term, &if is_number { from - SPARE_ROUNDS } else { from })?;
        self.remainders.push(Remainder { reply, peak });
        Ok(())
    }

    fn add_interval(
        &mut self,
        host: &mut dyn Host,
        term: &OrdinalTerm,
        start: &Number,
        end: &Number,
    ) -> Result<()> {
        let player = self.player;
        let first = match term {
            OrdinalTerm::Constant(form) => *form,
            OrdinalTerm::Nimber(size) => {
                let [reply, peak] =
                    [player.opponent(), player].map(|side| Cut::next_to(Number::ZERO, side));
                self.remainders.push(Remainder { reply: [reply.clone(), reply], peak });
                size.at(start, host.budget()).and_then(|size| Form::nimber(host.store(), size))?
            }
            OrdinalTerm::Number(number) => {
                if player.view(number.trend()?).is_gt() {
                    let [_, slope] = number.coefficients() else {
                        return Err(not_closed("the bound of these options"));
                    };
                    let (before, exponent) = last_step(end);
                    let reach = ordinals_below(&exponent).translate(&magnitude(slope));
                    let peak = Cut::beside(number.at(&before, host.budget())?, player, reach);
                    self.remainders.push(Remainder { reply: [peak.clone(), peak.clone()], peak });
                }
                number.at(start, host.budget()).and_then(|x| Form::number(host.store(), x))?
            }
        };
        self.options.push(first.value(host)?);
        Ok(())
    }

    fn best(&self, cuts: impl Iterator<Item = Cut>) -> Cut {
        let best = cuts.max_by(|a, b| self.player.view(a.cmp(b)));
        best.unwrap_or(Cut::end(self.player.opponent()))
    }

    fn finite_section(&self, games: &Games) -> Cut {
        self.best(self.options.iter().map(|&option| games.cut(option, self.player.opponent())))
    }

    /// Whether one of the finitely many options dominates all the rest.
    pub fn is_finite(&self, games: &Games) -> bool {
        let section = self.finite_section(games);
        self.remainders.iter().all(|rest| self.player.view(rest.peak.cmp(&section)).is_lt())
    }

    /// How far the numbers reach that some option is as good as: at least, and at most.
    pub fn section(&self, games: &Games) -> [Cut; 2] {
        [0, 1].map(|bound| {
            let rests = self.remainders.iter().map(|rest| rest.reply[bound].clone());
            self.best(rests.chain([self.finite_section(games)]))
        })
    }
}

/// The least cut above every ordinal that is less than this one, which is not 0.
fn ordinals_below(ordinal: &Number) -> Cut {
    match last_step(ordinal) {
        (before, exponent) if exponent.is_zero() => Cut::above(before),
        (before, exponent) => {
            let reach = crate::store::budget::with_stack(|| ordinals_below(&exponent));
            Cut::beside(before, Player::Left, reach)
        }
    }
}
