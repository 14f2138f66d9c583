//! What a set holds.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Table, Value, ValueKey};

/// A set is a [`Table`] from each key to the item as it was given. But while each item is a small integer or a cell of a small
/// board, it is held as a byte for each, and the table is made only for code that asks for it.
pub struct Set {
    bytes: Option<Bytes>,
    table: OnceCell<Box<Table<Value>>>,
}

#[derive(Default)]
pub struct Bytes {
    /// A bit for each.
    mask: [u64; 4],
    order: SmallVec<[u8; INLINE]>,
}

const INLINE: usize = 24;
/// The integers below this are their own bytes. The pairs of integers below `SIDE` come next.
const INTEGERS: u8 = 128;
const SIDE: u8 = 11;

impl Set {
    #[inline(always)]
    pub fn bytes(&self) -> Option<&Bytes> {
        self.bytes.as_ref()
    }

    /// The bytes, to be changed.
    #[inline]
    pub fn bytes_mut(&mut self) -> Option<&mut Bytes> {
        let bytes = self.bytes.as_mut()?;
        self.table.take();
        Some(bytes)
    }

    /// The set of some values, if they are all bytes.
    #[inline]
    pub fn of_bytes(values: &[Value]) -> Option<Rc<Self>> {
        if values.len() > INLINE {
            let mut bytes = Bytes::default();
            values.iter().try_for_each(|value| value.as_own_byte().map(|it| bytes.insert(it)))?;
            return Some(Rc::new(bytes.into()));
        }
        // A copy of bytes that have just been written is slow, so they are written where they stay.
        let mut set =
            Rc::new(Self::from(Bytes { mask: [0; 4], order: SmallVec::from_buf([0; INLINE]) }));
        let bytes = Rc::get_mut(&mut set)?.bytes.as_mut()?;
        let (order, mut count, mut low) = (&mut bytes.order[..], 0, 0);
        for value in values {
            let byte = value.as_own_byte()?;
            let is_new = |word: &mut u64| {
                std::mem::replace(word, *word | 1 << (byte % 64)) >> (byte % 64) & 1 == 0
            };
            order[count] = byte;
            count += usize::from(if byte < 64 {
                is_new(&mut low)
            } else {
                is_new(&mut bytes.mask[usize::from(byte / 64)])
            });
        }
        bytes.mask[0] = low;
        bytes.order.truncate(count);
        Some(set)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bytes().map_or_else(|| Table::len(self), |bytes| bytes.len())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn has_vague_key(&self) -> bool {
        self.bytes.is_none() && Table::has_vague_key(self)
    }

    #[inline]
    pub fn contains_key(&self, key: &ValueKey) -> bool {
        match self.bytes() {
            Some(bytes) => key.value().as_byte().is_some_and(|byte| bytes.contains(byte)),
            None => Table::contains_key(self, key),
        }
    }

    /// The item that has so many before it.
    #[inline]
    pub fn item(&self, rank: usize) -> Option<Value> {
        match self.bytes() {
            Some(bytes) => bytes.get(rank).map(|&byte| Value::of_byte(byte)),
            None => self.get_index(rank).map(|(_, item)| item.copy()),
        }
    }

    /// Adds an item whose key is not there.
    #[inline]
    pub fn push(&mut self, key: ValueKey, item: Value) {
        match (&mut self.bytes, item.as_own_byte()) {
            (Some(bytes), Some(byte)) => {
                bytes.insert(byte);
                self.table.take();
            }
            _ => self.table_mut().push(key, item),
        }
    }

    pub fn remove(&mut self, key: &ValueKey) {
        let Some(bytes) = &mut self.bytes else { return self.table_mut().remove(key) };
        if let Some(byte) = key.value().as_byte().filter(|&it| bytes.contains(it)) {
            bytes.mask[usize::from(byte / 64)] ^= 1 << (byte % 64);
            let place = bytes.iter().position(|&it| it == byte).expect("the mask has it");
            bytes.order.remove(place);
        }
        self.table.take();
    }

    #[inline]
    fn table_mut(&mut self) -> &mut Table<Value> {
        if self.bytes.is_some() {
            _ = Table::len(self);
            self.bytes = None;
        }
        self.table.get_mut().expect("a set without bytes has a table")
    }
}

impl Deref for Set {
    type Target = Table<Value>;

    #[inline]
    fn deref(&self) -> &Table<Value> {
        self.table.get_or_init(|| {
            let items = self.bytes.iter().flat_map(Bytes::values);
            Box::new(items.map(|item| (ValueKey::exact(item.copy()), item)).collect())
        })
    }
}

impl Clone for Set {
    #[inline]
    fn clone(&self) -> Self {
        self.bytes.clone().map_or_else(|| Table::clone(self).into(), Self::from)
    }
}

impl Default for Set {
    #[inline]
    fn default() -> Self {
        Bytes::default().into()
    }
}

impl From<Bytes> for Set {
    #[inline]
    fn from(bytes: Bytes) -> Self {
        Self { bytes: Some(bytes), table: OnceCell::new() }
    }
}

impl From<Table<Value>> for Set {
    fn from(table: Table<Value>) -> Self {
        Self { bytes: None, table: Box::new(table).into() }
    }
}

impl Bytes {
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> {
        self.iter().map(|&byte| Value::of_byte(byte))
    }

    /// The items from the least up, if they are all integers.
    #[inline]
    pub fn sorted_integers(&self) -> Option<impl Iterator<Item = Value>> {
        let [low, high, 0, 0] = self.mask else { return None };
        let mut rest = u128::from(high) << 64 | u128::from(low);
        Some((0..self.len()).map(move |_| {
            let least = rest.trailing_zeros();
            rest &= rest - 1;
            Value::Int(least.into())
        }))
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.mask[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, byte: u8) {
        if !self.contains(byte) {
            self.mask[usize::from(byte / 64)] |= 1 << (byte % 64);
            self.order.push(byte);
        }
    }

    /// Keeps those that are in another set, or else those that are not.
    #[inline]
    pub fn sift(&mut self, other: &Self, is_in: bool) {
        let old = self.mask;
        self.mask = std::array::from_fn(|at| {
            old[at] & if is_in { other.mask[at] } else { !other.mask[at] }
        });
        let (order, mut count) = (&mut self.order[..], 0);
        for place in 0..if self.mask == [0; 4] { 0 } else { order.len() } {
            order[count] = order[place];
            count += usize::from(other.contains(order[place]) == is_in);
        }
        self.order.truncate(count);
    }

    /// Whether they are the same, in any order.
    pub fn is_same_set(&self, other: &Self) -> bool {
        self.mask == other.mask
    }
}

impl Clone for Bytes {
    #[inline]
    fn clone(&self) -> Self {
        Self { mask: self.mask, order: SmallVec::from_slice(self) }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.order
    }
}

impl Value {
    /// What stands for it in [`Bytes`].
    #[inline(always)]
    pub fn as_byte(&self) -> Option<u8> {
        let below = |word: i64, limit: u8| u8::try_from(word).ok().filter(|&it| it < limit);
        match self {
            &Self::Int(word) => below(word, INTEGERS),
            Self::Tuple(parts) if let [Self::Int(a), Self::Int(b)] = parts[..] => {
                Some(INTEGERS + below(a, SIDE)? * SIDE + below(b, SIDE)?)
            }
            _ => None,
        }
    }

    /// The same, unless that would lose its reason.
    #[inline(always)]
    pub(super) fn as_own_byte(&self) -> Option<u8> {
        self.as_byte().filter(|_| self.reason().is_none())
    }

    #[inline]
    pub(super) fn of_byte(byte: u8) -> Self {
        let int = |byte: u8| Self::Int(byte.into());
        byte.checked_sub(INTEGERS)
            .map_or(int(byte), |it| Self::pair(int(it / SIDE), int(it % SIDE)))
    }
}
