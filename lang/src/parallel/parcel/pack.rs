//! Taking a value apart.

use std::any::Any;
use std::rc::Rc;

use cgt_runtime::form::{Product, Shape};
use cgt_runtime::infinite::limits::Explained;
use cgt_runtime::infinite::series::{Series, Summation};
use cgt_runtime::loopy::Sided;
use cgt_runtime::number::Style;
use cgt_runtime::payoff::{self, Literal, Side};
use cgt_runtime::ruleset::original;
use cgt_runtime::store::budget::{Budgeted, within_steps};
use cgt_runtime::{Form, Host, Player};
use rustc_hash::FxHashMap;

use super::{Code, Parcel, Piece, Recipe, Shelf, Stock, version_1};
use crate::diagnostic::Diagnostic;
use crate::operators::graph;
use crate::ruleset::{Earning, origin};
use crate::sequence::{Kind, SequenceItems};
use crate::value::Explanation;
use crate::value::{FormKey, Function, Headings, Object, Value};
use crate::vm::{Machine, Result};

/// How long the text of a game may take to read back.
const READING_STEPS: u64 = 1 << 22;

impl Stock {
    /// Packs a value, and adds its functions to the stock.
    pub fn pack(&mut self, machine: &mut Machine, value: &Value) -> Result<Parcel> {
        let Shelf { pieces, places, .. } = &self.shelf;
        let (count, known) = (pieces.len(), places.len());
        self.pack_with(machine, value, true).inspect_err(|_| {
            self.shelf.pieces.truncate(count);
            self.shelf.values.truncate(count);
            self.shelf.places.truncate(known);
        })
    }

    /// Packs a value that holds no function but those of the stock.
    pub fn pack_result(&mut self, machine: &mut Machine, value: &Value) -> Result<Parcel> {
        self.pack_with(machine, value, false)
    }

    /// Packs a value for another process. The foreign functions and the rulesets in it are given
    /// beside the parcel, since only their owner can copy the first, and know the second again.
    pub fn pack_with_guests(machine: &mut Machine, value: &Value) -> Result<(Parcel, Vec<Value>)> {
        let (mut shelf, mut found) = (Shelf::default(), Vec::new());
        let guests = Some((FormKey(value.clone()), &mut found));
        Packer {
            machine,
            shelf: &mut shelf,
            stock: None,
            is_version_1: false,
            open: FxHashMap::default(),
            rows: FxHashMap::default(),
            guests,
        }
        .pack(value)?;
        Ok((Parcel(shelf.pieces), found))
    }

    fn pack_with(
        &mut self,
        machine: &mut Machine,
        value: &Value,
        may_stock: bool,
    ) -> Result<Parcel> {
        let (shelf, stock) = (&mut Shelf::default(), Some((&mut self.shelf, may_stock)));
        Packer {
            machine,
            shelf,
            stock,
            is_version_1: self.is_version_1,
            open: FxHashMap::default(),
            rows: FxHashMap::default(),
            guests: None,
        }
        .pack(value)?;
        Ok(Parcel(std::mem::take(&mut shelf.pieces)))
    }
}

struct Packer<'a> {
    machine: &'a mut Machine,
    shelf: &'a mut Shelf,
    /// The stock and whether it may grow, unless the shelf is the stock.
    stock: Option<(&'a mut Shelf, bool)>,
    is_version_1: bool,
    /// The braces that are being packed, each with its depth, and its knot if a cycle has come back.
    open: FxHashMap<Form, (u64, Option<usize>)>,
    /// The place of each [`row`] that has been packed, by its address. The row is held, so that no other gets that address.
    rows: FxHashMap<usize, (usize, Value)>,
    /// For a pickle: the value itself, and the functions in it that travel beside the parcel.
    guests: Option<(FormKey, &'a mut Vec<Value>)>,
}

type Description = (Recipe, Vec<Value>);

/// A value whose first parts have these places.
struct Unfinished {
    value: Value,
    recipe: Recipe,
    parts: Vec<Value>,
    places: Vec<usize>,
}

impl Packer<'_> {
    /// The place of the value on the shelf.
    fn pack(&mut self, value: &Value) -> Result<usize> {
        let mut stack = Vec::new();
        let mut place = self.begin(value, &mut stack)?;
        while let Some(top) = stack.last_mut() {
            self.machine.budget().tick()?;
            top.places.extend(place);
            place = match top.parts.get(top.places.len()).cloned() {
                Some(part) => self.begin(&part, &mut stack)?,
                None => stack.pop().map(|whole| self.finish(whole)),
            };
        }
        Ok(place.expect("a value that is not on the stack has a place"))
    }

    /// Gives the place of a value that has one, and puts any other on the stack.
    fn begin(&mut self, value: &Value, stack: &mut Vec<Unfinished>) -> Result<Option<usize>> {
        let value =
            if self.is_version_1 { version_1::plain(self.machine, value)? } else { value.clone() };
        let key = FormKey(match value {
            Value::Game(form) => Value::game(form.get().resolved(self.machine.store())),
            _ => value,
        });
        let known = match row(&key.0) {
            Some(address) => self.rows.get(&address).map(|it| it.0),
            None => self.shelf.places.get(&key).copied(),
        };
        if known.is_some() {
            return Ok(known);
        }
        if let Value::Game(form) = key.0 {
            let form = form.get();
            form.require_finished(self.machine.store())?;
            if let Some((depth, knot)) = self.open.get_mut(&form) {
                let new = || self.shelf.add(Recipe::Knot(*depth), Vec::new(), &key.0);
                return Ok(Some(*knot.get_or_insert_with(new)));
            }
            self.open.insert(form, (self.open.len() as u64, None));
        }
        let (mut recipe, mut parts) = self.describe(&key.0)?;
        if self.is_version_1 {
            version_1::downgrade(&mut recipe, &mut parts);
        } else if let Recipe::Code(code) = &mut recipe {
            code.forget_braces();
        }
        stack.push(Unfinished {
            value: key.0,
            recipe,
            places: Vec::with_capacity(parts.len()),
            parts,
        });
        Ok(None)
    }

    fn finish(&mut self, Unfinished { value, recipe, mut parts, places }: Unfinished) -> usize {
        if let Some(address) = row(&value) {
            // With the shelf's own rows as its parts, it is compared only at the top.
            let mut is_changed = false;
            for (part, own) in parts.iter_mut().zip(places.iter().map(|&it| &self.shelf.values[it]))
            {
                if row(part) != row(own) {
                    (*part, is_changed) = (own.clone(), true);
                }
            }
            let key = FormKey(match recipe {
                _ if !is_changed => value.clone(),
                Recipe::Tuple => Value::tuple(parts),
                _ => Value::list(parts),
            });
            let known = self.shelf.places.get(&key).copied();
            let place = known.unwrap_or_else(|| self.shelf.add(recipe, places, &key.0));
            self.shelf.places.entry(key).or_insert(place);
            self.rows.insert(address, (place, value));
            return place;
        }
        let mut place = self.shelf.add(recipe, places, &value);
        if let Value::Game(form) = value
            && let Some((_, Some(knot))) = self.open.remove(&form.get())
        {
            place = self.shelf.add(Recipe::Tie(knot), vec![place], &value);
        }
        self.shelf.places.insert(FormKey(value), place);
        place
    }

    fn describe(&mut self, value: &Value) -> Result<Description> {
        let alone = |recipe| (recipe, Vec::new());
        let list = |items: &Vec<Value>| Value::list(items.to_vec());
        Ok(match value {
            Value::Unit => alone(Recipe::Unit),
            Value::Bool(truth) if let Some(why) = truth.reason() => {
                (Recipe::Proof(self.machine.reason(why)), vec![truth.get().into()])
            }
            Value::Bool(truth) => alone(Recipe::Bool(truth.get())),
            Value::Int(integer) => alone(Recipe::Int(*integer)),
            Value::Number(_) => alone(Recipe::Notation(self.machine.text_in(Style::Ascii, value)?)),
            &Value::Game(form) => match self.machine.game(form.get()) {
                Value::Game(_) => self.game(form.get())?,
                number => (Recipe::Game, vec![number]),
            },
            Value::Sum(sum) => {
                let forms = [&sum.form].into_iter().chain(&sum.parts);
                (Recipe::Sum(sum.shows_parts), forms.map(|&it| self.machine.game(it)).collect())
            }
            Value::Player(player) => alone(Recipe::Name(player.get().to_string())),
            Value::Outcome(it) if let (outcome, Some(why)) = &it.get() => {
                (Recipe::Proof(self.machine.reason(*why)), vec![Value::outcome(*outcome, None)])
            }
            Value::Outcome(it) => alone(Recipe::Name(it.get().0.to_string())),
            Value::String(text) => alone(Recipe::Text(text.to_string(), text.format())),
            Value::Tuple(parts) if let Some(why) = parts.reason() => {
                (Recipe::Proof(self.machine.reason(why)), vec![Value::tuple(parts.to_vec())])
            }
            Value::Tuple(parts) => (Recipe::Tuple, parts.to_vec()),
            _ if let Some(headings) = value.downcast::<Headings>() => {
                let columns = headings.columns.as_ref().map(list).unwrap_or_default();
                let (before, corner) = headings
                    .rows
                    .as_ref()
                    .map(|it| (list(&it.0), it.1.clone()))
                    .unwrap_or_default();
                (Recipe::Table, vec![value.contents().clone(), columns, before, corner])
            }
            _ if let Some(Explanation { steps }) = value.downcast() => {
                alone(Recipe::Explanation(steps.clone()))
            }
            _ if let Some((points, option, again)) = Earning::read(value) => {
                call("earn", [&Value::Int(points), option, &again.into()])
            }
            Value::List(items) => (Recipe::List, items.to_vec()),
            Value::Set(_) => call("set", [&Value::list(self.machine.list(value)?)]),
            Value::Dyn(_) => match value.object().and_then(Object::call) {
                Some((builtin, arguments)) => call(builtin, &arguments),
                None => return Err(unpackable(value)),
            },
            Value::Map(_) => call("dict", [&Value::list(self.machine.list(value)?)]),
            Value::Grid(grid) => call("grid", [&grid.to_string().into()]),
            Value::Graph(graph) => {
                call("graph", &graph::arguments(graph).map(|argument| argument.1))
            }
            Value::Function(_) if let Some(name) = self.machine.names.of_function(value) => {
                alone(Recipe::Name(name.into()))
            }
            Value::Function(function)
                if let Some((whole, guests)) = &mut self.guests
                    && let Function::Foreign(_) | Function::Ruleset(_) = **function
                    && *whole != FormKey(value.clone()) =>
            {
                guests.push(value.clone());
                alone(Recipe::Stock(guests.len() - 1))
            }
            Value::Function(_) if self.stock.is_some() => self.stocked(value)?,
            Value::Function(function) => self.function(function, value)?,
            Value::Sequence(sequence) => self.sequence(sequence.kind(), value)?,
            Value::Term(_) => return Err(unpackable(value)),
        })
    }

    fn game(&mut self, form: Form) -> Result<Description> {
        let machine = &mut *self.machine;
        let values =
            |machine: &Machine, forms: &[Form]| forms.iter().map(|&it| machine.game(it)).collect();
        Ok(match form.shape(machine.store()) {
            Shape::Canonical(game) if let Some(leaf) = machine.store.games.as_leaf(game) => (
                Recipe::Leaf,
                [&leaf.number, &leaf.ups, &leaf.nimber].map(|it| it.clone().into()).into(),
            ),
            Shape::Canonical(_) => {
                let sides = Player::try_both(|player| form.moves(machine, player))?;
                (Recipe::Canonical(sides[0].len()), values(machine, &sides.concat()))
            }
            Shape::Braces(sides) => {
                (Recipe::Braces(sides[0].len()), values(machine, &sides.concat()))
            }
            Shape::Reduced(game) => (Recipe::Reduced, values(machine, &[game.into()])),
            Shape::Signs(game) => (Recipe::Signs, values(machine, &[game.into()])),
            Shape::Negative(form) => (Recipe::Negative, values(machine, &[form])),
            Shape::Compound(rule, g, h) => {
                (Recipe::Call(rule.name().into()), values(machine, &[g, h]))
            }
            _ if let Some(product) = form.downcast::<Product>(machine.store()) => {
                (Recipe::Call("conway_product".into()), values(machine, &product.factors))
            }
            _ if let Some(game) = form.downcast::<Sided>(machine.store()) => {
                (Recipe::Sides, values(machine, &game.0))
            }
            _ if let Some(literal) = payoff::data::<Literal>(machine.store(), form) => {
                let side = |side: &Side| match side {
                    Side::Stuck(score) => Value::Int(*score),
                    Side::Options(options) => Value::list(values(machine, options)),
                };
                call("scored", &literal.0.each_ref().map(side))
            }
            _ if let Some((rules, data)) = origin(machine.store(), form) => {
                (Recipe::Position, vec![rules.into(), data])
            }
            _ if let game = original(machine.store(), form)
                && game != form =>
            {
                call("impartial_version", [&machine.game(game)])
            }
            // A copy of these is not the same game to `===`, so a thread must not make one.
            _ if self.guests.is_some()
                && let Some(call) = series(machine, form) =>
            {
                call
            }
            _ if self.guests.is_some()
                && let Some(limit) = form.downcast::<Explained>(machine.store()) =>
            {
                let (text, explanation) = (limit.text[..].into(), limit.explanation[..].into());
                let recipe = Recipe::Explained { has_form: limit.has_form, text, explanation };
                (recipe, values(machine, &[limit.game]))
            }
            _ => (self.written(form)?, Vec::new()),
        })
    }

    /// Any other game travels as its text, provided that this reads back as the very same game.
    fn written(&mut self, form: Form) -> Result<Recipe> {
        let style = std::mem::replace(&mut self.machine.style, Style::Ascii);
        let recipe = within_steps(self.machine, READING_STEPS, |machine| -> Result<_> {
            let text = machine.form_text(&Value::game(form))?;
            let is_same = |read| matches!(read, Ok(Value::Game(read)) if read.get() == form);
            if is_same(super::evaluate(machine, &text)) {
                return Ok(Some(Recipe::Expression(text)));
            }
            let text = machine.text_in(Style::Ascii, &Value::game(form))?;
            Ok(is_same(super::parse(machine, &text)).then_some(Recipe::Notation(text)))
        });
        self.machine.style = style;
        recipe?.flatten().ok_or_else(|| unpackable(&Value::game(form)))
    }

    fn stocked(&mut self, value: &Value) -> Result<Description> {
        let place = match &mut self.stock {
            Some((shelf, true)) => Some(
                Packer {
                    machine: self.machine,
                    shelf,
                    stock: None,
                    is_version_1: self.is_version_1,
                    open: FxHashMap::default(),
                    rows: FxHashMap::default(),
                    guests: None,
                }
                .pack(value)?,
            ),
            stock => {
                stock.as_ref().and_then(|it| it.0.places.get(&FormKey(value.clone())).copied())
            }
        };
        place.map(|place| (Recipe::Stock(place), Vec::new())).ok_or_else(|| unpackable(value))
    }

    fn function(&mut self, function: &Function, value: &Value) -> Result<Description> {
        Ok(match function {
            Function::Closure(lambda, captures) => {
                code(Code::of_closure(self.machine, lambda, captures))
            }
            Function::Member(group, 0) => code(Code::of_group(self.machine, group)),
            Function::Member(group, index) => {
                (Recipe::Member(*index), vec![Function::Member(group.clone(), 0).into()])
            }
            Function::Ruleset(rules) => {
                let (builtin, arguments) = rules.call();
                call(builtin, &arguments)
            }
            Function::Impartial(rules) => call("impartial_version", [rules]),
            Function::Native(_) | Function::Rust(_) | Function::Foreign(_) => {
                return Err(unpackable(value));
            }
        })
    }

    fn sequence(&mut self, kind: &Kind, value: &Value) -> Result<Description> {
        Ok(match kind {
            Kind::Range { start, end } => {
                (Recipe::Range, [start].into_iter().chain(end).cloned().collect())
            }
            Kind::Join(first, second) => (Recipe::Join, vec![first.clone(), second.clone()]),
            Kind::Comprehension { .. } if self.stock.is_some() => self.stocked(value)?,
            Kind::Comprehension { source, code: written, captures } => {
                code(Code::of_comprehension(self.machine, written, source, captures))
            }
            _ => {
                let (builtin, arguments) = kind.call().expect("a builtin makes each other kind");
                call(builtin, &arguments)
            }
        })
    }
}

/// The address of a plain list or tuple. It is looked up after its parts, since comparing two that are equal
/// all the way down would take as long as packing them, at each of their levels.
fn row(value: &Value) -> Option<usize> {
    let (Value::List(items) | Value::Tuple(items)) = value else { return None };
    items.reason().is_none().then(|| Rc::as_ptr(items).addr())
}

/// The call that makes a series.
fn series(machine: &Machine, form: Form) -> Option<Description> {
    let series = form.downcast::<Series>(&machine.store)?;
    let SequenceItems(terms) = (&*series.items as &dyn Any).downcast_ref()?;
    let (builtin, items) = match series.summation {
        Summation::Ordinary
            if let Value::Sequence(terms) = terms
                && let Kind::Differences(sums) = terms.kind() =>
        {
            ("lim", sums)
        }
        Summation::Ordinary => ("sum", terms),
        Summation::Invariant => ("invariant_sum", terms),
        Summation::Unordered => ("unordered_sum", terms),
        Summation::UnorderedInvariant => ("unordered_invariant_sum", terms),
    };
    Some((Recipe::Series(builtin.into(), series.text[..].into()), vec![items.clone()]))
}

fn code((code, parts): (Code, Vec<Value>)) -> Description {
    (Recipe::Code(code.into()), parts)
}

fn unpackable(value: &Value) -> Diagnostic {
    let what = match value {
        Value::Game(_) | Value::Sum(_) => "a game that comes of an infinite sequence".into(),
        Value::Function(function) if let Function::Foreign(_) = **function => {
            "a function of another language".into()
        }
        _ => format!("{} that is made on the way", value.kind()),
    };
    let error = Diagnostic::unplaced(format!("{what} cannot be copied"));
    if value.is_game() {
        error.with_help("if it has an exact value, `canonical` gives one that can")
    } else {
        error
    }
}

impl Shelf {
    fn add(&mut self, recipe: Recipe, parts: Vec<usize>, value: &Value) -> usize {
        self.pieces.push(Piece(recipe, parts));
        self.values.push(value.clone());
        self.pieces.len() - 1
    }
}

fn call<'a>(builtin: &str, arguments: impl IntoIterator<Item = &'a Value>) -> Description {
    (Recipe::Call(builtin.into()), arguments.into_iter().cloned().collect())
}
