//! Functions that make lists out of other lists. Each takes anything that has items.

use std::num::NonZeroUsize;

use az::{SaturatingAs, StrictAs};

use super::prelude::*;
use super::sequences::{is_lazy, like};
use crate::sequence::{Cursor, Reach};
use crate::value::{Items, Table};

#[builtins("Lists")]
impl Builtins {
    /// The items of a finite sequence, set, tuple or string, as a list. A map has its pairs.
    ///
    /// list(1..3) # => [1, 2, 3]
    fn list(xs: Rc<Items>) -> Value {
        Value::List(xs)
    }

    /// The items as a tuple.
    ///
    /// tuple([1, 2]) # => (1, 2)
    fn tuple(xs: Rc<Items>) -> Value {
        if xs.is_empty() { Value::Unit } else { Value::Tuple(xs) }
    }

    /// `f` of each item. The result is lazy if `xs` is, and a list for a list or a finite range.
    ///
    /// map(1..3, n => n * n) # => [1, 4, 9]
    fn map(machine: &mut Machine, xs: Iterable, f: Callable) -> Result<Value> {
        like(machine, is_lazy(&xs), Kind::Map(xs.0, f.0))
    }

    /// The list of `f(x)` for each item, worked out on every core. The order, the output and the first
    /// error are as with `map`. With `checkpoint`, each result is kept in that file, and a sweep that was
    /// stopped goes on where it was.
    ///
    /// parallel_map(1..4, n => canonical(domineering(2, n))) # => [1, +-1, {2|-1/2}, miny(2)]
    fn parallel_map(
        machine: &mut Machine,
        xs: Iterable,
        f: Callable,
        checkpoint: Option<Text>,
    ) -> Result<Value> {
        crate::parallel::sweep::sweep(
            machine,
            &xs,
            &f,
            checkpoint.as_ref().map(|path| path.as_str().as_ref()),
        )
    }

    /// The items that pass the test. The result is lazy if `xs` is.
    ///
    /// filter(1..6, is_even) # => [2, 4, 6]
    fn filter(machine: &mut Machine, xs: Iterable, test: Callable) -> Result<Value> {
        like(machine, is_lazy(&xs), Kind::Filter(xs.0, test.0))
    }

    /// Tuples of the items that have the same index, as far as the shortest goes. The result is
    /// lazy if every argument is.
    ///
    /// zip("ab", 0..) # => [("a", 0), ("b", 1)]
    fn zip(machine: &mut Machine, sequences: Rest<Iterable>) -> Result<Value> {
        let sources: Box<[Value]> = sequences.0.into_iter().map(|source| source.0).collect();
        if sources.is_empty() {
            return Ok(Value::list(Vec::new()));
        }
        like(machine, sources.iter().all(is_lazy), Kind::Zip(sources))
    }

    /// Each item paired with its index.
    ///
    /// enumerate([*, ^]) # => [(0, *), (1, ^)]
    fn enumerate(
        machine: &mut Machine,
        xs: Iterable,
        #[default(0)] start: BigInt,
    ) -> Result<Value> {
        let indices = Sequence::new(machine, Kind::Range { start: start.into(), end: None })?;
        like(machine, is_lazy(&xs), Kind::Zip([indices, xs.0].into()))
    }

    /// A list of the first `n` items, or of all if there are fewer. Of a string, a string.
    ///
    /// take((i * i for i in 0..), 4) # => [0, 1, 4, 9]
    fn take(machine: &mut Machine, xs: Iterable, n: usize) -> Result<Value> {
        if let Some(piece) = xs.slice(0, Some(n.saturating_as())) {
            return Ok(piece);
        }
        match Length::of(&xs) {
            Length::Exactly(length) if machine.is_less(&length, &n.into())? => {
                machine.require_room(&Length::Exactly(length))?;
            }
            Length::Finite => {}
            _ => machine.require_room(&Length::Exactly(n.into()))?,
        }
        let mut cursor = Cursor::open(machine, &xs, Reach::Part)?;
        let mut items = Vec::new();
        while items.len() < n
            && let Some(item) = cursor.next(machine)?
        {
            machine.push(&mut items, item)?;
        }
        machine.piece_of(&xs, items)
    }

    /// All but the first `n` items. Of a range or a lazy sequence, the result is lazy.
    ///
    /// drop([1, 2, 3], 1) # => [2, 3]
    fn drop(machine: &mut Machine, xs: Iterable, n: BigUint) -> Result<Value> {
        machine.dropped(&xs, BigInt::from(n).into())
    }

    /// A list of the items before the first that fails the test.
    ///
    /// take_while((2^i for i in 0..), n => n < 10) # => [1, 2, 4, 8]
    fn take_while(machine: &mut Machine, xs: Iterable, test: Callable) -> Result<Value> {
        let mut items = Vec::new();
        machine.search(&xs, |machine, item| {
            if !machine.satisfies(&test, &item)? {
                return Ok(Some(()));
            }
            machine.push(&mut items, item).map(|()| None)
        })?;
        machine.piece_of(&xs, items)
    }

    /// The items from the first that fails the test.
    ///
    /// drop_while([1, 3, 4, 5], is_odd) # => [4, 5]
    fn drop_while(machine: &mut Machine, xs: Iterable, test: Callable) -> Result<Value> {
        let mut count = 0;
        machine.search(&xs, |machine, item| {
            let passes = machine.satisfies(&test, &item)?;
            count += i64::from(passes);
            Ok((!passes).then_some(()))
        })?;
        machine.dropped(&xs, Value::Int(count))
    }

    /// The items, last first. Of a string, a string.
    ///
    /// reverse(1..3) # => [3, 2, 1]
    fn reverse(machine: &mut Machine, xs: Arg<Iterable>) -> Result<Value> {
        if let Value::String(text) = &xs.0 {
            return Ok(String::from_iter(text.chars().rev()).into());
        }
        let mut items: Vec<Value> = xs.to(machine)?;
        items.reverse();
        machine.piece_of(&xs, items)
    }

    /// The items of each list, one list after another.
    ///
    /// flatten([[1, 2], [], 3..4]) # => [1, 2, 3, 4]
    fn flatten(machine: &mut Machine, lists: Arg<Iterable>) -> Result<Value> {
        let mut items = Vec::new();
        lists.blame(machine.for_each(&lists, |machine, list| {
            let list = Iterable::from_value(machine, list)?;
            machine.require_room(&Length::of(&list))?;
            machine.for_each(&list, |machine, item| machine.push(&mut items, item))
        }))?;
        Ok(Value::list(items))
    }

    /// The items without any that equals an earlier one.
    ///
    /// unique([0, 1, {*|*}, 1]) # => [0, 1]
    fn unique(machine: &mut Machine, xs: Arg<Iterable>) -> Result<Value> {
        let (mut seen, mut items) = (Table::default(), Vec::new());
        xs.blame(machine.for_each(&xs, |machine, item| {
            let key = machine.key_in(&seen, &item)?;
            if seen.insert(key, ()).is_none() { machine.push(&mut items, item) } else { Ok(()) }
        }))?;
        Ok(Value::list(items))
    }

    /// The items in groups of this size. The last group may be smaller.
    ///
    /// chunks(1..5, 2) # => [[1, 2], [3, 4], [5]]
    fn chunks(machine: &mut Machine, xs: Arg<Iterable>, size: NonZeroUsize) -> Result<Value> {
        let items: Vec<Value> = xs.to(machine)?;
        pieces(machine, &xs, items.chunks(size.get()))
    }

    /// Every run of this many neighbouring items.
    ///
    /// windows(1..4, 3) # => [[1, 2, 3], [2, 3, 4]]
    fn windows(machine: &mut Machine, xs: Arg<Iterable>, size: NonZeroUsize) -> Result<Value> {
        let items: Vec<Value> = xs.to(machine)?;
        let windows = items.windows(size.get());
        reserve_lists(machine.budget(), windows.len() as u64, size.get().min(items.len()))?;
        pieces(machine, &xs, windows)
    }

    /// The columns of a list of rows, as far as the first row goes, or a grid with its columns as
    /// rows.
    ///
    /// transpose([[1, 2], [3, 4]]) # => [[1, 3], [2, 4]]
    /// transpose(grid("xo")) # => grid("x|o")
    fn transpose(machine: &mut Machine, rows: Arg<Value>) -> Result<Value> {
        if let Value::Grid(grid) = &*rows {
            return Ok(grid.transposed().into());
        }
        let all: Vec<Iterable> = rows.to(machine)?;
        let width = all.first().map_or(Ok(0), |first| machine.list(first).map(|row| row.len()));
        let column = |index: usize| {
            machine.budget().tick()?;
            let items = all.iter().map(|row| machine.required_item(row, &index.into()));
            items.collect::<Result<_>>().map(Value::list)
        };
        rows.blame(width.and_then(|width| (0..width).map(column).collect())).map(Value::list)
    }

    /// Every choice of the items, or every choice of this size, each as a list in the original
    /// order.
    ///
    /// subsets([1, 2]) # => [[], [1], [2], [1, 2]]
    /// subsets(1..3, 2) # => [[1, 2], [1, 3], [2, 3]]
    fn subsets(budget: &Budget, xs: Vec<Value>, size: Option<usize>) -> Result<Value> {
        let total = xs.len();
        let (sizes, count) = match size {
            Some(size) if size > total => return Ok(Value::list(Vec::new())),
            Some(size) => (size..=size, choices(total, size)),
            None => (0..=total, 2_u64.saturating_pow(total.min(64).strict_as::<u32>())),
        };
        reserve_lists(budget, count, sizes.start().midpoint(*sizes.end()))?;
        let mut subsets = Vec::new();
        for size in sizes {
            let mut chosen: Vec<usize> = (0..size).collect();
            loop {
                budget.tick()?;
                subsets.push(selection(&xs, &chosen));
                let has_room = |place: &usize| chosen[*place] < total - size + place;
                let Some(place) = (0..size).rfind(has_room) else { break };
                let next = chosen[place] + 1;
                chosen.splice(place.., next..next + size - place);
            }
        }
        Ok(Value::list(subsets))
    }

    /// Every order of the items, each as a list.
    ///
    /// permutations([1, 2]) # => [[1, 2], [2, 1]]
    fn permutations(budget: &Budget, xs: Vec<Value>) -> Result<Value> {
        reserve_lists(budget, (1..=xs.len() as u64).fold(1, u64::saturating_mul), xs.len())?;
        // They come in dictionary order of the indices.
        let mut order: Vec<usize> = (0..xs.len()).collect();
        let mut orders = vec![selection(&xs, &order)];
        while let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
            budget.tick()?;
            let next = order.iter().rposition(|it| *it > order[pivot]).expect("its neighbour is");
            order.swap(pivot, next);
            order[pivot + 1..].reverse();
            orders.push(selection(&xs, &order));
        }
        Ok(Value::list(orders))
    }
}

from_value! {
    Rc<Items> = |machine, value| match value {
        Value::List(items) | Value::Tuple(items) if items.reason().is_none() => Ok(items),
        _ => Vec::from_value(machine, value).map(|items| Rc::new(items.into())),
    };
    NonZeroUsize = |machine, value| {
        let size = Self::new(usize::from_value(machine, value.clone())?);
        size.ok_or_else(|| machine.mismatch("a positive size", &value))
    };
}

fn pieces<'a>(
    machine: &mut Machine,
    source: &Value,
    pieces: impl Iterator<Item = &'a [Value]>,
) -> Result<Value> {
    let piece = |items: &[Value]| {
        machine.budget().tick()?;
        machine.piece_of(source, items.to_vec())
    };
    pieces.map(piece).collect::<Result<_>>().map(Value::list)
}

/// The binomial coefficient, or the largest word if that is less.
fn choices(total: usize, size: usize) -> u64 {
    let step = |count: u64, taken: usize| {
        u64::try_from(u128::from(count) * (total - taken) as u128 / (taken as u128 + 1)).ok()
    };
    (0..size.min(total - size)).try_fold(1, step).unwrap_or(u64::MAX)
}

fn selection(items: &[Value], indices: &[usize]) -> Value {
    Value::list(indices.iter().map(|&index| items[index].clone()).collect())
}

fn reserve_lists(budget: &Budget, count: u64, length: usize) -> Result<()> {
    // A list takes as much room for itself as for six items.
    Ok(budget.reserve(count, (length + 6) * size_of::<Value>())?)
}
