//! Programs, and how they are read: shown with every operation in parentheses.

use super::ast::*;
use super::{MOST_NESTING, is_unfinished, parse};
use crate::diagnostic::Style;
use crate::source::{SourceId, Sources};

fn each<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}

/// A literal is shown as `<number ups star>`.
pub fn show(expr: &Expr) -> String {
    use ExprKind::*;
    let all = |items: &[Expr]| each(items, ", ", show);
    match &expr.kind {
        Number(number) => number.to_string(),
        Literal(game) => format!("<{} {} {}>", game.number, game.ups, game.star),
        Bool(truth) => truth.to_string(),
        String(text) => format!("{text:?}"),
        Format(pieces) => format!("f[{}]", all(pieces)),
        Name(name) => name.to_string(),
        Library(name) => format!("@{name}"),
        Tuple(items) => format!("tuple({})", all(items)),
        List(items) => format!("[{}]", all(items)),
        ListComprehension(inner) => format!("[{}]", comprehension(inner)),
        Generator(inner) => format!("({})", comprehension(inner)),
        Braces(sides) => format!("{{{}|{}}}", all(&sides[0]), all(&sides[1])),
        PlusMinus(items) => format!("+-({})", all(items)),
        Pass => "pass".into(),
        Dots => "...".into(),
        Nimber(size) => format!("*({})", show(size)),
        Negate(operand) => format!("(-{})", show(operand)),
        Not(operand) => format!("(not {})", show(operand)),
        Chain(first, rest) => links(first, rest, Operator::symbol),
        Compare(first, rest) => links(first, rest, Comparison::symbol),
        And(operands) => format!("({})", each(operands, " and ", show)),
        Or(operands) => format!("({})", each(operands, " or ", show)),
        Power(base, exponent) => format!("({}^{})", show(base), show(exponent)),
        Range { start, end, inclusive } => {
            let dots = if *inclusive { ".." } else { "..<" };
            format!("({}{dots}{})", show(start), end.as_deref().map(show).unwrap_or_default())
        }
        Call(function, arguments) => {
            let argument = |Argument { name, value }: &Argument| match name {
                Some((name, _)) => format!("{name} = {}", show(value)),
                None => show(value),
            };
            format!("{}({})", show(function), each(arguments, ", ", argument))
        }
        Index(list, index) => format!("{}[{}]", show(list), show(index)),
        Lambda(all, body) => format!("({} => {})", parameters(all), show(body)),
        If { condition, then, otherwise } => {
            format!("(if {} then {} else {})", show(condition), show(then), show(otherwise))
        }
        LetIn(inner, body) => format!("({} in {})", definition(inner), show(body)),
        Block(statements) => format!("block({})", each(statements, "; ", statement)),
        Error => "error".into(),
    }
}

impl Operator {
    fn symbol(self) -> &'static str {
        match self {
            Self::Join => "++",
            Self::Sides => "&",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::OrdinalSum => ":",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::FloorDivide => "div",
        }
    }
}

impl Comparison {
    fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Confused => "<>",
            Self::LessOrConfused => "<|",
            Self::GreaterOrConfused => "|>",
            Self::SameForm => "===",
        }
    }
}

fn links<Op: Copy>(first: &Expr, rest: &[Link<Op>], symbol: fn(Op) -> &'static str) -> String {
    let link = |link: &Link<Op>| format!(" {} {}", symbol(link.operator), show(&link.operand));
    format!("({}{})", show(first), each(rest, "", link))
}

fn comprehension(Comprehension { item, clauses }: &Comprehension) -> String {
    let clause = |clause: &Clause| match clause {
        Clause::For(each, items) => format!(" for {} in {}", pattern(each), show(items)),
        Clause::Let(inner) => format!(" let {}", binding(inner)),
        Clause::If(condition) => format!(" if {}", show(condition)),
    };
    show(item) + &each(clauses, "", clause)
}

fn pattern(whole: &Pattern) -> String {
    match &whole.kind {
        PatternKind::Name(name) => name.to_string(),
        PatternKind::Wildcard => "_".into(),
        PatternKind::Tuple(parts) => format!("({})", each(parts, ", ", pattern)),
    }
}

fn parameters(all: &[Parameter]) -> String {
    let parameter = |parameter: &Parameter| match &parameter.default {
        Some(default) => format!("{} = {}", pattern(&parameter.pattern), show(default)),
        None => pattern(&parameter.pattern),
    };
    format!("({})", each(all, ", ", parameter))
}

fn binding(binding: &Binding) -> String {
    let parameters = binding.parameters.as_deref().map(parameters).unwrap_or_default();
    format!("{}{parameters} = {}", pattern(&binding.pattern), show(&binding.value))
}

fn definition(Let { recursive, bindings, .. }: &Let) -> String {
    format!("let {}{}", if *recursive { "rec " } else { "" }, each(bindings, ", ", binding))
}

fn statement(whole: &Statement) -> String {
    match &whole.kind {
        StatementKind::Let(inner) => definition(inner),
        StatementKind::Assert(claim, None) => format!("assert {}", show(claim)),
        StatementKind::Assert(claim, Some(message)) => {
            format!("assert {}, {}", show(claim), show(message))
        }
        StatementKind::Use(path) => format!("use {path:?}"),
        StatementKind::For { pattern: each, items, body } => {
            format!("for {} in {} do {}", pattern(each), show(items), statement(body))
        }
        StatementKind::Expr(expr) => show(expr),
    }
}

/// The program as it was read, or else its reports.
fn read(text: &str) -> Result<String, Vec<String>> {
    let mut sources = Sources::default();
    let (program, diagnostics) = parse(text, sources.add("test", None, text), &Default::default());
    if diagnostics.is_empty() {
        return Ok(each(&program.statements, "; ", statement));
    }
    Err(diagnostics.iter().map(|one| one.render(&sources, Style::default())).collect())
}

/// The lines `program ==> result` of a table, in which `⏎` is a line break.
pub fn cases(table: &str) -> impl Iterator<Item = (String, &str)> {
    let rows = table.lines().filter_map(|line| line.trim().split_once(" ==> "));
    rows.map(|(program, result)| (program.replace('⏎', "\n"), result))
}

#[track_caller]
fn assert_read(table: &str) {
    let wrong = cases(table).filter(|(text, tree)| read(text).as_deref() != Ok(tree));
    let wrong: Vec<_> = wrong.map(|(text, _)| format!("{text} ==> {:?}", read(&text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn operators_bind_as_the_table_says() {
    assert_read(
        "1 + 2 * 3 - 4 ==> (1 + (2 * 3) - 4)
        -2^2 ==> (-(2^2))
        2^-i*3 ==> ((2^(-i)) * 3)
        2^3^2 ==> (2^(3^2))
        -7 div 2 % 3 ==> ((-7) div 2 % 3)
        -1:1 + 2 ==> (((-1) : 1) + 2)
        3+-1 ==> (3 + +-(1))
        3 + -1 ==> (3 + (-1))
        +-1/2 : g ==> (+-((1 / 2)) : g)
        a + b & c ==> ((a + b) & c)
        1..3 ++ [7] == xs ==> (((1..3) ++ [7]) == xs)
        0..<n + 1 ==> (0..<(n + 1))
        0 < ^ <| 1 ==> (0 < <0 1 0> <| 1)
        (a < b) == c ==> ((a < b) == c)
        not a == b and c or d ==> (((not (a == b)) and c) or d)
        f(x, depth = 3,)[0](y) ==> f(x, depth = 3)[0](y)",
    );
}

#[test]
fn stars_and_arrows_are_games_where_an_operand_is_due() {
    assert_read(
        "[*, *3, ^^, ^3*2, v, vv*, v3, vx] ==> [<0 0 1>, <0 0 3>, <0 2 0>, <0 3 2>, <0 -1 0>, <0 -2 1>, <0 -3 0>, vx]
        *n + *(n + 1) ==> (*(n) + *((n + 1)))
        [1*, 1/2v*, 1^*2, -1^] ==> [<1 0 1>, <1/2 -1 1>, <1 1 2>, <-1 1 0>]
        1* - 1 ==> (<1 0 1> - 1)
        3 -1^ ==> (3 - <1 1 0>)
        2*3 + 2*-1 + 1/2^i ==> ((2 * 3) + (2 * (-1)) + (1 / (2^i)))
        1000*^ ==> (1000 * <0 1 0>)
        -3 * ^ + *2 ==> (((-3) * <0 1 0>) + <0 0 2>)
        if c then 1* else * ==> (if c then <1 0 1> else <0 0 1>)",
    );
}

#[test]
fn unicode_is_never_ambiguous() {
    assert_read(
        "[2∗3, −1↑, ⇓∗, ↑3, 1½, 0.25] ==> [<2 0 3>, <-1 1 0>, <0 -2 1>, <0 3 0>, 3/2, 1/4]
        2ω² − ε ==> ((2 * (@omega^2)) - @eps)
        2·↑ ≤ ±1\u{A0}∥ ∗ω ==> ((2 * <0 1 0>) <= +-(1) <> *(@omega))
        ↓² ==> (<0 0 0> - @up_power(2))
        “a” ==> \"a\"",
    );
}

#[test]
fn braces_split_at_the_longest_run() {
    assert_read(
        "{|} ==> {|}
        {3 || 2 | 1} ==> {3|{2|1}}
        {a | b || c ||| d, e | pass} ==> {{{a|b}|c}|{d, e|pass}}
        {i for i in 0.. | 0, x for x in xs if x |> 0, 1} ==> {(i for i in (0..))|0, (x for x in xs if (x |> 0)), 1}
        +-{a, b} + +-(a, b) +- {a | b} ==> (+-(a, b) + +-(a, b) + +-({a|b}))",
    );
}

#[test]
fn statements_and_binders() {
    assert_read(
        r##"let rec f(n, (a, _) = p) = 1, g = 2 ==> let rec f(n, (a, _) = p) = 1, g = 2
        let (a, b) = (1, 2) in a ==> (let (a, b) = tuple(1, 2) in a)
        (let a = 2; assert a; a) ==> block(let a = 2; assert a; a)
        [(), (1,), (1)] ==> [tuple(), tuple(1), 1]
        map(xs, (a, b) => _ => a) ==> map(xs, ((a, b) => ((_) => a)))
        [s for (a, b) in xs let s = a if s] ==> [s for (a, b) in xs let s = a if s]
        f(i for i in 0.., 4) ==> f((i for i in (0..)), 4)
        for n in 1..3 do use "a" ==> for n in (1..3) do use "a"
        f"{{a}} {f"{ {0|1} }"}\n" ++ r"\m#" ==> (f["{a} ", f[{0|1}], "\n"] ++ "\\m#")"##,
    );
}

#[test]
fn a_line_break_ends_a_statement_only_after_an_operand() {
    assert_read(
        "#!/usr/bin/env cgt⏎1 +⏎ 2 # two⏎⏎-3;; ==> (1 + 2); (-3)
        if a⏎ and b⏎# why⏎ then c⏎ else d ==> (if (a and b) then c else d)
        let x =⏎ 0..⏎1*⏎[2⏎ - 3] ==> let x = (0..); <1 0 1>; [(2 - 3)]",
    );
    assert_eq!(read("\u{FEFF}1\r2\r\n3").unwrap(), "1; 2; 3");
}

#[test]
fn each_mistake_gets_one_report_that_names_it() {
    let table = r#"{1|2|3} ==> ambiguous
        {1|2 ==> `}`
        {1, 2} ==> no `|`
        (1] ==> expected `)`
        1) ==> closes nothing
        2* -1 ==> `2 * -x` to multiply, or `2* - x` to subtract
        2* 3 ==> ambiguous
        *f(n) ==> `*(...)`
        *xs[0] ==> `*(...)`
        *2^i ==> `*(...)`
        ^*n ==> digits only
        let v = 1 ==> down
        (u, v3) => 1 ==> down
        vv => 1 ==> down
        let x = 1⏎  - 2 ==> continuation
        1⏎+ 2 ==> end the line above
        {2*3|0} ==> ambiguous
        2**3 ==> power
        x = 1 ==> let name
        g.left ==> reserved
        let match = 1 ==> reserved
        let = 1 ==> expected a name, found `=`
        if a then b ==> `else`
        1 + ==> expected an expression, found the end
        1 2 ==> expected the end of the statement, found `2`
        f(1 2) ==> expected `,` or `)`
        (let a = 1⏎ a) ==> `;` between
        1 + pass ==> alone
        a || b ==> `or`
        2x ==> `2 * x`
        1/2ω ==> ambiguous
        "abc ==> never closed
        "\mid" ==> raw string
        1/0* ==> zero"#;
    let names =
        |text: &str, words| read(text).is_err_and(|all| all.len() == 1 && all[0].contains(words));
    let wrong = cases(table).filter(|(text, words)| !names(text, *words));
    let wrong: Vec<_> = wrong.map(|(text, _)| format!("{text} ==> {:?}", read(&text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn several_errors_are_reported_at_once() {
    assert_eq!(read("let = 1\n2\n(3 +)\n{1|2|3}; 4 $").unwrap_err().len(), 4);
}

#[test]
fn a_let_keeps_the_doc_lines_directly_above_it() {
    let text = "## Far.\n\n## One.\n##   two\nlet a = 1 ## Beside.\nlet b = 2";
    let docs: Vec<_> = (parse(text, SourceId::default(), &Default::default()).0.statements.iter())
        .map(|statement| match &statement.kind {
            StatementKind::Let(definition) => definition.doc.clone(),
            _ => None,
        })
        .collect();
    assert_eq!(docs, [Some("One.\n  two".into()), None]);
}

#[test]
fn unfinished_input_is_told_from_wrong_input() {
    for text in ["{1 |", "1 +", "let f(x) =", "if a then b", "if a\nthen b\n", "\"a", "f\"{1"] {
        assert!(is_unfinished(text), "{text}");
    }
    for text in ["let [a,", "let [a, b]", "let [a, b] =", "[a] =>", "assert a,", "assert a,\n"] {
        assert!(is_unfinished(text), "{text}");
    }
    for text in ["let [a] = b", "let [1] =", "assert a", "assert a,\nb", "assert a, b,"] {
        assert!(!is_unfinished(text), "{text}");
    }
    for text in ["", "1", "0..", "1*", "1 2", "1)", "let = 1; 1 +"] {
        assert!(!is_unfinished(text), "{text}");
    }
}

#[test]
fn long_and_deep_programs_are_read() {
    let nested = |open: &str, core, close: &str, n| open.repeat(n) + core + &close.repeat(n);
    let errors = |text: String| parse(&text, SourceId::default(), &Default::default()).1.len();
    assert_eq!(errors(nested("{", "0", "|}", 50_000)), 0);
    assert_eq!(errors(nested("-1 + ", "0", "", 50_000)), 0);
    assert_eq!(errors(nested("- ", "0", "", 50_000)), 0);
    assert_eq!(errors(nested("", "f", "(0)", 50_000)), 0);
    for (open, close) in
        [("(let a = ", "; a)"), ("f(x => [1 + ", "])"), ("(1, {0 for a in ", "|})")]
    {
        assert_eq!(errors(nested(open, "then", close, 200)), 1);
    }
    for open in ["{", "-", "2^", "x => "] {
        let reports = read(&open.repeat(MOST_NESTING + 2)).unwrap_err();
        assert!(reports[0].contains("limit") && reports[0].len() < 1000, "{}", reports[0]);
    }
}

proptest::proptest! {
    #[test]
    fn any_text_is_read_or_reported(
        text in r#"([-+*^v|{}()\[\],;.<=>"\\#/ 0-2fr\n↑∗ω²½]|let |for | in |if |pass){0,24}"#
    ) {
        if let Err(reports) = read(&text) {
            proptest::prop_assert!(reports.iter().all(|report| report.contains("test:")));
        }
    }
}
