//! Games on heaps, and the sequences of their Grundy values.

use cgt_runtime::infinite::stalk::Colour;
use cgt_runtime::infinite::term::{RealTerm, Term};
use cgt_runtime::ruleset::HeapGame;
use cgt_stdlib::heaps::{Arithmetic, Code, Cutting, Set, Subtraction};

use crate::builtins::prelude::*;
use crate::ruleset::{ImpartialHeaps, Positive, own_rules};

#[builtins("Heap games")]
impl Builtins {
    /// Nim. A move takes any number of counters from one heap.
    ///
    /// Board: heaps 3, 4, 5
    /// Match: 1, 3, 5, 8
    /// Rules: Take any number of counters from one heap. Click the first counter to take: it goes with all to its right.
    /// grundy(nim(3, 5, 7)) # => 1
    fn nim(machine: &mut Machine, heaps: Operands<OrTerm<BigUint>>) -> Result<Value> {
        let terms = match sizes(&heaps) {
            Ok(sizes) => {
                return Arithmetic::Nim(sizes.len())
                    .start(machine.store(), sizes)
                    .into_value(machine);
            }
            Err(terms) => terms,
        };
        // A heap is the same form as a green stalk.
        let stalk = |size: Value| {
            let size = machine.on_real_term(&size, RealTerm::require_integer)?;
            machine.nimber(&size)?;
            Ok(Term::Stalk(vec![(Colour::Green, machine.number_term(&size)?)]))
        };
        let mut stalks = terms.into_iter().map(stalk).collect::<Result<Vec<_>>>()?;
        machine.term_value(if stalks.len() == 1 { stalks.remove(0) } else { Term::sum(stalks)? })
    }

    /// A subtraction game. A move takes from the heap a number of counters that is in the list
    /// `set`.
    ///
    /// Board: heaps [1, 3, 4], 10
    /// Match: [1, 3, 4], 20
    /// Rules: Take a number of counters that is in the list. Click the first counter to take: it goes with all to its right.
    /// grundy(subtraction([1, 3, 4], 10^18)) # => 1
    fn subtraction(machine: &mut Machine, set: Set, heap: OrTerm<BigUint>) -> Result<Value> {
        match heap {
            OrTerm::Plain(heap) => {
                Self::partizan_subtraction(machine.store(), set.clone(), set, heap)?
                    .into_value(machine)
            }
            OrTerm::Term(heap) => ImpartialHeaps::Subtraction(Subtraction([set.clone(), set]))
                .member(machine, vec![heap]),
        }
    }

    /// A subtraction game on one heap, in which each player has a list of the numbers that they may
    /// take.
    ///
    /// Board: heaps [1, 3], [2, 3], 5
    /// Match: [1, 3], [2, 3], 17
    /// Rules: Take a number of counters that is in your list: Left has the first, and Right the second. Click the first counter to take: it goes with all to its right.
    /// canonical(partizan_subtraction([1, 3], [2, 3], 1)) # => 1
    fn partizan_subtraction(
        store: &mut Store,
        left: Set,
        right: Set,
        heap: BigUint,
    ) -> Result<Form> {
        Ok(Arithmetic::Subtraction(Subtraction([left, right])).start(store, vec![heap])?)
    }

    /// An octal game, with a code such as "0.77", ".007" or "4.7". Digit k after the point says
    /// what may remain of a heap when k counters are taken: it adds 1 for nothing, 2 for one heap
    /// and 4 for two. A 4 before the point allows a break that takes nothing. Digits in brackets
    /// repeat for ever, so that "0.[3]" is Nim.
    ///
    /// The digits go on to F and V, with 8 for three heaps and G for four. `*` allows any number of
    /// heaps, and `{0,2,4+}` lists the numbers. After a digit or a number, `!` asks for distinct
    /// heaps, `=` for equal ones, and `?` for ones that are not all equal. So "4!.0" is Grundy's game.
    /// Other words: take_and_break, hexadecimal.
    ///
    /// Board: heaps "0.137", 3, 4, 5
    /// Match: "0.137", 13
    /// Rules: The code says how many neighbouring pins may be taken, and what may be left of their row. Click the first pin and the last, or one pin twice.
    /// grundy(octal("0.156", 851)) # => 6
    fn octal(
        machine: &mut Machine,
        code: Arg<Value>,
        heaps: Operands<OrTerm<u64>>,
    ) -> Result<Value> {
        match (own_rules(&code), sizes(&heaps)) {
            (Some(rules), Ok(sizes)) => rules.start(machine.store(), sizes)?.into_value(machine),
            (Some(_), Err(terms)) => code.to::<ImpartialHeaps>(machine)?.member(machine, terms),
            (None, _) => code.to(machine).and_then(|code| take_and_break(machine, code, &heaps)),
        }
    }

    /// Kayles, the octal game 0.77. A move knocks down one pin, or two neighbouring pins. Each heap
    /// is a row of so many pins.
    ///
    /// Board: heaps 3, 4, 5
    /// Match: 12
    /// Rules: Knock down one pin, or two that are neighbours. Click the first pin and the last, or one pin twice.
    /// grundy(kayles(10^18)) # => 1
    fn kayles(machine: &mut Machine, heaps: Operands<OrTerm<u64>>) -> Result<Value> {
        take_and_break(machine, Code::kayles(), &heaps)
    }

    /// Dawson's Kayles, the octal game 0.07. A move knocks down two neighbouring pins. Each heap is
    /// a row of so many pins.
    ///
    /// Board: heaps 3, 4, 5
    /// Match: 16
    /// Rules: Knock down two pins that are neighbours.
    /// grundy(dawsons_kayles(4)) # => 2
    fn dawsons_kayles(machine: &mut Machine, heaps: Operands<OrTerm<u64>>) -> Result<Value> {
        take_and_break(machine, Code::dawsons_kayles(), &heaps)
    }

    /// Grundy's game. A move breaks a heap into two heaps of different sizes.
    ///
    /// Board: heaps 3, 4, 5
    /// Match: 15
    /// Rules: Break a heap into two of different sizes. Click the first counter of the second.
    /// grundy(grundys_game(5)) # => 2
    fn grundys_game(machine: &mut Machine, heaps: Operands<OrTerm<u64>>) -> Result<Value> {
        take_and_break(machine, Code::grundys_game(), &heaps)
    }

    /// The Grundy values of the heaps from 0 to `n`. The game is an octal code, a subtraction set,
    /// an impartial `heap_ruleset`, or one of the names "nim", "kayles", "dawsons_kayles" and "grundys_game".
    /// Other words: nim_sequence, nim_values, grundy_sequence, nim_value_sequence, sg_values.
    ///
    /// grundy_values("0.77", 6) # => [0, 1, 2, 3, 1, 4, 3]
    fn grundy_values(machine: &mut Machine, game: ImpartialHeaps, n: u64) -> Result<Value> {
        machine.budget().reserve(n, size_of::<Value>())?;
        let values = (0..=n).map(|heap| Ok(Value::Int(game.grundy(machine, heap)? as i64)));
        values.collect::<Result<_>>().map(Value::list)
    }

    /// Wythoff's game. A move takes any number of counters from one of two heaps, or the same
    /// number from both.
    ///
    /// Board: heaps 4, 6
    /// Match: 9, 13
    /// Rules: Take any number of counters from one heap, or the same number from both. Click the first to go in each, and then press Take.
    /// outcome(wythoff(3, 5)) # => P
    fn wythoff(store: &mut Store, a: BigUint, b: BigUint) -> Result<Form> {
        Ok(Arithmetic::Wythoff.start(store, vec![a, b])?)
    }

    /// Fibonacci Nim on one heap. The first move takes up to `most` counters, by default all but
    /// one. Each later move takes up to twice as many as the move before.
    ///
    /// Board: heaps 10
    /// Match: 20
    /// Rules: The first move takes any number of counters but all. Each later move takes at most twice as many as the one before. Click the first counter to take: it goes with all to its right.
    /// [n for n in 2..21 if outcome(fibonacci_nim(n)) == P] # => [2, 3, 5, 8, 13, 21]
    fn fibonacci_nim(store: &mut Store, heap: BigUint, most: Option<BigUint>) -> Result<Form> {
        let most = most.unwrap_or(heap.clone().max(1_u8.into()) - 1_u8).min(heap.clone());
        Ok(Arithmetic::FibonacciNim.start(store, vec![heap, most])?)
    }

    /// Cutcake. A move cuts one piece of cake in two: Left between columns, and Right between rows.
    ///
    /// Board: heaps 2, 8
    /// Match: 4, 9
    /// Rules: Cut one piece of cake in two: Left between its columns, and Right between its rows.
    /// canonical(cutcake(2, 8)) # => 3
    fn cutcake(store: &mut Store, rows: Positive, columns: Positive) -> Result<Form> {
        Ok(Cutting::InTwo.start(store, rows.0, columns.0)?)
    }

    /// Maundy Cake. A move cuts one piece of cake into any number of equal pieces: Left between
    /// columns, and Right between rows.
    ///
    /// Board: heaps 4, 6
    /// Match: 6, 8
    /// Rules: Cut one piece of cake into equal pieces: Left between its columns, and Right between its rows.
    /// canonical(maundy_cake(999, 1000)) # => 6
    fn maundy_cake(store: &mut Store, rows: Positive, columns: Positive) -> Result<Form> {
        Ok(Cutting::Equally.start(store, rows.0, columns.0)?)
    }
}

fn take_and_break(
    machine: &mut Machine,
    code: Code,
    heaps: &Operands<OrTerm<u64>>,
) -> Result<Value> {
    match sizes(heaps) {
        Ok(sizes) => code.start(machine.store(), sizes)?.into_value(machine),
        Err(terms) => ImpartialHeaps::TakeAndBreak(code).member(machine, terms),
    }
}

/// The sizes as integers, or else as values of which some depend on an index.
fn sizes<T: Clone + Into<BigInt>>(heaps: &Operands<OrTerm<T>>) -> Result<Vec<T>, Vec<Value>> {
    let plain =
        |heap: &OrTerm<T>| if let OrTerm::Plain(size) = heap { Some(size.clone()) } else { None };
    let value = |heap: &OrTerm<T>| match heap {
        OrTerm::Plain(size) => Value::from(size.clone().into()),
        OrTerm::Term(size) => size.clone(),
    };
    let sizes: Option<_> = heaps.0.iter().map(plain).collect();
    sizes.ok_or_else(|| heaps.0.iter().map(value).collect())
}
