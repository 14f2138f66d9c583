//! Finding the description of a sequence by running its definition on a symbolic index.

use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{Description, Stretch, within_reach};
use crate::infinite::term::{Polynomial, Probe, Term, not_closed};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Error, ErrorKind, Form, Host, Result};

/// The most times that a definition may change its closed form.
const MOST_CHANGES: usize = 500;
const LONGEST_PERIOD: usize = 10_000;

/// Where to read a sequence.
pub enum Index {
    At(BigInt),
    /// At every index `start + period·n`, for as many n as the probe allows afterwards.
    Symbolic {
        start: BigInt,
        period: usize,
        probe: Rc<Probe>,
    },
}

/// What was found at an index.
pub enum Reading {
    Item(Term),
    /// A filter left it out.
    Skipped,
    /// The sequence has ended.
    End,
    /// The definition cannot be followed here, for this reason. It need not be at fault.
    Opaque(Error),
}

type Reader<'a> = dyn FnMut(Index) -> Result<Reading> + 'a;

/// Describes the sequence that `read` gives. An error in some item is an error; a sequence that has
/// no description is reported as undecided.
pub fn describe(read: &mut Reader) -> Result<Description> {
    let mut description = Description::default();
    let (mut start, mut singles) = (BigInt::zero(), 0);
    let mut last_obstacle = None;
    for _ in 0..MOST_CHANGES {
        let (terms, length) = match read_stretch(read, &start, 1)? {
            (Ok(terms), None) => {
                description.tail = terms.into_iter().flatten().collect();
                return Ok(description);
            }
            (Ok(terms), Some(length)) => (terms, length),
            (Err(why), length) => {
                let count = length.and_then(|length| within_reach(&(length + singles)).ok());
                let Some(count) = count else { return Err(why) };
                let mut forms = Vec::new();
                for offset in 0..count - singles {
                    match read(Index::At(&start + offset))? {
                        Reading::Item(term) => forms.push(Some(term)),
                        Reading::Skipped => forms.push(None),
                        Reading::End => break,
                        Reading::Opaque(why) => return Err(why),
                    }
                }
                (singles, last_obstacle) = (count, Some(why));
                let length = forms.len().into();
                (forms, length)
            }
        };
        description.push(terms, &length);
        start += length;
    }
    Err(last_obstacle
        .unwrap_or_else(|| Error::undecided("the formula for the terms keeps changing")))
}

/// The closed term of each residue that no filter skips, or the reason why there is none. This holds for
/// so many items, or for ever.
type Found = (Result<Vec<Option<Term>>>, Option<BigInt>);

/// Reads each residue of the period. If one of them asks for a longer period, it starts again with that.
fn read_stretch(read: &mut Reader, start: &BigInt, period: usize) -> Result<Found> {
    let (mut terms, mut length) = (Vec::new(), None::<BigInt>);
    for residue in 0..period {
        // A stretch may end before its first round does.
        if length.as_ref().is_some_and(|length| *length <= residue.into()) {
            break;
        }
        let probe = Rc::new(Probe::default());
        let reading =
            read(Index::Symbolic { start: start + residue, period, probe: probe.clone() })?;
        let own_length = probe.count().map(|count| count * period + residue);
        length = length.into_iter().chain(own_length).min();
        let longer = probe.modulus().unwrap_or(1).saturating_mul(period);
        match reading {
            Reading::Item(term) => terms.push(Some(term)),
            Reading::Skipped => terms.push(None),
            Reading::End if residue == 0 => return Ok((Ok(terms), None)),
            Reading::End => length = Some(residue.into()),
            Reading::Opaque(_) if period < longer && longer <= LONGEST_PERIOD => {
                return read_stretch(read, start, longer);
            }
            Reading::Opaque(why) => {
                // If the item is at fault, this is where it shows.
                read(Index::At(start + residue))?;
                return Ok((Err(why), length));
            }
        }
    }
    // The rules know more of a few such items one by one than of their term.
    let is_vague = |term: &Term| {
        matches!(term, Term::Formula(_) | Term::Sum(_) | Term::Stalk(_) | Term::Member(_))
    };
    if terms.iter().flatten().any(is_vague)
        && length.as_ref().is_some_and(|it| within_reach(it).is_ok())
    {
        return Ok((Err(not_closed("a long stretch of terms")), length));
    }
    Ok((Ok(terms), length))
}

impl Description {
    /// The same sequence from an index on, with each item replaced by what a probed question makes of it.
    pub(crate) fn probed(
        &self,
        host: &mut dyn Host,
        first: usize,
        each: impl Fn(&mut dyn Host, &Term, &Probe) -> Result<Term>,
    ) -> Result<Self> {
        let read = |host: &mut dyn Host, index| match index {
            Index::At(index) if self.tail.is_empty() && &index + first >= self.prefix_length() => {
                Ok(None)
            }
            Index::At(index) => {
                let item = Term::Constant(self.item(host, &(index + first))?);
                each(host, &item, &Probe::default()).map(Some)
            }
            Index::Symbolic { start, period, probe } => {
                let index = Polynomial::affine(period, start + first).into();
                let term = self.term_at(&index, &probe, host.budget())?;
                let item = term.map(|term| each(host, &term, &probe)).transpose()?;
                // A question may be answered although a part of it asked for residues.
                if probe.is_split() { Err(not_closed("a term")) } else { Ok(item) }
            }
        };
        describe(&mut |index| match host.budget().tick().and_then(|()| read(host, index)) {
            Err(why) if why.kind() == ErrorKind::Undecided => Ok(Reading::Opaque(why)),
            item => Ok(item?.map_or(Reading::End, Reading::Item)),
        })
    }

    /// Adds a stretch that covers `length` indices, some of whose residues are skipped.
    fn push(&mut self, terms: Vec<Option<Term>>, length: &BigInt) {
        if terms.is_empty() {
            return;
        }
        let (rounds, rest) = length.div_rem(&terms.len().into());
        let in_last_round =
            terms.iter().take(rest.to_usize().expect("a residue")).flatten().count();
        let terms: Rc<[Term]> = terms.into_iter().flatten().collect();
        let length = rounds * terms.len() + in_last_round;
        if !length.is_zero() {
            self.prefix.push(Stretch { terms, length });
        }
    }
}

/// A question about a term, whose answer holds for as long as the probe says.
pub trait Test: Fn(&mut dyn Host, &Term, &Probe) -> Result<bool> {}

impl<F: Fn(&mut dyn Host, &Term, &Probe) -> Result<bool>> Test for F {}

impl Term {
    /// Whether a test provably holds in each of so many rounds, or in all.
    pub(crate) fn always(
        &self,
        host: &mut dyn Host,
        rounds: Option<BigInt>,
        test: impl Test,
    ) -> Result<bool> {
        let verdicts = self.verdicts(host, rounds, test)?;
        Ok(verdicts.is_some_and(|verdicts| verdicts.closed_terms().all(|(it, _)| holds(it))))
    }

    /// Whether it provably holds from some round on. This raises `from` to that round.
    pub(crate) fn eventually(
        &self,
        host: &mut dyn Host,
        from: &mut BigInt,
        test: impl Test,
    ) -> Result<bool> {
        let Some(verdicts) = self.verdicts(host, None, test)? else { return Ok(false) };
        *from = verdicts.prefix_length().max(from.clone());
        Ok(verdicts.tail.iter().all(holds))
    }

    /// Whether it provably holds in infinitely many rounds.
    pub(crate) fn often(&self, host: &mut dyn Host, test: impl Test) -> Result<bool> {
        Ok(self.verdicts(host, None, test)?.is_some_and(|it| it.tail.iter().any(holds)))
    }

    /// Where a test holds, as a sequence that is 0 just there. There is none if that is undecided.
    fn verdicts(
        &self,
        host: &mut dyn Host,
        rounds: Option<BigInt>,
        test: impl Test,
    ) -> Result<Option<Description>> {
        let mut items = Description::default();
        match rounds {
            Some(length) => items.push(vec![Some(self.clone())], &length),
            None => items.tail.push(self.clone()),
        }
        if_decided(items.probed(host, 0, |host, term, probe| {
            let verdict = if test(host, term, probe)? { Game::ZERO } else { Game::STAR };
            Ok(Term::Constant(verdict.into()))
        }))
    }
}

fn holds(verdict: &Term) -> bool {
    verdict.as_constant() == Some(Form::ZERO)
}
