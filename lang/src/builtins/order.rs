//! Sorting, and the greatest and least items. Games are only partially ordered, so each of these
//! refuses an answer that would depend on ordering two confused games.

use std::array::from_fn;
use std::cmp::Ordering;
use std::mem::discriminant;

use smallvec::SmallVec;

use super::prelude::*;
use crate::sequence::Reach;
use crate::value::Items;
use crate::vm::native::Anything;

/// So many plain keys are sorted too quickly to need an interrupt.
const UNINTERRUPTED: usize = 1 << 24;

#[builtins("Order")]
impl Builtins {
    /// The items in increasing order, or in the order of `key` of each. Equal items keep their
    /// order.
    /// Other words: sorted.
    ///
    /// sort([1, ^, -2, 1/2]) # => [-2, ^, 1/2, 1]
    /// sort(["ab", "c"], key = len) # => ["c", "ab"]
    fn sort(
        machine: &mut Machine,
        xs: Arg<Iterable>,
        key: Option<Callable>,
        #[default(false)] descending: bool,
    ) -> Result<Value> {
        let first = if descending { Ordering::Greater } else { Ordering::Less };
        let mut items = Vec::new();
        if let Some(key) = key {
            let listed = Value::list(xs.blame(machine.list(&xs))?);
            machine.images(&listed, Reach::Whole, &key, true, |_, item, key| {
                items.push(Keyed { key, item });
                Ok(true)
            })?;
            return xs.blame(sorted(machine, items, first)).map(without_keys);
        }
        let mut list = match &xs.0 {
            Value::Set(set)
                if let (Some(sorted), false) =
                    (set.bytes().and_then(|it| it.sorted_integers()), descending) =>
            {
                return Ok(Value::List(Rc::new(Items::of(sorted))));
            }
            Value::List(items) => Items::joined(items, &[]),
            _ => xs.blame(machine.list(&xs))?.into(),
        };
        if list.len() <= UNINTERRUPTED && list.iter().all(|it| it.as_word().is_some()) {
            let rank = |item: &Value| item.as_word().unwrap_or(0) ^ -i64::from(descending);
            list.as_mut_slice().sort_unstable_by_key(rank);
            return Ok(Value::List(Rc::new(list)));
        }
        items.extend(list.iter().map(|it| Keyed { key: it.copy(), item: it.copy() }));
        xs.blame(sorted(machine, items, first)).map(without_keys)
    }

    /// The greatest of the arguments, or of one list; with `key`, the first item for which that is
    /// greatest. If there are no items, the default, or else an error.
    ///
    /// max(0, *, 1) # => 1
    /// max(born_by(2), key = temperature) # => +-1
    fn max(
        machine: &mut Machine,
        xs: Rest<Value>,
        key: Option<Callable>,
        default: Option<Anything>,
    ) -> Result<Value> {
        extreme(machine, &xs.0, key.as_deref(), Ordering::Greater)?
            .or(default.map(|it| it.0))
            .ok_or_else(nothing_to_choose)
    }

    /// The least of the arguments, or of one list; with `key`, the first item for which that is
    /// least. If there are no items, the default, or else an error.
    ///
    /// min([^, 1/8]) # => ^
    /// min([], default = 0) # => 0
    fn min(
        machine: &mut Machine,
        xs: Rest<Value>,
        key: Option<Callable>,
        default: Option<Anything>,
    ) -> Result<Value> {
        extreme(machine, &xs.0, key.as_deref(), Ordering::Less)?
            .or(default.map(|it| it.0))
            .ok_or_else(nothing_to_choose)
    }

    /// The items that no other exceeds, each value once.
    ///
    /// maximal([0, *, -1]) # => [0, *]
    fn maximal(machine: &mut Machine, xs: Arg<Iterable>, key: Option<Callable>) -> Result<Value> {
        xs.blame(frontier(machine, &xs, key.as_deref(), Ordering::Greater)).map(without_keys)
    }

    /// The items that exceed no other, each value once.
    ///
    /// minimal([0, *, 1]) # => [0, *]
    fn minimal(machine: &mut Machine, xs: Arg<Iterable>, key: Option<Callable>) -> Result<Value> {
        xs.blame(frontier(machine, &xs, key.as_deref(), Ordering::Less)).map(without_keys)
    }
}

#[derive(Default)]
struct Keyed {
    key: Value,
    item: Value,
}

impl Keyed {
    fn new(machine: &mut Machine, item: Value, key: Option<&Value>) -> Result<Self> {
        let key = key.map_or(Ok(item.clone()), |key| machine.apply(key, [item.clone()]))?;
        Ok(Self { key, item })
    }
}

fn without_keys(items: impl IntoIterator<Item = Keyed>) -> Value {
    Value::list(items.into_iter().map(|keyed| keyed.item).collect())
}

fn sorted(machine: &mut Machine, mut items: Vec<Keyed>, first: Ordering) -> Result<Vec<Keyed>> {
    let order =
        plain_order(&items, first).map_or_else(|| merge_sort(machine, &items, first), Ok)?;
    Ok(order.into_iter().map(|index| std::mem::take(&mut items[index])).collect())
}

/// The indices in order, if the keys are all strings, all words, all tuples of words or all lists of them. The
/// start of each is copied out, so that few comparisons follow a pointer.
fn plain_order(items: &[Keyed], first: Ordering) -> Option<Vec<usize>> {
    fn words(key: &Value) -> impl Iterator<Item = Option<i64>> {
        let row = if let Value::Tuple(row) | Value::List(row) = key {
            row
        } else {
            std::slice::from_ref(key)
        };
        row.iter().map(Value::as_word)
    }
    // Two starts that differ are in the order of their keys. With a length, a start is the whole key.
    let start = |key: &Value| match key {
        Value::String(text) => {
            let bytes = text.as_str().as_bytes();
            let word = |at: usize| {
                i64::from_be_bytes(from_fn(|place| *bytes.get(at + place).unwrap_or(&0))) ^ i64::MIN
            };
            Some((
                [word(0), word(8)],
                u8::try_from(bytes.len()).ok().filter(|&length| length <= 16),
            ))
        }
        _ => words(key).all(|word| word.is_some()).then(|| {
            let length = u8::try_from(words(key).count()).ok().filter(|&length| length <= 2);
            ([0, 1].map(|place| words(key).nth(place).flatten().unwrap_or(i64::MIN)), length)
        }),
    };
    let kind = discriminant(&items.first().filter(|_| items.len() <= UNINTERRUPTED)?.key);
    let starts = items.iter().zip(0_u32..).map(|(it, index)| {
        Some((start(&it.key).filter(|_| discriminant(&it.key) == kind)?, index))
    });
    let mut starts = starts.collect::<Option<Vec<_>>>()?;
    starts.sort_unstable_by(|&(a, i), &(b, j)| {
        let order = a.0.cmp(&b.0).then_with(|| {
            match (a.1.zip(b.1), &items[i as usize], &items[j as usize]) {
                (Some((m, n)), ..) => m.cmp(&n),
                (_, Keyed { key: Value::String(x), .. }, Keyed { key: Value::String(y), .. }) => {
                    x.as_str().cmp(y)
                }
                (_, x, y) => words(&x.key).cmp(words(&y.key)),
            }
        });
        if first == Ordering::Less { order } else { order.reverse() }.then(i.cmp(&j))
    });
    Some(starts.into_iter().map(|(_, index)| index as usize).collect())
}

/// Every two neighbours in the result were compared, so success proves that the order is total.
fn merge_sort(machine: &mut Machine, items: &[Keyed], first: Ordering) -> Result<Vec<usize>> {
    let mut order = Vec::from_iter(0..items.len());
    let (mut merged, mut width) = (Vec::with_capacity(items.len()), 1);
    while width < items.len() {
        for runs in order.chunks(2 * width) {
            let (mut earlier, mut later) = runs.split_at(width.min(runs.len()));
            while let (Some(&a), Some(&b)) = (earlier.first(), later.first()) {
                machine.budget().tick()?;
                let (a, b) = (&items[a], &items[b]);
                let found = match (&a.key, &b.key) {
                    (Value::Int(x), Value::Int(y)) => y.cmp(x),
                    (x, y) => machine.order(y, x)?.ok_or_else(|| confused(machine, a, b))?,
                };
                merged.extend(
                    if found == first { &mut later } else { &mut earlier }.split_off_first(),
                );
            }
            merged.extend(earlier.iter().chain(later));
        }
        (order, merged, width) = (merged, order, 2 * width);
        merged.clear();
    }
    Ok(order)
}

fn extreme(
    machine: &mut Machine,
    arguments: &[Value],
    key: Option<&Value>,
    better: Ordering,
) -> Result<Option<Value>> {
    let source = match arguments {
        [only] if only.is_iterable() => only,
        several => &Value::list(several.to_vec()),
    };
    if let (Value::Sequence(range), None) = (source, key)
        && let Kind::Range { start, end } = range.kind()
        && !matches!(Length::of(source), Length::Exactly(Value::Int(0)))
    {
        match (better, end, Length::of(source)) {
            (Ordering::Less, ..) => return Ok(Some(start.clone())),
            (_, Some(end), Length::Exactly(_)) => {
                return machine.subtract(end, &Value::Int(1)).map(Some);
            }
            _ => {}
        }
    }
    match &frontier(machine, source, key, better)?[..] {
        [a, b, ..] => {
            Err(confused(machine, a, b).with_help("`maximal` and `minimal` list the candidates"))
        }
        best => Ok(best.first().map(|it| it.item.copy())),
    }
}

fn nothing_to_choose() -> Diagnostic {
    Diagnostic::unplaced("there is nothing to choose from: this is empty")
        .with_help("`default = 0` gives a result even then")
}

/// The items that no other betters. Any two of them are confused.
fn frontier(
    machine: &mut Machine,
    source: &Value,
    key: Option<&Value>,
    better: Ordering,
) -> Result<SmallVec<[Keyed; 1]>> {
    let mut best = SmallVec::<[Keyed; 1]>::new();
    machine.for_each(source, |machine, item| {
        if let (&Value::Int(new), [Keyed { key: Value::Int(old), item }], None) =
            (&item, &mut best[..], key)
        {
            if new.cmp(old) == better {
                *old = new;
                item.set(Value::Int(new));
            }
            return Ok(());
        }
        let new = Keyed::new(machine, item, key)?;
        for place in (0..best.len()).rev() {
            match machine.order(&new.key, &best[place].key)? {
                Some(order) if order == better => drop(best.remove(place)),
                Some(_) => return Ok(()),
                None => {}
            }
        }
        best.push(new);
        Ok(())
    })?;
    Ok(best)
}

fn confused(machine: &mut Machine, a: &Keyed, b: &Keyed) -> Diagnostic {
    let (a, b) = (machine.brief(&a.key), machine.brief(&b.key));
    Diagnostic::unplaced(format!("{a} and {b} are confused: neither is the greater"))
}
