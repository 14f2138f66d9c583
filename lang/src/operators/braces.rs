//! Braces and `+-`, whose sides may hold games, sequences of games, and `pass`.

use std::rc::Rc;

use cgt_runtime::Player;
use cgt_runtime::form::Form;
use cgt_runtime::infinite::series::{Family, OptionSet};
use cgt_runtime::infinite::term::Term;

use crate::diagnostic::Diagnostic;
use crate::sequence::SequenceItems;
use crate::sequence::{Kind, Length, Sequence};
use crate::source::Span;
use crate::value::{Function, Value};
use crate::vm::{At, Machine, Result};

/// One player's options.
#[derive(Clone, Default)]
pub struct Options {
    forms: Vec<Form>,
    /// Options that depend on the index of a sequence that is being described.
    terms: Vec<Term>,
    sequences: Vec<Value>,
    /// Whether `+-` made them of the other player's.
    are_negatives: bool,
}

impl Machine {
    /// The first so many items are Left's. Each has a place.
    #[inline(never)]
    pub fn braces(
        &mut self,
        items: &[Value],
        places: &[Span],
        left_count: usize,
        passes: [bool; 2],
        span: Span,
    ) -> Result<Value> {
        let left = self.gather(&items[..left_count], places)?;
        let right = self.gather(&items[left_count..], &places[left_count..])?;
        self.with_options([left, right], passes, Some(span))
    }

    #[inline(never)]
    pub fn plus_minus(&mut self, items: &[Value], places: &[Span], span: Span) -> Result<Value> {
        let left = self.gather(items, places)?;
        let right = Options {
            forms: left
                .forms
                .iter()
                .map(|form| form.negate(&mut self.store))
                .collect::<Result<_, _>>()?,
            terms: left.terms.iter().map(|term| term.negated(self)).collect::<Result<_, _>>()?,
            sequences: (left.sequences.iter())
                .map(|sequence| {
                    let negate = Function::rust(|machine, item| machine.negate(&item));
                    Sequence::new(self, Kind::Map(sequence.clone(), negate))
                })
                .collect::<Result<_, _>>()?,
            are_negatives: true,
        };
        self.with_options([left, right], [false; 2], Some(span))
    }

    fn gather(&mut self, items: &[Value], places: &[Span]) -> Result<Options> {
        let mut options = Options::default();
        for (item, &place) in items.iter().zip(places) {
            self.splice(item, &mut options).at(place)?;
        }
        Ok(options)
    }

    /// Adds one item of a side: a game, or each game of a sequence.
    #[inline(never)]
    pub fn splice(&mut self, item: &Value, options: &mut Options) -> Result<()> {
        let length = Length::of(item);
        if length.is_endless() {
            options.sequences.push(item.clone());
            return Ok(());
        }
        let mut add = |this: &mut Self, game: Value| {
            if game.is_term() {
                return this.term(&game).map(|term| options.terms.push(term));
            }
            let option = this.form(&game)?;
            this.push(&mut options.forms, option)
        };
        if !matches!(
            item.contents(),
            Value::List(_) | Value::Tuple(_) | Value::Set(_) | Value::Sequence(_)
        ) {
            return add(self, item.clone());
        }
        self.require_room(&length)?;
        self.for_each(item, add)
    }

    /// The game with these options, and with itself as an option for each player who may pass.
    #[inline(never)]
    pub fn with_options(
        &mut self,
        options: [Options; 2],
        passes: [bool; 2],
        span: Option<Span>,
    ) -> Result<Value> {
        if options.iter().any(|side| !side.terms.is_empty() || !side.sequences.is_empty()) {
            return self.with_described_options(options, passes.contains(&true), span);
        }
        let form =
            Form::braces_with_passes(&mut self.store, options.map(|side| side.forms), passes)?;
        Ok(Value::game(form))
    }

    #[cold]
    fn with_described_options(
        &mut self,
        options: [Options; 2],
        has_pass: bool,
        span: Option<Span>,
    ) -> Result<Value> {
        let is_infinite = options.iter().any(|side| !side.sequences.is_empty());
        if options.iter().any(|side| !side.terms.is_empty()) {
            if is_infinite || has_pass {
                return Err(self
                    .opaque("the index is an option of a loopy game, or one of infinitely many"));
            }
            let sides = options
                .map(|side| side.forms.into_iter().map(Term::Constant).chain(side.terms).collect());
            return self.term_value(Term::braces(sides)?);
        }
        if has_pass {
            return Err(Diagnostic::unplaced("a loopy game has finitely many options"));
        }
        let text = self.closed_text(span, |this| {
            let [left, right] = options.each_ref().map(|Options { forms, sequences, .. }| {
                let forms = forms.iter().map(|&form| Value::game(form));
                this.as_code(&Vec::from_iter(forms.chain(sequences.iter().cloned())))
            });
            match options[Player::Right].are_negatives {
                true => format!("+-({left})"),
                false => format!("{{{left} | {right}}}"),
            }
        });
        let families = Player::try_both(|player| {
            options[player].sequences.iter().map(|sequence| self.family(sequence)).collect()
        })?;
        let form = OptionSet::braces(self, options.map(|side| side.forms), families, text)?;
        Ok(Value::game(form))
    }

    fn family(&mut self, sequence: &Value) -> Result<Family> {
        let pieces = self.describe_pieces(sequence)?.map_err(|why| why.reason().to_owned());
        Ok(Family { items: Rc::new(SequenceItems(sequence.clone())), pieces })
    }
}
