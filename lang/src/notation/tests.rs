//! Texts, and the expressions that they mean. A literal is shown as `<number ups star>`.

use cgt_runtime::Budget;

use super::locate;
use crate::diagnostic::Diagnostic;
use crate::syntax::MOST_NESTING;
use crate::syntax::ast::Expr;
use crate::syntax::tests::{cases, show};

fn read(text: &str) -> Result<Expr, Diagnostic> {
    super::read(text, Default::default(), &Budget::default())
}

fn meaning(text: &str) -> String {
    read(text).map_or_else(|error| locate(&error, text).message.clone(), |expr| show(&expr))
}

#[track_caller]
fn assert_means(table: &str) {
    let wrong = cases(table).filter(|(text, expected)| meaning(text) != *expected);
    let wrong: Vec<_> = wrong.map(|(text, _)| format!("{text} ==> {}", meaning(&text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn things_side_by_side_are_added() {
    assert_means(
        "2*3 ==> (2 + <0 0 3>)
        -73/16v9*8 ==> ((-(73 / 16)) + <0 -9 0> + <0 0 8>)
        2^3 ==> (2 + <0 3 0>)
        -1vv* ==> ((-1) + <0 -2 0> + <0 0 1>)
        2Tiny({2|1}) ==> (2 + @tiny({2|1}))
        ^[3]* ==> (@up_sum(3) + <0 0 1>)
        v<2> ==> (-@up_power(2))
        PowTo(^*,2) ==> @up_sum(2, base = (<0 1 0> + <0 0 1>))
        0+.102 ==> (0 + @uptimal([1, 0, 2]))
        +-{0,{1||2|3}} ==> +-(0, {1|{2|3}})
        3+-(1,*) ==> (3 + +-(1, <0 0 1>))
        {1/2^*2, 0|} ==> {((1 / 2) + <0 1 0> + <0 0 2>), 0|}
        −1½⇑∗ ==> ((-(1 + 1/2)) + <0 2 0> + <0 0 1>)",
    );
}

#[test]
fn surreal_numbers() {
    assert_means(
        "ω^(ω^2+ω)-9ω^20 ==> ((@omega^((@omega^2) + @omega)) + (-(9 * (@omega^20))))
        3*omega/2+*omega ==> ((3 * @omega / 2) + *(@omega))
        1/(ω²+1) ==> (1 / ((@omega^2) + 1))
        omega^-1 ==> (@omega^(-1))",
    );
}

#[test]
fn loopy_games() {
    assert_means(
        "-5over ==> ((-5) + @over)
        v[on] & ^<on>* ==> ((-@upon) & (@uponth + <0 0 1>))
        {0||0|0,pass} ==> {0|{0|0, pass}}
        a{0||a|*} ==> (let rec a = {0|{a|<0 0 1>}} in a)
        let rec a = {b|}, b = {|a} in a ==> (let rec a = {b|}, b = {|a} in a)",
    );
}

#[test]
fn latex() {
    assert_means(
        r"\{0 \mid \ast\} ==> {0|<0 0 1>}
        $\left\{1 \,\middle\|\, \frac12 \mid -\frac{3}{2^4}\right\}$ ==> {1|{(1 / 2)|(-(3 / (2^4)))}}
        1{\Downarrow}{\ast}2 ==> (1 + <0 -2 0> + <0 0 2>)
        2+_{2} - -_1 ==> ((2 + @tiny(2)) + (-@miny(1)))
        \uparrow^{[2]} + \downarrow_2 ==> (@up_sum(2) + (-@up_power(2)))
        3\cdot\uparrow \pm 1 ==> ((3 * <0 1 0>) + +-(1))
        \omega^{1/2} \& \mathbf{off} ==> ((@omega^(1 / 2)) & @off)",
    );
}

#[test]
fn errors_name_the_place() {
    assert_means(
        r"{1|2 ==> expected `}`, found the end, at character 5 of the text
        {↑|x} ==> `x` names no game, at character 4 of the text
        print(1) ==> `print` names no game, at character 1 of the text
        {1} ==> these braces have no `|`, at character 1 of the text
        {1|2|3} ==> these bars are ambiguous: neither run is the longer, at character 5 of the text
        0.2 ==> this is ambiguous: a decimal or an uptimal?, at character 1 of the text
        omega*2 ==> this could be a game or an operator, at character 6 of the text
        2 * 3 ==> expected the end, found `3`, at character 5 of the text
        \foo ==> unknown LaTeX command `\foo`, at character 1 of the text",
    );
}

#[test]
fn depth_is_bounded_only_by_the_limit() {
    assert!(read(&("{".repeat(50_000) + &"|}".repeat(50_000))).is_ok());
    assert!(meaning(&"(".repeat(MOST_NESTING + 2)).contains("limit"));
}

proptest::proptest! {
    #[test]
    fn any_text_is_read_or_refused_at_a_place(
        text in r"([-+*^v|{}()\[\],.<>_/&=a;\n 0-2↑ω²½]|\\frac|\\\{|Tiny|tiny-|\*\[|pass|on|let rec | in ){0,12}"
    ) {
        if let Err(error) = read(&text) {
            proptest::prop_assert!(text.is_char_boundary(error.span.unwrap().start as usize));
        }
    }
}
