//! The description of a lazy sequence, and its item at a symbolic index.

use std::rc::Rc;

use cgt_runtime::Error;
use cgt_runtime::infinite::sequence::{Description, Index, Reading, describe};
use cgt_runtime::infinite::term::Term;
use cgt_runtime::store::budget::{Budgeted, descend};

use super::Run;
use crate::diagnostic::Diagnostic;
use crate::sequence::{Kind, Length, Sequence, has_one_loop, is_transfinite};
use crate::value::Value;
use crate::vm::{Machine, Result};

/// How to reach any item of a sequence that is otherwise only walked.
pub enum Shortcut {
    /// The indices in the source of the items that a filter keeps.
    Indices(Description),
    Items(Description),
    /// The same items, from other combinators.
    Same(Value),
}

impl Machine {
    /// The description of a sequence of games, all of it. The inner error says why there is none.
    pub fn describe_whole(&mut self, sequence: &Value) -> Result<Result<Description, Error>> {
        if is_transfinite(sequence) {
            return Err(Error::undecided("the sequence is longer than omega").into());
        }
        self.describe(sequence)
    }

    /// The same for its first ω items.
    fn describe(&mut self, sequence: &Value) -> Result<Result<Description, Error>> {
        let description =
            self.describe_by(|this, index| match this.item_at(sequence, index)? {
                Some(item) => this.term(&item).map(Reading::Item),
                None => Ok(Reading::End),
            })?;
        match description {
            // It may be the outer index that stands in the way, and then this is no constant.
            Err(why) if self.run.is_some() => Err(self.opaque(why.reason())),
            description => Ok(description),
        }
    }

    pub(super) fn describe_by(
        &mut self,
        mut read: impl FnMut(&mut Self, &Value) -> Result<Reading>,
    ) -> Result<Result<Description, Error>> {
        let outer = self.run.take();
        let description = describe(&mut |index| {
            self.read_at(index, &mut read)
                .map_err(|fault| Error::host(fault.message.clone(), fault))
        });
        self.run = outer;
        match description.map_err(Error::into_host::<Diagnostic>) {
            Ok(description) => Ok(Ok(description)),
            Err(Ok(fault)) => Err(fault),
            Err(Err(why)) => Ok(Err(why)),
        }
    }

    fn read_at(
        &mut self,
        index: Index,
        read: &mut impl FnMut(&mut Self, &Value) -> Result<Reading>,
    ) -> Result<Reading> {
        let (probe, is_symbolic) = match &index {
            Index::At(_) => (Rc::default(), false),
            Index::Symbolic { probe, .. } => (probe.clone(), true),
        };
        self.run = Some(Run { probe, outer: None, is_blocked: false });
        let index = match index {
            Index::At(index) => index.into(),
            Index::Symbolic { start, period, .. } => self.term_value(Term::index(period, start))?,
        };
        let fault = match read(self, &index) {
            Err(fault) => fault,
            reading => return reading,
        };
        self.budget().tick()?;
        if !is_symbolic && self.run.as_ref().is_some_and(|run| !run.is_blocked) {
            return Err(fault);
        }
        let why = fault.message.trim_start_matches("undecided: ");
        Ok(Reading::Opaque(Error::undecided(format_args!(
            "the terms have no description, because {why}"
        ))))
    }

    /// The item at a symbolic index of a value that is not lazy: it has to be taken one by one.
    pub fn listed_item_at(&mut self, list: &Value, index: &Value) -> Result<Option<Value>> {
        match Length::of(list) {
            Length::Exactly(length) if !self.is_less(index, &length)? => Ok(None),
            _ => Err(self.opaque("a list is looked up at the index")),
        }
    }

    /// The item of a sequence that has no random access, while some sequence is being described.
    pub fn described_item_at(
        &mut self,
        sequence: &Rc<Sequence>,
        index: &Value,
    ) -> Result<Option<Value>> {
        let shortcut = match sequence.shortcut.get() {
            Some(shortcut) => shortcut,
            None => {
                let shortcut = self.shortcut(sequence)?;
                sequence.shortcut.get_or_init(|| shortcut)
            }
        };
        let description = match shortcut {
            Shortcut::Same(same) => return self.item_at(same, index),
            Shortcut::Indices(description) | Shortcut::Items(description) => description,
        };
        let term = match index {
            Value::Term(_) => {
                let (index, probe) =
                    (self.number_term(index)?.real("this look-up")?, self.probe()?);
                description.term_at(&index, &probe, self.budget())?
            }
            _ => {
                let index = self.natural(index)?;
                let has_ended = description.tail.is_empty() && index >= description.prefix_length();
                (!has_ended)
                    .then(|| description.item(self, &index).map(Term::Constant))
                    .transpose()?
            }
        };
        let Some(found) = term.map(|term| self.term_value(term)).transpose()? else {
            return Ok(None);
        };
        match sequence.kind() {
            Kind::Filter(source, _) => self.item_at(source, &found),
            Kind::Comprehension { source, .. } => match self.item_at(source, &found)? {
                Some(element) => self.item_for(sequence, element),
                None => Ok(None),
            },
            _ => Ok(Some(found)),
        }
    }

    fn shortcut(&mut self, sequence: &Rc<Sequence>) -> Result<Shortcut> {
        match sequence.kind() {
            Kind::Filter(source, test) => {
                self.kept(source, |this, item| this.satisfies(test, &item))
            }
            Kind::Comprehension { source, code, .. } if has_one_loop(code) => {
                self.kept(source, |this, item| Ok(this.item_for(sequence, item)?.is_some()))
            }
            Kind::PartialSums(source) => {
                let sums = self.describe(source)?.and_then(|terms| terms.partial_sums(self));
                sums.map(Shortcut::Items).map_err(|why| self.opaque(why.reason()))
            }
            Kind::Iterate { function, start } => match self.affine_orbit(function, start)? {
                Some(items) => Ok(Shortcut::Same(items)),
                None => self.orbit(function, start).map(Shortcut::Same),
            },
            _ => Err(self.opaque("a comprehension has more than one `for`")),
        }
    }

    fn kept(
        &mut self,
        source: &Value,
        keeps: impl Fn(&mut Self, Value) -> Result<bool>,
    ) -> Result<Shortcut> {
        let indices = self.describe_by(|this, index| {
            let Some(item) = this.item_at(source, index)? else { return Ok(Reading::End) };
            Ok(if keeps(this, item)? { Reading::Item(this.term(index)?) } else { Reading::Skipped })
        })?;
        indices
            .map(Shortcut::Indices)
            .map_err(|why| self.opaque(why.reason().rsplit("because ").next().unwrap_or_default()))
    }

    /// The sum of a finite sequence whose length depends on the index: a partial sum of the same terms without end.
    pub fn sum_to_index(&mut self, terms: &Value, count: &Value) -> Result<Value> {
        if !self.is_less(&Value::Int(0), count)? {
            return Ok(Value::Int(0));
        }
        let (endless, last) = (self.without_end(terms)?, self.subtract(count, &Value::Int(1))?);
        let sums = Sequence::new(self, Kind::PartialSums(endless))?;
        self.required_item(&sums, &last)
    }

    fn without_end(&mut self, terms: &Value) -> Result<Value> {
        let kind = match if let Value::Sequence(terms) = terms { Some(terms.kind()) } else { None }
        {
            Some(Kind::Range { start, .. }) if !start.is_term() => {
                Kind::Range { start: start.clone(), end: None }
            }
            Some(Kind::Map(source, f)) => {
                Kind::Map(descend(self, |it| it.without_end(source))?, f.clone())
            }
            Some(Kind::Comprehension { source, code, captures }) => Kind::Comprehension {
                source: descend(self, |it| it.without_end(source))?,
                code: code.clone(),
                captures: captures.iter().cloned().collect(),
            },
            _ => return Err(self.opaque("a finite sum depends on the index at more than its end")),
        };
        Sequence::new(self, kind)
    }
}
