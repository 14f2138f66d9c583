//! The arguments of a memoized call, or the data of a position, as the key of a table.
//!
//! Plain data of a modest size is always spelt out in bytes. So a table holds no list or set alive, and most
//! look-ups follow no pointer. Sums forget their parts here, and then equal keys are the same in
//! every way that a program can see.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::Player;
use cgt_stdlib::board::Grid;

use super::{Bytes, FormKey, Items, Set, Value, ValueKey};
use crate::compile::Row;

#[derive(Clone, PartialEq, Eq)]
pub enum Packed {
    /// Integers that are not negative get the even numbers, and small pairs of them the odd ones, square by square.
    Numbered(u64),
    /// Zeros follow the bytes.
    Short([u8; SHORT]),
    Long(Box<[u8]>),
    Other(FormKey),
}

const SHORT: usize = 23;
const LONGEST: usize = 192;
/// Both parts of a numbered pair are less than this.
const PAIR_LIMIT: i64 = 1 << 12;

/// A value starts with one of these bytes. Any smaller byte is an integer, from `LEAST` up.
const UNIT: u8 = 240;
const FALSE: u8 = 241;
const TRUE: u8 = 242;
const LEFT: u8 = 243;
const RIGHT: u8 = 244;
/// These are followed by a count, and so many bytes or values.
const INTEGER: u8 = 245;
const STRING: u8 = 246;
const GRID: u8 = 247;
const TUPLE: u8 = 248;
const LIST: u8 = 249;
const SET: u8 = 250;
const MAP: u8 = 251;
/// A set that [`Bytes`] can hold.
const BYTES: u8 = 252;
/// This is followed by the byte that such a set has for a pair.
const CELL: u8 = 253;
const LEAST: i64 = -16;

impl Packed {
    #[inline(always)]
    pub fn of(value: &Value) -> Self {
        Self::number_of(value).map_or_else(|| Self::unnumbered(value), Self::Numbered)
    }

    #[inline(always)]
    pub fn number_of(value: &Value) -> Option<u64> {
        match value {
            &Value::Int(word @ 0..) => Some(2 * word as u64),
            Value::Tuple(parts) => {
                Self::number_of_row(Row::Tuple, parts).filter(|_| parts.reason().is_none())
            }
            _ => None,
        }
    }

    fn unnumbered(value: &Value) -> Self {
        Self::spelt(|bytes| bytes.value(value))
            .unwrap_or_else(|| Self::Other(FormKey(value.without_parts())))
    }

    /// The same for a row that has not been made, and is not empty.
    #[inline(always)]
    pub fn of_row(kind: Row, parts: &[Value]) -> Self {
        Self::number_of_row(kind, parts)
            .map_or_else(|| Self::unnumbered_row(kind, parts), Self::Numbered)
    }

    #[inline(always)]
    pub fn number_of_row(kind: Row, parts: &[Value]) -> Option<u64> {
        let (Row::Tuple, &[Value::Int(a @ 0..PAIR_LIMIT), Value::Int(b @ 0..PAIR_LIMIT)]) =
            (kind, parts)
        else {
            return None;
        };
        Some(2 * if a < b { b * b + a } else { a * a + a + b } as u64 + 1)
    }

    fn unnumbered_row(kind: Row, parts: &[Value]) -> Self {
        let first = if kind == Row::Tuple { TUPLE } else { LIST };
        Self::spelt(|bytes| bytes.row(first, parts.len(), parts.iter())).unwrap_or_else(|| {
            Self::Other(FormKey(
                kind.of(&mut Vec::from_iter(parts.iter().map(Value::without_parts))),
            ))
        })
    }

    /// The key of the only argument, or else of the tuple of them all.
    #[inline(always)]
    pub fn of_arguments(arguments: &[Value]) -> Self {
        match arguments {
            [] => Self::of(&Value::Unit),
            [only] => Self::of(only),
            _ => Self::of_row(Row::Tuple, arguments),
        }
    }

    #[inline(always)]
    fn spelt(write: impl FnOnce(&mut Writer) -> Option<()>) -> Option<Self> {
        let mut writer = Writer { bytes: [0; LONGEST], length: 0 };
        write(&mut writer)?;
        Some(match writer.length {
            ..=SHORT => Self::Short(*writer.bytes.first_chunk()?),
            length => Self::Long(writer.bytes[..length].into()),
        })
    }

    /// A rough measure of the data, which grows with the number of its items and with its small integers.
    pub fn magnitude(&self) -> u64 {
        let weight =
            |&byte: &u8| if byte < UNIT { (i64::from(byte) + LEAST + 1).max(0) as u64 } else { 1 };
        match self {
            Self::Numbered(number) if number % 2 == 0 => number / 2,
            Self::Numbered(number) => number.isqrt(),
            Self::Short(bytes) => bytes.iter().map(weight).sum(),
            Self::Long(bytes) => bytes.iter().map(weight).sum(),
            Self::Other(_) => LONGEST as u64 * u64::from(UNIT),
        }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Numbered(number) if number % 2 == 0 => Value::Int((number / 2) as i64),
            Self::Numbered(number) => {
                let (place, side) = ((number / 2) as i64, (number / 2).isqrt() as i64);
                let rest = place - side * side;
                let (a, b) = if rest < side { (rest, side) } else { (side, rest - side) };
                Value::pair(Value::Int(a), Value::Int(b))
            }
            Self::Short(bytes) => read(&mut &bytes[..]),
            Self::Long(bytes) => read(&mut &bytes[..]),
            Self::Other(FormKey(value)) => value.clone(),
        }
    }
}

impl Hash for Packed {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Numbered(number) => state.write_u64(*number),
            Self::Short(bytes) => state.write(bytes),
            Self::Long(bytes) => state.write(bytes),
            Self::Other(key) => key.hash(state),
        }
    }
}

/// Each method gives `None` for what is not plain data, or has no room.
struct Writer {
    bytes: [u8; LONGEST],
    length: usize,
}

impl Writer {
    #[inline(always)]
    fn byte(&mut self, byte: u8) -> Option<()> {
        *self.bytes.get_mut(self.length)? = byte;
        self.length += 1;
        Some(())
    }

    #[inline(always)]
    fn header(&mut self, first: u8, count: usize) -> Option<()> {
        self.byte(first)?;
        self.byte(u8::try_from(count).ok()?)
    }

    fn bytes(&mut self, first: u8, bytes: &[u8]) -> Option<()> {
        self.header(first, bytes.len())?;
        self.bytes.get_mut(self.length..self.length + bytes.len())?.copy_from_slice(bytes);
        self.length += bytes.len();
        Some(())
    }

    #[inline(always)]
    fn row<'a>(
        &mut self,
        first: u8,
        count: usize,
        mut parts: impl Iterator<Item = &'a Value>,
    ) -> Option<()> {
        self.header(first, count)?;
        parts.try_for_each(|part| match *part {
            Value::Int(word) => self.word(word),
            _ => self.value(part),
        })
    }

    #[inline(always)]
    fn word(&mut self, word: i64) -> Option<()> {
        let bits = word.wrapping_sub(LEAST) as u64;
        match u8::try_from(bits) {
            Ok(byte @ ..UNIT) => self.byte(byte),
            _ => self.bytes(INTEGER, &bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8]),
        }
    }

    fn value(&mut self, value: &Value) -> Option<()> {
        match value {
            Value::Unit => self.byte(UNIT),
            &Value::Bool(truth) => self.byte(if truth.get() { TRUE } else { FALSE }),
            &Value::Player(player) => {
                self.byte(if player.get() == Player::Left { LEFT } else { RIGHT })
            }
            &Value::Int(word) => self.word(word),
            Value::String(text) if text.format().is_none() => self.bytes(STRING, text.as_bytes()),
            Value::Grid(grid) => {
                self.bytes(GRID, &grid.cells)?;
                [grid.height, grid.width]
                    .into_iter()
                    .try_for_each(|it| self.byte(it.try_into().ok()?))
            }
            Value::Tuple(_) if let Some(byte) = value.as_own_byte() => {
                self.header(CELL, byte.into())
            }
            Value::Tuple(parts) if parts.reason().is_none() => {
                self.row(TUPLE, parts.len(), parts.iter())
            }
            Value::List(items) => self.row(LIST, items.len(), items.iter()),
            Value::Set(set) if let Some(bytes) = set.bytes() => self.bytes(BYTES, bytes),
            Value::Set(set) if set.values().all(|it| it.as_own_byte().is_some()) => {
                self.header(BYTES, set.len())?;
                set.values().try_for_each(|it| self.byte(it.as_byte()?))
            }
            Value::Set(set) => self.row(SET, set.len(), set.values()),
            Value::Map(map) => {
                self.row(MAP, map.len(), map.values().flat_map(|(key, value)| [key, value]))
            }
            _ => None,
        }
    }
}

/// Takes one value from the front of what a [`Writer`] wrote.
fn read(bytes: &mut &[u8]) -> Value {
    fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
        bytes.split_off(..count).expect("the value is whole")
    }
    fn row(bytes: &mut &[u8], count: usize) -> Rc<Items> {
        Rc::new(Items::of((0..count).map(|_| match bytes[0] {
            ..UNIT => Value::Int(i64::from(take(bytes, 1)[0]) + LEAST),
            _ => read(bytes),
        })))
    }
    let first = take(bytes, 1)[0];
    let count = if first >= INTEGER { take(bytes, 1)[0].into() } else { 0 };
    match first {
        UNIT => Value::Unit,
        FALSE | TRUE => Value::from(first == TRUE),
        LEFT | RIGHT => Value::from(if first == LEFT { Player::Left } else { Player::Right }),
        INTEGER => {
            let bits =
                take(bytes, count).iter().rfold(0, |bits, &byte| bits << 8 | i64::from(byte));
            Value::Int(bits.wrapping_add(LEAST))
        }
        STRING => str::from_utf8(take(bytes, count)).expect("it was a string").into(),
        GRID => {
            let (cells, sides) = (take(bytes, count).into(), take(bytes, 2));
            Grid { height: sides[0].into(), width: sides[1].into(), cells }.into()
        }
        CELL => Value::of_byte(count.strict_as()),
        TUPLE if count == 2 => Value::pair(read(bytes), read(bytes)),
        TUPLE => Value::Tuple(row(bytes, count)),
        LIST => Value::List(row(bytes, count)),
        BYTES => {
            let mut all = Bytes::default();
            take(bytes, count).iter().for_each(|&byte| all.insert(byte));
            Value::Set(Rc::new(all.into()))
        }
        SET => {
            let mut set = Set::default();
            (0..count)
                .map(|_| read(bytes))
                .for_each(|item| set.push(ValueKey::exact(item.copy()), item));
            Value::Set(Rc::new(set))
        }
        MAP => {
            let entries = (0..count).map(|_| (read(bytes), read(bytes)));
            Value::Map(Rc::new(
                entries.map(|entry| (ValueKey::exact(entry.0.copy()), entry)).collect(),
            ))
        }
        _ => Value::Int(first.strict_as::<i64>() + LEAST),
    }
}
