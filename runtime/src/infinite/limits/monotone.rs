//! The monotone limit. An option of an item *lasts* if every later item has one at least as good for
//! the same player, and the options of the limit are those that last.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::Zero;

use super::Finding;
use super::natural::{CONSTANT, PREFIXES, eventual_constant, of_prefixes};
use super::strand::{Strand, strands, unknown_options};
use crate::form::{Shape, if_finite};
use crate::infinite::sequence::{Description, item_among, within_reach};
use crate::infinite::series::{every, some};
use crate::infinite::term::{NumberTerm, Term};
use crate::number::{Cut, Number, simplest_between};
use crate::short::{Game, Options};
use crate::{Error, Form, Host, Player, Result};

const SOURCE: &str = "5.2, the monotone limit, and Theorem 17 in the manual's proofs";

/// What one player's options do along a strand.
enum Course {
    Steady(Options),
    /// One option, which gets ever better for her and approaches the cut.
    Rising(Cut),
    /// One option, which gets ever worse. It stays at least as good as just the games short of the cut.
    Falling(Cut),
}

pub fn monotone_limit(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    // The limit keeps every option that lasts, though a better one may dominate it.
    let is_constant = eventual_constant(items)
        .is_some_and(|form| items.closed_terms().all(|(term, _)| term.as_constant() == Some(form)));
    Ok(equal_game(host, items)?.with_form_if(is_constant))
}

fn equal_game(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    if let Some(form) = eventual_constant(items) {
        return Ok(Finding::new(form, SOURCE, CONSTANT));
    }
    let mut from = BigInt::zero();
    let (items, strands) = strands(host, items, &mut from)?;
    if let Some(form) = of_prefixes(host, &strands)? {
        let items = items.advanced(&from, host.budget())?;
        if !only_prefixes_count(host, &items, &strands, form)? {
            let why = "an option of some other item may last and come before the string limit";
            return Err(Error::undecided(why));
        }
        return Ok(Finding::new(form, SOURCE, PREFIXES));
    }
    let courses: [Vec<_>; 2] = Player::try_both(|player| {
        strands.iter().map(|strand| course(host, strand, player, &mut from)).collect()
    })?;
    let items = items.advanced(&(from + 2u8), host.budget())?;
    let early = early_items(host, &items)?;
    let [(left, low), (right, high)] =
        Player::try_both(|player| lasting(host, &early, &courses[player], player))?;
    let games = &mut host.store().games;
    if low.is_none() && high.is_none() {
        let (m, n) = (left.len(), right.len());
        let facts = format!("the best options that last are {m} of Left's and {n} of Right's");
        return Ok(Finding::new(games.braces([left, right])?.into(), SOURCE, facts));
    }
    let [low, high] =
        [(Player::Left, left, low), (Player::Right, right, high)].map(|(player, options, cut)| {
            let cuts =
                options.iter().map(|&option| games.cut(option, player.opponent())).chain(cut);
            cuts.max_by(|a, b| player.view(a.cmp(b))).unwrap_or(Cut::end(player.opponent()))
        });
    if low >= high {
        return Err(Error::undecided(
            "infinitely many options last, and no number lies between them",
        ));
    }
    let number = simplest_between(&low, &high, &games.budget)?;
    let facts =
        "ever better options last, and the limit is the simplest number between those that do";
    Ok(Finding::new(games.number(number)?.into(), SOURCE, facts))
}

/// Whether every option that lasts, other than a prefix of the string limit, is a gift horse. One that
/// is not lies between the late items and the limit, so its stops begin with all the limit's signs.
fn only_prefixes_count(
    host: &mut dyn Host,
    items: &Description,
    strands: &[Strand],
    limit: Form,
) -> Result<bool> {
    if limit.is_lazy(host.store()) || items.tail.iter().any(|term| matches!(term, Term::Stalk(_))) {
        return Ok(false);
    }
    let value = limit.value(host)?;
    let is_limit = |strand: &&Strand| matches!(strand, Strand::Prefixes(form) if *form == limit);
    let approaching = strands.iter().filter(is_limit).count();
    let games = &mut host.store().games;
    if approaching == 0 || games.as_number(value).is_none_or(Number::is_dyadic) {
        return Ok(true);
    }
    let (day, early) = (games.birthday(value)?, early_items(host, items)?);
    Ok(approaching == strands.len() && every(early, |item| Ok(item.formal_birthday(host)? <= day))?)
}

/// Raises `from` to a round from which the course holds.
fn course(
    host: &mut dyn Host,
    strand: &Strand,
    player: Player,
    from: &mut BigInt,
) -> Result<Course> {
    let sides = match strand {
        Strand::Options(sides) => sides,
        // A finite sign form is a constant item, since no varying number has a dyadic limit.
        Strand::Prefixes(form) if matches!(form.shape(host.store()), Shape::Signs(_)) => {
            let options = form.moves(host, player)?;
            return values(host, options).map(Course::Steady);
        }
        Strand::Prefixes(_) => return Err(unknown_options()),
    };
    if let Some(forms) = sides[player].iter().map(Term::as_constant).collect::<Option<Vec<_>>>() {
        return values(host, forms).map(Course::Steady);
    }
    let [term] = &sides[player][..] else { return Err(unknown_options()) };
    let (sum, budget) = (term.combination(host)?, host.budget());
    let is_small = sum.multiples.iter().all(|&(game, _)| game == Game::UP);
    match (player.view(sum.number.trend(from, budget)?), &sum.multiples[..]) {
        (Ordering::Greater, _) if is_small => sum.number.limit(budget).map(Course::Rising),
        (Ordering::Less, _) if is_small => sum.number.limit(budget).map(Course::Falling),
        // No game that stops at x is below x plus all the multiples of ↓.
        (_, [(Game::UP, ups)])
            if let Some(x) = sum.number.as_constant()
                && player.view(NumberTerm::from(ups.clone()).trend(from, budget)?).is_lt() =>
        {
            Ok(Course::Falling(Cut::next_to(x, player.opponent())))
        }
        _ => Err(unknown_options()),
    }
}

fn values(host: &mut dyn Host, forms: Vec<Form>) -> Result<Options> {
    forms.into_iter().map(|form| form.value(host)).collect()
}

/// The items of the prefix in order, without those that only repeat a whole round of constants.
fn early_items(host: &mut dyn Host, items: &Description) -> Result<Vec<Form>> {
    let mut early = Vec::new();
    for stretch in &items.prefix {
        let mut length = stretch.length.clone();
        if stretch.terms.iter().all(|term| term.as_constant().is_some()) {
            length = length.min((2 * stretch.terms.len()).into());
        }
        for back in (1..=within_reach(&length)?).rev() {
            early.push(item_among(host, &stretch.terms, &(&stretch.length - back))?);
        }
    }
    Ok(early)
}

/// The best of the early options that last, and the cut that the late ones approach if any of those do.
fn lasting(
    host: &mut dyn Host,
    early: &[Form],
    courses: &[Course],
    player: Player,
) -> Result<(Options, Option<Cut>)> {
    let is_beyond = |a: &Cut, b: &Cut| player.view(a.cmp(b)).is_ge();
    let mut options = Options::new();
    for (index, item) in early.iter().enumerate() {
        let own = if_finite(item.moves(host, player))?.ok_or_else(unknown_options)?;
        let own = values(host, own)?;
        // The last round only tests the options, so that each meets every strand.
        let mut kept =
            if index + courses.len() < early.len() { own.clone() } else { Options::new() };
        for option in options {
            if is_matched(host, &own, option, player)? && !kept.contains(&option) {
                kept.push(option);
            }
        }
        options = kept;
    }
    // The last early items begin the courses, so a rising option has matched these already.
    let mut lasting = Options::new();
    for option in options {
        let lasts = every(courses, |course| match course {
            Course::Steady(own) => is_matched(host, own, option, player),
            Course::Rising(_) => Ok(true),
            Course::Falling(cut) => Ok(!is_beyond(&host.store().games.cut(option, player), cut)),
        })?;
        lasting.extend(lasts.then_some(option));
    }
    let games = &mut host.store().games;
    games.remove_dominated(player, &mut lasting)?;
    let rising = courses
        .iter()
        .filter_map(|course| if let Course::Rising(cut) = course { Some(cut) } else { None });
    let Some(least) = rising.min_by(|a, b| player.view(a.cmp(b))) else {
        return Ok((lasting, None));
    };
    let reaches = |course: &Course| match course {
        Course::Steady(own) => {
            own.iter().any(|&option| is_beyond(&games.cut(option, player.opponent()), least))
        }
        Course::Rising(cut) | Course::Falling(cut) => is_beyond(cut, least),
    };
    if courses.iter().all(reaches) {
        return Ok((lasting, Some(least.clone())));
    }
    // A rising option that outgrows what every item can match stops lasting.
    let is_hopeless = |course: &Course| matches!(course, Course::Steady(own) if own.is_empty());
    if courses.iter().any(is_hopeless) {
        Ok((lasting, None))
    } else {
        Err(Error::undecided("it is not known which of the rising options last"))
    }
}

fn is_matched(host: &mut dyn Host, options: &[Game], goal: Game, player: Player) -> Result<bool> {
    some(options, |&option| host.store().games.at_least(player, option, goal))
}
