//! The values of the positions of a series, in which Right has chosen an index and Left has yet to.

use rustc_hash::FxHashMap;

use super::classes::{as_real, is_impartial, is_short_dicotic, number_form};
use super::rank::rank;
use super::reach::Reach;
use super::rules::gains_weight;
use super::sums::classical_sum;
use super::terms::{Terms, are_nonnegative, every, is_often_nonzero};
use crate::infinite::sequence::Description;
use crate::infinite::term::Term;
use crate::number::{Cut, Number, simplest_between};
use crate::short::Game;
use crate::store::budget::descend;
use crate::{Budget, Error, Form, Host, Player, Result};

/// The most heads that are searched.
const MOST_HEADS: usize = 4096;

/// The value of the position with this head and these later terms, in an ordinary sum (Theorems 4 and 5).
pub fn ordinary(host: &mut dyn Host, head: &[Form], later: &Terms) -> Result<Option<Game>> {
    let early = Terms { description: Description::default().after(head) };
    let value = if let Some(rest) = Reach::of_later(host, later)? {
        let Some(mut reach) = Reach::new(rest.scale.clone()).with_prefix(host, &early)? else {
            return Ok(None);
        };
        // Left takes in the later numbers that are not small, if they are ordinals.
        if rest.has_large_number && (rest.has_far_move() || reach.has_far_move()) {
            return Ok(None);
        }
        reach.total = reach.total + rest.total;
        reach.value(&head_rank(host, head, &rest.scale)?, host.budget())?
    } else if let Some(value) = beside_dicotic(host, head, later)? {
        value
    } else {
        return Ok(None);
    };
    host.store().games.number(value).map(Some)
}

/// The same where the head has only numbers and dicotic games, and the later sums stay finite.
fn beside_dicotic(host: &mut dyn Host, head: &[Form], later: &Terms) -> Result<Option<Number>> {
    let (mut numbers, mut others, mut reach) = (Vec::new(), Vec::new(), Reach::new(Cut::bottom()));
    for &form in head {
        match number_form(host, form)? {
            Some(number) => numbers.push(number),
            None => others.push(Term::Constant(form)),
        }
    }
    let (moves, games) =
        (head_rank(host, head, &Cut::bottom())?, Vec::from_iter(others.iter().chain(later.all())));
    if every(&games, |term| is_impartial(host, term))? && is_often_nonzero(host, later)?
        || every(games, |term| is_short_dicotic(host, term))? && gains_weight(host, later)?
    {
        numbers.iter().try_for_each(|number| reach.add(number, 1.into(), host.budget()))?;
        return reach.value(&moves, host.budget()).map(Some);
    }
    if !every(&others, |term| is_short_dicotic(host, term))?
        || !numbers.iter().all(Number::is_dyadic)
    {
        return Ok(None);
    }
    let Some(rise) = rise(host, later)? else { return Ok(None) };
    numbers.sort_unstable();
    below_reals((numbers, moves), &rise, &mut FxHashMap::default(), host.budget()).map(Some)
}

fn head_rank(host: &mut dyn Host, head: &[Form], scale: &Cut) -> Result<Number> {
    head.iter().try_fold(Number::ZERO, |total, &form| Ok(total + rank(host, form, scale)?))
}

/// The dyadics in a head, in order, and Right's rank in the rest.
type Head = (Vec<Number>, Number);

/// The position in which Left reaches the reals below the total of the head plus `rise`.
fn below_reals(
    head: Head,
    rise: &Number,
    known: &mut FxHashMap<Head, Option<Number>>,
    mut budget: &Budget,
) -> Result<Number> {
    if let Some(Some(value)) = known.get(&head) {
        return Ok(value.clone());
    }
    known.insert(head.clone(), None);
    if known.len() > MOST_HEADS {
        return Err(Error::undecided(
            "one player's moves in the first terms lead to too many positions",
        ));
    }
    let (numbers, moves) = &head;
    let in_number = |place: usize| {
        let mut numbers = numbers.clone();
        numbers[place] = numbers[place].canonical_option(Player::Right)?;
        numbers.sort_unstable();
        Some((numbers, moves.clone()))
    };
    let in_rest = (!moves.is_zero()).then(|| (numbers.clone(), moves - &Number::ONE));
    let mut high = Cut::top();
    for option in (0..numbers.len()).filter_map(in_number).chain(in_rest) {
        let value = descend(&mut budget, |budget| below_reals(option, rise, known, budget))?;
        high = high.min(Cut::below(value));
    }
    let total = numbers.iter().fold(rise.clone(), |total, number| total + number);
    let reach = Cut::beside(total, Player::Right, Cut::below(Number::ZERO));
    let value = simplest_between(&reach, &high, budget)?;
    known.insert(head, Some(value.clone()));
    Ok(value)
}

/// The same in an invariant sum, where it is the head plus the least ordinal that no later sum passes.
pub fn invariant(host: &mut dyn Host, head: &[Form], later: &Terms) -> Result<Option<Game>> {
    let later = later.values(host)?;
    let roof = if every(later.all(), |term| is_short_dicotic(host, term))? {
        let is_positive =
            are_nonnegative(host, &later.description)? && is_often_nonzero(host, &later)?;
        is_positive.then_some(Number::ONE)
    } else if let Some(reach) = Reach::of_later(host, &later)?.filter(|it| !it.has_far_move()) {
        Some(reach.value(&Number::ZERO, host.budget())?)
    } else {
        rise(host, &later)?.map(|total| (-total).floor(host.budget()).map(|it| -it)).transpose()?
    };
    let (Some(roof), head) = (roof, Form::sum_of(host.store(), head)?.value(host)?) else {
        return Ok(None);
    };
    let games = &mut host.store().games;
    let roof = games.number(roof)?;
    games.add(head, roof).map(Some)
}

/// The total, if the terms are reals ≥ 0 that converge to a fraction and never reach it.
fn rise(host: &mut dyn Host, terms: &Terms) -> Result<Option<Number>> {
    let is_real = |term: &Term| Ok(as_real(host, term)?.is_some());
    if !every(terms.all(), is_real)?
        || !are_nonnegative(host, &terms.description)?
        || !is_often_nonzero(host, terms)?
    {
        return Ok(None);
    }
    Ok(classical_sum(host, terms.description.clone())?.and_then(|sum| sum.as_exact().cloned()))
}
