//! Square brackets: `xs[2]`, `xs[1..3]`, `table[key]`, `grid[cell]` and `graph[vertex]`.

use std::rc::Rc;

use az::SaturatingAs;
use cgt_runtime::infinite::term::RealTerm;

use crate::diagnostic::Diagnostic;
use crate::sequence::{Kind, Length, Sequence};
use crate::source::Span;
use crate::value::{Items, Value, ValueKey};
use crate::vm::{At, Machine, Result};

impl Machine {
    #[inline]
    pub fn index(&mut self, subject: &Value, index: &Value, spans: [&Span; 2]) -> Result<Value> {
        if let (Value::List(items) | Value::Tuple(items), Value::Int(index)) = (subject, index)
            && let Some(item) = usize::try_from(*index).ok().and_then(|index| items.get(index))
        {
            return Ok(item.copy());
        }
        if let (Value::String(text), &Value::Int(index @ 0..)) = (subject, index)
            && let index = index.saturating_as::<usize>()
            && let Some(letter) = text.between(index, index.saturating_add(1))
        {
            return Ok(if let &[byte] = letter.as_bytes() {
                char::from(byte).into()
            } else {
                letter.into()
            });
        }
        self.index_slowly(subject, index, spans)
    }

    #[inline(never)]
    fn index_slowly(&mut self, subject: &Value, index: &Value, spans: [&Span; 2]) -> Result<Value> {
        if let (Value::Map(map), Some(key)) = (subject, ValueKey::of_simple(index))
            && let Some((_, value)) = map.get(&key)
        {
            return Ok(value.copy());
        }
        if let Value::Grid(grid) = subject {
            let cell = self.cell(grid, index).at(*spans[1])?;
            return Ok(char::from(grid.cells[grid.place(cell)]).into());
        }
        if let Value::Graph(graph) = subject {
            return Ok(graph.label(self.vertex(graph, index).at(*spans[1])?).into());
        }
        self.iterable(subject).at(*spans[0])?;
        self.look_up(subject.contents(), index).at(*spans[1])
    }

    fn look_up(&mut self, subject: &Value, index: &Value) -> Result<Value> {
        if let Value::Map(map) = subject {
            return match map.get(&self.key_in(map, index)?) {
                Some((_, value)) => Ok(value.clone()),
                None => {
                    Err(Diagnostic::unplaced(format!("the map has no key {}", self.brief(index)))
                        .with_help("`get(map, key, default)` allows for a missing key"))
                }
            };
        }
        if let Value::Sequence(indices) = index {
            return self.slice(subject, index, indices);
        }
        self.required_item(subject, index)
    }

    pub fn required_item(&mut self, subject: &Value, index: &Value) -> Result<Value> {
        if let Value::Number(ordinal) = index
            && ordinal.is_ordinal()
            && let Some(item) = self.transfinite_item(subject, ordinal)?
        {
            return Ok(item);
        }
        let index = match index {
            Value::Term(_) => self.on_real_term(index, RealTerm::require_integer),
            _ => self.integer(index).map(Value::from),
        };
        let index = index.map_err(|error| error.with_note("an index is an integer or a range"))?;
        let is_negative = self.is_less(&index, &Value::Int(0))?;
        if !is_negative && let Some(item) = self.item_at(subject, &index)? {
            return Ok(item);
        }
        let mut message = format!("the index {} is out of range", self.brief(&index));
        if let Length::Exactly(length) = Length::of(subject) {
            message += &format!(" for {} of length {}", subject.kind(), self.brief(&length));
        }
        let help = if is_negative { ", and `last(xs)` is the last item" } else { "" };
        Err(Diagnostic::unplaced(message).with_help(format!("indices count from 0{help}")))
    }

    fn slice(&mut self, subject: &Value, index: &Value, indices: &Sequence) -> Result<Value> {
        if let Kind::Range { start, end } = indices.kind() {
            let words =
                start.as_word().zip(end.as_ref().map_or(Some(None), |it| it.as_word().map(Some)));
            if let Some(piece) = words.and_then(|(start, end)| subject.slice(start, end)) {
                return Ok(piece);
            }
            if end.is_none() && !self.is_less(start, &Value::Int(0))? {
                let count = self.integer(start)?.into();
                return self.dropped(subject, count);
            }
        }
        let mut items = self.list(index)?;
        for item in &mut items {
            *item = self.required_item(subject, item)?;
        }
        self.piece_of(subject, items)
    }

    /// Some of the items of `whole`, as a string if that is one, and otherwise as a list.
    pub fn piece_of(&mut self, whole: &Value, items: Vec<Value>) -> Result<Value> {
        if !matches!(whole, Value::String(_)) {
            return Ok(Value::list(items));
        }
        let mut text = String::new();
        items.iter().try_for_each(|item| self.append_text(&mut text, item))?;
        Ok(text.into())
    }

    /// All but the first `count` items.
    pub fn dropped(&mut self, subject: &Value, count: Value) -> Result<Value> {
        let skipped =
            if let Value::Int(count) = count { count.saturating_as::<usize>() } else { usize::MAX };
        match subject {
            Value::List(items) | Value::Tuple(items) => {
                Ok(Value::List(items.suffix(skipped).into()))
            }
            Value::String(text) => Ok(Value::String(text.suffix(skipped))),
            Value::Sequence(lazy) if let Kind::Drop(source, earlier) = lazy.kind() => {
                let count = self.add(earlier, &count)?;
                Sequence::new(self, Kind::Drop(source.clone(), count))
            }
            _ => {
                let rest = Sequence::new(self, Kind::Drop(subject.clone(), count))?;
                if let Value::Sequence(_) = subject {
                    Ok(rest)
                } else {
                    self.list(&rest).map(Value::list)
                }
            }
        }
    }
}

impl Value {
    /// The items of a row or a string from `start`, up to but not including `end`, unless one of them is missing.
    #[inline]
    pub fn slice(&self, start: i64, end: Option<i64>) -> Option<Self> {
        let start = usize::try_from(start).ok()?;
        let end = end.map_or(Some(None), |end| usize::try_from(end).ok().map(Some))?;
        Some(match self {
            Self::List(items) | Self::Tuple(items) => Self::List(Rc::new(match end {
                Some(end) if end != items.len() => Items::joined(items.get(start..end)?, &[]),
                _ => items.suffix(start),
            })),
            Self::String(text) => match end {
                Some(end) if end <= start => "".into(),
                Some(end) if end != text.count() => text.between(start, end)?.into(),
                _ => Self::String(text.suffix(start)),
            },
            _ => return None,
        })
    }
}
