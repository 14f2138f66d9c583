//! A sum of games that remembers its parts.
//!
//! `+` gives a canonical form, whose moves are not those of the sum. So the parts go with it, for the questions
//! about play. The key of a table has no parts: a recursion that comes back to an equal sum must see that it has.

use std::rc::Rc;

use cgt_runtime::Form;
use cgt_runtime::store::budget::with_stack;
use smallvec::SmallVec;

use super::key::Kept;
use super::{Items, Table, Value};

/// A longer sum forgets them, so that each `+` of a long `fold` takes the same time.
pub const MOST_PARTS: usize = 100;

pub type Parts = SmallVec<[Form; 4]>;

#[derive(PartialEq)]
pub struct Sum {
    /// What it is to all but the questions about play.
    pub form: Form,
    pub parts: Parts,
    /// Whether it prints as its parts, as a winning move does, and not as its value.
    pub shows_parts: bool,
}

impl Value {
    /// The form of a game that is not held as a number.
    #[inline]
    pub fn as_form(&self) -> Option<Form> {
        match self {
            Self::Game(form) => Some(form.get()),
            Self::Sum(sum) => Some(sum.form),
            _ => None,
        }
    }

    /// The same value, in which no sum has parts.
    pub fn without_parts(&self) -> Self {
        if !self.holds_sum() {
            return self.clone();
        }
        let row = |items: &Items| Rc::new(items.iter().map(Self::without_parts).collect());
        with_stack(|| match self {
            Self::Sum(sum) => Self::game(sum.form),
            Self::Tuple(parts) => Self::Tuple(row(parts)),
            Self::List(items) => Self::List(row(items)),
            Self::Set(set) => {
                Self::Set(Rc::new(Table::clone(set).map(|it| it.without_parts()).into()))
            }
            Self::Map(map) => {
                let entry =
                    |(key, value): (Self, Self)| (key.without_parts(), value.without_parts());
                Self::Map(Rc::new(Table::clone(map).map(entry)))
            }
            _ => self.clone(),
        })
    }

    fn holds_sum(&self) -> bool {
        fn any<'a>(kept: &Kept, mut parts: impl Iterator<Item = &'a Value>) -> bool {
            if !kept.has_no_sum.get() {
                kept.has_no_sum
                    .set(!with_stack(|| parts.any(|it| !it.is_scalar() && it.holds_sum())));
            }
            !kept.has_no_sum.get()
        }
        match self {
            Self::Sum(_) => true,
            Self::Tuple(items) | Self::List(items) => any(&items.kept, items.iter()),
            Self::Set(set) => set.bytes().is_none() && any(&set.kept, set.values()),
            Self::Map(map) => any(&map.kept, map.values().flat_map(|(key, value)| [key, value])),
            _ => false,
        }
    }
}
