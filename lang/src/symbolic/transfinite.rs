//! Describing a sequence that runs over a range of ordinals longer than ω.
//!
//! A long interval is read once, on a stand-in for its index that allows only sums, products, powers
//! and comparisons. Where that fails, or the term soon changes, ω items are described as a block.

use std::rc::Rc;

use cgt_runtime::Error;
use cgt_runtime::infinite::sequence::{Piece, Reading, limit_part};
use cgt_runtime::infinite::term::{OrdinalPolynomial, OrdinalProbe, OrdinalTerm};
use cgt_runtime::number::Number;
use cgt_runtime::store::budget::{Budgeted, descend};

use super::{Run, Symbolic};
use crate::sequence::{Kind, is_one_to_one, is_transfinite};
use crate::value::Value;
use crate::vm::{Machine, Result};

const MOST_PIECES: usize = 200;
/// Blocks have the richer terms, so a range that ends within so many is read only as blocks.
const FEW_BLOCKS: i64 = 16;

type Described<T> = Result<Result<T, Error>>;

impl Machine {
    /// The description of a sequence of any length. The inner error says why there is none.
    pub fn describe_pieces(&mut self, sequence: &Value) -> Described<Vec<Piece>> {
        if !is_transfinite(sequence) {
            return Ok(self.describe_whole(sequence)?.map(|block| vec![Piece::Block(block)]));
        }
        match self.pieces(sequence)? {
            Err(why) if self.run.is_some() => Err(self.opaque(why.reason())),
            pieces => Ok(pieces),
        }
    }

    fn pieces(&mut self, sequence: &Value) -> Described<Vec<Piece>> {
        let Some((start, end)) = underlying_range(sequence) else {
            return Ok(Err(Error::undecided(
                "a sequence longer than omega needs one item for each ordinal of a range",
            )));
        };
        let (mut start, end) = (self.number(start)?, self.number(end)?);
        let margin = Number::omega().checked_mul(&FEW_BLOCKS.into(), self.budget())?;
        let mut pieces = Vec::new();
        while start < end {
            if pieces.len() == MOST_PIECES {
                return Ok(Err(Error::undecided(
                    "the terms are not polynomials in the ordinal index, on a few intervals",
                )));
            }
            let mut next = limit_part(&start) + Number::omega();
            if start.is_ordinal()
                && &next + &margin < end
                && let Some((term, end)) = self.interval(sequence, &start, &end)?
                && end > next
            {
                next = end.clone();
                pieces.push(Piece::Interval { term, start, end });
            } else {
                let count = (next > end).then(|| Value::from(&end - &start));
                let block = self.describe_by(|this, index| match &count {
                    Some(count) if !this.is_less(index, count)? => Ok(Reading::End),
                    _ => {
                        let element = this.add(&start.clone().into(), index)?;
                        let item = this.item_over(sequence, element)?;
                        this.term(&item).map(Reading::Item)
                    }
                })?;
                match block {
                    Ok(block) => pieces.push(Piece::Block(block)),
                    Err(why) => return Ok(Err(why)),
                }
            }
            start = next;
        }
        Ok(Ok(pieces))
    }

    /// A term that holds from `start` up to a limit ordinal, and that ordinal.
    fn interval(
        &mut self,
        sequence: &Value,
        start: &Number,
        end: &Number,
    ) -> Result<Option<(OrdinalTerm, Number)>> {
        let probe = Rc::new(OrdinalProbe { start: start.clone(), end: end.clone().into() });
        let index = self.ordinal_value(OrdinalPolynomial::index(), &probe);
        let outer = self.run.replace(Run { probe: Rc::default(), outer: None, is_blocked: false });
        let term = self.item_over(sequence, index).and_then(|item| match as_ordinal_term(&item) {
            Some((term, own)) if Rc::ptr_eq(own, &probe) => Ok(term.clone()),
            _ => self.form(&item).map(OrdinalTerm::Constant),
        });
        self.run = outer;
        self.budget().tick()?;
        let end = limit_part(&probe.end.borrow());
        Ok(term.ok().map(|term| (term, end)))
    }

    /// The item that comes of an element of the underlying range.
    fn item_over(&mut self, sequence: &Value, element: Value) -> Result<Value> {
        let Value::Sequence(lazy) = sequence else { return Ok(element) };
        descend(self, |this| match lazy.kind() {
            Kind::Map(source, function) => {
                let item = this.item_over(source, element)?;
                this.apply(function, [item])
            }
            Kind::Comprehension { source, .. } => {
                let item = this.item_over(source, element)?;
                Ok(this.item_for(lazy, item)?.expect("no clause leaves an item out"))
            }
            _ => Ok(element),
        })
    }

    /// The operands as polynomials, if one of them depends on an ordinal index.
    pub(super) fn ordinal_operands<const N: usize>(
        &mut self,
        operands: [&Value; N],
    ) -> Result<Option<([OrdinalPolynomial; N], Rc<OrdinalProbe>)>> {
        let Some((_, probe)) = operands.into_iter().find_map(as_ordinal_term) else {
            return Ok(None);
        };
        let mut polynomials = std::array::from_fn(|_| OrdinalPolynomial::index());
        for (polynomial, operand) in polynomials.iter_mut().zip(operands) {
            *polynomial = match as_ordinal_term(operand) {
                Some((OrdinalTerm::Number(number), own)) if Rc::ptr_eq(own, probe) => {
                    number.clone()
                }
                _ if let Some(number) = self.plain(operand.clone()).plain_number() => {
                    OrdinalPolynomial::new(vec![number])
                }
                _ => return Err(self.opaque("an ordinal index is combined with a game")),
            };
        }
        Ok(Some((polynomials, probe.clone())))
    }

    pub(super) fn ordinal_value(
        &self,
        number: OrdinalPolynomial,
        probe: &Rc<OrdinalProbe>,
    ) -> Value {
        match number.as_constant() {
            Some(constant) => constant.into(),
            None => Symbolic::Ordinal(OrdinalTerm::Number(number), probe.clone()).into(),
        }
    }
}

fn as_ordinal_term(value: &Value) -> Option<(&OrdinalTerm, &Rc<OrdinalProbe>)> {
    match value {
        Value::Term(symbolic) if let Symbolic::Ordinal(term, probe) = &**symbolic => {
            Some((term, probe))
        }
        _ => None,
    }
}

/// The ends of the range, if the sequence has one item for each element of one.
fn underlying_range(mut sequence: &Value) -> Option<(&Value, &Value)> {
    loop {
        let Value::Sequence(lazy) = sequence else { return None };
        sequence = match lazy.kind() {
            Kind::Range { start, end } => return Some((start, end.as_ref()?)),
            Kind::Map(source, _) => source,
            Kind::Comprehension { source, code, .. } if is_one_to_one(code) => source,
            _ => return None,
        };
    }
}
