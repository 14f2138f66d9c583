//! What the commonest builtins give on words and plain collections, with no conversion and no copy.
//!
//! A shortcut has no effect and cannot fail. On anything else it gives up, and the builtin is called.

use num_integer::Integer;

use crate::value::{Value, ValueKey};

pub struct Shortcut {
    pub builtin: &'static str,
    pub argument_count: usize,
    pub apply: fn(&Value, &Value) -> Found,
}

pub enum Found {
    Word(i64),
    Truth(bool),
    Nothing,
}

macro_rules! shortcuts {
    ($($builtin:ident($($argument:pat),*) $(if $test:expr)? => $found:expr;)*) => {
        pub static SHORTCUTS: &[Shortcut] = &[$(Shortcut {
            builtin: stringify!($builtin),
            argument_count: [$(stringify!($argument)),*].len(),
            apply: |a, b| match [a, b] {
                [$($argument,)* ..] $(if $test)? => $found.into(),
                #[allow(unreachable_patterns, reason = "some take any argument")]
                _ => Found::Nothing,
            },
        }),*];
    };
}

shortcuts! {
    len(xs) => length(xs).map(|it| it as i64);
    is_empty(xs) => length(xs).map(|it| it == 0);
    contains(xs, x) => contains(xs, x);
    min(&Value::Int(a), &Value::Int(b)) => Some(a.min(b));
    max(&Value::Int(a), &Value::Int(b)) => Some(a.max(b));
    abs(&Value::Int(a)) => a.checked_abs();
    sign(&Value::Int(a)) => Some(a.signum());
    floor(&Value::Int(a)) => Some(a);
    ceil(&Value::Int(a)) => Some(a);
    isqrt(&Value::Int(a)) => a.checked_isqrt();
    gcd(&Value::Int(a), &Value::Int(b)) => i64::try_from(a.unsigned_abs().gcd(&b.unsigned_abs())).ok();
    bit_and(&Value::Int(a), &Value::Int(b)) => Some(a & b);
    bit_or(&Value::Int(a), &Value::Int(b)) => Some(a | b);
    last(Value::List(items)) => items.last().and_then(Value::as_word);
    nim_sum(&Value::Int(a), &Value::Int(b)) if a >= 0 && b >= 0 => Some(a ^ b);
}

#[inline(always)]
fn length(xs: &Value) -> Option<usize> {
    match xs {
        Value::List(items) | Value::Tuple(items) => Some(items.len()),
        Value::String(text) => Some(text.count()),
        Value::Set(set) => Some(set.len()),
        Value::Map(map) => Some(map.len()),
        _ => None,
    }
}

#[inline(always)]
fn contains(xs: &Value, x: &Value) -> Option<bool> {
    match (xs, x) {
        (Value::Set(set), _) if let (Some(bytes), Some(byte)) = (set.bytes(), x.as_byte()) => {
            Some(bytes.contains(byte))
        }
        (Value::Set(set), _) if !set.has_vague_key() => {
            Some(set.contains_key(&ValueKey::of_simple(x)?))
        }
        (Value::Map(map), _) if !map.has_vague_key() => {
            Some(map.contains_key(&ValueKey::of_simple(x)?))
        }
        (Value::String(text), Value::String(part)) => Some(match part.as_bytes() {
            [letter] => text.as_bytes().contains(letter),
            _ => text.contains(part.as_str()),
        }),
        (Value::List(items) | Value::Tuple(items), _) if (1..=64).contains(&items.len()) => items
            .iter()
            .map(|it| it.is_plainly(x))
            .find(|it| *it != Some(false))
            .unwrap_or(Some(false)),
        _ => None,
    }
}

impl From<Option<i64>> for Found {
    fn from(word: Option<i64>) -> Self {
        word.map_or(Self::Nothing, Self::Word)
    }
}

impl From<Option<bool>> for Found {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or(Self::Nothing, Self::Truth)
    }
}
