//! The ordered field: each operation goes to the narrowest representation that holds its operands.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use super::{Number, Repr, Value, rational};
use crate::store::budget::with_stack;
use crate::{Budget, Error, Result};

#[doc(hidden)]
impl Number {
    #[inline]
    pub fn checked_add(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.plus(other, budget.operation())
    }

    #[inline]
    pub fn checked_sub(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.minus(other, budget.operation())
    }

    #[inline]
    pub fn checked_mul(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.times(other, budget.operation())
    }

    pub fn checked_div(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.over(other, budget.operation())
    }

    #[inline]
    pub(super) fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match aligned(self, other) {
            Some((a, b, shift)) => Ok(Self::dyadic(a + b, shift)),
            None => self.wide_sum(other, budget),
        }
    }

    fn wide_sum(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self }.clone());
        }
        if self.is_rational() && other.is_rational() {
            return rational::add(&self.ratio(), &other.ratio(), budget);
        }
        budget.descend(|| match (self.polynomial(), other.polynomial()) {
            (Some(a), Some(b)) => Ok(a.plus(&b, budget)?.into()),
            _ => self.quotient().plus(&other.quotient(), budget),
        })
    }

    #[inline]
    pub(super) fn minus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.plus(&-other, budget)
    }

    #[inline]
    pub(super) fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match (self.as_dyadic(), other.as_dyadic()) {
            (Some((a, s)), Some((b, t))) => Ok(Self::dyadic(i128::from(a) * i128::from(b), s + t)),
            _ => self.wide_product(other, budget),
        }
    }

    fn wide_product(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(Self::ZERO);
        }
        if self.is_rational() && other.is_rational() {
            return rational::multiply(&self.ratio(), &other.ratio(), budget);
        }
        budget.descend(|| match (self.polynomial(), other.polynomial()) {
            (Some(a), Some(b)) => Ok(a.times(&b, budget)?.into()),
            _ => self.quotient().times(&other.quotient(), budget),
        })
    }

    pub(super) fn over(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let reciprocal = match other.as_dyadic() {
            Some((0, _)) => return Err(Error::domain("division by zero")),
            Some((n, shift)) if n.unsigned_abs().is_power_of_two() => {
                Self::dyadic(i128::from(n.signum()) << shift, n.trailing_zeros())
            }
            _ if other.is_rational() => other.ratio().recip().into(),
            _ => other.quotient().reciprocal(budget)?,
        };
        self.times(&reciprocal, budget)
    }

    fn wide_negative(value: &Value) -> Self {
        match value {
            Value::Rational(r) => (-r).into(),
            Value::Polynomial(p) => p.negated().into(),
            Value::Quotient(q) => Self::on_heap(Value::Quotient(q.negated())),
        }
    }

    fn wide_order(&self, other: &Self) -> Ordering {
        if matches!((&self.0, &other.0), (Repr::Heap(a), Repr::Heap(b)) if std::sync::Arc::ptr_eq(a, b))
        {
            return Ordering::Equal;
        }
        self.sign().cmp(&other.sign()).then_with(|| {
            if self.is_rational() && other.is_rational() {
                return rational::compare(&self.ratio(), &other.ratio());
            }
            with_stack(|| match (self.polynomial(), other.polynomial()) {
                (Some(a), Some(b)) => a.compare(&b),
                _ => self.quotient().compare(&other.quotient()),
            })
        })
    }
}

/// The numerators of two numbers in words over their common denominator, and its logarithm.
#[inline]
fn aligned(a: &Number, b: &Number) -> Option<(i128, i128, u32)> {
    let ((a, s), (b, t)) = (a.as_dyadic()?, b.as_dyadic()?);
    let shift = s.max(t);
    Some((i128::from(a) << (shift - s), i128::from(b) << (shift - t), shift))
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match aligned(self, other) {
            Some((a, b, _)) => a.cmp(&b),
            None => self.wide_order(other),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        match &self.0 {
            &Repr::Word { numerator, shift } => Number(Repr::Word { numerator: -numerator, shift }),
            Repr::Heap(node) => Number::wide_negative(&node.value),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        -&self
    }
}

macro_rules! operator {
    ($Trait:ident $name:ident $budgeted:ident) => {
        operator!($Trait $name $budgeted: &Number, &Number);
        operator!($Trait $name $budgeted: &Number, Number);
        operator!($Trait $name $budgeted: Number, &Number);
        operator!($Trait $name $budgeted: Number, Number);
    };
    ($Trait:ident $name:ident $budgeted:ident: $Left:ty, $Right:ty) => {
        impl $Trait<$Right> for $Left {
            type Output = Number;

            #[inline]
            fn $name(self, other: $Right) -> Number {
                Budget::unlimited(|budget| self.$budgeted(&other, budget))
            }
        }
    };
}

operator!(Add add plus);
operator!(Sub sub minus);
operator!(Mul mul times);
