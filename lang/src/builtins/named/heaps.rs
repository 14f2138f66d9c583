//! Games on heaps, and the sequences of their Grundy values.

use cgt_runtime::Error;
use cgt_runtime::infinite::stalk::Colour;
use cgt_runtime::infinite::term::{RealTerm, Term};
use cgt_runtime::ruleset::{HeapGame, Period, Theorem};
use cgt_stdlib::heaps::{self, Code, Cutting, Effort, Set, Subtraction};

use crate::builtins::prelude::*;
use crate::ruleset::HeapRules;

#[builtins("Heap games")]
impl Builtins {
    /// Nim. A move takes any number of counters from one heap.
    ///
    /// Board: heaps 3, 4, 5
    /// grundy(nim(3, 5, 7)) # => 1
    fn nim(machine: &mut Machine, heaps: Operands<OrTerm<u64>>) -> Result<Value> {
        let plain =
            |heap: &OrTerm<u64>| if let OrTerm::Plain(size) = heap { Some(*size) } else { None };
        if let Some(heaps) = heaps.0.iter().map(plain).collect() {
            return heaps::nim(machine.store(), heaps).into_value(machine);
        }
        // A heap is the same form as a green stalk.
        let stalk = |heap: OrTerm<u64>| {
            let size = match heap {
                OrTerm::Plain(size) => Value::from(BigInt::from(size)),
                OrTerm::Term(size) => machine.on_real_term(&size, RealTerm::require_integer)?,
            };
            machine.nimber(&size)?;
            Ok(Term::Stalk(vec![(Colour::Green, machine.number_term(&size)?)]))
        };
        let mut stalks = heaps.0.into_iter().map(stalk).collect::<Result<Vec<_>>>()?;
        machine.term_value(if stalks.len() == 1 { stalks.remove(0) } else { Term::sum(stalks)? })
    }

    /// A subtraction game. A move takes from the heap a number of counters that is in the list
    /// `set`.
    ///
    /// Board: heaps [1, 3, 4], 10
    /// grundy(subtraction([1, 3, 4], 10^18)) # => 1
    fn subtraction(store: &mut Store, set: Set, heap: u64) -> Result<Form> {
        Self::partizan_subtraction(store, set.clone(), set, heap)
    }

    /// A subtraction game on one heap, in which each player has a list of the numbers that they may
    /// take.
    ///
    /// Board: heaps [1, 3], [2, 3], 5
    /// canonical(partizan_subtraction([1, 3], [2, 3], 1)) # => 1
    fn partizan_subtraction(store: &mut Store, left: Set, right: Set, heap: u64) -> Result<Form> {
        Ok(Subtraction([left, right]).start(store, vec![heap])?)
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
    /// grundy(octal("0.156", 851)) # => 6
    fn octal(machine: &mut Machine, code: Arg<Value>, heaps: Operands<u64>) -> Result<Form> {
        Ok(match own_rules(&code) {
            Some(rules) => rules.start(machine.store(), heaps.0)?,
            None => code.to::<Code>(machine)?.start(machine.store(), heaps.0)?,
        })
    }

    /// Kayles, the octal game 0.77. A move knocks down one pin, or two neighbouring pins. Each heap
    /// is a row of so many pins.
    ///
    /// Board: heaps 3, 4, 5
    /// grundy(kayles(10^18)) # => 1
    fn kayles(store: &mut Store, heaps: Operands<u64>) -> Result<Form> {
        Ok(Code::kayles().start(store, heaps.0)?)
    }

    /// Dawson's Kayles, the octal game 0.07. A move knocks down two neighbouring pins. Each heap is
    /// a row of so many pins.
    ///
    /// Board: heaps 3, 4, 5
    /// grundy(dawsons_kayles(4)) # => 2
    fn dawsons_kayles(store: &mut Store, heaps: Operands<u64>) -> Result<Form> {
        Ok(Code::dawsons_kayles().start(store, heaps.0)?)
    }

    /// Grundy's game. A move breaks a heap into two heaps of different sizes.
    ///
    /// Board: heaps 3, 4, 5
    /// grundy(grundys_game(5)) # => 2
    fn grundys_game(store: &mut Store, heaps: Operands<u64>) -> Result<Form> {
        Ok(Code::grundys_game().start(store, heaps.0)?)
    }

    /// The Grundy values of the heaps from 0 to `n`. The game is an octal code, a subtraction set,
    /// an impartial `heap_ruleset`, or one of the names "nim", "kayles", "dawsons_kayles" and "grundys_game".
    /// Other words: nim_sequence, nim_values, grundy_sequence, nim_value_sequence, sg_values.
    ///
    /// grundy_values("0.77", 6) # => [0, 1, 2, 3, 1, 4, 3]
    fn grundy_values(machine: &mut Machine, game: ImpartialHeaps, n: u64) -> Result<Value> {
        machine.budget().reserve(n, size_of::<Value>())?;
        let grundy = |heap| match &game {
            ImpartialHeaps::Nim => Ok(heap),
            ImpartialHeaps::Subtraction(game) => game.term(machine.store(), heap),
            ImpartialHeaps::Own(rules) => rules.grundy(machine, heap),
            ImpartialHeaps::TakeAndBreak(code) => heaps::grundy(machine.store(), code, heap),
        };
        let values = (0..=n).map(grundy).map(|value| Ok(Value::Int(value? as i64)));
        values.collect::<Result<_>>().map(Value::list)
    }

    /// Wythoff's game. A move takes any number of counters from one of two heaps, or the same
    /// number from both.
    ///
    /// Board: heaps 4, 6
    /// outcome(wythoff(3, 5)) # => P
    fn wythoff(store: &mut Store, a: u64, b: u64) -> Result<Form> {
        Ok(heaps::wythoff(store, a, b)?)
    }

    /// Fibonacci Nim on one heap. The first move takes up to `most` counters, by default all but
    /// one. Each later move takes up to twice as many as the move before.
    ///
    /// Board: heaps 10
    /// [n for n in 2..21 if outcome(fibonacci_nim(n)) == P] # => [2, 3, 5, 8, 13, 21]
    fn fibonacci_nim(store: &mut Store, heap: u64, most: Option<u64>) -> Result<Form> {
        Ok(heaps::fibonacci_nim(store, heap, most.unwrap_or(heap.saturating_sub(1)))?)
    }

    /// Cutcake. A move cuts one piece of cake in two: Left between columns, and Right between rows.
    ///
    /// Board: heaps 2, 8
    /// canonical(cutcake(2, 8)) # => 3
    fn cutcake(store: &mut Store, rows: Positive, columns: Positive) -> Result<Form> {
        Ok(Cutting::InTwo.start(store, rows.0, columns.0)?)
    }

    /// Maundy Cake. A move cuts one piece of cake into any number of equal pieces: Left between
    /// columns, and Right between rows.
    ///
    /// Board: heaps 4, 6
    /// canonical(maundy_cake(999, 1000)) # => 6
    fn maundy_cake(store: &mut Store, rows: Positive, columns: Positive) -> Result<Form> {
        Ok(Cutting::Equally.start(store, rows.0, columns.0)?)
    }
}

struct Positive(u64);

pub enum ImpartialHeaps {
    Nim,
    Subtraction(Subtraction),
    TakeAndBreak(Code),
    Own(HeapRules),
}

impl ImpartialHeaps {
    pub fn period(&self, store: &mut Store, effort: Effort) -> Result<(Period, Theorem)> {
        Ok(match self {
            Self::Nim => heaps::period(store, &Code::parse("0.[3]")?, effort),
            Self::Subtraction(game) => game.period(store, effort, false),
            Self::TakeAndBreak(code) => heaps::period(store, code, effort),
            Self::Own(_) => Err(Error::undecided(
                "no theorem proves a period for moves that are given by a function",
            )
            .with_note("`apparent_period(grundy_values(game, n))` describes the first values")),
        }?)
    }

    pub fn rules(self) -> Result<Rc<dyn HeapGame>> {
        Ok(match self {
            Self::Nim => Rc::new(Code::parse("0.[3]")?),
            Self::Subtraction(game) => Rc::new(game),
            Self::TakeAndBreak(code) => Rc::new(code),
            Self::Own(rules) => Rc::new(rules),
        })
    }
}

fn own_rules(value: &Value) -> Option<&HeapRules> {
    let Value::Function(function) = value else { return None };
    let Function::Ruleset(rules) = &**function else { return None };
    (&**rules as &dyn std::any::Any).downcast_ref()
}

from_value! {
    Positive = |machine, value| match machine.as_number(&value)? {
        Some(n) if n.is_integer() && n.sign().is_gt() => u64::from_value(machine, value).map(Self),
        _ => Err(machine.mismatch("a positive integer", &value)),
    };
    Set = |machine, value| match value.is_list() {
        true => Ok(Self::new(Vec::<Positive>::from_value(machine, value)?.iter().map(|n| n.0).collect())),
        false => Err(machine.mismatch("a list", &value)),
    };
    Code = |machine, value| match &value {
        Value::String(text) => code(text),
        _ => Err(machine.mismatch("a code in quotes, such as \"0.77\"", &value)),
    };
    ImpartialHeaps = |machine, value| match &value {
        Value::String(name) if name.as_str() == "nim" => Ok(Self::Nim),
        Value::String(text) => code(text).map(Self::TakeAndBreak),
        _ if let Some(rules) = own_rules(&value) => match rules.is_impartial() {
            true => Ok(Self::Own(rules.clone())),
            false => Err(machine.mismatch("an impartial game", &value)),
        },
        _ if value.is_list() => Set::from_value(machine, value).map(Subtraction::impartial).map(Self::Subtraction),
        _ => Err(machine.mismatch("a string such as \"0.77\" or \"kayles\", or a subtraction set", &value)),
    };
}

fn code(text: &str) -> Result<Code> {
    const NAMES: &str = r#"the codes with names are "kayles", "dawsons_kayles" and "grundys_game""#;
    Ok(match text {
        "kayles" => Code::kayles(),
        "dawsons_kayles" => Code::dawsons_kayles(),
        "grundys_game" => Code::grundys_game(),
        _ if text.starts_with(char::is_alphabetic) => {
            Code::parse(text).map_err(|error| error.with_note(NAMES))?
        }
        _ => Code::parse(text)?,
    })
}
