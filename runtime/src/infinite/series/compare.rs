//! Comparing games that hold a series of unknown value, or a real that is known by its bounds.

use std::rc::Rc;

use super::{Conclusion, NormalForm, Series};
use crate::infinite::real::Real;
use crate::infinite::sequence::total;
use crate::infinite::term::rational;
use crate::number::Number;
use crate::short::Game;
use crate::{Budget, ErrorKind, Form, Host, Player, Result};

/// The most positions of a truncation that one comparison may look at.
const MOST_POSITIONS: usize = 300_000;

/// A sum, sorted into what is known of its parts.
pub struct Parts {
    pub real: Real,
    /// Each series of unknown value, and Left if it is added or Right if it is subtracted.
    pub unknown: Vec<(Rc<Series>, Player)>,
    /// The parts that hold neither.
    pub others: Vec<Form>,
}

impl Parts {
    /// The parts of the sum of these games, unless none is a real or a series of unknown value.
    pub(crate) fn of(host: &mut dyn Host, games: &[Form]) -> Result<Option<Self>> {
        let mut parts = Self { real: Number::ZERO.into(), unknown: Vec::new(), others: Vec::new() };
        let mut has_any = false;
        for game in games {
            for part in game.summands(host.store())? {
                has_any |= parts.add(host, part);
            }
        }
        if parts.unknown.len() > 1
            && let Some(form) = parts.normal_form(host.budget())?
            && let Some(number) = form.closed(host.budget())?
        {
            (parts.real, parts.unknown) = (parts.real.plus(&number.into()), Vec::new());
        }
        Ok(has_any.then_some(parts))
    }

    fn add(&mut self, host: &mut dyn Host, part: Form) -> bool {
        let store = host.store();
        let (form, sign) = part.unsigned(store);
        let series = form.downcast::<Series>(store).filter(|_| form.is_lazy(store));
        let real = form.downcast::<Real>(store);
        if let Some(real) = real.as_deref().or(series.as_deref().and_then(Series::real)) {
            self.real = self.real.plus(&real.scaled(&rational(sign.sign())));
        } else if let Some(series) = series {
            add_or_cancel(&mut self.unknown, series, sign);
        } else {
            self.others.push(part);
            return false;
        }
        true
    }

    /// The value of the parts that are neither reals nor series.
    pub(crate) fn rest(&self, host: &mut dyn Host) -> Result<Game> {
        total(host, &self.others)
    }

    /// The whole sum, if it is a number.
    pub(crate) fn as_real(&self, host: &mut dyn Host) -> Result<Option<Real>> {
        let rest = self.rest(host)?;
        let number = host.store().games.as_number(rest).filter(|_| self.unknown.is_empty());
        Ok(number.map(|number| self.real.plus(&number.clone().into())))
    }

    /// The total of the series, if each is a normal form that is known term by term.
    pub(super) fn normal_form(&self, budget: &Budget) -> Result<Option<NormalForm>> {
        let forms = self.unknown.iter().map(|(series, sign)| Some((series.normal_form()?, *sign)));
        let forms = forms.collect::<Option<Vec<_>>>().filter(|forms| !forms.is_empty());
        forms.map(|forms| NormalForm::sum_of(&forms, budget)).transpose()
    }

    /// Whether the real plus the game is at least as good for the player as 0.
    fn wins_with(&self, host: &mut dyn Host, game: Game, player: Player) -> Result<bool> {
        let games = &mut host.store().games;
        let Some(exact) = self.real.as_exact() else {
            return self.real.wins_beside(games, game, player);
        };
        let exact = games.number(-exact)?;
        games.at_least(player, game, exact)
    }

    /// The rest plus the bound on each series that favours the player, and whether any is strict.
    fn bound(&self, host: &mut dyn Host, player: Player) -> Result<Option<(Game, bool)>> {
        let (mut total, mut is_strict) = (self.rest(host)?, false);
        for (series, sign) in &self.unknown {
            let wanted = player.times(*sign);
            let Some((bound, strict)) = series.bound(wanted) else { return Ok(None) };
            let games = &mut host.store().games;
            let bound = games.signed(*sign, bound)?;
            (total, is_strict) = (games.add(total, bound)?, is_strict || strict);
        }
        Ok(Some((total, is_strict)))
    }

    /// The verdict of the cutoff rule, which needs one series and a short game.
    fn by_cutoff(&self, host: &mut dyn Host, player: Player) -> Result<Option<bool>> {
        let ([(series, sign)], Some(exact)) = (&self.unknown[..], self.real.as_exact()) else {
            return Ok(None);
        };
        let periodic = series.proofs.iter().find_map(|proof| match &proof.conclusion {
            Conclusion::Cutoff(periodic) => Some(periodic),
            _ => None,
        });
        let (Some(periodic), rest) = (periodic, self.rest(host)?) else { return Ok(None) };
        let exact = host.store().games.number(exact.clone())?;
        let rest = host.store().games.add(rest, exact)?;
        let Some(cutoff) = periodic.cutoff_for(host, rest, MOST_POSITIONS)? else {
            return Ok(None);
        };
        let games = &mut host.store().games;
        let (cutoff, goal) = (games.signed(*sign, cutoff)?, games.negate(rest)?);
        games.at_least(player, cutoff, goal).map(Some)
    }
}

/// Adds a loopfree game to a list of signed summands, in which it cancels its own negative.
pub(super) fn add_or_cancel<T>(summands: &mut Vec<(Rc<T>, Player)>, game: Rc<T>, sign: Player) {
    match summands.iter().rposition(|(other, _)| Rc::ptr_eq(other, &game)) {
        Some(index) if summands[index].1 != sign => drop(summands.remove(index)),
        _ => summands.push((game, sign)),
    }
}

/// Whether the sum of the parts is at least as good for the player as 0.
pub fn is_at_least(host: &mut dyn Host, parts: &Parts, player: Player) -> Result<bool> {
    if let Some(form) = parts.normal_form(host.budget())? {
        let rest = parts.rest(host)?;
        let stop = host.store().games.stop(rest, player.opponent());
        return Ok(form.side(&parts.real.plus(&stop.into()), host.budget())? == player);
    }
    let Some((series, _)) = parts.unknown.first() else {
        return parts.rest(host).and_then(|rest| parts.wins_with(host, rest, player));
    };
    if let Some((worst, _)) = parts.bound(host, player)?
        && parts.wins_with(host, worst, player)?
    {
        return Ok(true);
    }
    if let Some((best, is_strict)) = parts.bound(host, player.opponent())?
        && (!parts.wins_with(host, best, player)?
            || is_strict && parts.wins_with(host, best, player.opponent())?)
    {
        return Ok(false);
    }
    match parts.by_cutoff(host, player) {
        Ok(Some(verdict)) => Ok(verdict),
        Ok(None) => Err(series.undecided(host)),
        Err(error) if error.kind() == ErrorKind::Undecided => {
            Err(series.undecided(host).with_note(error.reason()))
        }
        Err(error) => Err(error),
    }
}

impl Series {
    fn real(&self) -> Option<&Real> {
        match self.conclusion()? {
            Conclusion::Real(real) => Some(real),
            _ => None,
        }
    }

    pub(super) fn normal_form(&self) -> Option<&NormalForm> {
        self.proofs.iter().find_map(|proof| match &proof.conclusion {
            Conclusion::NormalForm(form) => Some(&**form),
            _ => None,
        })
    }

    /// A game that the sum is at least as good as for the player, and whether it is strictly better.
    fn bound(&self, side: Player) -> Option<(Game, bool)> {
        self.proofs.iter().find_map(|proof| match proof.conclusion {
            Conclusion::Bound { player, bound, is_strict } if player == side => {
                Some((bound, is_strict))
            }
            _ => None,
        })
    }
}
