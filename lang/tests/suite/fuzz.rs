//! Seeded fuzzing of the parser, `parse`, the board readers and the evaluator.
//!
//! Any input must get an answer or a diagnostic, and a game that is printed must read back as an
//! equal game. For a long run, set `CGT_FUZZ` to a range of seeds, such as `1000..90000`: each input
//! is then written to standard error before it runs, so that a crash or a hang can be traced.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::{Bench, VALUES, assert_no_faults, files};

const INPUTS_PER_SEED: usize = 200;
const STEPS: u64 = 20_000;

const FRAGMENTS: &str = "{ } | || ||| ( ) [ ] , ; : * ^ v + - +- / % .. ..< ++ & = == === <> <| => \" f\" r\" \
    \\ # . _ 0 1 2 -1 1/2 0.5 10^30 2^63 99999999999999999999 let rec in for if then else do and or not \
    pass omega eps on off assert ans ↑ ∗ ⇓ ± ω ² ½ − · ≤ “ ” \u{0} \u{feff} \u{301} \u{202e} 😀 \n \t \r";
const NOTATION: &str = "{ } | || ( ) [ ] , * ^ v + - +- / 0 1 2 3 12 1/2 . : & on off over dud pass a b \
    Tiny Miny tiny omega \\{ \\} \\mid \\ast \\uparrow \\Downarrow \\frac{1}{2} \\frac \\pm \\omega \\cdot \
    \\left \\right $ _ ^{2} ↑ ∗ ⧾ ± ω ² ½ 99999999999999999999";
const OPERATORS: &str = "+ - * / % div ^ : & ++ .. ..< == < <= <> <| === +- and or";
const BOARDS: &str = "grid domineering cram amazons clobber konane nogo fission ski_jumps chomp \
    fox_and_geese toads_and_frogs backsliding_toads_and_frogs elephants_and_rhinos toppling_dominoes \
    turning_turtles mock_turtles twins triplets ruler stalk from_signs uptimal coloured_edges";
const ALPHABETS: &[&str] =
    &[".#", "xo.", "xo.#", "tf.", "ht", "lrgb", "+-", "0.1234567", "xoXOtfLR.#|/ \n,é😀"];
const QUESTIONS: &str =
    "str canonical outcome left_options temperature misere_outcome latex svg explain";

#[test]
fn any_input_gets_an_answer_or_a_diagnostic() {
    let range = env::var("CGT_FUZZ").ok();
    let (first, end) = range.as_deref().unwrap_or("0..8").split_once("..").expect("a range");
    let (corpus, functions) = (corpus(), Bench::new().functions());
    let mut faults = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let dice = ChaCha8Rng::seed_from_u64(seed);
        let mut fuzzer = Fuzzer { dice, corpus: &corpus, functions: &functions };
        let mut bench = Bench::without_files();
        for _ in 0..INPUTS_PER_SEED {
            let input = fuzzer.input();
            if range.is_some() {
                eprintln!("{seed}: {input:?}");
            }
            let verdict = catch_unwind(AssertUnwindSafe(|| try_input(&mut bench, &input)));
            if let Some(fault) = verdict.unwrap_or(Some("panics".into())) {
                faults.push(format!("seed {seed}: {input:?} {fault}"));
                range.iter().for_each(|_| eprintln!("FAULT {}", faults[faults.len() - 1]));
                break;
            }
        }
    }
    assert_no_faults(faults);
}

fn try_input(bench: &mut Bench, input: &str) -> Option<String> {
    let mut run = |program: &str| {
        bench.session.budget().set_step_limit(STEPS);
        bench.run(program)
    };
    run("0").ok();
    run(input).ok()?;
    let text = run("if type_of(ans) == \"game\" and is_short(ans) then print(ans) else ()").ok()?;
    let is_wrong = !text.is_empty()
        && !text.contains("...")
        && run(&format!("ans == ({text})")) == Ok("false".into());
    is_wrong.then(|| format!("prints as {text}, which is another game"))
}

/// The programs of the cases.
fn corpus() -> Vec<String> {
    let texts =
        files("lang/tests/cases", "cases").into_iter().map(|it| fs::read_to_string(it).unwrap());
    let programs = |text: String| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.rsplit_once(" ==> ")?.0.into())).collect()
    };
    texts.flat_map(programs).collect()
}

struct Fuzzer<'a> {
    dice: ChaCha8Rng,
    corpus: &'a [String],
    functions: &'a [(String, usize)],
}

impl<'a> Fuzzer<'a> {
    fn input(&mut self) -> String {
        match self.below(8) {
            0 | 1 => self.mutant(),
            2 => self.transplant(),
            3 => format!("parse(r\"{}\")", self.notation()),
            4 => self.board(),
            5 => format!("{}({})", self.word(QUESTIONS), self.game(3)),
            _ => self.expression(3),
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.dice.next_u32() as usize % bound
    }

    fn pick<'b, T>(&mut self, items: &'b [T]) -> &'b T {
        &items[self.below(items.len())]
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[self.below(words.len())]
    }

    fn several(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> String) -> Vec<String> {
        (0..self.below(most + 1)).map(|_| item(self)).collect()
    }

    /// A text with a few stretches replaced by these words.
    fn damaged(&mut self, text: &str, words: &'static str) -> String {
        let mut text = text.to_owned();
        for _ in 0..self.below(4) {
            let start = text.floor_char_boundary(self.below(text.len() + 1));
            let end = text.floor_char_boundary(start + self.below(4));
            let new = self.several(2, |this| this.word(words).into()).concat();
            text.replace_range(start..end, &new);
        }
        text
    }

    fn mutant(&mut self) -> String {
        let program = self.pick(self.corpus);
        self.damaged(program, FRAGMENTS)
    }

    /// A program with one of its digits replaced, which mostly still parses.
    fn transplant(&mut self) -> String {
        let mut program = self.pick(self.corpus).clone();
        let digits: Vec<_> =
            program.match_indices(char::is_numeric).map(|(at, it)| at..at + it.len()).collect();
        if !digits.is_empty() {
            let (digit, depth) = (self.pick(&digits).clone(), self.below(2));
            program.replace_range(digit, &format!("({})", self.expression(depth)));
        }
        program
    }

    fn notation(&mut self) -> String {
        let game = if self.below(3) == 0 { String::new() } else { self.game(2) };
        self.damaged(&game, NOTATION)
    }

    fn board(&mut self) -> String {
        let letters: Vec<char> = self.pick(ALPHABETS).chars().collect();
        let width = *self.pick(&[0, 1, 2, 3, 4, 8, 9, 31, 32, 64, 65, 128]);
        let rows = self.several(3, |this| (0..width).map(|_| *this.pick(&letters)).collect());
        format!("{}({}({:?}))", self.word(QUESTIONS), self.word(BOARDS), rows.join("|"))
    }

    fn game(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self
                .word("0 0 1 -1 2 1/2 * *2 ^ v ^* 1* *300 omega eps 1/3 on off over nim(2)")
                .into();
        };
        let side = |this: &mut Self| this.several(2, |this| this.game(depth)).join(",");
        match self.below(6) {
            0 => self.game(0),
            1 => format!("({}) {} ({})", self.game(depth), self.word("+ - : +-"), self.game(depth)),
            _ => format!("{{{}|{}}}", side(self), side(self)),
        }
    }

    /// A term of a series, in the index `i`.
    fn term(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self
                .word("i i i 1 2 -1 1/2 omega eps * ^ *i factorial(i) 2^-i (-1)^i i%2")
                .into();
        };
        let (a, b) = (self.term(depth), self.term(depth));
        match self.below(8) {
            0 => format!("{{{a}|{b}}}"),
            1 => format!("if i % 3 == 0 then {a} else {b}"),
            2 => self.term(0),
            _ => format!("({a}) {} ({b})", self.word("+ - * / ^ : div")),
        }
    }

    fn expression(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return (*self.pick(VALUES)).into() };
        let operand = |this: &mut Self| {
            let depth = this.below(depth + 1);
            this.expression(depth)
        };
        match self.below(12) {
            0 | 1 => format!("({}) {} ({})", operand(self), self.word(OPERATORS), operand(self)),
            2 => self.game(2),
            3 => format!("[{}]", self.several(3, operand).join(", ")),
            4 => format!("({})[{}]", operand(self), operand(self)),
            5 | 6 => {
                let (term, indices) = (self.term(2), self.word("0.. 1.. 1.. 2.. 1..5 0..<2*omega"));
                match self.word("sum sum lim invariant_sum unordered_sum string_lim natural_lim monotone_lim side_sum stalk {") {
                    "{" => format!("{{{term} for i in {indices} | {}}}", self.game(0)),
                    function => format!("{function}({term} for i in {indices})"),
                }
            }
            _ => {
                let (name, most) = self.pick(self.functions);
                let count = most.saturating_sub(self.below(4) / 3);
                format!(
                    "{name}({})",
                    (0..count).map(|_| operand(self)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}
