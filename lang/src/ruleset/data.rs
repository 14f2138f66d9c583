//! The data of a position, as the key of a table.

use std::hash::{Hash, Hasher};

use az::WrappingAs;
use cgt_runtime::Host;
use cgt_runtime::store::budget::descend;

use crate::value::{FormKey, Value};
use crate::vm::stream::{Brackets, Item};
use crate::vm::{Machine, Result};

/// Most positions are a few small numbers. Those are always packed, so that an option needs no
/// allocation, and a look-up follows no pointer.
#[derive(Clone, PartialEq, Eq)]
pub enum Data {
    /// From the lowest bit: the brackets, the count, and the numbers in equal fields.
    Packed([u64; 2]),
    Other(FormKey),
}

const HEADER: usize = 8;
/// The width of a field, for each count.
const WIDTHS: [usize; 41] = {
    let (mut widths, mut count) = ([60; 41], 3);
    while count < widths.len() {
        widths[count] = (128 - HEADER) / count;
        count += 1;
    }
    widths
};

impl Data {
    #[inline(always)]
    pub fn add_to(list: &mut Vec<Self>, machine: &mut Machine, item: Item) -> Result<()> {
        match item {
            Item::Words(brackets, words)
                if let Some(packed) = pack(brackets, words.iter().copied()) =>
            {
                machine.push(list, packed)
            }
            _ => Self::of(machine, item.value()).and_then(|data| machine.push(list, data)),
        }
    }

    pub fn of(machine: &mut Machine, value: Value) -> Result<Self> {
        let word = |part: &Value| part.as_word().unwrap_or(-1);
        let packed = match &value {
            Value::Int(word) => pack(Brackets::None, [*word].into_iter()),
            Value::Tuple(parts) => pack(Brackets::Tuple, parts.iter().map(word)),
            Value::List(items) => pack(Brackets::List, items.iter().map(word)),
            _ => None,
        };
        packed.map_or_else(
            || require_plain(machine, &value).map(|()| Self::Other(FormKey(value))),
            Ok,
        )
    }

    pub fn value(&self) -> Value {
        let bits = match self {
            Self::Other(FormKey(value)) => return value.clone(),
            Self::Packed([low, high]) => u128::from(*high) << 64 | u128::from(*low),
        };
        let count = (bits as usize & 0xff) >> 2;
        let width = WIDTHS[count];
        let field = |index: usize| {
            (bits >> (HEADER + index * width)).wrapping_as::<i64>() & ((1 << width) - 1)
        };
        [Brackets::None, Brackets::Tuple, Brackets::List][bits as usize & 3]
            .around((0..count).map(field))
    }

    /// Integers get the even numbers, and pairs get the odd ones, square by square.
    #[inline(always)]
    pub fn number(&self) -> Option<u64> {
        const INTEGER: u64 = 1 << 2 | Brackets::None as u64;
        const PAIR: u64 = 2 << 2 | Brackets::Tuple as u64;
        let &Self::Packed([low, high]) = self else { return None };
        match (low & 0xff, low >> HEADER, high >> 4) {
            _ if high & 0xf != 0 => None,
            (INTEGER, integer, _) => Some(2 * integer),
            (PAIR, a @ ..0x1000, b @ ..0x1000) => {
                Some(2 * if a < b { b * b + a } else { a * a + a + b } + 1)
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn pack(
    brackets: Brackets,
    mut words: impl ExactSizeIterator<Item = i64> + DoubleEndedIterator,
) -> Option<Data> {
    let count = words.len();
    let width = *WIDTHS.get(count)?;
    let fields = words.try_rfold(0, |fields: u128, word| {
        (word >> width == 0).then(|| fields << (width % 64) | word as u128)
    })?;
    let bits = fields << HEADER | (count as u128) << 2 | brackets as u128;
    Some(Data::Packed([bits.wrapping_as::<u64>(), (bits >> 64) as u64]))
}

impl Hash for Data {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Packed([low, high]) => {
                [*high, *low].into_iter().for_each(|it| state.write_u64(it))
            }
            Self::Other(key) => key.hash(state),
        }
    }
}

/// Refuses what could not be recognized when it came round again.
fn require_plain(machine: &mut Machine, data: &Value) -> Result<()> {
    const PLAIN: &str = "plain data in a position";
    fn all<'a>(machine: &mut Machine, mut parts: impl Iterator<Item = &'a Value>) -> Result<()> {
        match parts.find(|part| !matches!(part, Value::Int(_))) {
            Some(first) => descend(machine, |machine| {
                [first].into_iter().chain(parts).try_for_each(|part| require_plain(machine, part))
            }),
            None => Ok(()),
        }
    }
    match data.contents() {
        Value::Tuple(items) | Value::List(items) => all(machine, items.iter()),
        Value::Set(set) => all(machine, set.values()),
        Value::Map(map) => all(machine, map.values().flat_map(|(key, value)| [key, value])),
        Value::Game(form) => Ok(form.require_finished(machine.store())?),
        Value::Function(_) | Value::Term(_) => Err(machine.mismatch(PLAIN, data)),
        Value::Sequence(_) => {
            Err(machine.mismatch(PLAIN, data).with_help("`list(xs)` makes a sequence plain"))
        }
        _ => Ok(()),
    }
}
