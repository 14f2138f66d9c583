//! Series of dicotic games that keep favouring Left, after any numbers.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cutoff::periodic;
use crate::infinite::sequence::within_reach;
use crate::infinite::series::classes::{as_real, is_short_dicotic};
use crate::infinite::series::proof::Source::Theorem;
use crate::infinite::series::rank::number_for_right;
use crate::infinite::series::reach::Reach;
use crate::infinite::series::sums::tends_to_infinity;
use crate::infinite::series::terms::{Terms, every};
use crate::infinite::series::truncate::Periodic;
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{RealTerm, Ring, Term};
use crate::number::{Cut, Number};
use crate::short::Game;
use crate::{Form, Host, Player, Result};

/// The most values of a head that are tried one by one.
const MOST_HEADS: usize = 256;

type Values = IndexSet<Game, FxBuildHasher>;

/// Let finitely many terms be numbers, and the others short and dicotic. Among the latter, let (i) Left
/// be able to win moving first in H + T, for every head H that Right can reach and some run T of the terms
/// after it, and (ii) let her have a first move after which she wins whatever run Right adds. Then she
/// reaches just the total of the numbers.
pub fn small(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.tail(), |term| is_short_dicotic(host, term))? {
        return Ok(None);
    }
    let mut are_dyadic = true;
    let rest = terms.description.map(|term| {
        let is_number = match term {
            Term::Constant(form) => *form != Form::ZERO && number_for_right(host, *form)?.is_some(),
            _ => matches!(term, Term::Number(_) | Term::SignForm(_)),
        };
        if !is_number {
            return Ok(term.clone());
        }
        let real = as_real(host, term)?;
        are_dyadic &= real.map_or(Ok(false), |it| it.is_always_in(Ring::Dyadics, host.budget()))?;
        Ok(Term::Constant(Form::ZERO))
    })?;
    let rest = &Terms { description: rest };
    let fact = if !every(rest.all(), |term| is_short_dicotic(host, term))? {
        return Ok(None);
    } else if gains_weight(host, terms)? {
        "their atomic weights add up to more than any integer"
    } else if periodic(host, rest)?.map(|periodic| holds_by_search(host, periodic)).transpose()?
        == Some(true)
    {
        "Left can answer every head that Right can reach, and has a winning first move"
    } else {
        return Ok(None);
    };
    let fact = format!("the late terms are short and dicotic, and {fact}");
    // Any number of dyadics put the ceiling only finitely many places down, which a rank of ω absorbs.
    if are_dyadic && within_reach(&terms.description.prefix_length()).is_err() {
        let total = terms.description.prefix_total(host)?;
        let total = host.store().games.stop(total, Player::Left);
        let value = Conclusion::number(host, &total + &Number::omega_to(-Number::ONE))?;
        let beside = format!("they follow dyadics of total {total}");
        return Ok(Some(Proof::new("reach", Theorem(4), value).because(fact).because(beside)));
    }
    let reach = Reach::new(Cut::bottom()).with_prefix(host, terms)?;
    reach.map(|reach| reach.proof(host, &Number::omega(), fact)).transpose()
}

/// Whether the atomic weights of a dicotic tail add up to more than any integer. A sum of weights stays
/// near its mean.
pub fn gains_weight(host: &mut dyn Host, terms: &Terms) -> Result<bool> {
    let mut weights = Vec::new();
    for term in terms.tail() {
        let mut total = RealTerm::default();
        for (game, count) in term.combination(host)?.multiples {
            let games = &mut host.store().games;
            let weight = games.atomic_weight(game)?;
            let mean = games.mean(weight)?.to_rational().expect("a short game has a dyadic mean");
            total = total.plus(&count.scaled(&mean), &games.budget)?;
        }
        weights.push(total);
    }
    tends_to_infinity(&weights, host.budget())
}

/// Checks (i) and (ii) on every case, when the runs and the heads take finitely many values.
fn holds_by_search(host: &mut dyn Host, periodic: Periodic) -> Result<bool> {
    // A head that ends with a whole period is as good for its chooser as any shorter one, so the runs
    // start at the start of a period.
    let mut runs = vec![Game::ZERO];
    for form in periodic.period.repeat(periodic.order) {
        let value = form.value(host)?;
        runs.push(host.store().games.add(runs[runs.len() - 1], value)?);
    }
    let (mut heads, mut whole) = (Values::from_iter([Game::ZERO]), Game::ZERO);
    for &(form, copies) in &periodic.prefix {
        let value = form.value(host)?;
        let part = host.store().games.multiple(&copies.into(), value)?;
        whole = host.store().games.add(whole, part)?;
        for _ in 0..copies.min(MOST_HEADS as u64 + 1) {
            heads = reachable(host, &heads, &[form])?;
        }
        if heads.len() > MOST_HEADS || copies > MOST_HEADS as u64 {
            return Ok(false);
        }
    }
    loop {
        let count = heads.len();
        heads.extend(reachable(host, &heads, &periodic.period)?);
        match heads.len() {
            length if length > MOST_HEADS => return Ok(false),
            length if length == count => break,
            _ => {}
        }
    }
    let answered = every(heads, |head| Ok(!is_always(host, head, &runs, Player::Right)?))?;
    let mut has_first_move = false;
    for form in periodic.prefix.iter().map(|&(form, _)| form).chain(periodic.period) {
        for option in form.moves(host, Player::Left)? {
            let (before, after) = (form.value(host)?, option.value(host)?);
            let change = host.store().games.subtract(after, before)?;
            let head = host.store().games.add(whole, change)?;
            has_first_move |= is_always(host, head, &runs, Player::Left)?;
        }
    }
    Ok(answered && has_first_move)
}

/// The values of a head followed by these terms, after any moves by Right in them.
fn reachable(host: &mut dyn Host, heads: &Values, terms: &[Form]) -> Result<Values> {
    let mut heads = heads.clone();
    for &term in terms {
        let mut followers = IndexSet::<Form, FxBuildHasher>::from_iter([term]);
        let mut sums = Values::default();
        let mut next = 0;
        while let Some(&form) = followers.get_index(next).filter(|_| sums.len() <= MOST_HEADS) {
            followers.extend(form.moves(host, Player::Right)?);
            let value = form.value(host)?;
            for &head in &heads {
                sums.insert(host.store().games.add(head, value)?);
            }
            next += 1;
        }
        heads = sums;
    }
    Ok(heads)
}

/// Whether the head plus each of the runs is at least as good for the player as 0.
fn is_always(host: &mut dyn Host, head: Game, runs: &[Game], player: Player) -> Result<bool> {
    let games = &mut host.store().games;
    let goal = games.negate(head)?;
    every(runs, |&run| games.at_least(player, run, goal))
}
