//! Game terms: forms that depend on the index.

use num_bigint::BigInt;
use num_traits::One;

use super::{Formula, NumberTerm, Probe, RealTerm, not_closed, rational};
use crate::infinite::stalk::{Colour, Stalk, Stalks};
use crate::number::Number;
use crate::ruleset::position;
use crate::short::{Game, Leaf};
use crate::store::budget::descend;
use crate::{Budget, Form, Host, Player, Result, Store};

/// The most levels of braces.
const MOST_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub enum Term {
    /// The same form for every n.
    Constant(Form),
    /// A number that varies, in its canonical form.
    Number(NumberTerm),
    /// A number that varies, in its sign-expansion form.
    SignForm(NumberTerm),
    /// The canonical form of a sum that varies, and has more to it than a number.
    Combination(Combination),
    Braces([Vec<Self>; 2]),
    /// A Hackenbush stalk, whose runs have ordinal-valued lengths.
    Stalk(Vec<(Colour, NumberTerm)>),
    /// A disjunctive sum that keeps its form, as one with a position does.
    Sum(Vec<Self>),
    /// A real number that has no closed term, in its canonical form.
    Formula(Formula),
    /// A form that no closed term spells out. Only what its family says of it is known.
    Member(Family),
}

#[derive(Clone, Debug)]
pub enum Family {
    /// Short impartial positions, which equal this term.
    Impartial(Box<Term>),
    /// Convergent series of reals, which equal this term.
    Series(Box<Term>),
    /// Short dicotic games in canonical form, which this player wins whoever starts.
    Dicotic(Player),
}

/// x(n) + Σ k(n)·G + Σ ∗(m(n)).
#[derive(Clone, Debug, Default)]
pub struct Combination {
    pub number: NumberTerm,
    /// Distinct games that are not numbers, with integer-valued terms that are not identically zero.
    pub multiples: Vec<(Game, RealTerm)>,
    /// Distinct ordinal-valued terms, of which at most one is constant.
    pub nimbers: Vec<NumberTerm>,
}

impl Term {
    /// The term that stands for this number, which may be constant.
    pub fn number(host: &mut dyn Host, number: NumberTerm) -> Result<Self> {
        match number.as_constant() {
            Some(constant) => Form::number(host.store(), constant).map(Self::Constant),
            None => Ok(Self::Number(number)),
        }
    }

    pub fn nimber(host: &mut dyn Host, index: NumberTerm, probe: &Probe) -> Result<Self> {
        if !index.is_ordinal(probe, host.budget())? {
            return Err(not_closed("this nimber"));
        }
        Self::combined(host, Combination { nimbers: vec![index], ..Combination::default() })
    }

    pub fn formula(host: &mut dyn Host, formula: Formula) -> Result<Self> {
        match formula.products.is_empty() {
            true => Self::number(host, formula.closed.into()),
            false => Ok(Self::Formula(formula)),
        }
    }

    /// The value, if it is always a real number.
    pub fn as_formula(&self, host: &mut dyn Host) -> Result<Option<Formula>> {
        match self {
            Self::Formula(formula) => Ok(Some(formula.clone())),
            Self::Member(Family::Series(value)) => value.as_formula(host),
            Self::Constant(form)
                if let Some(real) = form.as_real(host)?
                    && real.as_exact().is_none() =>
            {
                Ok(real.is_real().then(|| real.into()))
            }
            _ => {
                Ok(self.number_value(host)?.and_then(|number| number.as_real()).map(Formula::from))
            }
        }
    }

    pub fn sum(parts: Vec<Self>) -> Result<Self> {
        let term = Self::Sum(parts);
        if term.size() > MOST_DEPTH { Err(not_closed("so large a form")) } else { Ok(term) }
    }

    /// Whether it holds a position or a cycle, so that `+` keeps its form.
    pub(crate) fn is_lazy(&self, store: &Store) -> bool {
        match self {
            Self::Constant(form) => form.is_lazy(store),
            Self::Stalk(_) | Self::Sum(_) | Self::Member(Family::Impartial(_)) => true,
            Self::Braces(sides) => sides.iter().flatten().any(|option| option.is_lazy(store)),
            _ => false,
        }
    }

    pub fn braces(sides: [Vec<Self>; 2]) -> Result<Self> {
        let term = Self::Braces(sides);
        if term.size() > MOST_DEPTH { Err(not_closed("so large a form")) } else { Ok(term) }
    }

    fn size(&self) -> usize {
        match self {
            Self::Braces(sides) => 1 + sides.iter().flatten().map(Self::size).sum::<usize>(),
            Self::Sum(parts) => parts.len() + parts.iter().map(Self::size).sum::<usize>(),
            _ => 0,
        }
    }

    /// The canonical form.
    pub fn canonical(&self, host: &mut dyn Host) -> Result<Self> {
        match self {
            Self::Formula(_) | Self::Member(Family::Dicotic(_)) => Ok(self.clone()),
            Self::Member(Family::Series(value)) => Ok((**value).clone()),
            _ => self.combination(host).and_then(|sum| Self::combined(host, sum)),
        }
    }

    pub(crate) fn combined(host: &mut dyn Host, sum: Combination) -> Result<Self> {
        if sum.multiples.is_empty() && sum.nimbers.is_empty() {
            return Self::number(host, sum.number);
        }
        let is_constant = sum.multiples.iter().all(|(_, count)| count.as_constant().is_some())
            && sum.nimbers.iter().chain([&sum.number]).all(|term| term.as_constant().is_some());
        let term = Self::Combination(sum);
        if is_constant { term.at(host, &0.into()).map(Self::Constant) } else { Ok(term) }
    }

    pub(crate) fn as_constant(&self) -> Option<Form> {
        match self {
            Self::Constant(form) => Some(*form),
            _ => None,
        }
    }

    /// The value, if it is always a number.
    pub fn number_value(&self, host: &mut dyn Host) -> Result<Option<NumberTerm>> {
        match self {
            Self::Number(number) | Self::SignForm(number) => Ok(Some(number.clone())),
            Self::Member(Family::Series(value)) => value.number_value(host),
            Self::Constant(form) => {
                let value = form.value(host)?;
                host.store().games.as_number(value).map(NumberTerm::constant).transpose()
            }
            _ => Ok(None),
        }
    }

    /// The value, as a sum of its parts.
    pub(crate) fn combination(&self, host: &mut dyn Host) -> Result<Combination> {
        let mut sum = Combination::default();
        match self {
            Self::Number(number) | Self::SignForm(number) => sum.number = number.clone(),
            Self::Combination(parts) => sum = parts.clone(),
            Self::Braces(_) => return Err(not_closed("the value of braces round the index")),
            Self::Stalk(runs) => match &runs[..] {
                [(Colour::Green, size)] => sum.nimbers.push(size.clone()),
                [(Colour::Plain(Player::Left), size)] => sum.number = size.clone(),
                [(Colour::Plain(Player::Right), size)] => sum.number = size.negated(),
                _ => return Err(not_closed("the value of a stalk")),
            },
            Self::Sum(parts) => {
                for part in parts {
                    sum.add(part.combination(host)?, host.budget())?;
                }
            }
            Self::Formula(_) => return Err(not_closed("this power or quotient")),
            Self::Member(Family::Dicotic(_)) => return Err(not_closed("this infinitesimal")),
            Self::Member(Family::Impartial(value) | Family::Series(value)) => {
                sum = value.combination(host)?
            }
            Self::Constant(form) => {
                let value = form.value(host)?;
                match host.store().games.as_leaf(value) {
                    None => sum.multiples.push((value, rational(1).into())),
                    Some(Leaf { number, ups, nimber }) => {
                        sum.number = NumberTerm::constant(number)?;
                        let ups = NumberTerm::constant(ups)?.real("this many ups")?;
                        sum.multiples.extend((!ups.is_zero()).then_some((Game::UP, ups)));
                        sum.nimbers.extend(
                            (!nimber.is_zero())
                                .then(|| NumberTerm::constant(nimber))
                                .transpose()?,
                        );
                    }
                }
            }
        }
        Ok(sum)
    }

    pub(crate) fn at(&self, host: &mut dyn Host, n: &BigInt) -> Result<Form> {
        match self {
            Self::Constant(form) => Ok(*form),
            Self::Member(_) => Err(not_closed("the list of a term's options")),
            Self::Stalk(runs) => {
                let runs =
                    runs.iter().map(|(colour, length)| Ok((*colour, length.at(n, host.budget())?)));
                let stalk = Stalk::new(runs.collect::<Result<Vec<_>>>()?, host.budget())?;
                position(host.store(), &Stalks, stalk)
            }
            Self::Sum(parts) => {
                let parts =
                    parts.iter().map(|part| part.at(host, n)).collect::<Result<Vec<_>>>()?;
                Form::sum_of(host.store(), &parts)
            }
            Self::Formula(formula) => formula.at(n, host.budget())?.to_form(host),
            Self::Number(number) => {
                number.at(n, host.budget()).and_then(|x| Form::number(host.store(), x))
            }
            Self::SignForm(number) => {
                number.at(n, host.budget()).and_then(|x| Form::sign_form(host.store(), x))
            }
            Self::Combination(sum) => {
                let games = &mut host.store().games;
                let mut total = games.number(sum.number.at(n, &games.budget)?)?;
                for (game, count) in &sum.multiples {
                    let part = games.multiple(&count.at(n, &games.budget)?.to_integer(), *game)?;
                    total = games.add(total, part)?;
                }
                for nimber in &sum.nimbers {
                    let part = games.nimber(nimber.at(n, &games.budget)?)?;
                    total = games.add(total, part)?;
                }
                Ok(total.into())
            }
            Self::Braces(sides) => {
                let sides = Player::try_both(|player| {
                    sides[player].iter().map(|term| term.at(host, n)).collect()
                })?;
                Form::braces(host.store(), sides)
            }
        }
    }

    /// n ↦ t(`slope`·n + `offset`), for a positive slope.
    pub(crate) fn substituted(
        &self,
        slope: &BigInt,
        offset: &BigInt,
        budget: &Budget,
    ) -> Result<Self> {
        let number = |term: &NumberTerm| term.substituted(slope, offset, budget);
        Ok(match self {
            Self::Constant(_) | Self::Member(Family::Dicotic(_)) => self.clone(),
            Self::Member(Family::Impartial(value)) => {
                Self::Member(Family::Impartial(value.substituted(slope, offset, budget)?.into()))
            }
            Self::Member(Family::Series(value)) => {
                Self::Member(Family::Series(value.substituted(slope, offset, budget)?.into()))
            }
            Self::Stalk(runs) => Self::Stalk(
                runs.iter()
                    .map(|(colour, length)| Ok((*colour, number(length)?)))
                    .collect::<Result<_>>()?,
            ),
            Self::Sum(parts) => Self::Sum(
                parts
                    .iter()
                    .map(|part| part.substituted(slope, offset, budget))
                    .collect::<Result<_>>()?,
            ),
            Self::Formula(formula) => Self::Formula(formula.substituted(slope, offset, budget)?),
            Self::Number(term) => Self::Number(number(term)?),
            Self::SignForm(term) => Self::SignForm(number(term)?),
            Self::Combination(sum) => Self::Combination(Combination {
                number: number(&sum.number)?,
                multiples: (sum.multiples.iter())
                    .map(|(game, count)| Ok((*game, count.substituted(slope, offset, budget)?)))
                    .collect::<Result<_>>()?,
                nimbers: sum.nimbers.iter().map(number).collect::<Result<_>>()?,
            }),
            Self::Braces(sides) => Self::Braces(Player::try_both(|player| {
                sides[player].iter().map(|term| term.substituted(slope, offset, budget)).collect()
            })?),
        })
    }

    pub(crate) fn shifted(&self, by: &BigInt, budget: &Budget) -> Result<Self> {
        self.substituted(&BigInt::one(), by, budget)
    }

    /// −t, which keeps the form.
    pub fn negated(&self, host: &mut dyn Host) -> Result<Self> {
        Ok(match self {
            Self::Constant(form) => Self::Constant(form.negate(host.store())?),
            Self::Stalk(runs) => Self::Stalk(
                runs.iter().map(|(colour, length)| (colour.swapped(), length.clone())).collect(),
            ),
            Self::Sum(parts) => {
                Self::Sum(parts.iter().map(|part| part.negated(host)).collect::<Result<_>>()?)
            }
            Self::Formula(formula) => Self::Formula(formula.negated()),
            Self::Member(family) => Self::Member(match family {
                Family::Impartial(_) => family.clone(),
                Family::Series(value) => Family::Series(value.negated(host)?.into()),
                Family::Dicotic(winner) => Family::Dicotic(winner.opponent()),
            }),
            Self::Number(term) => Self::Number(term.negated()),
            Self::SignForm(term) => Self::SignForm(term.negated()),
            Self::Combination(sum) => Self::Combination(Combination {
                number: sum.number.negated(),
                multiples: sum
                    .multiples
                    .iter()
                    .map(|(game, count)| (*game, count.negated()))
                    .collect(),
                nimbers: sum.nimbers.clone(),
            }),
            Self::Braces(sides) => Self::Braces(Player::try_both(|player| {
                let options = sides[player.opponent()].iter();
                options.map(|term| descend(host, |host| term.negated(host))).collect()
            })?),
        })
    }

    /// The sum as `+` makes it: in canonical form, unless one of them is lazy.
    pub fn plus(&self, host: &mut dyn Host, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Constant(g), Self::Constant(h)) => g.plus(host, *h).map(Self::Constant),
            _ if self.is_lazy(host.store()) || other.is_lazy(host.store()) => {
                Self::sum(vec![self.clone(), other.clone()])
            }
            (Self::Formula(formula), other) | (other, Self::Formula(formula))
                if let Some(other) = other.as_formula(host)? =>
            {
                let sum = formula.plus(&other, host.budget())?;
                Self::formula(host, sum)
            }
            _ => {
                let mut sum = self.combination(host)?;
                sum.add(other.combination(host)?, host.budget())?;
                Self::combined(host, sum)
            }
        }
    }

    /// The canonical form of `count` copies.
    pub fn times(&self, host: &mut dyn Host, count: &RealTerm, probe: &Probe) -> Result<Self> {
        if self.is_lazy(host.store()) {
            return Err(not_closed("a multiple of a position or a loopy game"));
        }
        let mut sum = self.combination(host)?;
        let budget = host.budget();
        count.require_integer(probe, budget)?;
        sum.number = sum.number.times(&count.clone().into(), budget)?;
        for (_, total) in &mut sum.multiples {
            *total = total.times(count, budget)?;
        }
        sum.multiples.retain(|(_, count)| !count.is_zero());
        if !sum.nimbers.is_empty() {
            let sign = count.power_of(&rational(-1), probe, budget)?;
            sum.nimbers.retain(|_| sign != rational(1).into());
        }
        Self::combined(host, sum)
    }
}

impl Combination {
    fn add(&mut self, other: Self, budget: &Budget) -> Result<()> {
        self.number = self.number.plus(&other.number, budget)?;
        for (game, count) in other.multiples {
            match self.multiples.iter_mut().find(|(known, _)| *known == game) {
                Some((_, total)) => *total = total.plus(&count, budget)?,
                None => self.multiples.push((game, count)),
            }
        }
        self.multiples.retain(|(_, count)| !count.is_zero());
        other.nimbers.into_iter().try_for_each(|nimber| self.add_nimber(nimber, budget))
    }

    fn add_nimber(&mut self, mut nimber: NumberTerm, budget: &Budget) -> Result<()> {
        for index in 0..self.nimbers.len() {
            let known = &self.nimbers[index];
            let total = match (known.as_constant(), nimber.as_constant()) {
                (Some(a), Some(b)) => crate::number::nim_sum(&a, &b),
                _ if known.minus(&nimber, budget)?.is_zero() => Number::ZERO,
                _ => continue,
            };
            nimber = NumberTerm::constant(&total)?;
            self.nimbers.remove(index);
            break;
        }
        self.nimbers.extend((!nimber.is_zero()).then_some(nimber));
        Ok(())
    }
}
