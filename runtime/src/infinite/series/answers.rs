//! How a series of unknown value, a position in one, or a real answers for a sum that holds it.

use super::compare::{Parts, is_at_least};
use super::{NormalForm, Waiting};
use crate::form::{Class, Lazy};
use crate::infinite::real::Real;
use crate::short::{Game, Page};
use crate::store::error::if_decided;
use crate::{Form, Host, Player, Result};

/// The methods of [`Lazy`] that those three kinds share.
macro_rules! answers_by_bounds {
    () => {
        fn favours(&self, host: &mut dyn Host, sum: &[Form], to: Player) -> Result<Option<bool>> {
            $crate::infinite::series::answers::favours(host, sum, to)
        }

        fn is_in(
            &self,
            host: &mut dyn Host,
            sum: Form,
            class: $crate::form::Class,
        ) -> Result<Option<bool>> {
            $crate::infinite::series::answers::is_in(host, sum, class)
        }

        fn simplest(&self, host: &mut dyn Host, sum: Form) -> Result<Option<Form>> {
            $crate::infinite::series::answers::simplest(host, sum)
        }

        fn write_sum(&self, host: &mut dyn Host, sum: Form, page: &mut Page) -> Result<Option<()>> {
            $crate::infinite::series::answers::write(host, sum, page)
        }
    };
}
pub(crate) use answers_by_bounds;

#[doc(hidden)]
impl Form {
    /// The number that it equals, if it holds a real that is known by its bounds.
    pub fn as_real(self, host: &mut dyn Host) -> Result<Option<Real>> {
        if !self.is_lazy(host.store()) {
            return Ok(None);
        }
        Parts::of(host, &[self])?.map_or(Ok(None), |parts| parts.as_real(host))
    }

    /// The normal form that it equals, if it holds one that is known term by term.
    pub fn as_normal_form(self, host: &mut dyn Host) -> Result<Option<NormalForm>> {
        let parts = normal_form_and_rest(host, self)?;
        Ok(parts.filter(|(_, rest)| *rest == Game::ZERO).map(|(form, _)| form))
    }

    /// The same as `as_real`, or the number that it is known to equal.
    pub(super) fn as_number_or_real(self, host: &mut dyn Host) -> Result<Option<Real>> {
        match self.known_value(host.store()) {
            Some(value) => Ok(host.store().games.as_number(value).cloned().map(Real::from)),
            None => self.as_real(host),
        }
    }
}

pub fn favours(host: &mut dyn Host, sum: &[Form], player: Player) -> Result<Option<bool>> {
    if let Some(sum) = Waiting::of(host, sum)? {
        return sum.favours(host, player).map(Some);
    }
    Parts::of(host, sum)?.map(|parts| is_at_least(host, &parts, player)).transpose()
}

pub fn is_in(host: &mut dyn Host, sum: Form, class: Class) -> Result<Option<bool>> {
    if class == Class::Number
        && let Some(parts) = Parts::of(host, &[sum])?
        && !parts.unknown.is_empty()
        && parts.unknown.iter().all(|(series, _)| series.is_number)
    {
        let rest = parts.rest(host)?;
        return Ok(Some(host.store().games.is_number(rest)));
    }
    let parts = real_and_rest(host, sum)?.filter(|(real, _)| real.as_exact().is_none());
    let Some((real, rest)) = parts else { return Ok(None) };
    let games = &host.store().games;
    match class {
        _ if rest == Game::ZERO => real.is_in(class, &games.budget).map(Some),
        Class::Short => Ok(None),
        // Both stops of a nimber are 0.
        Class::Nimber => {
            let stop = real.plus(&games.stop(rest, Player::Left).into());
            stop.sign(&games.budget).map(|_| Some(false))
        }
        _ => Ok(Some(false)),
    }
}

pub fn simplest(host: &mut dyn Host, sum: Form) -> Result<Option<Form>> {
    let Some((real, rest)) = real_and_rest(host, sum)? else { return Ok(None) };
    real.to_form(host)?.plus(host, rest.into()).map(Some)
}

pub fn write(host: &mut dyn Host, sum: Form, page: &mut Page) -> Result<Option<()>> {
    let rest = if let Some((real, rest)) = real_and_rest(host, sum)? {
        if real.as_exact().is_some() {
            return sum.canonical(host)?.write(host, page).map(Some);
        }
        real.write(host, page)?;
        rest
    } else if let Some(Some((form, rest))) = if_decided(normal_form_and_rest(host, sum))?
        && if_decided(form.write(page, host.budget()))?.is_some()
    {
        rest
    } else {
        return Parts::of(host, &[sum])?.map(|_| sum.write_form(host, page)).transpose();
    };
    if rest != Game::ZERO {
        page.math(" + ");
        host.store().games.write(rest, page)?;
    }
    Ok(Some(()))
}

/// The sum as a real, plus a game that is 0 or no number, if no series of unknown value is left.
fn real_and_rest(host: &mut dyn Host, sum: Form) -> Result<Option<(Real, Game)>> {
    let parts = Parts::of(host, &[sum])?.filter(|parts| parts.unknown.is_empty());
    let Some(parts) = parts else { return Ok(None) };
    Ok(Some(match parts.as_real(host)? {
        Some(real) => (real, Game::ZERO),
        None => (parts.real.clone(), parts.rest(host)?),
    }))
}

/// The same with a normal form that is known term by term.
fn normal_form_and_rest(host: &mut dyn Host, sum: Form) -> Result<Option<(NormalForm, Game)>> {
    let Some(parts) = Parts::of(host, &[sum])? else { return Ok(None) };
    let (Some(form), Some(exact)) = (parts.normal_form(host.budget())?, parts.real.as_exact())
    else {
        return Ok(None);
    };
    let rest = parts.rest(host)?;
    Ok(Some(match host.store().games.as_number(rest) {
        Some(number) => (form.moved(&(exact + number)), Game::ZERO),
        None => (form.moved(exact), rest),
    }))
}
