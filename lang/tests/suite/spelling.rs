//! A program means the same however it is spelled: wrapping any part of it in a function, a `let` or
//! `parallel_map` changes no result.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::{Bench, assert_no_faults};

const PRELUDE: &str = "
let same(x) = x
let call(f) = f()
let plus(a, b) = a + b
let pick(c, a, b = a) = if c then a else b
let cons(x, xs) = [x] ++ xs
let below(n) = [k for k in 0..<n % 4]
let rec kept(n) = if n % 9 == 0 then [n] else kept(n % 9 - 1) ++ [n]";

/// Ways to write the expression `@` that mean just the same.
const WRAPPERS: &[&str] = &[
    "same(@)",
    "(x_ => x_)(@)",
    "(() => @)()",
    "call(() => @)",
    "(let x_ = @ in x_)",
    "(let x_ = @; let x_ = x_; x_)",
    "(let (x_, _) = (@, 0) in x_)",
    "(let f_(x_ = @) = x_ in f_())",
    "(let rec f_(_) = @ in f_(0))",
    "[@ for _ in 0..0][0]",
    "first(@ for _ in 0..)",
    "fold([0], 0, (_, _) => @)",
    "parallel_map([@, 0], x_ => x_)[0]",
    "parallel_map([0, 1], _ => @)[1]",
];

/// For each kind, its expressions. `$` and a letter stand for an expression of that kind. After `%` and a letter,
/// a new name of that kind is in scope for the parts that follow `!`.
#[rustfmt::skip]
const GRAMMAR: &[(char, &[&str], &[&str])] = &[
    ('I', &["0", "1", "2", "3", "7", "-2", "2^62"], &[
        "$I + $I", "$I - $I", "$I * $I", "$I % 5", "$I div 3", "($I % 9)^2", "-$I", "plus($I, $I)",
        "len($L)", "len($S)", "sum($L)", "max($I, $I)", "min($I, $I)", "abs($I)", "gcd($I, $I)", "bit_and($I, $I)",
        "get($L, $I, $I)", "($L ++ [$I])[0]", "if $B then $I else $I", "pick($B, $I)", "pick($B, $I, $I)",
        "(let %I = $I; !$I)", "(let %L = $L; !$I)", "(let (%I, %L) = ($I, $L); !$I)", "len(set($L))",
        "fold($L, $I, (%I, %I) => !$I % 99)", "sum(!$I for %I in $L if !$B)", "count($L, %I => !$B)",
        "mex(abs(!$I) for %I in $L)", "sum(map($L, %I => !$I))", "birthday($G)", "len(winning_moves($G, Left))", "(assert $B or $B; $I)",
    ]),
    ('L', &["[]", "[1, 2]", "list(0..<20)"], &[
        "[$I, $I]", "$L ++ $L", "[$I] ++ $L ++ [$I]", "cons($I, $L)", "below($I)", "kept($I)", "sort($L)",
        "[!$I for %I in $L]", "[!$I for %I in 0..$I % 3 for %I in take($L, 3) if !$B]", "[$I] ++ [!$I for %I in $L]",
        "[!$I for (%I, %I) in enumerate($L)]", "map($L, %I => !$I)", "filter($L, %I => !$B)", "$L[$I % 3..]",
        "($L ++ [0, 0])[0..<$I % 3]", "updated([$I] ++ $L, 0, $I)", "if $B then $L else $L", "(let %L = $L; !$L)",
        "fold(0..2, $L, (%L, %I) => take(!$L, 30))", "list(union($L, $L))", "list(difference($L, $L))",
        "(let %I = $I; !$L)", "list(!$I for %I in $L for %I in [$I, $I] if !$B)",
    ]),
    ('S', &["\"\"", "\"ab\"", "\"a↑\""], &[
        "$S ++ $S", "$S[$I % 3..]", "($S ++ \"xy\")[0..$I % 2]", "f\"{$I}.{len($L)}\"", "(let %S = $S; !$S)",
        "join(!$S for %S in $S)", "form($G)", "str(misere_outcome($G))", "str(winning_moves($G, Right))",
    ]),
    ('B', &["true", "false"], &[
        "$I < $I", "$I == $I", "$I <= $I < $I", "$B and $B", "$B or $B", "not $B", "$L == $L", "$L < $L", "$S == $S",
        "contains($L, $I)", "contains(set($L), $I)", "any(!$B for %I in $L)", "all($L, %I => !$B)", "is_empty($L)",
        "contains(set((k, $I % 12) for k in $L), ($I, $I))",
        "$G >= $G", "$G === $G",
    ]),
    ('G', &["*", "*2", "^", "1/2", "-1", "{0|}", "{-1|0}", "{1|0}", "nim(2)"], &[
        "$G + $G", "$G - $G", "-$G", "plus($G, $G)", "2 * $G", "{$G | $G}", "sum([$G, $G])", "(let %G = $G; !$G)",
        "{!$G for %I in 0..1 | 0}", "if $B then $G else $G", "$G : *",
    ]),
];

/// Writes an expression twice: plainly, and with some of its parts wrapped.
struct Writer {
    dice: ChaCha8Rng,
    names: Vec<(char, String)>,
}

impl Writer {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.dice.next_u32() as usize % items.len()].clone()
    }

    fn expression(&mut self, kind: char, depth: u32) -> [String; 2] {
        let &(_, leaves, rules) = GRAMMAR.iter().find(|it| it.0 == kind).unwrap();
        let names =
            Vec::from_iter(self.names.iter().filter(|it| it.0 == kind).map(|it| it.1.clone()));
        let rule = match self.dice.next_u32() % 8 {
            2.. if depth > 0 => self.pick(rules).into(),
            0 | 2..7 if !names.is_empty() => self.pick(&names),
            _ => self.pick(leaves).to_string(),
        };
        let [plain, wrapped] = self.expand(&rule, depth).map(|text| format!("({text})"));
        let is_wrapped = self.dice.next_u32().is_multiple_of(5);
        [plain, if is_wrapped { self.pick(WRAPPERS).replace('@', &wrapped) } else { wrapped }]
    }

    fn expand(&mut self, rule: &str, depth: u32) -> [String; 2] {
        let name = |place: usize| format!("n{depth}_{place}");
        let binders = rule.match_indices('%').filter_map(|(at, _)| {
            rule[at + 1..]
                .chars()
                .next()
                .filter(char::is_ascii_uppercase)
                .map(|kind| (kind, name(at)))
        });
        let (binders, outer) = (Vec::from_iter(binders), self.names.len());
        let (mut texts, mut letters) =
            ([String::new(), String::new()], rule.char_indices().peekable());
        while let Some((at, letter)) = letters.next() {
            let more = match (
                letter,
                letters.next_if(|it| "$%".contains(letter) && it.1.is_ascii_uppercase()),
            ) {
                ('%', Some(_)) => [name(at), name(at)],
                (_, Some((_, kind))) => {
                    let part = self.expression(kind, depth - 1);
                    self.names.truncate(outer);
                    part
                }
                ('!', _) => {
                    self.names.extend(binders.clone());
                    continue;
                }
                _ => [letter.into(), letter.into()],
            };
            texts.iter_mut().zip(more).for_each(|(text, more)| *text += &more);
        }
        texts
    }
}

#[test]
fn wrapping_any_part_of_a_program_changes_no_result() {
    let mut bench = Bench::new();
    bench.session.budget().set_threads(2);
    bench.run(PRELUDE).unwrap();
    let (mut faults, mut answered) = (Vec::new(), 0);
    let count = std::env::var("CGT_SPELLINGS").map_or(400, |it| it.parse().unwrap());
    for seed in 0..count {
        let mut writer = Writer { dice: ChaCha8Rng::seed_from_u64(seed), names: Vec::new() };
        let kind = writer.pick(GRAMMAR).0;
        let programs = writer.expression(kind, 4);
        let message = |report: String| report.lines().next().unwrap().to_owned();
        let [plain, wrapped] = programs.each_ref().map(|it| bench.run(it).map_err(message));
        answered += u64::from(plain.is_ok());
        if plain != wrapped {
            faults.push(format!("{}\n=> {plain:?}\n{}\n=> {wrapped:?}", programs[0], programs[1]));
        }
    }
    assert_no_faults(faults);
    assert!(answered > count * 3 / 4, "only {answered} programs have a result");
}
