//! Seeded random games and boards.
//!
//! Functions are pure, so each takes its seed as an argument. The generator is ChaCha8, whose output
//! is fixed by its specification: a seed gives the same result on every machine.

use az::StrictAs;
use cgt_runtime::Error;
use cgt_stdlib::board::{Graph, Grid};
use indexmap::IndexSet;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use super::grids::{Letters, OVERHEAD, filled};
use super::prelude::*;

#[builtins("Random games")]
impl Builtins {
    /// A game born by this day, whose options are canonical but may be dominated or reversible. The
    /// same seed always gives the same game. The choice is not uniform, and avoids simple values.
    ///
    /// all(birthday(random_game(4, seed)) <= 4 for seed in 1..20) # => true
    fn random_game(machine: &mut Machine, day: usize, mut seed: Dice) -> Result<Form> {
        machine.budget().reserve(day as u64, 1 << 10)?;
        random_game(machine, day, &mut seed)
    }

    /// A board whose cells are drawn from the letters. A letter that is given twice is twice as
    /// likely.
    ///
    /// dimensions(random_grid(3, 4, 1)) # => (3, 4)
    fn random_grid(
        machine: &mut Machine,
        rows: usize,
        columns: usize,
        mut seed: Dice,
        #[default("..#")] letters: Arg<Letters>,
    ) -> Result<Grid> {
        letters.require(machine, !letters.is_empty(), "at least one letter")?;
        let mut grid = filled(rows, columns, b'.', machine.budget())?;
        grid.cells.fill_with(|| letters[seed.below(letters.len())]);
        Ok(grid)
    }

    /// A simple graph with `order` vertices and `size` edges. All such graphs are equally likely.
    ///
    /// len(edges(random_graph(5, 7, 1))) # => 7
    fn random_graph(
        machine: &mut Machine,
        order: usize,
        size: Arg<usize>,
        mut seed: Dice,
    ) -> Result<Graph> {
        machine.budget().reserve(order.max(*size) as u64, OVERHEAD)?;
        let pairs = order.saturating_mul(order.saturating_sub(1)) / 2;
        size.require(machine, *size <= pairs, &format!("at most {pairs} edges"))?;
        let mut edges = FxHashSet::default();
        while edges.len() < *size {
            machine.budget().tick()?;
            let (a, b) = (seed.below(order), seed.below(order));
            edges.extend((a != b).then_some((a.min(b), a.max(b))));
        }
        Ok(Graph::new(order, edges.into_iter().collect()))
    }

    /// One item of a list or a finite range, each as likely as another.
    ///
    /// contains(1..6, random_item(1..6, 42)) # => true
    fn random_item(machine: &mut Machine, xs: Arg<Iterable>, mut seed: Dice) -> Result<Value> {
        let (length, items) = match Length::of(&xs) {
            Length::Exactly(length) => (length, xs.0.clone()),
            _ => xs.to(machine).map(|items: Vec<_>| (items.len().into(), Value::list(items)))?,
        };
        let index = BigInt::from(seed.below_large(&BigUint::from_value(machine, length)?));
        let item = machine.item_at(&items, &index.into())?;
        item.ok_or_else(|| xs.mismatch(machine, "at least one item"))
    }

    /// The items in a random order.
    ///
    /// sort(shuffle(1..5, 7)) # => [1, 2, 3, 4, 5]
    fn shuffle(mut xs: Vec<Value>, mut seed: Dice) -> Value {
        (1..xs.len()).for_each(|last| xs.swap(last, seed.below(last + 1)));
        Value::list(xs)
    }
}

/// Each day adds a few values to a pool, so the number of positions grows only in proportion to the
/// day. Most random games collapse to something simple, so one whose value is not new is drawn again.
fn random_game(host: &mut dyn Host, day: usize, dice: &mut Dice) -> Result<Form> {
    const PER_DAY: usize = 6;
    const TRIES: usize = 8;
    /// How many options a side gets.
    const COUNTS: [usize; 12] = [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3];
    let (mut pool, mut game) = (IndexSet::from([Game::ZERO]), Form::ZERO);
    for _ in 0..day {
        let older = pool.len();
        for _ in 0..PER_DAY * TRIES {
            let sides = Player::BOTH.map(|_| {
                let count = COUNTS[dice.below(COUNTS.len())];
                // Half of the options are recent, which makes the game tall.
                let option = |_| {
                    let choices = [older, older.min(PER_DAY)][dice.below(2)];
                    Form::from(pool[older - 1 - dice.below(choices)])
                };
                (0..count).map(option).collect()
            });
            game = Form::braces(host.store(), sides)?;
            if pool.insert(game.value(host)?) && pool.len() == older + PER_DAY {
                break;
            }
        }
    }
    Ok(game)
}

struct Dice(ChaCha8Rng);

impl FromValue for Dice {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self> {
        let seed = machine.natural(&value)?.to_u64();
        let seed = seed.ok_or_else(|| Error::limit("the limit for a seed is 2^64 - 1"))?;
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Ok(Self(ChaCha8Rng::from_seed(key)))
    }
}

impl Dice {
    /// A number below `bound`, which is not 0. Drawing again when the bits overshoot leaves no bias.
    fn below(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        loop {
            let drawn = self.0.next_u64() & mask;
            if drawn < bound as u64 {
                return drawn.strict_as::<usize>();
            }
        }
    }

    /// The same for a bound of any size. It is 0 if the bound is.
    fn below_large(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..words).map(|_| self.0.next_u32()).collect());
            let drawn = drawn >> (32 * words - bound.bits());
            if drawn < *bound || bound.is_zero() {
                return drawn;
            }
        }
    }
}
