//! What a set or a map files a value under. Two keys differ only if that is proved.

use std::rc::Rc;

use cgt_runtime::store::budget::descend;

use crate::sequence::Length;
use crate::value::{Items, Object, Set, Table, Value, ValueKey};
use crate::vm::{Machine, Result};

impl Machine {
    /// The key under which the table holds, or would hold, what is `==` to the value.
    #[inline(always)]
    pub fn key_in<T>(&mut self, table: &Table<T>, value: &Value) -> Result<ValueKey> {
        let key = self.key(value)?;
        self.filed(table, key)
    }

    /// The key of a value, which no table has been asked about.
    #[inline(always)]
    pub fn key(&mut self, value: &Value) -> Result<ValueKey> {
        ValueKey::of_simple(value).map_or_else(|| self.normalized_key(value), Ok)
    }

    #[inline(never)]
    fn normalized_key(&mut self, value: &Value) -> Result<ValueKey> {
        let mut is_vague = false;
        let value = self.normalized(value, &mut is_vague)?.unwrap_or_else(|| value.clone());
        Ok(ValueKey::new(value, is_vague))
    }

    /// The same for a key of another table. A comparison that is undecided makes this so too.
    #[inline(always)]
    pub fn filed<T>(&mut self, table: &Table<T>, key: ValueKey) -> Result<ValueKey> {
        if !(key.is_vague() || table.has_vague_key()) || table.contains_key(&key) {
            return Ok(key);
        }
        self.equal_key(&mut table.keys(), key)
    }

    /// The key under which a set holds, or would hold, what is `==` to a key.
    #[inline(always)]
    pub fn filed_in_set(&mut self, set: &Set, key: ValueKey) -> Result<ValueKey> {
        if key.is_vague() || set.has_vague_key() { self.filed(set, key) } else { Ok(key) }
    }

    /// Whether a set holds what is `==` to a key.
    #[inline(always)]
    pub fn holds_key(&mut self, set: &Set, key: &ValueKey) -> Result<bool> {
        let is_in_doubt = key.is_vague() || set.has_vague_key();
        Ok(set.contains_key(key) || is_in_doubt && set.contains_key(&self.filed(set, key.clone())?))
    }

    #[cold]
    fn equal_key(
        &mut self,
        others: &mut dyn Iterator<Item = &ValueKey>,
        key: ValueKey,
    ) -> Result<ValueKey> {
        for other in others.filter(|other| key.is_vague() || other.is_vague()) {
            if descend(self, |this| this.is_match(other.value(), key.value()))? {
                return Ok(other.clone());
            }
        }
        Ok(key)
    }

    /// The representative of a value, unless that is the value itself.
    fn normalized(&mut self, value: &Value, is_vague: &mut bool) -> Result<Option<Value>> {
        *is_vague |= match value {
            Value::Sequence(_) => Length::of(value).is_endless(),
            Value::Dyn(_) => value.object().and_then(Object::name).is_some(),
            Value::Set(set) => set.has_vague_key(),
            Value::Map(map) => map.has_vague_key(),
            _ => false,
        };
        Ok(match value {
            Value::Game(form) if form.get().as_canonical().is_some() => {
                Some(self.game(form.get())).filter(|it| it.as_form().is_none())
            }
            _ if let Some(form) = value.as_form() => {
                let key = form.key(self)?;
                *is_vague |= key.is_none();
                Some(self.game(key.unwrap_or(form)))
            }
            Value::Term(_) => return Err(self.mismatch("a key", value)),
            Value::List(items) => self.normalized_items(items, is_vague)?.map(Value::list),
            Value::Tuple(items) => self.normalized_items(items, is_vague)?.map(Value::tuple),
            Value::Dyn(_) if value.object().and_then(Object::name).is_none() => {
                let contents = value.contents();
                self.normalized(contents, is_vague)?.or(Some(contents.clone()))
            }
            Value::Sequence(_) if !Length::of(value).is_endless() => {
                let list = Value::list(self.list(value)?);
                self.normalized(&list, is_vague)?.or(Some(list))
            }
            Value::Map(map) => Some(descend(self, |this| {
                let entries = map.iter().map(|(key, (given, value))| {
                    let value = this.normalized(value, is_vague)?.unwrap_or_else(|| value.clone());
                    Ok((key.clone(), (given.clone(), value)))
                });
                entries.collect::<Result<_>>().map(|map| Value::Map(Rc::new(map)))
            })?),
            _ => None,
        })
    }

    fn normalized_items(
        &mut self,
        items: &Items,
        is_vague: &mut bool,
    ) -> Result<Option<Vec<Value>>> {
        descend(self, |this| {
            let mut changed: Option<Vec<Value>> = None;
            for (index, item) in items.iter().enumerate() {
                if let Some(item) = this.normalized(item, is_vague)? {
                    changed.get_or_insert_with(|| items.to_vec())[index] = item;
                }
            }
            Ok(changed)
        })
    }
}
