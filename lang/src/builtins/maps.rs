//! Sets and maps. They keep their order, and tell games apart by value.

use az::SaturatingAs;

use super::prelude::*;
use super::sequences::is_lazy;
use crate::value::{Items, Table};

/// About what one entry takes, in bytes.
const ENTRY_SIZE: usize = 64;

type Set = Rc<crate::value::Set>;

type Map = Rc<Table<(Value, Value)>>;

#[builtins("Sets and maps")]
impl Builtins {
    /// The set of the items. Of equal games it keeps the first.
    ///
    /// set([0, {*|*}, 1]) # => set([0, 1])
    fn set(xs: Option<Set>) -> Value {
        Value::Set(xs.unwrap_or_default())
    }

    /// The set of the items that are in either.
    ///
    /// union([1, 2], [2, 3]) # => set([1, 2, 3])
    fn union(machine: &mut Machine, mut a: Set, b: Set) -> Result<Value> {
        if let (Some(_), Some(more)) = (a.bytes(), b.bytes())
            && let Some(all) = Rc::make_mut(&mut a).bytes_mut()
        {
            more.iter().for_each(|&byte| all.insert(byte));
            return Ok(Value::Set(a));
        }
        for (key, item) in b.iter() {
            if !machine.holds_key(&a, key)? {
                Rc::make_mut(&mut a).push(key.clone(), item.copy());
            }
        }
        Ok(Value::Set(a))
    }

    /// The set of the items that are in both.
    ///
    /// intersection([1, 2], [2, 3]) # => set([2])
    fn intersection(machine: &mut Machine, a: Set, b: Set) -> Result<Value> {
        if !is_far_smaller(&b, &a) {
            return sifted(machine, a, &b, true).map(Value::Set);
        }
        let mut both = Vec::from_iter(b.keys().filter_map(|key| Some((a.get_placed(key)?, key))));
        both.sort_unstable_by_key(|((place, _), _)| *place);
        let entries = both.into_iter().map(|((_, item), key)| (key.clone(), item.clone()));
        Ok(Value::Set(Rc::new(Table::from_iter(entries).into())))
    }

    /// The set of the items of `a` that are not in `b`.
    ///
    /// difference([1, 2], [2, 3]) # => set([1])
    fn difference(machine: &mut Machine, mut a: Set, b: Set) -> Result<Value> {
        if !is_far_smaller(&b, &a) {
            return sifted(machine, a, &b, false).map(Value::Set);
        }
        b.keys().for_each(|key| Rc::make_mut(&mut a).remove(key));
        Ok(Value::Set(a))
    }

    /// Whether every item of `a` is in `b`.
    ///
    /// is_subset(born_by(1), born_by(2)) # => true
    fn is_subset(machine: &mut Machine, a: Set, b: Set) -> Result<bool> {
        if let (Some(a), Some(b)) = (a.bytes(), b.bytes()) {
            return Ok(a.iter().all(|&byte| b.contains(byte)));
        }
        for key in a.keys() {
            if !machine.holds_key(&b, key)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The map with these pairs of a key and a value. A later pair replaces an earlier one with an
    /// equal key.
    ///
    /// dict([(*, "star"), (^, "up")])[{0|0}] # => "star"
    fn dict(machine: &mut Machine, pairs: Option<Arg<Iterable>>) -> Result<Value> {
        let Some(pairs) = pairs else { return Ok(Value::Map(Rc::default())) };
        let split = |machine: &mut Machine, pair: Value| match &pair {
            Value::Tuple(parts) | Value::List(parts) if let [key, value] = &parts[..] => {
                Ok((key.clone(), value.clone()))
            }
            _ => Err(machine.mismatch("a pair of a key and a value", &pair)),
        };
        gather(machine, &pairs, split, |latest, value| *latest = value, |value| value)
    }

    /// A map from each value to how often it occurs.
    ///
    /// tally([0, *, {*|*}]) # => dict([(0, 2), (*, 1)])
    fn tally(machine: &mut Machine, xs: Arg<Iterable>) -> Result<Value> {
        gather(machine, &xs, |_, item| Ok((item, ())), |count, ()| *count += 1, Value::Int)
    }

    /// A map from each value of `key` to the list of the items that have it.
    ///
    /// group_by(1..5, n => n % 2) # => dict([(1, [1, 3, 5]), (0, [2, 4])])
    fn group_by(machine: &mut Machine, xs: Arg<Iterable>, key: Callable) -> Result<Value> {
        let split =
            |machine: &mut Machine, item: Value| Ok((machine.apply(&key, [item.clone()])?, item));
        gather(machine, &xs, split, Vec::push, Value::list)
    }

    /// The keys of a map, as a list.
    ///
    /// keys(tally("abba")) # => ["a", "b"]
    fn keys(map: Map) -> Value {
        Value::list(map.values().map(|(key, _)| key.clone()).collect())
    }

    /// The values of a map, as a list.
    ///
    /// values(tally("abb")) # => [1, 2]
    fn values(map: Map) -> Value {
        Value::list(map.values().map(|(_, value)| value.clone()).collect())
    }

    /// `xs[key]` for a map, a list or a grid, or the default if there is no such key, index or
    /// cell.
    ///
    /// [get(tally("abb"), "c", 0), get([5], -1, 0)] # => [0, 0]
    fn get(machine: &mut Machine, xs: Indexed, key: Arg<Value>, default: Value) -> Result<Value> {
        let found = match xs.0 {
            Value::Grid(grid) => {
                let cell = key.blame(machine.cell_if_any(&grid, &key))?;
                cell.map(|cell| char::from(grid.cells[grid.place(cell)]).into())
            }
            Value::Map(map) => {
                map.get(&key.blame(machine.key_in(&map, &key))?).map(|it| it.1.clone())
            }
            source => {
                let index = if let Value::Int(_) = *key {
                    key.copy()
                } else {
                    key.to::<BigInt>(machine)?.into()
                };
                let is_negative = machine.is_less(&index, &Value::Int(0))?;
                if is_negative { None } else { machine.item_at(&source, &index)? }
            }
        };
        Ok(found.unwrap_or(default))
    }

    /// A copy of a map with this value at the key, or of a list, tuple or string with it at the
    /// index. A grid takes a cell or a list of cells, and one letter or one for each. A graph takes a
    /// vertex or a list of vertices, and their new label.
    ///
    /// updated([1, 2, 3], 1, *) # => [1, *, 3]
    /// updated(grid(2, 2), [(0, 0), (1, 1)], "xo") # => grid("x.|.o")
    fn updated(
        machine: &mut Machine,
        xs: Updatable,
        key: Arg<Value>,
        value: Arg<Value>,
    ) -> Result<Value> {
        match xs.0 {
            Value::Graph(graph) => super::graphs::updated(machine, graph, &key, &value),
            Value::Grid(grid) => super::grids::updated(machine, grid, &key, &value),
            Value::Map(mut map) => {
                let filed = key.blame(machine.key_in(&map, &key))?;
                let entry =
                    Rc::make_mut(&mut map).get_or_insert_with(filed, || (key.value, Value::Unit));
                entry.1 = value.value;
                Ok(Value::Map(map))
            }
            Value::String(text)
                if let (&Value::Int(index @ 0..), Value::String(new)) = (&*key, &*value)
                    && let Some(place) = text.place(index.saturating_as::<usize>()) =>
            {
                Ok(Value::String(text.replaced(place, new)))
            }
            Value::List(mut items) if let Some(index) = place_in(&items, &key) => {
                Rc::make_mut(&mut items).as_mut_slice()[index].set(value.value);
                Ok(Value::List(items))
            }
            Value::Tuple(mut items) if let Some(index) = place_in(&items, &key) => {
                Rc::make_mut(&mut items).as_mut_slice()[index].set(value.value);
                Ok(Value::Tuple(items))
            }
            source => {
                if let Value::String(_) = source {
                    value.to::<Text>(machine)?;
                }
                edited(machine, source, &key, |items, index| items[index] = value.value)
            }
        }
    }

    /// A copy of a map without the key, of a set without the item, or of a list, tuple or string
    /// without the item at the index.
    ///
    /// without(["a", "b", "c"], 1) # => ["a", "c"]
    fn without(machine: &mut Machine, xs: Iterable, key: Arg<Value>) -> Result<Value> {
        match xs.0 {
            Value::Map(mut map) => {
                let key = key.blame(machine.key_in(&map, &key))?;
                Rc::make_mut(&mut map).remove(&key);
                Ok(Value::Map(map))
            }
            Value::Set(mut set) => {
                let key =
                    key.blame(machine.key(&key).and_then(|key| machine.filed_in_set(&set, key)))?;
                Rc::make_mut(&mut set).remove(&key);
                Ok(Value::Set(set))
            }
            Value::List(mut items) if let Some(index) = place_in(&items, &key) => {
                match Rc::get_mut(&mut items) {
                    Some(own) => own.remove(index),
                    None => items = Items::joined(&items[..index], &items[index + 1..]).into(),
                }
                Ok(Value::List(items))
            }
            Value::String(text)
                if let Value::Int(index @ 0..) = *key
                    && let Some(place) = text.place(index.saturating_as::<usize>()) =>
            {
                Ok(Value::String(text.replaced(place, "")))
            }
            source => edited(machine, source, &key, |items, index| drop(items.remove(index))),
        }
    }
}

/// A grid, or anything that has items.
struct Indexed(Value);

/// That, or a graph.
struct Updatable(Value);

from_value! {
    Set = |machine, value| set(machine, value);
    Map = |machine, value| match value.contents() {
        Value::Map(map) => Ok(map.clone()),
        _ => Err(machine.mismatch("a map", &value)),
    };
    Updatable = |machine, value| match value {
        Value::Graph(_) => Ok(Self(value)),
        _ => Indexed::from_value(machine, value).map(|it| Self(it.0)),
    };
    Indexed = |machine, value| match value {
        Value::Grid(_) => Ok(Self(value)),
        _ => machine.iterable(&value).map(|()| Self(value.into_contents())),
    };
}

#[inline]
fn set(machine: &mut Machine, source: Value) -> Result<Set> {
    match source {
        Value::Set(set) => Ok(set),
        Value::List(ref items) | Value::Tuple(ref items)
            if let Some(set) = crate::value::Set::of_bytes(items) =>
        {
            Ok(set)
        }
        _ => new_set(machine, source),
    }
}

fn new_set(machine: &mut Machine, source: Value) -> Result<Set> {
    let source = Iterable::from_value(machine, source)?;
    // The items of a range are all different.
    if !is_lazy(&source) {
        machine.require_room(&Length::of(&source))?;
    }
    let mut set = crate::value::Set::default();
    machine.for_each(&source, |machine, item| {
        let key = machine.key(&item)?;
        if !machine.holds_key(&set, &key)? {
            set.push(key, item);
        }
        Ok(machine.budget().reserve(set.len() as u64, ENTRY_SIZE)?)
    })?;
    Ok(Rc::new(set))
}

/// Whether it is quicker to look up the keys of the first set in the second, and right.
fn is_far_smaller(small: &Set, large: &Set) -> bool {
    large.bytes().is_none()
        && small.len() < large.len() / 8
        && !small.has_vague_key()
        && !large.has_vague_key()
}

/// The items of `a` that are in `b`, or else those that are not.
fn sifted(machine: &mut Machine, mut a: Set, b: &Set, is_in: bool) -> Result<Set> {
    if let (Some(_), Some(other)) = (a.bytes(), b.bytes())
        && let Some(own) = Rc::make_mut(&mut a).bytes_mut()
    {
        own.sift(other, is_in);
        return Ok(a);
    }
    let mut kept = Table::with_capacity(if is_in { a.len().min(b.len()) } else { a.len() }.min(64));
    for (key, item) in a.iter() {
        if machine.holds_key(b, key)? == is_in {
            kept.push(key.clone(), item.copy());
        }
    }
    Ok(Rc::new(kept.into()))
}

/// Splits each item into a key and a part, and maps each key to its parts, merged.
fn gather<Part, Whole: Default>(
    machine: &mut Machine,
    items: &Arg<Iterable>,
    split: impl Fn(&mut Machine, Value) -> Result<(Value, Part)>,
    merge: impl Fn(&mut Whole, Part),
    finish: impl Fn(Whole) -> Value,
) -> Result<Value> {
    let mut table = Table::default();
    items.blame(machine.for_each(items, |machine, item| {
        let (key, part) = split(machine, item)?;
        let filed = machine.key_in(&table, &key)?;
        merge(&mut table.get_or_insert_with(filed, || (key, Whole::default())).1, part);
        Ok(machine.budget().reserve(table.len() as u64, ENTRY_SIZE)?)
    }))?;
    Ok(Value::Map(Rc::new(table.map(|(given, whole)| (given, finish(whole))))))
}

/// An index, if it is a word and in range.
fn place_in(items: &[Value], index: &Value) -> Option<usize> {
    usize::try_from(index.as_word()?).ok().filter(|&it| it < items.len())
}

/// A copy of a list, a tuple or a string, changed at an index.
fn edited(
    machine: &mut Machine,
    source: Value,
    index: &Arg<Value>,
    edit: impl FnOnce(&mut Vec<Value>, usize),
) -> Result<Value> {
    index.blame(machine.required_item(&source, index))?;
    let mut items = machine.list(&source)?;
    edit(&mut items, index.to(machine)?);
    match source {
        Value::Tuple(_) => Ok(Value::tuple(items)),
        _ => machine.piece_of(&source, items),
    }
}
