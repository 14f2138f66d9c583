//! Closed forms for `iterate`, and the progressions that they are made of.

use cgt_runtime::form::Shape;
use cgt_runtime::infinite::sequence::Reading;
use cgt_runtime::infinite::term::Term;
use cgt_runtime::store::budget::{Budgeted, within_steps};
use indexmap::IndexSet;

use crate::diagnostic::Diagnostic;
use crate::sequence::{Kind, Sequence};
use crate::value::{FormKey, Function, Value};
use crate::vm::{Machine, Result};

/// How many items of `iterate`, and how much work, are spent on waiting for a form to recur.
const LONGEST_ORBIT: usize = 2000;
const ORBIT_STEPS: u64 = 1_000_000;

impl Machine {
    /// The closed form of an orbit under x ↦ a·x + b. Its first items only suggest it: it is proved by
    /// induction, as the function is shown to take each of its items to the next.
    pub(super) fn affine_orbit(
        &mut self,
        function: &Value,
        start: &Value,
    ) -> Result<Option<Value>> {
        let guess = within_steps(self, ORBIT_STEPS, |this| {
            let second = this.apply(function, [start.clone()])?;
            let third = this.apply(function, [second.clone()])?;
            let fourth = this.apply(function, [third.clone()])?;
            this.reject_terms(
                &[second.clone(), third.clone(), fourth.clone()],
                "`iterate` depends on the index",
            )?;
            let later = this.affine(&second, &third, &fourth)?;
            Sequence::new(this, Kind::Join(Value::list(vec![start.clone()]), later.clone()))
                .map(|all| (second, later, all))
        });
        self.budget().tick()?;
        let Ok(Some((second, later, all))) = guess else { return Ok(None) };
        let misses = self.describe_by(|this, index| {
            let next = this.add(index, &Value::Int(1))?;
            let (item, due) =
                (this.required_item(&later, index)?, this.required_item(&later, &next)?);
            let image = this.apply(function, [item])?;
            Ok(if this.is_same_canonical(&image, &due)? {
                Reading::Skipped
            } else {
                Reading::Item(this.term(index)?)
            })
        });
        self.budget().tick()?;
        let first = self.required_item(&later, &Value::Int(0))?;
        let is_proved =
            matches!(misses, Ok(Ok(misses)) if misses.prefix.is_empty() && misses.tail.is_empty());
        Ok((is_proved && self.is_same_canonical(&second, &first)?).then_some(all))
    }

    /// Whether a game is the same form as one that is canonical.
    fn is_same_canonical(&mut self, game: &Value, canonical: &Value) -> Result<bool> {
        let is_canonical = match self.term(game)? {
            Term::Constant(form) => {
                matches!(form.shape(&self.store), Shape::Canonical(_) | Shape::Reduced(_))
            }
            term => matches!(term, Term::Number(_) | Term::Combination(_)),
        };
        let gap = self.subtract(game, canonical)?;
        Ok(is_canonical && !gap.is_term() && self.is_match(&gap, &Value::Int(0))?)
    }

    /// The sequence that begins with these games, and whose steps are all equal or have one ratio.
    fn affine(&mut self, first: &Value, second: &Value, third: &Value) -> Result<Value> {
        let (step, next) = (self.subtract(second, first)?, self.subtract(third, second)?);
        if self.is_match(&step, &next)? {
            return self.arithmetic(first.clone(), step);
        }
        let (ratio, shrinkage) = (self.divide(&next, &step)?, self.subtract(&step, &next)?);
        let square = self.multiply(&step, &step)?;
        let whole_way = self.divide(&square, &shrinkage)?;
        let (centre, offset) = (self.add(first, &whole_way)?, self.negate(&whole_way)?);
        self.geometric(centre, offset, ratio)
    }

    /// `first + i * step` for i from 0.
    pub fn arithmetic(&mut self, first: Value, step: Value) -> Result<Value> {
        self.by_index(move |this, index| {
            let way = this.multiply(&index, &step)?;
            this.add(&first, &way).map(|item| this.plain(item))
        })
    }

    /// `centre + offset * ratio^i` for i from 0.
    pub fn geometric(&mut self, centre: Value, offset: Value, ratio: Value) -> Result<Value> {
        self.by_index(move |this, index| {
            let power = this.power(&ratio, &index)?;
            let way = this.multiply(&offset, &power)?;
            this.add(&centre, &way).map(|item| this.plain(item))
        })
    }

    pub fn by_index(
        &mut self,
        item: impl Fn(&mut Self, Value) -> Result<Value> + 'static,
    ) -> Result<Value> {
        let indices = Sequence::new(self, Kind::Range { start: Value::Int(0), end: None })?;
        Sequence::new(self, Kind::Map(indices, Function::rust(item)))
    }

    /// The language is pure, so once a form recurs the items repeat for ever.
    pub(super) fn orbit(&mut self, function: &Value, start: &Value) -> Result<Value> {
        let mut seen = IndexSet::from([FormKey(start.clone())]);
        let entry = within_steps(self, ORBIT_STEPS, |this| {
            while seen.len() < LONGEST_ORBIT {
                let next = this.apply(function, [seen[seen.len() - 1].0.clone()])?;
                this.reject_terms(std::slice::from_ref(&next), "`iterate` depends on the index")?;
                if let (place, false) = seen.insert_full(FormKey(next)) {
                    return Ok(Some(place));
                }
            }
            Ok::<_, Diagnostic>(None)
        });
        // An item that cannot be had leaves the sequence opaque; an interrupt is still pending.
        let entry = entry.ok().flatten().flatten();
        let entry = entry
            .ok_or_else(|| self.opaque("no form recurs among the first items of `iterate`"))?;
        let mut prefix: Vec<Value> = seen.into_iter().map(|key| key.0).collect();
        let period = Sequence::new(self, Kind::Cycle(Value::list(prefix.split_off(entry))))?;
        Sequence::new(self, Kind::Join(Value::list(prefix), period))
    }
}
